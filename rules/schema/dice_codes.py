"""Reading and writing dice codes."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import quoted

_PART = re.compile(r"([+-])(?:(\d{0,9})d(\d{1,9})|(\d{1,9}))")
_SCALED = re.compile(r"(.+?)(?:([x*×/])(\d{1,4}))?")


class Dice(NamedTuple):
    """`2d6+1d3+1` is sides (6, 6, 3) plus 1. Scaling comes last, and `1d6/2` rounds up."""

    sides: tuple[int, ...]
    plus: int = 0
    times: int = 1
    over: int = 1

    def total(self, pips: int) -> int:
        return -(-(pips + self.plus) * self.times // self.over)

    @property
    def slip(self) -> str:
        """`2x6` reads as a flat 12, and is far likelier a slip for 2d6."""
        return (
            f"{self} has no dice. Write {self.plus}d{self.times}, or {self.total(0)}"
            if not self.sides and self.times > 1
            else ""
        )

    def __str__(self) -> str:
        plus = f"{self.plus:+}" if self.plus and self.sides else "" if self.sides else str(self.plus)
        scale = f"x{self.times}" if self.times != 1 else f"/{self.over}" if self.over != 1 else ""
        return dice_name(self.sides) + plus + scale


def dice_name(sides: Sequence[int]) -> str:
    return "+".join(f"{len(list(run))}d{size}" for size, run in groupby(sides))


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Dice:
    unreadable = Refusal(f"{quoted(text)} is not a dice code. Write one such as 2d6+3.")
    if re.search(r"\d\s+\d", text):
        raise unreadable
    code = "".join(text.casefold().split()).replace("−", "-").replace("–", "-")
    code = re.sub(r"^(?:1/2|½)(d\d+)$", r"1\1/2", code)
    scaled = _SCALED.fullmatch(code) if len(code) < 1000 else None
    if not scaled or int(scaled[3] or 1) == 0:
        raise unreadable
    body = scaled[1] if scaled[1][0] in "+-" else "+" + scaled[1]
    if _PART.sub("", body):
        raise unreadable
    sides: list[int] = []
    plus = 0
    for sign, count, size, number in _PART.findall(body):
        if number:
            plus += int(sign + number)
        elif sign == "-" or not int(count or 1) or not 2 <= int(size) <= limits.SIDES:
            raise Refusal(f"{quoted(text)} cannot be rolled. Add one or more dice of 2 to {limits.SIDES} sides.")
        elif len(sides) + int(count or 1) > limits.DICE:
            raise Refusal(f"{quoted(text)} has too many dice. Use at most {limits.DICE}.")
        else:
            sides += [int(size)] * int(count or 1)
    if abs(plus) > limits.NUMBER:
        raise Refusal(f"{quoted(text)} adds too much. Use at most {limits.NUMBER}.")
    scale = int(scaled[3] or 1)
    return Dice(tuple(sides), plus, 1 if scaled[2] == "/" else scale, scale if scaled[2] == "/" else 1)


def dice_code(text: str) -> str:
    return str(parse_dice(text))
