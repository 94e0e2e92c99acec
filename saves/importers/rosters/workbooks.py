"""An Excel workbook, as the text of each of its sheets."""

import csv
import io
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from datetime import date
from importlib import import_module
from typing import Any, NamedTuple

from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.saves.importers.text import excerpt

_MOST_UNPACKED = 5 * limits.FILE_BYTES
_MOST_ROWS, _MOST_COLUMNS = 5_000, 600
_MOST_TAGS, _MOST_MERGES = 200_000, 5_000
_TRUE = ("1", "true")
_NEVER_WORKED_OUT = "(a formula that was never worked out)"
_Rows = dict[int, dict[int, str]]


class Sheet(NamedTuple):
    title: str
    text: str
    """Its cells, separated by tabs. A hidden sheet has none."""
    left_out: list[str]


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/workbook" in data


def sheets(data: bytes) -> list[Sheet]:
    from openpyxl import load_workbook  # it takes longer to load than the rest of Firefight

    try:
        parts = zipfile.ZipFile(io.BytesIO(data))
        if sum(part.file_size for part in parts.infolist()) > _MOST_UNPACKED:
            raise Refusal(f"It unpacks to more than {_MOST_UNPACKED // 1_000_000} MB. Save only the roster's sheet.")
        if sum(parts.read(name).count(b"<") for name in parts.namelist() if name.endswith(".xml")) > _MOST_TAGS:
            raise Refusal("It has far too many cells, counting empty ones with a format. Save the roster as CSV.")
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not wanted
            return [_sheet(sheet) for sheet in load_workbook(io.BytesIO(data), read_only=True).worksheets]
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile, the XML parser and its own checks raise
        raise Refusal(f"It is a damaged workbook ({type(error).__name__}). Save it again, or as CSV.") from None


def _sheet(sheet: Any) -> Sheet:
    if sheet.sheet_state != "visible":
        return Sheet(sheet.title, "", [])
    parser, rows = _parsed(sheet, values=True)
    if b"f>" in sheet._get_source().read():
        for number, row in _parsed(sheet, values=False)[1].items():
            never = {column: _NEVER_WORKED_OUT for column, typed in row.items() if typed.startswith("=")}
            rows[number] = never | rows.get(number, {})
    if any(number > _MOST_ROWS or max(row, default=0) > _MOST_COLUMNS for number, row in rows.items()):
        raise Refusal(f"It has cells past row {_MOST_ROWS:,} or column {_MOST_COLUMNS}. Save only the roster.")
    _unmerge(rows, parser.merged_cells.mergeCell if parser.merged_cells else ())
    hidden = [number for number in sorted(rows) if parser.row_dimensions.get(str(number), {}).get("hidden") in _TRUE]
    text, used = io.StringIO(), sorted({column for row in rows.values() for column in row})
    shown = (rows[number] for number in sorted(rows.keys() - hidden))
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows(
        [row.get(column, "") for column in used] for row in shown
    )
    starts = ((number, " ".join(rows[number].values())) for number in hidden)
    return Sheet(sheet.title, text.getvalue(), [f"row {n}, {excerpt(row, 30)}, which is hidden" for n, row in starts])


def _parsed(sheet: Any, *, values: bool) -> tuple[Any, _Rows]:
    """openpyxl's own rows are padded out to the last cell and know nothing of merging, so its parser is used."""
    parser_for = import_module("openpyxl.worksheet._reader").WorkSheetParser
    book = sheet.parent
    parser = parser_for(sheet._get_source(), sheet._shared_strings, values, book.epoch, book._date_formats)
    rows = {
        number: {cell["column"]: text for cell in cells if (text := _cell(cell["value"]))}
        for number, cells in parser.parse()
    }
    return parser, {number: row for number, row in rows.items() if row}


def _unmerge(rows: _Rows, merges: Sequence[Any]) -> None:
    """A merged cell holds for all that it covers. Rows that share most of their cells are one combatant."""
    if len(merges) > _MOST_MERGES:
        raise Refusal(f"It has more than {_MOST_MERGES:,} merged cells. Unmerge them, or save only the roster.")
    numbers, used = sorted(rows), {column for row in rows.values() for column in row}
    spans = Counter((merge.min_row, merge.max_row) for merge in merges)
    for (top, bottom), shared in spans.items():
        if shared * 2 > len(rows.get(top, ())) > 2:
            for number in numbers[bisect_right(numbers, top) : bisect_right(numbers, bottom)]:
                for column, text in rows.pop(number, {}).items():
                    rows[top][column] = f"{rows[top].get(column, '')}\n{text}".strip()
    room = _MOST_TAGS
    for merge in merges:
        if not (text := rows.get(merge.min_row, {}).get(merge.min_col, "")):
            continue
        # A title is merged across the sheet only for its looks.
        across = len(rows[merge.min_row]) > 1
        columns = [one for one in used if merge.min_col <= one <= (merge.max_col if across else merge.min_col)]
        for number in numbers[bisect_left(numbers, merge.min_row) : bisect_right(numbers, merge.max_row)]:
            if (room := room - len(columns)) < 0:
                raise Refusal("Its merged cells cover far too much. Unmerge them, or save only the roster.")
            rows.get(number, {}).update(dict.fromkeys(columns, text))


def _cell(value: object) -> str:
    if isinstance(value, date):
        return f"{value:%d-%b}"
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
