"""Actions other than attacks: checks, first aid, aiming and the fast draw."""

from collections.abc import Sequence

from firefight.rules.commands.turns import set_initiative
from firefight.rules.cyberpunk import tables
from firefight.rules.cyberpunk.check import Side, beats, contest, verdict
from firefight.rules.cyberpunk.effort import effort, situation, skill_term, spend_action
from firefight.rules.cyberpunk.odds import chance_to_win
from firefight.rules.cyberpunk.saves import death_save, saves_due, stun_save
from firefight.rules.cyberpunk.sheet import Firefight, Sheet
from firefight.rules.cyberpunk.wounds import stat_terms
from firefight.rules.engine.attacking import already_dead
from firefight.rules.engine.telling import tell_state
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.report import Line, Term
from firefight.rules.fight.timeline import round_is_fresh
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import between
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import matching, pick, whole_number


def check(
    scene: Firefight,
    who: Sheet,
    skill: str,
    tn: str,
    stat: str = "",
    named: Sequence[str] = (),
    mod: int = 0,
    luck: int = 0,
    free: bool = False,
) -> None:
    if bare := tables.stat_name(skill):
        stat, skill = bare, ""
    else:
        known = who.skills if matching(skill, [*who.skills]) else {**who.skills, **tables.SKILL_STATS}
        skill = tables.skill_name(skill) or pick(skill, known, "skill")
    if tn[0].isalpha():
        number = tables.DIFFICULTIES[pick(tn, tables.DIFFICULTIES, "difficulty")]
    else:
        number = between(0, limits.NUMBER)(whole_number(tn))
    _check(scene, who, stat, skill, Term("TN", number), situation(scene, named, mod), luck, free=free)


def _check(
    scene: Firefight,
    who: Sheet,
    stat: str,
    skill: str,
    number: Term,
    own: tuple[Term, ...],
    luck: int,
    *,
    free: bool = False,
) -> bool:
    what = tables.skill_label(skill) or stat.upper()
    headline = scene.headline(f"{who.name}, {what}")
    if not stat and skill not in tables.SKILL_STATS and not who.is_martial_art(skill):
        scene.warn(f"{what} is taken to use INT; stat= names another")
    stat = stat or tables.SKILL_STATS.get(skill, "ref" if who.is_martial_art(skill) else "int")
    terms = (
        *stat_terms(who, stat),
        *([skill_term(who, skill)] if skill else []),
        *effort(scene, who, own, luck, free=free),
    )
    side, target = Side(terms, who, "check"), Side((number,))
    scene.foresee(
        Line(terms=terms, against=target.terms),
        odds=lambda: {"success": chance_to_win(side, [target])},
        modifiers=own,
    )
    roll, answer = contest(scene, side, target)
    success = beats(roll.score, answer.score)
    scene.say("", roll.terms, answer.terms)
    scene.conclude(headline, *verdict(roll, success=success))
    if who.crew:
        scene.tell(f"{who.name}, {what}: {'success' if success else 'failure'}", who)
    return success


def patient_for(encounter: Encounter, medic: Sheet) -> Combatant | None:
    """The worst hurt, friends first."""
    hurt = [who for who in encounter.combatants if who is not medic and who.wounds and not who.dead]
    return max(hurt, key=lambda who: (who.crew == medic.crew, who.wounds), default=None)


def stabilize(scene: Firefight, who: Sheet, targets: Sequence[Sheet], mod: int = 0, luck: int = 0) -> None:
    """Another's TECH + medical skill, against the wounds taken."""
    patient = targets[0]
    if len(targets) > 1 or patient.id == who.id:
        raise Refusal("Stabilizing is done by one person for one other. Name the medic, then the patient.")
    if patient.dead:
        raise already_dead(patient, "patient")
    if "death" not in saves_due(patient):
        raise Refusal(f"{patient.name} is not dying, so there is nothing to stabilize. Use heal to empty boxes.")
    skill = max(tables.MEDICAL_SKILLS, key=lambda name: who.skills.get(name, 0))
    if _check(scene, who, "tech", skill, Term("wounds", patient.wounds), situation(scene, (), mod), luck):
        scene.change(patient, stabilized=True)
        scene.say(patient.name, outcome="stabilized: no more death saves", tone="good")
        scene.tell(f"{who.name} stabilizes {patient.name}", who, patient)


def save(scene: Firefight, who: Sheet, kind: str) -> None:
    if who.dead or who.ice:
        raise Refusal(f"{who.name} has no save to make. Pick someone alive.")
    scene.headline(f"{who.name} is called on to save")
    (death_save if kind == "death" else stun_save)(scene, who)
    tell_state(scene, who)


def aim(scene: Firefight, who: Sheet) -> None:
    bonus = min(who.aim + 1, tables.MOST_AIM)
    scene.headline(f"{who.name} aims", outcome=f"+{bonus} on the next attack")
    if bonus == who.aim:
        scene.warn(f"Aiming gives +{tables.MOST_AIM} at most")
    spend_action(scene, who)
    scene.change(who, aim=bonus)
    scene.tell(f"{who.name} takes aim", who)


def fast_draw(scene: Firefight, who: Sheet) -> None:
    """For this round if nobody has acted yet, and otherwise for the next."""
    now = who.initiative is not None and round_is_fresh(scene.encounter)
    if who.fast_draw:
        raise Refusal(f"{who.name} is fast drawing already. Declare it again once that round is over.")
    terms = f"+{tables.FAST_DRAW} initiative, -{tables.FAST_DRAW} to hit"
    scene.headline(f"{who.name} fast draws", outcome=f"{terms}, {'this' if now else 'next'} round")
    scene.change(who, fast_draw="this-round" if now else "declared")
    if now:
        set_initiative(scene, who, (who.initiative or 0) + tables.FAST_DRAW)
