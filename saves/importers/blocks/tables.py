"""Tables of attributes, skills or gear inside a sheet, written out as lists. The headings say which number counts."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile, zip_longest

from firefight.saves.importers.importer import Importer
from firefight.saves.importers.parts.lines import says_something
from firefight.saves.importers.text import is_nothing
from firefight.saves.importers.vocabulary import WORDS

Table = list[list[str]]
_RULE = re.compile(r"[ \t|:=+-]*-[ \t|:=+-]*+")
_GAP = re.compile(r" *+\t[ ]*+| {2,}+")
_MOST_ROWS = 400
_LONGEST_ROW = 600
_A_HEADING = re.compile(
    r"\b(?:stats?|attr|attributes?|skills?|language|value|rating|level|max|total|base|damage|dmg|ballistic|sp|force|drain"
    r"|handling|sdp|mpcp)\b",
    re.I,
)


def without_tables(text: str, importer: Importer) -> str:
    lines, out, n = text.split("\n"), [], 0
    while n < len(lines):
        table, length = _table(lines, n)
        listed = _as_a_list(table, importer) if len(table) > 1 else []
        out += listed or lines[n : n + length]
        n += length
    return "\n".join(out)


def _table(lines: Sequence[str], n: int) -> tuple[Table, int]:
    line = lines[n].strip(" ")
    ruled = "|" in line and "|" in (below := lines[n + 1] if lines[n + 1 :] else "") and _RULE.fullmatch(below)
    cornerless = lines[n].startswith(("\t", "    ")) and _GAP.search(line.strip())
    plain = ":" not in line and not re.search(r"\d", line) and (cornerless or _A_HEADING.search(line))
    if len(line) > _LONGEST_ROW or not (ruled or plain):
        return [], 1
    header = ["", *_cells(line.strip())] if cornerless and "|" not in line else _cells(line)
    spaced = len(header) < 2
    header = line.split() if spaced else header
    if len(header) < 2 or (spaced and sum(bool(_kind(heading)) for heading in header) < 1):
        return [], 1

    def cells(row: str) -> list[str]:
        return row.strip().rsplit(None, len(header) - 1) if spaced else _cells(row.strip(" "))

    def belongs(row: str) -> bool:
        fits = len(cells(row)) == len(header) and re.search(r"\d", row) if spaced else len(cells(row)) > 1
        return len(row) < _LONGEST_ROW and bool(_RULE.fullmatch(row) or (fits and ("|" in row) == ("|" in line)))

    rows = list(takewhile(belongs, (lines[m] for m in islice(range(n + 1, len(lines)), _MOST_ROWS))))
    padded = ([*cells(row), *[""] * len(header)][: len(header)] for row in rows if not _RULE.fullmatch(row))
    return [header, *padded], 1 + len(rows)


def _cells(line: str) -> list[str]:
    if "|" in line:
        return [cell.strip() for cell in line.removeprefix("|").removesuffix("|").split("|")]
    return _GAP.split(line)


def _kind(heading: str) -> str:
    return WORDS.named("table_columns", heading.strip(" .*_"))


def _as_a_list(table: Table, importer: Importer) -> list[str]:
    """Rewrite a table of stats, skills or gear as a list. Any other, or one with a row per combatant, gives []."""
    if importer.enough({importer.stat(heading) or "" for heading in table[0]} - {""}):
        if not all(_kind(row[0]) in ("final", "value", "other") for row in table[1:]):
            return []
        table = [list(column) for column in zip_longest(*table, fillvalue="")]
    header, *rows = table
    kinds = [_kind(heading) for heading in header]
    if "gear" in kinds:
        return list(_gear(header, rows, importer))
    if "skill" in kinds:
        return _rated(table, kinds, "skill", ("value", "final"), "Skills:")
    if sum(bool(importer.stat(row[0].partition("(")[0])) for row in rows) * 2 < len(rows):
        return []
    if "value" in kinds[1:] or ("final" in kinds and (kinds[0] == "stat" or all(kinds[1:]))):
        return _rated(table, ["stat", *kinds[1:]], "stat", ("final", "value"), "")
    return list(_a_column_each(table))


def _rated(table: Table, kinds: list[str], naming: str, preferred: Sequence[str], label: str) -> list[str]:
    """List each name with the number from its most preferred column. Two such tables may stand side by side."""
    starts = [n for n, kind in enumerate(kinds) if kind == naming]
    lines, used = [label] if label else [], set(starts)
    for start, end in zip(starts, [*starts[1:], len(kinds)], strict=True):
        columns = [n for kind in preferred for n in range(start + 1, end) if kinds[n] == kind]
        if not columns:
            return []
        for row in table[1:]:
            best = next((n for n in columns if not is_nothing(row[n])), None)
            if row[start] and best is not None:
                lines.append(f"- {row[start]}: {row[best]}")
                used.add(best)
    unused = [heading for n, heading in enumerate(table[0]) if n not in used and any(row[n] for row in table[1:])]
    if unused:
        lines.append(f"Columns passed over: {', '.join(unused)}")
    return lines


def _a_column_each(table: Table) -> Iterator[str]:
    for n, name in enumerate(table[0]):
        if n and name and any(row[n][:1].isdigit() for row in table[1:]):
            yield f"\n# {name}"
            yield from (f"{row[0]}: {row[n]}" for row in table[1:] if not is_nothing(row[n]))


def _gear(header: list[str], rows: Table, importer: Importer) -> Iterator[str]:
    """A vehicle's table may have its name above it, and no column for one."""
    named = not (_kind(header[0]) == "gear" or importer.words.pattern("vehicle_mark").fullmatch(header[0]))
    if WORDS.named("labels", header[0]) in ("spells", "programs"):
        yield (f"{header[0]}:")
    for row in rows:
        details = "; ".join(filter(says_something, (f"{a}: {b}" for a, b in zip(header, row, strict=True))))
        yield f"- {row[0]} [{details.partition('; ')[2]}]" if named and row[0] else details
