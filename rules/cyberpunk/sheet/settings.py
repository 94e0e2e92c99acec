"""The settings that every Cyberpunk rule set has."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.fight.encounter import Settings
from firefight.rules.schema.annotations import Key, between
from firefight.rules.schema.dice_codes import dice_code, parse_dice
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import quoted


def _save_die(text: str) -> str:
    if not parse_dice(text).sides:
        raise Refusal(f"{quoted(text)} has no dice. Write one such as 1d10.")
    return dice_code(text)


@frozen(kw_only=True)
class Ammunition:
    soft: Annotated[float, "Multiplies soft SP"] = 1
    hard: Annotated[float, "Multiplies hard SP"] = 1
    damage: Annotated[float, "Multiplies what gets through"] = 1


AMMUNITION = {
    "standard": Ammunition(),
    "ap": Ammunition(soft=0.5, hard=0.5, damage=0.5),
    "hollow_point": Ammunition(soft=2, hard=2, damage=1.5),
    "better": Ammunition(soft=0.5, hard=0.5),
    "edged": Ammunition(soft=0.5),
}


@frozen(kw_only=True)
class CyberpunkSettings(Settings):
    MODIFIERS: ClassVar = tables.MODIFIERS

    head_doubling: Annotated[
        Literal["after-btm", "before-btm"], "Whether a head hit is doubled after BTM comes off, or before"
    ] = "after-btm"
    ablation: Annotated[bool, "Armor loses 1 SP where it is pierced"] = True
    partial_cover: Annotated[
        Literal["sp", "reroll"], "A hit on what cover hides meets its SP, or has its location rolled again"
    ] = "sp"
    roll_throws: Annotated[bool, "A grenade is rolled to hit, and scatters on a miss"] = True
    rounds_per_minute: Annotated[int, between(1, 60), "For the death state, and the Trauma Team's countdown"] = 20
    save_die: Annotated[str, _save_die, "The dice for stun and death saves"] = "1d10"
    ammunition: Annotated[Mapping[Key, Ammunition], "Ammunition of your own, or new factors"] = field(factory=dict)

    @property
    def all_ammunition(self) -> Mapping[str, Ammunition]:
        return {**AMMUNITION, **self.ammunition}
