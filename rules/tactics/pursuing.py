"""A driver's tactics: outrun whoever is behind, and run down whoever is ahead."""

from typing import Any

from firefight.rules.engine.chases import (
    ALONGSIDE,
    Pursuit,
    one_that_leaves,
    pace,
    pursuit_by,
    pursuits,
    speed_within_reach,
)
from firefight.rules.engine.driving import Driving
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.tactics.plans import Plan, doing

_TOO_CLOSE = 40
"""A quarry tries a stunt on a pursuer within this many metres, even one who is not gaining."""


def plan_at_the_wheel(encounter: Encounter, who: Combatant, *, is_idle: bool = False) -> Plan | None:
    """None for someone who has no driving to do now.

    They drive once in a round, and are free for the rest of it. One who then `is_idle` may still change their speed.
    """
    driving = rules_of(encounter).driving
    car = next((one for one in encounter.driven_by(who) if one.place and not one.sidelined), None)
    if not (driving and car) or (driving.is_steered(car) and not is_idle) or who.barred_from("move"):
        return None
    if hunters := pursuits(encounter, car):
        plan = _flee(driving, who, car, hunters[0])
    elif pursuit := pursuit_by(encounter, car):
        plan = _pursue(encounter, driving, who, pursuit)
    elif (leaving := one_that_leaves(encounter, car)) and not car.speed:
        plan = doing(who, "pulls out, to give chase", "speed-up")
    elif leaving and not (who.crew or car.is_remote):  # the crew, who drive the other way, mean to get away
        plan = _turn_after(who, leaving)
    elif car.speed and not car.is_remote:
        plan = doing(who, "brakes, with nobody to chase", "brake")
    else:
        plan = None
    if is_idle:
        return plan if plan and plan.action and plan.action.verb in ("speed-up", "brake") else None
    must_cruise = plan is None and car.speed and driving.needs_steering
    return doing(who, f"keeps {car.name} on the road", "control") if must_cruise else plan


def _flee(driving: Driving[Any], who: Combatant, car: Combatant, nearest: Pursuit) -> Plan | None:
    if car.speed < driving.top_speed(car):
        return doing(who, f"speeds up, away from {nearest.pursuer.name}", "speed-up")
    if car.speed and (nearest.gaining >= 0 or nearest.gap <= _TOO_CLOSE):
        return doing(who, f"tries a stunt, to lose {nearest.pursuer.name}", "stunt")
    return None


def _pursue(encounter: Encounter, driving: Driving[Any], who: Combatant, pursuit: Pursuit) -> Plan | None:
    """They pick the speed that brings them nearest to being alongside as the round ends."""
    car, quarry = pursuit.pursuer, pursuit.quarry
    if car.heading != quarry.heading and pursuit.gap > 0:
        return _turn_after(who, quarry)
    if (
        car.speed
        and quarry.speed
        and abs(pursuit.gap) <= ALONGSIDE
        and abs(pursuit.gaining) <= ALONGSIDE
        and driving.is_worth_ramming(car, quarry)
    ):
        return doing(who, f"rams {quarry.name}", "ram", targets=(quarry.tag,))
    wanted = pursuit.gap + pace(encounter, quarry)
    speeds = range(speed_within_reach(driving, car, -1), speed_within_reach(driving, car, 1) + 1)
    speed = min(speeds, key=lambda speed: abs(driving.metres_a_round(encounter.settings, speed) - wanted))
    if (
        speed == car.speed
        or abs(pursuit.gap - pursuit.gaining) <= ALONGSIDE
        or (speed < car.speed and not quarry.speed)
    ):
        return None
    verb, words = ("speed-up", "speeds up, after") if speed > car.speed else ("brake", "brakes, to stay with")
    return doing(who, f"{words} {quarry.name}", verb, speed=str(speed))


def _turn_after(who: Combatant, quarry: Combatant) -> Plan:
    return doing(who, f"turns round, after {quarry.name}", "chase", vehicle=quarry.tag)
