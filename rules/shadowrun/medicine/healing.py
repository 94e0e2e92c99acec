"""Time passing: the dying slip away, stimulants wear off, and rest and healing do their work."""

from attrs import evolve

from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema.words import counted
from firefight.rules.shadowrun.checks.success_test import Test, stat_term, take
from firefight.rules.shadowrun.sheet.character import MONITOR, Care, ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import is_dying, marked, wound_modifier
from firefight.rules.shadowrun.sheet.damage_codes import DEADLY, LEVELS
from firefight.rules.shadowrun.sheet.tables import ROUNDS_A_MINUTE, ROUNDS_AN_HOUR

DAY = 24 * 60
LEAST_TIME = (120, DAY, 2 * DAY, 3 * DAY)
"""In minutes, for each level from Light to Deadly."""
CARE = {"doctor": 0, "intensive": -2}


def rounds_pass(scene: ShadowrunScene, who: Sheet, rounds: int) -> None:
    """The dying take a box every so many minutes. What a stimulant lifted returns, with one more."""
    if who.lifted_for > rounds:
        who = scene.change(who, lifted_for=who.lifted_for - rounds)
    elif who.lifted_for and not who.dead:
        scene.put(who := evolve(marked(who, 0, who.lifted + 1), lifted=0, lifted_for=0))
        scene.warn(f"{who.name}'s stimulant wears off: Stun {who.stun}")
    if is_dying(who):
        boxes, left = divmod(who.care.rounds + rounds, rounds_to_a_box(who))
        boxes = min(boxes, MONITOR + who.stat("body") + 1 - who.wounds)
        scene.put(after := evolve(marked(who, boxes, 0), care=evolve(who.care, rounds=left)))
        if boxes:
            scene.say(f"{who.name} is dying", outcome="DEAD" if after.dead else f"Physical {after.wounds}", tone="bad")


def rounds_to_a_box(who: Sheet) -> int:
    return who.settings.dying_minutes * ROUNDS_A_MINUTE


def time_passes(scene: ShadowrunScene, who: Sheet, minutes: int, care: str) -> None:
    if care and who.crew and is_dying(who):
        who = scene.change(who, care=evolve(who.care, stable=True))
    rounds_pass(scene, who, minutes * ROUNDS_A_MINUTE)
    who = scene.now(who)
    if who.drained and not who.dead:
        hours, spare = divmod(minutes + who.recovering, 60)
        who = scene.change(who, drained=max(0, who.drained - hours), recovering=spare if who.drained > hours else 0)
    if who.wounds and not is_dying(who):
        age = min(who.care.rounds + minutes * ROUNDS_A_MINUTE, ROUNDS_AN_HOUR)
        who = scene.change(who, care=evolve(who.care, rounds=age))
    if who.crew and who.is_person and not (who.dead or is_dying(who)):
        _rest(scene, who, minutes)
        _mend(scene, scene.now(who), minutes, care)


def _rest(scene: ShadowrunScene, who: Sheet, minutes: int) -> None:
    """The better of Body and Willpower against 2 + wounds. A box takes an hour over the successes, or two with none."""
    if not who.stun:
        return
    best = max(
        (stat_term(who, name) for name in ("body", "willpower") if who.spirit or name in who.stats),
        key=lambda term: term.value,
    )
    against = (Term("rest", 2), *nonzero(Term("wounds", wound_modifier(who))))
    scored = take(scene, Test(who, "resist", f"{who.name} rests", best, against, called="Resting")).successes
    each = max(1, scene.settings.stun_box_minutes // scored) if scored else 2 * scene.settings.stun_box_minutes
    boxes, spare = divmod(minutes + who.care.resting, each)
    stun = max(0, who.stun - boxes)
    scene.change(who, stun=stun, care=evolve(who.care, resting=spare if stun else 0))
    scene.say(f"{who.name} gets a box back every {counted(each, 'minute')}", outcome=f"Stun {stun}", tone="good")


def _mend(scene: ShadowrunScene, who: Sheet, minutes: int, care: str) -> None:
    """Wounds heal one level at a time. A healed level leaves the lowest box of the level below."""
    while (who := scene.now(who)).wounds and minutes >= min(LEAST_TIME[0], who.care.mending or LEAST_TIME[0]):
        hurt, boxes = scene.settings.level(who.wounds), scene.settings.boxes
        needed = who.care.mending or _time_to_heal(scene, who, hurt, care)
        if needed is None:
            scene.warn(f"{who.name} needs a doctor to heal. Give care=doctor")
            return
        who = scene.now(who)
        if needed > minutes:
            scene.change(who, care=evolve(who.care, mending=needed - minutes))
            scene.say(f"{who.name}'s {LEVELS[hurt]} wound", outcome=f"{_spelled(needed - minutes)} to go")
            return
        minutes -= needed
        scene.change(who, wounds=boxes[hurt - 1], care=evolve(who.care, mending=0) if hurt > 1 else Care())
        scene.say(f"{who.name} heals", outcome=f"Physical {boxes[hurt - 1]}, after {_spelled(needed)}", tone="good")


def _time_to_heal(scene: ShadowrunScene, who: Sheet, hurt: int, care: str) -> int | None:
    """Return the minutes that this level takes to heal, or None if it needs a doctor and there is none."""
    body, wound = stat_term(who, "body"), LEVELS[hurt]
    alone = Test(
        who, "resist", f"{who.name}, with no doctor", body, (Term(wound, 2 * hurt),), called="Healing with no doctor"
    )
    if not care and (hurt == DEADLY or not take(scene, alone).successes):
        return None
    against = (Term(wound, 2 + 2 * hurt), *nonzero(Term("intensive care", CARE.get(care, 0))))
    scored = take(scene, Test(who, "resist", f"{who.name} heals", body, against, called="Healing")).successes
    base = DAY * scene.settings.healing_days[hurt - 1]
    return max(min(base, LEAST_TIME[hurt - 1]), base // scored) if scored else 2 * base


def _spelled(minutes: int) -> str:
    days, hours = divmod(-(-minutes // 60), 24)
    return " ".join(counted(number, unit) for number, unit in ((days, "day"), (hours, "hour")) if number)
