"""An editor for any record, driven by its annotations. It edits plain data, so a record may be half done."""

import re
from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple

import attrs

from firefight.app.screen.dialogs.picker import Pick, Picker
from firefight.app.screen.dialogs.simple import Choice, Option, TextPrompt
from firefight.app.screen.dock import Hint
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.modes import PAGES, Mode
from firefight.app.screen.prep.library import shelf_items
from firefight.app.screen.rows import Row, Span, clip, fit, rule, scrolled, styled, wrap
from firefight.app.screen.widgets.text_field import TypedLine
from firefight.rules.schema.annotations import defaults, shape
from firefight.rules.schema.documents import plain, summary
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import read
from firefight.rules.schema.words import pick, quoted, spoken

_ADD = "+ add"
_LABELS = 18
_PAIR = re.compile(
    r"([^,=:]+?)(?:\s*[=:]\s*|\s|(?<=[^\W\d]))([-+]?[\d.]+)(?:\s*\(([\d.]+)\))?(?:[\s,]+|$)(?![\d.]+(?:[\s,]|$))"
)


class Level(NamedTuple):
    """A record, or a list or table of records, that has been opened."""

    title: str
    kind: Any
    data: Any


def _opens(kind: Any) -> bool:
    """Records and collections of them open. Everything else is typed on one line."""
    wanted = shape(kind)
    return wanted.form == "record" or (wanted.form in ("list", "map") and shape(wanted.parts[-1]).form == "record")


def _is_stocked(kind: Any) -> bool:
    """Whether this is a thing from the library, or a list of them, for which names can be typed."""
    return hasattr(_record_in(kind), "SHELF")


def _record_in(kind: Any) -> Any:
    return shape(shape(kind).parts[0]).base if shape(kind).form == "list" else shape(kind).base


def _from_text(kind: Any, text: str) -> Any:
    """A table is names and numbers: `ref 8, body 6`, or as stat blocks have them, `B6(8) Q6`."""
    wanted = shape(kind)
    if wanted.form != "map":
        return text
    if shape(wanted.parts[1]).base is str:  # such as `Lab door locked, Siren on`
        pairs = [
            re.split(r"\s*[=:]\s*|\s+(?=\S+$)", part.strip(), maxsplit=1) for part in text.split(",") if part.strip()
        ]
        if lone := next((pair[0] for pair in pairs if len(pair) < 2), ""):
            raise Refusal(f"{quoted(lone)} needs a second word. Write pairs, with commas between")
        return dict(pairs)
    if wanted.blank is not None:
        text = ",".join(part if re.search(r"\d", part) else f"{part} {wanted.blank}" for part in text.split(","))
    if left := _PAIR.sub("", text).strip(" ,"):
        raise Refusal(f"{quoted(left)} has no number. Write names and numbers, with commas between")
    return {name.strip(): augmented or number for name, number, augmented in _PAIR.findall(text)}


class Editor(Mode):
    def __init__(
        self, view: FightView, title: str, record: type, data: dict[str, Any], save: Callable[[dict[str, Any]], object]
    ) -> None:
        super().__init__(view.stack)
        self.view = view
        self.save = save
        self.levels = [Level(title, record, data)]
        self.places = [0]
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

    def entries(self) -> list[tuple[Any, Any]]:
        wanted, data = shape(self.level.kind), self.level.data
        if wanted.form == "record":
            # What matters most comes first, then the game's own fields, then those that all games share.
            first = getattr(wanted.base, "FIRST", ("name", "side"))
            order = sorted(attrs.fields(wanted.base), key=lambda f: (f.name not in first, f.inherited))
            return [(field.name, field.type) for field in order if shape(field.type).about]
        keys = range(len(data)) if wanted.form == "list" else data
        return [*((key, wanted.parts[-1]) for key in keys), (_ADD, wanted.parts[-1])]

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
            return "needed" if wanted.form == "record" and key not in defaults(wanted.base) else ""
        try:
            read(kind, value)
        except Refusal as refusal:
            return (refusal.details or [refusal.cause])[0]
        stem = str(key).removesuffix("s")
        return next((text for text in self.refused if len(self.levels) == 1 and re.search(rf"\b{stem}s?\b", text)), "")

    # Keys

    def key(self, key: str) -> None:
        entries = self.entries()
        name, kind = entries[self.places[-1]]
        moves = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
        if self.line and key == "escape":
            self.line, self.error = None, ""
        elif self.line and key not in ("enter", "ctrl+s", *moves):
            self.line.key(key)
        elif self.line and not self._commit(name, kind, self.line.text):
            return
        elif key in moves or (key == "enter" and self.line):
            self.line = None
            self.places[-1] = (self.places[-1] + moves.get(key, 1)) % len(entries)
        elif key in PAGES:
            self.places[-1] = max(0, min(self.places[-1] + PAGES[key], len(entries) - 1))
        elif key == "ctrl+s":
            self.line = None
            self._save()
        elif key == "escape":
            self._back()
        elif key in ("delete", "backspace"):
            self._remove(name)
        else:
            self._change(name, kind, key)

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
            elif len(key) == 1 and name != _ADD and _is_stocked(kind):
                self.line = TypedLine(key)
        elif options and key in ("enter", "space", "left", "right"):
            value, direction = self._value(name), -1 if key == "left" else 1
            place = options.index(value) + direction if value in options else min(0, direction)
            self._put(name, options[place % len(options)])
        elif key == "enter" or len(key) == 1:
            self.line = TypedLine(summary(self._value(name)) if key == "enter" else key)

    def _commit(self, name: Any, kind: Any, text: str) -> bool:
        try:
            if _is_stocked(kind):
                found, is_list = self._from_the_library(kind, text), shape(kind).form == "list"
                self._put(name, ([*(self._value(name) or ()), *found] or None) if is_list else next(iter(found), None))
                return True
            value = read(kind, _from_text(kind, text)) if text.strip() else None
        except Refusal as refusal:
            self.error = (refusal.details or [refusal.cause])[0]
            return False
        self.error = ""
        self._put(name, None if value is None else plain(value))
        return True

    def _from_the_library(self, kind: Any, text: str) -> list[Any]:
        """Look up names separated by commas, each of which may be shortened."""
        library, record = self.view.session.library, _record_in(kind)
        known = [str(entry["name"]) for entry in library(record.SHELF).values()]
        names = [pick(word.strip(), known, record.SHELF) for word in text.split(",") if word.strip()]
        return [plain(read(record, name, library)) for name in names]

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
        self.levels.append(
            Level(str(inner.get("name", name + 1)) if isinstance(name, int) else spoken(name), kind, inner)
        )
        self.places.append(0)

    def _add(self, kind: Any) -> None:
        data, record = self.level.data, shape(kind).base

        def fresh(name: str = "") -> None:
            if isinstance(data, dict):
                self._open(name, kind)
            else:
                data.append({"name": name} if name else {})
                self._open(len(data) - 1, kind)
                needed = (n for n, (key, part) in enumerate(self.entries()) if self._problem(key, part))
                self.places[-1] = next(needed, 1 if name else 0)

        def stocked(name: str) -> None:
            data.append(plain(read(record, name, self.view.session.library)))

        if isinstance(data, dict):
            self.stack.push(TextPrompt(self.stack, "Its name:", fresh))
        elif hasattr(record, "SHELF"):
            items = [*shelf_items(self.view, record, stocked), Pick("Something new", fresh)]
            self.stack.push(
                Picker(
                    self.stack,
                    "From the library, or type a new name",
                    items,
                    lambda name: Pick(f"New: {name}", partial(fresh, name)),
                )
            )
        else:
            fresh()

    def _back(self) -> None:
        if len(self.levels) > 1:
            left = self.levels.pop().data
            self.places.pop()
            name = next(key for key, _ in self.entries() if self._value(key) is left)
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
            del self.levels[1:], self.places[1:]
            raise
        self.close()

    def paste(self, text: str) -> None:
        name, kind = self.entries()[self.places[-1]]
        if self.line is None and (name == _ADD or (_opens(kind) and not _is_stocked(kind))):
            raise Refusal("This row takes no text. Open it with Enter, and paste on one of its own rows.")
        self.line = self.line or TypedLine()
        self.line.insert(text.strip())

    def click(self, kind: str, value: str | int) -> None:
        if kind == "entry" and not self.line:
            self.places[-1] = int(value)
            self.key("enter")

    # Drawing

    def label_style(self, name: Any) -> str:
        return "accent" if name == _ADD else "dim"

    def hints(self) -> Sequence[Hint]:
        if self.line:
            return (("enter", "done"), ("escape", "leave as it was"))
        return (
            ("↑↓", "move"),
            ("enter", "change, or just type"),
            ("delete", "remove"),
            ("ctrl+s", "save"),
            ("escape", "back"),
        )

    def dock(self, width: int) -> list[Row]:
        wanted = shape(self.entries()[self.places[-1]][1])
        choices = f" ({', '.join(wanted.parts)})" if wanted.form == "choice" else ""
        return [*wrap([Span((wanted.about or shape(self.level.kind).about) + choices, "dim")], width), []][:2]

    def draw(self, width: int, height: int) -> list[Row]:
        rows: list[Row] = []
        focus, width = 0, width - 1  # the last column is for the scrollbar
        for n, (name, kind) in enumerate(self.entries()):
            here = n == self.places[-1]
            focus = len(rows) if here else focus
            label = fit(
                [Span(f" {name + 1 if isinstance(name, int) else spoken(name)}", self.label_style(name))],
                _LABELS,
            )
            problem = self.error if here and self.line else self._problem(name, kind)
            room = width - _LABELS - 1
            text = summary(self._value(name)) + (" ›" if _opens(kind) and name != _ADD else "")
            value = self.line.row(room) if here and self.line else [Span(clip(text.strip(), room))]
            if not (here and self.line) and shape(kind).about and not _opens(kind) and len(text) < 14:
                value = [*fit(value, 16), Span(shape(kind).about, "faint")] if not problem else value
            beside = (
                wrap([*label, *value, Span(f"  ← {problem}", "wound bold")], width, _LABELS)
                if problem
                else [[*label, *value]]
            )
            rows += (styled(fit(row, width), "on:selection" if here else "", ("entry", n)) for row in beside)
        title = " › ".join(level.title for level in self.levels)
        return [rule([Span(title, "accent bold")], width + 1), *scrolled(rows, width + 1, height - 1, focus)]
