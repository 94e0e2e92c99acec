"""JSON from a program that has no reader of its own. Its keys are taken as a roster's headings."""

from collections.abc import Iterator

from firefight.rules.schema.documents import Document
from firefight.rules.schema.words import key, spoken
from firefight.saves.importers.exports.values import Export, Table, as_text, is_set, table
from firefight.saves.importers.findings import Block
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.parts.columns import LISTS, column_for, row_items
from firefight.saves.importers.vocabulary import WORDS

_SECTIONS = {**{name: name for name in LISTS}, "weapon": "weapons", "armor": "armor"}
_RATINGS = ("total", "augmented", "current", "value", "rating", "level", "rank", "score", "base")
_DEEPEST = 8
_MOST_ITEMS = 500
"""This is more than a block is read for, so the review says where it stopped."""


def read_character(entry: Document, importer: Importer) -> list[Block]:
    export = Export("")
    cells = list(_cells(export, table(entry), importer, _DEEPEST))
    if not any(column_for(heading, importer).startswith("stat") for heading, _ in cells):
        return []
    row = list(row_items(cells, importer))
    return [(*(() if row and row[0].section in ("name", "handle") else export.items[:1]), *row, *export.items[1:])]


def _cells(export: Export, entry: Table, importer: Importer, depth: int) -> Iterator[tuple[str, str]]:
    """Yield the plain values. Lists go to the export, and any other key is reported."""
    for word, value in entry.as_spelt():
        heading = spoken(word[:60])
        column = column_for(heading, importer) or WORDS.named("labels", heading)
        if not isinstance(value, list | dict):
            yield heading, as_text(value)
        elif column.startswith("stat ") and (rating := _rating(value)):
            yield heading, rating
        elif column in _SECTIONS or column in ("weapons", "attacks"):
            read_list(export, _SECTIONS.get(column, column), value)
        elif depth and WORDS.pattern("groups").fullmatch(heading):
            named = Table((as_text(one), one) for one in export.entries(value)) if isinstance(value, list) else value
            yield from _cells(export, table(named), importer, depth - 1)
        elif column == "notes" and not any(isinstance(one, list | dict) for one in export.entries(value)):
            yield heading, "; ".join(map(as_text, export.entries(value)))
        elif value:
            export.doubt(word, "this key is not read")


def _rating(value: object) -> str:
    return next((text for word in _RATINGS if (text := as_text(table(value).get(word)))), "")


def read_list(export: Export, section: str, value: object, name: str = "", depth: int = _DEEPEST) -> None:
    """Read skills or gear from lists and tables of any depth. A table's key may be the name of what it holds."""
    if len(export.items) > _MOST_ITEMS:
        return
    if not depth:
        export.doubt(name or section, "it is nested too deeply to be read")
    elif isinstance(value, list):
        for one in export.entries(value):
            read_list(export, section, one, "", depth - 1)
    elif not isinstance(value, Table):
        _rated(export, section, name, as_text(value))
    elif section in ("skills", "programs") and _rating(value):
        own = [value.get("skill"), as_text(value), name]
        # The general rating counts, and not a total that adds the stat.
        level = _rating(Table(pair for pair in value.items() if pair[0] != "total")) or _rating(value)
        _rated(export, section, next(filter(None, map(as_text, own)), ""), level)
        for word in ("specialization", "specializations", "concentration", "concentrations"):
            if isinstance(value.get(word), list | dict):
                read_list(export, section, value[word], "", depth - 1)
    elif section != "skills" and (
        as_text(value) or any(_is_a_detail(key(word), one) for word, one in value.as_spelt())
    ):
        _thing(export, section, as_text(value) or name, value)
    else:
        for word, one in value.as_spelt():
            read_list(export, section, one, spoken(word), depth - 1)


def _rated(export: Export, section: str, name: str, text: str) -> None:
    if section == "skills" and text.isdigit():
        export.skill(name, text)
    elif text != "False":
        text = "" if text == "True" else text
        export.add(section, f"{name} {text}" if text.isdigit() or not (name and text) else f"{name} ({text})")


def _is_a_detail(word: str, value: object) -> bool:
    column = WORDS.named("columns", word)
    return bool(as_text(value)) and (column[:1].isupper() or column in ("rating", "place") or word in ("force", "mpcp"))


def _thing(export: Export, section: str, name: str, thing: Table) -> None:
    details = "; ".join(_details(thing, _DEEPEST))
    if section == "armor" and not all(is_set(thing[word]) for word in ("equipped", "worn") if word in thing):
        export.spare(f"{name} ({details})", "not worn")
    elif section == "weapons" and "Damage:" in details:
        export.add(section, details, name or "Weapon")
    else:
        name = name or ("Armor" if section == "armor" else "")
        export.add(section, f"{name} ({details})" if details else name)


def _details(thing: Table, depth: int) -> Iterator[str]:
    for word, value in thing.as_spelt():
        column = WORDS.named("columns", key(word))
        label = column if column[:1].isupper() else spoken(word)
        if isinstance(value, Table) and column == "Shots":
            yield from (
                f"{to}: {as_text(value[by])}" for by, to in (("max", label), ("current", "Loaded")) if by in value
            )
        elif isinstance(value, Table):
            yield from _details(value, depth - 1) if depth else ()
        elif isinstance(value, list):
            yield ("/" if column in ("Mode", "Range") else " ").join(map(as_text, value[:20]))
        elif key(word) not in ("name", "id", "equipped", "worn") and value is not False and as_text(value):
            yield label if value is True else f"{label}: {as_text(value)}"
