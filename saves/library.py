"""Opponents, gear and systems: those that ship, under those in the GM's own folder."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from firefight.rules.documents import between_fights
from firefight.rules.encounter import Combatant
from firefight.rules.errors import Refusal
from firefight.rules.game import game_named
from firefight.rules.reader import merged
from firefight.rules.schema import Shelves, Table, plain
from firefight.rules.words import key, quoted, suggestion
from firefight.saves import disk
from firefight.saves.folders import data_folder, file_stem, unused
from firefight.saves.reading import read_toml
from firefight.saves.snapshot import entry_text

SHIPPED = Path(__file__).parent / "shipped"
SHELVES = ("combatant", "weapon", "armor", "program", "spell", "ice", "system")
_SPELLINGS = {spelling: shelf for shelf in SHELVES for spelling in (shelf, f"{shelf}s")} | {"host": "system"}


def own_folder(rules: str) -> Path:
    return data_folder() / "library" / rules


class Library:
    """Read when it is first asked. A broken file is named in `problems` and skipped."""

    def __init__(self, rules: str) -> None:
        self.rules = rules
        self.problems: list[str] = []

    def __call__(self, shelf: str) -> Mapping[str, Table]:
        entries: Mapping[str, Table] = self._contents[shelf]
        return entries

    @property
    def settings(self) -> Table:
        """House rules, modifiers and ammunition that every new fight starts with."""
        return self._contents["settings"]

    @cached_property
    def _contents(self) -> dict[str, Table]:
        contents: dict[str, Table] = {name: {} for name in (*SHELVES, "settings")}
        for folder in (SHIPPED / self.rules / "library", own_folder(self.rules)):
            for path in sorted(folder.glob("*.toml"), key=lambda path: (path.name.startswith("saved-"), path.name)):
                try:
                    self._stock(contents, path)
                except Refusal as refusal:
                    self.problems.append(f"Skipped in your library: {refusal.cause}")
        return contents

    def _stock(self, contents: dict[str, Table], path: Path) -> None:
        for word, value in read_toml(path).items():
            if key(word) == "settings" and isinstance(value, dict):
                contents["settings"] = merged(contents["settings"], value)
            elif key(word) in _SPELLINGS:
                for entry in value if isinstance(value, list) else [value]:
                    _shelve(contents[_SPELLINGS[key(word)]], entry, f"{path.name}, {word}")
            elif key(word) != "rules":
                hint = suggestion(word, SHELVES)
                self.problems.append(f"Skipped in your library: {path.name} has a section {quoted(word)}. {hint}")

    def keep(self, who: Combatant) -> Path:
        """Save a combatant as a template, rested and reloaded. An earlier one of that name is kept aside."""
        name, game = who.group or who.name, game_named(self.rules)
        for recovery in game.recoveries:
            who = game.recover(who, recovery)
        sheet: Table = plain(between_fights(who)) | {"name": name}
        for field in who.THIS_LIFE:
            sheet.pop(field, None)
        path = own_folder(self.rules) / f"saved-{file_stem(name)}.toml"
        with disk.writing(path):
            if path.exists():
                path.rename(unused(path.parent, f"{path.name}.old", ""))
            disk.replace(path, entry_text("combatant", sheet).lstrip().encode())
        self.__dict__.pop("_contents", None)
        return path


def _shelve(shelf: Table, entry: object, place: str) -> None:
    if not isinstance(entry, dict) or not isinstance(name := _value(entry, "name"), str):
        raise Refusal(f"{place}: an entry has no name. Give each one a name.")
    own = {word: value for word, value in entry.items() if key(word) not in ("name", "template")}
    template = _value(entry, "template")
    if template is not None and key(str(template)) not in shelf:
        raise Refusal(f"{place}: there is no template {quoted(template)}. {suggestion(str(template), shelf)}")
    shelf[key(name)] = merged(shelf[key(str(template))] if template else {}, {"name": name, **own})


def _value(table: Table, name: str) -> object:
    return next((value for word, value in table.items() if key(word) == name), None)


def game_in(document: Table) -> str:
    return key(str(_value(document, "rules")))[:40]


def shelves_for(document: Table) -> Shelves:
    return Library(game_in(document))
