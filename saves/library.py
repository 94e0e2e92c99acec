"""Opponents, gear and systems: those that ship, under those in the GM's own folder."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from pathlib import Path

from firefight.rules.engine.game import AnyGame
from firefight.rules.engine.rule_set import rule_set_named
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.weapons import BaseWeapon, restocked
from firefight.rules.loading import between_fights
from firefight.rules.schema.annotations import (
    THIS_LIFE,
    fields,
    marked_fields,
    shape,
)
from firefight.rules.schema.documents import Document, Shelves, merged, plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key, quoted, suggestion
from firefight.saves.files import disk
from firefight.saves.files.disk import entry_text
from firefight.saves.files.folders import data_folder, file_stem, unused
from firefight.saves.files.reading import read_shipped, read_toml

SHIPPED = Path(__file__).parent / "shipped"
SHELVES = (
    "combatant",
    "weapon",
    "armor",
    "program",
    "spell",
    "ice",
    "system",
    "effect",
    "item",
    "spirit",
    "power",
    "focus",
)
_SPELLINGS = {spelling: shelf for shelf in SHELVES for spelling in (shelf, f"{shelf}s")} | {
    "host": "system",
    "condition": "effect",
    "foci": "focus",
}


def own_folder(game: str) -> Path:
    return data_folder() / "library" / game


class Library:
    """Read when it is first asked. A broken file is named in `problems` and skipped."""

    def __init__(self, game: str, in_play: Callable[[], Iterable[BaseWeapon]] = tuple) -> None:
        """The weapons `in_play` can be picked too, unless the library has one of their name."""
        self.game = game
        self._in_play = in_play
        self.problems: list[str] = []
        self.settings_files: list[Path] = []

    def __call__(self, shelf: str) -> Mapping[str, Document]:
        entries: Mapping[str, Document] = self._contents[shelf]
        if shelf == BaseWeapon.SHELF:
            others = {key(one.name): one for one in self._in_play() if key(one.name) not in entries}
            return {**entries, **{name: _as_new(weapon) for name, weapon in others.items()}}
        return entries

    @property
    def settings(self) -> Document:
        """House rules, modifiers and ammunition that every new fight starts with."""
        return self._contents["settings"]

    def remember(self, shelf: str, entries: list[Document]) -> None:
        """Add what the GM has explained in an import's review."""
        path = own_folder(self.game) / "answers.toml"
        with disk.writing(path):
            disk.append(path, "".join(entry_text(shelf, entry) for entry in entries).encode())
        self.__dict__.pop("_contents", None)

    @cached_property
    def _contents(self) -> dict[str, Document]:
        contents: dict[str, Document] = {name: {} for name in (*SHELVES, "settings")}
        for folder, read in ((SHIPPED / self.game / "library", read_shipped), (own_folder(self.game), read_toml)):
            for path in sorted(folder.glob("*.toml"), key=lambda path: (path.name.startswith("saved-"), path.name)):
                try:
                    self._stock(contents, path, read(path))
                except Refusal as refusal:
                    self.problems.append(f"Skipped in your library: {refusal.cause}")
        return contents

    def _stock(self, contents: dict[str, Document], path: Path, document: Document) -> None:
        for word, value in document.items():
            if key(word) == "settings" and isinstance(value, dict):
                contents["settings"] = merged(contents["settings"], value)
                self.settings_files.append(path)
            elif key(word) in _SPELLINGS:
                for entry in value if isinstance(value, list) else [value]:
                    _shelve(contents[_SPELLINGS[key(word)]], entry, f"{path.name}, {word}")
            elif key(word) != "rules":
                hint = suggestion(word, SHELVES)
                self.problems.append(f"Skipped in your library: {path.name} has a section {quoted(word)}. {hint}")

    def keep(self, game: AnyGame, who: Combatant) -> Path:
        """Save a combatant as a template, rested and reloaded. An earlier one of that name is kept aside."""
        name = who.group or who.name
        for recovery in game.recoveries:
            who = game.recover(who, recovery)
        sheet: Document = plain(game.fight_begins(between_fights(who))) | {"name": name}
        for field in ("id", *marked_fields(type(who), THIS_LIFE)):
            sheet.pop(field, None)
        return self._write("combatant", sheet, f"saved-{file_stem(name)}.toml")

    def keep_weapon(self, weapon: BaseWeapon) -> Path:
        return self._write(BaseWeapon.SHELF, _as_new(weapon), f"saved-weapon-{file_stem(weapon.name)}.toml")

    def _write(self, shelf: str, entry: Document, file_name: str) -> Path:
        path = own_folder(self.game) / file_name
        with disk.writing(path):
            if path.exists():
                path.rename(unused(path.parent, f"{path.name}.old", ""))
            disk.replace(path, entry_text(shelf, entry).lstrip().encode())
        self.__dict__.pop("_contents", None)
        return path


def _as_new(weapon: BaseWeapon) -> Document:
    """Only what the editor offers is kept, so no jam or other wear is."""
    entry, kinds = plain(restocked(weapon)), fields(type(weapon))
    return {name: value for name, value in entry.items() if shape(kinds[name]).about and name != "loaded"}


def _shelve(shelf: Document, entry: object, place: str) -> None:
    if not isinstance(entry, dict) or not isinstance(name := _value(entry, "name"), str):
        raise Refusal(f"{place}: an entry has no name. Give each one a name.")
    own = {word: value for word, value in entry.items() if key(word) not in ("name", "template")}
    template = _value(entry, "template")
    if template is not None and key(str(template)) not in shelf:
        raise Refusal(f"{place}: there is no template {quoted(template)}. {suggestion(str(template), shelf)}")
    shelf[key(name)] = merged(shelf[key(str(template))] if template else {}, {"name": name, **own})


def _value(table: Document, name: str) -> object:
    return next((value for word, value in table.items() if key(word) == name), None)


def game_in(document: Document) -> str:
    """The game of the rule set that a file names. Reading the file says what is wrong if it names none."""
    try:
        return rule_set_named(str(_value(document, "rules"))).game.name
    except Refusal:
        return ""


def shelves_for(document: Document) -> Shelves:
    return Library(game_in(document))
