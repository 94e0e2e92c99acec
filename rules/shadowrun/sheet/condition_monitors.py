"""The Stun and Physical monitors, ten boxes each."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from firefight.rules.engine.telling import tell_state
from firefight.rules.engine.triggering import set_off
from firefight.rules.fight.effects import action_terms
from firefight.rules.fight.house import Facts, house
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema import limits
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import counted, joined
from firefight.rules.shadowrun.sheet.character import MONITOR, Care, ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.damage_codes import DEADLY, LEVELS, NO_MEANS, Means, Staging

PERCEIVING = 2


class Hit(NamedTuple):
    """A wound that has been marked, and whose further consequences are still to come."""

    who: Sheet
    level: int
    by: Sheet | None
    means: Means


def wound_modifier(who: Sheet) -> int:
    """Under pain resistance, a track gives nothing until it is past the rating."""
    numb = max((who.rating_of(power) for power in who.powers_of("pain-resistance")), default=0) if who.powers else 0
    return sum(who.settings.track_modifier(boxes) for boxes in (who.wounds, who.stun) if boxes > numb)


def hindrances(who: Sheet, *kinds: str, named: Sequence[str] = ()) -> tuple[Term, ...]:
    """What is added to the target numbers of a combatant's own actions, of the `kinds` that an effect may name."""
    sustaining = who.settings.term("sustaining", "sustaining", sum(not spell.locked for spell in who.sustaining))
    perceiving = Term(
        "perceiving", PERCEIVING if who.astral == "perceiving" and not {"spell", "astral"} & {*kinds} else 0
    )
    return (
        *nonzero(Term("wounds", wound_modifier(who)), sustaining, perceiving),
        *action_terms(who.effects, *kinds, named=named),
    )


def marked(who: Sheet, physical: int, stun: int) -> Sheet:
    """Stun past 10 spills into Physical. Physical past 10 + Body is death. IC, vehicles and spirits are gone at 10."""
    if who.ice or who.vehicle:
        stun *= not who.vehicle
        boxes = max(0, min(who.wounds + physical + stun, MONITOR))
        return changed(who, wounds=boxes, stun=0, dead=who.dead or boxes == MONITOR)
    spill = max(0, who.stun + stun - MONITOR)
    wounds = min(max(0, who.wounds + physical) + spill, limits.NUMBER)
    dead = who.dead or (wounds > MONITOR + who.stat("body") and not who.powers_of("regeneration"))
    dead = dead or bool(who.spirit and max(wounds, who.stun + stun) >= MONITOR)
    care = Care() if wounds > who.wounds or not wounds else who.care
    return changed(who, care=care, wounds=wounds, stun=max(0, who.stun + stun - spill), dead=dead)


def gone_word(who: Sheet) -> str:
    return "crashed" if who.ice else "destroyed" if who.vehicle else "disrupted" if who.spirit else "dead"


def is_dying(who: Sheet) -> bool:
    return who.wounds >= MONITOR and not (who.dead or who.ice or who.care.stable or who.powers_of("regeneration"))


def harm_text(damage_level: int, *, stun: bool) -> str:
    return LEVELS[damage_level] + (" Stun" if stun else "") if damage_level else "no damage"


def as_the_table_marks(
    who: Sheet, level: int, stun: bool, by: Sheet | None, means: Means, staging: Staging | None
) -> tuple[int, int, int, Facts]:
    """The level, the Physical and the Stun boxes after the table's formulas, and what those knew."""
    settings = who.settings
    facts: dict[str, Any] = {**means.known(), "attacker": by, "target": who} if by else {"target": who}
    is_attack = bool(settings.formulas and by and staging and staging.base and who.is_person)
    if staging:
        facts |= {**staging._asdict(), "net": staging.successes - staging.resisted}
    if is_attack:
        level = max(0, min(house(who, "level", level, facts), DEADLY))
    facts |= {"level": level, "is_stun": stun}
    physical, dazed = (0, settings.boxes[level]) if stun else (settings.boxes[level], 0)
    if is_attack:
        physical, dazed = max(0, house(who, "wounds", physical, facts)), max(0, house(who, "stun", dazed, facts))
    return level, physical, dazed, facts


def inflict(
    scene: ShadowrunScene,
    who: Sheet,
    damage_level: int,
    *,
    stun: bool,
    by: Sheet | None = None,
    means: Means = NO_MEANS,
    staging: Staging | None = None,
) -> str:
    """Mark a wound of this level, and say in a few words what came of it. An attack says how it was staged."""
    before = scene.now(who)
    usual = damage_level
    damage_level, physical, dazed, facts = as_the_table_marks(before, usual, stun, by, means, staging)
    if (damage_level, physical + dazed) != (usual, scene.settings.boxes[usual]):
        scene.say(
            "By a house rule",
            outcome=f"{LEVELS[damage_level]}, {counted(physical + dazed, 'box', 'boxes')}",
            tone="note",
        )
    if not (boxes := physical + dazed):
        return "no damage"
    who, stun, damage_level = marked(before, physical, dazed), not physical, damage_level or 1
    set_off(scene, "wound", who, {**facts, "wounds": boxes})
    scene.put(who)
    state = gone_word(who).upper() if who.dead else "UNCONSCIOUS" if who.out else ""
    standing = f"{who.wounds} of {MONITOR}" if who.ice or who.vehicle else f"Physical {who.wounds}, Stun {who.stun}"
    outcome = f"{standing}, {state or f'+{wound_modifier(who)} to target numbers'}"
    scene.say(
        f"{who.name} takes {counted(boxes, 'box', 'boxes')}",
        outcome=outcome + (", DYING" if is_dying(who) else ""),
        tone="stun" if stun else "wound",
    )
    scene.score("wounds", boxes, by, who)
    tell_state(scene, before)
    scene.to_follow.append(Hit(before, damage_level, by, means))
    return joined(harm_text(damage_level, stun=stun), state, is_dying(who) and "DYING")
