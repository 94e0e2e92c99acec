"""Damage codes, as catalogues spell them."""

import re
from functools import lru_cache
from typing import NamedTuple

from firefight.rules.schema.dice_codes import Dice, parse_dice
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import quoted

_STUN = re.compile(r"stun ?\(?([-+] ?\d{1,2})?\)?")
_REMARK = re.compile(r"(.*?\d) ?((?:(?:ap|\*+|\([^()]*\)) ?)+)")


class Damage(NamedTuple):
    by_range: tuple[Dice, ...] = ()
    """One code, or a shotgun's three, from the nearest band outward."""
    stun_save: int | None = None
    """For a weapon that does no damage but forces a stun save at this modifier."""
    remark: str = ""
    """`AP`, `*`, `(00)`; or the whole text, when it is prose such as `Special`."""

    @property
    def armor_piercing(self) -> bool:
        return bool(self.by_range and self.remark and re.search(r"\bAP\b", self.remark))

    def at(self, band: str) -> Dice:
        step = {"medium": 1, "long": 2, "extreme": 3}.get(band, 0)
        return self.by_range[min(step, len(self.by_range) - 1)]

    def __str__(self) -> str:
        if self.stun_save is not None:
            return f"Stun{self.stun_save:+}" if self.stun_save else "Stun"
        return f"{'/'.join(map(str, self.by_range))} {self.remark}".replace(" *", "*").strip()


@lru_cache(maxsize=256)
def parse_damage(text: str) -> Damage:
    code = " ".join(text.casefold().split()).replace("−", "-").replace("–", "-")
    if not code or len(code) > 200:
        raise Refusal("A damage code needs 1 to 200 characters. Write one such as 2d6+3.")
    if stun := _STUN.fullmatch(code):
        return Damage(stun_save=int((stun[1] or "0").replace(" ", "")))
    if not re.search(r"\d", code):
        return Damage(remark=text.strip())
    if re.match(r"(\d+|\(str.*\)) ?[lmsd]\b", code):
        raise Refusal(f"{quoted(text)} is not dice; it looks like Shadowrun damage. Write one such as 2d6+3.")
    remark = ""
    if remarked := _REMARK.fullmatch(code):
        code, remark = remarked[1], remarked[2].strip().upper()
    # A slash parts two codes only when a die follows: `1d6/2` and `1/2d6` are halves.
    bands = [code] if re.fullmatch(r"1/2 ?d\d+", code) else re.split(r"/(?= ?\d* ?d)", code)
    return Damage(tuple(map(parse_dice, bands)), remark=remark)


@lru_cache(maxsize=256)
def damage_code(text: str) -> str:
    return str(parse_damage(text))
