"""Rows of styled text, measured in terminal cells. Nothing here reads markup, so users' text stays text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

Target = tuple[str, str | int]
"""What a click means, such as ("key", "a") or ("who", "C")."""


class Span(NamedTuple):
    text: str
    style: str = "text"
    """Roles of the theme and attributes, such as `wound bold` or `dim on:bar`."""
    click: Target | None = None


Row = list[Span]


cells = lru_cache(maxsize=4096)(cell_len)
_text_of = itemgetter(0)


def width_of(row: Iterable[Span]) -> int:
    return sum(map(cells, map(_text_of, row)))  # the hottest line of a paint


def clip(text: str, width: int) -> str:
    return text if cells(text) <= width else set_cell_size(text, width - 1) + "…" if width > 0 else ""


def clipped(row: Iterable[Span], width: int) -> Row:
    row = list(row)
    if width_of(row) <= width:
        return row
    kept: Row = []
    for span in row:
        if cells(span.text) >= width:
            return [*kept, span._replace(text=clip(span.text + " ", width))]
        kept.append(span)
        width -= cells(span.text)
    return kept


def fit(row: Iterable[Span], width: int, fill: str = " ", style: str = "text") -> Row:
    """Pad or clip the row to exactly this width."""
    row = list(row)
    spare = width - width_of(row)
    return row if not spare else [*row, Span(fill * spare, style)] if spare > 0 else clipped(row, width)


def spread(left: Row, right: Row, width: int, fill: str = " ", style: str = "text") -> Row:
    """Put one part at each end of a row. The left one is clipped first."""
    right = clipped(right, width)
    return [*fit(left, width - width_of(right), fill, style), *right]


def styled(row: Iterable[Span], extra: str = "", click: Target | None = None) -> Row:
    return [Span(span.text, f"{span.style} {extra}" if extra else span.style, span.click or click) for span in row]


def joined(parts: Iterable[Row], gap: str = "  ") -> Row:
    row: Row = []
    for part in filter(None, parts):
        row += [Span(gap, "dim"), *part] if row else part
    return row


def wrap(row: Row, width: int, indent: int = 0) -> list[Row]:
    """Break at spaces, except in a span styled `unbroken`, and indent the rows after the first."""
    if width_of(row) <= width:
        return [row]
    indent, width = min(indent, width // 2), max(width, 4)
    rows: list[Row] = [[]]
    room = width
    for span in row:
        whole = span.style.endswith("unbroken") and cells(span.text) <= width - indent
        for word in [span.text] if whole else re.findall(r"\S+\s*|\s+", span.text):
            for piece in chop_cells(word, width - indent) if cells(word) > width - indent else [word]:
                if cells(piece.rstrip()) > room:
                    rows.append([Span(" " * indent)])
                    room = width - indent
                piece = piece if cells(piece) <= room else piece.rstrip()
                last = rows[-1][-1] if rows[-1] else None
                if last and last[1:] == span[1:]:
                    rows[-1][-1] = Span(last.text + piece, span.style, span.click)
                else:
                    rows[-1].append(Span(piece, span.style, span.click))
                room = max(0, room - cells(piece))
    return rows


def flow(parts: Iterable[Row], width: int, gap: str = "  ") -> list[Row]:
    """Whole parts side by side, on as many rows as they need."""
    rows: list[Row] = []
    for part in parts:
        if rows and width_of(rows[-1]) + len(gap) + width_of(part) <= width:
            rows[-1] += [Span(gap), *part]
        else:
            rows.append(list(part))
    return rows


def tall(rows: Sequence[Row], height: int) -> list[Row]:
    return [*rows[: max(0, height)], *([] for _ in range(height - len(rows)))]


def beside(*columns: tuple[Sequence[Row], int]) -> list[Row]:
    """Blocks side by side, each at its own width."""
    return [
        [span for row, (_, width) in zip(parts, columns, strict=True) for span in fit(row or (), width)]
        for parts in zip_longest(*(rows for rows, _ in columns))
    ]


def padded(rows: Iterable[Row]) -> list[Row]:
    return [[Span(" "), *row] for row in rows]


def rule(title: Row, width: int, right: Row | None = None) -> Row:
    start = [Span("─ ", "faint"), *title, Span(" ")] if title else []
    return spread(start, [Span(" "), *right, Span(" ─", "faint")] if right else [], width, "─", "faint")


def boxed(
    body: Sequence[Row], width: int, title: Row, corner: Row, foot: Row, style: str, *, heavy: bool = False
) -> list[Row]:
    """A frame with a title, something in its top right corner, and something along its foot."""
    top_left, top_right, bottom_left, bottom_right, across, down = "┏┓┗┛━┃" if heavy else "╭╮╰╯─│"

    def edge(start: str, left: Row, right: Row, end: str) -> Row:
        left = [Span(" "), *clipped(left, width - 4), Span(" ")] if left else []
        room = width - 5 - width_of(left)
        right = [Span(" "), *clipped(right, room), Span(" ")] if right and room > 3 else []
        return [Span(start, style), *spread(left, right, width - 2, across, style), Span(end, style)]

    sides = ([Span(f"{down} ", style), *fit(row, width - 4), Span(f" {down}", style)] for row in body)
    return [edge(top_left, title, corner, top_right), *sides, edge(bottom_left, foot, [], bottom_right)]


def window(length: int, room: int, focus: int) -> range:
    """Return the range of items to show, so that the focused one stays in view."""
    start = max(0, min(focus - room // 2, length - room))
    return range(start, min(length, start + max(room, 0)))


def with_scrollbar(rows: Sequence[Row], shown: range, length: int, width: int) -> list[Row]:
    """The rows show part of a longer list. A click above or below the thumb turns a page."""
    if len(shown) >= length or not rows:
        return list(rows)
    size = max(1, len(rows) * len(shown) // length)
    top = -(-(len(rows) - size) * shown.start // (length - len(shown)))
    above, below = (Span("│", "faint", ("key", key)) for key in ("pageup", "pagedown"))
    bar = [*[above] * top, *[Span("┃", "accent")] * size, *[below] * len(rows)]
    return [[*fit(row, width - 1), part] for row, part in zip(rows, bar, strict=False)]


def scrolled(rows: Sequence[Row], width: int, room: int, focus: int) -> list[Row]:
    shown = window(len(rows), room, focus)
    return with_scrollbar(rows[shown.start : shown.stop], shown, len(rows), width)


def columns(table: Sequence[Sequence[str]]) -> list[Row]:
    """Aligned cells, the first row being their headings."""
    widths = [max(map(cells, column)) for column in zip_longest(*table, fillvalue="")]
    return [
        [Span(set_cell_size(cell, width + 2), "text" if n else "dim") for cell, width in zip(row, widths, strict=False)]
        for n, row in enumerate(table)
    ]
