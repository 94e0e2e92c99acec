"""Whom a blast catches, in any game."""

import re
from collections.abc import Sequence

from firefight.rules.engine.attacking import turn_on
from firefight.rules.engine.scene import AnyScene, C
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.field import within
from firefight.rules.fight.roster import find_combatant, names
from firefight.rules.schema.errors import Refusal


def place_named(encounter: Encounter, word: str) -> int:
    """Metres along the field, or wherever someone stands."""
    if metres := re.fullmatch(r"([-+]?\d{1,4}) ?m?", word.casefold()):
        return int(metres[1])
    return position_of(find_combatant(encounter, word))


def position_of(who: Combatant) -> int:
    if who.position is None:
        raise Refusal(f'{who.name} has no place on the field. Give one with: place "{who.name}" 0')
    return who.position


def centre_of(encounter: Encounter, targets: Sequence[Combatant], at: str) -> int | None:
    """Where it was aimed, or else at the first target."""
    if not at and not targets:
        raise Refusal("blast needs TARGETS: at whom. Or give a place on the field, such as at=20.")
    return place_named(encounter, at) if at else targets[0].position


def caught(scene: AnyScene, targets: Sequence[C], centre: int | None, radius: float, *, only: bool) -> Sequence[C]:
    """Those named, and then everyone else in the radius, unless it is to catch `only` those named."""
    if centre is None or (only and targets):
        return targets
    named = {target.id for target in targets}
    others = [scene.now(who) for who in within(scene.encounter, centre, radius) if who.id not in named]
    if not (targets or others):
        raise Refusal(f"Nobody is within {radius:g} m of {centre} m. Name who is caught, or aim elsewhere.")
    return [*targets, *others]


def warn_of_radius(scene: AnyScene, who: C, targets: Sequence[C], centre: int | None, radius: float) -> None:
    turn_on(scene, who, targets)
    named = {target.id for target in targets}
    if centre is not None and (
        spared := [one for one in within(scene.encounter, centre, radius) if one.id not in named]
    ):
        scene.warn(f"Also within {radius:g} m, and left out: {names(spared)}")
