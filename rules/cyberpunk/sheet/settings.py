"""The settings that every Cyberpunk rule set has."""

import math
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, cast

from attrs import field, frozen

from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.locations import location_named
from firefight.rules.cyberpunk.sheet.steps import OF_A_SHEET, ON_A_TRIGGER, STEPS
from firefight.rules.fight.events import Event
from firefight.rules.fight.report import Term
from firefight.rules.fight.settings import Settings, marked_as_house
from firefight.rules.fight.triggers import Table, TableRow, whole_table
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import Count, Key, Modifier, Name, Rating, between, exactly
from firefight.rules.schema.dice_codes import Dice, dice_code, parse_dice
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.spans import BySpan
from firefight.rules.schema.words import joined, quoted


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
class CyberpunkRow(TableRow):
    """A row of any table. In a table of hit locations it also says where the hit lands."""

    FIRST: ClassVar = ("on", "at", "name", "damage", "called")

    at: Annotated[Annotated[Name, location_named] | None, "For a hit location: head, body, left arm and so on"] = None
    damage: Annotated[float, "Multiplies the wounds there"] = 1
    called: Annotated[Modifier | None, "The modifier for calling a shot there, if not the usual one"] = None
    unarmored: Annotated[bool, "Armor is no help there"] = False
    stun_only: Annotated[bool, "Its wounds are marked as stun"] = False

    def __str__(self) -> str:
        return (
            joined(
                self.at or "",
                self.name,
                self.damage != 1 and f"x{self.damage:g}",
                self.called is not None and f"called {self.called:+}",
                self.unarmored and "unarmored",
                self.stun_only and "stun only",
                self.summary(),
            )
            or "nothing"
        )


@frozen(kw_only=True)
class CyberpunkTable(Table):
    rows: Annotated[tuple[CyberpunkRow, ...], "What each roll gives"]


OwnTable = Annotated[CyberpunkTable, whole_table]
Band = Literal["point-blank", "close", "medium", "long", "extreme"]
_MOST_THROWS = 1_000
_MOST_LOCATION_TABLES = 6


def _check_dice(text: str) -> str:
    dice = parse_dice(text)
    if (
        dice != Dice(dice.sides)
        or len({*dice.sides}) != 1
        or dice.sides[0] < 6
        or math.prod(dice.sides) > _MOST_THROWS
        or dice.sides[0] > 20
    ):
        raise Refusal(f"{quoted(text)} will not do for checks. Use one size of die, from 1d6 up to 1d20, 2d20 or 3d10.")
    return str(dice)


CheckDiceCode = Annotated[str, _check_dice, "The dice for every check and attack"]


class CheckDice(NamedTuple):
    sides: tuple[int, ...]
    explodes_from: int
    """A die that shows this or more may be rolled again."""

    def throws(self, count: int) -> Iterator[tuple[int, ...]]:
        return product(range(1, self.sides[0] + 1), repeat=count)


@frozen(kw_only=True)
class CyberpunkSettings(Settings):
    MODIFIERS: ClassVar = tables.MODIFIERS
    RULE_MODIFIERS: ClassVar[Mapping[str, int]] = tables.RULE_MODIFIERS
    RANGES: ClassVar[Mapping[str, int]] = tables.RANGE_NUMBERS
    STEPS: ClassVar = STEPS
    SHEET_FACTS: ClassVar = OF_A_SHEET
    TRIGGER_FACTS: ClassVar = ON_A_TRIGGER
    SECRET: ClassVar = ("system_events",)
    WOUNDS_COVER_THEIR_STUN: ClassVar[bool] = False
    """A hit's stun is marked first, and its real damage is then written over that."""
    SAVES: ClassVar = ("stun", "death")
    DEEDS: ClassVar = ("drop", "jam", "reliability", "hit-self", "hit-friend", "maim")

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
    check_dice: CheckDiceCode = "2d6"
    exploding_faces: Annotated[int, between(0, 2), "How many of a check die's highest faces are rolled again"] = 1
    ranges: Annotated[Mapping[Band, Modifier], "New values for range bands, such as: long 30"] = field(factory=dict)
    maim_at: Annotated[int, between(1, limits.NUMBER), "This many wounds from one hit destroy a limb or a head"] = 9
    boxes_per_level: Annotated[int, between(1, 10), "The boxes in each of the ten wound levels"] = 4
    btm: Annotated[BySpan, "BTM by BODY"] = field(factory=tables.BTM.copy)
    melee_bonus: Annotated[BySpan, "What BODY adds to a blow"] = field(factory=tables.MELEE_BONUS.copy)
    layer_bonus: Annotated[BySpan, "What a second layer adds, by the difference in SP"] = field(
        factory=tables.LAYER_BONUS.copy
    )
    healing_per_day: Annotated[
        tuple[Rating, ...], exactly(2), "Half wounds healed in a day, after first aid and after medical care"
    ] = (1, 2)
    stun_box_minutes: Annotated[Count, "A stun box clears in this many minutes; with 0, all go after a day"] = 0
    locations: Annotated[OwnTable | None, "Where hits land. The 2d6 rules otherwise read the attack's own dice"] = None
    fumbles: Annotated[OwnTable | None, "What a fumbled attack does. The 2d6 rules otherwise jam the gun"] = None
    tables: Annotated[Mapping[Key, OwnTable], "Tables of your own, to roll on"] = field(factory=dict)
    system_events: Annotated[tuple[Event, ...], "The tally's events for a system that is made from just an INT"] = ()

    @property
    def all_ammunition(self) -> Mapping[str, Ammunition]:
        return {**AMMUNITION, **self.ammunition} if self.ammunition else AMMUNITION

    @property
    def check(self) -> CheckDice:
        sides = parse_dice(self.check_dice).sides
        return CheckDice(sides, sides[0] + 1 - self.exploding_faces)

    def range_term(self, band: str, label: str) -> Term:
        usual = self.RANGES[band]
        value = cast(Mapping[str, int], self.ranges).get(band, usual)
        return Term(marked_as_house(label, value != usual), value)

    def row_at(self, location: str) -> CyberpunkRow | None:
        """The row for a hit whose location is given and not rolled: the plainest one that lands there."""
        rows = [row for row in self.locations.rows if row.at == location] if self.locations else ()
        return min(rows, key=lambda row: (row.unarmored, row.stun_only, bool(row.name)), default=None)

    def called_shot(self, location: str) -> Term:
        own = (
            [row.called for row in self.locations.rows if row.at == location and row.called is not None]
            if self.locations
            else ()
        )
        return Term(marked_as_house("called shot", True), own[0]) if own else self.term("called", "called shot")

    def problems(self) -> Iterator[str]:
        yield from super().problems()
        waiting, seen = [("locations", self.locations)] if self.locations else [], set[str]()
        while waiting:
            name, table = waiting.pop()
            for number, row in enumerate(table.rows, 1):
                if not (row.at or row.table):
                    yield f"{name}, rows, number {number}: it gives no location. Give at, or another table."
                elif not row.at and row.table and row.table in self.tables and row.table not in seen:
                    seen.add(row.table)
                    waiting.append((f"tables, {row.table}", self.tables[row.table]))
        if len(seen) > _MOST_LOCATION_TABLES:
            yield f"locations: it leads on to {len(seen)} other tables. Keep them to {_MOST_LOCATION_TABLES}."

    def usual_entries(self) -> Mapping[str, Mapping[str, Any]]:
        return {**super().usual_entries(), "ranges": self.RANGES, "ammunition": AMMUNITION}
