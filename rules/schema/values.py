"""Frozen values: changing one, which is the commonest thing that the rules do, and caching by one."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from attrs import evolve

T = TypeVar("T")
Values = TypeVarTuple("Values")
_new, _set = object.__new__, object.__setattr__


def changed(value: T, **changes: Any) -> T:
    """As `attrs.evolve`. A class with `slots=False` is copied whole, which for a sheet is ten times as quick."""
    kind = type(value)
    if "__slots__" not in kind.__dict__ and len(fields := value.__dict__ | changes) == len(value.__dict__):
        new = _new(kind)
        _set(new, "__dict__", fields)
        return new
    return evolve(value, **changes)  # type: ignore[misc]


def cached_by_identity(most: int) -> Callable[[Callable[[*Values], T]], Callable[[*Values], T]]:
    """Cache a function of frozen values by which objects they are. What an action leaves alone is the same object."""

    def decorate(function: Callable[[*Values], T]) -> Callable[[*Values], T]:
        known: dict[tuple[int, ...], tuple[T, object]] = {}

        @wraps(function)
        def cached(*values: *Values) -> T:
            found = known.get(ids := tuple(map(id, values)))
            if found is None:
                if len(known) >= most:
                    known.clear()
                found = known[ids] = function(*values), values  # the values are kept, so that their ids stay theirs
            return found[0]

        return cached

    return decorate
