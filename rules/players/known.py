"""The fight as one player knows it. It is built by listing what is public, so whatever the rules say of it is too."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from firefight.rules.engine.rule_set import game_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.placing import zones_in_view
from firefight.rules.fight.site import Device, Zone
from firefight.rules.fight.systems import System
from firefight.rules.fight.weapons import in_hand
from firefight.rules.players.view import public_device

_OUT_OF_SIGHT = "a place out of sight"
_OF_THE_FIGHT = ("rules", "settings", "round", "phase", "acting", "light", "smoke", "ground", "letters")
_OF_AN_OPPONENT = (
    *("name", "id", "letter", "side", "fixture", "dead", "left", "initiative", "tiebreak", "turns"),
    *("zone", "position", "aboard", "driver", "carrying", "heading", "chasing"),
)
_OF_A_BODY = ("weapons", "armor", "items", "awards")


class Known(NamedTuple):
    encounter: Encounter
    real_names: Mapping[str, str]
    """The GM's name for each zone and system that the player knows only by a description."""


def as_known_to(encounter: Encounter, character: Combatant) -> Known:
    in_view = zones_in_view(encounter)
    doors = [device for device in encounter.devices if device.found and device.between]
    unseen = {zone.name for zone in encounter.zones if not zone.seen}
    beyond = {zone: f"the far side of {door.name}" for door in doors[::-1] for zone in door.between if zone in unseen}
    zones = [
        *(_zone(zone) for zone in encounter.zones if zone.seen),
        *(Zone(name=name) for name in (*beyond.values(), _OUT_OF_SIGHT) if encounter.zones),
    ]
    systems = [_system(encounter, system, number) for number, system in enumerate(encounter.systems, 1)]
    known = Encounter(
        **{name: getattr(encounter, name) for name in _OF_THE_FIGHT},
        combatants=tuple(
            who if who.crew else _opponent(encounter, who, in_view)
            for who in encounter.combatants
            if not who.secret or who is character
        ),
        systems=tuple(systems),
        zones=tuple(zones),
        devices=tuple(_device(encounter, device, in_view, beyond) for device in encounter.devices if device.found),
    )
    real_names = {described: name for name, described in beyond.items()}
    return Known(
        known, real_names | {one.name: real.name for one, real in zip(systems, encounter.systems, strict=True)}
    )


def _opponent(encounter: Encounter, who: Combatant, in_view: Collection[str]) -> Combatant:
    """A player sees where an opponent is, what they hold, and what the crew does to them. A body can be searched."""
    seen = {name: getattr(who, name) for name in _OF_AN_OPPONENT}
    seen["weapons"] = tuple(one for one in who.weapons if one.dropped or one is in_hand(who.in_hand, who.weapons))
    seen["conditions"] = tuple(one for one in who.conditions if (by := encounter.combatant(one.source)) and by.crew)
    seen["wounds"] = int(who.is_person and (who.hurt or who.down or encounter.settings.hide_health))
    if who.down:
        seen |= {name: getattr(who, name) for name in _OF_A_BODY if hasattr(who, name)}
    if who.ice:
        seen |= {"jacked_in": who.jacked_in, "ice": type(who.ice)(name=who.name, rating=1)}
    if who.zone and who.zone not in in_view:
        seen |= {"zone": _OUT_OF_SIGHT, "position": 0}
    return type(who)(**seen | game_of(encounter).outward_look(who))


def _system(encounter: Encounter, system: System, number: int) -> System:
    name = system.name if system.revealed else "the system" if number == 1 else f"system {number}"
    return type(system)(name=name, id=system.id, stance=system.STANCES[0], **game_of(encounter).unknown_system)


def _zone(zone: Zone) -> Zone:
    return Zone(name=zone.name, length=zone.length, seen=True)


def _device(encounter: Encounter, device: Device, in_view: Collection[str], beyond: Mapping[str, str]) -> Device:
    system = encounter.system_called(device.system)
    return Device(
        name=device.name,
        kind=device.kind,
        between=tuple(beyond.get(zone, zone) for zone in device.between),
        zone=_OUT_OF_SIGHT if device.zone and not encounter.plan.zone(device.zone).seen else device.zone,
        at=device.at,
        sight=device.sight,
        states=device.states,
        state=public_device(encounter, device, in_view).state or None,
        system=system.id or "" if system else "",
        found=True,
    )
