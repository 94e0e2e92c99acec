"""Importing combatants from files or pasted text, and the review that comes before adding them."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from firefight.app.session.session import adding
from firefight.rules.engine.action import Action
from firefight.rules.fight.encounter import CREW, Encounter
from firefight.rules.fight.report import DETAIL, HEADLINE, Line, Tone
from firefight.rules.fight.roster import namesake
from firefight.rules.schema import limits
from firefight.rules.schema.documents import Shelves
from firefight.rules.schema.errors import Refusal, printable
from firefight.rules.schema.words import key
from firefight.saves.files.reading import PIPED, WINDOWS, decode, naming, read_bytes
from firefight.saves.importers.findings import Found, Reading, ReviewLine, Verdict, must_fit
from firefight.saves.importers.rosters import workbooks
from firefight.saves.importers.sources import read_combatants
from firefight.saves.importers.text import excerpt

SUFFIXES = (".txt", ".md", ".csv", ".tsv", ".xlsx", ".json", ".db")
TONES: dict[Verdict, Tone] = {
    "Read": "plain",
    "Noted": "plain",
    "Guessed": "warning",
    "Not understood": "bad",
    "Missing": "warning",
}
_MOST_LEFT_OUT = 40


class Source(NamedTuple):
    name: str
    """The name is empty for a paste."""
    data: bytes | str
    code_page: str = WINDOWS


def source_at(name: str) -> Source:
    """A file, or `-` for standard input."""
    if name != "-":
        return Source(Path(name).name, read_bytes(Path(name)))
    data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"Standard input is larger than {limits.FILE_BYTES // 1_000_000} MB. Give only the stat blocks.")
    return Source("Standard input", data, PIPED)


def read_sources(sources: Sequence[Source], encounter: Encounter, shelves: Shelves) -> Reading:
    """If any source holds no combatant, the whole import is refused."""
    reading = _together([_read(source, encounter, shelves) for source in sources])
    newcomers = (one for one in reading.combatants if not namesake(encounter, one.sheet))
    must_fit(sum(one.sheet.get("count", 1) for one in newcomers), limits.COMBATANTS - len(encounter.combatants))
    return reading


def _read(source: Source, encounter: Encounter, shelves: Shelves) -> Reading:
    if isinstance(source.data, str):
        return read_combatants(source.data, encounter, shelves)
    with naming(source.name):
        if workbooks.is_workbook(source.data):
            reading = _workbook(source.data, encounter, shelves)
        elif source.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
            raise Refusal("It is a document, or a workbook that is not .xlsx. Save it as CSV, or paste its text.")
        else:
            reading = read_combatants(decode(source.data, source.code_page), encounter, shelves)
    return reading._replace(left_out=tuple(f"in {source.name}, {text}" for text in reading.left_out))


def _workbook(data: bytes, encounter: Encounter, shelves: Shelves) -> Reading:
    """A sheet with no combatants is listed as left out, so long as another sheet has some."""
    readings, refusals = [], []
    for title, text, hidden in workbooks.sheets(data):
        readings.append(Reading((), tuple(hidden)))
        try:
            readings.append(read_combatants(text, encounter, shelves))
        except Refusal as refusal:
            if text:
                refusals.append(refusal)
            why = refusal.cause.partition(". ")[0] if text else "It is hidden or empty"
            readings.append(Reading((), (f"the sheet {excerpt(title)}. {why}",)))
    if not (reading := _together(readings)).combatants:
        raise next(iter(refusals), Refusal("Its sheets are all hidden or empty. Give one with a roster."))
    return reading


def _together(readings: Sequence[Reading]) -> Reading:
    found = tuple(one for reading in readings for one in reading.found)
    return Reading(found, tuple(text for reading in readings for text in reading.left_out))


def already_in(reading: Reading, encounter: Encounter) -> list[str]:
    """The names of those whose sheets the import could update."""
    return [who.name for one in reading.combatants if (who := namesake(encounter, one.sheet))]


def action_for(reading: Reading, *, crew: bool = False, update: bool = False) -> Action:
    sheets = [one.sheet | ({"side": CREW} if crew else {}) for one in reading.combatants]
    if not sheets:
        raise Refusal("Nobody is left to add. Correct a line, or press Esc.")
    return adding(sheets, update=update)


def title(one: Found) -> str:
    count, side = one.sheet.get("count"), one.sheet.get("side")
    return str(one.sheet["name"] + (f" x{count}" if count else "") + (f" ({side})" if side else ""))


def says_it_all(entry: ReviewLine) -> bool:
    """Whether the first remark repeats the source text, which then need not be shown."""
    return not entry.source or any(key(entry.source[:60]) in key(text) for _, text in entry.remarks[:1])


def left_out(reading: Reading) -> list[str]:
    more = len(reading.left_out) - _MOST_LEFT_OUT
    return [*reading.left_out[:_MOST_LEFT_OUT], *([f"{more:,} more"] if more > 0 else [])]


def review(reading: Reading) -> Iterator[Line]:
    for one in reading.found:
        yield Line(printable(title(one)), depth=HEADLINE)
        if one.refused:
            yield _said("Not understood", f"{excerpt(one.sheet['name'], 40)} is not added: {one.refused}", DETAIL)
        for entry in one.entries:
            quoted = entry.remarks and not says_it_all(entry)
            if quoted:
                yield Line(excerpt(entry.source, 200), depth=DETAIL)
            yield from (_said(verdict, text, DETAIL + bool(quoted)) for verdict, text in entry.remarks)
    yield from (_said("Not understood", text, DETAIL) for text in left_out(reading))


def _said(verdict: Verdict, text: str, depth: int) -> Line:
    return Line(printable(f"{verdict}: {text}"), tone=TONES[verdict], depth=depth)
