"""Importing combatants from files or pasted text, and the review that comes before adding them."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from firefight.app.session import Session
from firefight.rules.fight.report import DETAIL, HEADLINE, Line, Tone
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal, printable
from firefight.saves.importers.accepting import must_fit
from firefight.saves.importers.findings import Reading
from firefight.saves.importers.sources import read_combatants
from firefight.saves.reading import decode, naming, read_bytes

__all__ = ["Reading", "read_pasted", "read_sources", "review"]

_MOST_LINES = 40


def read_sources(sources: Sequence[str], session: Session) -> Reading:
    """Files, or `-` for standard input. If one of them gives nobody, all are refused."""
    if not sources:
        raise Refusal("There is nothing to import. Name a file, or - for standard input.")
    readings = [_read_source(source, session) for source in sources]
    combatants = tuple(one for reading in readings for one in reading.combatants)
    return _fitting(Reading(combatants, tuple(text for reading in readings for text in reading.left_out)), session)


def read_pasted(text: str, session: Session) -> Reading:
    return _fitting(read_combatants(text, session.encounter, session.library), session)


def _read_source(source: str, session: Session) -> Reading:
    name = "Standard input" if source == "-" else Path(source).name
    data = _standard_input() if source == "-" else read_bytes(Path(source))
    with naming(name):
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")):
            raise Refusal("It is a workbook or a document, not plain text. Save it as CSV, or paste its text.")
        reading = read_combatants(decode(data), session.encounter, session.library)
    return reading._replace(left_out=tuple(f"in {name}, {text}" for text in reading.left_out))


def _standard_input() -> bytes:
    data = sys.stdin.buffer.read(limits.FILE_BYTES + 1) if sys.stdin else b""
    if len(data) > limits.FILE_BYTES:
        raise Refusal(f"Standard input is larger than {limits.FILE_BYTES // 1_000_000} MB. Give only the stat blocks.")
    return data


def _fitting(reading: Reading, session: Session) -> Reading:
    room = limits.COMBATANTS - len(session.encounter.combatants)
    must_fit(sum(one.sheet.get("count", 1) for one in reading.combatants), room)
    return reading


def review(reading: Reading) -> list[Line]:
    lines = []
    for one in reading.combatants:
        count, side = one.sheet.get("count"), one.sheet.get("side")
        title = one.sheet["name"] + (f" x{count}" if count else "") + (f" ({side})" if side else "")
        lines.append(Line(title, depth=HEADLINE))
        lines += _said("Read", one.read, "plain")
        lines += _said("Guessed", one.guessed, "warning")
        lines += _said("Not understood", one.not_understood, "bad")
    return [*lines, *_said("Not understood", reading.left_out, "bad")]


def _said(word: str, texts: Sequence[str], tone: Tone) -> Iterator[Line]:
    more = [f"{len(texts) - _MOST_LINES:,} more"] if len(texts) > _MOST_LINES else []
    for text in (*texts[:_MOST_LINES], *more):
        yield Line(printable(f"{word}: {text}"), tone=tone, depth=DETAIL)
