"""An Excel workbook, as the text of each of its sheets."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date
from typing import Any

from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal

_MOST_UNPACKED = 5 * limits.FILE_BYTES
_MOST_ROWS, _MOST_COLUMNS = 5_000, 600


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/workbook" in data


def sheets(data: bytes) -> list[tuple[str, str]]:
    """Return each sheet's title and tab-separated cells. A hidden sheet has no text."""
    from openpyxl import load_workbook  # it takes longer to load than the rest of Firefight

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _MOST_UNPACKED:
            raise Refusal(f"It unpacks to more than {_MOST_UNPACKED // 1_000_000} MB. Save only the roster's sheet.")
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which are not wanted
            values, formulas = (load_workbook(io.BytesIO(data), read_only=True, data_only=one) for one in (True, False))
            return [(sheet.title, _text(sheet, formulas[sheet.title])) for sheet in values.worksheets]
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever zipfile, the XML parser and its own checks raise
        raise Refusal(f"It is a damaged workbook ({type(error).__name__}). Save it again, or as CSV.") from None


def _text(sheet: Any, formulas: Any) -> str:
    text = io.StringIO()
    if sheet.sheet_state == "visible":
        csv.writer(text, delimiter="\t", lineterminator="\n").writerows(_rows(sheet, formulas))
    return text.getvalue()


def _rows(sheet: Any, formulas: Any) -> Iterator[list[str]]:
    for one in (sheet, formulas):
        one.reset_dimensions()  # some programs write them wrongly
    for number, (row, typed) in enumerate(zip(sheet.values, formulas.values, strict=True), 1):
        cells = [_cell(value, formula) for value, formula in zip(row, typed, strict=True)]
        if any(cells[_MOST_COLUMNS:]) or (number > _MOST_ROWS and any(cells)):
            raise Refusal(f"It has cells past row {_MOST_ROWS:,} or column {_MOST_COLUMNS}. Save only the roster.")
        if any(cells):
            yield cells[:_MOST_COLUMNS]


def _cell(value: object, typed: object) -> str:
    if isinstance(value, date):
        return f"{value:%d-%b}"
    if value is None:
        return "(a formula that was never worked out)" if str(typed).startswith("=") else ""
    return f"{value:g}" if isinstance(value, float) else str(value)
