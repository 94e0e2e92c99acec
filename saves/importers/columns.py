"""One row of a table, read by its headings."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import pairwise

from firefight.rules.schema.words import key
from firefight.saves.importers.filling import Filler, read_side
from firefight.saves.importers.findings import Draft
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.names import read_count, read_name
from firefight.saves.importers.sections import Item, items
from firefight.saves.importers.skills import known_skill
from firefight.saves.importers.stats import read_stat, runs_along
from firefight.saves.importers.text import is_nothing, masked, squeezed

_SPELLINGS = {
    "name": "name names handle character npc combatant who character_name npc_name opponent",
    "count": "count qty quantity number no num amount how_many",
    "side": "side team faction",
    "stats": "stats attributes statistics",
    "skills": "skills skill skill_name",
    "level": "level lvl rank skill_level skill_rank skill_rating",
    "cyberware": "cyberware bioware implants",
    "gear": "gear equipment possessions",
    "spells": "spells",
    "notes": "notes note comments comment description remarks",
    "weapon": "weapon weapons gun weapon_name attack attacks sidearm firearm",
    "Damage": "damage dmg dam weapon_damage damage_code",
    "Shots": "shots clip magazine capacity ammo rounds",
    "ROF": "rof rate rate_of_fire",
    "WA": "wa acc accuracy",
    "Range": "range",
    "Mode": "mode modes",
    "Reach": "reach",
    "Skill": "weapon_skill",
    "armor": "armor armour armor_name",
    "rating": "sp armor_sp armour_sp stopping_power armor_rating b_i ballistic_impact",
    "covers": "covers locations location coverage armor_location armor_locations armor_covers",
    "EV": "ev encumbrance",
    "Ballistic": "ballistic ballistic_armor",
    "Impact": "impact impact_armor",
    "place": " ".join(f"{p} {p}_sp sp_{p} {p}_armor" for p in ("head", "torso", "arms", "legs")) + " body_sp sp_body",
}
_COLUMNS = {spelling: column for column, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_WHICH = re.compile(r"^(?:main|primary|secondary|backup|first|second|melee|ranged)(?=_)")
_OF_A_WEAPON = ("weapon", "Damage", "Shots", "ROF", "WA", "Range", "Mode", "Reach", "Skill")
_OF_ARMOR = ("armor", "rating", "Ballistic", "Impact", "EV", "covers")


def column_for(heading: str, importer: Importer) -> str:
    """What a heading means: a stat's own name, `skill`, one of the columns above, or nothing."""
    name = key(heading[:60])
    if heading.strip() == "#":
        return "number"
    if name in _COLUMNS:
        return _COLUMNS[name]
    short = key(heading[:60].partition("(")[0])
    if stat := importer.stat(short):
        return f"stat {stat}"
    unnumbered = re.sub(r"_?\d", "", short).replace("armour", "armor")
    if (of_a_weapon := _COLUMNS.get(_WHICH.sub("", unnumbered).lstrip("_"), "")) in _OF_A_WEAPON:
        return of_a_weapon
    return _COLUMNS.get(unnumbered) or ("skill" if known_skill(importer, short.removesuffix("_skill")) else "")


def read_row(filler: Filler, cells: Iterable[tuple[str, str]]) -> None:
    draft, importer = filler.draft, filler.importer
    armor: defaultdict[int, dict[str, str]] = defaultdict(dict)
    seen: Counter[str] = Counter()
    row = [(heading, column_for(heading, importer), cell.strip()) for heading, cell in cells]
    row = _with_levels(row)
    counted = any(column == "count" and cell for _, column, cell in row)
    for heading, column, cell in row:
        seen[column] += 1
        number = int(digit[0]) if (digit := re.search(r"\d", heading)) else seen[column]
        if not cell or column in _OF_A_WEAPON or (is_nothing(cell) and column != "name"):
            continue
        if column.startswith("stat "):
            read_stat(draft, importer, column.removeprefix("stat "), cell)
        elif column == "name" and not draft.name:
            read_name(draft, cell, may_count=not counted)
        elif column == "count":
            read_count(draft, cell)
        elif column == "number":
            draft.puzzle(f"# {cell}", "a row number or a count. Head it Count if it is one")
        elif column == "side":
            read_side(draft, squeezed(cell))
        elif column in _OF_ARMOR:
            armor[number][column] = cell
        elif column == "stats":
            _read_stats(filler, cell)
        elif column == "level" or (column == "skills" and cell.isdigit()):
            draft.puzzle(f"{heading} {cell}", "no skill is named. Head the column with the skill's name")
        elif column in ("skills", "cyberware", "gear", "spells"):
            filler.fill(items(cell, column))
        elif column == "place":
            place = re.sub("(?i)sp|armor", "", heading).strip(" _()")
            filler.fill([Item("armor", squeezed(f"{place} {cell}"))])
        elif column == "skill":
            filler.fill([Item("skills", squeezed(f"{re.sub('(?i)skill$', '', heading)} {cell}"))])
        else:
            filler.fill([Item("notes", squeezed(cell)) if column else Item("stats", squeezed(f"{heading}: {cell}"))])
    for parts in _weapons(draft, row):
        _read_weapon(filler, parts)
    for parts in armor.values():
        _read_armor(filler, parts)


def _which(heading: str) -> str:
    """The 2 of `Damage 2`, or the melee of `Melee damage`."""
    mark = re.search(r"\d", heading) or _WHICH.search(key(heading[:60]))
    return mark[0] if mark else ""


def _weapons(draft: Draft, row: list[tuple[str, str, str]]) -> list[dict[str, str]]:
    """Each weapon's cells. A column goes with the weapon that is headed like it, or else by where it stands."""
    row = [(heading, column, cell) for heading, column, cell in row if column in _OF_A_WEAPON]
    names = [(heading, cell) for heading, column, cell in row if column == "weapon"]
    marks = [_which(heading) for heading, _ in names]
    totals = Counter(column for _, column, _ in row)
    seen: Counter[str] = Counter()
    weapons: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for heading, column, cell in row:
        seen[column] += 1
        if is_nothing(cell):
            continue
        mark = _which(heading)
        if column != "weapon" and mark and marks.count(mark) == 1:
            n = marks.index(mark)
        elif totals[column] >= len(names):
            n = seen[column] - 1
        else:
            n = max(seen["weapon"] - 1, 0)
            draft.guess(f"{heading} {cell[:40]} goes with the column {names[n][0]}")
        if weapons[n].setdefault(column, cell) != cell:
            draft.puzzle(f"{heading} {cell}", "its weapon has that already")
    return [weapons[n] for n in sorted(weapons)]


def _with_levels(row: list[tuple[str, str, str]]) -> list[tuple[str, str, str]]:
    """A skill's name in one column and its level in the next, as one cell."""
    joined: list[tuple[str, str, str]] = []
    for heading, column, cell in row:
        if column == "level" and joined and joined[-1][1] == "skills" and joined[-1][2][-1:].strip("0123456789"):
            joined[-1] = (joined[-1][0], "skills", f"{joined[-1][2]} {cell}".strip())
        else:
            joined.append((heading, column, cell))
    return joined


def _read_stats(filler: Filler, cell: str) -> None:
    done = 0
    for run in runs_along(cell[:2_000], filler.importer):
        filler.fill(items(cell[done : run.start]))
        read_row(filler, run.cells)
        done = run.end
    filler.fill(items(cell[done:]))


def _split(cell: str) -> list[str]:
    cuts = [-1, *(mark.start() for mark in re.finditer(r"[,;\n]| / ", masked(cell))), len(cell)]
    return [cell[start + 1 : end].strip(" /") for start, end in pairwise(cuts)]


def _read_weapon(filler: Filler, parts: dict[str, str]) -> None:
    name = parts.pop("weapon", "")
    if sum(map(len, (name, *parts.values()))) > 1_000:
        filler.draft.puzzle(name or "weapon", "too long for a weapon")
    elif "Damage" not in parts:
        filler.fill(items(name, "weapons"))
        for label, cell in parts.items():
            filler.draft.puzzle(f"{label} {cell}", "the row gives no damage to go with it")
    else:
        names = _split(name)
        several = len(names) > 1 and len(_split(parts["Damage"])) == len(names)
        for n, one in enumerate(names if several else [name]):
            own = {label: _split(cell)[n : n + 1] if several else [cell] for label, cell in parts.items()}
            details = "; ".join(f"{label}: {squeezed(cell[0])}" for label, cell in own.items() if cell)
            filler.importer.read_weapon(filler.draft, squeezed(one), details)


def _read_armor(filler: Filler, parts: dict[str, str]) -> None:
    name = parts.pop("armor", "")
    if not parts:
        filler.fill(items(name, "armor"))
        return
    if name.isdigit() and "rating" not in parts:
        name, parts["rating"] = "", name
    details = (parts[c] if c in ("rating", "covers") else f"{c} {parts[c]}" for c in _OF_ARMOR if c in parts)
    filler.fill([Item("armor", squeezed(f"{name or 'Armor'} ({', '.join(details)})"))])
