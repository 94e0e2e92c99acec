"""Values as plain data, ready for TOML or JSON."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import compress
from operator import attrgetter, is_not
from typing import Any

from firefight.rules.schema.annotations import fields, unwritten
from firefight.rules.schema.words import key, spoken

_RUN = re.compile(r"[\d +-]+")
Document = dict[str, Any]
Shelves = Callable[[str], Mapping[str, Document]]
"""The library: from a shelf's name to its entries, by `key` of their names."""


def plain(value: Any, *, whole: bool = False) -> Any:
    """Plain data for TOML. Defaults are left out, unless the `whole` record is wanted."""
    if isinstance(value, (str, int, float)):
        return value
    if isinstance(value, (tuple, list)):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    if whole:
        return {name: plain(item) for name in fields(type(value)) if (item := getattr(value, name)) is not None}
    return {name: plain(item) for name, item in written(value).items()}


def written(record: Any, names: Iterable[str] | None = None) -> Document:
    """Those of a record's fields that a file holds, or those among `names`. The values are left as they are."""
    usual = unwritten(type(record)).get
    return {
        name: item
        for name in (fields(type(record)) if names is None else names)
        if (item := getattr(record, name)) is not None and item != usual(name)
    }


def fields_changed(old: Any, new: Any) -> list[str]:
    """The names of the fields whose values two records of a kind do not share."""
    kind: Any = type(new)
    values = _values_of(kind)
    return [*compress(fields(kind), map(is_not, values(old), values(new)))]


@cache
def _values_of(record: type) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*fields(record))


def merged(base: Document, overrides: Document) -> Document:
    """`overrides` laid over `base`, table by table. A table that is looked up by a number is replaced whole."""
    result = dict(base)
    for name, value in overrides.items():
        same = next((known for known in base if key(known) == key(name)), name)
        below = result.get(same)
        is_by_name = isinstance(below, dict) and isinstance(value, dict) and not any(map(_RUN.fullmatch, below))
        result[same] = merged(result[same], value) if is_by_name else value
    return result


def summary(value: Any) -> str:
    if isinstance(value, dict):
        name = [str(value["name"])] if "name" in value else []
        rest = ", ".join(
            spoken(word) if item is True else f"{spoken(word)} {summary(item)}"
            for word, item in value.items()
            if word != "name"
        )
        return f"{name[0]} ({rest})" if name and rest else name[0] if name else rest
    if isinstance(value, list | tuple):
        return ", ".join(map(summary, value))
    return "yes" if value is True else "no" if value is False else "" if value is None else str(value)
