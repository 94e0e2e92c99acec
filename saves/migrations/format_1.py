"""Reading what format 1 wrote, in snapshots and in steps alike, so that the two still agree.

In format 1 a combatant's id was their letter, `zone` was their suppressive fire, a title could not be kept from the
players, and some settings had other defaults.
Its first saves could also hold a Shadowrun attribute with a fraction, which is dropped.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from attrs import evolve

from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.report import Report
from firefight.rules.schema.annotations import defaults
from firefight.rules.schema.documents import Document, merged
from firefight.rules.schema.words import key

FORMER_DEFAULTS: Mapping[str, Document] = {
    "cyberpunk": {"roll_throws": False},
    "shadowrun": {"scatter": False, "carry_delays": False, "strict_decks": False, "ask_pool": "with-real-dice"},
}
"""The old defaults by rule set. A fight of format 1 keeps them, and the fight that follows it does not."""
_MAY_HAVE_A_FRACTION = "essence"
_ONLY_WARNED_OF = ("out of reach", "acts although", " m from ", "has lost the use of")
_SPARED = "and left out: "


def migrated(document: Document, file_stems: Collection[str]) -> Document:
    """A snapshot's data. It may have been edited, so whatever is malformed is left for the reader to report."""
    new = {key(word): value for word, value in document.items()}
    if isinstance(settings := new.get("settings", {}), dict):
        new["settings"] = merged(FORMER_DEFAULTS.get(str(new.get("rules")), {}), settings)
    if isinstance(sheets := new.get("combatant"), list):
        new["combatant"] = [*map(_migrated_sheet, sheets)]
    return new | ({"working_title": new["name"]} if str(new.get("name")) in file_stems else {})


def _migrated_sheet(sheet: Any) -> Any:
    if not isinstance(sheet, dict):
        return sheet
    if isinstance(sheet.get("zone"), dict):
        sheet = {"fire_zone" if name == "zone" else name: value for name, value in sheet.items()}
    return {"letter": sheet["id"], **sheet} if "id" in sheet else sheet


def migrated_change(change: Document) -> Document:
    change = change | {"at": re.sub(r"^(combatant\.[^.]+)\.zone\b", r"\1.fire_zone", change["at"])}
    path = tuple(change["at"].split("."))
    sides = {side: without_fractions(value, path) for side, value in change.items()}
    return {side: _migrated_sheet(value) for side, value in sides.items()} if path[:-1] == ("combatant",) else sides


def migrated_command(command: str, report: Report) -> str:
    """What format 1 only warned of must now be asked for, or an amendment would play the step differently."""
    warnings = " ".join(line.text for line in report.lines if line.tone == "warning")
    verb = command.partition(" ")[0]
    if verb in ("blast", "cast") and _SPARED in warnings:
        command += " only=yes"
    if verb in ("hack", "logoff", "stall") and " program=" not in command and " & " not in command:
        command += " program=none"
    if verb not in ("auto", "again") and any(words in warnings for words in _ONLY_WARNED_OF):
        command += " anyway=yes"
    return command


def without_fractions(value: Any, path: tuple[str, ...] = ()) -> Any:
    """Drop the fractions of attributes from plain data that was found at this path in a fight."""
    if isinstance(value, dict):
        return {name: without_fractions(item, (*path, name)) for name, item in value.items()}
    if isinstance(value, list):
        return [without_fractions(item, path) for item in value]
    is_attribute = path[-2:-1] == ("stats",) and path[-1] != _MAY_HAVE_A_FRACTION
    return int(value) if isinstance(value, float) and is_attribute else value


def remarks(document: Document) -> Iterator[str]:
    """What the GM should hear of a snapshot's fractions."""
    for sheet in document.get("combatant", ()):
        for name, value in sheet.get("stats", {}).items():
            if (whole := without_fractions(value, ("stats", name))) != value:
                yield f"{sheet['name']}'s {name} was saved as {value}, and counts as {whole}. Use set to change it."


def with_todays_defaults(encounter: Encounter) -> Encounter:
    former, settings = FORMER_DEFAULTS.get(encounter.rules, {}), encounter.settings
    today = {name: defaults(type(settings))[name] for name in former if getattr(settings, name) == former[name]}
    return evolve(encounter, settings=evolve(settings, **today))


def with_one_acting_turn(encounter: Encounter) -> Encounter:
    """The first saves of format 1 kept an interrupted turn as a second acting one."""
    return _with_turns(encounter, ("acting", False), ("waiting", True))


def with_two_acting_turns(encounter: Encounter) -> Encounter:
    """The fight as the steps of those saves expect to find it."""
    return _with_turns(encounter, ("waiting", True), ("acting", False))


def _with_turns(encounter: Encounter, old: tuple[str, bool], new: tuple[Any, bool]) -> Encounter:
    def migrated_sheet(who: Combatant) -> Combatant:
        meant = [turn for turn in who.turns if (turn.state, turn.interrupted) == old and who.id != encounter.acting]
        turns = (evolve(turn, state=new[0], interrupted=new[1]) if turn in meant else turn for turn in who.turns)
        return evolve(who, turns=tuple(turns)) if meant else who

    return evolve(encounter, combatants=tuple(map(migrated_sheet, encounter.combatants)))
