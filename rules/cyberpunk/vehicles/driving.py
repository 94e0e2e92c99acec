"""Vehicles on the move: control rolls, crashes and ramming. Speeds are in mph."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from attrs import evolve

from firefight.rules.commands.params import TARGETS
from firefight.rules.commands.vehicles import at_the_wheel, is_driving, must_be_vehicle
from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.checks.modifiers import LUCK, situation, spend_action
from firefight.rules.cyberpunk.checks.skill_check import roll_check
from firefight.rules.cyberpunk.combat import attack_log
from firefight.rules.cyberpunk.combat.damage import hit_each
from firefight.rules.cyberpunk.combat.declaration import AttackArguments, Blow, declare
from firefight.rules.cyberpunk.combat.fighting import close_in
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.gear import Vehicle, Weapon
from firefight.rules.cyberpunk.sheet.locations import Spot
from firefight.rules.cyberpunk.sheet.settings import CyberpunkSettings
from firefight.rules.cyberpunk.sheet.wounds import marked
from firefight.rules.engine import chases
from firefight.rules.engine.attacking import turn_on
from firefight.rules.engine.chases import is_chased
from firefight.rules.engine.dice import dice_terms
from firefight.rules.engine.driving import Driving
from firefight.rules.engine.effects import end_on, must_be_able
from firefight.rules.engine.telling import tell_of_a_ram
from firefight.rules.engine.verbs import MOD, VEHICLES, WHO, Param, ToPlayers, Verb, fixed
from firefight.rules.fight.report import Term, nonzero, total
from firefight.rules.schema import limits
from firefight.rules.schema.dice_codes import Dice, parse_dice
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import key, spoken

MANEUVERS = {"swerve": 15, "tight-turn": 20, "hard-stop": 20, "bootlegger": 25}
WEIGHTS = {"very-light": 0.5, "person": 1, "motorcycle": 2, "car": 3, "truck": 4, "ground": 4}
MPH_FOR_EACH_DIE = 20
METRES_A_MINUTE = 26.8224
"""At 1 mph."""
STUNT = "tight-turn"
_CRAWLING = 10
"""A vehicle with no driver stops below this speed."""
ROLLOVER = parse_dice("5d6")


def _wheel(scene: CyberpunkScene, who: Sheet, speed: int | None) -> tuple[Sheet, Sheet, Vehicle]:
    driver, car = map(scene.now, at_the_wheel(scene.encounter, who))
    car = _at_speed(scene, car, speed)
    assert car.vehicle
    return driver, car, car.vehicle


def _at_speed(scene: CyberpunkScene, car: Sheet, speed: int | None) -> Sheet:
    vehicle = scene.now(car).vehicle
    return scene.change(car, vehicle=evolve(vehicle, speed=speed)) if vehicle and speed is not None else scene.now(car)


def reach(car: Sheet) -> int:
    """Return the metres left in this round, at the car's speed or, if it stands, at its safe speed."""
    assert car.vehicle
    return max(0, DRIVING.metres_a_round(CyberpunkSettings(), car.speed or car.vehicle.safe_speed) - car.moved)


def go(scene: CyberpunkScene, car: Sheet, metres: int) -> str:
    """A moving vehicle speeds up as much as the distance needs. One that was standing stops where it arrives."""
    driver, car, vehicle = _wheel(scene, car, None)
    DRIVING.steer(scene, car)
    gone = metres + (car.moved if scene.encounter.round else 0)
    needed = min(round(gone * scene.settings.rounds_per_minute / METRES_A_MINUTE), limits.NUMBER)
    _at_speed(scene, car, vehicle.speed and max(vehicle.speed, needed))
    scene.say(f"{driver.name} drives at {max(vehicle.speed, needed)} mph", outcome=f"{vehicle.safe_speed} is safe")
    return "drives"


def control(
    scene: CyberpunkScene, who: Sheet, maneuver: str = "swerve", speed: int | None = None, mod: int = 0, luck: int = 0
) -> None:
    """Any maneuver but a stop is a stunt, which pursuers must match."""
    driver, car, vehicle = _wheel(scene, who, speed)
    scene.change(car, vehicle=evolve(vehicle, driven=True))
    if not _control_roll(scene, car, maneuver, mod, luck):
        _lose_control(scene, driver, car, vehicle)
    elif maneuver == "hard-stop":
        _at_speed(scene, car, 0)
    else:
        chases.pursuers_must_match(scene, car, maneuver)


def _control_roll(
    scene: CyberpunkScene, car: Sheet, maneuver: str, mod: int = 0, luck: int = 0, *, free: bool = False
) -> bool:
    """REF + skill + handling, at -2, -4 and -6 for 2, 3 and 4 times the safe speed."""
    driver, car, vehicle = _wheel(scene, car, None)
    too_fast = Term(f"{vehicle.speed} mph", -2 * max(0, min(vehicle.speed // vehicle.safe_speed, 4) - 1))
    modifiers = (*nonzero(Term("handling", vehicle.handling), too_fast), *situation(scene, (), mod))
    number = Term(spoken(key(maneuver)), MANEUVERS[maneuver])
    return roll_check(scene, driver, "ref", vehicle.skill, number, modifiers, luck, free=free)


def round_ends(scene: CyberpunkScene) -> None:
    """A moving vehicle with no driver crashes on 1 or 2 on 1d6, and otherwise loses half its speed."""
    for car in scene.combatants:
        if car.vehicle and car.vehicle.driven:
            car = scene.change(car, vehicle=evolve(car.vehicle, driven=False))
        if car.speed and not car.sidelined and not chases.has_a_driver(scene.encounter, car):
            (face,) = scene.roll(None, "fumble", (6,), f"{car.name} with no driver, which crashes on 1 or 2")
            if face <= 2 and car.speed >= MPH_FOR_EACH_DIE:
                scene.say(f"{car.name} has no driver [{face}]", outcome="it crashes", tone="bad")
                crash(scene, car)
            else:
                slower = _at_speed(scene, car, car.speed // 2 if car.speed // 2 >= _CRAWLING else 0)
                scene.say(
                    f"{car.name} has no driver [{face}]", outcome=f"it slows to {slower.speed} mph", tone="warning"
                )


def _lose_control(scene: CyberpunkScene, driver: Sheet, car: Sheet, vehicle: Vehicle) -> None:
    """1d6: a skid on 1-2, a slide on 3-4, and on 5-6 a rollover too. An aircraft drops, or spins."""
    (face,) = scene.roll(driver, "fumble", (6,), "losing control", aloud="losing control")
    if face <= 2:
        scene.say(f"Control [{face}]", outcome="a harmless skid")
        return
    (far,) = scene.roll(driver, "fumble", (10,), "how far it goes", aloud="how far it goes")
    what, metres = ("slides", 3) if not vehicle.aircraft else ("drops", 15) if face <= 4 else ("spins down", 30)
    scene.say(f"Control [{face}] [{far}]", outcome=f"{car.name} {what} {far * metres} m", tone="warning")
    if chases.pursuits(scene.encounter, car) or car.chasing:
        _at_speed(scene, car, vehicle.speed // 2)
        scene.say(f"{car.name} loses half its speed", outcome=f"{vehicle.speed // 2} mph", tone="warning")
    scene.tell(f"{car.name} {what}", car)
    if face >= 5 and not vehicle.aircraft:
        headline = scene.headline(f"{car.name} rolls over")
        roll = _roll(scene, driver, ROLLOVER, "the rollover")
        scene.conclude(headline, narration.summed_up(_wreck(scene, car, roll, len(ROLLOVER.sides))), "wound")


def crash(scene: CyberpunkScene, who: Sheet, into: str = "car", speed: int | None = None) -> None:
    """A crash does 1d6 for each full 20 mph, times the weight of what is struck."""
    car = _at_speed(scene, scene.now(scene.encounter.ride_of(who)), speed)
    must_be_vehicle(car)
    assert car.vehicle
    dice = _dice_for(car, car.vehicle)
    headline = scene.headline(f"{car.name} crashes at {car.vehicle.speed} mph")
    driver = scene.encounter.combatant(car.driver)
    damage = _times(scene, _roll(scene, scene.now(driver) if driver else None, dice, "the crash"), into)
    scene.tell(f"{car.name} crashes", car, gist=f"{car.name} crashed")
    scene.conclude(headline, narration.summed_up(_wreck(scene, car, damage, len(dice.sides))), "wound")


def ram(scene: CyberpunkScene, who: Sheet, targets: Sequence[Sheet], speed: int | None = None, **typed: Any) -> None:
    """A melee attack with the vehicle's skill. Each side takes the same roll, times the other's weight."""
    driver, car, vehicle = _wheel(scene, who, speed)
    target = scene.now(scene.encounter.ride_of(targets[0]))
    if len(targets) > 1 or target.id == car.id or not target.present:
        raise Refusal("A ram is at one other vehicle, or one person on foot. Pick another target.")
    closing = chases.closing_speed(scene, car, target)
    speed = vehicle.speed if closing is None else max(closing, MPH_FOR_EACH_DIE)
    dice = _dice_for(car, evolve(vehicle, speed=speed))
    must_be_able(scene, driver, "attack", [target])
    attack = declare(scene, driver, [target], AttackArguments(move="strike", **typed))
    bumper = Weapon(name=car.name, damage=str(dice), skill=vehicle.skill, accuracy=vehicle.handling)
    headline = scene.headline(f"{car.name} rams {target.name} at {speed} mph")
    turn_on(scene, driver, [target], "a ram")
    scene.give_away(car)
    their_weight = target.vehicle.weight if target.vehicle else "person"
    if scene.previewing:
        given, taken = (f"{dice} x {WEIGHTS[weight]:g}" for weight in (vehicle.weight, their_weight))
        scene.warn(f"A hit does {given} to {target.name}, {taken} to {car.name}, and half to those aboard")
    hit = close_in(scene, attack._replace(weapon=bumper, skill=vehicle.skill, move="ram"))
    for one in (target, *scene.encounter.occupants(target)):
        end_on(scene, one, "attacked")
    if not hit:
        scene.conclude(headline, "MISS", "plain")
        return
    tell_of_a_ram(scene, car, target)
    roll = _roll(scene, driver, dice, "the ram")
    results = _wreck(
        scene, target, _times(scene, roll, vehicle.weight), len(dice.sides), by=driver, stops=closing is None
    )
    theirs = _times(scene, roll, their_weight)
    results |= _wreck(scene, car, theirs, len(dice.sides), stops=target.is_vehicle and closing is None)
    scene.conclude(headline, f"HIT; {narration.summed_up(results)}", "wound")
    if closing is not None and not scene.now(target).dead and chases.has_a_driver(scene.encounter, scene.now(target)):
        struck = _wheel(scene, target, None)
        if not _control_roll(scene, target, "swerve", free=True):
            _lose_control(scene, *struck)


def _dice_for(car: Sheet, vehicle: Vehicle) -> Dice:
    if vehicle.speed < MPH_FOR_EACH_DIE:
        raise Refusal(
            f"{car.name} is going {vehicle.speed} mph, and under {MPH_FOR_EACH_DIE} does no harm. Give speed=."
        )
    return Dice((6,) * min(vehicle.speed // MPH_FOR_EACH_DIE, limits.DICE))


def _roll(scene: CyberpunkScene, who: Sheet | None, dice: Dice, what: str) -> int:
    terms = dice_terms(dice, scene.roll(who, "damage", dice.sides, f"damage from {what}", total_will_do=True))
    scene.say(f"{dice} for {what}", terms)
    return total(terms)


def _times(scene: CyberpunkScene, roll: int, weight: str) -> int:
    damage = int(roll * WEIGHTS[weight])
    scene.say(f"{roll} x {WEIGHTS[weight]:g} for {spoken(weight)}", outcome=str(damage))
    return damage


def _wreck(
    scene: CyberpunkScene, struck: Sheet, damage: int, dice: int, by: Sheet | None = None, *, stops: bool = True
) -> dict[str, str]:
    """A vehicle's SP is no help, and its occupants take half. People take it on the body, through armor."""
    results = {}
    people = [(struck, damage)]
    if struck.vehicle:
        before = scene.now(struck)
        scene.put(marked(before, damage, 0))
        _at_speed(scene, struck, 0 if stops or scene.now(struck).dead else None)
        attack_log.boxes(scene, before)
        results[struck.name] = attack_log.aftermath(scene, before, by)
        people = [(scene.now(one), damage // 2) for one in scene.encounter.occupants(struck) if not one.dead]
    for person, amount in people:
        scene.say(f"On {person.name}")
        results[person.name] = hit_each(scene, by, [(person, Blow(Dice((), amount), stun_dice=dice))], Spot("body"))
    return results


class CyberpunkDriving(Driving[Sheet]):
    unit = "mph"

    def at_speed(self, car: Sheet, speed: int) -> Sheet:
        return changed(car, vehicle=car.vehicle and evolve(car.vehicle, speed=speed))

    def top_speed(self, car: Sheet) -> int:
        return car.vehicle.top_speed or 2 * car.vehicle.safe_speed if car.vehicle else 0

    def metres_a_round(self, settings: CyberpunkSettings, speed: int) -> int:
        return round(speed * METRES_A_MINUTE / settings.rounds_per_minute)

    def steer(self, scene: CyberpunkScene, car: Sheet) -> None:
        driver, car, vehicle = _wheel(scene, car, None)
        spend_action(scene, driver)
        scene.change(car, vehicle=evolve(vehicle, driven=bool(scene.encounter.round)))

    def is_steered(self, car: Sheet) -> bool:
        return bool(car.vehicle and car.vehicle.driven)

    def matches_a_stunt(self, scene: CyberpunkScene, car: Sheet, maneuver: str) -> bool:
        return _control_roll(scene, car, maneuver, free=True)

    def is_worth_ramming(self, car: Sheet, other: Sheet) -> bool:
        ours, theirs = (WEIGHTS[one.vehicle.weight] if one.vehicle else 0 for one in (car, other))
        return ours >= theirs


DRIVING = CyberpunkDriving()


def _verb(name: str, text: str, run: Callable[..., None], *params: Param, offers: tuple[ToPlayers, ...] = ()) -> Verb:
    return Verb(name, text, run, (WHO, *params), "", VEHICLES, offers=offers, fits=is_driving)


_SPEED = Param("speed", "number", "in mph, if it has changed", key="s", low=0, high=limits.NUMBER)
_MANEUVER = Param("maneuver", "choice", "what is tried", "optional", "t", fixed(*MANEUVERS), assumed="swerve")
_INTO = Param("into", "choice", "what is struck", "optional", "t", fixed(*WEIGHTS), assumed="car")
_CONTROL, _RAM = ToPlayers("Maneuver", ("maneuver", "luck")), ToPlayers("Ram", ("targets", "luck"))
_STUNT = ToPlayers("Pull a stunt", ("luck",), when=lambda draft: is_chased(draft.encounter, draft.who), rank=1)
VERBS = (
    _verb(
        "control", "A control roll, and what a failure does", control, _MANEUVER, _SPEED, MOD, LUCK, offers=(_CONTROL,)
    ),
    _verb(
        "stunt",
        "A tight turn that pursuers must match, or fall back",
        partial(control, maneuver=STUNT),
        MOD,
        LUCK,
        offers=(_STUNT,),
    ),
    _verb("ram", "Drive into a vehicle or a person", ram, TARGETS, _SPEED, MOD, LUCK, offers=(_RAM,)),
    _verb("crash", "Hit something that does not dodge", crash, _INTO, _SPEED),
)
