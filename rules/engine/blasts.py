"""Whom a blast catches, in any game."""

import re
from collections.abc import Sequence

from firefight.rules.engine.attacking import must_see, turn_on
from firefight.rules.engine.scene import AnyScene, C
from firefight.rules.fight.battlefield import can_see, place_of, within
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.place import Place
from firefight.rules.fight.roster import find_combatant, names
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key


def place_named(encounter: Encounter, word: str, zone: str) -> Place:
    """The word is a number of metres along the field, or the name of someone who stands there."""
    if metres := re.fullmatch(r"([-+]?\d{1,4}) ?m?", word.casefold()):
        return encounter.plan.inside(Place(int(metres[1]), zone))
    if named := [one.name for one in encounter.zones if one.id == key(word)]:
        return encounter.plan.middle_of(named[0])
    return place_of(find_combatant(encounter, word))


def centre_of(encounter: Encounter, who: Combatant, targets: Sequence[Combatant], at: str) -> Place | None:
    if not at and not targets:
        raise Refusal("blast needs TARGETS: at whom. Or give a place on the field, such as at=20.")
    return place_named(encounter, at, who.zone) if at else targets[0].place


def caught(scene: AnyScene, targets: Sequence[C], centre: Place | None, radius: float, *, only: bool) -> Sequence[C]:
    """A blast catches its targets, and everyone else in the radius unless `only` is set."""
    if centre is None or (only and targets):
        return targets
    named = {target.id for target in targets}
    others = [scene.now(who) for who in within(scene.encounter, centre, radius) if who.id not in named]
    if not (targets or others):
        raise Refusal(f"Nobody is within {radius:g} m of {centre}. Name who is caught, or aim elsewhere.")
    return [*targets, *others]


def warn_of_radius(
    scene: AnyScene, who: C, targets: Sequence[C], centre: Place | None, radius: float, means: str, *, loud: bool = True
) -> None:
    must_see(scene, who, centre)
    for target in (one for one in targets if not can_see(scene.encounter, centre, one)):
        must_see(scene, who, target)
    turn_on(scene, who, targets, means, loud=loud, aimed=False)
    named = {target.id for target in targets}
    if centre is not None and (
        spared := [one for one in within(scene.encounter, centre, radius) if one.id not in named]
    ):
        scene.warn(f"Also within {radius:g} m, and left out: {names(spared)}")
