"""Rosters as spreadsheets save them: any separator, a title above the header, empty rows."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from firefight.rules.schema.documents import Shelves
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key
from firefight.saves.importers.accepting import must_fit
from firefight.saves.importers.columns import column_for, read_row
from firefight.saves.importers.filling import Filler
from firefight.saves.importers.findings import Draft, Drafts
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.text import excerpt, squeezed

_LINE = re.compile(r"[^\n]++")
_MARKDOWN_RULE = re.compile(r"^[ |:]{1,4}+(?:---|-{1,2}+:? ?\| ?:?-)", re.M)
_EXPONENT = re.compile(r"-?\d{1,9}(?:[.,]\d{1,20})?[eE][-+]\d{1,2}")
_MOST_TITLE_LINES = 40
_MOST_COLUMNS = 200


def read_roster(text: str, importer: Importer, shelves: Shelves) -> Drafts | None:
    """None if the text is no roster."""
    found = _header(text, importer)
    if found is None:
        return None
    start, separator = found
    rows = _rows(text[start:], separator)
    headings = next(rows)[:_MOST_COLUMNS]
    if "name" not in (column_for(heading, importer) for heading in headings) and not column_for(headings[0], importer):
        headings[0] = "name"
    titles = (line.strip(',;\t|:" ') for line in text[:start].split("\n") if not line.startswith("sep="))
    result = Drafts([], [f"{excerpt(title)}, above the header" for title in titles if title])
    for cells in rows:
        filled = [cell for cell in cells if cell]
        if not filled or cells == headings:
            continue
        if len(filled) == 1 or key(filled[0]) in ("total", "totals", "sum", "grand_total", "subtotal", "average"):
            result.left_out.append(f"the row {excerpt(' '.join(filled))}, which is no combatant")
            continue
        filler = Filler(importer, shelves, Draft())
        read_row(filler, zip(headings, cells, strict=False))
        filler.finish()
        if any(cells[len(headings) :]):
            why = f"more cells than headings. Check each column, and put quotes around a cell that holds {separator!r}"
            filler.draft.puzzle(separator.join(cells[len(headings) :]), why)
        result.drafts.append(filler.draft)
        must_fit(len(result.drafts))
    if not result.drafts:
        raise Refusal("It is a roster's header with no combatant under it. Add a row for each.")
    return result


def _header(text: str, importer: Importer) -> tuple[int, str] | None:
    for line in islice(_LINE.finditer(text), _MOST_TITLE_LINES):
        for separator in ",;\t|:":
            if separator not in line[0] or len(line[0]) > 10_000:
                continue
            columns = [column_for(cell, importer) for cell in next(_reader(line[0], separator))[:_MOST_COLUMNS]]
            stats = [column.removeprefix("stat ") for column in columns if column.startswith("stat ")]
            named = "name" in columns and (len(stats) > 1 or "stats" in columns or len({*columns} - {""}) > 2)
            # Tabs and bars with no column of names are the grid of a stat block.
            if separator == "|" and _MARKDOWN_RULE.search(text):
                continue
            if named or (separator in ",;" and importer.enough(stats)):
                return line.start(), separator
    return None


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")


def _quotes_closed(text: str, separator: str) -> str:
    """A stray quote ends with its line, and does not swallow the rows after it."""
    edge, spaces = f"[^{separator}\n]", "" if separator == "\t" else " *+"
    whole, stray = f'(?:[^"]|"")*+"(?!{edge})', '(?:[^"\n]|"")*+$'
    return re.sub(
        f'(?m)(?<!{edge}){spaces}"(?:{whole}|({stray}))', lambda cell: cell[0] + '"' * (cell[1] is not None), text
    )


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    try:
        rows = [row for row in _reader(_quotes_closed(text, separator), separator) if any(row)]
    except csv.Error:
        raise Refusal("It has a cell that is far too long. Check that it is the right file.") from None
    for row in rows:
        yield [_as_typed(cell) for cell in row]


def _as_typed(cell: str) -> str:
    """Without the marks that keep a spreadsheet from making a date of 5/3."""
    cell = "\n".join(map(squeezed, cell.strip().split("\n")))
    if _EXPONENT.fullmatch(cell):
        return f"{float(cell.replace(',', '.')):g}"
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if re.match(r"'[-+=\d(]", cell) else cell
