"""Vehicles that move as each round ends, and the pursuits between them. These rulings are Ours."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from firefight.rules.engine.driving import Driving
from firefight.rules.engine.moving import put_at
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.battlefield import distance, place_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import names
from firefight.rules.schema import limits
from firefight.rules.schema.values import changed

ESCAPE = 200
"""A pursuer who is farther behind than this many metres, as a round ends, has lost the quarry."""
ALONGSIDE = 10
"""Within this many metres, one vehicle can ram another."""


class Pursuit(NamedTuple):
    pursuer: Combatant
    quarry: Combatant
    gap: int
    """The metres by which the quarry is ahead."""
    gaining: int
    """The metres by which the gap shrinks in a round."""

    def __str__(self) -> str:
        where = f"{abs(self.gap)} m {'behind' if self.gap > 0 else 'ahead of'}" if self.gap else "level with"
        faster, slower = ("gaining", "losing") if self.gap >= 0 else ("pulling away by", "dropping back by")
        trend = f"{faster if self.gaining > 0 else slower} {abs(self.gaining)} m a round"
        if not self.gaining:
            trend = "keeping pace"
        elif self.gaining > 0 and not self.gap:
            trend = "and is the faster"
        return f"{self.pursuer.name} is {where} {self.quarry.name}, {trend}"


def direction(car: Combatant) -> int:
    return 1 if car.heading == "up" else -1


def velocity(car: Combatant) -> int:
    return direction(car) * car.speed


def pace(encounter: Encounter, car: Combatant) -> int:
    """The metres that it goes in a round."""
    driving = rules_of(encounter).driving
    return driving.metres_a_round(encounter.settings, car.speed) if driving and not car.dead else 0


def pursuit_by(encounter: Encounter, car: Combatant, quarry: Combatant | None = None) -> Pursuit | None:
    quarry = quarry or encounter.combatant(car.chasing)
    if quarry is None or car.position is None or quarry.position is None:
        return None
    if car.zone != quarry.zone:
        return Pursuit(car, quarry, distance(encounter, car, quarry) or 0, -pace(encounter, quarry))
    closing = direction(quarry) * direction(car) * pace(encounter, car) - pace(encounter, quarry)
    return Pursuit(car, quarry, direction(quarry) * (quarry.position - car.position), closing)


def pursuits(encounter: Encounter, quarry: Combatant | None = None) -> list[Pursuit]:
    """All of them, or those of one quarry. The nearest pursuer comes first."""
    chasing = (car for car in encounter.combatants if car.chasing and (quarry is None or car.chasing == quarry.id))
    return sorted(filter(None, (pursuit_by(encounter, car) for car in chasing)), key=lambda one: one.gap)


def _moving(encounter: Encounter) -> list[Combatant]:
    placed = (car for car in encounter.combatants if car.speed and car.position is not None)
    return [car for car in placed if car.present and not (car.dead or car.fixture)]


def one_that_leaves(encounter: Encounter, car: Combatant) -> Combatant | None:
    """The nearest vehicle of another side that is moving away from this one, up the field or down it."""
    rivals = (one for one in _moving(encounter) if one.side != car.side and not (one.sidelined or one.chasing))
    ahead = [one for one in (pursuit_by(encounter, car, rival) for rival in rivals) if one and 0 < one.gap <= ESCAPE]
    return min(ahead, key=lambda one: one.gap).quarry if ahead else None


def set_off(scene: AnyScene, car: Combatant) -> None:
    """A standing vehicle goes after an enemy that is leaving, unless a move in this round has picked its way."""
    is_free = not (car.speed or car.moved or pursuits(scene.encounter, car))
    if is_free and (quarry := scene.encounter.combatant(car.chasing) or one_that_leaves(scene.encounter, car)):
        scene.change(car, heading=quarry.heading)


def take_up_pursuits(scene: AnyScene) -> None:
    """A moving vehicle pursues one of the other side that is ahead of it, going the same way."""
    for car in (moving := _moving(scene.encounter)):
        if not (scene.now(car).chasing or pursuits(scene.encounter, car)):
            rivals = (
                one
                for one in moving
                if one.side != car.side and one.heading == car.heading and not scene.now(one).chasing
            )
            ahead = [
                one
                for one in (pursuit_by(scene.encounter, car, rival) for rival in rivals)
                if one and 0 < one.gap <= ESCAPE
            ]
            if ahead and has_a_driver(scene.encounter, car):
                begin_pursuit(scene, car, min(ahead, key=lambda one: one.gap).quarry)


def begin_pursuit(scene: AnyScene, car: Combatant, quarry: Combatant) -> None:
    scene.change(car, chasing=quarry.id, heading=quarry.heading)
    scene.change(quarry, chasing="")
    scene.update(chase_ended=None)
    scene.say(f"{car.name} gives chase to {quarry.name}", tone="note")
    scene.tell(f"{car.name} gives chase to {quarry.name}", car, quarry)


def has_a_driver(encounter: Encounter, car: Combatant) -> bool:
    driver = encounter.combatant(car.driver)
    return not driver.down if driver else car.takes_turns


def set_speed(scene: AnyScene, car: Combatant, speed: int) -> None:
    if driving := rules_of(scene.encounter).driving:
        scene.put(driving.at_speed(scene.now(car), max(0, min(speed, limits.NUMBER))))


def vehicles_advance(scene: AnyScene) -> None:
    """Each goes as far as its speed takes it, less what it has been moved. A pursuer stops short of passing.

    It pulls up at a quarry that stands, and keeps pace with one that moves. So each quarry goes first.
    """
    before = scene.encounter
    for car in sorted(_moving(before), key=lambda car: (bool(car.chasing), not pursuits(before, car))):
        start, metres = place_of(car), max(0, pace(scene.encounter, car) - car.moved)
        pursuit = pursuit_by(scene.encounter, car)
        wanted = start.shifted(direction(car) * metres)
        end = scene.encounter.plan.inside(wanted)
        if (
            pursuit
            and not pace(scene.encounter, pursuit.quarry)
            and pursuit.gap <= metres
            and car.zone == pursuit.quarry.zone
        ):
            end = place_of(pursuit.quarry)
            set_speed(scene, car, 0)
        elif pursuit and pursuit.gap < metres and _is_on_its_tail(before, car):
            end = place_of(pursuit.quarry)
            set_speed(scene, car, min(car.speed, pursuit.quarry.speed))
        elif end != wanted or abs(end.metres) == limits.NUMBER:
            scene.warn(f"{car.name} pulls up at the end of {car.zone or 'the field'}")
            set_speed(scene, car, 0)
        put_at(scene, scene.now(car), end)
        scene.say(f"{car.name} goes {abs(end.metres - start.metres)} m", outcome=f"to {end}")


def _is_on_its_tail(encounter: Encounter, car: Combatant) -> bool:
    """Whether it is driven behind its quarry or level with it, and the same way."""
    pursuit = pursuit_by(encounter, car)
    if pursuit is None or pursuit.gap < 0 or not has_a_driver(encounter, car):
        return False
    return (car.zone, car.heading) == (pursuit.quarry.zone, pursuit.quarry.heading)


def chases_end(scene: AnyScene) -> None:
    """As a round ends, a chase may have come to a stop or to an escape."""
    for quarry in {one.quarry.id: one.quarry for one in pursuits(scene.encounter)}.values():
        hunters = pursuits(scene.encounter, quarry)
        is_standing_still = not pace(scene.encounter, quarry)
        if is_standing_still and any(one.gap <= ALONGSIDE and not one.pursuer.dead for one in hunters):
            _end(scene, quarry, "stop", f"{quarry.name} was brought to a stop")
            for pursuer in (one.pursuer for one in hunters if abs(one.gap) <= ALONGSIDE):
                set_speed(scene, pursuer, 0)
        elif not is_standing_still:
            lost = [one.pursuer for one in hunters if one.gap > ESCAPE or one.pursuer.dead or one.pursuer.left]
            scene.put(*(changed(car, chasing="") for car in lost))
            if len(lost) == len(hunters):
                _end(scene, quarry, "escape", f"{quarry.name} got away")
            _leave_behind(scene, quarry, lost, is_away=len(lost) == len(hunters))
        elif all(one.pursuer.dead or not one.pursuer.speed for one in hunters):
            _end(scene, quarry, "stop", "The chase came to a stop")
    for pursuit in pursuits(scene.encounter):
        scene.say(str(pursuit), tone="note")


def _end(scene: AnyScene, quarry: Combatant, how: Literal["escape", "stop"], words: str) -> None:
    scene.put(*(changed(car, chasing="") for car in scene.combatants if car.chasing == quarry.id))
    scene.update(chase_ended=how)
    scene.headline("The chase is over", "alarm", words)
    scene.tell(words, quarry, gist=words)


def _leave_behind(scene: AnyScene, quarry: Combatant, lost: Sequence[Combatant], *, is_away: bool) -> None:
    """The fight stays with the crew, so it is always the others who leave it."""
    encounter = scene.encounter
    if not quarry.crew:
        gone, how = [quarry, *encounter.occupants(quarry)] if is_away else [], "fled"
    else:
        crew = [who for who in encounter.combatants if who.crew and who.place and who.is_person and not who.down]
        rides = {car.id for car in lost}
        others = (
            who
            for who in encounter.combatants
            if not who.crew and who.place and who.present and who.aboard != quarry.id
        )
        behind = (who for who in others if is_away or encounter.ride_of(who).id in rides)
        gone, how = (
            [
                who
                for who in behind
                if all(encounter.ride_of(one).speed or (distance(encounter, who, one) or 0) > ESCAPE for one in crew)
            ],
            "outrun",
        )
    for who in gone:
        if not who.dead:
            scene.change(who, left=how, initiative=None, turns=())
        if who.speed:
            set_speed(scene, who, 0)
    if gone := [who for who in gone if not who.dead]:
        scene.say("Left behind" if how == "outrun" else "Gone", outcome=names(gone))


def pursuers_must_match(scene: AnyScene, quarry: Combatant, maneuver: str) -> None:
    """After a stunt, a pursuer who cannot match it falls back by half a round's distance, and loses half its speed."""
    driving = rules_of(scene.encounter).driving
    for car in (one.pursuer for one in pursuits(scene.encounter, quarry) if pace(scene.encounter, one.pursuer)):
        if not (driving and has_a_driver(scene.encounter, car) and driving.matches_a_stunt(scene, car, maneuver)):
            metres = pace(scene.encounter, car) // 2
            put_at(scene, scene.now(car), scene.encounter.plan.inside(place_of(car).shifted(-direction(car) * metres)))
            set_speed(scene, car, car.speed // 2)
            scene.headline(
                f"{car.name} falls back",
                "good" if quarry.crew else "bad",
                f"{metres} m, and slows to {car.speed // 2} {driving.unit if driving else ''}",
            )
            scene.tell(f"{car.name} falls back", car)


def closing_speed(scene: AnyScene, car: Combatant, target: Combatant) -> int | None:
    """For a ram in a chase: the difference in speed. It is None if the two are not going the same way."""
    if not (car.speed and target.speed and car.heading == target.heading):
        return None
    if (metres := distance(scene.encounter, car, target) or 0) > ALONGSIDE:
        scene.cannot(f"{target.name} is {metres} m away, and a ram needs {ALONGSIDE} or less", "Catch up first")
    return abs(car.speed - target.speed)


def is_chased(encounter: Encounter, driver: Combatant) -> bool:
    return any(pursuits(encounter, car) for car in encounter.driven_by(driver))


def speed_within_reach(driving: Driving[Any], car: Combatant, sign: int) -> int:
    top = driving.top_speed(car)
    step = max(1, -(-top // 3))
    return max(car.speed, min(top, car.speed + step)) if sign > 0 else max(0, car.speed - 2 * step)
