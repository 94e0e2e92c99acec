"""Writing a fight out as prep."""

from pathlib import Path

import tomli_w
from attrs import evolve

from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.events import NEXT_RESERVE
from firefight.rules.fight.references import by_name
from firefight.rules.fight.systems import System
from firefight.rules.loading import between_fights, from_document, heading
from firefight.rules.schema.annotations import (
    SET_UP,
    marked_fields,
)
from firefight.rules.schema.documents import plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key
from firefight.saves.files import disk
from firefight.saves.files.reading import parse_toml

_AT_THE_TOP = (
    "name",
    "working_title",
    "rules",
    "campaign",
    "light",
    "smoke",
    "ground",
    "crew_zone",
    "crew_position",
    "timers",
)


def export(encounter: Encounter, path: Path) -> None:
    """Write the roster, the systems and the settings as they stand, without the round in progress."""
    disk.must_be_free(path)
    encounter = _rewound(encounter) if encounter.round else encounter
    top = {name: value for name, value in heading(encounter).items() if name in _AT_THE_TOP}
    entries = [
        *(disk.entry_text("combatant", plain(_as_prep(encounter, who))) for who in encounter.combatants),
        *(disk.entry_text("system", plain(_system_as_prep(encounter, system))) for system in encounter.systems),
        *(disk.entry_text("zone", plain(zone)) for zone in encounter.zones),
        *(disk.entry_text("device", plain(device)) for device in encounter.devices),
    ]
    text = "".join((tomli_w.dumps(top | {"settings": plain(encounter.settings)}), *entries))
    _must_open(text)
    with disk.writing(path):
        disk.replace(path, text.encode())


def _must_open(prep: str) -> None:
    """A fight may hold a name that leads nowhere yet, and prep may not."""
    try:
        from_document(parse_toml(prep, limited=False))
    except Refusal as refusal:
        raise Refusal(
            "That prep could not be opened. Correct this first.", refusal.details or [refusal.cause]
        ) from None


def _rewound(encounter: Encounter) -> Encounter:
    """Reset a fight in progress so that it could start again. Places, seats, cover and conditions are kept."""
    sheets = (
        evolve(
            between_fights(who),
            conditions=who.conditions,
            **{name: getattr(who, name) for name in marked_fields(type(who), SET_UP)},
        )
        for who in encounter.combatants
        if not who.ice
    )
    devices = (evolve(one, tripped=False, state=None if one.kind == "file" else one.state) for one in encounter.devices)
    systems = (evolve(system, tally=0, fired=(), trace=None, achieved=(), dumps=0) for system in encounter.systems)
    return evolve(encounter, combatants=tuple(sheets), systems=tuple(systems), timers=(), devices=tuple(devices))


def _as_prep(encounter: Encounter, who: Combatant) -> Combatant:
    """Whoever an event is still to send in goes back into reserve."""
    system = encounter.system(who.jacked_in)
    awaited = any(event.sends(who.name, who.group) for system in encounter.systems for event in system.upcoming())
    who = evolve(by_name(encounter, who), id="", letter="", last_attack={})
    return evolve(who, reserve=who.reserve or awaited, jacked_in=key(system.name) if system else None)


def _system_as_prep(encounter: Encounter, system: System) -> System:
    """An event whose reserve has been removed sends whoever is waiting."""
    events = tuple(
        event
        if not event.reserve or any(event.sends(who.name, who.group) for who in encounter.combatants)
        else evolve(event, reserve=NEXT_RESERVE)
        for event in system.events
    )
    return evolve(system, id=None, events=events)
