"""Runs of numbers such as `2-3` or `27+`, by which tables are looked up."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Annotated, TypeVar

from firefight.rules.schema import limits
from firefight.rules.schema.annotations import Modifier
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import quoted

T = TypeVar("T")
_SPAN = re.compile(r"(\d{1,4})(?: ?(?:-|–|to) ?(\d{1,4})|( ?\+))?")


@lru_cache(maxsize=512)
def span(text: str) -> range:
    match = _SPAN.fullmatch(text.strip())
    numbers = range(int(match[1]), int(limits.MONEY if match[3] else match[2] or match[1]) + 1) if match else range(0)
    if not numbers:
        raise Refusal(f"{quoted(text)} is no run of numbers. Write one such as 7, 2-3 or 11+.")
    return numbers


def span_text(text: str) -> str:
    numbers = span(text)
    return f"{numbers[0]}+" if numbers[-1] == limits.MONEY else _run(numbers[0], numbers[-1])


def _run(first: int, last: int) -> str:
    return f"{first}-{last}" if last > first else str(first)


def must_cover(spans: Iterable[str], lowest: int, highest: int) -> None:
    """Refuse a gap, an overlap, or a row that could never come up."""
    due = lowest
    for numbers in sorted(map(span, spans), key=lambda numbers: numbers[0]):
        if numbers[0] > highest or numbers[-1] < lowest:
            raise Refusal(f"The row at {numbers[0]} can never come up. Use {lowest} to {highest}.")
        if numbers[0] > due:
            raise Refusal(f"There is a gap: no row is for {_run(due, numbers[0] - 1)}. Widen a row, or add one.")
        if lowest < due > numbers[0]:
            raise Refusal(f"Two rows overlap at {max(numbers[0], lowest)}. Narrow one of them.")
        due = numbers[-1] + 1
    if due <= highest:
        missing = f"{due}+" if highest == limits.MONEY else _run(due, highest)
        raise Refusal(f"There is a gap: no row is for {missing}. Widen a row, or add one.")


def _whole(table: Mapping[str, T]) -> Mapping[str, T]:
    must_cover(table, 0, limits.MONEY)
    return table


def in_span(table: Mapping[str, T], number: int) -> T:
    for text, value in table.items():
        if number in span(text):
            return value
    raise AssertionError("a table is checked for gaps when it is read")


SpanText = Annotated[str, span_text]
BySpan = Annotated[Mapping[SpanText, Modifier], _whole]
"""A number for each of 0 and up, such as `{ "0-4" = 5, "5+" = 0 }`."""
