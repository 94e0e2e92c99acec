"""What the annotations of the rules' frozen values say, and those values as plain data.

A field's annotation says all there is to know: `Annotated[int, between(0, 40), "Boxes marked"]` is a
type, any checks, and the line that the editor shows. Files, `set` and the editor all go by it.

A class may also declare `ALIASES` (other spellings of its keys), `IGNORED` (keys that are passed over),
`FIRST`, `FIRST_IF` and `ONLY_IF` (the fields that the editor shows, as `relevance.py` describes),
`SHORT` (the field that a bare value fills, or a word from `NAMED`) and `SHELF`
(where the library keeps its kind, so that an entry can be named instead of written out).
"""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

import attrs

from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key


def between(low: int, high: int) -> Callable[[int], int]:
    def check(number: int) -> int:
        if not low <= number <= high:
            raise Refusal(f"{number} is out of range. Use {low} to {high}.")
        return number

    return check


def _named(text: str) -> str:
    if not 0 < len(text) <= limits.NAME:
        raise Refusal(f"A name needs 1 to {limits.NAME} characters.")
    return text


class RatedOn(NamedTuple):
    """Marks a table of ratings that may also be a list of names from this shelf of the library."""

    shelf: str


class NamesWorth(NamedTuple):
    """Marks a table that may also be a list of names, each of which then has this number."""

    number: int


class TwoDeep(NamedTuple):
    """Marks a table in which `karate = { kick = 2 }` may stand for `karate_kick = 2`."""


class Refers(NamedTuple):
    """Marks a value that points at a combatant by their id or their name, or at a zone or a device."""

    by: Literal["id", "name", "zone", "device"]


class Mark(Enum):
    """Says in a field's annotation how the field is treated from one fight to the next."""

    THIS_FIGHT = auto()
    """It means nothing outside the fight in progress."""
    SET_UP = auto()
    """It is of this fight alone too, but says how the fight starts, and so belongs in prep."""
    THIS_LIFE = auto()
    """It follows a character from fight to fight, and is no part of a template."""
    ON_EVERY_SHEET = auto()
    """A new sheet replaces it, even a sheet that does not give it."""
    UNREMARKED = auto()
    """It is bookkeeping, left out when two states are compared in words."""
    WRITTEN = auto()
    """It is saved even when it is empty, because the steps in released saves expect it."""


THIS_FIGHT, SET_UP, THIS_LIFE, ON_EVERY_SHEET, UNREMARKED, WRITTEN = Mark


Name = Annotated[str, _named]
Key = Annotated[Name, key]
Id = Annotated[str, Refers("id")]
Count = Annotated[int, between(0, limits.NUMBER)]
Rating = Annotated[int, between(0, limits.RATING)]
Modifier = Annotated[int, between(-limits.RATING, limits.RATING)]


class Shape(NamedTuple):
    """An annotation taken apart."""

    form: Literal["record", "list", "map", "choice", "value"]
    base: Any
    parts: tuple[Any, ...]
    checks: tuple[Callable[[Any], Any], ...]
    about: str
    optional: bool
    shelf: str = ""
    blank: int | None = None
    two_deep: bool = False
    refers: str = ""


_SHAPES: dict[int, tuple[Any, Shape]] = {}
"""By identity, since hashing an annotation walks all of it. The annotation is kept, so that its id stays its own."""


def shape(kind: Any) -> Shape:
    if (known := _SHAPES.get(id(kind))) is None:
        known = _SHAPES[id(kind)] = kind, _taken_apart(kind)
    return known[1]


def _taken_apart(kind: Any) -> Shape:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        inner = shape(parts[0])
        about = [part for part in parts[1:] if isinstance(part, str)]
        checks = inner.checks + tuple(filter(callable, parts[1:]))
        shelf = next((part.shelf for part in parts[1:] if isinstance(part, RatedOn)), inner.shelf)
        blank = next((part.number for part in parts[1:] if isinstance(part, NamesWorth)), inner.blank)
        two_deep = inner.two_deep or any(isinstance(part, TwoDeep) for part in parts[1:])
        refers = next((part.by for part in parts[1:] if isinstance(part, Refers)), inner.refers)
        inner = inner._replace(blank=blank, two_deep=two_deep, shelf=shelf, refers=refers)
        return inner._replace(checks=checks, about=about[-1] if about else inner.about)
    if origin in (Union, UnionType):
        return shape(next(part for part in parts if part is not NoneType))._replace(optional=True)
    if origin is tuple:
        return Shape("list", tuple, parts[:1], (), "", False)
    if origin is Literal:
        return Shape("choice", str, parts, (), "", False)
    if origin is not None:
        return Shape("map", dict, parts, (), "", False)
    return Shape("record" if attrs.has(kind) else "value", kind, (), (), "", False)


def _per_class(function: Callable[[type], Mapping[str, Any]]) -> Callable[[type], Mapping[str, Any]]:
    return cache(function)


@_per_class
def fields(record: type) -> Mapping[str, Any]:
    """A field that takes no part in comparing two records is no part of their data either."""
    return {field.name: field.type for field in attrs.fields(record) if field.eq}


@_per_class
def defaults(record: type) -> Mapping[str, Any]:
    return {
        field.name: getattr(field.default, "factory", lambda field=field: field.default)()
        for field in attrs.fields(record)
        if field.eq and field.default is not attrs.NOTHING
    }


@_per_class
def required(record: type) -> Mapping[str, Any]:
    return {name: kind for name, kind in fields(record).items() if name not in defaults(record)}


@cache
def _marked(record: type, marks: tuple[Mark, ...]) -> tuple[str, ...]:
    declared = (field for base in record.__mro__ if attrs.has(base) for field in attrs.fields(base))
    return tuple({one.name: None for one in declared if any(mark in get_args(one.type) for mark in marks)})


def marked_fields(record: type, *marks: Mark) -> tuple[str, ...]:
    """The fields that have any of the marks, in this class or in one that it extends."""
    return _marked(record, marks)


@_per_class
def unwritten(record: type) -> Mapping[str, Any]:
    """The defaults that a file leaves out."""
    return {name: value for name, value in defaults(record).items() if name not in marked_fields(record, WRITTEN)}


def field_named(record: type, word: str) -> str | None:
    if word in fields(record):
        return word
    spellings = {name: name for name in fields(record)} | getattr(record, "ALIASES", {})
    wanted = key(word).replace("_", "")
    return next((name for spelling, name in spellings.items() if spelling.replace("_", "") == wanted), None)


OwnTags = Annotated[tuple[Key, ...], "Words of your own, for house rules to read"]
OwnNumbers = Annotated[Mapping[Key, Modifier], "Numbers of your own, for house rules to read"]


def exactly(count: int) -> Callable[[tuple[int, ...]], tuple[int, ...]]:
    def check(numbers: tuple[int, ...]) -> tuple[int, ...]:
        if len(numbers) != count:
            raise Refusal(f"This takes {count} numbers, not {len(numbers)}. Give one for each.")
        return numbers

    return check
