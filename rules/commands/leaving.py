"""Leaving the fight, by running from it or by giving up."""

from collections.abc import Sequence
from functools import partial

from firefight.rules.engine import tally
from firefight.rules.engine.moving import without_fixtures
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.turns import pass_on
from firefight.rules.engine.verbs import ANYONE, ANYWAY, FIELD, ToPlayers, Verb
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import among, is_half_down, names
from firefight.rules.schema.errors import Refusal


def leave(how: str, scene: AnyScene, who: Sequence[Combatant]) -> None:
    """Those who leave lose their turns but stay on the roster, and `enter` brings them back."""
    who = without_fixtures(who) if how == "fled" else who
    carried = [rider for one in who for rider in scene.encounter.occupants(one) if rider not in who]
    loads = {one.carrying for one in who if how == "fled" and not one.down}
    carried = [*carried, *(one for one in scene.combatants if one.id in loads and one not in who)]
    leaving = [one for one in (*who, *carried) if not (one.ice or (one.dead and one.id not in loads))]
    leaving = [one for one in leaving if not one.left] or leaving  # a side that flees leaves its prisoners behind
    if how == "fled":
        leaving = _able_to_flee(scene, leaving)
    if not leaving:
        raise Refusal(f"{names(who)} cannot leave the fight that way. Use remove.")
    scene.headline(names(leaving), outcome=how)
    if behind := [one for one in who if one not in leaving and not (one.dead or one.left)]:
        scene.warn(f"Staying behind: {names(behind)}")
    for one in leaving:
        if one.jacked_in:
            tally.dump(scene, one)
        scene.change(one, left=how, initiative=None, turns=())
        scene.tell(f"{one.name} has {how}", one, gist=f"{among(one, leaving)} {how}")
    if scene.encounter.acting in (one.id for one in leaving):
        pass_on(scene)


def _able_to_flee(scene: AnyScene, leaving: Sequence[Combatant]) -> list[Combatant]:
    """Whoever is down stays behind, unless a vehicle or a friend carries them."""
    rides, loads = {one.id for one in leaving}, {one.carrying for one in leaving if not one.down}
    able = [
        one for one in leaving if scene.anyway or one.left or one.aboard in rides or one.id in loads or not one.down
    ]
    if leaving and not able:
        scene.cannot(f"{names(leaving)} cannot run while down", "Pick someone else")
    return able


def _is_beaten(encounter: Encounter, who: Combatant) -> bool:
    return not (who.crew or who.left) and is_half_down(encounter, who.side)


_flee, _FLEE = partial(leave, "fled"), ToPlayers("Flee", rank=8)
_surrender, _SURRENDER = partial(leave, "surrendered"), ToPlayers("Surrender", rank=8)
VERBS = (
    Verb("flee", "Run from the fight", _flee, (ANYONE, ANYWAY), "", FIELD, offers=(_FLEE,), fits=_is_beaten),
    Verb("surrender", "Give up", _surrender, (ANYONE,), "", FIELD, offers=(_SURRENDER,), fits=_is_beaten),
)
