"""What a game supplies so that its stat blocks can be read. Each game's is the `IMPORTER` of its folder here."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from firefight.rules.engine.game import AnyGame
from firefight.rules.engine.rule_set import rule_sets
from firefight.rules.schema.documents import Document
from firefight.rules.schema.words import key
from firefight.saves.importers.findings import Draft, Drafts

_D20_STATS = {"con": "con", "wis": "wis", "constitution": "con", "wisdom": "wis"}


class Importer(ABC):
    game: AnyGame
    example: str
    """The least that can be read, for a refusal to show."""
    needs: str
    spellings: Mapping[str, str]
    """Each word that stands among the stats, with its stat. Those of other editions are here, to be recognised."""
    skills: Collection[str]
    fractions: Collection[str] = ()
    """The stats that need not be whole."""
    slash_boosts: bool
    """Whether `8/11` is a stat's base and boosted values."""
    brackets_boost_skills: bool
    """Whether the 6 of `Firearms 4 (6)` is the boosted skill, and not a total."""
    roles: re.Pattern[str]
    weapon_words: re.Pattern[str]
    armor_words: re.Pattern[str]
    implant_words: re.Pattern[str]
    numbers: re.Pattern[str]
    """A damage code or an armor rating: a line that has one is gear, and is nobody's name."""

    def stat_words(self) -> list[str]:
        return [*self.spellings, *_D20_STATS]

    def stat(self, word: str) -> str | None:
        return self.spellings.get(key(word)) or _D20_STATS.get(key(word))

    def foreign(self, draft: Draft) -> str:
        """The game or edition that it is from, if that is not this one."""
        return "a d20 game such as D&D" if draft.stats.keys() & _D20_STATS else self.edition(draft)

    @abstractmethod
    def edition(self, draft: Draft) -> str: ...

    @abstractmethod
    def enough(self, stats: Collection[str]) -> bool:
        """Whether these stats make a combatant."""

    @abstractmethod
    def stat_label(self, stat: str) -> str: ...

    @abstractmethod
    def take_fields(self, draft: Draft, item: str) -> str:
        """Read initiative, pools and the like out of the text, and give back the rest."""

    @abstractmethod
    def split_weapon(self, item: str) -> tuple[str, str] | None:
        """A name and its details, if the text gives damage."""

    @abstractmethod
    def read_weapon(self, draft: Draft, name: str, details: str) -> None: ...

    @abstractmethod
    def read_armor(self, draft: Draft, item: str, *, listed_as_armor: bool) -> bool: ...

    @abstractmethod
    def read_other(self, draft: Draft, section: str, item: str) -> bool:
        """Cyberware, spells and the like. True if nothing is left to keep as a note."""

    @abstractmethod
    def finish(self, draft: Draft) -> None:
        """Settle what depends on the whole block."""

    @abstractmethod
    def describe(self, sheet: Any) -> Iterator[str]:
        """The weapons, armor and other numbers of a sheet, as the review shows them."""

    def read_json(self, entries: list[Document]) -> Drafts:
        return Drafts([], [])


@cache
def importer_for(game: str) -> Importer | None:
    module = f"{__package__}.{game}"
    if find_spec(module) is None:
        return None
    importer: Importer = import_module(module).IMPORTER
    return importer


def other_importers(own: Importer) -> list[Importer]:
    games = dict.fromkeys(rules.game.name for rules in rule_sets())
    return [importer for importer in map(importer_for, games) if importer and importer is not own]
