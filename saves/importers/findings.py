"""What a source is turned into, and what an import found in it, for the GM to review before anything is added."""

from typing import Literal, NamedTuple

from firefight.rules.schema import limits
from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import Refusal

Verdict = Literal["Read", "Guessed", "Noted", "Not understood", "Missing"]


class Item(NamedTuple):
    """One thing that a source says of a combatant."""

    section: str
    text: str
    fresh: bool = True
    """False if only a comma separates this item from the one before."""
    name: str = ""
    """The name of the stat, skill or thing, where the source keeps that apart from its numbers."""
    given: Document | None = None
    """Fields that go straight onto the sheet, where the source gives them. `text` is then only for display."""
    guess: str = ""
    doubt: str = ""

    @property
    def source(self) -> str:
        if not (self.name and self.text):
            return self.name or self.text
        return f"{self.name} {self.text}" if self.section in ("stats", "skills") else f"{self.name} ({self.text})"


Block = tuple[Item, ...]


class Blocks(NamedTuple):
    blocks: list[Block]
    left_out: list[str]
    """Text that belongs to none of them."""


class Offer(NamedTuple):
    """What a name that was not understood may be taken for, if the GM agrees."""

    shelf: Literal["weapon", "armor", "skill"]
    name: str
    choice: str


class ReviewLine(NamedTuple):
    """A line of the review: some of a block's items, and what became of them."""

    span: range
    source: str
    remarks: tuple[tuple[Verdict, str], ...]
    offers: tuple[Offer, ...] = ()

    @property
    def doubtful(self) -> bool:
        return any(verdict not in ("Read", "Noted") for verdict, _ in self.remarks)


class Found(NamedTuple):
    """One combatant, or one group of them."""

    block: Block
    sheet: Document
    """Plain data for the game's sheet, with `count` if there is more than one."""
    entries: tuple[ReviewLine, ...]
    refused: str = ""
    """Why it cannot be added as it stands."""


class Reading(NamedTuple):
    found: tuple[Found, ...]
    left_out: tuple[str, ...] = ()

    @property
    def combatants(self) -> list[Found]:
        return [one for one in self.found if not one.refused]


def must_fit(count: int, room: int = limits.COMBATANTS) -> None:
    if count > room:
        here = f", and this one has room for {room}" if room < limits.COMBATANTS else ""
        raise Refusal(f"That is too many: a fight holds at most {limits.COMBATANTS} combatants{here}. Import fewer.")
