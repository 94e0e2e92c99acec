"""What follows from the site: where newcomers stand, whose side a turret is on, and what the crew has seen."""

from collections.abc import Sequence
from typing import TypeVar

from attrs import evolve

from firefight.rules.fight.encounter import CREW, Combatant, Encounter
from firefight.rules.fight.place import Place
from firefight.rules.fight.site import Device
from firefight.rules.schema.values import changed

C = TypeVar("C", bound=Combatant)
_IN_PLAIN_SIGHT = ("door", "camera", "lights")


def with_site_applied(encounter: Encounter) -> Encounter:
    """It is the same object if nothing needed to change."""
    if not (encounter.zones or encounter.devices) and encounter.crew_position is None:
        return encounter
    plan = encounter.plan
    sheets = [who if plan.holds(who.zone, who.position) else _placed(encounter, who) for who in encounter.combatants]
    encounter = _with_sheets(encounter, sheets)
    for turret in plan.of_kind["turret"]:
        encounter = _with_sheets(encounter, [_as_a_turret(turret, who) for who in encounter.combatants])
    return _looked_around(encounter) if encounter.zones else encounter


def _with_sheets(encounter: Encounter, sheets: Sequence[Combatant]) -> Encounter:
    is_same = all(new is old for new, old in zip(sheets, encounter.combatants, strict=True))
    return encounter if is_same else changed(encounter, combatants=tuple(sheets))


def _placed(encounter: Encounter, who: Combatant) -> Combatant:
    """A zone alone means its middle, metres alone mean the first zone, and a patrol starts where its list does."""
    zone, metres = who.zone or "".join(who.patrol[:1]), who.position
    if (
        who.crew
        and not (zone or who.jacked_in)
        and metres is None
        and (encounter.crew_zone or encounter.crew_position is not None)
    ):
        zone, metres = encounter.crew_zone, encounter.crew_position or 0
    if metres is not None and not zone and encounter.zones:
        zone = encounter.zones[0].name
    if who.ice or (metres is None and not zone):
        return who
    place = encounter.plan.middle_of(zone) if metres is None else encounter.plan.inside(Place(metres, zone))
    return who if place == who.place else at_place(who, place)


def at_place(who: C, place: Place) -> C:
    """An opponent who comes into the site is unknown to the players until the crew sees them."""
    unmet = who.unmet or bool(place.zone and not who.zone and not who.crew)
    return changed(who, position=place.metres, zone=place.zone, unmet=unmet)


def _as_a_turret(turret: Device, who: Combatant) -> Combatant:
    if who.name != turret.gun:
        return who
    side = CREW if turret.now == "seized" else turret.owner or who.side
    tactics = "passive" if turret.now == "off" else "nearest" if who.tactics == "passive" else who.tactics
    wanted = (side, tactics, True, who.alerted or turret.now == "seized")
    if wanted == (who.side, who.tactics, who.fixture, who.alerted):
        return who
    return changed(who, side=side, tactics=tactics, fixture=True, alerted=wanted[-1])


def zones_in_view(encounter: Encounter) -> set[str]:
    """Those that the crew sees now, with their own eyes or through a camera that they have looped."""
    plan = encounter.plan
    seen = {zone for here in zones_of_the_crew(encounter) for zone in plan.in_sight_of(here)}
    return seen | {camera.zone for camera in plan.of_kind["camera"] if camera.now == "looped"}


def zones_of_the_crew(encounter: Encounter) -> set[str]:
    return {who.zone for who in encounter.combatants if who.crew and who.zone and who.present and not who.dead}


def _looked_around(encounter: Encounter) -> Encounter:
    plan, in_view = encounter.plan, zones_in_view(encounter)
    met = (who.unmet and (who.crew or (who.zone in in_view and not who.reserve)) for who in encounter.combatants)
    sheets = [
        changed(who, unmet=False) if is_met else who for who, is_met in zip(encounter.combatants, met, strict=True)
    ]
    encounter = _with_sheets(encounter, sheets)
    if any(name in plan.zones and not plan.zones[name].seen for name in in_view):
        zones = (evolve(zone, seen=True) if zone.name in in_view else zone for zone in encounter.zones)
        encounter = changed(encounter, zones=tuple(zones))
    around = (device for zone in zones_of_the_crew(encounter) for device in plan.devices_in[zone])
    if new := {device.id for device in around if not device.found and device.kind in _IN_PLAIN_SIGHT}:
        devices = (evolve(device, found=True) if device.id in new else device for device in encounter.devices)
        encounter = changed(encounter, devices=tuple(devices))
    return encounter
