"""The table's settings, and ammunition."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from firefight.rules.fight.encounter import Settings
from firefight.rules.schema.annotations import Key, Modifier
from firefight.rules.shadowrun.sheet import tables


@frozen(kw_only=True)
class Ammunition:
    power: Annotated[Modifier, "Added to Power"] = 0
    stun: Annotated[bool, "It does Stun damage"] = False
    armor: Annotated[Literal["ballistic", "half-ballistic", "impact", "flechette"], "The armor that counts"] = (
        "ballistic"
    )


AMMUNITION = {
    "standard": Ammunition(),
    "explosive": Ammunition(power=1),
    "gel": Ammunition(power=-2, stun=True, armor="impact"),
    "apds": Ammunition(armor="half-ballistic"),
    "flechette": Ammunition(armor="flechette"),
}


@frozen(kw_only=True)
class HouseRules(Settings):
    MODIFIERS: ClassVar = tables.MODIFIERS

    tests: Annotated[
        Literal["diceless", "no-dice", "dice"],
        "diceless offers a roll after a failure; no-dice offers Karma; dice rolls everything",
    ] = "diceless"
    knockdown: Annotated[bool, "The wounded test Body to stay on their feet"] = False
    scatter: Annotated[bool, "Grenades scatter"] = True
    carry_delays: Annotated[bool, "A held turn carries into the next round"] = True
    strict_decks: Annotated[bool, "In the Matrix, response is capped and the body's boosts do not count"] = True
    ask_pool: Annotated[
        Literal["until-standing", "with-real-dice", "always", "never"],
        "When a defending player is asked for their pool: at first, until they have a standing choice",
    ] = "until-standing"
    ammunition: Annotated[Mapping[Key, Ammunition], "Ammunition of your own, or new values"] = field(factory=dict)

    @property
    def all_ammunition(self) -> Mapping[str, Ammunition]:
        return {**AMMUNITION, **self.ammunition}
