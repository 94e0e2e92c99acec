"""Starting fights: from prep files, from nothing, and from the shipped examples."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from firefight.rules.engine.consistency import warnings
from firefight.rules.engine.rule_set import game_of, rule_set_named, rule_set_names, rule_sets
from firefight.rules.fight.encounter import Encounter
from firefight.rules.loading import from_document
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import field_named
from firefight.rules.schema.documents import Document, merged, plain
from firefight.rules.schema.errors import Refusal, printable
from firefight.rules.schema.words import key, matching, pick
from firefight.saves.files.line_numbers import with_lines
from firefight.saves.files.reading import naming, parse_toml, read_shipped, read_text
from firefight.saves.library import SHIPPED, Library, game_in
from firefight.saves.store import snapshot

DEFAULT_EXAMPLE = "heist"


class Prepared(NamedTuple):
    encounter: Encounter
    warnings: list[str]
    stated: Collection[str] = ()
    """The settings that the file names, which come before a campaign's even where they are the defaults."""


def load(path: Path) -> Prepared:
    """A prep file, or a saved fight as it stands."""
    text = read_text(path)
    with naming(path.name):
        snapshot.check_format(text)
        document = parse_toml(text)
        if snapshot.is_snapshot(document):
            encounter = snapshot.parse(text, path, None, document).encounter
            return Prepared(evolve(encounter, link=None), [], plain(encounter.settings).keys())
        return _prepared(document, path.stem, text)


def blank(rules: str, name: str, *, titled: bool = True) -> Prepared:
    """Without `titled`, the name is only a working title, taken from a file's name."""
    return _prepared({"rules": _rules_meant(rules), **({"name": name} if titled else {})}, name)


def _rules_meant(word: str) -> str:
    """The start of a game's name means its first rule set."""
    meant = [rule_set_named(name) for name in matching(word, rule_set_names())]
    if meant and all(rules.game is meant[0].game for rules in meant):
        return meant[0].name
    return pick(word, rule_set_names(), "game")


def new_seed() -> int:
    return int.from_bytes(os.urandom(4))


def _own_settings(document: Document, settings: Document) -> Document:
    """The library is the whole game's, so it may hold settings that only another of its rule sets has."""
    if not settings:
        return settings
    rules = rule_set_named(str(next(value for word, value in document.items() if key(word) == "rules")).strip())
    others = [other.settings for other in rule_sets() if other.game is rules.game]
    return {
        word: value
        for word, value in settings.items()
        if field_named(rules.settings, word) or not any(field_named(other, word) for other in others)
    }


def _prepared(document: Document, name: str, text: str = "") -> Prepared:
    library, name = Library(game_in(document)), printable(name)[: limits.NAME].strip() or "Firefight"
    usual = {
        "name": name,
        **({} if "name" in map(key, document) else {"working_title": name}),
        "seed": new_seed(),
        "settings": _own_settings(document, library.settings),
    }
    try:
        with with_lines(text, {f"{path.name} in your library,": read_text(path) for path in library.settings_files}):
            encounter = from_document(merged(usual, document), library)
    except Refusal as refusal:
        raise Refusal(refusal.cause, (*refusal.details, *library.problems)) from None
    game = game_of(encounter)
    encounter = evolve(encounter, combatants=tuple(game.mark(who, 0, 0) for who in encounter.combatants))
    stated = (word for section, table in document.items() if key(section) == "settings" for word in table)
    named = {str(field_named(type(encounter.settings), word)) for word in stated}
    return Prepared(encounter, library.problems + warnings(encounter), named)


def examples() -> dict[str, Path]:
    """Return the examples by name, the default first."""
    paths = sorted(SHIPPED.glob("*/examples/*.toml"), key=lambda path: (path.stem != DEFAULT_EXAMPLE, path))
    return {path.stem: path for path in paths}


def example(name: str) -> Path:
    """Find an example by its own name, or by its game's or its rule set's."""
    known = examples()
    for path in examples().values():
        known.setdefault(path.parent.parent.name, path)
    by_rules = {read_shipped(path)["rules"]: path for path in examples().values()} if name not in known else {}
    return by_rules[name] if name in by_rules else known[pick(name, known, "demo")]
