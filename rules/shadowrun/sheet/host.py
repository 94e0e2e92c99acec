"""A host's sheet, and its IC."""

from typing import Annotated, ClassVar, Literal

from attrs import evolve, frozen

from firefight.rules.fight.systems import Ice, System
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import Count, Rating
from firefight.rules.schema.relevance import Conditions, among

IcKind = Literal["crippler", "ripper", "tar-baby", "tar-pit", "blaster", "sparky", "trace", "black", "black-stun"]


@frozen(kw_only=True)
class Ic(Ice):
    FIRST: ClassVar[tuple[str, ...]] = ("name", "rating", "kind", "probe")
    FIRST_IF: ClassVar[Conditions] = {"attacks": among("kind", "crippler", "ripper")}
    ONLY_IF: ClassVar[Conditions] = FIRST_IF

    kind: Annotated[IcKind | None, "What it does, if it is more than a killer"] = None
    probe: Annotated[bool, "It never attacks, but adds to the tally at each system test"] = False
    attacks: Annotated[Literal["bod", "evasion", "masking", "sensor"], "What a crippler or ripper goes for"] = "bod"

    @property
    def passive(self) -> bool:
        return self.probe or self.kind in ("tar-baby", "tar-pit")


@frozen(kw_only=True)
class Host(System):
    FIRST: ClassVar[tuple[str, ...]] = (
        "name",
        "color",
        "security",
        "access",
        "control",
        "index",
        "files",
        "slave",
        "events",
        "ice",
    )
    ALIASES: ClassVar = {
        **System.ALIASES,
        "security_value": "security",
        "value": "security",
        "colour": "color",
    }
    STANCES: ClassVar = ("quiet", "passive", "active", "shutdown")

    color: Annotated[Literal["blue", "green", "orange", "red"], "Its security code"]
    security: Annotated[Rating, "Its Security Value"]
    access: Annotated[Rating, "The subsystem for getting in"] = 8
    control: Annotated[Rating, "The subsystem for running the host"] = 8
    index: Annotated[Rating, "The subsystem for finding things"] = 8
    files: Annotated[Rating, "The subsystem for reading and writing"] = 8
    slave: Annotated[Rating, "The subsystem for doors, cameras and machines"] = 8

    ice: Annotated[tuple[Ic, ...], "The IC that its events can launch"] = ()
    trace_rating: Rating = 0
    """Of the trace IC that has hit."""
    alone_for: Count = 0
    """Minutes with no decker in it, since it last calmed down."""
    resets_after: Count = 0

    @property
    def located(self) -> bool:
        return self.trace == 0 and self.trace_rating > 0

    @property
    def extra_tally(self) -> int:
        return int(self.located)

    def trace_text(self) -> str:
        return "LOCATED" if self.located else super().trace_text()

    def harder(self, points: int) -> "Host":
        return evolve(self, security=max(1, min(self.security + points, limits.RATING)))

    def rating_text(self) -> str:
        return f"{self.color.title()}-{self.security}"

    def stance_text(self) -> str:
        return {"quiet": "no alert", "shutdown": "shut down"}.get(str(self.stance), f"{self.stance} alert")
