"""What an import found, for the GM to review before anything is added."""

from typing import NamedTuple

from attrs import define, field

from firefight.rules.schema.documents import Document
from firefight.saves.importers.text import excerpt


class Found(NamedTuple):
    """One combatant, or one group of them."""

    sheet: Document
    """Plain data for the game's sheet, with `count` if there is more than one."""
    read: tuple[str, ...] = ()
    guessed: tuple[str, ...] = ()
    not_understood: tuple[str, ...] = ()


class Reading(NamedTuple):
    combatants: tuple[Found, ...]
    left_out: tuple[str, ...] = ()
    """Text that belongs to none of them, and blocks that could not be added."""


@define
class Draft:
    """A combatant while it is being read. Nothing in it has been checked yet."""

    name: str = ""
    count: int = 1
    stats: dict[str, float] = field(factory=dict)
    skills: dict[str, int] = field(factory=dict)
    weapons: list[Document] = field(factory=list)
    armor: list[Document] = field(factory=list)
    fields: Document = field(factory=dict)
    """Any other fields of the sheet."""
    hints: Document = field(factory=dict)
    """What the game's importer can only settle once it has seen the whole block."""
    notes: list[str] = field(factory=list)
    guessed: list[str] = field(factory=list)
    not_understood: list[str] = field(factory=list)

    def guess(self, text: str) -> None:
        self.guessed.append(text)

    def puzzle(self, text: str, why: str = "") -> None:
        self.not_understood.append(excerpt(text) + (f": {why}" if why else ""))


class Drafts(NamedTuple):
    drafts: list[Draft]
    left_out: list[str]
