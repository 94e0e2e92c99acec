"""The export of the Shadowrun Character Generator."""

import re

from firefight.rules.schema.documents import Document
from firefight.saves.importers.exports.values import Export, as_text, at, is_set, labelled, table
from firefight.saves.importers.findings import Block

_ATTRIBUTES = ("body", "quickness", "strength", "charisma", "intelligence", "willpower")
_SUMMED = ("attributes", "racebonuses", "cyberattributebonuses", "magicalattributebonuses")
_ITS_OWN = {*_SUMMED[1:], "magicaltradition", "selecteddeckindex"}
_CATEGORIES = {"C": "combat", "D": "detection", "H": "health", "I": "illusion", "M": "manipulation"}
_NO_WEAPONS = ("ammunition", "firearms accessories", "explosives")


def read_character(entry: Document) -> list[Block]:
    if "quickness" not in table(entry, "attributes") or not entry.keys() & _ITS_OWN:
        return []
    export = Export(as_text(entry.get("street_name")) or as_text(entry.get("name")))

    def total(name: str, parts: tuple[str, ...] = _SUMMED) -> int:
        return sum(export.number(at(entry, part, name), name) for part in parts)

    for name in _ATTRIBUTES:
        if export.is_number(at(entry, "attributes", name), name.title()):
            export.add("stats", max(1, total(name)), name.title())
    export.add("stats", as_text(at(entry, "attributes", "essence"))[:4], "Essence")
    if is_set(entry.get("magical", bool(entry.get("spells") or entry.get("powers")))):
        export.add("stats", total("magic"), "Magic")
    # The stored Reaction may be stale, and `Initative`, so spelt, is the dice.
    reaction = (max(1, total("quickness")) + max(1, total("intelligence"))) // 2 + total("reaction", _SUMMED[1:])
    export.add("stats", f"Initiative {max(0, reaction)} + {max(1, total('initative'))}d6")
    for label, value in (("Race", "race"), ("Tradition", "magicaltradition")):
        export.add("stats", labelled(**{label: entry.get(value)}))
    karma, burned = (export.number(entry.get(word), "Karma Pool") for word in ("karmapool", "karmapoolburned"))
    export.add("stats", f"Karma: {max(0, karma - burned)}")
    export.boxes("wounds", entry.get("physicaldamage"))
    export.boxes("stun", entry.get("stundamage"))
    if as_text(entry.get("edition")) not in ("", "SR2"):
        export.doubt(as_text(entry["edition"]), "another edition, whose numbers are taken as they are")
    for skill in export.entries(entry.get("skills")):
        export.skill(as_text(skill), at(skill, "rating"))
        for narrow in export.entries(at(skill, "selectedconcentrations")):
            export.skill(as_text(narrow), at(narrow, "rating"))
    for thing in (*export.entries(entry.get("weapons")), *export.entries(entry.get("gear"))):
        _gear(export, thing)
    _magic(export, entry)
    for implant in (*export.entries(entry.get("cyberware")), *export.entries(entry.get("bioware"))):
        export.add("cyberware", implant)
    _machines(export, entry)
    export.add("notes", entry.get("notes"))
    return export.blocks()


def _gear(export: Export, thing: object) -> None:
    name, kind, amount = as_text(thing), as_text(at(thing, "type")), export.number(at(thing, "amount"), "amount")
    ballistic, impact = (re.sub(r"^-?$", "0", as_text(at(thing, part))) for part in ("ballistic", "impact"))
    if re.search(r"[\d)] ?[LMSD]\b", as_text(at(thing, "damage"))) and kind.casefold() not in _NO_WEAPONS:
        falloff = as_text(at(thing, "blast"))
        details = labelled(
            Class=kind,
            Damage=as_text(at(thing, "damage")) + (f" ({falloff})" if "/" in falloff else ""),
            Ammo=at(thing, "ammunition"),
            Mode=at(thing, "mode"),
            Reach=at(thing, "reach"),
            Quantity=amount if amount > 1 or "grenade" in kind.casefold() else None,
            Accessories=at(thing, "accessories"),
        )
        export.add("weapons", details.removeprefix("Class: "), name or "Weapon")
    elif (ballistic, impact) != ("0", "0"):
        export.add("armor", f"{ballistic}/{impact}", name)
    else:
        export.add("owned", f"{amount}x {name}" if amount > 1 else name)


def _magic(export: Export, entry: Document) -> None:
    for spell in export.entries(entry.get("spells")):
        category = _CATEGORIES.get(as_text(at(spell, "class")))
        details = labelled(
            Force=at(spell, "rating"), Drain=at(spell, "drain"), Type=at(spell, "type"), Category=category
        )
        export.add("spells", f"{as_text(spell)} [{details}]")
    for power in export.entries(entry.get("powers")):
        export.add("powers", f"{as_text(power)} {as_text(at(power, 'rating'))}")
    for focus in export.entries(entry.get("foci")):
        export.add("gear", f"{as_text(focus)} {as_text(at(focus, 'rating'))}")


def _machines(export: Export, entry: Document) -> None:
    decks = export.entries(entry.get("decks"))
    chosen = export.number(entry.get("selecteddeckindex"), "deck")
    for number, deck in enumerate(decks):
        if number != (chosen if 0 <= chosen < len(decks) else 0):
            export.spare(as_text(deck), "not the deck in use")
            continue
        persona = {name.title(): at(deck, name) for name in ("hardening", "bod", "evasion", "masking", "sensors")}
        ratings = labelled(MPCP=at(deck, "persona"), Response=at(deck, "response_increase"), **persona)
        export.add("deck", ratings, as_text(deck))
        for program in export.entries(at(deck, "programsinstorage")):
            export.add("programs", f"{as_text(program)} {as_text(at(program, 'rating'))}")
    for kind in ("vehicles", "drones"):
        for vehicle in export.entries(entry.get(kind)):
            pilot = (
                at(vehicle, "pilot_sensor")
                if kind == "drones"
                else as_text(at(vehicle, "sig_autonav")).partition("/")[2]
            )
            words = {"Handling": "handling", "Speed/Accel": "speed_accel", "Body/Armor": "body_armor"}
            given = {label: at(vehicle, word) for label, word in words.items()}
            export.vehicle(as_text(vehicle), labelled(Type=kind[:-1], **given, Pilot=as_text(pilot).partition("/")[0]))
