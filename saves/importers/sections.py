"""The lists under a block's stats, taken apart into items: by label, Markdown heading, bullet and comma."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from firefight.saves.importers.labels import BULLET, HEADING, LABEL, section_of
from firefight.saves.importers.lines import rejoined, says_something
from firefight.saves.importers.text import first_match, masked, squeezed, words

_STATS_HEADING = words(
    "attribute", "stat", "statistic", "characteristic", "form", "information", "info", "profile", "derived", "basic"
)
_HEADINGS = [
    (words("lock", "formula", "wanted", "vehicle", "drone", "contact"), "other"),
    (words("skill", "language"), "skills"),
    (words("weapon", "attack"), "weapons"),
    (words("armou?r"), "armor"),
    (words("cyberware", "bioware", "cybernetic", "implant", "augmentation"), "cyberware"),
    (words("gear", "equipment", "possession", "inventory", "item", "cyberdeck"), "gear"),
    (words("spell"), "spells"),
    (words("pool"), "pools"),
    (_STATS_HEADING, "stats"),
    (re.compile("^combat$", re.I), "stats"),
]
# A comma ends an item, and so does a bracket that the next item follows directly.
_BREAK = re.compile(
    r"(?P<hard>[;|\n•]|(?<![\0(])[)\]]|(?:(?<=[\d)a-z]{2})|(?<=[ /+]\d))\. (?=[A-Z])(?<![A-Z][a-z]\. ))"
    r"|,(?!\d{3}\b)|(?<=\)) (?=[A-Z]|(?:and|plus|wearing|wears?) )"
    r"|(?:(?<=\d)|(?<=\d[LMSD])) and (?=[A-Za-z][^\d,;\n]{2,40}+[\d\0])"
)
_ABBREVIATED = re.compile(r"\b(?:Elect|Elec|Educat|Educ|Gen|Know|Hvy|Med|Max|Mod|Perc|Sec|Tech|Cyber|Lt|Sgt)$")
_GOES_ON = re.compile(
    r"[-+(]?\d|\(?STR\b|(?i:damage|dmg|ammo|shots|rof|reach|range|mode|wa|acc|ev|impact|hard|soft|covers)\b"
    r"|(?:S[AS]|BF|FA|[VU]R|ST)\b"
)
_STARTS_WITH_SP = re.compile(r" ?(?:SP ?:? ?\d|\d{1,3} ?SP\b)")
_DAMAGE_ALONE = re.compile(r" ?\b(?:\d{1,2}[dD]\d{1,2}(?: ?[-+] ?\d{1,2})?|\d{1,2}[LMSD])(?: AP| Stun)?(?=[,;.)\n]|$)")
_WEAPON_DETAIL = re.compile(r" ?(?:\d{1,3} shots|ROF ?:? ?\d|WA ?:? ?[-+]?\d)", re.I)
_HAVING = re.compile(
    r"(?:(?:and|plus) )?(?:(?:they|he|she|each|all) )?(?:(?:is|are) )?"
    r"(?:(?:armed|equipped) with|wear(?:s|ing)?|carr(?:y|ies|ying)|wield(?:s|ing)?) (?:an? )?"
    r"(?!case|bag|strap|capacity)(?=[A-Za-z]|\d{1,2}x? [A-Za-z]{3})",
    re.I,
)


class Item(NamedTuple):
    section: str
    text: str
    fresh: bool = True
    """It does not follow the item before it with a mere comma."""
    heading: str = ""


def items(text: str, section: str = "stats") -> Iterator[Item]:
    parts = HEADING.split(text)
    yield from _labelled(parts[0], section, "")
    parents: list[tuple[int, str]] = []
    for marks, heading, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        parents = [parent for parent in parents if parent[0] < len(marks)]
        inherited = parents[-1][1] if parents and parents[-1][1] in ("skills", "weapons", "spells") else "other"
        section = first_match(heading, _HEADINGS) or inherited
        parents.append((len(marks), section))
        if section != "other":
            yield from _labelled(body, section, heading)
        elif any(says_something(line) for line in body.split("\n")):
            yield Item("other", body, heading=heading)


def _labelled(text: str, section: str, heading: str) -> Iterator[Item]:
    text, done = rejoined(text), 0
    for label in LABEL.finditer(masked(text)):
        yield from _listed(text[done : label.start()], section, heading)
        section, done = section_of(label), label.end()
    yield from _listed(text[done:], section, heading)


def _listed(text: str, section: str, heading: str) -> Iterator[Item]:
    if section == "notes":
        note, _, rest = text.strip().partition("\n\n")
        yield Item(section, squeezed(note), heading=heading)
        text, section = rest, "stats"
    mask, done, fresh = masked(text), 0, True
    for mark in _BREAK.finditer(mask):
        if not _breaks(text, mark, section, done):
            continue
        yield Item(section, _trimmed(text[done : mark.start()]), fresh, heading)
        done, fresh = mark.end(), bool(mark["hard"])
        # A blank line ends a labelled list, so that prose after it is not taken for gear.
        if not heading and text.startswith("\n\n", mark.start()) and text[max(0, done - 80) : done].strip():
            section = "stats"
    yield Item(section, _trimmed(text[done:]), fresh, heading)


def _breaks(text: str, mark: re.Match[str], section: str, start: int) -> bool:
    before, after = text[max(start, mark.start() - 80) : mark.start()], text[mark.end() : mark.end() + 80]
    if mark[0] == " ":
        inside = before.rpartition("(")[2]
        return (inside == ")" or any(map(str.isdigit, inside))) and bool(re.match(r"[^,;\n(\[]{3,60}+[(\[]", after))
    if mark[0] == ". ":
        return not _ABBREVIATED.search(before)
    if mark[0] in ",;|" and section in ("armor", "gear") and _STARTS_WITH_SP.match(after):
        # In `Vest, SP 10` the rating is the vest's, but a piece has only one.
        has_rating = re.search(r"\d" if section == "gear" else r"SP|\d\W*$", before)
        return bool(has_rating) or not before.strip()
    if mark[0] == "," and section == "gear":
        gives_damage = _DAMAGE_ALONE.match(after) and not _DAMAGE_ALONE.search(before)
        return not (before.strip() and (gives_damage or _WEAPON_DETAIL.match(after)))
    return not (mark[0] in ",;|" and section in ("weapons", "armor") and before.strip() and _goes_on(after))


def _goes_on(after: str) -> bool:
    """`Pistol, 9M, 15 shots` is one weapon, but `Pistol, 2 knives` is not."""
    start = after.lstrip(" ")
    return bool(_GOES_ON.match(start)) and not re.match(r"\d+x? (?!shots|rounds|rds|m\b)[A-Za-z]{3}", start)


def _trimmed(text: str) -> str:
    item = squeezed(text)
    bullet = BULLET.match(item)
    item = item[bullet.end() if bullet else 0 :].lstrip(")]:*_= ").rstrip(".:_= ")
    item = item.removeprefix(". ")
    if having := _HAVING.match(item):
        item = item[having.end() :]
    return item if any(map(str.isalnum, item)) else ""
