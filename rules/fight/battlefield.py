"""Where everyone is: distances, sight, and the light and smoke in a zone."""

from typing import get_args

from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.place import Place
from firefight.rules.fight.site import Smoke
from firefight.rules.fight.weapons import BaseWeapon
from firefight.rules.schema.errors import Refusal

ARMS_LENGTH = 2
"""Within this many metres, two combatants are in melee."""


def _place(thing: Combatant | Place | None) -> Place | None:
    return thing.place if isinstance(thing, Combatant) else thing


def distance(encounter: Encounter, one: Combatant | Place | None, other: Combatant | Place | None) -> int | None:
    """The metres between two combatants or places, or None unless both are placed."""
    here, there = _place(one), _place(other)
    return here.distance_to(there, encounter.plan) if here and there else None


def can_see(encounter: Encounter, one: Combatant | Place | None, other: Combatant | Place | None) -> bool:
    """Whoever has no place sees, and is seen by, everyone."""
    if not encounter.zones:
        return True
    here, there = _place(one), _place(other)
    return here.sees(there, encounter.plan) if here and there else True


def are_driving_by(encounter: Encounter, one: Combatant, other: Combatant) -> bool:
    """Whether one of the two is in a moving vehicle, and the other is not in it."""
    ours, theirs = encounter.ride_of(one), encounter.ride_of(other)
    return bool(ours.speed or theirs.speed) and ours.id != theirs.id


def why_unseen(encounter: Encounter, here: Place, there: Place) -> str:
    doors = [one.door for one in encounter.plan.exits[here.zone] if one.far.zone == there.zone]
    if not doors:
        return "no door joins them"
    return f"{doors[0].name} is {doors[0].now}" if doors[0].sight else f"{doors[0].name} cannot be seen through"


def place_of(who: Combatant) -> Place:
    if who.place is None:
        raise Refusal(f'{who.name} has no place on the field. Give one with: place "{who.name}" 0')
    return who.place


def on_the_field(encounter: Encounter) -> list[Combatant]:
    """Everyone who is placed, from one end of a zone to the other."""
    placed = (who for who in encounter.combatants if who.position is not None and who.present)
    return sorted(placed, key=lambda who: who.position or 0)


def unplaced(encounter: Encounter) -> list[Combatant]:
    """Those who have no place in a fight where others have one. A decker's body may well be somewhere else."""
    here = [who for who in encounter.combatants if who.present and not who.dead]
    is_placed = bool(encounter.zones) or any(who.position is not None for who in here)
    return [who for who in here if who.position is None and not who.jacked_in] if is_placed else []


def within(encounter: Encounter, place: Place, radius: float) -> list[Combatant]:
    """The living around a place, nearest first. Walls and closed doors shield them."""
    living = (who for who in on_the_field(encounter) if not who.dead and can_see(encounter, place, who))
    near = [(distance(encounter, place, who) or 0, who) for who in living]
    return [who for metres, who in sorted(near, key=lambda pair: pair[0]) if metres <= radius]


def in_melee_with(encounter: Encounter, who: Combatant) -> list[Combatant]:
    """Friends and foes who are standing within arm's length."""
    near = [] if who.place is None else within(encounter, who.place, ARMS_LENGTH)
    return [other for other in near if other.is_person and not other.down and other.id != who.id]


def conditions_of_sight(encounter: Encounter, zone: str = "", seen_from: str | None = None) -> list[str]:
    """A zone's light and smoke, where they hinder. Someone who looks in from another has its smoke too."""
    light, smoke = encounter.light, encounter.smoke
    if encounter.zones or encounter.devices:
        plan = encounter.plan
        lamps = [device.now for device in plan.devices_in[zone] if device.kind == "lights"]
        light = "dark" if lamps and "on" not in lamps else plan.zone(zone).light or light
        smokes = (plan.zone(name).smoke or smoke for name in (zone, seen_from or zone))
        smoke = max(smokes, key=get_args(Smoke).index)
    lit = {"normal": "", "partial": "partial light"}.get(light, light)
    hazy = {"none": "", "mist": "mist"}.get(smoke, f"{smoke} smoke")
    return [name for name in (lit, hazy) if name]


def sight_between(encounter: Encounter, who: Combatant, target: Combatant | Place | None) -> list[str]:
    return conditions_of_sight(encounter, (target.zone if target else "") or who.zone, who.zone)


def is_rough(encounter: Encounter, zone: str) -> bool:
    return (encounter.plan.zone(zone).ground or encounter.ground) == "rough"


def is_within_reach(encounter: Encounter, who: Combatant, weapon: BaseWeapon) -> bool:
    """A weapon that was dropped may have been left behind."""
    there = weapon.lies_at.place if weapon.lies_at else None
    return can_see(encounter, who, there) and (distance(encounter, who, there) or 0) <= ARMS_LENGTH
