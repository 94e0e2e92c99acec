"""A searchable list with a preview."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from firefight.app.screen.dock import Hint
from firefight.app.screen.modes import PAGES, Mode, ModeStack
from firefight.app.screen.rows import Row, Span, beside, cells, fit, padded, rule, styled, tall, window, with_scrollbar
from firefight.app.screen.widgets.text_field import TypedLine
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import closest


class Pick(NamedTuple):
    name: str
    then: Callable[[], object]
    detail: str = ""
    preview: Callable[[int], list[Row]] | None = None
    """It draws the preview at a given width."""
    key: str = ""


class Picker(Mode):
    def __init__(
        self,
        stack: ModeStack,
        title: str,
        items: Sequence[Pick],
        otherwise: Callable[[str], Pick | None] = lambda query: None,
    ) -> None:
        super().__init__(stack)
        self.title = title
        self.items = items
        self.otherwise = otherwise
        """One more item, made from what has been typed."""
        self.line = TypedLine()
        self.index = 0

    def shown(self) -> list[Pick]:
        query = self.line.text.casefold().strip()
        if not query:
            return list(self.items)
        found = [i for i in self.items if all(word in f"{i.name} {i.detail}".casefold() for word in query.split())]
        if query[-1].isdecimal():  # `guard 2` means that guard, and not Guard 1 with 2 grenades
            found = [item for item in found if query in f"{item.name} {item.detail}".casefold()] or found
        if not found and (meant := closest(query, (item.name for item in self.items), 0.8)):
            found = [item for item in self.items if item.name == meant]
        found.sort(key=lambda item: (not item.name.casefold().startswith(query), query not in item.name.casefold()))
        return [*found, *filter(None, [self.otherwise(self.line.text.strip())])]

    def key(self, key: str) -> None:
        shown = self.shown()
        moves = {"up": -1, "down": 1, "tab": 1, "shift+tab": -1, **PAGES}
        if key in moves:
            self.index = max(0, min(self.index + moves[key], len(shown) - 1))
        elif key == "escape":
            self.close()
        elif key == "enter" and shown:
            self.close()
            shown[self.index].then()
        elif self.line.key(key):
            self.index = 0

    def paste(self, text: str) -> None:
        self.line.insert(text)
        self.index = 0

    def click(self, kind: str, value: str | int) -> None:
        if kind == "item":
            self.index = int(value)
            self.key("enter")

    def hints(self) -> Sequence[Hint]:
        return (("enter", "choose"), ("↑↓", "move"), ("escape", "back"))

    def dock(self, width: int) -> list[Row]:
        return [[Span("Search ", "accent bold"), *self.line.row(width - 7)]]

    def draw(self, width: int, height: int) -> list[Row]:
        shown = self.shown()
        previews = any(item.preview for item in self.items)
        left = min(34, width * 3 // 10) if previews else width
        names = min(40, max((cells(item.name) for item in shown), default=0)) + 2
        seen = window(len(shown), height - 1, self.index)
        inner = left - (len(seen) < len(shown))
        rows = [
            styled(
                fit(_item_row(shown[n], names, brief=previews), inner),
                "on:selection" if n == self.index else "",
                ("item", n),
            )
            for n in seen
        ]
        rows = with_scrollbar(rows, seen, len(shown), left) or [[Span(" Nothing matches.", "dim")]]
        if previews and shown and (preview := shown[self.index].preview):
            try:
                right = preview(width - left - 2)
            except Refusal as refusal:
                right = [[Span(text, "warning")] for text in (refusal.cause, *refusal.details)]
            rows = beside((rows, left + 1), (padded(tall(right, height - 1)), width - left - 1))
        return [rule([Span(self.title, "accent bold")], width, [Span(str(len(shown)), "dim")]), *rows]


def _item_row(item: Pick, names: int, *, brief: bool) -> Row:
    if brief:
        return [Span(f" {item.name}")]
    return [*fit([Span(f" {item.name}")], names), *fit([Span(item.key, "accent bold")], 6), Span(item.detail, "dim")]
