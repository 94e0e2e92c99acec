"""Work that can take long. It is a generator, so whoever runs it can show how far it is, or give it up."""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Progress(NamedTuple):
    doing: str
    done: int
    total: int
    """0 if it is not known."""


Work = Generator[Progress, None, T]
"""It changes nothing until it has yielded for the last time."""


def finished(work: Work[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
