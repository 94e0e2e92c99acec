"""A system's sheet, and its ICE."""

import builtins
from typing import Annotated, ClassVar

from attrs import evolve, frozen

from firefight.rules.fight.systems import Ice, System
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import Modifier, Rating
from firefight.rules.schema.dice_codes import dice_code


@frozen(kw_only=True)
class CyberpunkIce(Ice):
    FIRST: ClassVar[tuple[str, ...]] = ("name", "rating", "damage", "black", "trace", "dump")
    IGNORED: ClassVar = ("attacks",)  # format 1 offered it here too, where it did nothing

    damage: Annotated[
        str, lambda code: code and dice_code(code), "The dice that a hit does to the decker, with no armor"
    ] = ""

    @property
    def dice(self) -> str:
        return self.damage or ("1d6" if self.black else "")


@frozen(kw_only=True)
class Mainframe(System):
    FIRST: ClassVar[tuple[str, ...]] = ("name", "int", "skill", "bonus", "events", "ice")
    STANCES: ClassVar = ("unaware", "aware", "active")

    int: Annotated[Rating, "Three times its CPUs; from 12 it is an AI"]
    skill: Annotated[Rating, "Added once it is aware"] = 0
    bonus: Annotated[Modifier, "Added when it defends actively"] = 0
    ice: Annotated[tuple[CyberpunkIce, ...], "The ICE that its events can launch"] = ()

    def harder(self, points: builtins.int) -> "Mainframe":
        return evolve(self, int=max(1, min(self.int + points, limits.RATING)))

    def rating_text(self) -> str:
        return f"INT {self.int}" + (f"+{self.skill}" if self.skill else "")
