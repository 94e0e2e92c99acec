"""Armor: `Jacket(SP12)`, `(SP 18, EV+1)`, `(SP14 arms/torso)`. Usually the garment has to give the locations."""

import re

from firefight.rules.cyberpunk.locations import area_named
from firefight.rules.schema.documents import Document
from firefight.rules.schema.words import listed
from firefight.saves.importers.details import Details
from firefight.saves.importers.findings import Draft
from firefight.saves.importers.text import bare, first_match, name_and_details, words

SP = re.compile(r"\bSP ?[:=-]? ?(\d{1,9}+)|(?<![\w.])(\d{1,3}+) ?SP\b", re.I)
_PLACE = r"\b(?:(?:left|right|[lr]\.?) ?(?:arm|leg)|head|torso|body|chest|arms?|legs?|all(?: over| locations)?)\b"
_PLACES = re.compile(rf"((?:{_PLACE}[ /&]*+(?:and )?)++)[:= ]*+(?:SP[: ]*+)?(\d{{1,3}}+)(?![\w/])[ ,;]*+", re.I)
_EXCEPT = rf"\b(?:except|but not|but|not|no|excluding)(?: for| on)?(?: the)? ((?:{_PLACE}[ /&]*+(?:and |or )?)++)"
_PARTS = {
    "all": ("head", "body", "arms", "legs"),
    "arms": ("left arm", "right arm"),
    "legs": ("left leg", "right leg"),
}
_BARE_RATING = re.compile(r"(?:^|(?<=[ (\[:]))(\d{1,9}+)(?:\.0+)?(?=$|[)\],]| [a-z])", re.I)
_SKINWEAVE = re.compile(r"skin ?-?weave", re.I)
_USUAL_SKINWEAVE = 12
_GARMENTS = (
    (_SKINWEAVE, "all"),
    (words("helmet", "helm", "cowl", "hood", "hat", "cap", "mask", "faceplate", "skull"), "head"),
    (words(r"metal ?gear", "full body", "full", "hardsuit", "borg"), "all"),
    (words("pant", "trouser", "jean", "stocking", "legging", "chap", "skirt", "boot", "short", "greave"), "legs"),
    (words(r"trench ?coat", r"long ?coat", "trench", "duster", "overcoat", "cloak", "robe"), "body arms legs"),
    (
        words(r"\w{0,8}suit", "uniform", "coverall", "overall", "fatigue", "clothe", "clothing", "leathers"),
        "body arms legs",
    ),
    (words("vest", "tee", "t-?shirt", "subdermal", "breastplate", "corset", "bustier", "torso", "top"), "body"),
    (words("jacket", "coat", "shirt", "blazer", "parka", "sweater", "hoodie", "jack"), "body arms"),
    (words("sleeve", "gauntlet", "bracer"), "arms"),
)
_HARD = words(r"metal ?gear", "helmet", "hardsuit", "hard", "cowl", "faceplate")
_UNDER_THE_SKIN = re.compile(r"skin ?-?weave|subdermal", re.I)
ARMOR_WORDS = re.compile(r"armou?r|kevlar|\bflak|\bflack|skin ?-?weave|\bhelmet|subdermal|metal ?gear|\bcowl", re.I)


def read_armor(draft: Draft, item: str, *, listed_as_armor: bool) -> bool:
    armored = listed_as_armor or bool(ARMOR_WORDS.search(item))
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
    if not name and first_match(details.text, _GARMENTS) and not re.search(_PLACE, details.text, re.I):
        name, details.text = bare(details.text), ""
    piece["name"] = name = name or "Armor"
    if match.re is not SP and not listed_as_armor:
        draft.guess(f"the {sp} after {name} is its SP")
    said_hard, said_soft = details.take(r"\bhard\b"), details.take(r"\bsoft\b")
    if said_hard or (_HARD.search(name) and not said_soft):
        piece["hard"] = True
    bare_places = _places(details.take(_EXCEPT) or "")
    places = _places(details.text)
    details.text = re.sub(rf"(?i){_PLACE}|\b(?:and|covers|on|to|only)\b", " ", details.text)
    if not places:
        usual = first_match(name, _GARMENTS) or "body arms"
        places = _without(usual.split(), bare_places)
        hard = ", and is hard" if piece.get("hard") and not said_hard else ""
        draft.guess(f"{name} covers {listed(places).replace('all', 'every location')}{hard}")
    places = _without(places, bare_places)
    if rest := details.rest(draft, name):
        draft.notes.append(f"{name}: {rest}")
    draft.armor.append(piece | {"covers": places, "skinweave": bool(_SKINWEAVE.search(name))})
    return True


def _plain_skinweave(draft: Draft, item: str) -> bool:
    if not _SKINWEAVE.fullmatch(item):
        return False
    draft.hints["skinweave"] = item
    return True


def settle_armor(draft: Draft) -> None:
    """Skinweave that is named with no rating anywhere is the usual kind."""
    name = draft.hints.get("skinweave")
    if name and not any(_SKINWEAVE.search(str(piece["name"])) for piece in draft.armor):
        draft.armor.append({"name": name, "sp": _USUAL_SKINWEAVE, "covers": ["all"], "skinweave": True})
        draft.guess(f"{name} has no rating, so it is the usual SP {_USUAL_SKINWEAVE} on every location")
    draft.armor = innermost_first(draft.armor)


def _may_be_rated(item: str, listed_as_armor: bool) -> bool:
    if item[0].isdigit():
        return listed_as_armor
    return bool(ARMOR_WORDS.search(item) or first_match(item, _GARMENTS) or "(" in item or "leather" in item.casefold())


def _by_location(draft: Draft, item: str) -> bool:
    """`Head 14`, or `Suit (torso 20, arms 12)`."""
    ratings = list(_PLACES.finditer(item))
    if not ratings or _PLACES.sub("", item[ratings[0].start() :]).strip(" )]"):
        return False
    name = bare(re.sub(r"(?i)\bSP\b", "", item[: ratings[0].start()]))
    if any(map(str.isdigit, name)) and SP.search(item[: ratings[0].start()]):
        return False
    for rating in ratings:
        places = _places(rating[1])
        if int(rating[2]):
            draft.armor.append({"name": name or f"Armor ({', '.join(places)})", "sp": int(rating[2]), "covers": places})
    return True


def _places(text: str) -> list[str]:
    places = []
    for word in re.findall(_PLACE, text, re.I):
        word = word.casefold()
        places.append(area_named({"arm": "arms", "leg": "legs"}.get(word, "all" if word.startswith("all") else word)))
    return list(dict.fromkeys(places))


def _without(places: list[str], bare_places: list[str]) -> list[str]:
    """What is left of `all but the head`."""
    left = []
    for place in places:
        if place not in bare_places:
            parts = list(_PARTS.get(place, ()))
            kept = _without(parts, bare_places)
            left += [place] if kept == parts else kept
    return left


def innermost_first(armor: list[Document]) -> list[Document]:
    return sorted(armor, key=lambda piece: not (piece.get("skinweave") or _UNDER_THE_SKIN.search(str(piece["name"]))))
