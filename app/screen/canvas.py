"""The one widget: it shows rows, and repaints only those that changed."""

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from firefight.app.screen.palette import ASCII, Palette
from firefight.app.screen.rows import Row, Target, cells, fit, width_of
from firefight.rules.schema.errors import printable


class Canvas(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row] = []
        self._strips: list[Strip] = []
        self._look: tuple[Palette, int] | None = None

    def show(self, rows: list[Row], palette: Palette, width: int) -> None:
        known = list(zip(self.rows, self._strips, strict=True)) if self._look == (palette, width) else []
        changed = [y for y, row in enumerate(rows) if y >= len(known) or known[y][0] != row]
        strips = [strip for _, strip in known[: len(rows)]]
        for y in changed:
            strips[y : y + 1] = [_strip(rows[y], palette, width)]
        self.rows, self._strips, self._look = rows, strips, (palette, width)
        starts = {y: _unchanged_cells(known[y][0], rows[y]) if y < len(known) else 0 for y in changed}
        if regions := [Region(x, y, width - x, 1) for y, x in starts.items() if x < width]:
            self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        """The strips are finished already, so they skip the widget's own styling pass."""
        return [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)

    def target_at(self, x: int, y: int) -> Target | None:
        for span in self.rows[y] if 0 <= y < len(self.rows) else ():
            x -= cells(span.text)
            if x < 0:
                return span.click
        return None


def _unchanged_cells(old: Row, new: Row) -> int:
    """When only the log has moved, the roster beside it need not be sent again."""
    same = next((n for n, (was, now) in enumerate(zip(old, new, strict=False)) if was != now), 0)
    return width_of(new[:same])


def _strip(row: Row, palette: Palette, width: int) -> Strip:
    """Neighbours of one style are merged, since every segment costs the terminal an escape sequence."""
    runs: list[tuple[str, str]] = []
    for text, style, _ in fit(row, width):
        if runs and (runs[-1][1] == style or (style == "text" and text.isspace() and _is_plain(runs[-1][1]))):
            runs[-1] = (runs[-1][0] + text, runs[-1][1])
        elif text:
            runs.append((text, style))
    glyphs = ASCII if palette.ascii_only else None
    return Strip([Segment(printable(t.translate(glyphs) if glyphs else t), palette.style(s)) for t, s in runs], width)


def _is_plain(style: str) -> bool:
    return "on:" not in style and "solid" not in style
