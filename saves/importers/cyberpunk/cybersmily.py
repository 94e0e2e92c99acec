"""The JSON of Cybersmily's Datafort: its opponent templates, and what its combat tracker saves."""

from collections import defaultdict
from typing import Any

from firefight.rules.cyberpunk.wounds import BOXES
from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import listed, whole_number
from firefight.saves.importers.cyberpunk.armor import read_armor
from firefight.saves.importers.cyberpunk.weapons import read_weapon, split_weapon
from firefight.saves.importers.findings import Draft, Drafts
from firefight.saves.importers.importer import Importer
from firefight.saves.importers.names import read_count, read_name
from firefight.saves.importers.skills import add_skill
from firefight.saves.importers.stats import read_stat
from firefight.saves.importers.text import excerpt, is_nothing, squeezed, tidy

_PLACES = {
    **{"head": "head", "torso": "body", "arms": "arms", "legs": "legs"},
    **{"larm": "left arm", "rarm": "right arm", "lleg": "left leg", "rleg": "right leg"},
}
_WEAPON_LABELS = {"damage": "Damage", "type": "Type", "wa": "WA", "shots": "Shots", "rof": "ROF", "range": "Range"}
_KNOWN = {
    *("handle", "name", "role", "stats", "armor", "sa", "skills", "cyberware", "weapons", "gear", "notes", "count"),
    # The tracker's own bookkeeping.
    *("source", "id", "initroll", "initdie", "modifiers", "threatcode", "selectedweapon"),
}
_MOST_ENTRIES = 400


def read_characters(entries: list[Document], importer: Importer) -> Drafts:
    result = Drafts([], [])
    for number, entry in enumerate(entries, 1):
        draft = Draft()
        _read_stats(draft, entry, importer)
        if draft.stats or draft.not_understood:
            _read_character(draft, entry, importer)
            result.drafts.append(draft)
        else:
            result.left_out.append(f"entry {number} {excerpt(_text(entry.get('name')))}, which has no stats")
    return result


def _text(value: object) -> str:
    if isinstance(value, dict):
        value = value.get("name") or value.get("gear")
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e9:
        value = int(value)
    return "" if value is None or isinstance(value, dict | list) else squeezed(tidy(str(value)[:900]).strip("\0"))


def _number(draft: Draft, value: object, what: str) -> int:
    try:
        return 0 if value is None or is_nothing(_text(value) or "?") or value == "" else whole_number(value)
    except Refusal:
        draft.puzzle(f"{what} {_text(value)}", "not a number")
        return 0


def _is_set(value: object) -> bool:
    return _text(value).casefold() in ("true", "yes", "1")


def _entries(draft: Draft, value: object, *inner: str) -> list[Any]:
    """A list, which some versions wrap in a table and some leave as its one entry."""
    if isinstance(value, dict):
        value = next((value[name] for name in (*inner, "items") if name in value), value)
    entries = value if isinstance(value, list) else [value] if value else []
    if len(entries) > _MOST_ENTRIES:
        draft.not_understood.append(f"all after the first {_MOST_ENTRIES} entries of a list of {len(entries):,}")
    return entries[:_MOST_ENTRIES]


def _read_stats(draft: Draft, entry: Document, importer: Importer) -> None:
    block = entry["stats"] if isinstance(entry.get("stats"), dict) else {}
    for word, value in (entry | block).items():
        if not (stat := importer.stat(word)):
            continue
        if isinstance(value, dict):
            # EV and wounds are left off, since the rules take them from the armor and the boxes.
            base = _number(draft, value.get("value", value.get("base")), word)
            mods = [mod.get("mod") for mod in _entries(draft, value.get("modifiers")) if isinstance(mod, dict)]
            change = sum(_number(draft, mod, word) for mod in (value.get("adjusted", value.get("modifier")), *mods))
            value = f"{base}/{max(0, base + change)}"
        read_stat(draft, importer, stat, _text(value))
    if wounds := _number(draft, block.get("damage"), "damage"):
        draft.fields["wounds"] = min(wounds, BOXES)
    if mods := [mod.get("mod") for mod in _entries(draft, block.get("initiativemodifiers")) if isinstance(mod, dict)]:
        draft.fields["initiative_bonus"] = sum(_number(draft, mod, "initiative") for mod in mods)


def _read_character(draft: Draft, entry: Document, importer: Importer) -> None:
    read_name(draft, _text(entry.get("handle")) or _text(entry.get("name")), may_count=False)
    if "count" in entry:
        read_count(draft, _text(entry["count"]))
    draft.notes += filter(None, [_text(entry.get("role"))])
    for skill in (*_entries(draft, entry.get("sa")), *_entries(draft, entry.get("skills"), "skills")):
        _read_skill(draft, skill, importer)
    for weapon in _entries(draft, entry.get("weapons")):
        _read_weapon(draft, weapon)
    for piece in _entries(draft, entry.get("armor"), "armorpieces", "layers"):
        _read_armor(draft, piece)
    for item in (*_entries(draft, entry.get("cyberware")), *_entries(draft, entry.get("gear"))):
        _read_gear(draft, item, importer)
    draft.notes += filter(None, [_text(entry.get("notes"))])
    if unknown := [word[:30] for word in entry if entry[word] and word not in _KNOWN and not importer.stat(word)]:
        draft.not_understood.append(f"the keys {listed(unknown)}")


def _read_skill(draft: Draft, skill: object, importer: Importer) -> None:
    if not isinstance(skill, dict):
        draft.puzzle(_text(skill), "no skill and rating")
    elif "name" not in skill:
        for name, value in list(skill.items())[:_MOST_ENTRIES]:
            _read_skill(draft, {"name": name, "value": value}, importer)
    elif (name := _text(skill["name"])) and (rating := _number(draft, skill.get("value"), name)):
        option = _text(skill.get("option"))
        add_skill(draft, importer, (f"{name}: {option}" if option else name).replace("\\", ""), rating)


def _read_weapon(draft: Draft, weapon: object) -> None:
    if not isinstance(weapon, dict):
        if parts := split_weapon(_text(weapon)):
            read_weapon(draft, *parts)
        else:
            draft.puzzle(_text(weapon), "no damage is given")
        return
    name, before = _text(weapon.get("weapon")) or _text(weapon), len(draft.weapons)
    given = {label: _text(weapon.get(field)) for field, label in _WEAPON_LABELS.items()}
    if name or given["Damage"]:
        read_weapon(draft, name, "; ".join(f"{label}: {text}" for label, text in given.items() if text))
    for read in draft.weapons[before:]:
        read["notes"] = ", ".join(filter(None, (read.get("notes"), _text(weapon.get("notes")))))
        read["jammed"] = _is_set(weapon.get("jammed"))
        if read.get("shots") and (used := _number(draft, weapon.get("shotsused"), "shots used")):
            read["loaded"] = max(0, read["shots"] - used)


def _read_armor(draft: Draft, piece: object) -> None:
    if not isinstance(piece, dict):
        if not (_text(piece) and read_armor(draft, _text(piece), listed_as_armor=True)):
            draft.puzzle(_text(piece), "no SP is given")
        return
    name = _text(piece) or "Armor"
    places = piece["locations"] if isinstance(piece.get("locations"), dict) and piece["locations"] else piece
    now = {place: _number(draft, places[word], f"{name} {word}") for word, place in _PLACES.items() if word in places}
    new = _number(draft, piece.get("basesp"), name)
    by_sp: defaultdict[int, list[str]] = defaultdict(list)
    for place, sp in now.items():
        if sp > 0:
            by_sp[max(sp, new)].append(place)
    if new and not by_sp:
        draft.puzzle(name, "it covers no location")
    if by_sp and "isactive" in piece and not _is_set(piece["isactive"]):
        draft.guess(f"{name} is not worn, since it is not marked active")
        draft.notes.append(f"{name} (SP {max(by_sp)}, not worn)")
        return
    ev = abs(_number(draft, piece.get("ev"), f"{name} EV"))
    for sp, covers in by_sp.items():
        wear = {place: sp - now[place] for place in covers if now[place] < sp and place not in ("arms", "legs")}
        kind = {"hard": _is_set(piece.get("ishard")), "skinweave": _is_set(piece.get("isskinweave"))}
        draft.armor.append({"name": name[:100], "sp": sp, "covers": covers, "ev": ev, "wear": wear, **kind})
        ev = 0


def _read_gear(draft: Draft, item: object, importer: Importer) -> None:
    options = item.get("options") if isinstance(item, dict) else None
    details = ", ".join(filter(None, map(_text, _entries(draft, options))))[:900]
    text = _text(item) + (f" ({details})" if details else "")
    if is_nothing(text):
        return
    draft.notes.append(text)
    importer.read_other(draft, "cyberware", text)
    if importer.numbers.search(text) or importer.armor_words.search(text) or importer.weapon_words.search(_text(item)):
        draft.puzzle(text, "only a note, since weapons and armor are read from their own lists")
