"""Stats written along a line or down a list: `REF 8, BODY:9`, `REF-7`, `B4 Q4 S4(5)`."""

import re
from collections.abc import Iterator
from functools import cache

from attrs import define, field

from firefight.saves.importers.draft import SheetDraft
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.text import is_nothing

_NUMBER = r"(?:\d{1,9}+(?:\.\d{1,3}+)?+|\.\d{1,3}+)"
_BOOSTED = rf"{_NUMBER}(?: ?/ ?\d{{1,3}}+)?+"
_REMARK = r"[ \n]?[(\[] ?\+?\d[^()\[\]\n]{0,120}+[)\]]"
_VALUE = rf"(?:{_BOOSTED}(?!\d|[dD]\d)(?:{_REMARK})?+(?:x\d\b|[AZ]\b)?+|[(\[] ?{_BOOSTED} ?[)\]])"
_PARTS = re.compile(
    r"[(\[]? ?(?P<base>\d{1,9}(?:[.,]\d{1,3})?|\.\d{1,3})(?: ?[)\]])?"
    r"(?: ?/ ?(?P<slash>\d{1,3}))?(?: ?[)\]])?"
    r"(?:\s?[(\[] ?(?:(?P<boost>\+?\d{1,3}) ?[)\]]|(?P<remark>[^()\[\]]{1,120})[)\]]))?(?:[*AZ]| ?x ?\d)?"
)
_SEPARATORS = re.compile(r"[\s,;|/*•.()\[\]-]{0,40}+(?:and )?")


@define
class Run:
    """The stats of one combatant, and where they stand in the text."""

    start: int
    end: int
    cells: list[tuple[str, str]] = field(factory=list)
    """Each heading with its value."""
    stats: set[str] = field(factory=set)
    name: str = ""
    between: list[str] = field(factory=list)
    """Other text that stands among the stats."""
    doubts: list[str] = field(factory=list)


@cache
def stat_words(importer: Importer) -> str:
    """A stat's one-letter name matches only as a capital."""
    spellings = sorted(importer.spellings, key=len, reverse=True)
    long = "|".join(word.replace("_", " ") for word in spellings if len(word) > 1)
    letters = "".join(word.upper() for word in spellings if len(word) == 1)
    return f"(?:(?i:{long})" + (f"|[{letters}])" if letters else ")")


@cache
def stat_pattern(importer: Importer) -> re.Pattern[str]:
    gap = r"[ \t]{0,20}+"
    # The point of `Ref.8` ends an abbreviation, but that of `E.5` is a decimal point.
    fractional = "|".join(word for word in importer.spellings if importer.stat(word) in importer.words["fractions"])
    decimal = rf"(?P<decimal>(?=(?i:{fractional or '(?!)'})\.\d))?+"
    return re.compile(
        rf"(?<![\w'’#]){decimal}(?P<word>{stat_words(importer)})(?![^\W\d])(?(decimal)|\.?){gap}[:=|]?+{gap}"
        rf"(?:(?:(?:(?<=[^\n]{{3}})|(?<=\n[A-Z]))\n{gap})?"
        rf"(?:-[ \n]?)?(?P<value>{_VALUE})|(?P<none>-|N/A)(?=[\s,;|]|\Z))"
    )


def runs_along(text: str, importer: Importer) -> Iterator[Run]:
    run = Run(0, 0)
    for match in stat_pattern(importer).finditer(text):
        word, stat = match["word"], importer.stat(match["word"])
        if stat is None:
            continue
        if run.cells and not _continues(run, text[run.end : match.start()], word, stat):
            yield run
            run = Run(0, 0)
        if not run.cells:
            run.start = match.start()
        run.end = match.end()
        run.cells.append((word, match["value"] or match["none"]))
        run.stats.add(stat)
    if run.cells:
        yield run


def _continues(run: Run, gap: str, word: str, stat: str) -> bool:
    # In `Tech 2 (INT 5, ...` the first is a name.
    a_name = len(run.cells) == 1 and not run.cells[0][0].isupper() and word.isupper() and len(word) > 1
    return stat not in run.stats and bool(_SEPARATORS.fullmatch(gap)) and not (a_name and gap.strip(" ,"))


def read_stat(draft: SheetDraft, importer: Importer, stat: str, text: str) -> None:
    label = importer.stat_label(stat)
    if is_nothing(text):
        return
    parts = _PARTS.fullmatch(text.strip().lstrip("+") if stat != "btm" else text.strip().lstrip("+-"))
    base = float(parts["base"].replace(",", ".")) if parts else 0
    if not parts or (base != int(base) and stat not in importer.words["fractions"]):
        draft.puzzle(f"{label} {text}", "not a rating")
        return
    value, second = base, parts["boost"] or (parts["slash"] if importer.words["slash_boosts"] else None)
    if parts["slash"] and not importer.words["slash_boosts"]:
        draft.guess(f"{label} {base:g}, the first of {text}")
    if second:
        value = base + int(second) if second[0] == "+" else int(second)
    if stat in draft.stats:
        if draft.stats[stat] != value:
            draft.puzzle(f"{label} {text}", f"{label} is already {draft.stats[stat]:g}")
        return
    rating = int(value) if value == int(value) else value
    if not importer.game.stat_name(stat):  # such as BTM, which the game settles once it has the rest
        draft.stats[stat] = rating
    elif not draft.give("stats", {stat: rating}):
        return
    draft.hint(stat, "boosted" if value > base else "plain")
    if value != base:
        draft.hints[f"unboosted {stat}"] = int(base)
        which = f"the boosted value ({base:g} unboosted)" if value > base else f"the second value (not {base:g})"
        draft.guess(f"{label} {value:g}, {which}")
    if parts["remark"]:
        draft.guess(f"{label} {value:g} already counts ({parts['remark']})")
