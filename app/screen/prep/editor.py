"""An editor for any record, driven by its annotations. It edits plain data, so a record may be half done."""

import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from typing import Annotated, Any

import attrs

from firefight.app.screen.dialogs.picker import Pick, Picker
from firefight.app.screen.dialogs.simple import Choice, Option, TextPrompt
from firefight.app.screen.dock import Hint
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.modes import PAGES, Mode
from firefight.app.screen.prep.library import shelf_items
from firefight.app.screen.prep.typed_values import from_text
from firefight.app.screen.rows import Row, Span, clip, fit, rule, scrolled, styled, wrap
from firefight.app.screen.widgets.text_field import TypedLine
from firefight.rules.schema.annotations import defaults, fields, shape
from firefight.rules.schema.documents import plain, summary
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import read
from firefight.rules.schema.relevance import Relevance, relevance
from firefight.rules.schema.words import matching, pick, spoken

_ADD = "+ add"
_MORE = "more…"
_MORE_ROW = Annotated[str, "The other rows. Enter lists them, or type to find one"]
_LABELS = 18


@attrs.define
class Level:
    """A record, or a list or table of records, that has been opened."""

    title: str
    kind: Any
    data: Any
    at: Any = None
    """The key of the row under the cursor. Rows come and go as the data changes, so a number would not do."""


def _opens(kind: Any) -> bool:
    """Records and collections of them open. Everything else is typed on one line."""
    wanted = shape(kind)
    return wanted.form == "record" or (wanted.form in ("list", "map") and shape(wanted.parts[-1]).form == "record")


def _is_stocked(kind: Any) -> bool:
    """Whether this is a thing from the library, or a list of them, for which names can be typed."""
    return hasattr(_record_in(kind), "SHELF")


def _record_in(kind: Any) -> Any:
    return shape(shape(kind).parts[0]).base if shape(kind).form == "list" else shape(kind).base


class Editor(Mode):
    def __init__(
        self, view: FightView, title: str, record: type, data: dict[str, Any], save: Callable[[dict[str, Any]], object]
    ) -> None:
        super().__init__(view.stack)
        self.view = view
        self.save = save
        self.levels = [Level(title, record, data)]
        self.line: TypedLine | None = None
        self.error = ""
        """What is wrong with the line being typed."""
        self.refused: Sequence[str] = ()
        """Why the last save was refused."""
        self._original = deepcopy(data)

    # What is on show

    @property
    def level(self) -> Level:
        return self.levels[-1]

    def fields(self) -> dict[str, Any]:
        """The open record's fields: what matters most, then the game's own, then those that all games share."""
        record = shape(self.level.kind).base
        first = getattr(record, "FIRST", ("name",))
        unused = {name for kind, names in self.view.game.unused.items() if issubclass(record, kind) for name in names}
        order = sorted(
            attrs.fields(record), key=lambda f: (first.index(f.name) if f.name in first else len(first), f.inherited)
        )
        return {
            field.name: field.type
            for field in order
            if shape(field.type).about and (field.name not in unused or field.name in self.level.data)
        }

    def relevance(self) -> dict[str, Relevance]:
        return relevance(shape(self.level.kind).base, self.level.data, [*self.fields()])

    def entries(self) -> list[tuple[Any, Any]]:
        wanted, data = shape(self.level.kind), self.level.data
        if wanted.form == "record":
            ranks = self.relevance()
            rows = [row for row in self.fields().items() if ranks[row[0]] == "first" or row[0] == self.level.at]
            return [*rows, (_MORE, _MORE_ROW)] if len(rows) < len(ranks) else rows
        keys = range(len(data)) if wanted.form == "list" else data
        return [*((key, wanted.parts[-1]) for key in keys), (_ADD, wanted.parts[-1])]

    def here(self) -> tuple[Any, Any]:
        """The row under the cursor. It starts on the first, and falls to the last if its own row has gone."""
        entries = self.entries()
        usual = entries[0 if self.level.at is None else -1]
        return next((entry for entry in entries if entry[0] == self.level.at), usual)

    def suggestions(self, name: Any, kind: Any) -> list[str]:
        """The names that can be typed on a row."""
        if not self._takes_names(kind):
            return []
        return [str(entry["name"]) for entry in self.view.session.library(_record_in(kind).SHELF).values()]

    def _value(self, key: Any) -> Any:
        wanted, data = shape(self.level.kind), self.level.data
        if wanted.form != "record":
            return None if key == _ADD else data[key]
        return data.get(key, self._usual(key))

    def _usual(self, key: Any) -> Any:
        wanted = shape(self.level.kind)
        usual = defaults(wanted.base).get(key) if wanted.form == "record" else None
        return None if usual is None else plain(usual)

    def _problem(self, key: Any, kind: Any) -> str:
        value, wanted = self._value(key), shape(self.level.kind)
        if value is None:
            is_needed = wanted.form == "record" and key in fields(wanted.base).keys() - defaults(wanted.base)
            return "needed" if is_needed else ""
        try:
            read(kind, value)
        except Refusal as refusal:
            return (refusal.details or [refusal.cause])[0]
        stem = str(key).removesuffix("s")
        return next((text for text in self.refused if len(self.levels) == 1 and re.search(rf"\b{stem}s?\b", text)), "")

    # Keys

    def key(self, key: str) -> None:
        name, kind = self.here()
        self.level.at = name
        moves = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
        if self.line and key == "escape":
            self.line, self.error = None, ""
        elif self.line and key not in ("enter", "ctrl+s", *moves):
            self.line.key(key)
        elif self.line and not self._commit(name, kind, self.line.text):
            return
        elif key in moves or (key == "enter" and self.line):
            self.line = None
            self._move(moves.get(key, 1), around=True)
        elif key in PAGES:
            self._move(PAGES[key], around=False)
        elif key == "ctrl+s":
            self.line = None
            self._save()
        elif key == "escape":
            self._back()
        elif key in ("delete", "backspace"):
            self._remove(name)
        elif name != _MORE:
            self._change(name, kind, key)
        elif key in ("enter", "right") or len(key) == 1:
            self._find_a_row(key if len(key) == 1 else "")

    def _move(self, rows: int, *, around: bool) -> None:
        names = [name for name, _ in self.entries()]
        place = names.index(self.here()[0]) + rows
        self.level.at = names[place % len(names) if around else max(0, min(place, len(names) - 1))]

    def _find_a_row(self, typed: str) -> None:
        """The rows that fit are listed. One that does not fit yet is found only by its name."""
        kinds, ranks = self.fields(), self.relevance()

        def row(name: str) -> Pick:
            return Pick(spoken(name), partial(setattr, self.level, "at", name), shape(kinds[name]).about)

        def unfit(query: str) -> Pick | None:
            names = (name for name in kinds if ranks[name] == "unfit" and spoken(name).startswith(query.casefold()))
            return next(map(row, names), None)

        picker = Picker(self.stack, "More rows", [row(name) for name in kinds if ranks[name] == "more"], unfit)
        picker.paste(typed)
        self.stack.push(picker)

    def _change(self, name: Any, kind: Any, key: str) -> None:
        wanted = shape(kind)
        options = (
            [True, False]
            if wanted.base is bool
            else ([*wanted.parts, *([None] if wanted.optional else [])] if wanted.form == "choice" else [])
        )
        if name == _ADD or _opens(kind):
            if key in ("enter", "right"):
                self._add(kind) if name == _ADD else self._open(name, kind)
            elif len(key) == 1 and self._takes_names(kind):
                self.line = TypedLine(key)
            elif len(key) == 1 and _is_stocked(kind):
                self._add(kind, key)
        elif options and key in ("enter", "space", "left", "right"):
            value, direction = self._value(name), -1 if key == "left" else 1
            place = options.index(value) + direction if value in options else min(0, direction)
            self._put(name, options[place % len(options)])
        elif key == "enter" or len(key) == 1:
            self.line = TypedLine(summary(self._value(name)) if key == "enter" else key)

    def _takes_names(self, kind: Any) -> bool:
        return shape(self.level.kind).form == "record" and _is_stocked(kind)

    def _commit(self, name: Any, kind: Any, text: str) -> bool:
        try:
            self._enter(name, kind, text)
        except Refusal as refusal:
            self.error = (refusal.details or [refusal.cause])[0]
            return False
        self.error = ""
        return True

    def _enter(self, name: Any, kind: Any, text: str) -> None:
        if self._takes_names(kind):
            found, is_list = self._from_the_library(kind, text), shape(kind).form == "list"
            self._put(name, ([*(self._value(name) or ()), *found] or None) if is_list else next(iter(found), None))
        else:
            value = read(kind, from_text(kind, text)) if text.strip() else None
            self._put(name, None if value is None else plain(value))

    def _from_the_library(self, kind: Any, text: str) -> list[Any]:
        """Look up names separated by commas. Each may be shortened, or may be a kind, as `heal` is."""
        library, record = self.view.session.library, _record_in(kind)
        kinds = {str(entry["name"]): str(entry.get("kind", "")) for entry in library(record.SHELF).values()}

        def meant(word: str) -> str:
            of_the_kind = [name for name, its in kinds.items() if its.startswith(word.casefold())]
            return of_the_kind[0] if of_the_kind and not matching(word, [*kinds]) else pick(word, kinds, record.SHELF)

        return [plain(read(record, meant(word.strip()), library)) for word in text.split(",") if word.strip()]

    def _put(self, name: Any, value: Any) -> None:
        self.refused = ()
        if value is None:
            self.level.data.pop(name, None)
        else:
            self.level.data[name] = value

    def _remove(self, name: Any) -> None:
        if isinstance(self.level.data, dict):
            self._put(name, None)
        elif name != _ADD:
            del self.level.data[name]

    def _open(self, name: Any, kind: Any) -> None:
        data, self.refused = self.level.data, ()
        usual = self._usual(name) or ([] if shape(kind).form == "list" else {})
        inner = data[name] if isinstance(data, list) else data.setdefault(name, usual)
        self.level.at = name
        self.levels.append(
            Level(str(inner.get("name", name + 1)) if isinstance(name, int) else spoken(name), kind, inner)
        )

    def _add(self, kind: Any, typed: str = "") -> None:
        data, record = self.level.data, shape(kind).base

        def fresh(name: str = "") -> None:
            if isinstance(data, dict):
                self._open(name, kind)
            else:
                data.append({"name": name} if name else {})
                self._open(len(data) - 1, kind)
                rows = self.entries()
                needed = (key for key, part in rows if self._problem(key, part))
                self.level.at = next(needed, rows[1 if name else 0][0])

        def stocked(name: str) -> None:
            data.append(plain(read(record, name, self.view.session.library)))

        if isinstance(data, dict):
            self.stack.push(TextPrompt(self.stack, "Its name:", fresh))
        elif hasattr(record, "SHELF"):
            items = [*shelf_items(self.view, record, stocked), *self._other_picks(), Pick("Something new", fresh)]
            title = "From the library, or type a new name"
            picker = Picker(self.stack, title, items, lambda name: Pick(f"New: {name}", partial(fresh, name)))
            picker.paste(typed)
            self.stack.push(picker)
        else:
            fresh()

    def _other_picks(self) -> list[Pick]:
        """What can be added to the open list besides the library's entries."""
        return []

    def _back(self) -> None:
        if len(self.levels) > 1:
            left = self.levels.pop().data
            name = self.level.at
            if not left or left == self._usual(name):  # as if it had never been opened
                self._remove(name)
        elif self.levels[0].data == self._original:
            self.close()
        else:
            self.stack.push(
                Choice(
                    self.stack,
                    "Keep these changes?",
                    Option("enter", "save", self._save),
                    Option("d", "discard", self.close),
                )
            )

    def _save(self) -> None:
        try:
            self.save(deepcopy(self.levels[0].data))
        except Refusal as refusal:
            self.refused = refusal.details or [refusal.cause]
            del self.levels[1:]
            raise
        self.close()

    def paste(self, text: str) -> None:
        name, kind = self.here()
        if self.line is None and (name in (_ADD, _MORE) or (_opens(kind) and not self._takes_names(kind))):
            raise Refusal("This row takes no text. Open it with Enter, and paste on one of its own rows.")
        self.line = self.line or TypedLine()
        self.line.insert(text.strip())

    def click(self, kind: str, value: str | int) -> None:
        if kind == "entry" and not self.line:
            self.level.at = self.entries()[int(value)][0]
            self.key("enter")

    # Drawing

    def label_style(self, name: Any) -> str:
        return "accent" if name in (_ADD, _MORE) else "dim"

    def hints(self) -> Sequence[Hint]:
        if self.line:
            return (("enter", "done"), ("ctrl+s", "save"), ("escape", "leave as it was"))
        return (
            ("↑↓", "move"),
            ("enter", "change, or just type"),
            ("delete", "remove"),
            ("ctrl+s", "save"),
            ("escape", "back"),
        )

    def dock(self, width: int) -> list[Row]:
        name, kind = self.here()
        wanted, names = shape(kind), self.suggestions(name, kind)
        begun = self.line.text.rpartition(",")[2].strip().casefold() if self.line else ""
        choices = wanted.parts if wanted.form == "choice" else [one for one in names if begun in one.casefold()]
        text = (wanted.about or shape(self.level.kind).about) + (f" ({', '.join(choices)})" if choices else "")
        if self.line and self._takes_names(kind) and not choices:
            text = "The library has none of that name. To make your own, press Esc, and open this row with Enter."
        rows = wrap([Span(text, "dim")], width)
        if rows[2:]:
            rows[1] = fit([span for row in rows[1:] for span in (*row, Span(" "))], width)
        return [*rows, []][:2]

    def brief(self, entry: dict[str, Any]) -> str:
        """An entry of a list that is too long to show in full."""
        return summary(entry.get("name", entry))

    def _value_cells(self, name: Any, kind: Any, room: int, *, explained: bool) -> Row:
        """A row's value, and its help if the value leaves room."""
        if name == _MORE:
            others = (spoken(one) for one, rank in self.relevance().items() if rank == "more")
            return [Span(clip(", ".join(others), room), "faint")]
        value, about = self._value(name), shape(kind).about
        is_long_list = isinstance(value, list) and _opens(kind) and len(summary(value)) > room - 2
        text = ", ".join(map(self.brief, value)) if is_long_list else summary(value)
        text = (text + (" ›" if _opens(kind) and name != _ADD else "")).strip()
        if self._takes_names(kind):
            about = "Type names from the library, or Enter to browse"
        if explained and about and len(text) < 14 and not (_opens(kind) and value):
            return [*fit([Span(text)], 16 if text.strip("›") else 2), Span(about, "faint")]
        return [Span(clip(text, room))]

    def draw(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = []
        focus, width, at = 0, width - 1, self.here()[0]  # the last column is for the scrollbar
        for n, (name, kind) in enumerate(self.entries()):
            here = name == at
            focus = len(rows) if here else focus
            label = fit(
                [Span(f" {name + 1 if isinstance(name, int) else spoken(name)}", self.label_style(name))],
                _LABELS,
            )
            problem = self.error if here and self.line else self._problem(name, kind)
            room = width - _LABELS - 1
            value = (
                self.line.row(room)
                if here and self.line
                else self._value_cells(name, kind, room, explained=not problem)
            )
            beside = (
                wrap([*label, *value, Span(f"  ← {problem}", "wound bold")], width, _LABELS)
                if problem
                else [[*label, *value]]
            )
            rows += (styled(fit(row, width), "on:selection" if here else "", ("entry", n)) for row in beside)
        title = " › ".join(level.title for level in self.levels)
        return [rule([Span(title, "accent bold")], width + 1), *scrolled(rows, width + 1, height - 1, focus)]
