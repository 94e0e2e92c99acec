"""What a game supplies so that its characters can be read. Each game's is the `IMPORTER` of its folder here."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import cache, cached_property
from importlib import import_module
from importlib.util import find_spec

from attrs import frozen

from firefight.rules.engine.game import AnyGame
from firefight.rules.engine.rule_set import rule_sets
from firefight.rules.schema.documents import Document
from firefight.rules.schema.words import key
from firefight.saves.importers.draft import SheetDraft
from firefight.saves.importers.findings import Block, Item
from firefight.saves.importers.vocabulary import Vocabulary, words

_D20_STATS = {"con": "con", "wis": "wis", "constitution": "con", "wisdom": "wis"}


@frozen(kw_only=True, eq=False, slots=False)
class Importer:
    game: AnyGame
    words: Vocabulary
    skills: Collection[str]
    damage: re.Pattern[str]
    """A damage code, which marks an item as a weapon."""
    numbers: re.Pattern[str]
    """A damage code or an armor rating: a line that has one is gear, and is nobody's name."""
    enough: Callable[[Collection[str]], bool]
    """Whether these stats make a combatant."""
    edition: Callable[[SheetDraft], str]
    """Names the edition that a draft comes from, if it is not this one."""
    stat_label: Callable[[str], str]
    take_fields: Callable[[SheetDraft, str], str]
    """Reads initiative, pools and the like out of a text, and gives back the rest."""
    split_weapon: Callable[[str], tuple[str, str] | None]
    """Splits a text that gives damage into the weapon's name and details."""
    read_weapon: Callable[[SheetDraft, Item], None]
    read_armor: Callable[[SheetDraft, str, bool], bool]
    """The last argument says whether the text is listed as armor."""
    read_other: Callable[[SheetDraft, Item], bool]
    """Sees each item first, for spells, cyberware and the like. True if nothing of it is left to read."""
    finish: Callable[[SheetDraft], None]
    """Works out what depends on the whole block."""
    exports: Sequence[Callable[[Document], list[Block]]]
    """One reader per program. Each returns a character and their vehicles, or [] for another program's JSON."""

    @cached_property
    def spellings(self) -> dict[str, str]:
        """Maps each spelling to its stat. Other editions' stats are included, so that they can be recognised."""
        own = {word: stat for stat, others in self.words["stats"].items() for word in (stat, *others.split())}
        return own | _D20_STATS

    @cached_property
    def weapon_words(self) -> re.Pattern[str]:
        return words(*(entry["words"] for entry in self.words["weapons"]), self.words.either("other_weapon_words"))

    def stat(self, word: str) -> str | None:
        return self.spellings.get(key(word))

    def skill(self, name: str) -> str | None:
        return self.game.skill_name(name) or self.words.named("skills", name.strip()) or None

    def foreign(self, draft: SheetDraft) -> str:
        return "a d20 game such as D&D" if draft.stats.keys() & _D20_STATS else self.edition(draft)


@cache
def importer_for(game: str) -> Importer | None:
    if find_spec(f"{__package__}.{game}") is None:
        return None
    importer: Importer = import_module(f"{__package__}.{game}.importer").IMPORTER
    return importer


def other_importers(own: Importer) -> list[Importer]:
    games = dict.fromkeys(rules.game.name for rules in rule_sets())
    return [importer for importer in map(importer_for, games) if importer and importer is not own]
