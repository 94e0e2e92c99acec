"""The widgets on the screen, and handing each its part of what the modes have to show."""

from textual.app import ComposeResult
from textual.containers import Container
from textual.geometry import Size
from textual.screen import Screen

from firefight.app.screen.modes import ModeStack
from firefight.app.screen.widgets.combatant_panels import CombatantPanels
from firefight.app.screen.widgets.field_strip import FieldStrip
from firefight.app.screen.widgets.log import Log
from firefight.app.screen.widgets.pane import Band, PagePane, Pane
from firefight.app.screen.widgets.tally_meter import TallyMeter
from firefight.app.screen.widgets.timeline import Timeline

_SIDE_BY_SIDE = 100
"""From this width on, the log is beside the panels and not under them."""
_USUAL_DOCK = 2
"""The status line and the key hints."""


class Layout(Screen[None]):
    def __init__(self, stack: ModeStack) -> None:
        super().__init__()
        self.stack = stack
        self.heading, self.dock = Band(stack, "heading"), Band(stack, "dock")
        self.timeline, self.panels, self.story = Timeline(stack), CombatantPanels(stack), Log(stack)
        self.field = FieldStrip(stack)
        self.stage = Container(self.panels, self.story, id="stage")
        self.page, self.meter = PagePane(stack), TallyMeter(stack)

    def compose(self) -> ComposeResult:
        yield from (self.heading, self.timeline, self.field, self.stage, self.page, self.meter, self.dock)

    def paint(self, size: Size) -> None:
        try:
            self._paint(size)
        except Exception:
            self.dock.show_rows(self.stack.apology(size.width))

    def _paint(self, size: Size) -> None:
        view = self.stack.view
        heading, board, page, dock = view.heading(size.width), view.board(), self.stack.page(), self.stack.dock(*size)
        self.page.content = page
        self.stage.set_class(size.width >= _SIDE_BY_SIDE, "-wide")
        self.heading.show_rows(heading)
        floor = size.height - self.meter.show(board, size, is_under_a_page=bool(page)) - self.dock.show_rows(dock)
        self.page.display = bool(page)
        for part in (self.stage, self.timeline, self.field, self.panels, self.story):
            part.display = not page
        showing: list[Pane] = [self.page]
        if board and not page:
            self.timeline.show(board, size)
            self.field.show(board, size)
            self.panels.show(board, covered=max(0, len(dock) - _USUAL_DOCK))
            self.story.board = board
            showing = [self.panels, self.story]
        for pane in showing:
            pane.floor = floor
            pane.repaint()
