"""The mouse. A click acts on what it is over, and a drag selects text."""

from textual import errors, events
from textual.geometry import Offset
from textual.screen import Screen
from textual.selection import Selection

from firefight.app.screen import clipboard
from firefight.app.screen.modes import ModeStack
from firefight.app.screen.widgets.pane import Pane
from firefight.app.screen.widgets.text_field import LINE


class Mouse:
    def __init__(self, screen: Screen[None], stack: ModeStack) -> None:
        self.screen, self.stack = screen, stack
        self.pressed: tuple[Pane, Offset] | None = None
        self._selecting: Pane | None = None

    def let_go(self) -> None:
        """Forget the press and the selection, since what was under the pointer has changed."""
        if self._selecting:
            self._selecting.select(None)
        self.pressed = self._selecting = None

    def take(self, event: events.MouseEvent) -> None:
        if isinstance(event, events.MouseMove | events.MouseUp):
            self._drag(event)
            return
        self.let_go()
        try:
            pane, region = self.screen.get_widget_at(event.screen_x, event.screen_y)
        except errors.NoWidget:
            return
        if not isinstance(pane, Pane):
            return
        at = event.screen_offset - region.offset
        if isinstance(event, events.MouseDown):
            self.pressed = pane, at
            self._point(pane, at, at, select=False)
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            self.stack.scroll(1 if isinstance(event, events.MouseScrollDown) else -1, pane.target_at(at))

    def _drag(self, event: events.MouseEvent) -> None:
        if not self.pressed:
            return
        (pane, start), released = self.pressed, isinstance(event, events.MouseUp)
        at = (event.screen_offset - pane.region.offset).clamp(*pane.size)
        self.pressed = None if released else self.pressed
        if self._point(pane, start, at, select=True):
            return
        if pane.copyable and (at != start or self._selecting):
            self._selecting = pane
            pane.select(Selection.from_offsets(start, at))
            if released:
                clipboard.copy(self.stack, pane.selected_text())
        elif released and (target := pane.target_at(start)):
            self.stack.click(target)

    def _point(self, pane: Pane, start: Offset, at: Offset, *, select: bool) -> bool:
        """True if the button went down in the line that is being typed."""
        line = self.stack.modes[-1].typed_line()
        if line is None or pane.target_at(start) != LINE:
            return False
        line.point(at.x - pane.start_of(LINE, start.y), select=select)
        return True
