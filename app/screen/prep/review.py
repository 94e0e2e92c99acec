"""What an import found: each piece of text beside what became of it, to be corrected before anything is added."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from firefight.app.screen.dialogs.files import browse
from firefight.app.screen.dialogs.simple import TextPrompt
from firefight.app.screen.dialogs.working import see_through
from firefight.app.screen.dock import Hint
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.modes import PAGES, Mode
from firefight.app.screen.rows import Row, Span, beside, fit, padded, rule, styled, with_scrollbar, wrap
from firefight.app.session import importing, workers
from firefight.app.session.importing import Source
from firefight.rules.fight.roster import namesake
from firefight.rules.schema.errors import printable
from firefight.rules.schema.words import counted, listed, pick
from firefight.saves.files.folders import typed_path
from firefight.saves.importers.answers import Answers
from firefight.saves.importers.findings import Found, Offer, Reading, ReviewLine, Verdict
from firefight.saves.importers.sources import answered, choices, correct
from firefight.saves.importers.text import excerpt
from firefight.saves.library import Library

_READ_AT_ONCE = 10_000
"""Text of more characters than this is read by another process, so that the screen goes on answering."""
_LONGEST_SHOWN = 240
_MARKS: dict[Verdict, tuple[str, str]] = {
    "Read": ("→ ", "text"),
    "Noted": ("· Noted: ", "dim"),
    "Guessed": ("? Guessed: ", "warning"),
    "Not understood": ("! Not understood: ", "wound"),
    "Missing": ("? Missing: ", "warning"),
}


def import_file(view: FightView, name: str = "") -> None:
    def read(path: Path) -> None:
        import_source(view, importing.source_at(str(path)))

    browse(view.stack, read, importing.SUFFIXES, typed_path(name) if name else None)


def import_paste(view: FightView, text: str) -> None:
    import_source(view, Source("", text))


def import_source(view: FightView, source: Source) -> None:
    def show(reading: Reading) -> None:
        view.stack.push(Review(view, reading))

    if len(source.data) <= _READ_AT_ONCE and not source.name.endswith(".xlsx"):
        show(importing.read_sources([source], view.encounter, view.session.library))
    else:
        reading = partial(importing.read_sources, [source], view.encounter, Library(view.session.library.game))
        see_through(view.stack, workers.elsewhere(f"Reading {source.name or 'the paste'}", reading), show)


class _CursorLine(NamedTuple):
    """A line that the cursor can be on: a combatant's heading, one of their entries, or text that is nobody's."""

    number: int | None
    entry: ReviewLine | None = None


class Review(Mode):
    hint_rows = 2

    def __init__(self, view: FightView, reading: Reading) -> None:
        super().__init__(view.stack)
        self.view = view
        self.index = self.top = 0
        self.answers = Answers(view.session.library)
        self._show(reading)

    def _show(self, reading: Reading) -> None:
        self.reading, self.known = reading, importing.already_in(reading, self.view.encounter)
        self.places = [
            _CursorLine(n, entry) for n, one in enumerate(reading.found) for entry in (None, *one.entries[1:])
        ]
        strays = (ReviewLine(range(0), "", (("Not understood", text),)) for text in importing.left_out(reading))
        self.places += (_CursorLine(None, entry) for entry in strays)
        self.doubts = [n for n, place in enumerate(self.places) if self._is_doubtful(place)]
        self.index = min(self.index, len(self.places) - 1)

    def _entry(self, place: _CursorLine) -> ReviewLine:
        """A heading stands for the name, which is the first entry."""
        return place.entry or self.reading.found[place.number or 0].entries[0]

    def _is_doubtful(self, place: _CursorLine) -> bool:
        return self._entry(place).doubtful or (not place.entry and bool(self.reading.found[place.number or 0].refused))

    def key(self, key: str) -> None:
        moves = {"up": -1, "down": 1, "space": PAGES["pagedown"], "home": -self.index, "end": len(self.places), **PAGES}
        if key in moves:
            self.index = max(0, min(self.index + moves[key], len(self.places) - 1))
        elif key == "tab" and self.doubts:
            self.index = next((n for n in self.doubts if n > self.index), self.doubts[0])
        elif key in ("e", "x", "delete"):
            self._correct(self.places[self.index], typing=key == "e")
        elif key == "y" and self._offer:
            self._agree(self._offer)
        elif key == "o" and self._offer:
            self.stack.push(TextPrompt(self.stack, f"{self._offer.name[:30]} is:", partial(self._other, self._offer)))
        elif key in ("enter", "c") or (key == "u" and self.known):
            action = importing.action_for(self.reading, crew=key == "c", update=key == "u")
            self.close()
            self.view.perform(action)
            for shelf, entries in self.answers.given.items():
                self.view.session.library.remember(shelf, list(entries.values()))
        elif key in ("escape", "q"):
            self.close()

    @property
    def _offer(self) -> Offer | None:
        return next(iter(self._entry(self.places[self.index]).offers), None)

    def _other(self, offer: Offer, word: str) -> None:
        known = choices(offer, self.view.encounter, self.answers)
        self._agree(offer._replace(choice=pick(word, known, offer.shelf)))

    def _agree(self, offer: Offer) -> None:
        self.answers.agree(offer)
        self._show(answered(self.reading, offer, self.view.encounter, self.answers))

    def click(self, kind: str, value: str | int) -> None:
        if kind == "item" and self.index == value:
            self.key("e")
        elif kind == "item":
            self.index = int(value)

    def _correct(self, place: _CursorLine, *, typing: bool) -> None:
        if place.number is None:
            self.stack.say("That text is nobody's. To use it, add it to a line of theirs, after a label.", "dim")
        elif typing:
            self.stack.push(TextPrompt(self.stack, "Read:", partial(self._reread, place), self._entry(place).source))
        elif place.entry:
            self._reread(place, "")
        elif len(self.reading.found) > 1:
            found = self.reading.found
            self._show(self.reading._replace(found=(*found[: place.number], *found[place.number + 1 :])))
        else:
            self.close()

    def _reread(self, place: _CursorLine, text: str) -> None:
        found, entry = list(self.reading.found), self._entry(place)
        if place.number is not None and text != entry.source:
            found[place.number] = one = correct(found[place.number], entry, text, self.view.encounter, self.answers)
            reading = self.reading._replace(found=tuple(found))
            for offer in entry.offers:
                if self.answers.learn(offer, one):
                    reading = answered(reading, offer, self.view.encounter, self.answers)
            self._show(reading)

    def hints(self) -> Sequence[Hint]:
        update = [("u", f"update {listed(self.known)[:30]}, keeping wounds")] if self.known else []
        adding = [("enter", "add as new" if self.known else "add them"), ("c", "add them to the crew")]
        mending = [("e", "correct"), ("x", "leave out"), *([("tab", "next doubt")] if self.doubts else [])]
        offered = [("y", f"take it for {self._offer.choice}"), ("o", "for another")] if self._offer else []
        return [*offered, *update, *adding, *mending, ("↑↓", "move"), ("escape", "back")]

    def draw(self, width: int, height: int) -> list[Row]:
        """Only the lines in view are laid out, since there may be thousands."""
        room = max(1, height - 1)
        self.top = max(min(self.top, self.index), self.index - room)
        while self.top < self.index and sum(len(self._rows(n, width)) for n in range(self.top, self.index + 1)) > room:
            self.top += 1
        rows, end = list[Row](), self.top
        while end < len(self.places) and len(rows) < room:
            rows, end = rows + self._rows(end, width), end + 1
        count = sum(one.sheet.get("count", 1) for one in self.reading.combatants)
        summary = f"{counted(count, 'combatant')}, {counted(len(self.doubts), 'line')} to check"
        body = with_scrollbar(padded(rows[:room]), range(self.top, end - (len(rows) > room)), len(self.places), width)
        return [rule([Span("What was read", "accent bold")], width, [Span(summary, "dim")]), *body]

    def _rows(self, n: int, width: int) -> list[Row]:
        place, left = self.places[n], (width - 5) * 2 // 5
        entry, right = self._entry(place), width - 5 - left
        source = [Span(printable(entry.source[:_LONGEST_SHOWN]), "dim")]
        said_twice = "Noted" if "Not understood" in dict(entry.remarks) else ""
        remarks = [_remark(verdict, text, entry.source) for verdict, text in entry.remarks if verdict != said_twice]
        if place.entry is None:
            one = self.reading.found[place.number or 0]
            source, remarks = [Span(printable(importing.title(one)), "accent bold")], [*self._standing(one), *remarks]
        said = [row for remark in remarks for row in wrap(remark, right, 2)]
        rows = beside(
            ([[Span("▸" if n == self.index else "", "accent")]], 2), (wrap(source, left - 1), left), (said, right)
        )
        return [styled(fit(row, width - 3), "on:selection" if n == self.index else "", ("item", n)) for row in rows]

    def _standing(self, one: Found) -> list[Row]:
        if one.refused:
            return [[Span(f"! Not added: {printable(one.refused)}", "wound bold")]]
        return [[Span("In the fight already", "warning bold")]] if namesake(self.view.encounter, one.sheet) else []


def _remark(verdict: Verdict, text: str, source: str) -> Row:
    """The remark does not quote its source text, which is shown beside it."""
    mark, style = _MARKS[verdict]
    for quote in (excerpt(source), excerpt(source, 200), *([source] if verdict == "Noted" else [])):
        text = text.removeprefix(quote).removeprefix(": ") if source else text
    return [Span((mark + printable(text[:_LONGEST_SHOWN])).removesuffix(": "), style)]
