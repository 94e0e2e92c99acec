"""A character, an NPC or a vehicle of Foundry VTT's Shadowrun 2 system."""

import re
from collections import Counter

from firefight.rules.schema.documents import Document
from firefight.rules.schema.words import key
from firefight.saves.importers.exports.values import Export, Table, as_text, at, is_set, labelled, system_of, table
from firefight.saves.importers.findings import Block

_ATTRIBUTES = ("body", "quickness", "strength", "charisma", "intelligence", "willpower")
_RACES = {
    "dwarf": (1, -1, 2, 0, 0, 1),
    "elf": (0, 1, 0, 2, 0, 0),
    "ork": (3, 0, 2, -1, -1, 0),
    "troll": (5, -1, 4, -2, -2, -1),
}
_BLASTS = {"offensive": " (-1/m)", "defensive": " (-1/.5m)", "concussion": " (-1/m)"}
_ESSENCE_OF_GRADE = {"alpha": 0.8, "beta": 0.6}
_NARROWER = {"concentration": 2, "specialization": 4}
_LAYERED = re.compile(r"helmet|form.?fit", re.I)
_Items = list[tuple[str, str, Table]]


def read_actor(actor: Document) -> list[Block]:
    system, export = system_of(actor), Export(as_text(actor))
    items = export.actor_items(actor)
    if "handling" in system:
        _vehicle(export, system, items)
    elif table(system, "quickness"):
        if key(as_text(actor.get("type"))) == "character":
            _computed_stats(export, system, items)
        else:
            _npc_stats(export, system)
        _person(export, system, items)
    else:
        return []
    for kind, name, data in sorted(
        items, key=lambda item: (item[0] != "skill", item[0], not is_set(item[2].get("equipped")))
    ):
        _item(export, kind, name, data, items)
    return export.blocks()


def _npc_stats(export: Export, system: Table) -> None:
    """An NPC's attribute is its base and its modifier. Race and implants are not added, and `value` is stale."""
    total = {}
    for name in _ATTRIBUTES:
        base = at(system, name, "base") if "base" in table(system, name) else at(system, name, "value")
        if export.is_number(base, name.title()):
            total[name] = max(1, export.number(base, name) + export.number(at(system, name, "mod"), name))
            export.add("stats", total[name], name.title())
    for name in ("essence", "magic"):
        if as_text(value := at(system, name, "value")) not in ("", "0"):
            export.add("stats", value, name.title())
    reaction = (total.get("quickness", 0) + total.get("intelligence", 0)) // 2
    reaction += export.number(at(system, "reaction", "mod"), "Reaction")
    dice = export.number(at(system, "initiative", "dice"), "initiative dice") or 1
    export.add("stats", max(0, reaction), "Reaction")
    export.add("stats", f"Initiative dice {dice}")


def _computed_stats(export: Export, system: Table, items: _Items) -> None:
    """A character's stored totals are stale, since Foundry adds race and implants each time it opens the sheet."""
    mods = _modifiers(export, items)
    racial = dict(zip(_ATTRIBUTES, _RACES.get(key(as_text(system.get("race"))), ()), strict=False))
    total = {}
    for name in _ATTRIBUTES:
        own = sum(export.number(at(system, name, part), name) for part in ("base", "mod"))
        total[name] = max(1, own + racial.get(name, 0) + mods[name])
        if export.is_number(at(system, name, "base"), name.title()):
            export.add("stats", total[name], name.title())
    essence = max(
        0, _fraction(at(system, "essence", "max"), 6) - sum(map(_essence_cost, _installed(items, "cyberware")))
    )
    export.add("stats", f"{round(essence, 2):g}", "Essence")
    if magic := min(export.number(at(system, "magic", "value"), "Magic"), int(essence)):
        export.add("stats", magic, "Magic")
    reaction = (total["quickness"] - mods["muscle"] + total["intelligence"]) // 2 + mods["reaction"]
    reaction += export.number(at(system, "reaction", "mod"), "Reaction")
    dice = 1 + mods["initiativedice"] + export.number(at(system, "initiative", "mod"), "initiative")
    export.add("stats", f"Initiative {max(0, reaction)} + {max(1, dice)}d6")


def _installed(items: _Items, *kinds: str) -> list[Table]:
    return [data for kind, _, data in items if kind in kinds and is_set(data.get("installed", True))]


def _modifiers(export: Export, items: _Items) -> Counter[str]:
    mods: Counter[str] = Counter()
    for kind, name, data in items:
        if kind == "quality":
            mods[key(as_text(data.get("attribute")))] += export.number(data.get("attributebonus"), name)
        resting = is_set(data.get("triggered")) and not is_set(data.get("active"))
        if kind not in ("cyberware", "bioware", "adept_power") or resting or not is_set(data.get("installed", True)):
            continue
        times = 1 if kind == "cyberware" else max(1, export.number(data.get("rating", data.get("level")), name))
        own = {word: export.number(value, name) * times for word, value in table(data, "attributemods").items()}
        mods.update(own)
        # Quickness from new muscles does not raise Reaction.
        if is_set(data.get("noreactionbonus")) or re.search(r"(?i)muscle (?:replacement|augmentation)", name):
            mods["muscle"] += own.get("quickness", 0)
    return mods


def _fraction(value: object, otherwise: float) -> float:
    return float(text) if re.fullmatch(r"\d{1,2}(?:\.\d+)?", text := as_text(value)) else otherwise


def _essence_cost(data: Table) -> float:
    rows = data["ratingstats"] if isinstance(data.get("ratingstats"), list) else []
    row = next((row for row in rows if at(row, "rating") == data.get("rating")), data)
    return _fraction(at(row, "essencecost"), 0) * _ESSENCE_OF_GRADE.get(as_text(data.get("grade")), 1)


def _person(export: Export, system: Table, items: _Items) -> None:
    export.add("stats", labelled(Race=system.get("race")))
    export.add("stats", labelled(Tradition=at(system, "magic", "tradition")))
    export.add("stats", labelled(Karma=at(system, "karma", "pool")))
    export.boxes("wounds", at(system, "conditionmonitor", "physical", "value"))
    export.boxes("stun", at(system, "conditionmonitor", "stun", "value"))
    _deck(export, table(system, "cyberdeck"))
    if persona := labelled(
        **{name.title(): at(system, "matrixpersona", name) or None for name in ("bod", "evasion", "masking", "sensor")}
    ):
        export.add("deck", persona)
    _armor(export, system, items)


def _armor(export: Export, system: Table, items: _Items) -> None:
    """The best piece counts. The program adds helmets, form-fitting armor, implants and a creature's hide to it."""

    def rating(data: object, prefix: str = "") -> tuple[int, int]:
        ballistic, impact = (export.number(at(data, f"{prefix}{name}"), "armor") for name in ("ballistic", "impact"))
        return ballistic, impact

    pieces, extras = [], [rating(system.get("armor"))]
    extras += (rating(data, "armor") for data in _installed(items, "cyberware", "bioware"))
    for name, data in ((name, data) for kind, name, data in items if kind == "armor"):
        if not is_set(data.get("equipped")):
            export.spare("{} ({}/{})".format(name, *rating(data)), "not worn, since it is not marked as equipped")
        elif is_set(data.get("islayered")) or _LAYERED.search(name):
            extras.append(rating(data))
            export.add("notes", name)
        else:
            pieces.append((name, *rating(data)))
    more = [sum(column) for column in zip(*extras, strict=True)]
    for name, ballistic, impact in pieces or ([("Armor", 0, 0)] if any(more) else []):
        piece = {"name": name[:100] or "Armor", "ballistic": ballistic + more[0], "impact": impact + more[1]}
        guess = (
            f"it counts {more[0]}/{more[1]} from what Foundry adds to the best piece" if any(more) and pieces else ""
        )
        export.give("armor", "{name} ({ballistic}/{impact})".format(**piece), guess, armor=[piece])


def _deck(export: Export, deck: Table) -> None:
    if export.number(deck.get("mpcp"), "MPCP"):
        export.add("deck", labelled(MPCP=deck["mpcp"], Hardening=deck.get("hardening"), Response=deck.get("response")))


def _vehicle(export: Export, system: Table, items: _Items) -> None:
    """Foundry's `speed` is the vehicle's top speed. Only the notes give its cruising speed."""
    cruising = re.search(r"(?i)cruising speed (\d{1,4})", as_text(system.get("notes")))
    plating = sum(export.number(data.get("rating"), name) for _, name, data in items if data.get("modtype") == "armor")
    ratings = labelled(
        Type=" ".join(as_text(system.get(word)) for word in ("vehicletype", "skill")),
        Handling=system.get("handling"),
        Speed=cruising[1] if cruising else system.get("speed"),
        Body=system.get("body"),
        Armor=export.number(system.get("armor"), "armor") + plating,
        Pilot=system.get("pilot") or system.get("autonav"),
    )
    export.add("vehicle", ratings, guess="" if cruising else "its speed is taken as its cruising speed")
    export.boxes("wounds", at(system, "conditionmonitor", "value"))


def _item(export: Export, kind: str, name: str, data: Table, items: _Items) -> None:
    if kind == "skill":
        adept = (
            at(one, "level") for _, _, one in items if as_text(one.get("improvedskill")).casefold() == name.casefold()
        )
        rating = sum(export.number(part, name) for part in (data.get("rating"), *adept))
        narrow = ((as_text(data.get(part)), more) for part, more in _NARROWER.items())
        inside = ", ".join(f"{called} {rating + more}" for called, more in narrow if called)
        if inside and rating:
            export.add("skills", f"{rating} ({inside})", name)
        else:
            export.skill(name, rating)
    elif kind in ("cyberware", "bioware") and not is_set(data.get("installed", True)):
        export.spare(name, "not in use, since it is not marked as installed")
    elif (kind == "weapon" and data.get("blasttype") != "smoke") or is_set(data.get("isweapon")):
        export.add("weapons", _weapon(export, data, items), name or "Weapon")
    elif kind == "spell":
        details = labelled(
            Force=data.get("force"),
            Drain=data.get("draincode"),
            Damage=data.get("damagecode"),
            Type=data.get("type"),
            Category=data.get("category"),
            area=is_set(data.get("isareaeffect")),
        )
        export.add("spells", f"{name} [{details}]")
    elif kind == "program":
        export.add("programs", f"{name.partition(' (')[0]} {as_text(data.get('rating'))}")
    elif kind == "focus" and is_set(data.get("bonded")) and data.get("focustype") != "spirit":
        focus = {
            "name": name[:100],
            "kind": as_text(data.get("focustype")).removeprefix("spell_"),
            "rating": data.get("force", 1),
        }
        export.give("gear", f"{name} {as_text(data.get('force'))}", foci=[focus])
    elif kind == "focus" or data.get("linkedweaponid"):
        export.add("notes", name)
    elif kind != "armor":
        if is_set(at(data, "deck", "active")):
            _deck(export, table(data, "deck"))
        level = export.number(data.get("rating", data.get("level")), name)
        rated = f"{name} {level}" if level > 1 and not re.search(r"\d", name) else name
        export.add("powers" if kind == "adept_power" else "notes" if kind in ("contact", "weapon") else "owned", rated)


def _damage(export: Export, data: Table) -> str:
    """A bow's Power follows from the Strength that it was made for."""
    code, strength = as_text(data.get("damagecode")), export.number(data.get("strengthminimum"), "Strength minimum")
    if strength <= 0 or not data.get("costperstrengthmin"):
        return code
    level = code[-1] if code.endswith(("L", "S", "D")) else "M"
    return f"{strength + export.number(data.get('strmindamagebonus'), 'damage bonus')}{level}"


def _sight(data: Table, fitted: list[Table], items: _Items) -> str:
    """A smartgun needs a link or goggles to go with it."""
    if is_set(data.get("smartguncompatible")) or any(is_set(one.get("grantssmartgun")) for one in fitted):
        implants = (name for kind, name, one in items if kind == "cyberware" and is_set(one.get("installed", True)))
        if any(re.search(r"(?i)smart ?(?:gun )?link", name) for name in implants):
            return "smartlink"
        if any(is_set(one.get("smartgoggles")) and is_set(one.get("equipped")) for _, _, one in items):
            return "smart goggles"
    return "laser" if any(is_set(one.get("lasersight")) for one in fitted) else ""


def _weapon(export: Export, data: Table, items: _Items) -> str:
    fitted = [one for _, _, one in items if data.get("id") and one.get("linkedweaponid") == data["id"]]
    vents = (one.get("accessoryrecoilcomp") for one in fitted if not is_set(one.get("requiresdeployment")))
    sight = _sight(data, fitted, items)
    kind, shots = as_text(data.get("weapontype")), export.number(at(data, "ammo", "max"), "ammunition")
    stun = as_text(data.get("damagetype")) == "stun" and "stun" not in as_text(data.get("damagecode")).casefold()
    bands = [export.number(at(data, "ranges", band), "range") for band in ("short", "medium", "long", "extreme")]
    natural = kind == "melee" and not data.get("skill")
    ammunition = as_text(at(data, "ammo", "type"))
    return labelled(
        Damage=_damage(export, data) + (" Stun" if stun else "") + _BLASTS.get(as_text(data.get("blasttype")), ""),
        Skill="unarmed combat" if natural else data.get("skill"),
        Mode="/".join(mode.upper() for mode, on in table(data, "firingmodes").items() if is_set(on)),
        Shots=shots or None,
        Loaded=at(data, "ammo", "current") if shots else None,
        Quantity=data.get("quantity", 1) if kind in ("grenade", "throwing") else None,
        Reach=data.get("reach", 0) if kind == "melee" else None,
        Range="/".join(map(str, bands)) if all(bands) and bands == sorted(bands) else None,
        RC=sum(export.number(points, "recoil") for points in (data.get("recoilcomp"), *vents)) or None,
        Choke=data.get("choke") or None,
        **({sight: True} if sight else {}),
        **({ammunition: True} if ammunition in ("apds", "explosive", "gel", "flechette") else {}),
    )
