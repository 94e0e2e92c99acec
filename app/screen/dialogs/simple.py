"""Small general modes: a question with a few answers, a line of text, a page to read."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from firefight.app.screen.dock import Hint
from firefight.app.screen.modes import Mode, ModeStack
from firefight.app.screen.rows import Row, Span, cells, padded, rule, with_scrollbar, wrap
from firefight.app.screen.widgets.text_field import TypedLine


class Option(NamedTuple):
    key: str
    label: str
    then: Callable[[], object]


class Choice(Mode):
    hint_rows = 2

    def __init__(self, stack: ModeStack, question: str, *options: Option) -> None:
        super().__init__(stack)
        self.question = question
        self.options = {option.key: option for option in options}

    def key(self, key: str) -> None:
        if key in self.options or key == "escape":
            self.close()
        if key in self.options:
            self.options[key].then()

    def hints(self) -> Sequence[Hint]:
        return [*((option.key, option.label) for option in self.options.values()), ("escape", "back")]

    def dock(self, width: int) -> list[Row]:
        return wrap([Span(self.question, "warning bold")], width) if self.question else []


class Page(Choice):
    """Rows to read, and perhaps to agree to."""

    def __init__(self, stack: ModeStack, title: str, content: Callable[[int], list[Row]], *options: Option) -> None:
        super().__init__(stack, "", *options)
        self.title = title
        self.content = content
        self.top = 0
        self._room = 10

    def key(self, key: str) -> None:
        moves = {"up": -1, "down": 1, "pageup": -self._room, "pagedown": self._room, "space": self._room}
        moves |= {"home": -self.top, "end": 10**9}
        if key in moves and key not in self.options:
            self.top = max(0, self.top + moves[key])
        else:
            super().key("escape" if key in ("q", "enter", "?") and key not in self.options else key)

    def hints(self) -> Sequence[Hint]:
        return [*super().hints(), ("↑↓", "scroll"), ("space", "next page")]

    def draw(self, width: int, height: int) -> list[Row]:
        rows, self._room = self.content(width - 2), max(1, height - 1)
        self.top = max(0, min(self.top, len(rows) - self._room))
        seen = range(self.top, min(len(rows), self.top + self._room))
        body = with_scrollbar(padded(rows[n] for n in seen), seen, len(rows), width)
        return [rule([Span(self.title, "accent bold")], width), *body]


class TextPrompt(Mode):
    """Stays open if `then` refuses the text."""

    def __init__(self, stack: ModeStack, label: str, then: Callable[[str], object], text: str = "") -> None:
        super().__init__(stack)
        self.label = label
        self.then = then
        self.line = TypedLine(text)

    def key(self, key: str) -> None:
        if key == "enter" and self.line.text.strip():
            self.then(self.line.text.strip())
        if key in ("enter", "escape") and self in self.stack.modes:
            self.close()
        self.line.key(key)

    def paste(self, text: str) -> None:
        self.line.insert(text)

    def hints(self) -> Sequence[Hint]:
        return (("enter", "done"), ("escape", "back"))

    def dock(self, width: int) -> list[Row]:
        return [[Span(f"{self.label} ", "accent bold"), *self.line.row(width - cells(self.label) - 1)]]
