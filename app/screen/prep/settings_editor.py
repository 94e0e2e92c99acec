"""The settings, with the table's own first, and files of house rules."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from attrs import evolve

from firefight.app.screen.dialogs.files import browse
from firefight.app.screen.dialogs.picker import Pick, Picker
from firefight.app.screen.dialogs.simple import TextPrompt
from firefight.app.screen.dock import Hint
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.prep.editor import Editor
from firefight.app.screen.prep.formula_prompt import FormulaPrompt
from firefight.app.screen.rows import Row, Span, rule
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.settings import Settings
from firefight.rules.schema.documents import Document, plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import read
from firefight.rules.schema.relevance import Relevance
from firefight.rules.schema.words import counted, spoken
from firefight.saves.files import disk
from firefight.saves.files.folders import typed_path
from firefight.saves.prep import house_rules


class SettingsEditor(Editor):
    def __init__(self, view: FightView, save: Callable[[Settings], object]) -> None:
        record = type(view.encounter.settings)
        super().__init__(view, "Settings", record, plain(view.encounter.settings), lambda data: save(self._read(data)))
        self._differing = [*self.levels[0].data]
        """These come first. The order then stays, so that no row moves from under the cursor."""

    def _read(self, data: Document) -> Settings:
        settings: Settings = read(self.levels[0].kind, data, self.view.session.library)
        return settings

    @property
    def _as_edited(self) -> Encounter:
        return evolve(self.view.encounter, settings=self._read(self.levels[0].data))

    def relevance(self) -> dict[str, Relevance]:
        """Every setting is on show, since this is where a GM learns what can be changed."""
        return dict.fromkeys(self.fields(), "first")

    def entries(self) -> list[tuple[Any, Any]]:
        entries = super().entries()
        return entries if self.levels[1:] else sorted(entries, key=lambda entry: entry[0] not in self._differing)

    def label_style(self, name: Any) -> str:
        is_own = not self.levels[1:] and self._value(name) != self._usual(name)
        return "accent bold" if is_own else super().label_style(name)

    def key(self, key: str) -> None:
        if self.line or self.levels[1:]:
            super().key(key)
        elif key == "ctrl+o":
            browse(self.stack, self._load, (".toml",))
        elif key == "ctrl+w":
            self.stack.push(TextPrompt(self.stack, "Write the house rules to:", self._write, "house-rules.toml"))
        elif self.here()[0] == "formulas" and (key in ("enter", "right") or len(key) == 1):
            self._pick_a_step()
        else:
            super().key(key)

    def _pick_a_step(self) -> None:
        encounter = self._as_edited
        formulas, steps = encounter.settings.formulas, encounter.settings.STEPS

        def put(step: str, text: str) -> None:
            self._put("formulas", {name: one for name, one in {**formulas, step: text}.items() if one} or None)

        def edit(step: str) -> None:
            self.stack.push(FormulaPrompt(self.stack, encounter, self.view.selected, step, partial(put, step)))

        order = sorted(steps, key=lambda step: step not in formulas)
        picks = [Pick(spoken(step), partial(edit, step), formulas.get(step) or steps[step].help) for step in order]
        self.stack.push(Picker(self.stack, "A formula for", picks))

    def _load(self, path: Path) -> None:
        data = plain(house_rules.under(self._as_edited, path).settings)
        self.level.data, self.level.at, self._differing = data, None, [*data]
        self.stack.say(f"Read {path.name}. Ctrl+S makes these the fight's rules.")

    def _write(self, name: str) -> None:
        path = typed_path(name)
        path = path if path.suffix else path.with_name(f"{path.name}.toml")
        with disk.writing(path):
            if path.exists():
                raise Refusal(f"{path} exists already. Choose another name.")
            disk.replace(path, house_rules.as_text(self._as_edited, whole=False).encode())
        self.stack.say(f"Wrote {path.absolute()}")

    def hints(self) -> Sequence[Hint]:
        files = () if self.line or self.levels[1:] else (("ctrl+o", "load a file"), ("ctrl+w", "write one"))
        return (*super().hints()[-2:], *files, *super().hints()[:-2])

    def draw(self, width: int, height: int) -> list[Row]:
        rows = super().draw(width, height)
        if self.levels[1:]:
            return rows
        own = sum(self._value(name) != self._usual(name) for name, _ in self.entries())
        note = f"{counted(own, 'differs', 'differ')} from the rule set" if own else "as the rule set has them"
        return [rule([Span("Settings", "accent bold")], width, [Span(note, "dim")]), *rows[1:]]
