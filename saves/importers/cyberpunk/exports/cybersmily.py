"""The JSON of Cybersmily's Datafort: its opponent templates, its campaign NPCs, and what its combat tracker saves."""

from typing import Any

from firefight.rules.cyberpunk.sheet.locations import breaking_points
from firefight.rules.cyberpunk.sheet.tables import BOOK_BOXES
from firefight.rules.schema.documents import Document
from firefight.saves.importers.cyberpunk.exports.armor import PLACES, add_armor
from firefight.saves.importers.cyberpunk.vocabulary import CYBERPUNK
from firefight.saves.importers.exports.plain import read_list
from firefight.saves.importers.exports.values import Export, Table, as_text, at, is_set, labelled, table
from firefight.saves.importers.findings import Block

_STATS = {word for stat, others in CYBERPUNK["stats"].items() for word in (stat, *others.split())}
_OF_ITS_WEAPONS = {"wa", "weapon", "rel", "shotsused", "magazines", "jammed", "count"}
_KNOWN = {
    *("handle", "name", "role", "career", "stats", "armor", "sa", "skills", "cyberware", "weapons", "gear", "notes"),
    *("count", *_STATS),
    # A biography, and the tracker's own bookkeeping.
    *("age", "aliases", "img", "background", "history", "playerinfo"),
    *("source", "id", "initroll", "initdie", "modifiers", "threatcode", "selectedweapon"),
}


def read_character(entry: Document) -> list[Block]:
    stats = {word: value for word, value in (entry | table(entry, "stats")).items() if word in _STATS}
    if not stats:
        return []
    export = Export(as_text(entry.get("handle")) or as_text(entry.get("name")))
    for word, value in stats.items():
        export.add("stats", _stat(export, word, value), word.upper())
    export.add("count", entry.get("count"))
    export.add("notes", entry.get("role") or entry.get("career"))
    export.skill(as_text(at(entry, "career", "specialability")), at(entry, "career", "value"))
    for skill in (*export.entries(entry.get("sa")), *export.entries(entry.get("skills"), "skills")):
        _skill(export, skill)
    for weapon in export.entries(entry.get("weapons")):
        _weapon(export, weapon)
    for piece in export.entries(entry.get("armor"), "armorpieces", "layers"):
        _armor(export, piece)
    # Where weapons and armor have lists of their own, the same things among the cyberware would count twice.
    listed = any(isinstance(entry.get(name), list | dict) and entry[name] for name in ("weapons", "armor"))
    for section in ("cyberware", "gear"):
        for item in export.entries(entry.get(section)):
            if isinstance(item, dict) and (item.keys() & {"damage", "sp"} or not as_text(item)):
                read_list(export, section, item)
                continue
            details = ", ".join(filter(None, map(as_text, export.entries(at(item, "options")))))
            text = as_text(item) + (f" ({details})" if details else "")
            export.add("owned" if listed else section, text)
    _state(export, entry)
    export.add("notes", entry.get("notes"))
    if unknown := [word[:30] for word in entry if entry[word] and word not in _KNOWN]:
        export.doubt(", ".join(unknown), "these keys are not read")
    return export.blocks()


def _stat(export: Export, word: str, value: object) -> object:
    """The penalties for EV and wounds are left off, since the rules work them out from the armor and wound boxes."""
    if not isinstance(value, dict):
        return value
    base = export.number(value.get("value", value.get("base")), word)
    mods = (
        value.get("adjusted", value.get("modifier")),
        *(at(mod, "mod") for mod in export.entries(value.get("modifiers"))),
    )
    change = sum(export.number(mod, word) for mod in mods)
    return f"{base}/{max(0, base + change)}" if change else base


def _state(export: Export, entry: Document) -> None:
    stats = table(entry, "stats")
    export.boxes("wounds", min(export.number(stats.get("damage"), "damage"), BOOK_BOXES))
    if mods := [
        export.number(at(mod, "mod"), "initiative") for mod in export.entries(stats.get("initiativemodifiers"))
    ]:
        export.give("stats", f"Initiative {sum(mods):+}", initiative_bonus=sum(mods))
    if export.number(stats.get("deathstate"), "death state") > 0:
        export.give("stats", f"Death state {as_text(stats['deathstate'])}", dead=True)
    elif is_set(stats.get("isstunned")):
        export.give("stats", "Stunned", stunned=True)
    for word, limb in table(entry, "armor", "sdp").items():
        if export.number(at(limb, "destroyed"), word) > 0 and " " in PLACES.get(word, ""):
            taken = min(export.number(at(limb, "curr"), word), breaking_points(PLACES[word])[1])
            export.give("cyberware", f"{PLACES[word].replace(' ', ' cyber')}", cyberlimbs={PLACES[word]: taken})


def _skill(export: Export, skill: object) -> None:
    if isinstance(skill, list):
        for one in export.entries(skill):
            _skill(export, one)
    elif not isinstance(skill, dict):
        export.add("skills", skill)
    elif "name" in skill and "value" in skill:
        option = as_text(skill.get("option"))
        export.skill(
            as_text(skill["name"]).replace("\\", "").strip("*") + (f": {option}" if option else ""), skill.get("value")
        )
    else:
        # A campaign NPC's are grouped by stat.
        groups = [value for value in skill.values() if isinstance(value, list) and "name" not in skill]
        _skill(export, groups)
        read_list(export, "skills", Table(pair for pair in table(skill).as_spelt() if pair[1] not in groups))


def _weapon(export: Export, weapon: Any) -> None:
    if not table(weapon).keys() & _OF_ITS_WEAPONS:
        read_list(export, "weapons", weapon)
        return
    shots, used = weapon.get("shots"), export.number(weapon.get("shotsused"), "shots used")
    magazines, index = export.entries(weapon.get("magazines")), export.number(weapon.get("currmagindex"), "magazine")
    if 0 <= index < len(magazines) and (capacity := export.number(at(magazines[index], "capacity"), "capacity")):
        shots, used = capacity, export.number(at(magazines[index], "used"), "shots used")
    details = labelled(
        Damage=weapon.get("damage"),
        Type=weapon.get("type"),
        WA=weapon.get("wa"),
        Shots=shots,
        Loaded=max(0, export.number(shots, "shots") - used) if used else None,
        ROF=weapon.get("rof"),
        Range=weapon.get("range"),
        Rel=weapon.get("rel"),
        Quantity=weapon.get("count") if not shots else None,
        jammed=is_set(weapon.get("jammed")),
        **{"Spare clips": sum(not at(one, "used") for n, one in enumerate(magazines) if n != index) or None},
    )
    name = as_text(weapon.get("weapon")) or as_text(weapon)
    export.add("weapons", details if as_text(weapon.get("damage")) else "", name)
    export.add("notes", as_text(weapon.get("notes")) and f"{name}: {as_text(weapon['notes'])}")


def _armor(export: Export, piece: Any) -> None:
    if not (table(piece, "locations") or table(piece)).keys() & PLACES.keys():
        read_list(export, "armor", piece)
        return
    name, places = as_text(piece) or "Armor", table(piece, "locations") or piece
    now = {place: export.number(places[word], f"{name} {word}") for word, place in PLACES.items() if word in places}
    # A piece lists only the locations that it covers, so with an SP of its own a 0 is worn through.
    new = export.number(piece.get("basesp"), name)
    covered = {place: (new, sp) for place, sp in now.items() if sp or places is not piece}
    add_armor(
        export,
        name,
        covered,
        worn="isactive" not in piece or is_set(piece["isactive"]),
        ev=abs(export.number(piece.get("ev"), f"{name} EV")),
        hard=is_set(piece.get("ishard")),
        skinweave=is_set(piece.get("isskinweave")),
    )
