"""The Stun and Physical monitors, ten boxes each."""

from collections.abc import Sequence

from attrs import evolve

from firefight.rules.engine.telling import tell_state
from firefight.rules.fight.effects import action_terms
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema import limits
from firefight.rules.schema.words import counted
from firefight.rules.shadowrun.damage_codes import BOXES, LEVELS
from firefight.rules.shadowrun.sheet import MONITOR, ShadowrunScene, Sheet


def level(boxes: int) -> int:
    return sum(boxes >= threshold for threshold in BOXES[1:])


def track_modifier(boxes: int) -> int:
    """+1, +2 and +3 at 1, 3 and 6 boxes."""
    return min(level(boxes), 3)


def wound_modifier(who: Sheet) -> int:
    return track_modifier(who.wounds) + track_modifier(who.stun)


def hindrances(who: Sheet, *kinds: str, named: Sequence[str] = ()) -> tuple[Term, ...]:
    """What is added to the target numbers of a combatant's own actions, of the `kinds` that an effect may name."""
    return (*nonzero(Term("wounds", wound_modifier(who))), *action_terms(who.effects, *kinds, named=named))


def marked(who: Sheet, physical: int, stun: int) -> Sheet:
    """Stun past 10 spills into Physical. Physical past 10 + Body is death. IC crashes at 10."""
    if who.ice:
        boxes = max(0, min(who.wounds + physical + stun, MONITOR))
        return evolve(who, wounds=boxes, stun=0, dead=who.dead or boxes == MONITOR)
    spill = max(0, who.stun + stun - MONITOR)
    wounds = min(max(0, who.wounds + physical) + spill, limits.NUMBER)
    dead = who.dead or wounds > MONITOR + who.stat("body")
    return evolve(who, wounds=wounds, stun=max(0, who.stun + stun - spill), dead=dead)


def is_dying(who: Sheet) -> bool:
    return who.wounds >= MONITOR and not (who.dead or who.ice)


def harm_text(damage_level: int, *, stun: bool) -> str:
    return LEVELS[damage_level] + " Stun" * stun if damage_level else "no damage"


def inflict(scene: ShadowrunScene, who: Sheet, damage_level: int, *, stun: bool, by: Sheet | None = None) -> str:
    """Mark a wound of this level, and say in a few words what came of it."""
    before, boxes = scene.now(who), BOXES[damage_level]
    if not boxes:
        return "no damage"
    who = marked(before, 0 if stun else boxes, boxes if stun else 0)
    scene.put(who)
    state = ("CRASHED" if who.ice else "DEAD") if who.dead else "UNCONSCIOUS" if who.out else ""
    standing = f"{who.wounds} of {MONITOR}" if who.ice else f"Physical {who.wounds}, Stun {who.stun}"
    outcome = f"{standing}, {state or f'+{wound_modifier(who)} to target numbers'}"
    scene.say(
        f"{who.name} takes {counted(boxes, 'box', 'boxes')}",
        outcome=outcome + ", DYING" * is_dying(who),
        tone="stun" if stun else "wound",
    )
    scene.score("wounds", boxes, by, who)
    tell_state(scene, before)
    return ", ".join(filter(None, (harm_text(damage_level, stun=stun), state)))
