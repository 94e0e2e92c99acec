"""The lists under a block's stats, taken apart into items: by label, Markdown heading, bullet and comma."""

import re
from collections.abc import Iterator

from firefight.saves.importers.findings import Item
from firefight.saves.importers.parts.labels import BULLET, HEADING, LABEL, LINE_LABEL, section_of
from firefight.saves.importers.parts.lines import rejoined, says_something
from firefight.saves.importers.text import masked, squeezed
from firefight.saves.importers.vocabulary import WORDS, words

_MARK = re.compile(rf"{LABEL.pattern}|{LINE_LABEL.pattern}|\n", LABEL.flags)
_WITHIN_A_LIST = words(WORDS.either("dividers"), WORDS.either("families"))
_DIVIDER = re.compile(rf"^{WORDS.either('dividers')}(?: spells)?(?:: ?(?=[A-Za-z])|$)", re.I)
_SHORT_LISTS = ("pools", "attacks", "other")
_TAKE_ANY_NAME = ("skills", "spells", "programs", "stats", "pools", "armor", "deck", "unknown")
"""In these, an unknown label's `Heal 4` could be taken for a skill, a spell or a program."""
# A comma ends an item, and so does a bracket that the next item follows directly.
_BREAK = re.compile(
    r"(?P<hard>[;|\n•]|(?<![\0(])[)\]]|(?:(?<=[\d)a-z]{2})|(?<=[ /+]\d)|(?<=\d[dD]\d)|(?<=\d[LMSD])|(?<=\0\)))"
    r"\. (?=[^\W\da-z_])(?<![A-Z][a-z]\. ))"
    r"|,(?!\d{3}\b)|(?<=\)) (?=[A-Z]|(?:and|or|but|plus|wearing|wears?) )"
    r"|(?:(?<=\d)|(?<=\d[LMSD])) and (?=[A-Za-z][^\d,;\n]{2,40}+[\d\0])"
)
_ABBREVIATED = re.compile(r"\b(?:Elect|Elec|Educat|Educ|Gen|Know|Hvy|Med|Max|Mod|Perc|Sec|Tech|Cyber|Lt|Sgt)$")
_GOES_ON = re.compile(
    r"[-+(]?\d|\(?STR\b|(?i:damage|dmg|ammo|shots|rof|reach|range|mode|wa|acc|ev|impact|hard|soft|covers)\b"
    r"|(?:S[AS]|BF|FA|[VU]R|ST)\b"
)
_STARTS_WITH_SP = re.compile(r" ?(?:SP ?:? ?\d|\d{1,3} ?SP\b)")
_DAMAGE_ALONE = re.compile(r" ?\b(?:\d{1,2}[dD]\d{1,2}(?: ?[-+] ?\d{1,2})?|\d{1,2}[LMSD])(?: AP| Stun)?(?=[,;.)\n]|$)")
_CODE = re.compile(r" ?\d*+(?:(?<=[\d)])[LMSD]\b|[dD]\d)")
_WEAPON_DETAIL = re.compile(r" ?(?:\d{1,3} shots|ROF ?:? ?\d|WA ?:? ?[-+]?\d)", re.I)
_COUNT_FIRST = re.compile(
    r"(^|[,:;.*•-] |\band )[(\[]x?(\d{1,3})x?[)\]] ?(?=[A-Za-z][A-Za-z -]{2,40}?(?:s|nade)\b)", re.M
)
_A_RATING = re.compile(r" ?\d{1,2}(?: ?\(\d{1,2}\))? ?(?:[,;\n]|\. |\.?$)")
_HALF_OF_ARMOR = re.compile(r" ?(?:\d{1,2} ?)?(?:ballistic|impact)\b(?! [a-z]{3})", re.I)
_HAVING = re.compile(
    rf"(?:(?:and|plus) )?(?:(?:they|he|she|each|all) )?(?:(?:is|are) )?{WORDS.either('having')} (?:an? )?"
    r"(?!case|bag|strap|capacity|out\b|of\b)(?=[A-Za-z]|\d{1,2}x? [A-Za-z]{3})",
    re.I,
)


def items(text: str, section: str = "stats") -> Iterator[Item]:
    parts = HEADING.split(text)
    yield from (item for item in _labelled(parts[0], section, headed=False) if item.text)
    parents: list[tuple[int, str]] = []
    for marks, heading, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        parents = [parent for parent in parents if parent[0] < len(marks)]
        section = WORDS.first("headings", heading).get("section", "")
        above = parents[-1][1] if parents else ""
        section = section or WORDS.named("line_labels", heading.strip())
        section = section or (
            above if above in ("skills", "weapons", "spells") else ("unknown" if _has_lists(body) else "")
        )
        parents.append((len(marks), section))
        if section not in ("", "other", "notes"):
            yield from (item for item in _labelled(body, section, headed=True) if item.text)
        elif any(says_something(line) for line in body.split("\n")):
            yield Item("other", body.strip(" \n-"), doubt=f"the part headed {heading.split('(')[0].strip()[:40]}")


def _has_lists(text: str) -> bool:
    return any(section_of(label) != "notes" for line in text.split("\n") if (label := LABEL.match(line.lstrip("-*• "))))


def _labelled(text: str, section: str, *, headed: bool) -> Iterator[Item]:
    text, done, aside, afterwards = rejoined(_COUNT_FIRST.sub(r"\1\2x ", text)), 0, "", ""
    for mark in _MARK.finditer(masked(text)):
        new, start = (afterwards, mark.end()) if mark[0] == "\n" else _opened_by(mark, section)
        # Among skills, `Squad Tactics: 4` is one more.
        rated = section == "skills" and new not in ("skills", "armor", "pools") and mark[0] != "\n"
        if not new or (rated and _A_RATING.match(text, mark.end())):
            continue
        yield from _with_aside(_listed(text[done : mark.start()], section, headed=headed), aside)
        # Most lists run on to the next label. These end with their line, unless they head the lines below.
        short = new in _SHORT_LISTS or (mark["own"] and new not in ("skills", "spells", "programs"))
        resumes = afterwards or (section if headed or new == "other" or BULLET.match(mark[0]) else "stats")
        afterwards = resumes if short and text[mark.end() : mark.end() + 3].strip(" ")[:1] not in "\n" else ""
        section, done = new, start
        aside = "".join(re.findall(r"\((.+)\)", text[mark.start() : start]))
    yield from _with_aside(_listed(text[done:], section, headed=headed), aside)


def _opened_by(mark: re.Match[str], section: str) -> tuple[str, int]:
    """Return the section that a label opens, if any, and where it starts. An unknown label stays in its item."""
    if known := section_of(mark):
        return known, mark.end()
    label = mark["own"].strip()
    if (last := WORDS.named("labels", label.rpartition(" ")[2])) in ("weapons", "gear") and mark[0].endswith(":"):
        return last, mark.end()
    if section not in _TAKE_ANY_NAME or (section != "stats" and _WITHIN_A_LIST.fullmatch(label)):
        return "", 0
    if _WITHIN_A_LIST.fullmatch(label) and mark[0].endswith(":"):
        return "skills", mark.start()
    return "stats" if WORDS.pattern("particulars").fullmatch(label) else "unknown", mark.start()


def _with_aside(listed: Iterator[Item], aside: str) -> Iterator[Item]:
    """A label's brackets apply to each of its items, as in `Spells (Force 6):` or `Special Ability (Interface): 4`."""
    if "smart" in aside.casefold():
        yield Item("notes", f"all weapons: {aside}")
    for item in listed:
        wanted = item.section == "armor" or (item.section == "spells" and not re.search(r"\d", item.text))
        if aside and item.text and (wanted or item.text.isdigit()):
            item = item._replace(text=f"{item.text} ({aside})")
        yield item


def _listed(text: str, section: str, *, headed: bool) -> Iterator[Item]:
    if section == "other":
        yield Item(section, squeezed(text), doubt=f"the columns {squeezed(text)}")
        return
    if section == "notes":
        note, _, rest = text.strip().partition("\n\n")
        yield Item(section, squeezed(note))
        text, section = rest, "stats"
    mask, done, fresh = masked(text), 0, True
    for mark in _BREAK.finditer(mask):
        if not _breaks(text, mark, section, done):
            continue
        yield Item(section, _trimmed(text[done : mark.start()], section), fresh)
        done, fresh = mark.end(), bool(mark["hard"])
        if section == "skills" and mark[0] == ". ":
            section = "stats"  # a new sentence
        # A blank line ends a labelled list, so that prose after it is not taken for gear.
        if not headed and text.startswith("\n\n", mark.start()) and text[max(0, done - 80) : done].strip():
            section = "stats"
    yield Item(section, _trimmed(text[done:], section), fresh)


def _breaks(text: str, mark: re.Match[str], section: str, start: int) -> bool:
    before, after = text[max(start, mark.start() - 80) : mark.start()], text[mark.end() : mark.end() + 80]
    if mark[0] == " ":
        inside = before.rpartition("(")[2]
        return (inside == ")" or any(map(str.isdigit, inside))) and bool(re.match(r"[^,;\n(\[]{3,60}+[(\[]", after))
    if mark[0] == ". ":
        return not _ABBREVIATED.search(before)
    if mark[0] in ",;" and _HALF_OF_ARMOR.match(after) and re.search(r"(?i)(?:ballistic|impact)[ :\d]*$", before):
        return False
    if mark[0] in ",;|" and section in ("armor", "gear") and _STARTS_WITH_SP.match(after):
        # In `Vest, SP 10` the rating is the vest's, but a piece has only one.
        has_rating = re.search(r"\d" if section == "gear" else r"SP|\d\W*$", before)
        return bool(has_rating) or not before.strip()
    if section == "attacks" and _CODE.search(before) and _CODE.match(after):
        return True
    if mark[0] == "," and section == "gear":
        gives_damage = _DAMAGE_ALONE.match(after) and not _DAMAGE_ALONE.search(before)
        return not (before.strip() and (gives_damage or _WEAPON_DETAIL.match(after)))
    return not (mark[0] in ",;|" and section in ("weapons", "attacks", "armor") and before.strip() and _goes_on(after))


def _goes_on(after: str) -> bool:
    """`Pistol, 9M, 15 shots` is one weapon, but `Pistol, 2 knives` is not."""
    start = after.lstrip(" ")
    if re.match(r"\d[\d.]*+[ -]?(?:mm|ga\w*+|cal\w*+) [A-Za-z][^,;]*+", start) and re.match(r"[^,;]*[(\[]", start):
        return False
    return bool(_GOES_ON.match(start)) and not re.match(r"\d+x? (?!shots|rounds|rds|m\b)[A-Za-z]{3}", start)


def _trimmed(text: str, section: str) -> str:
    item = squeezed(text)
    bullet = BULLET.match(item)
    item = item[bullet.end() if bullet else 0 :].lstrip(")]:*_= ").rstrip(".:_= ")
    item = item.removeprefix(". ")
    if section in ("skills", "spells", "programs"):
        item = _DIVIDER.sub("", item)
    if having := _HAVING.match(item):
        item = item[having.end() :]
    return item if any(map(str.isalnum, item)) else ""
