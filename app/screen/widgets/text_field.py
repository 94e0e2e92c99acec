"""One line of text being typed. Textual's Input does the editing, and the line is drawn among other spans."""

from rich.cells import chop_cells
from textual import actions
from textual.binding import Binding
from textual.widgets import Input
from textual.widgets.input import Selection

from firefight.app.screen.rows import Row, Span, Target, cells
from firefight.rules.schema import limits
from firefight.rules.schema.errors import printable

LINE: Target = ("line", 0)
"""What a click on the text means."""
CURSOR = "text solid cursor"

_ACTIONS = {
    **{binding.key: binding.action for binding in Binding.make_bindings(Input.BINDINGS)},
    **dict.fromkeys(("alt+b", "alt+left"), "cursor_left_word"),
    **dict.fromkeys(("alt+f", "alt+right"), "cursor_right_word"),
    **dict.fromkeys(("alt+backspace", "ctrl+backspace"), "delete_left_word"),
    **dict.fromkeys(("alt+d", "alt+delete", "ctrl+delete"), "delete_right_word"),
    "alt+shift+left": "cursor_left_word(True)",
    "alt+shift+right": "cursor_right_word(True)",
}
# Enter is the mode's, and the clipboard is the stack's.
EDITING_KEYS = {key: act for key, act in _ACTIONS.items() if act not in ("submit", "copy", "cut", "paste")}


class _UnmountedInput(Input):
    """Its value and selection are plain attributes, so an edit is complete before the next key is read."""

    value = ""
    selection = Selection.cursor(0)


class TypedLine:
    def __init__(self, text: str = "") -> None:
        self._input = _UnmountedInput()
        self._first = 0
        """The first character in view."""
        self.set(text)

    @property
    def text(self) -> str:
        return self._input.value

    @property
    def cursor(self) -> int:
        return self._input.cursor_position

    @property
    def selected(self) -> str:
        return self._input.selected_text

    def set(self, text: str) -> None:
        self._input.value = text
        self._input.cursor_position = len(text)

    def insert(self, text: str) -> None:
        self._input.replace(printable(text)[: 2 * limits.TEXT], *self._input.selection)

    def key(self, key: str) -> bool:
        """Return whether the key was an editing key."""
        if len(key) == 1 or key == "space":
            self.insert(" " if key == "space" else key)
        elif key in EDITING_KEYS:
            _, action, arguments = actions.parse(EDITING_KEYS[key])
            getattr(self._input, f"action_{action}")(*arguments)
            self._input.selection = self._input.validate_selection(self._input.selection)
        else:
            return False
        return True

    def point(self, cell: int, *, select: bool) -> None:
        """Move the cursor to a cell of the row, as the mouse does."""
        cell -= bool(self._first)  # the ellipsis
        passed = chop_cells(self.text[self._first :], cell)[:1] if cell > 0 else []
        index = self._first + (len("".join(passed)) if cell >= 0 else cell)
        start = self._input.selection.start if select else index
        self._input.selection = self._input.validate_selection(Selection(start, index))

    def row(self, width: int, style: str = "text") -> Row:
        """It scrolls only as far as keeps the cursor in view."""
        text, cursor = self.text + " ", self.cursor
        first = 0 if cells(text) <= width else max(min(self._first, cursor), cursor - width)
        while first < cursor and cells(text[first:cursor]) > width - 3:
            first += 1
        self._first = first
        start, end = sorted(self._input.selection)
        parts = (
            (("…" if first else "") + text[first:start], style),
            (text[max(first, start) : cursor], "accent solid"),
            (text[cursor], CURSOR),
            (text[cursor + 1 : min(end, first + width)], "accent solid"),
            (text[max(end, cursor + 1) : min(len(self.text), first + width)], style),
        )
        return [Span(part, look, LINE) for part, look in parts if part]
