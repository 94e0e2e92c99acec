"""Driving a vehicle, and giving drones their orders."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from firefight.rules.commands.vehicles import at_the_wheel, must_be_vehicle
from firefight.rules.engine.initiative import join
from firefight.rules.fight.roster import names
from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun.options import options_from
from firefight.rules.shadowrun.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.previews import lone_test
from firefight.rules.shadowrun.sheet import ShadowrunScene, Sheet
from firefight.rules.shadowrun.success_test import successes_text
from firefight.rules.shadowrun.vehicles import crashes


def _steer(scene: ShadowrunScene, who: Sheet, **changes: Any) -> Sheet:
    """A complex action, which is this turn's driving."""
    driver, car = map(scene.now, at_the_wheel(scene.encounter, who))
    assert car.vehicle
    spend_action(scene, driver, COMPLEX)
    changes = {name: value for name, value in changes.items() if value not in (None, "")}
    car = scene.change(car, vehicle=evolve(car.vehicle, driven=True, **changes))
    if car.vehicle and car.vehicle.going > crashes.top_speed(car):
        scene.warn(f"{car.name} cruises at {crashes.top_speed(car)} at most")
    return car


def reach(car: Sheet) -> int:
    assert car.vehicle
    return max(0, (car.vehicle.going or crashes.top_speed(car)) - car.moved)


def go(scene: ShadowrunScene, car: Sheet, metres: int) -> str:
    """It stops where it arrives, unless it has been given a speed to keep."""
    most = max(reach(car), crashes.top_speed(car) - car.moved)
    _steer(scene, car)
    if metres > most:
        scene.warn(f"Too far: {car.name} can go {most} m more in this turn")
    return "drives"


def control(
    scene: ShadowrunScene,
    who: Sheet,
    maneuver: str = "cruise",
    speed: int | None = None,
    terrain: str = "",
    **given: Any,
) -> None:
    """Keeping it going needs no test. A stunt does, and a failure is a crash."""
    headline = scene.headline(f"{at_the_wheel(scene.encounter, who)[1].name}, {maneuver}")
    car = _steer(scene, who, going=0 if maneuver == "stop" else speed, terrain=terrain)
    assert car.vehicle
    if maneuver != "stunt":
        scene.conclude(headline, f"speed {car.vehicle.going}", "plain")
        return
    test = crashes.driving_test(scene, car, "Driving", options_from(given))
    result = lone_test(scene, test)
    scene.conclude(
        headline,
        f"SUCCESS, {successes_text(result)}" if result.successes else "FAILURE",
        "good" if result.successes else "bad",
    )
    if not result.successes and car.vehicle.going:
        crashes.crash(scene, car)


def crash(scene: ShadowrunScene, who: Sheet, speed: int | None = None) -> None:
    car = scene.now(scene.encounter.ride_of(who))
    must_be_vehicle(car)
    assert car.vehicle
    if not (speed or car.vehicle.going):
        raise Refusal(f"{car.name} is standing still. Give speed=.")
    crashes.crash(scene, scene.change(car, vehicle=evolve(car.vehicle, going=speed or car.vehicle.going)))


def order(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], task: str = "") -> None:
    """One order, to any number of drones, is a complex action. They carry it out on their own turns."""
    if unfit := [one for one in targets if not (one.vehicle and one.vehicle.autopilot)]:
        raise Refusal(f"{names(unfit)} has no autopilot to take an order. Use drive.")
    scene.headline(f"{who.name} orders {names(targets)}", outcome=task or "on autopilot")
    spend_action(scene, who, COMPLEX)
    driven = [drone for drone in targets if drone.driver]
    scene.put(*(evolve(drone, driver="", side=who.side) for drone in targets))
    join(scene, driven)
    scene.tell(f"{who.name} gives an order", who)


def lose_touch(scene: ShadowrunScene, drone: Sheet) -> None:
    """A drone whose rigger is out of the fight goes over to its autopilot."""
    if (rigger := scene.encounter.combatant(drone.driver)) and rigger.down and not drone.sidelined:
        scene.say(f"{drone.name} is on autopilot", outcome=f"{rigger.name} is out of the fight", tone="warning")
        join(scene, [scene.change(drone, driver="")])


def turn_ends(scene: ShadowrunScene) -> None:
    """Whatever moved for a whole turn with nobody driving it makes a crash test. An autopilot sees to itself."""
    for car in scene.combatants:
        if car.vehicle and not car.sidelined:
            scene.change(car, vehicle=evolve(car.vehicle, driven=False))
            if car.vehicle.going and not (car.vehicle.driven or car.takes_turns):
                crashes.crash_test(scene, scene.now(car), "a turn with no driving")
