"""The table's settings, and ammunition."""

from bisect import bisect_right
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, cast

from attrs import field, frozen

from firefight.rules.fight.report import Term
from firefight.rules.fight.settings import Settings, marked_as_house
from firefight.rules.fight.timeline import PHASE_STEP, PhaseStep
from firefight.rules.schema.annotations import Key, Modifier, Rating, between, exactly
from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun.sheet import tables
from firefight.rules.shadowrun.sheet.steps import OF_A_SHEET, ON_A_TRIGGER, STEPS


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


def _rising(boxes: tuple[int, ...]) -> tuple[int, ...]:
    if not 0 < boxes[0] < boxes[1] < boxes[2] < 10:
        raise Refusal("Each level needs more boxes than the last, from 1 to 9. Write them such as 1, 3, 6.")
    return boxes


Minutes = Annotated[int, between(1, 8 * 60)]


@frozen(kw_only=True)
class HouseRules(Settings):
    MODIFIERS: ClassVar = tables.MODIFIERS
    RULE_MODIFIERS: ClassVar = tables.RULE_MODIFIERS
    STEPS: ClassVar = STEPS
    SHEET_FACTS: ClassVar = OF_A_SHEET
    TRIGGER_FACTS: ClassVar = ON_A_TRIGGER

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
    phase_step: PhaseStep = PHASE_STEP
    ranges: Annotated[
        Mapping[Literal["short", "medium", "long", "extreme"], Rating],
        "New target numbers for range bands, such as: extreme 8",
    ] = field(factory=dict)
    wound_modifiers: Annotated[
        tuple[Rating, ...], exactly(3), "What Light, Moderate and Serious wounds add to target numbers"
    ] = (1, 2, 3)
    wound_boxes: Annotated[
        tuple[Rating, ...], exactly(3), _rising, "The boxes of a Light, a Moderate and a Serious wound"
    ] = (1, 3, 6)
    rule_of_six: Annotated[bool, "A six is rolled again and added"] = True
    pools_refill: Annotated[
        Literal["phase", "round"], "Pools fill on each of their owner's phases, or once a round"
    ] = "phase"
    stun_box_minutes: Annotated[Minutes, "A Stun box clears in this many minutes, divided by the successes"] = 60
    dying_minutes: Annotated[Minutes, "The dying take a box every so many minutes"] = 10
    healing_days: Annotated[
        tuple[Annotated[int, between(1, 300)], ...],
        exactly(4),
        "The days that each level takes to heal, divided by the successes",
    ] = (1, 10, 20, 30)

    @property
    def all_ammunition(self) -> Mapping[str, Ammunition]:
        return {**AMMUNITION, **self.ammunition} if self.ammunition else AMMUNITION

    @property
    def boxes(self) -> tuple[int, ...]:
        """Those of each level, from none to Deadly."""
        return (0, *self.wound_boxes, 10)

    def level(self, boxes: int) -> int:
        return bisect_right(self.wound_boxes, boxes) + (boxes >= 10)

    def track_modifier(self, boxes: int) -> int:
        return (0, *self.wound_modifiers)[min(self.level(boxes), 3)]

    def range_term(self, band: str, label: str) -> Term:
        usual = tables.RANGES[band]
        value = cast(Mapping[str, int], self.ranges).get(band, usual)
        return Term(marked_as_house(label, value != usual), value)

    def usual_entries(self) -> Mapping[str, Mapping[str, Any]]:
        return {**super().usual_entries(), "ranges": tables.RANGES, "ammunition": AMMUNITION}
