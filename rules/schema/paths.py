"""Reaching into a frozen value by a path of words, such as `weapons smg damage`."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

import attrs

from firefight.rules.schema.annotations import Shape, field_named, fields, shape
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import read
from firefight.rules.schema.words import pick, quoted, suggestion

T = TypeVar("T")
GONE = object()
"""What an edit returns to take an entry out of its list or table."""


def edited(value: T, path: Sequence[str], edit: Callable[[Any, Any], Any], kind: Any = None) -> T:
    """A copy in which `edit(annotation, old value)` has replaced whatever is at the path."""
    kind = kind or type(value)
    if not path:
        return edit(kind, value)  # type: ignore[no-any-return]
    wanted = shape(kind)
    new = _inside(value, path, edit, wanted)
    for check in wanted.checks:  # a table or a list may have rules of its own, beyond those of each entry
        new = check(new)
    return new  # type: ignore[no-any-return]


def _inside(old: Any, path: Sequence[str], edit: Callable[[Any, Any], Any], wanted: Shape) -> Any:
    word = path[0]
    if wanted.form == "record":
        old = read(wanted.base, {}) if old is None else old
        name = field_named(wanted.base, word)
        if name is None:
            raise Refusal(f"There is no field {quoted(word)}. {suggestion(word, fields(wanted.base))}")
        new = edited(getattr(old, name), path[1:], edit, fields(wanted.base)[name])
        return attrs.evolve(old, **{name: None if new is GONE else new})
    if wanted.form == "map":
        name = read(wanted.parts[0], word)
        entries = {**old, name: edited(old.get(name), path[1:], edit, wanted.parts[1])}
        return {name: entry for name, entry in entries.items() if entry is not GONE}
    if wanted.form == "list" and shape(wanted.parts[0]).form == "record":
        index = _position(old, word)
        items = (*old[:index], edited(old[index], path[1:], edit, wanted.parts[0]), *old[index + 1 :])
        return tuple(item for item in items if item is not GONE)
    raise Refusal(f"{quoted(word)} is one word too many. Put a value with spaces in quotes.")


def assigned(value: T, path: Sequence[str], raw: object) -> T:
    return edited(value, path, lambda kind, _: read(kind, raw))


def found(value: object, path: Sequence[str]) -> tuple[Any, Any]:
    """The annotation and the value at a path."""

    def look(kind: Any, old: Any) -> NoReturn:
        raise _Found(kind, old)

    try:
        edited(value, path, look)
    except _Found as there:
        return there.args
    raise AssertionError("every path ends in a look or a refusal")


class _Found(Exception):
    """Ends the walk, so that nothing is rebuilt or checked."""


def _position(items: Sequence[Any], word: str) -> int:
    if word.isdecimal() and len(word) < 5 and 0 < int(word) <= len(items):
        return int(word) - 1
    names = [getattr(item, "name", str(number)) for number, item in enumerate(items, 1)]
    return names.index(pick(word, names, "entry"))
