"""Damage codes such as `9M`, and staging."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from firefight.rules.fight.house import NO_FACTS, Facts
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import quoted

LEVELS = ("nothing", "Light", "Moderate", "Serious", "Deadly")
DEADLY = 4
MISS = -1
"""In place of a level, for an attack that does not connect."""
_CODE = re.compile(
    r"(?:(?P<power>\d{1,3})|\(?str(?P<plus>[-+]\d{1,2})?\)?)(?P<level>[lmsd])"
    r"(?P<marks>(?:\(?stun\)?|\(f\)|\(-\d{1,2}/(?:0?\.5|1)?m\))*)"
)
_FALLOFF = re.compile(r"\(-(\d+)/(\d?\.5|1)?m\)")


class Damage(NamedTuple):
    power: int
    level: int
    stun: bool = False
    strength: bool = False
    """Power is added to the wielder's Strength."""
    flechette: bool = False
    falloff: float = 0
    """Power lost for each metre."""

    def __str__(self) -> str:
        power = f"(STR{self.power:+})".replace("+0", "") if self.strength else str(self.power)
        falloff = f" (-{self.falloff:g}/m)" if self.falloff else ""
        marks = ("(f)" if self.flechette else "") + (" Stun" if self.stun else "")
        return f"{power}{LEVELS[self.level][0]}{marks}{falloff}"


def raised(level: int, levels: int) -> int:
    """A weapon's level, changed before any test: never below Light or past Deadly."""
    return max(1, min(DEADLY, level + levels))


def level_of(letter: str) -> int:
    return "LMSD".index(letter.upper()) + 1


def staged(level: int, net: int) -> int:
    """One level for each full 2 successes, up or down. Below Light is nothing, for good, and Deadly is the top."""
    return max(0, min(DEADLY, level + int(net / 2))) if level else 0


@lru_cache(maxsize=256)
def parse_damage(text: str) -> tuple[Damage, ...]:
    """Each code of `9M/7M`, the first being the one in use. None at all for prose such as `Special`."""
    code = "".join(text.casefold().split()).replace("−", "-").replace("–", "-")
    if not code or len(code) > 200:
        raise Refusal("A damage code needs 1 to 200 characters. Write one such as 9M.")
    matches = [_CODE.fullmatch(part) for part in re.split(r"/(?![\d.]*m\))", code)]
    if all(matches):
        return tuple(_damage(match) for match in matches if match)
    if re.fullmatch(r"\d+[lms]\d", code):
        raise Refusal(f"{quoted(text)} is a first-edition code. Write it without the staging, such as 6M.")
    if re.search(r"\dd\d", code):
        raise Refusal(f"{quoted(text)} is dice, or first edition. Shadowrun 2 damage is Power and level, such as 9M.")
    if re.search(r"\d", code):
        raise Refusal(f"{quoted(text)} is not a damage code. Write one such as 9M, 10S Stun or (STR+2)M.")
    return ()


def _damage(match: re.Match[str]) -> Damage:
    falloff = _FALLOFF.search(match["marks"])
    return Damage(
        power=int(match["power"] or match["plus"] or 0),
        level=level_of(match["level"]),
        stun="stun" in match["marks"],
        strength=not match["power"],
        flechette="(f)" in match["marks"],
        falloff=round(int(falloff[1]) / (0.5 if falloff[2] in (".5", "0.5") else 1)) if falloff else 0,
    )


def damage_code(text: str) -> str:
    return "/".join(map(str, parse_damage(text))) or text


def one_code(text: str) -> Damage:
    codes = parse_damage(text)
    if not codes:
        raise Refusal(f"{quoted(text)} is not a damage code. Give one such as 9M, or rule on it with wound.")
    return codes[0]


class Means(NamedTuple):
    """How damage is delivered, for the rules that depend on more than its code."""

    kind: Literal["", "shot", "blast", "melee", "manipulation"] = ""
    power: int = 0
    """Before bursts."""
    knockdown: int = 0
    """The target number for staying up."""
    magical: bool = False
    substance: str = ""
    anti_vehicle: bool = False
    facts: Facts = NO_FACTS
    """What a house rule can know of the attack."""

    def known(self) -> Facts:
        return {**self.facts, "attack": self.kind if self.kind in ("shot", "blast", "melee") else "spell"}


class Staging(NamedTuple):
    """How an attack's level came about."""

    base: int
    successes: int
    resisted: int


NO_MEANS = Means()
