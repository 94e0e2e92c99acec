"""What every widget here has in common: it draws its own rows, and repaints only those that changed."""

from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple, Protocol

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Region, Size
from textual.reactive import Reactive
from textual.selection import Selection
from textual.strip import Strip
from textual.widget import Widget

from firefight.app.screen.palette import ASCII, Palette
from firefight.app.screen.rows import Row, Span, Target, cells, fit, tall, width_of
from firefight.app.session.keymap import Keymap
from firefight.rules.fight.encounter import Encounter
from firefight.rules.schema.errors import printable
from firefight.saves.store.history import Step


class Painter(Protocol):
    """What a pane needs of the app around it."""

    palette: Palette

    def apology(self, width: int) -> list[Row]: ...


class Pane(Widget):
    """It is as large as the stylesheet makes it."""

    # A pane never scrolls, so a new size needs no second pass of the layout.
    virtual_size = Reactive(Size(0, 0), layout=False, repaint=False)
    floor: int | None = None
    """The row of the screen from which something else lies over it."""
    copyable = False
    """A drag of the mouse selects its text."""

    def __init__(self, painter: Painter, id: str | None = None) -> None:
        super().__init__(id=id)
        self.painter = painter
        self.rows: list[Row] = []
        self._strips: list[Strip] = []
        self._known: dict[tuple[Span, ...], Strip] = {}
        """A row that has only moved keeps its strip."""
        self._look: tuple[Palette, int] | None = None
        self._stale = True
        self._selected: Selection | None = None

    def draw(self, width: int, height: int) -> list[Row]:
        raise NotImplementedError

    def drawn(self, width: int, height: int) -> list[Row]:
        try:
            return self.draw(width, height)
        except Exception:
            return self.painter.apology(width)

    def repaint(self) -> None:
        self._stale = not self.size
        if self._stale:
            self.refresh()
        elif changed := self._redraw(self.size):
            self.refresh(*changed)

    def _redraw(self, size: Size) -> list[Region]:
        """Draw again, and return the regions that have changed."""
        look = self.painter.palette, size.width
        before, known = (self.rows, self._known) if look == self._look else ([], {})
        room = size.height if self.floor is None else max(0, min(size.height, self.floor - self.region.y))
        self.rows, self._look, self._stale = tall(self.drawn(size.width, room), size.height), look, False
        keys = [tuple(row) for row in self.rows]
        self._strips = [known.get(key) or _strip(row, *look) for key, row in zip(keys, self.rows, strict=True)]
        self._known = dict(zip(keys, self._strips, strict=True))
        starts = (
            (min(_unchanged_cells(old or [], new), size.width - 1), y)
            for y, (new, old) in enumerate(zip_longest(self.rows, before[: size.height]))
            if old != new
        )
        return [Region(x, y, size.width - x, 1) for x, y in starts]

    def render_lines(self, crop: Region) -> list[Strip]:
        """The strips are finished already, so they skip the widget's own styling pass."""
        size = self.size
        if self._stale or (self._look, len(self.rows)) != ((self.painter.palette, size.width), size.height):
            self._redraw(size)
        return [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]

    def render_line(self, y: int) -> Strip:
        before, selected, after = self._cut(y)
        return Strip.join([before, selected.apply_style(Style(reverse=True)), after]) if selected else before

    # The mouse

    def target_at(self, at: Offset) -> Target | None:
        x = at.x
        for span in self.rows[at.y] if 0 <= at.y < len(self.rows) and self.display and not self._stale else ():
            x -= cells(span.text)
            if x < 0:
                return span.click
        return None

    def start_of(self, target: Target, y: int) -> int:
        """The cell where a target begins in a row."""
        row = self.rows[y]
        return width_of(row[: next((n for n, span in enumerate(row) if span.click == target), 0)])

    def select(self, selection: Selection | None) -> None:
        if selection != self._selected:
            self._selected = selection
            self.refresh()

    def selected_text(self) -> str:
        return "\n".join(self._cut(y)[1].text.rstrip() for y in range(len(self.rows))).strip("\n")

    def _cut(self, y: int) -> tuple[Strip, Strip, Strip]:
        """A row before, in and after the selection."""
        strip = self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)
        if not (span := self._selected and self._selected.get_span(y)):
            return strip, _NOTHING, _NOTHING
        start, end = span[0], strip.cell_length if span[1] < 0 else span[1] + 1
        return strip.crop(0, start), strip.crop(start, end), strip.crop(end)


class Band(Pane):
    """It runs across the screen, and is as tall as its rows."""

    def __init__(self, painter: Painter, id: str | None = None) -> None:
        super().__init__(painter, id)
        self._wanted: list[Row] = []

    def show_rows(self, rows: list[Row]) -> int:
        """Show the rows, and return how many there are."""
        before, self._wanted = self._wanted, rows
        if len(rows) != len(before):
            self._stale = True
            self.refresh(layout=True)
        elif rows != before or (rows and self._look and self._look[0] != self.painter.palette):
            self.repaint()
        return len(rows)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._wanted)

    def draw(self, width: int, height: int) -> list[Row]:
        return self._wanted[-height:]


class PagePane(Pane):
    """A page that takes the stage: help, a list to pick from, the start screen."""

    copyable = True
    content: Callable[[int, int], list[Row]] | None = None

    def draw(self, width: int, height: int) -> list[Row]:
        return self.content(width, height) if self.content else []


_NOTHING = Strip([])


def _unchanged_cells(old: Row, new: Row) -> int:
    """What a row still starts with need not be sent again."""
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


class Board(NamedTuple):
    encounter: Encounter
    story: Callable[[], Iterable[Step]]
    """The steps, newest first."""
    keymap: Keymap
    selected: str
    marked: Sequence[str]
    """The ids of the combatants that a form points out, the most important last."""
    shift: int
    """How far the GM has moved the timeline along."""
    alarms: Sequence[str]
