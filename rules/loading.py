"""An encounter as plain data and back, with every check that a fight must pass."""

from collections.abc import Collection, Mapping
from typing import Annotated, Any

from attrs import evolve

from firefight.rules.engine.consistency import loose_ends, problems
from firefight.rules.engine.game import AnyGame
from firefight.rules.engine.rule_set import AnyRuleSet, game_of, rule_set_named, rule_set_names, rule_sets
from firefight.rules.engine.scene import C
from firefight.rules.fight.encounter import SECTIONS, Combatant, Encounter
from firefight.rules.fight.placing import with_site_applied
from firefight.rules.fight.references import linked
from firefight.rules.fight.roster import enlist, install
from firefight.rules.fight.settings import Settings
from firefight.rules.fight.site import Device, Zone
from firefight.rules.fight.systems import System
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import (
    SET_UP,
    THIS_FIGHT,
    between,
    defaults,
    field_named,
    fields,
    marked_fields,
)
from firefight.rules.schema.documents import Document, Shelves, plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import Reader, label
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import key, listed, matching

_SPELLINGS = {word: section for section, plural in SECTIONS.items() for word in (section, plural)}
_SPELLINGS |= {"host": "system", "hosts": "system", "settings": "settings", "rules": "rules"}
_TURRET = "Sentry gun"
_HEADCOUNT = Annotated[int, between(1, limits.COMBATANTS)]


def is_of_a_fight(word: str) -> bool:
    """Whether a key at the top of a file belongs there."""
    return key(word) in _SPELLINGS or bool(field_named(Encounter, word))


def heading(encounter: Encounter) -> Document:
    """Write all but the settings and the sections."""
    table: Document = plain(changed(encounter, settings=None, **dict.fromkeys(SECTIONS.values(), ())))
    return {"name": encounter.name, **table}


def settings_as_saved(settings: Settings) -> Document:
    """They are written in full, for the GM to see and edit. A long table is written only where it differs."""
    tables = {name for name, usual in defaults(type(settings)).items() if usual and not isinstance(usual, str | int)}
    short = {name: getattr(settings, name) for name in fields(type(settings)) if name not in tables}
    return {**{name: plain(value) for name, value in short.items() if value is not None}, **plain(settings)}


def to_document(encounter: Encounter) -> Document:
    lists = {section: plain(getattr(encounter, name)) for section, name in SECTIONS.items()}
    top = heading(encounter) | {"settings": settings_as_saved(encounter.settings)}
    return top | {name: entries for name, entries in lists.items() if entries}


def between_fights(who: C) -> C:
    """The sheet without what ties it to one fight."""
    usual = defaults(type(who))
    lasting = tuple(condition for condition in who.conditions if not condition.momentary)
    return evolve(
        who, conditions=lasting, **{name: usual[name] for name in marked_fields(type(who), THIS_FIGHT, SET_UP)}
    )


def from_document(document: Mapping[str, Any], shelves: Shelves | None = None, *, saved: bool = False) -> Encounter:
    """Read a fight or a prep file's data. With `shelves`, it may name entries of the library.

    What was `saved` may have outlived a reserve that an event names, and has its references by id already.
    """
    reader = Reader(shelves)
    sections: Document = {}
    rest: Document = {}
    for word, value in document.items():
        section = _SPELLINGS.get(key(word))
        if section in sections and section in SECTIONS:
            sections[section] = _entries(sections[section]) + _entries(value)
        elif section in sections:
            reader.complain(f"{section} is given twice. Keep one.")
        elif section:
            sections[section] = value
        else:
            rest[word] = value
    if not isinstance(sections.get("rules"), str):
        games = listed((f'rules = "{name}"' for name in rule_set_names()), "or")
        raise Refusal(f"It does not say which game it is for. Add {games} at the top.")
    rules = rule_set_named(sections["rules"].strip())
    settings = reader.read(rules.settings, sections.get("settings", {}), "settings")
    top = reader.read(Encounter, {**rest, "rules": rules.name, "settings": {}})
    encounter = evolve(top or Encounter(rules=rules.name, settings=settings), settings=settings or rules.settings())

    sheets = [
        read_sheet(reader, rules, raw, f"combatant {label(raw, number)}")
        for number, raw in enumerate(_at_most(sections, "combatant", limits.COMBATANTS), 1)
    ]
    systems = [
        read_system(reader, rules.game, raw, f"system {label(raw, number)}")
        for number, raw in enumerate(_at_most(sections, "system", limits.SYSTEMS), 1)
    ]
    absent = [
        reader.read(rules.game.sheet, raw, f"absent {label(raw, number)}")
        for number, raw in enumerate(_at_most(sections, "absent", limits.COMBATANTS), 1)
    ]
    zones, devices = (
        [
            reader.read(kind, raw, f"{name} {label(raw, number)}")
            for number, raw in enumerate(_at_most(sections, name, most), 1)
        ]
        for name, kind, most in (("zone", Zone, limits.ZONES), ("device", Device, limits.DEVICES))
    )
    whole = all(sheet for sheet, _ in sheets) and all((*systems, *zones, *devices))
    lists: Document = {"absent": absent, "zones": zones, "devices": [with_plain_state(one) for one in devices if one]}
    encounter = evolve(encounter, **{name: tuple(filter(None, entries)) for name, entries in lists.items()})
    encounter = _assembled(encounter, [(s, count) for s, count in sheets if s], [s for s in systems if s])
    reader.problems += problems(encounter, sheets=settings is not None, links=whole)
    if whole and not saved:
        encounter, strangers = linked(with_turrets(reader, encounter))
        reader.problems += (*strangers, *loose_ends(encounter))
        encounter = with_site_applied(encounter if encounter.round else _not_yet_met(encounter))
    reader.finish()
    return encounter


def fitted_to_the_site(before: Encounter, edited: Encounter, shelves: Shelves) -> Encounter:
    """After an edit: names are spelled as the site spells them, turrets have guns, and newcomers have places."""
    if not (edited.zones or edited.devices):
        return edited
    reader, known = Reader(shelves), {who.id for who in before.combatants if who.zone or before.round}
    devices = tuple(_with_its_system(edited, with_plain_state(device)) for device in edited.devices)
    edited = with_turrets(reader, evolve(edited, devices=devices))
    reader.finish()
    return with_site_applied(_not_yet_met(linked(edited)[0], known))


def _with_its_system(encounter: Encounter, device: Device) -> Device:
    """In the editor the start of a name will do, as it does in a command."""
    meant = matching(device.system, [system.name for system in encounter.systems]) if device.system else []
    return evolve(device, system=meant[0]) if len(meant) == 1 and not encounter.system_called(device.system) else device


def _not_yet_met(encounter: Encounter, known: Collection[str] = ()) -> Encounter:
    """Opponents who are put in a zone are unknown to the players until the crew sees it."""
    sheets = (
        changed(who, unmet=True) if who.zone and not who.crew and who.id not in known else who
        for who in encounter.combatants
    )
    return evolve(encounter, combatants=tuple(sheets))


def with_plain_state(device: Device) -> Device:
    """A state may be written in any of the words for it, such as `sealed` for `locked`."""
    return evolve(device, state=device.state_for(device.state) or device.state) if device.state else device


def with_turrets(reader: Reader, encounter: Encounter) -> Encounter:
    """A turret that names no gun is the combatant of its own name, or else gets one from the library."""
    for turret in (one for one in encounter.devices if one.kind == "turret"):
        gun = next((who for who in encounter.combatants if key(who.name) == key(turret.gun or turret.name)), None)
        if not (gun or turret.gun) and reader.shelves:
            raw = {"template": _TURRET, "name": turret.name, "zone": turret.zone, "alerted": False}
            sides = [who.side for who in encounter.combatants if not (who.crew or who.ice)]
            if sheet := reader.read(game_of(encounter).sheet, raw | ({"side": sides[0]} if sides else {}), turret.name):
                encounter = enlist(encounter, sheet)
                gun = encounter.combatants[-1]
        if gun:
            new = evolve(turret, gun=gun.name, owner=turret.owner or gun.side)
            encounter = evolve(encounter, devices=tuple(new if one is turret else one for one in encounter.devices))
    return encounter


def _entries(raw: object) -> list[Any]:
    return raw if isinstance(raw, list) else [raw]


def _at_most(sections: Document, name: str, most: int) -> list[Any]:
    entries = _entries(sections.get(name, []))
    if len(entries) > most:
        raise Refusal(f"It has {len(entries):,} {name}s. A fight holds at most {most}.")
    return entries


def read_sheet(reader: Reader, rules: AnyRuleSet, raw: object, place: str) -> tuple[Combatant | None, int]:
    count = 1
    if isinstance(raw, dict):
        for word in raw:
            if key(word) == "count":
                count = reader.read(_HEADCOUNT, raw[word], f"{place}, count") or 1
        raw = {word: value for word, value in raw.items() if key(word) != "count"}
    before = len(reader.problems)
    sheet = reader.read(rules.game.sheet, raw, place)
    if len(reader.problems) > before and (other := _rules_that_read(raw, rules.game)):
        reader.problems[before:] = [
            f"{place}: this is a {other.title} sheet, and the fight is {rules.title}. "
            f'Rewrite it, or use it in a fight with rules = "{other.name}".'
        ]
        return None, count
    return sheet, count


def _rules_that_read(raw: object, game: AnyGame) -> AnyRuleSet | None:
    for other in rule_sets():
        reader = Reader()
        sheet = None if other.game is game else reader.read(other.game.sheet, raw)
        if sheet and not reader.problems and not any(other.game.problems(sheet, other.settings())):
            return other
    return None


def read_system(reader: Reader, game: AnyGame, raw: object, place: str) -> System | None:
    """A system, with any ICE that its events name copied in from the library."""
    system: System | None = reader.read(game.system, raw, place)
    if system is None:
        return None
    stocked = {key(ice.name) for ice in system.ice}
    wanted = dict.fromkeys(key(event.ice) for event in system.events if event.ice and key(event.ice) not in stocked)
    shelf = reader.shelves("ice") if reader.shelves and wanted else {}
    fetched = [reader.read(game.ice, name, place) for name in wanted if name in shelf]
    return evolve(system, ice=(*system.ice, *filter(None, fetched)), stance=system.stance or system.STANCES[0])


def _assembled(encounter: Encounter, sheets: list[tuple[Combatant, int]], systems: list[System]) -> Encounter:
    """Saved entries keep their ids and their order. Entries written by hand get theirs now."""

    def is_saved(sheet: Combatant, count: int) -> bool:
        return bool(sheet.id and sheet.letter) and count == 1

    encounter = evolve(encounter, combatants=tuple(sheet for sheet, count in sheets if is_saved(sheet, count)))
    ordered: list[Combatant] = []
    for sheet, count in sheets:
        if is_saved(sheet, count):
            ordered.append(sheet)
            continue
        encounter = enlist(encounter, sheet, count)
        new = encounter.combatants[-count:]
        # A name that is used twice is reported, not quietly numbered.
        ordered += new if count > 1 else [evolve(sheet, id=new[0].id, letter=new[0].letter)]
    encounter = evolve(encounter, combatants=tuple(ordered))
    for system in systems:
        installed = system if system.id else evolve(install(encounter, system).systems[-1], name=system.name)
        encounter = evolve(encounter, systems=(*encounter.systems, installed))
    return encounter
