"""Armor: `Jacket(SP12)`, `(SP 18, EV+1)`, `(SP14 arms/torso)`. Usually the garment has to give the locations."""

import re

from firefight.rules.cyberpunk.sheet.locations import area_named
from firefight.rules.schema.documents import Document
from firefight.rules.schema.words import listed
from firefight.saves.importers.cyberpunk.vocabulary import CYBERPUNK
from firefight.saves.importers.draft import SheetDraft
from firefight.saves.importers.parts.details import Details
from firefight.saves.importers.parts.names import thing_named
from firefight.saves.importers.text import affirmed, bare, name_and_details

SP = re.compile(r"\bSP ?[:=-]? ?(\d{1,9}+)|(?<![\w.])(\d{1,3}+) ?SP\b", re.I)
_EVERYWHERE = CYBERPUNK.either("everywhere")
_PLACE = rf"\b(?:{_EVERYWHERE}|(?:left|right|[lr]\.?) ?(?:arm|leg)|head|torso|body|chest|arms?|legs?)\b"
_PLACES = re.compile(rf"((?:{_PLACE}[ /&]*+(?:and )?)++)[:= ]*+(?:SP[: ]*+)?(\d{{1,3}}+)(?![\w/])[ ,;]*+", re.I)
_SOME_PLACES = rf"((?:{_PLACE}[ /&]*+(?:and |or )?)++)"
_EXCEPT = (
    rf"\b(?:except|but not|but|(?:does ?)?n[o']t(?: cover)?|no|excluding|without|w/o)"
    rf"(?: for| on)?(?: the)? {_SOME_PLACES}"
    rf"|{_SOME_PLACES}(?:is |are )?(?:exposed|uncovered|unprotected|unarmou?red|bare)"
)
_LACKING = re.compile(r"\bsleeveless\b|\b(?:no|without|w/o) (?:an? |the )?[a-z]++", re.I)
_LIMB = re.compile(r"\b(left|right)? ?cyber[ -]?(arm|leg)\b", re.I)
_PARTS = {
    "all": ("head", "body", "arms", "legs"),
    "arms": ("left arm", "right arm"),
    "legs": ("left leg", "right leg"),
}
_BARE_RATING = re.compile(r"(?:^|(?<=[ (\[:]))(\d{1,9}+)(?:\.0+)?(?=$|[)\],]| [a-z])", re.I)
_SKINWEAVE = re.compile(r"skin ?-?weave", re.I)
_USUAL_SKINWEAVE = 12
_UNDER_THE_SKIN = re.compile(r"skin ?-?weave|subdermal", re.I)
_ARMOR_WORDS = CYBERPUNK.pattern("armor_words")
_TOGETHER = re.compile(r"\bw/|\bwith\b|\band\b|[&+,()\[\]]", re.I)


def read_armor(draft: SheetDraft, item: str, listed_as_armor: bool) -> bool:
    if not listed_as_armor and CYBERPUNK.pattern("vehicles").search(item) and not _usual_places(item):
        return False
    armored = listed_as_armor or bool(_ARMOR_WORDS.search(item))
    if (armored or SP.search(item) or len(_PLACES.findall(item)) > 2) and _by_location(draft, item):
        return True
    # In `Jacket 14` the number is the SP only if nothing else says what the item is.
    match = SP.search(item) or (_BARE_RATING.search(item) if armored and _may_be_rated(item, listed_as_armor) else None)
    if match is None:
        return _plain_skinweave(draft, item)
    name, text = name_and_details(item, match.start())
    details = Details(text)
    sp = int(match[match.lastindex or 0])
    details.take(re.escape(match[0]))
    piece: Document = {"sp": sp, "ev": details.number(r"\bEV ?[:=]? ?[-+]? ?(\d{1,2})|[-+]?(\d) ?EV\b") or 0}
    if not name and _usual_places(details.text) and not re.search(_PLACE, details.text, re.I):
        name, details.text = bare(details.text), ""
    piece["name"] = name = thing_named(draft, name) or "Armor"
    if match.re is not SP and not listed_as_armor:
        draft.guess(f"the {sp} after {name} is its SP")
    said_hard, said_soft = details.take(r"\bhard\b"), details.take(r"\bsoft\b")
    if said_hard or (CYBERPUNK.pattern("hard_armor").search(affirmed(name)) and not said_soft):
        piece["hard"] = True
    places = _covered(draft, name, details, hard=bool(piece.get("hard") and not said_hard))
    if rest := details.rest(draft, name):
        draft.note(f"{name}: {rest}")
    draft.give("armor", [piece | {"covers": places, "skinweave": bool(_SKINWEAVE.search(name))}])
    return True


def _covered(draft: SheetDraft, name: str, details: Details, *, hard: bool) -> list[str]:
    """Armor covers the locations that are named, or else the garment's usual ones, less any said to be bare."""
    bare_places = _places(details.take(_EXCEPT) or "")
    for lacking in _LACKING.findall(f"{name}, {details.text}"):
        bare_places += _usual_places(lacking.casefold().replace("less", ""))
    as_well, places = details.take(r"\b(?:incl\w*+\.?|also|plus|too)(?!\w)"), _places(details.text)
    described = _LACKING.sub("", f"{name}, {details.text}")
    details.text = re.sub(rf"(?i){_PLACE}|\b(?:and|covers|on|to|only)\b", " ", details.text)
    if places and not as_well:
        return _without(places, bare_places)
    named = _places(re.sub(r"(?i)body[ -]?(?:armou?r|suit)|full body", "", name))
    named = named or [f"{side or 'right'} {limb}".casefold() for side, limb in _LIMB.findall(name)]
    usual = named or _usual_places(described) or ["body", "arms"]
    places = _without(list(dict.fromkeys((*usual, *places))), bare_places)
    draft.guess(f"{name} covers {listed(places).replace('all', 'every location')}{', and is hard' if hard else ''}")
    return places


def _plain_skinweave(draft: SheetDraft, item: str) -> bool:
    if not _SKINWEAVE.fullmatch(item):
        return False
    draft.hint("skinweave", item)
    return True


def finish_armor(draft: SheetDraft) -> None:
    """Skinweave that is named with no rating anywhere is the usual kind."""
    name = draft.recall("skinweave")
    if name and not any(_SKINWEAVE.search(str(piece["name"])) for piece in draft.sheet.get("armor", ())):
        draft.give("armor", [{"name": name, "sp": _USUAL_SKINWEAVE, "covers": ["all"], "skinweave": True}])
        draft.guess(f"{name} has no rating, so it is the usual SP {_USUAL_SKINWEAVE} on every location")
    innermost_first = draft.sheet.get("armor", [])
    innermost_first.sort(key=lambda piece: not (piece.get("skinweave") or _UNDER_THE_SKIN.search(str(piece["name"]))))


def _usual_places(name: str) -> list[str]:
    """A suit with a skirt covers what either does."""
    places: list[str] = []
    for part in _TOGETHER.split(name):
        ends = [(match.end(), kind) for words, kind in CYBERPUNK.table("garments") for match in words.finditer(part)]
        places += max(ends, key=lambda end: end[0])[1]["covers"].split() if ends else []
    return ["all"] if "all" in places else list(dict.fromkeys(places))


def _may_be_rated(item: str, listed_as_armor: bool) -> bool:
    if item[0].isdigit():
        return listed_as_armor
    return bool(_ARMOR_WORDS.search(item) or _usual_places(item) or "(" in item or "leather" in item.casefold())


def _by_location(draft: SheetDraft, item: str) -> bool:
    """Read armor that is rated by location, such as `Head 14` or `Suit (torso 20, arms 12)`."""
    ratings = list(_PLACES.finditer(item))
    if not ratings or _PLACES.sub("", item[ratings[0].start() :]).strip(" )]"):
        return False
    name = bare(re.sub(r"(?i)\bSP\b", "", item[: ratings[0].start()]))
    if any(map(str.isdigit, name)) and SP.search(item[: ratings[0].start()]):
        return False
    for rating in ratings:
        places = _places(rating[1])
        if int(rating[2]):
            called = name or f"Armor ({', '.join(places)})"
            draft.give("armor", [{"name": called, "sp": int(rating[2]), "covers": places}])
    return True


def _places(text: str) -> list[str]:
    places = []
    for word in re.findall(_PLACE, text, re.I):
        word = "all" if re.search(f"(?i){_EVERYWHERE}", f"/{word}") else word.casefold()
        places.append(area_named({"arm": "arms", "leg": "legs"}.get(word, word)))
    return list(dict.fromkeys(places))


def _without(places: list[str], bare_places: list[str]) -> list[str]:
    left = []
    for place in places:
        if place not in bare_places:
            parts = list(_PARTS.get(place, ()))
            kept = _without(parts, bare_places)
            left += [place] if kept == parts else kept
    return left
