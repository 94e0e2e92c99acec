"""Which of a record's fields matter, going by the plain data that it has so far.

A class may declare three things. `FIRST` names the fields of its short form, in order; with none, the short form has
every field. `FIRST_IF` gives the conditions on which other fields join it. `ONLY_IF` gives the conditions without
which a field does not fit at all. A field that is needed, or that has a value, is in the short form in any case.
"""

from collections.abc import Callable, Mapping
from typing import Literal

from firefight.rules.schema.annotations import defaults, fields
from firefight.rules.schema.documents import Document, plain

Condition = Callable[[Document], object]
Conditions = Mapping[str, Condition]
Relevance = Literal["first", "more", "unfit"]


def has(*names: str) -> Condition:
    return lambda data: any(data.get(name) for name in names)


def lacks(*names: str) -> Condition:
    return lambda data: not has(*names)(data)


def among(name: str, *values: str) -> Condition:
    """The field has one of these values or, if it is a table, one of these keys."""
    return lambda data: any(one in data[name] if isinstance(data[name], dict) else one == data[name] for one in values)


def either(*conditions: Condition) -> Condition:
    return lambda data: any(condition(data) for condition in conditions)


def when(condition: Condition, *names: str) -> Conditions:
    return dict.fromkeys(names, condition)


def usual_data(record: type) -> Document:
    """Each field as it is while nothing is given for it."""
    usual = defaults(record)
    return {name: None if usual.get(name) is None else plain(usual[name]) for name in fields(record)}


def relevance(record: type, data: Document, names: list[str]) -> dict[str, Relevance]:
    usual = usual_data(record)
    whole = usual | data
    first_if, only_if = getattr(record, "FIRST_IF", {}), getattr(record, "ONLY_IF", {})

    def of(name: str) -> Relevance:
        if whole.get(name) != usual.get(name) or (name in usual and name not in defaults(record)):
            return "first"
        if name in only_if and not only_if[name](whole):
            return "unfit"
        is_first = name in getattr(record, "FIRST", names) or (name in first_if and first_if[name](whole))
        return "first" if is_first else "more"

    return {name: of(name) for name in names}
