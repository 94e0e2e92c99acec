"""Driving a vehicle, and giving drones their orders."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from attrs import evolve

from firefight.rules.commands.params import TARGETS
from firefight.rules.commands.vehicles import at_the_wheel, is_driving, must_be_vehicle
from firefight.rules.engine import chases, effects
from firefight.rules.engine.attacking import turn_on
from firefight.rules.engine.driving import Driving
from firefight.rules.engine.initiative import join
from firefight.rules.engine.telling import tell_of_a_ram
from firefight.rules.engine.verbs import VEHICLES, WHO, Draft, Param, ToPlayers, Verb, fixed
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.roster import names
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.values import changed
from firefight.rules.shadowrun.checks.options import Options, options_from
from firefight.rules.shadowrun.checks.params import EFFORT, pool_of
from firefight.rules.shadowrun.checks.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.checks.previews import contest, lone_test
from firefight.rules.shadowrun.checks.success_test import plain_dice, successes_text, take
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.settings import HouseRules
from firefight.rules.shadowrun.vehicles import crashes

_CRAWLING = 10
"""A vehicle with no driver stops below this speed."""
_LEAST_RAM = 40
"""A ram between vehicles that go the same way counts as at least this speed."""


def _steer(scene: ShadowrunScene, who: Sheet, **changes: Any) -> Sheet:
    """Steering is a complex action, and counts as this turn's driving."""
    driver, car = map(scene.now, at_the_wheel(scene.encounter, who))
    must_be_vehicle(car)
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
    """The vehicle stops where it arrives, unless it has been given a speed to keep."""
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
    """Cruising needs no test. A stunt does, and a failure is a crash."""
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
        f"SUCCESS, {successes_text(result.successes)}" if result.successes else "FAILURE",
        "good" if result.successes else "bad",
    )
    if not result.successes and car.vehicle.going:
        crashes.crash(scene, car)
    elif result.successes:
        chases.pursuers_must_match(scene, car, maneuver)


def ram(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], **given: Any) -> None:
    """A driving test, which a moving target's driver opposes. Both then resist a crash at the difference in speed."""
    driver, car = map(scene.now, at_the_wheel(scene.encounter, who))
    target = scene.now(scene.encounter.ride_of(targets[0]))
    if len(targets) > 1 or target.id == car.id or not target.present or target.dead:
        raise Refusal("A ram is at one other vehicle, or one person on foot. Pick another target.")
    if not car.speed:
        raise Refusal(f"{car.name} is standing still. Use speed-up first.")
    closing = chases.closing_speed(scene, car, target)
    code = crashes.crash_damage(car.speed if closing is None else max(closing, _LEAST_RAM))
    headline = scene.headline(f"{car.name} rams {target.name}, {code}")
    effects.must_be_able(scene, driver, "attack", [target])
    turn_on(scene, driver, [target], "a ram")
    if scene.previewing and target.vehicle:
        scene.warn(f"A hit does {code} to both vehicles, and those aboard resist what is left")
    test = crashes.driving_test(scene, _steer(scene, car), "Ramming", options_from(given))
    if target.speed and chases.has_a_driver(scene.encounter, target):
        hits = (
            contest(scene, test, crashes.driving_test(scene, target, "Swerving", Options())._replace(kind="defense"))
            > 0
        )
    else:
        hits = lone_test(scene, test).successes > 0
    if hits:
        tell_of_a_ram(scene, car, target)
    else:
        scene.tell(f"{car.name} misses {target.name}", car, target)
    results = [crashes.struck(scene, one, code) for one in (target, car) if hits and (one is target or target.vehicle)]
    scene.conclude(headline, "; ".join(("HIT", *results)) if hits else "MISS", "wound" if hits else "plain")
    if hits and scene.now(target).speed and not scene.now(target).dead:
        crashes.crash_test(scene, scene.now(target), "being rammed")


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
        join(scene, [scene.change(drone, driver="", lost_driver=rigger.id)])


def turn_ends(scene: ShadowrunScene) -> None:
    """Whatever moved for a whole turn with nobody driving it makes a crash test. An autopilot sees to itself.

    With no driver at all, it crashes on 1 or 2 on 1d6, and otherwise loses half its speed.
    """
    for car in scene.combatants:
        if car.vehicle and not car.sidelined:
            scene.change(car, vehicle=evolve(car.vehicle, driven=False))
            if (
                car.vehicle.going
                and not chases.has_a_driver(scene.encounter, car)
                and plain_dice(scene, None, "roll", 1, f"{car.name} with no driver, which crashes on 1 or 2") > 2
            ):
                slower = car.vehicle.going // 2 if car.vehicle.going >= _CRAWLING else 0
                chases.set_speed(scene, car, slower)
                scene.say(f"{car.name} has no driver", outcome=f"it slows to {slower}", tone="warning")
            elif car.vehicle.going and not (car.vehicle.driven or car.takes_turns):
                crashes.crash_test(scene, scene.now(car), "a turn with no driving")


class ShadowrunDriving(Driving[Sheet]):
    unit = "m a turn"
    needs_steering = True

    def at_speed(self, car: Sheet, speed: int) -> Sheet:
        return changed(car, vehicle=car.vehicle and evolve(car.vehicle, going=speed))

    def top_speed(self, car: Sheet) -> int:
        return crashes.top_speed(car)

    def metres_a_round(self, settings: HouseRules, speed: int) -> int:
        return speed

    def steer(self, scene: ShadowrunScene, car: Sheet) -> None:
        _steer(scene, car)

    def is_steered(self, car: Sheet) -> bool:
        return bool(car.vehicle and car.vehicle.driven)

    def matches_a_stunt(self, scene: ShadowrunScene, car: Sheet, maneuver: str) -> bool:
        return take(scene, crashes.driving_test(scene, car, f"{car.name}, matching it", Options())).successes > 0

    def is_worth_ramming(self, car: Sheet, other: Sheet) -> bool:
        return car.stat("body") >= other.stat("body")


DRIVING = ShadowrunDriving()


def _drones(draft: Draft) -> list[Combatant]:
    return [one for one in draft.encounter.combatants if one.is_remote and one.side == draft.who.side and not one.dead]


def _is_a_rigger(draft: Draft) -> bool:
    return bool(draft.who.rig or draft.who.remote_deck or draft.encounter.driven_by(draft.who))


def _driving_skill(draft: Draft) -> int:
    cars = (car for car in draft.encounter.driven_by(draft.who) if isinstance(car, Sheet))
    return min((draft.who.skills.get(car.vehicle.skill, 0) for car in cars if car.vehicle), default=0)


_SPEED = Param("speed", "number", "in metres a turn, if it has changed", key="s", low=0, high=limits.NUMBER)
_TESTED = (pool_of("control", _driving_skill), *EFFORT)
_CONTROL = (
    WHO,
    Param(
        "maneuver",
        "choice",
        "a stunt needs a test",
        "optional",
        "t",
        fixed("cruise", "stunt", "stop"),
        assumed="cruise",
    ),
    *(_SPEED, Param("terrain", "choice", "from now on", key="e", options=fixed(*crashes.TERRAIN))),
    *_TESTED,
)
_ORDER = (WHO, TARGETS._replace(among=_drones), Param("task", "text", "in your own words", key="k"))
VERBS = (
    Verb(
        "control",
        "This turn's driving: cruise, stop, or try a stunt",
        control,
        _CONTROL,
        "L",
        VEHICLES,
        offers=(ToPlayers("Maneuver", ("maneuver", "pool", "karma")),),
        fits=is_driving,
        hint=9,
    ),
    Verb(
        "stunt",
        "A stunt that pursuers must match, or fall back",
        partial(control, maneuver="stunt"),
        (WHO, *_TESTED),
        "",
        VEHICLES,
        offers=(
            ToPlayers(
                "Pull a stunt",
                ("pool", "karma"),
                when=lambda draft: chases.is_chased(draft.encounter, draft.who),
                rank=1,
            ),
        ),
        fits=is_driving,
    ),
    Verb(
        "ram",
        "Drive into a vehicle or a person",
        ram,
        (WHO, TARGETS, *_TESTED),
        "",
        VEHICLES,
        offers=(ToPlayers("Ram", ("targets", "pool", "karma")),),
        fits=is_driving,
    ),
    Verb(
        "order",
        "Leave drones to their autopilots",
        order,
        _ORDER,
        "",
        VEHICLES,
        offers=(ToPlayers("Order a drone", ("targets", "task"), when=_is_a_rigger, helps=_drones),),
        fits=lambda encounter, who: _drones(Draft(encounter, who)),
    ),
    Verb("crash", "A vehicle crashes, with no test", crash, (WHO, _SPEED), "", VEHICLES, "who"),
)
