"""Rosters as spreadsheets save them: any separator, a title above the header, empty rows."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest

from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key
from firefight.saves.importers.findings import Blocks, Item, must_fit
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.parts.columns import column_for, row_items
from firefight.saves.importers.text import excerpt, is_nothing, squeezed, unlinked
from firefight.saves.importers.vocabulary import WORDS

_LINE = re.compile(r"[^\n]++")
_MARKDOWN_RULE = re.compile(r"^[ |:]{1,4}+(?:---|-{1,2}+:? ?\| ?:?-)", re.M)
_EXPONENT = re.compile(r"-?\d{1,9}(?:[.,]\d{1,20})?[eE][-+]\d{1,2}")
_MOST_TITLE_LINES = 40
_MOST_COLUMNS = 200
_Layout = tuple[list[str], str, Iterator[list[str]]]
"""The lines above a roster, its separator, and its header followed by each combatant."""


def read_roster(text: str, importer: Importer) -> Blocks | None:
    found = _a_row_each(text, importer) or _a_column_each(text, importer)
    if found is None:
        return None
    titles, separator, rows = found
    headings = next(rows)[:_MOST_COLUMNS]
    if "name" not in (column_for(heading, importer) for heading in headings) and not column_for(headings[0], importer):
        headings[0] = "name"
    titles = [line.strip(',;\t|:" ') for line in titles if not line.startswith("sep=")]
    result = Blocks([], [f"{excerpt(title)}, above the header" for title in titles if title])
    above: list[str] = []
    for typed in rows:
        pairs = zip_longest(typed, above[: len(typed)], fillvalue="")
        cells = above = [
            before if before and WORDS.pattern("ditto").fullmatch(cell) else cell for cell, before in pairs
        ]
        filled = [cell for cell in cells if cell]
        if not filled or cells == headings:
            continue
        if len(filled) == 1 or key(filled[0]) in ("total", "totals", "sum", "grand_total", "subtotal", "average"):
            result.left_out.append(f"{excerpt(' '.join(filled))}, which is no combatant")
            continue
        block = list(row_items(zip(headings, cells, strict=False), importer))
        if not block or block[0].section not in ("name", "handle"):
            block.insert(0, Item("name", ""))
        if any(extra := cells[len(headings) :]):
            why = f"more cells than headings. Check each column, and put quotes around a cell that holds {separator!r}"
            block.append(Item("other", separator.join(extra), doubt=f"{excerpt(separator.join(extra))}: {why}"))
        result.blocks.append(tuple(block))
        must_fit(len(result.blocks))
    if not result.blocks:
        raise Refusal("It is a roster's header with no combatant under it. Add a row for each.")
    return result


def _a_row_each(text: str, importer: Importer) -> _Layout | None:
    for line in islice(_LINE.finditer(text), _MOST_TITLE_LINES):
        for separator in ",;\t|:":
            if separator not in line[0] or len(line[0]) > 10_000 or (separator == "|" and _MARKDOWN_RULE.search(text)):
                continue
            headings = next(_reader(line[0], separator))[:_MOST_COLUMNS]
            columns = [column_for(heading, importer) for heading in headings]
            stats = _stats(columns)
            rated = stats or "stats" in columns or any(map(importer.words.pattern("vehicle_mark").fullmatch, headings))
            named = "name" in columns and rated and (len(stats) != 1 or len({*columns} - {""}) > 2)
            # Tabs and bars with no column of names are the grid of a stat block.
            if named or (separator in ",;" and importer.enough(stats)):
                return text[: line.start()].split("\n"), separator, _rows(text[line.start() :], separator)
    return None


def _a_column_each(text: str, importer: Importer) -> _Layout | None:
    """The headings run down the first column, and the names along the first row that has more than a title."""
    lines = [line[0] for line in islice(_LINE.finditer(text), _MOST_COLUMNS) if len(line[0]) < 10_000]
    for separator in ",;\t":
        split = [next(_reader(line, separator)) for line in lines if separator in line]
        edge = min((n for row in split for n, cell in enumerate(row) if cell.strip()), default=0)
        stats = _stats([column_for(row[edge], importer) for row in split if any(row[edge + 1 :])])
        if not importer.enough(stats) or len(stats) > len({*stats}) + 1:
            continue
        rows = [row[edge:] for row in islice(_rows(text, separator), _MOST_COLUMNS + 1)]
        first = next((n for n, row in enumerate(rows) if any(row[1:])), 0)
        names = next((row for row in rows if column_for(row[0], importer) == "name"), rows[first])
        if column_for(names[0], importer).startswith("stat ") or len(rows) > _MOST_COLUMNS:
            return None
        if any(WORDS.named("table_columns", cell) in ("final", "value") for cell in names[1:]):
            return None  # one character's table of attributes
        table = [["name", *names[1:]], *_under_their_lists([row for row in rows[first:] if row is not names], importer)]
        return [row[0] for row in rows[:first]], separator, map(list, zip_longest(*table, fillvalue=""))
    return None


def _under_their_lists(rows: list[list[str]], importer: Importer) -> Iterator[list[str]]:
    """A row that says only Spells or Pools heads the rows below it."""
    heading = ""
    for label, *cells in rows:
        if not any(cells):
            heading = WORDS.named("labels", label.strip(":"))
        elif heading == "pools" and key(label) in ("combat", "magic", "spell", "hacking", "karma"):
            yield [f"{label} Pool", *cells]
        elif heading in ("skills", "spells", "programs", "powers") and column_for(label, importer) in ("", "skill"):
            yield [heading, *((f"{label} {cell}" if not is_nothing(cell) else "") for cell in cells)]
        else:
            yield [label, *cells]


def _stats(columns: list[str]) -> list[str]:
    return [column.removeprefix("stat ") for column in columns if column.startswith("stat ")]


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")


def _quotes_closed(text: str, separator: str) -> str:
    """A stray quote ends with its line, and does not swallow the rows after it."""
    edge, spaces = f"[^{separator}\n]", "" if separator == "\t" else " *+"
    whole, stray = f'(?:[^"]|"")*+"(?!{edge})', '(?:[^"\n]|"")*+$'
    return re.sub(
        f'(?m)(?<!{edge}){spaces}"(?:{whole}|({stray}))',
        lambda cell: cell[0] + ('"' if cell[1] is not None else ""),
        text,
    )


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    try:
        rows = [row for row in _reader(_quotes_closed(text, separator), separator) if any(row)]
    except csv.Error:
        raise Refusal("It has a cell that is far too long. Check that it is the right file.") from None
    for row in rows:
        yield [_as_typed(cell) for cell in row]


def _as_typed(cell: str) -> str:
    """Remove the marks that keep a spreadsheet from turning 5/3 into a date."""
    cell = "\n".join(map(squeezed, unlinked(cell).strip().split("\n")))
    if _EXPONENT.fullmatch(cell):
        return f"{float(cell.replace(',', '.')):g}"
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if re.match(r"'[-+=\d(]", cell) else cell
