"""Spellings and labels, which are data: the `words.toml` beside this file, and that of each game."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from firefight.rules.schema.documents import Document, merged
from firefight.saves.files.reading import read_shipped


def words(*spellings: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(spellings)})s?\b", re.I)


class Vocabulary:
    """A spelling is a regular expression. A table is a list of entries, each with its `words` and what they mean."""

    def __init__(self, beside: str) -> None:
        self.data = read_shipped(Path(beside).with_name("words.toml"))
        self.pattern, self.table = cache(self._pattern), cache(self._table)
        self.named = lru_cache(maxsize=4096)(self._named)

    def __getitem__(self, name: str) -> Any:
        return self.data[name]

    def either(self, name: str) -> str:
        spellings = self.data[name]
        return f"(?:{spellings if isinstance(spellings, str) else '|'.join(spellings)})"

    def _pattern(self, name: str) -> re.Pattern[str]:
        return words(self.either(name))

    def _table(self, name: str) -> list[tuple[re.Pattern[str], Document]]:
        entries = self.data.get(name, ())
        return [(words(entry["words"]), {k: v for k, v in entry.items() if k != "words"}) for entry in entries]

    def first(self, name: str, text: str) -> Document:
        return next((dict(meaning) for pattern, meaning in self.table(name) if pattern.search(text)), {})

    def every(self, name: str, text: str) -> Document:
        """Merge all the entries that match the text. Later entries override earlier ones."""
        found: Document = {}
        for pattern, meaning in self.table(name):
            found = merged(found, meaning) if pattern.search(text) else found
        return found

    def _named(self, name: str, label: str) -> str:
        """Return the meaning whose spelling matches the whole label, in a table from meanings to spellings."""
        return next((meaning for meaning, spelling in self[name].items() if _whole(spelling).fullmatch(label)), "")


@cache
def _whole(spelling: str) -> re.Pattern[str]:
    return re.compile(spelling, re.I)


WORDS = Vocabulary(__file__)
