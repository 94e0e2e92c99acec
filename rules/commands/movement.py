"""Commands for the field: where everyone is, what they can see, and leaving it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import get_args

from firefight.rules.commands.params import TARGETS, enemies_first
from firefight.rules.commands.rulings.conditions import shaken_off
from firefight.rules.commands.vehicles import at_the_wheel
from firefight.rules.engine import effects, tally
from firefight.rules.engine.again import forget_ranges
from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.turns import follow_on, pass_on
from firefight.rules.engine.verbs import ANYONE, ANYWAY, FIELD, MOD, Draft, Param, ToPlayers, Verb, fixed, nothing
from firefight.rules.fight.battlefield import conditions_of_sight, place_of
from firefight.rules.fight.encounter import Combatant, Encounter, Light, Smoke
from firefight.rules.fight.place import Place
from firefight.rules.fight.roster import names
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal


def place(scene: AnyScene, who: Sequence[Combatant], metres: int) -> None:
    scene.headline(names(who), outcome=f"at {metres} m")
    for one in who:
        _put_at(scene, scene.now(scene.encounter.ride_of(one)), Place(metres))


def _put_at(scene: AnyScene, who: Combatant, there: Place) -> None:
    """Cover is left behind, but not by being placed for the first time. A vehicle takes its occupants along."""
    if who.ice:
        raise Refusal(f"{who.name} has no body, and so no place on the field.")
    if who.place not in (None, there):
        scene.put(game_of(scene.encounter).without_cover(scene.now(who)))
        effects.end(
            scene, who, [one for one in scene.now(who).conditions if "move" in one.ends_on and not one.shake_off]
        )
    for one in (who, *scene.encounter.occupants(who)):
        forget_ranges(scene, one)
        scene.change(one, position=there.metres)


def move(
    scene: AnyScene,
    who: Sequence[Combatant],
    metres: int | None = None,
    toward: Sequence[Combatant] = (),
    away: Sequence[Combatant] = (),
) -> None:
    """Move to a place, or so many metres toward or away from someone. Group members who cannot move stay behind."""
    if toward and away:
        raise Refusal("Give toward= or away=, not both.")
    if metres is None and not (toward or away):
        raise Refusal("move needs METRES: the place to go to. Or give toward= or away= and a name.")
    if (toward or away) and (metres or 0) < 0:
        raise Refusal("With toward= or away=, METRES is how far to go. Give it with no minus.")
    movers = [one for one in who if scene.anyway or not (one.down or one.barred_from("move"))]
    if not movers and (len(who) > 1 or who[0].dead):
        raise Refusal(f"{names(who)} cannot move. Use place to put them somewhere.")
    movers = movers or list(who)
    for one in movers:
        follow_on(scene, one)
        if (ride := scene.encounter.combatant(one.aboard)) and ride.driver != one.id:
            if len(movers) == 1:
                raise Refusal(f"{one.name} is a passenger. Move the vehicle, or use get-out.")
            continue
        mover = at_the_wheel(scene.encounter, one)[1] if one.aboard or one.is_vehicle else one
        if others := toward or away:
            nearest = min(others, key=lambda other: place_of(mover).distance_to(place_of(other)))
            _go(scene, mover, _along(scene, mover, place_of(nearest), metres, away=bool(away)))
        else:
            _go(scene, mover, Place(metres or 0))
    if stuck := [one for one in who if one not in movers and not one.dead]:
        scene.warn(f"Staying behind: {names(stuck)}")


def _along(scene: AnyScene, who: Combatant, other: Place, metres: int | None, *, away: bool) -> Place:
    """The move is as long as a run if no distance is given. Going toward someone stops a metre short."""
    start = place_of(who)
    metres = rules_of(scene.encounter).run_left(scene.now(who)) if metres is None else metres
    direction = -other.direction_to(start)
    if away:
        return start.shifted(-direction * metres)
    return start.shifted(direction * min(metres, max(0, start.distance_to(other) - 1)))


def _go(scene: AnyScene, who: Combatant, there: Place) -> None:
    metres = place_of(who).distance_to(there)
    effects.must_be_able(scene, who, "move")
    if not metres:
        scene.headline(f"{who.name} stays", outcome=f"at {there}")
        return
    headline = scene.headline(f"{who.name} moves {metres} m")
    for effect in scene.now(who).conditions:
        if effect.shake_off and "move" in effect.ends_on:  # the prone get up first
            if not shaken_off(scene, who, effect):
                scene.conclude(headline, f"FAILS, still {effect.name}", "bad")
                return
            scene.say(f"{who.name} {effect.shake_off}")
    _put_at(scene, who, there)
    pace = rules_of(scene.encounter).moves(scene, scene.now(who), metres)
    scene.change(who, moved=min(scene.now(who).moved + metres, limits.NUMBER))
    scene.conclude(headline, f"{pace} to {there}", "plain")
    scene.tell(f"{who.name} {pace} {metres} m", who)


def set_sight(scene: AnyScene, **sight: str) -> None:
    scene.update(**sight)
    words = ", ".join(conditions_of_sight(scene.encounter)) or "clear"
    scene.headline("Visibility", outcome=words)
    scene.tell(f"Visibility: {words}")


def leave(how: str, scene: AnyScene, who: Sequence[Combatant]) -> None:
    """Those who leave lose their turns but stay on the roster, and `enter` brings them back."""
    carried = (rider for one in who for rider in scene.encounter.occupants(one) if rider not in who)
    leaving = [one for one in (*who, *carried) if not (one.dead or one.ice)]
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
        scene.tell(f"{one.name} has {how}", one)
    if scene.encounter.acting in (one.id for one in leaving):
        pass_on(scene)


def _able_to_flee(scene: AnyScene, leaving: Sequence[Combatant]) -> list[Combatant]:
    """Whoever is down stays behind, unless a vehicle carries them."""
    rides = {one.id for one in leaving}
    able = [one for one in leaving if scene.anyway or one.left or one.aboard in rides or not one.down]
    if leaving and not able:
        scene.cannot(f"{names(leaving)} cannot run while down", "Pick someone else")
    return able


def is_placed(encounter: Encounter, who: Combatant) -> bool:
    return who.position is not None


def _is_beaten(encounter: Encounter, who: Combatant) -> bool:
    friends = [one for one in encounter.combatants if one.side == who.side and one.is_person and not one.reserve]
    return not who.crew and not who.left and 2 * sum(one.down for one in friends) >= len(friends) > 0


def field_verbs(
    cover: Callable[..., None], params: tuple[Param, ...], surprise: Callable[..., None], ambush: Callable[..., None]
) -> tuple[Verb, ...]:
    """The verbs of the field whose rules each game brings."""
    offer = ToPlayers("Take cover", (params[1].name,), when=lambda draft: draft.who.is_person and not draft.who.aboard)
    return (
        Verb(
            "cover",
            "Take cover, until they move",
            cover,
            params,
            "K",
            FIELD,
            params[1].name,
            offers=(offer,),
            fits=is_placed,
            hint=10,
        ),
        Verb("surprise", "Catch someone by surprise, with no roll", surprise, (ANYONE,), "", FIELD, fits=_is_early),
        Verb("ambush", "Roll for who is surprised", ambush, (ANYONE, TARGETS, MOD), "", FIELD, fits=_is_early),
    )


def _is_early(encounter: Encounter, who: Combatant) -> bool:
    return not encounter.round


def _farthest(draft: Draft) -> int:
    return rules_of(draft.encounter).run_left(draft.who)


_METRES = Param("metres", "number", "how far along the field", "required", low=-limits.NUMBER, high=limits.NUMBER)
_MOVE = (
    ANYONE,
    _METRES._replace(
        place="optional", help="the place to go to; with toward or away, how far to go", key="m", most=_farthest
    ),
    Param("toward", "group", "whom to close in on", key="t", among=enemies_first, likely=nothing),
    Param("away", "group", "whom to get away from", key="a", among=enemies_first, likely=nothing, title="Away from"),
)
_MOVES = (ToPlayers("Move toward", ("toward", "metres")), ToPlayers("Move away", ("away", "metres")))
_LIGHT = Param("light", "choice", "how well lit it is", "required", options=fixed(*get_args(Light)))
_SMOKE = Param("smoke", "choice", "what hangs in the air", "required", options=fixed(*get_args(Smoke)))

VERBS = (
    Verb(
        "move",
        "Walk or run along the field",
        move,
        _MOVE,
        "z",
        offers=_MOVES,
        by_drone=True,
        fits=is_placed,
        hint=10,
    ),
    Verb("place", "Put someone on the field, at no cost", place, (ANYONE, _METRES), "p", FIELD),
    Verb("light", "Set the fight's light", set_sight, (_LIGHT,), "", FIELD),
    Verb("smoke", "Set the fight's smoke", set_sight, (_SMOKE,), "", FIELD),
    Verb("flee", "Run from the fight", partial(leave, "fled"), (ANYONE, ANYWAY), "", FIELD, fits=_is_beaten),
    Verb("surrender", "Give up", partial(leave, "surrendered"), (ANYONE,), "", FIELD, fits=_is_beaten),
)
