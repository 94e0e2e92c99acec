"""One row of a table, as items, by its headings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from string import digits
from typing import NamedTuple

from firefight.rules.schema.words import key
from firefight.saves.importers.findings import Item
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.parts.machines import rating_pattern
from firefight.saves.importers.parts.sections import items
from firefight.saves.importers.parts.skills import known_skill
from firefight.saves.importers.parts.stats import runs_along
from firefight.saves.importers.text import is_nothing, masked, squeezed
from firefight.saves.importers.vocabulary import WORDS

_WHICH = re.compile(r"^(?:main|primary|secondary|backup|first|second|melee|ranged)(?=_)")
_OF_A_WEAPON = ("weapon", "Damage", "Shots", "ROF", "WA", "Range", "Mode", "Reach", "Skill", "Clips")
_OF_ARMOR = ("armor", "rating", "Ballistic", "Impact", "EV", "covers")
SECRETS = ("hidden", "reserve")
LISTS = ("skills", "cyberware", "gear", "spells", "powers", "deck", "programs")


class Cell(NamedTuple):
    heading: str
    column: str
    text: str


@lru_cache(maxsize=1024)
def column_for(heading: str, importer: Importer) -> str:
    """Return what a heading means: `stat <name>`, `skill`, a column of `words.toml`, or "" if it is unknown."""
    if heading.strip() == "#":
        return "number"
    short = key(heading[:60].partition("(")[0])
    if (stat := importer.stat(short)) and key(heading[:60]) not in ("body_sp", "sp_body"):
        return f"stat {stat}"
    if column := WORDS.named("columns", key(heading[:60])):
        return column
    unnumbered = re.sub(r"_?\d", "", short).replace("armour", "armor")
    if (of_a_weapon := WORDS.named("columns", _WHICH.sub("", unnumbered).lstrip("_"))) in _OF_A_WEAPON:
        return of_a_weapon
    skill = known_skill(importer, short.removesuffix("_skill").replace("_", " "))
    return WORDS.named("columns", unnumbered) or ("skill" if skill else "")


def row_items(cells: Iterable[tuple[str, str]], importer: Importer) -> Iterator[Item]:
    """The name comes first, if the row has a column for it."""
    row = _with_levels([Cell(heading, column_for(heading, importer), text.strip()) for heading, text in cells])
    row = _in_context(row, importer)
    counted = any(cell.column == "count" and cell.text for cell in row)
    names = [cell for cell in row if cell.column == "name"]
    if name := next((cell for cell in names if cell.text), names[0] if names else None):
        yield Item("handle" if counted else "name", name.text)
    if ratings := [f"{cell.heading} {cell.text}" for cell in row if cell.column == "vehicle" and cell.text]:
        yield Item("vehicle", ", ".join(ratings))
    armor: defaultdict[int, dict[str, str]] = defaultdict(dict)
    seen: Counter[str] = Counter()
    for cell in row:
        seen[cell.column] += 1
        if cell is name or is_nothing(cell.text) or cell.column in (*_OF_A_WEAPON, "vehicle"):
            continue
        if cell.column in _OF_ARMOR:
            number = int(digit[0]) if (digit := re.search(r"\d", cell.heading)) else seen[cell.column]
            armor[number][cell.column] = cell.text
        else:
            yield from _cell(cell, importer)
    yield from _weapons([cell for cell in row if cell.column in _OF_A_WEAPON])
    for parts in armor.values():
        yield from _armor(parts)


def _in_context(row: list[Cell], importer: Importer) -> list[Cell]:
    """Neighbours change a heading: Body is a location after Head, a vehicle's by Handling; A is armor by Quickness."""
    befores = [Cell("", "", ""), *row]
    row = [
        b._replace(column="place") if (a.column, b.column) == ("place", "stat body") else b
        for a, b in pairwise(befores)
    ]
    columns = {cell.column for cell in row}
    others = {k: column for k, (beside, column) in importer.words["beside"].items() if f"stat {beside}" in columns}
    row = [cell._replace(column=others.get(cell.heading.casefold(), cell.column)) for cell in row]
    if not any(importer.words.pattern("vehicle_mark").fullmatch(one.heading) and one.text for one in row):
        return row
    labels = (
        cell.column.removeprefix("stat ") if cell.column in ("stat body", "armor") else cell.heading for cell in row
    )
    return [
        Cell(label, "vehicle", cell.text) if rating_pattern(importer, "vehicle").match(f"{label} {cell.text}") else cell
        for label, cell in zip(labels, row, strict=True)
    ]


def _cell(cell: Cell, importer: Importer) -> Iterator[Item]:
    heading, column, text = cell.heading, cell.column, squeezed(cell.text)
    if column.startswith("stat "):
        yield Item("stats", text, name=heading.partition("(")[0].strip())
    elif column in ("count", "side", "notes"):
        yield Item(column, text)
    elif column in SECRETS:
        if not WORDS.pattern("no").fullmatch(text):
            guess = (
                ""
                if WORDS.pattern("yes").fullmatch(text) or (not text.isalnum() and len(text) < 3)
                else f"{text} means yes"
            )
            yield Item("stats", f"{column.title()}: yes", guess=guess)
    elif column == "number":
        yield Item("other", f"# {text}", doubt="a row number or a count. Head it Count if it is one")
    elif column == "stats":
        yield from _stats(cell.text, importer)
    elif column == "level" or (column == "skills" and text.isdigit()):
        yield Item("other", f"{heading} {text}", doubt="no skill is named. Head the column with the skill's name")
    elif column in LISTS:
        yield from items(cell.text, column)
    elif column == "place":
        yield Item("armor", f"{re.sub('(?i)sp|armor', '', heading).strip(' _()')} {text}")
    elif column == "skill":
        yield Item("skills", squeezed(f"{re.sub('(?i)skill$', '', heading)} {text}"))
    else:
        yield Item("notes", text) if column else Item("stats", f"{heading}: {text}")


def _weapon_mark(heading: str) -> str:
    """Return the part of a heading that tells weapons apart: the 2 of `Damage 2`, or the melee of `Melee damage`."""
    mark = re.search(r"\d", heading) or _WHICH.search(key(heading[:60]))
    return mark[0] if mark else ""


def _weapons(row: list[Cell]) -> Iterator[Item]:
    """A column belongs to the weapon whose heading has the same number or word. Otherwise its position decides."""
    names = [cell.heading for cell in row if cell.column == "weapon"]
    marks = [_weapon_mark(heading) for heading in names]
    totals = Counter(cell.column for cell in row)
    seen: Counter[str] = Counter()
    weapons: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for heading, column, text in row:
        seen[column] += 1
        if is_nothing(text):
            continue
        mark = _weapon_mark(heading)
        if column != "weapon" and mark and marks.count(mark) == 1:
            n = marks.index(mark)
        elif totals[column] >= len(names):
            n = seen[column] - 1
        else:
            n = max(seen["weapon"] - 1, 0)
            yield Item("other", f"{heading} {text}", guess=f"it goes with the column {names[n]}")
        if weapons[n].setdefault(column, text) != text:
            yield Item("other", f"{heading} {text}", doubt="its weapon has that already")
    for n in sorted(weapons):
        yield from _weapon(
            weapons[n], "attacks" if key(names[n] if names[n:] else "").startswith("attack") else "weapons"
        )


def _with_levels(row: list[Cell]) -> list[Cell]:
    joined: list[Cell] = []
    for cell in row:
        if cell.column == "level" and joined and joined[-1].column == "skills" and joined[-1].text[-1:].strip(digits):
            joined[-1] = joined[-1]._replace(text=f"{joined[-1].text} {cell.text}".strip())
        else:
            joined.append(cell)
    return joined


def _stats(text: str, importer: Importer) -> Iterator[Item]:
    done = 0
    for run in runs_along(text[:2_000], importer):
        yield from items(text[done : run.start])
        yield from row_items(run.cells, importer)
        done = run.end
    yield from items(text[done:])


def _split(cell: str) -> list[str]:
    cuts = [-1, *(mark.start() for mark in re.finditer(r"[,;\n]| / ", masked(cell))), len(cell)]
    return [cell[start + 1 : end].strip(" /") for start, end in pairwise(cuts)]


def _weapon(parts: dict[str, str], section: str) -> Iterator[Item]:
    name = parts.pop("weapon", "")
    if "Damage" not in parts or sum(map(len, (name, *parts.values()))) > 1_000:
        spares = f", spare clips: {parts.pop('Clips')}" if "Clips" in parts else ""
        yield from items(name + spares, section)
        for label, cell in parts.items():
            yield Item("other", f"{label} {cell}", doubt="the row gives no damage to go with it")
        return
    names = _split(name)
    several = len(names) > 1 and len(_split(parts["Damage"])) == len(names)
    for n, one in enumerate(names if several else [name]):
        own = {label: _split(cell)[n : n + 1] if several else [cell] for label, cell in parts.items()}
        details = "; ".join(
            f"{label.replace('Clips', 'Spare clips')}: {squeezed(cell[0])}" for label, cell in own.items() if cell
        )
        yield Item(section, details, name=squeezed(one) or "Weapon")


def _armor(parts: dict[str, str]) -> Iterator[Item]:
    name = parts.pop("armor", "")
    if not parts:
        yield from items(name, "armor")
        return
    if name.isdigit() and "rating" not in parts:
        name, parts["rating"] = "", name
    details = (parts[c] if c in ("rating", "covers") else f"{c} {parts[c]}" for c in _OF_ARMOR if c in parts)
    yield Item("armor", squeezed(f"{name or 'Armor'} ({', '.join(details)})"))
