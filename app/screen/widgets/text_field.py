"""One line of text being typed."""

from firefight.app.screen.rows import Row, Span, cells
from firefight.rules.schema import limits
from firefight.rules.schema.errors import printable


class TypedLine:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self.cursor = text, len(text)

    def insert(self, text: str) -> None:
        text = printable(text)[: 2 * limits.TEXT]
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def key(self, key: str) -> bool:
        """False if the key is not for editing."""
        before = self.text[: self.cursor]
        moves = {"left": self.cursor - 1, "right": self.cursor + 1, "home": 0, "ctrl+a": 0}
        moves |= {"end": len(self.text), "ctrl+e": len(self.text)}
        cuts = {"backspace": self.cursor - 1, "ctrl+u": 0, "ctrl+w": before.rstrip().rfind(" ") + 1}
        if len(key) == 1 or key == "space":
            self.insert(" " if key == "space" else key)
        elif key in moves:
            self.cursor = max(0, min(moves[key], len(self.text)))
        elif key in cuts:
            start = max(0, cuts[key])
            self.text, self.cursor = before[:start] + self.text[self.cursor :], start
        elif key == "delete":
            self.text = before + self.text[self.cursor + 1 :]
        else:
            return False
        return True

    def row(self, width: int, style: str = "text") -> Row:
        before = self.text[max(0, self.cursor - width) : self.cursor]
        while before and cells(before) > width - 3:
            before = before[1:]
        start = "…" * (len(before) < self.cursor)
        under, after = self.text[self.cursor : self.cursor + 1] or " ", self.text[self.cursor + 1 : self.cursor + width]
        return [Span(start + before, style), Span(under, "text solid"), Span(after, style)]
