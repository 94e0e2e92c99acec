"""Getting in and out of vehicles, in any game."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from firefight.rules.engine import bodies, effects
from firefight.rules.engine.attacking import must_be_beside
from firefight.rules.engine.chases import begin_pursuit, pursuits, set_off, set_speed, speed_within_reach
from firefight.rules.engine.moving import without_fixtures
from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.turns import pass_on
from firefight.rules.engine.verbs import ANYONE, VEHICLES, WHO, Draft, Param, ToPlayers, Verb
from firefight.rules.fight.battlefield import distance, place_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import names
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal


def get_in(scene: AnyScene, who: Sequence[Combatant], vehicle: Combatant) -> None:
    must_be_vehicle(vehicle)
    if vehicle.is_remote:
        raise Refusal(f"{vehicle.name} is a drone, and has no seats. Use drive.")
    boarding = [one for one in without_fixtures(who) if one.is_person and one.aboard != vehicle.id]
    if not boarding:
        raise Refusal(f"{names(who)}: nobody is left to get into {vehicle.name}.")
    scene.headline(names(boarding), outcome=f"in {vehicle.name}")
    for one in boarding:
        _board(scene, one, vehicle)
        scene.tell(f"{one.name} gets into {vehicle.name}", one, vehicle)


def _board(scene: AnyScene, who: Combatant, vehicle: Combatant) -> None:
    """Boarding takes an action, except for someone who is down and is carried in."""
    must_be_beside(scene, who, vehicle)
    _spend(scene, who)
    _give_up_the_wheel(scene, who)
    at = who if vehicle.position is None else vehicle
    load = scene.encounter.combatant(scene.now(who).carrying)
    for one in filter(None, (who, load)):
        seated = game_of(scene.encounter).seated(scene.now(one), vehicle)
        scene.put(evolve(seated, aboard=vehicle.id, position=at.position, zone=at.zone))
    if load:
        scene.say(f"{load.name} is put in too")
        if not load.has(bodies.HOSTAGE.name):
            bodies.set_down(scene, who)


def drive(scene: AnyScene, who: Combatant, vehicle: Combatant) -> None:
    must_be_vehicle(vehicle)
    if not who.is_person or who.fixture:
        raise Refusal(f"{who.name} cannot drive. Name the driver, and then the vehicle.")
    scene.headline(f"{who.name} drives {vehicle.name}")
    effects.must_be_able(scene, who, "act")
    if who.aboard != vehicle.id and not vehicle.is_remote:
        _board(scene, who, vehicle)
    scene.change(vehicle, driver=who.id, side=who.side, turns=(), initiative=None)
    if scene.encounter.acting == vehicle.id:
        pass_on(scene)
    scene.tell(f"{who.name} takes the controls of {vehicle.name}", who, vehicle)


def get_out(scene: AnyScene, who: Sequence[Combatant]) -> None:
    leaving = [one for one in who if one.aboard]
    if not leaving:
        raise Refusal(f"{names(who)}: not in any vehicle.")
    scene.headline(names(leaving), outcome="on foot")
    for one in leaving:
        _spend(scene, one)
        put_out(scene, one)
        scene.tell(f"{one.name} gets out", one)


def put_out(scene: AnyScene, who: Combatant) -> None:
    _give_up_the_wheel(scene, who)
    for one in filter(None, (who, scene.encounter.combatant(who.carrying))):
        scene.put(evolve(game_of(scene.encounter).without_cover(scene.now(one)), aboard=""))


def _spend(scene: AnyScene, who: Combatant) -> None:
    if scene.encounter.round and not who.down:
        effects.must_be_able(scene, who, "move")
        rules_of(scene.encounter).spend_action(scene, who)


def _give_up_the_wheel(scene: AnyScene, who: Combatant) -> None:
    for vehicle in scene.encounter.driven_by(who):
        if not vehicle.is_remote:
            scene.change(vehicle, driver="")


def must_be_vehicle(vehicle: Combatant) -> None:
    if not vehicle.is_vehicle:
        raise Refusal(f"{vehicle.name} is no vehicle. Add one from the library, or give a combatant a vehicle table.")
    without_fixtures([vehicle])


def at_the_wheel(encounter: Encounter, who: Combatant) -> tuple[Combatant, Combatant]:
    """Return the driver and the vehicle, given either of them. A vehicle on autopilot is its own driver."""
    driven = sorted(encounter.driven_by(who), key=lambda one: one.is_remote)
    vehicle = who if who.is_vehicle else next(iter(driven), None)
    driver = vehicle and (vehicle if vehicle.takes_turns else encounter.combatant(vehicle.driver))
    if vehicle is None or driver is None:
        cause = f"Nobody drives {who.name}" if vehicle else f"{who.name} drives nothing"
        raise Refusal(f"{cause}. Use: drive WHO VEHICLE")
    if vehicle.dead:
        raise Refusal(f"{vehicle.name} is wrecked. Use get-out.")
    return driver, vehicle


def change_speed(sign: int, scene: AnyScene, who: Combatant, speed: int | None = None) -> None:
    """One action gains a third of the top speed, or loses two thirds of it."""
    driving, car = rules_of(scene.encounter).driving, at_the_wheel(scene.encounter, who)[1]
    assert driving
    must_be_vehicle(car)
    limit = speed_within_reach(driving, car, sign)
    speed = limit if speed is None else speed
    if sign * (speed - car.speed) <= 0:
        how = "as fast as it can" if speed == limit and sign > 0 else f"at {car.speed} {driving.unit}"
        raise Refusal(f"{car.name} is going {how} already. Give a {'higher' if sign > 0 else 'lower'} speed=.")
    scene.headline(
        f"{car.name} {'speeds up' if sign > 0 else 'brakes'}", outcome=f"{car.speed} to {speed} {driving.unit}"
    )
    if sign * (speed - limit) > 0:
        scene.warn(f"One action would take it only to {limit}")
    set_off(scene, car)
    set_speed(scene, car, speed)
    driving.steer(scene, scene.now(car))
    scene.tell(f"{car.name} {'speeds up' if sign > 0 else 'brakes'}", car)


def chase(scene: AnyScene, who: Combatant, vehicle: Combatant) -> None:
    """It takes no action. A chase also begins by itself, when two sides' vehicles go the same way."""
    driver, car = at_the_wheel(scene.encounter, who)
    quarry = scene.encounter.ride_of(vehicle)
    must_be_vehicle(car)
    must_be_vehicle(quarry)
    if quarry.id == car.id:
        raise Refusal(f"{car.name} cannot chase itself. Name another vehicle.")
    effects.must_be_able(scene, driver, "act")
    for one in (car, quarry):
        place_of(one)
    scene.headline(f"{car.name} chases {quarry.name}")
    begin_pursuit(scene, car, quarry)


def is_driving(encounter: Encounter, who: Combatant) -> bool:
    return bool(who.driver or encounter.driven_by(who))


def _is_near_one(encounter: Encounter, who: Combatant) -> bool:
    return who.is_person and not who.aboard and any(map(_can_be_driven, encounter.combatants))


def _can_be_driven(who: Combatant) -> bool:
    return who.is_vehicle and not (who.sidelined or who.fixture)


def _is_on_the_road(draft: Draft) -> bool:
    """They drive what they sit in, or a drone of theirs is in a chase."""
    cars = [draft.who, *draft.encounter.driven_by(draft.who)]
    return any(car.chasing or pursuits(draft.encounter, car) or car.id == draft.who.aboard for car in cars)


def _vehicles(draft: Draft) -> list[Combatant]:
    encounter, who = draft.encounter, draft.who
    there = (one for one in encounter.combatants if _can_be_driven(one) and one.driver != who.id)
    return sorted(there, key=lambda one: (one.side != who.side, distance(encounter, who, one) or 0))


VEHICLE = Param("vehicle", "who", "which vehicle", "required", "v", among=_vehicles, outlasts_who=True)
_DRIVE, _GET_IN = ToPlayers("Drive", ("vehicle",)), ToPlayers("Get in", ("vehicle",))
_SPEED_UP = ToPlayers("Speed up", rank=6)
_CHASE = ToPlayers("Chase", ("vehicle",))

_SPEED = Param(
    "speed", "number", "the new speed, if not as much as one action allows", key="s", low=0, high=limits.NUMBER
)
VERBS = (
    Verb(
        "speed-up",
        "Go faster, in a chase",
        partial(change_speed, 1),
        (WHO, _SPEED),
        "",
        VEHICLES,
        offers=(
            _SPEED_UP._replace(when=_is_on_the_road, rank=1),
            _SPEED_UP._replace(when=lambda one: not _is_on_the_road(one)),
        ),
        fits=is_driving,
    ),
    Verb(
        "brake",
        "Slow down",
        partial(change_speed, -1),
        (WHO, _SPEED),
        "",
        VEHICLES,
        offers=(ToPlayers("Brake"),),
        fits=is_driving,
    ),
    Verb("chase", "Pursue another vehicle", chase, (WHO, VEHICLE), "", VEHICLES, fits=is_driving, offers=(_CHASE,)),
    Verb(
        "drive",
        "Take the controls of a vehicle or a drone",
        drive,
        (WHO, VEHICLE),
        "",
        VEHICLES,
        offers=(_DRIVE,),
        unhurried=True,
        fits=_is_near_one,
    ),
    Verb(
        "get-in",
        "Get into a vehicle, which gives cover",
        get_in,
        (ANYONE, VEHICLE),
        "",
        VEHICLES,
        offers=(_GET_IN,),
        unhurried=True,
        fits=_is_near_one,
    ),
    Verb(
        "get-out",
        "Get out of it",
        get_out,
        (ANYONE,),
        "",
        VEHICLES,
        offers=(ToPlayers("Get out"),),
        suits=lambda who: who.aboard,
        unhurried=True,
    ),
)
