"""Armor: `5/3`, `Jacket (5/3)`, `Ballistic 5, Impact 3`."""

import re

from firefight.saves.importers.draft import SheetDraft
from firefight.saves.importers.parts.names import thing_named
from firefight.saves.importers.shadowrun.vocabulary import SHADOWRUN
from firefight.saves.importers.text import bare, name_and_details

RATING = re.compile(
    r"(?<![\w/.])(?:B ?)?(?P<ballistic>\d{1,3}+)B? ?/ ?(?:I ?|\+)?(?P<impact>\d{1,3}+)I?(?![\w/])"
    r"|\b(?i:ballistic) ?:? ?(?P<b>\d{1,3}+)(?:\.0+)?(?:[ ,;/]++(?i:impact) ?:? ?(?P<i>\d{1,3}+))?"
)
_KIND = r"(?:bal(?:l|listic)?|imp(?:act)?|(?-i:[BI]))(?![a-z])\.?"
_LABELLED = (
    re.compile(
        rf"\b(?P<one>{_KIND}) ?:? ?(?P<first>\d{{1,2}})[ ,;/]++(?P<other>{_KIND}) ?:? ?(?P<second>\d{{1,2}})\b", re.I
    ),
    re.compile(
        rf"\b(?P<first>\d{{1,2}}) ?(?P<one>{_KIND})[ ,;/&]++(?:and )?(?P<second>\d{{1,2}}) ?(?P<other>{_KIND})", re.I
    ),
)
_BOOSTED = re.compile(r" ?\((\d{1,3})/(\d{1,3})\)")
_IMPACT_FIRST = re.compile(r"\bI(?:mpact)? ?/ ?B(?:allistic)?\b", re.I)
_WORN = re.compile(r"\bworn\b", re.I)
_ALONE = re.compile(r"(?:armou?r )?\(?(\d{1,2})(?:\.0+)?\)?", re.I)


def read_armor(draft: SheetDraft, item: str, listed_as_armor: bool) -> bool:
    if (alone := _ALONE.fullmatch(item)) and (listed_as_armor or item[0].isalpha()):
        draft.give("armor", [{"name": "Armor", "ballistic": int(alone[1]), "impact": int(alone[1])}])
        draft.guess(f"armor {alone[1]} is both ballistic and impact")
        return True
    item = _label_first(item)
    match = RATING.search(item)
    if match is None:
        return False
    name, _ = name_and_details(item, match.start())
    name = bare(re.sub(r"(?i)\(B/I\)|\b(?:rating|B/I)\b", "", name)) or "Armor"
    armored = match["b"] or any(SHADOWRUN.pattern(kind).search(item) for kind in ("armor_words", "garments"))
    if not armored and (not listed_as_armor or _is_skill(item, name)):
        return False
    ballistic, impact = int(match["ballistic"] or match["b"]), int(match["impact"] or match["i"] or 0)
    if match["b"] and (apart := re.search(r"(?i)\bimpact ?:? ?(\d{1,3})", item)):
        impact = int(apart[1])
    elif _IMPACT_FIRST.search(item):
        ballistic, impact = impact, ballistic
    if boosted := _BOOSTED.match(item, match.end()):
        draft.guess(f"armor {boosted[1]}/{boosted[2]}, the boosted value ({ballistic}/{impact} unboosted)")
        ballistic, impact = int(boosted[1]), int(boosted[2])
    elif RATING.search(item, match.end()):
        draft.puzzle(item, f"only {ballistic}/{impact} is used")
    if "+" in item[max(0, match.start() - 1) : match.start()]:
        draft.puzzle(item, "armor does not add up here. Only the best piece counts")
    draft.give("armor", [{"name": thing_named(draft, name), "ballistic": ballistic, "impact": impact}])
    return True


def _label_first(item: str) -> str:
    """Rewrite `4 Ballistic / 2 Impact`, `Imp 2, Bal 4` and the like as `Ballistic 4, Impact 2`."""
    for pattern in _LABELLED:
        if (both := pattern.search(item)) and both["one"][0].casefold() != both["other"][0].casefold():
            ratings = {both["one"][0].casefold(): both["first"], both["other"][0].casefold(): both["second"]}
            return f"{item[: both.start()]}Ballistic {ratings['b']}, Impact {ratings['i']}{item[both.end() :]}"
    return re.sub(r"(?i)\b(\d{1,2}) ?ballistic\b(?![ :]*\d| [a-z])", r"Ballistic \1", item)


def _is_skill(item: str, name: str) -> bool:
    return name.casefold() in ("firearms", "armed combat", "unarmed combat") and "(" not in item


def finish_armor(draft: SheetDraft) -> None:
    """A sheet lists all that its character owns, and may mark what is worn."""
    pieces = draft.sheet.get("armor", [])
    count, marked = len(pieces), any(_WORN.search(piece["name"]) for piece in pieces)
    for number, piece in enumerate(draft.each("armor"), 1):
        if marked and not _WORN.search(piece["name"]):
            draft.take_back("armor", piece)
            draft.note(f"{piece['name']} {piece.get('ballistic')}/{piece.get('impact')}")
            draft.guess("only the armor that is marked as worn counts")
        elif not marked and number == count > 1:
            draft.guess(f"all {count} pieces of armor are at hand, and the best counts")
