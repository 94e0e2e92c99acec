"""A whole sheet or system, spelled out from its fields."""

from typing import Any

from firefight.app.screen.rows import Row, Span, wrap
from firefight.rules.schema.annotations import fields, shape
from firefight.rules.schema.documents import plain
from firefight.rules.schema.words import spoken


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


def sheet_rows(thing: object, width: int) -> list[Row]:
    """What the editor would offer, without the empty fields."""
    rows: list[Row] = []
    for name, value in plain(thing).items():
        if shape(fields(type(thing))[name]).about and name != "name" and value != {}:
            several = isinstance(value, list) and isinstance(value[0], dict)
            for n, item in enumerate(value if several else [value]):
                label = Span(f"{'' if n else spoken(name):<10} ", "dim")
                rows += wrap([label, Span(summary(item))], width, 13)
    return rows
