"""Taking values out of JSON that may hold anything, and writing them down as the items of a block."""

import re
from collections.abc import Iterable
from typing import Any

from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key, whole_number
from firefight.saves.importers.findings import Block, Item
from firefight.saves.importers.text import excerpt, is_nothing, squeezed, tidy, unlinked

_MOST_ENTRIES = 400


class Table(dict[str, Any]):
    def __init__(self, pairs: Iterable[tuple[str, Any]] = ()) -> None:
        self._pairs = list(pairs)
        super().__init__((key(name), value) for name, value in self._pairs)

    def as_spelt(self) -> list[tuple[str, Any]]:
        """Return the pairs with their original keys, split into words: `DodgeEscape` is Dodge Escape."""
        return [(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name), value) for name, value in self._pairs[:_MOST_ENTRIES]]


def at(value: object, *path: str) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def table(value: object, *path: str) -> Table:
    found = at(value, *path)
    return found if isinstance(found, Table) else Table()


def as_text(value: object) -> str:
    if isinstance(value, dict):
        value = value.get("name") or value.get("gear")
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e9:
        value = int(value)
    if value is None or isinstance(value, dict | list):
        return ""
    return squeezed(unlinked(tidy(re.sub(r"</?\w[^<>]{0,200}+>", " ", str(value)[:900]))).replace("\0", ""))


def is_set(value: object) -> bool:
    return as_text(value).casefold() in ("true", "yes", "1")


def labelled(**details: object) -> str:
    """Write details as `Damage: 9M; Shots: 12`. Empty ones are left out, and a True one is only its label."""
    said = ((label, value is True, as_text(value)) for label, value in details.items() if value is not False)
    return "; ".join(label if flag else f"{label}: {text}" for label, flag, text in said if not is_nothing(text))


class Export:
    def __init__(self, name: str) -> None:
        self.items = [Item("handle", name)]
        self._vehicles: list[Block] = []

    def add(self, section: str, text: object, name: str = "", **more: Any) -> None:
        if (as_text(text) or name) and not (section == "stats" and not as_text(text)):
            self.items.append(Item(section, as_text(text), name=name, **more))

    def give(self, section: str, text: str, guess: str = "", **given: object) -> None:
        self.items.append(Item(section, text, given=given, guess=guess))

    def vehicle(self, name: str, ratings: str) -> None:
        """A vehicle that the character owns becomes a separate combatant."""
        self._vehicles.append((Item("handle", name), Item("vehicle", ratings)))

    def doubt(self, text: str, why: str) -> None:
        self.items.append(Item("other", text, doubt=f"{excerpt(text)}: {why}"))

    def spare(self, text: str, why: str) -> None:
        self.add("notes", text, guess=f"{text} is {why}")

    def number(self, value: object, what: str) -> int:
        try:
            return 0 if value in (None, "", False) or is_nothing(as_text(value) or "?") else whole_number(value)
        except Refusal:
            self.doubt(f"{what} {as_text(value)}", "not a number")
            return 0

    def is_number(self, value: object, what: str) -> bool:
        """A stat that is missing or mistyped is left out and reported, and never becomes a 0."""
        if not (rated := bool(re.fullmatch(r"[-+]?\d+", as_text(value)))):
            self.doubt(f"{what} {as_text(value)}", "not a number")
        return rated

    def skill(self, name: str, rating: object) -> None:
        """Programs list every skill there is, with 0 for those that are not known."""
        if name and (number := self.number(rating, name)):
            self.add("skills", number, name)

    def boxes(self, part: str, value: object) -> None:
        if boxes := self.number(value, part):
            self.add("stats", f"{part.title()} taken: {boxes}")

    def entries(self, value: object, *inner: str) -> list[Any]:
        """Return the value as a list. Some versions wrap a list in a table, and some give only its one entry."""
        if isinstance(value, dict):
            value = next((value[name] for name in (*inner, "items") if name in value), value)
        entries = value if isinstance(value, list) else [value] if value else []
        if len(entries) > _MOST_ENTRIES:
            self.doubt(f"a list of {len(entries):,}", f"only its first {_MOST_ENTRIES} entries are read")
        return entries[:_MOST_ENTRIES]

    def actor_items(self, actor: Document) -> list[tuple[str, str, Table]]:
        """Return each item's kind, name and fields. The fields include its id, by which other items point at it."""
        items = self.entries(actor.get("items"))
        for one in filter(system_of, items):
            system_of(one)["id"] = at(one, "id")
        return [(key(as_text(at(one, "type"))), as_text(one), system_of(one)) for one in items]

    def blocks(self) -> list[Block]:
        return [tuple(self.items), *self._vehicles]


def system_of(document: object) -> Table:
    """A Foundry actor or item keeps the game's fields under `system`, or under `data` in older versions."""
    return table(document, "system") or table(document, "data")
