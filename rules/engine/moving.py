"""Putting someone in a new place, with all who go along."""

from collections.abc import Sequence

from firefight.rules.engine import effects
from firefight.rules.engine.again import forget_ranges
from firefight.rules.engine.rule_set import game_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.place import Place
from firefight.rules.fight.placing import at_place
from firefight.rules.fight.roster import names
from firefight.rules.schema.errors import Refusal


def without_fixtures(who: Sequence[Combatant]) -> list[Combatant]:
    """A side that goes anywhere leaves its fixtures behind. It is refused if there is nobody else."""
    if not (mobile := [one for one in who if not one.fixture]):
        raise Refusal(f"{names(who)} cannot move, being part of the site. Use place or remove.")
    return mobile


def put_at(scene: AnyScene, who: Combatant, there: Place) -> None:
    """Cover is left behind, but not by being placed for the first time. A vehicle takes its occupants along."""
    if who.ice:
        raise Refusal(f"{who.name} has no body, and so no place on the field.")
    if who.place not in (None, there):
        scene.put(game_of(scene.encounter).without_cover(scene.now(who)))
        ending = [one for one in scene.now(who).conditions if "move" in one.ends_on and not one.shake_off]
        effects.end(scene, who, ending)
    for one in (who, *scene.encounter.occupants(who), *filter(None, [scene.encounter.combatant(who.carrying)])):
        forget_ranges(scene, one)
        scene.put(at_place(scene.now(one), there))
