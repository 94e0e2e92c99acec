"""Lines put back together, so that each item of a list is on one: after wrapping, nested bullets or a table."""

import re
from collections.abc import Iterator
from itertools import pairwise

from firefight.rules.schema.words import key
from firefight.saves.importers.parts.labels import BULLET, LABEL, LINE_LABEL
from firefight.saves.importers.text import is_nothing
from firefight.saves.importers.vocabulary import WORDS

_RULE = re.compile(r" ?\|[ :|]*+-[ :|-]*+")
_CANNOT_START_AN_ITEM = re.compile(r"\d{1,2}(?:[(,/]|$)|(?:bonus|pool) ?:", re.I)
_HOW_MANY = re.compile(r"\d{1,2}x? [A-Za-z]{3}")
_ENDS_A_WEAPON = re.compile(r"(?:\d ?[mLMSD]|\b(?:VR|ST|UR|AP|S[AS]|BF|FA)|\d (?:shots|rounds|rds))$")
_NARROWEST_COLUMN = 24


def rejoined(text: str) -> str:
    return _unwrapped(_folded(list(_without_tables(text.split("\n")))))


def says_something(line: str) -> bool:
    return not is_nothing(line.rpartition(":")[2].strip(" \t-*•"))


def _without_tables(lines: list[str]) -> Iterator[str]:
    headings: list[str] = []
    for line, below in pairwise([*lines, ""]):
        cells = [cell.strip() for cell in line.strip(" |").split("|")]
        if not line.startswith("|"):
            headings = []
            yield line
        elif _RULE.fullmatch(below):
            headings = cells
        elif len(places := _places(headings, cells)) > 2:
            yield f"Armor: {', '.join(places)}" if re.search(r"(?i)^\d+$|sp|armou?r", cells[0]) else ""
        elif len(cells) == len(headings) > 1 and all(map(str.isdigit, cells)):
            yield "- " + " ".join(f"{heading[:40]} {cell}" for heading, cell in zip(headings, cells, strict=True))
        elif not _RULE.fullmatch(line):
            yield f"- {' '.join(cells)}"
    yield ""


def _places(headings: list[str], cells: list[str]) -> list[str]:
    """A character sheet heads each location with its numbers on the die: `Torso 2-4`."""
    pairs = ((re.sub(r"[ (]*\d.*", "", heading), cell) for heading, cell in zip(headings, cells, strict=False))
    return [f"{place} {cell}" for place, cell in pairs if WORDS.named("columns", key(place)) == "place"]


def _folded(lines: list[str]) -> list[str]:
    """Move nested bullets into brackets after their parent bullet."""
    rows: list[list[str]] = []
    depth = None
    for line in lines:
        bullet = BULLET.match(line)
        if bullet and depth is not None and len(bullet[1]) > depth:
            if says_something(line):
                rows[-1].append(line[bullet.end() :].strip())
        else:
            rows.append([line.rstrip()])
            a_list = LABEL.search(line) or WORDS.pattern("dividers").fullmatch(line.strip(" \t-*•:"))
            depth = len(bullet[1]) if bullet and not a_list else None
    return [f"{row[0]} [{'; '.join(row[1:])}]" if row[1:] else row[0] for row in rows]


def _unwrapped(lines: list[str]) -> str:
    width = max(_NARROWEST_COLUMN, *map(len, lines))
    parts = [lines[0]]
    for above, line in pairwise(lines):
        parts += [" " if _wraps(above, line, width, in_a_list=parts[-2:-1] == [" "]) else "\n", line]
    return "".join(parts)


def _wraps(above: str, line: str, width: int, *, in_a_list: bool) -> bool:
    start = line.lstrip()
    if (
        not above
        or not start
        or BULLET.match(line)
        or LABEL.match(start)
        or LINE_LABEL.match(start)
        or above[-1] == "|"
    ):
        return False
    if start[0] in "(&/+" or _CANNOT_START_AN_ITEM.match(start):
        return True
    if above[-1] in ":)]" or above[-1].isdigit() or (above[-1] == "." and len(above.rpartition(" ")[2]) > 7):
        return False
    if (start[0].isdigit() and not _HOW_MANY.match(start)) or above[-1] in ",&/+":
        return True
    if _ENDS_A_WEAPON.search(above[-12:]):
        return False
    # The line above was cut only if the next word would not have fitted on it.
    full = len(above) + len(start.partition(" ")[0]) >= width * 0.85
    listing = in_a_list or "," in above or bool(LABEL.search(above[:200]))
    return full and listing and ":" not in start[:20].split(",")[0]
