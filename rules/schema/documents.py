"""Values as plain data, ready for TOML or JSON."""

from collections.abc import Callable, Mapping
from typing import Any

from firefight.rules.schema.annotations import fields, unwritten
from firefight.rules.schema.words import key

Document = dict[str, Any]
Shelves = Callable[[str], Mapping[str, Document]]
"""The library: from a shelf's name to its entries, by `key` of their names."""


def plain(value: Any, *, whole: bool = False) -> Any:
    """Plain data for TOML. Defaults are left out, unless the `whole` record is wanted."""
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    usual = {} if whole else unwritten(type(value))
    return {
        name: plain(item)
        for name in fields(type(value))
        if (item := getattr(value, name)) is not None and (name not in usual or item != usual[name])
    }


def merged(base: Document, overrides: Document) -> Document:
    """`overrides` laid over `base`, table by table."""
    result = dict(base)
    for name, value in overrides.items():
        same = next((known for known in base if key(known) == key(name)), name)
        below = result.get(same)
        result[same] = merged(below, value) if isinstance(below, dict) and isinstance(value, dict) else value
    return result
