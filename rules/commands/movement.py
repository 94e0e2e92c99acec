"""Commands for the field: where everyone is, and what they can see."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from attrs import evolve

from firefight.rules.commands.params import TARGETS, ZONE, enemies_first
from firefight.rules.commands.rulings.conditions import shaken_off
from firefight.rules.commands.vehicles import at_the_wheel
from firefight.rules.engine import effects
from firefight.rules.engine.arrivals import leave_unalerted
from firefight.rules.engine.devices import set_state
from firefight.rules.engine.moving import put_at, without_fixtures
from firefight.rules.engine.patrols import point_out_onlookers
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.turns import follow_on
from firefight.rules.engine.verbs import ANYONE, FIELD, MOD, Draft, Param, ToPlayers, Verb, fixed, nothing
from firefight.rules.engine.watch import keep_watch
from firefight.rules.fight.battlefield import conditions_of_sight, distance, place_of, unplaced
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.place import Place, Route
from firefight.rules.fight.placing import zones_in_view
from firefight.rules.fight.roster import names
from firefight.rules.fight.site import Light, Smoke
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal


def place(scene: AnyScene, who: Sequence[Combatant], zone: str = "", metres: int | None = None) -> None:
    if metres is None and not zone:
        raise Refusal("place needs METRES: how far along the field. On a site, a ZONE will do.")
    who = [one for one in who if not one.fixture] or who
    if len(who) > 1 and not who[0].group:  # a side brings its vehicles, unless they have places of their own
        cars = (car for car in unplaced(scene.encounter) if car.is_vehicle and car.side == who[0].side)
        who = [*who, *(car for car in cars if car not in who and not scene.encounter.occupants(car))]
    headline = scene.headline(names(who))
    for one in who:
        there = _spot(scene, one, zone, metres) or scene.encounter.plan.middle_of(zone)
        put_at(scene, scene.now(scene.encounter.ride_of(one)), there)
        scene.conclude(headline, f"{'in' if there.zone else 'at'} {there}", "plain")
    leave_unalerted(scene, [one for one in who if not one.zone])
    scene.cameras_look = bool(scene.encounter.round)


def _spot(scene: AnyScene, who: Combatant, zone: str, metres: int | None) -> Place | None:
    """Metres with no zone are in the combatant's own."""
    zones, plan = scene.encounter.zones, scene.encounter.plan
    there = None if metres is None else Place(metres, zone or who.zone or (zones[0].name if zones else ""))
    if there and plan.inside(there) != there:
        raise Refusal(f"{there.zone} is {plan.zone(there.zone).span} m long. Give a place inside it, or another zone.")
    return there


def move(
    scene: AnyScene,
    who: Sequence[Combatant],
    zone: str = "",
    metres: int | None = None,
    toward: Sequence[Combatant] = (),
    away: Sequence[Combatant] = (),
) -> None:
    """Go to a place or a zone; or toward or away from someone. In a group, those who cannot move stay behind."""
    if sum(map(bool, (zone, toward, away))) > 1:
        raise Refusal("Give toward= or away=, not both." if not zone else "Give a zone, or someone to go by, not both.")
    if metres is None and not (zone or toward or away):
        raise Refusal("move needs METRES: the place to go to. Or give a ZONE, or toward= or away= and a name.")
    if (toward or away) and (metres or 0) < 0:
        raise Refusal("With toward= or away=, METRES is how far to go. Give it with no minus.")
    who = without_fixtures(who)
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
        mover = scene.now(at_the_wheel(scene.encounter, one)[1] if one.aboard or one.is_vehicle else one)
        if others := toward or away:
            nearest = min(map(place_of, others), key=lambda there: distance(scene.encounter, mover, there) or 0)
            most = rules_of(scene.encounter).run_left(mover) if metres is None else metres
            _go(scene, mover, (_away_from if away else _toward)(scene, place_of(mover), nearest, most))
        else:
            _go(scene, mover, _route(scene, place_of(mover), _spot(scene, mover, zone, metres) or zone))
    if stuck := [one for one in who if one not in movers and not one.dead]:
        scene.warn(f"Staying behind: {names(stuck)}")


def _route(scene: AnyScene, start: Place, goal: Place | str) -> Route:
    """Going to a zone ends just inside its door."""
    plan = scene.encounter.plan
    end = plan.middle_of(goal) if isinstance(goal, str) else goal
    if (route := plan.best_route(start, end)) is None:
        raise Refusal(f"No doors lead from {start.zone} to {end.zone}. Use place to put them there.")
    if isinstance(goal, str):
        return route._replace(end=route.doorways[-1].far if route.doorways else start)
    return route


def _toward(scene: AnyScene, start: Place, other: Place, metres: int) -> Route:
    """It stops a metre short."""
    route = _route(scene, start, other)
    return route.first(min(metres, max(0, route.metres - 1)))


def _away_from(scene: AnyScene, start: Place, other: Place, metres: int) -> Route:
    """It stays in the zone."""
    route = _route(scene, start, other)
    threat = route.doorways[0].near if route.doorways else other
    return Route(start, (), scene.encounter.plan.inside(start.shifted(threat.direction_to(start) * metres)))


def _go(scene: AnyScene, who: Combatant, route: Route) -> None:
    """A closed door is opened on the way, and a locked one ends the move."""
    route, lock = route.up_to_a_lock()
    metres, there = route.metres, route.end
    effects.must_be_able(scene, who, "move")
    stopped = f", stopped by {lock.name}, which is locked" if lock else ""
    if there == who.place:
        scene.headline(f"{who.name} stays", outcome=f"at {there}{stopped}")
        return
    is_a_step = bool(route.doorways) and not metres
    how_far = f"goes through {route.doorways[-1].door.name}" if is_a_step else f"moves {metres} m"
    headline = scene.headline(f"{who.name} {how_far}")
    for effect in scene.now(who).conditions:
        if effect.shake_off and "move" in effect.ends_on:  # the prone get up first
            if not shaken_off(scene, who, effect):
                scene.conclude(headline, f"FAILS, still {effect.name}", "bad")
                return
            scene.say(f"{who.name} {effect.shake_off}")
    for doorway in route.doorways:
        if doorway.door.now == "closed":
            set_state(scene, doorway.door, "open", by=who)
        if doorway.far.zone != there.zone and who.crew:  # a camera sees whoever only passes through
            put_at(scene, scene.now(who), doorway.far)
            scene.cameras_look = True
            keep_watch(scene)
    if who.is_vehicle and not route.doorways:
        scene.change(who, heading="up" if route.start.direction_to(there) > 0 else "down")
    put_at(scene, scene.now(who), there)
    scene.doing = {"action": "move", "metres": metres}
    pace = rules_of(scene.encounter).moves(scene, scene.now(who), metres)
    scene.change(who, moved=min(scene.now(who).moved + metres, limits.NUMBER))
    scene.conclude(headline, f"{pace} to {there}{stopped}", "plain")
    if who.crew or not there.zone or there.zone in zones_in_view(scene.encounter):
        went = f"{who.name} {pace}" if is_a_step else f"{who.name} {pace} {metres} m{',' * bool(route.doorways)}"
        scene.tell(f"{went} into {there.zone}" if route.doorways else went, who)
    scene.cameras_look |= who.crew
    if route.doorways:
        point_out_onlookers(scene, scene.now(who))


def set_sight(scene: AnyScene, zone: str = "", **sight: Any) -> None:
    if zone:
        scene.update(zones=tuple(evolve(one, **sight) if one.name == zone else one for one in scene.encounter.zones))
    else:
        scene.update(**sight)
    words = ", ".join(conditions_of_sight(scene.encounter, zone)) or "clear"
    title = f"Visibility in {zone}" if zone else "Visibility"
    scene.headline(title, outcome=words)
    if not zone or zone in zones_in_view(scene.encounter):
        scene.tell(f"{title}: {words}")


def is_placed(encounter: Encounter, who: Combatant) -> bool:
    return who.position is not None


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
    ZONE._replace(place="optional", help="the zone to go to, by the doors"),
    _METRES._replace(
        place="optional", help="the place to go to; with toward or away, how far to go", key="m", most=_farthest
    ),
    Param("toward", "group", "whom to close in on", key="t", among=enemies_first, likely=nothing),
    Param("away", "group", "whom to get away from", key="a", among=enemies_first, likely=nothing, title="Away from"),
)
_MOVES = (
    ToPlayers("Go to {}", each="zone", when=lambda draft: draft.word("zone") != draft.who.zone),
    ToPlayers("Move toward", ("toward", "metres")),
    ToPlayers("Move away", ("away", "metres")),
)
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
    Verb(
        "place",
        "Put someone on the field, at no cost",
        place,
        (ANYONE, ZONE._replace(place="optional"), _METRES._replace(place="optional")),
        "p",
        FIELD,
    ),
    Verb("light", "Set the fight's light", set_sight, (_LIGHT, ZONE), "", FIELD),
    Verb("smoke", "Set the fight's smoke", set_sight, (_SMOKE, ZONE), "", FIELD),
)
