"""An encounter as plain data and back, with every check that a fight must pass."""

from collections.abc import Mapping
from typing import Annotated, Any

from attrs import evolve

from firefight.rules.engine.consistency import missing_reserves, problems
from firefight.rules.engine.game import AnyGame
from firefight.rules.engine.rule_set import AnyRuleSet, rule_set_named, rule_set_names, rule_sets
from firefight.rules.engine.scene import C
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.references import linked
from firefight.rules.fight.roster import enlist, install
from firefight.rules.fight.systems import System
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import (
    SET_UP,
    THIS_FIGHT,
    between,
    defaults,
    marked_fields,
)
from firefight.rules.schema.documents import Document, Shelves, plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import Reader, label
from firefight.rules.schema.words import key, listed, quoted, suggestion

_SECTIONS = {"combatant": "combatant", "combatants": "combatant", "system": "system", "systems": "system"}
_SECTIONS |= {"host": "system", "hosts": "system", "settings": "settings", "rules": "rules", "absent": "absent"}
_HEADCOUNT = Annotated[int, between(1, limits.COMBATANTS)]


def heading(encounter: Encounter) -> Document:
    """Write all but the combatants and systems. Settings are written in full, for the GM to see and edit."""
    table: Document = plain(evolve(encounter, combatants=(), systems=(), absent=()))
    return {"name": encounter.name, **table, "settings": plain(encounter.settings, whole=True)}


def to_document(encounter: Encounter) -> Document:
    lists = {
        "combatant": plain(encounter.combatants),
        "system": plain(encounter.systems),
        "absent": plain(encounter.absent),
    }
    return heading(encounter) | {name: entries for name, entries in lists.items() if entries}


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
        section = _SECTIONS.get(key(word))
        if section in sections and section in ("combatant", "system"):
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
    encounter = evolve(encounter, absent=tuple(filter(None, absent)))
    whole = all(sheet for sheet, _ in sheets) and all(systems)
    encounter = _assembled(encounter, [(s, count) for s, count in sheets if s], [s for s in systems if s])
    reader.problems += problems(encounter, sheets=settings is not None, links=whole)
    if whole and not saved:
        encounter, strangers = linked(encounter)
        known = [who.name for who in encounter.combatants]
        reader.problems += (f"Nobody here is called {quoted(word)}. {suggestion(word, known)}" for word in strangers)
        reader.problems += [problem for system in encounter.systems for problem in missing_reserves(encounter, system)]
    reader.finish()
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
