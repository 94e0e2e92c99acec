"""What a table's own rules can make happen: by a trigger, or by a row of a table that is rolled on."""

from typing import Annotated, Any, ClassVar, Literal, TypeVar

from attrs import frozen

from firefight.rules.fight.effects import Effect
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import Count, Key, Modifier
from firefight.rules.schema.dice_codes import dice_code, parse_dice
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.formulas import FormulaText
from firefight.rules.schema.spans import SpanText, must_cover, span
from firefight.rules.schema.words import counted, joined, spoken


@frozen(kw_only=True)
class Upshot:
    name: Annotated[str, "What the log calls it"] = ""
    text: Annotated[str, "A line for the log"] = ""
    effect: Annotated[Effect | None, "A condition that it gives"] = None
    wounds: Annotated[Count, "Wound boxes that it marks"] = 0
    stun: Annotated[Count, "Stun boxes that it marks"] = 0
    save: Annotated[Key | None, "A save that it calls for: stun or death, in Cyberpunk"] = None
    save_modifier: Annotated[Modifier, "Added to the number for that save"] = 0
    does: Annotated[Key | None, "Such as drop; in Cyberpunk also jam, reliability, hit-self, hit-friend or maim"] = None
    recover: Annotated[Key | None, "What they get back, such as luck or rest"] = None
    table: Annotated[Key | None, "One of your own tables, which is then rolled on"] = None
    unless: Annotated[FormulaText, "Nothing happens if they roll this or under, such as cool"] = ""
    unless_dice: Annotated[str, dice_code, "The dice for that roll"] = "1d10"

    def summary(self) -> str:
        return joined(
            self.text,
            bool(self.effect) and f"gives {self.effect}",
            self.wounds > 0 and counted(self.wounds, "wound"),
            self.stun > 0 and f"{self.stun} stun",
            bool(self.save) and f"a {self.save} save" + (f" at {self.save_modifier:+}" if self.save_modifier else ""),
            spoken(self.does or ""),
            bool(self.recover) and f"recovers {self.recover}",
            bool(self.table) and f"rolls on {spoken(self.table or '')}",
            bool(self.unless) and f"unless {self.unless_dice} is at most {self.unless}",
        )


@frozen(kw_only=True)
class Trigger(Upshot):
    FIRST: ClassVar = ("on", "when", "name")

    on: Annotated[Literal["wound", "fumble", "round", "fight"], "A wound, a fumble, or the start of a round or a fight"]
    when: Annotated[FormulaText, "A formula that must hold for them"] = ""

    def __str__(self) -> str:
        occasion = joined(self.name, f"on a {self.on}", self.when and f"if {self.when}")
        return f"{occasion[0].upper()}{occasion[1:]}: {self.summary()}"


@frozen(kw_only=True)
class TableRow(Upshot):
    FIRST: ClassVar[tuple[str, ...]] = ("on", "name")

    on: Annotated[SpanText, "The rolls that give it, such as 2-3"]

    def __str__(self) -> str:
        return joined(self.name, self.summary()) or "nothing"


@frozen(kw_only=True)
class Table:
    dice: Annotated[str, dice_code, "What is rolled, such as 2d6"]
    rows: Annotated[tuple[TableRow, ...], "What each roll gives"]

    def row_for(self, roll: int) -> Any:
        return next(row for row in self.rows if roll in span(row.on))

    def __str__(self) -> str:
        return f"{self.dice}: " + "; ".join(f"{row.on} {row}" for row in self.rows)


T = TypeVar("T", bound=Table)


def whole_table(table: T) -> T:
    dice = parse_dice(table.dice)
    if len(table.rows) > limits.ROWS:
        raise Refusal(f"This table has {len(table.rows)} rows. Keep it to {limits.ROWS}.")
    if not 0 < len(dice.sides) <= 10 or dice.total(len(dice.sides)) < 0:
        raise Refusal("A table is rolled with 1 to 10 dice, and no total below 0. Write its dice such as 2d6.")
    must_cover((row.on for row in table.rows), dice.total(len(dice.sides)), dice.total(sum(dice.sides)))
    return table
