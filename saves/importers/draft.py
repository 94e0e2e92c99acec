"""A combatant while it is being read. Nothing gets onto it without a remark, so the review covers every item."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from attrs import define, field

from firefight.rules.schema import limits
from firefight.rules.schema.annotations import fields
from firefight.rules.schema.documents import Document, Shelves, merged
from firefight.rules.schema.reader import Reader
from firefight.rules.schema.words import spoken
from firefight.saves.importers.findings import Offer, Verdict
from firefight.saves.importers.text import excerpt

NO_ITEM = -1


class Remark(NamedTuple):
    at: int
    verdict: Verdict
    text: str
    """If there is a `value`, this names the sheet's field that received it."""
    value: Any = None
    offer: Offer | None = None


@define
class SheetDraft:
    kind: type
    """The game's sheet."""
    shelves: Shelves
    name: str = ""
    count: int = 1
    sheet: Document = field(factory=lambda: {"stats": {}, "skills": {}})
    hints: Document = field(factory=dict)
    """Facts that can be used only once the whole block has been read."""
    remarks: list[Remark] = field(factory=list)
    at: int = NO_ITEM
    """The item that remarks are about."""
    _hinted_at: dict[str, int] = field(factory=dict)

    @property
    def stats(self) -> dict[str, Any]:
        stats: dict[str, Any] = self.sheet["stats"]
        return stats

    @property
    def skills(self) -> dict[str, int]:
        skills: dict[str, int] = self.sheet["skills"]
        return skills

    def give(self, part: str, value: Any) -> bool:
        """Add to a list or a table of the sheet, or set a field. What the sheet would refuse is reported instead."""
        reader, old = Reader(self.shelves), self.sheet.get(part)
        reader.read(fields(self.kind)[part], value)
        if reader.problems or (isinstance(old, list | dict) and len(old) >= limits.ITEMS):
            self.doubt(f"left out of {spoken(part)}: {next(iter(reader.problems), 'there are too many')}")
            return False
        if isinstance(value, list):
            self.sheet[part] = [*(old or ()), *(one for one in value if part == "weapons" or one not in (old or ()))]
        else:
            self.sheet[part] = merged(old, value) if isinstance(old, dict) else value
        self.remarks.append(Remark(self.at, "Read", part, value))
        return True

    def each(self, part: str) -> Iterator[Document]:
        """Yield the entries of one of the sheet's lists. Remarks made meanwhile go to the item that gave the entry."""
        for remark in [remark for remark in self.remarks if remark[1:3] == ("Read", part)]:
            self.at = remark.at
            yield from list(remark.value)

    def take_back(self, part: str, entry: Document) -> None:
        for entries in (self.sheet[part], *(remark.value for remark in self.remarks if remark[1:3] == ("Read", part))):
            entries[:] = [other for other in entries if other is not entry]

    def hint(self, name: str, value: object) -> None:
        self.hints[name], self._hinted_at[name] = value, self.at

    def recall(self, name: str, otherwise: Any = None) -> Any:
        """Return a hint, and attach the remarks that follow to the item that gave it."""
        self.at = self._hinted_at.get(name, self.at)
        return self.hints.get(name, otherwise)

    def collect(self, name: str, value: object) -> None:
        """Add to a hint that several items may give."""
        self.hints.setdefault(name, []).append((self.at, value))

    def collected(self, name: str) -> Iterator[Any]:
        """Yield what was collected. Remarks made meanwhile go to the item that gave it."""
        for at, value in self.hints.get(name, ()):
            self.at = at
            yield value

    def hinted(self, at: int) -> bool:
        return at in self._hinted_at.values()

    def unsay(self, *starts: str) -> None:
        """Withdraw the guesses and doubts that start with any of these words."""
        self.remarks[:] = [one for one in self.remarks if one.verdict == "Read" or not one.text.startswith(starts)]

    def told(self, text: str) -> None:
        """Report something that was read but is not a field of the sheet."""
        self.remarks.append(Remark(self.at, "Read", text))

    def note(self, text: str) -> None:
        self.remarks.append(Remark(self.at, "Noted", text))

    def guess(self, text: str, offer: Offer | None = None) -> None:
        self.remarks.append(Remark(self.at, "Guessed", text, offer=offer))

    def doubt(self, text: str, offer: Offer | None = None) -> None:
        self.remarks.append(Remark(self.at, "Not understood", text, offer=offer))

    def puzzle(self, text: str, why: str = "", offer: Offer | None = None) -> None:
        self.doubt(excerpt(text) + (f": {why}" if why else ""), offer)
