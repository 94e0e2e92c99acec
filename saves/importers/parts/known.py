"""Things whose names are all that is given: cyberware and powers that the rules know, and the library's gear."""

import re
from typing import Any, Literal

from firefight.rules.schema.annotations import fields
from firefight.rules.schema.documents import Document
from firefight.rules.schema.words import key, listed
from firefight.saves.importers.draft import SheetDraft
from firefight.saves.importers.findings import Item, Offer
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.parts.guns import take_clips
from firefight.saves.importers.parts.names import LONGEST_NAME, how_many, thing_named
from firefight.saves.importers.text import bare, masked
from firefight.saves.importers.vocabulary import WORDS

_RATING = re.compile(r"(?:\b(?i:level|lvl|rating|force)\b)?[ (\[:+-]*+\b(\d{1,2}|I{1,3}|IV)\b(?![.,/]\d)")
_MODEL = re.compile(r"^[A-Z][\w&-]++ .*\b(?:[A-Z]{1,4}-?\d{1,4}|\d{3,4})[A-Z]?\b|^[A-Z]{1,4}-?\d{2,4}\b")
_ROMAN = ("I", "II", "III", "IV")
_SHELVES = {"powers": ("power",), "gear": ("item", "focus"), "cyberware": ("item",)}
_PARTS = {"power": "powers", "item": "items", "focus": "foci"}
_OWNED = ("gear", "cyberware", "powers", "stats", "unknown")
_LISTED = ("gear", "cyberware", "powers", "spells", "programs", "deck")


def rating_after(text: str, end: int) -> int | None:
    """Read the rating after a name: it is 2 in `Wired Reflexes 2`, `... (Level 2)` and `... II`."""
    found = _RATING.match(re.sub(r"^[A-Za-z]*+[ ()\[\]:]*+", "", text[end:]))
    return found and (_ROMAN.index(found[1]) + 1 if found[1] in _ROMAN else int(found[1]))


def plain_name(text: str) -> str:
    return bare(masked(text).partition("(")[0].split(" with ")[0].split(" w/")[0])


def read_known(draft: SheetDraft, importer: Importer, item: Item) -> bool:
    """Return True if the item is wholly a power, a focus or a drug. Cyberware is also kept as a note."""
    name, count = how_many(plain_name(item.text))
    for shelf in _SHELVES.get(item.section, ()):
        if (entry := exactly(draft, shelf, name)) and _PARTS[shelf] in fields(draft.kind) and "(" not in item.text:
            doses = {"doses": count} if count and "doses" in entry else {}
            draft.guess(f"{name} is the library's {entry['name']}")
            return draft.give(_PARTS[shelf], [entry | doses])
    whole, lends = False, not any(WORDS.pattern(kind).search(item.text) for kind in ("accessories", "not_worn"))
    for pattern, meaning in importer.words.table("known"):
        match = pattern.search(item.text) if item.section in meaning.get("under", _OWNED) else None
        if match and (lends or item.section == "cyberware"):
            blanks = {"NAME": name[:100] or match[0], "COUNT": count or 1, "WHAT": match[match.lastindex or 0]}
            blanks["N?"] = rating = rating_after(item.text, match.end())
            blanks["N"] = rating or 1
            if not rating and "'N'" in str(meaning):
                draft.guess(f"{match[0]} has no rating, so it is 1")
            for part in (part for part in meaning if part != "under"):
                draft.give(part, filled(meaning[part], blanks))
                whole |= part in _PARTS.values() and item.section != "cyberware"
    return whole and not importer.damage.search(item.text)


def filled(value: Any, blanks: Document) -> Any:
    """Fill in the placeholders. A field whose placeholder is empty is left out."""
    if isinstance(value, dict):
        parts = {blanks.get(name, name): filled(part, blanks) for name, part in value.items()}
        return {name: part for name, part in parts.items() if part is not None}
    if isinstance(value, list):
        return [filled(part, blanks) for part in value]
    return blanks.get(value, value) if isinstance(value, str) else value


def read_unrated(draft: SheetDraft, importer: Importer, item: Item, *, understood: bool) -> None:
    section, text = item.section, item.text
    rest = take_clips(draft, text) if section not in ("spells", "powers", "programs") else text
    if rest != text and (not re.match(r" ?[A-Za-z]", rest) or re.match(r"(?i) *(?:for|each|per|apiece)\b", rest)):
        return
    text = text if rest == text else bare(rest)
    name, count = how_many(thing_named(draft, plain_name(text)) if section != "stats" else plain_name(text))
    accessory = WORDS.pattern("accessories").search(name)
    gear = section not in ("spells", "powers", "programs") and len(name.split()) <= 6 and not accessory
    armor = gear and (section == "armor" or importer.words.pattern("armor_words").search(name))
    weapon = gear and (
        section in ("weapons", "attacks")
        or importer.weapon_words.search(name)
        or (not (armor or understood) and _reads_like_a_gun(draft, importer, item, name))
    )
    remark = re.search(r"[(\[][^)\]]*[A-Za-z]{3}.*", text)  # a `Grenade (smoke)` is no Grenade either
    whole = f"{name} {remark[0]}" if remark and not WORDS.pattern("accessories").search(remark[0]) else name
    if weapon and (entry := exactly(draft, "weapon", whole, importer.words.named("same_weapons", whole))):
        used_up = count and (entry.get("area") or "/m" in str(entry.get("damage")))
        _from_library(draft, "weapons", entry | ({"shots": count} if used_up else {}), name)
        if not used_up and (remark or re.search(r" with | w/", text)):
            draft.note(text)
    elif armor and (entry := exactly(draft, "armor", re.sub(r"(?i)^armou?r(?:ed)? ", "", name), name)):
        _from_library(draft, "armor", entry, name)
    elif (weapon or armor) and not understood:
        offer = _offer(draft, importer, "weapon", whole) if weapon else _offer(draft, importer, "armor", name)
        remedy = f". The nearest in the library is {offer.choice}" if offer else ""
        draft.puzzle(text, f"no {'damage' if weapon else 'armor rating'} is given, so it is only a note{remedy}", offer)
        draft.note(text)
    elif re.search(r"(?i)\bdoses?\b", text) and not understood:
        draft.puzzle(text, f"it is only a note. The library has {listed(_drugs(draft))}")
        draft.note(text)
    elif section == "unknown" and not understood:
        draft.puzzle(text, "its label is not known. Put Skills:, Gear: or the like before it")
    elif understood or accessory or section in _LISTED or importer.words.pattern("implants").search(text):
        draft.note(text)
        if section in ("weapons", "attacks"):
            draft.puzzle(text, "it is listed as a weapon, but is only a note")
    else:
        draft.puzzle(text)


def _reads_like_a_gun(draft: SheetDraft, importer: Importer, item: Item, name: str) -> bool:
    """A gun is known by the library, by its maker or, among gear, by a calibre, a model number or a gun's details."""
    if item.section == "cyberware" or WORDS.pattern("no_guns").search(name):
        return False
    shape = item.section == "gear" and (_MODEL.search(name) or WORDS.pattern("gun_details").search(item.text))
    return bool(shape or importer.words.pattern("makes").search(name) or exactly(draft, "weapon", name))


def _offer(draft: SheetDraft, importer: Importer, shelf: Literal["weapon", "armor"], name: str) -> Offer | None:
    entry = exactly(draft, shelf, importer.words.first(f"generic_{shelf}", name).get("like", ""))
    return Offer(shelf, name[:LONGEST_NAME], entry["name"]) if entry else None


def _drugs(draft: SheetDraft) -> list[str]:
    return [entry["name"] for entry in draft.shelves("item").values() if "doses" in entry]


def exactly(draft: SheetDraft, shelf: str, *names: str) -> Document | None:
    """Find a library entry by its exact name or its plural, so that a smoke grenade does not match Grenade."""
    spellings = (key(spelling) for name in names for spelling in (name, re.sub("(?i)s$", "", name)))
    entries = draft.shelves(shelf)
    return next((dict(entries[spelling]) for spelling in spellings if spelling in entries), None)


def _from_library(draft: SheetDraft, part: str, entry: Document, name: str) -> None:
    draft.collect("library", (part, entry | {"name": name}, entry["name"]))


def finish_library_gear(draft: SheetDraft) -> None:
    """Library gear is added last. Library armor is added only if the sheet has no armor with a rating."""
    armored = bool(draft.sheet.get("armor"))
    for part, entry, source in draft.collected("library"):
        if part == "armor" and armored:
            draft.note(entry["name"])
            draft.puzzle(entry["name"], "no armor rating is given, so it is only a note")
        elif key(entry["name"]) not in [key(piece["name"]) for piece in draft.sheet.get(part, ())]:
            draft.give(part, [entry])
            draft.guess(f"{entry['name']} has no numbers, so it has those of the library's {source}")
