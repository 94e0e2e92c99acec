"""An actor of Foundry VTT's Cyberpunk 2020 system, in its old layout or its new one."""

from firefight.rules.cyberpunk.sheet.tables import BOOK_BOXES, skill_name
from firefight.rules.schema.documents import Document
from firefight.rules.schema.words import key
from firefight.saves.importers.cyberpunk.exports.armor import PLACES, add_armor
from firefight.saves.importers.cyberpunk.vocabulary import CYBERPUNK
from firefight.saves.importers.exports.values import Export, Table, as_text, at, is_set, labelled, system_of, table
from firefight.saves.importers.findings import Block

_HUMANITY_A_POINT = 10
_RELIABILITIES = {"veryreliable": "VR", "vr": "VR", "unreliable": "UR", "ur": "UR"}
_SKILL_OF_ATTACK = {"throw": "athletics", "grenade": "athletics", "archer": "archery", "martial": "brawling"}


def read_actor(actor: Document) -> list[Block]:
    system = system_of(actor)
    if not table(system, "stats", "ref"):
        return []
    export = Export(as_text(actor))
    items = export.actor_items(actor)
    implants = [data for kind, _, data in items if kind == "cyberware" and _in_use(data)]
    lost = sum(export.number(data.get("humanityloss"), "humanity loss") for data in implants) // _HUMANITY_A_POINT
    for word, stat in table(system, "stats").items():
        if not export.is_number(at(stat, "base"), word.upper()):
            continue
        base = export.number(at(stat, "base"), word)
        now = max(0, base + export.number(at(stat, "tempmod"), word) - (lost if word == "emp" else 0))
        export.add("stats", f"{base}/{now}" if now != base else base, word.upper())
    export.add("notes", at(system, "role", "value"))
    _old_skills(export, table(system, "skills"), "")
    export.boxes("wounds", min(export.number(system.get("damage"), "damage"), BOOK_BOXES))
    _initiative(export, system, items)
    _deck(export, system)
    for kind, name, data in sorted(items, key=lambda item: (item[0] != "skill", item[0], not _in_use(item[2]))):
        _item(export, kind, name, data)
    return export.blocks()


def _in_use(data: Table) -> bool:
    return is_set(data.get("equipped", True))


def _old_skills(export: Export, skills: Table, group: str) -> None:
    for name, skill in skills.as_spelt():
        if isinstance(skill, Table) and "value" in skill:
            export.skill(f"{group}: {name}" if group else name, skill["value"])
        elif isinstance(skill, Table) and not group:
            _old_skills(export, skill, name)


def _initiative(export: Export, system: Table, items: list[tuple[str, str, Table]]) -> None:
    """Foundry keeps a copy of Combat Sense, which serves if the skill is in a language that is not known."""
    if bonus := export.number(system.get("initiativemod"), "initiative"):
        export.give("stats", f"Initiative {bonus:+}", initiative_bonus=bonus)
    skills = (name for kind, name, data in items if kind == "skill" and (data.get("level") or data.get("chiplevel")))
    if not any("combat_sense" in (skill_name(name), CYBERPUNK.named("skills", name)) for name in skills):
        export.skill("Combat Sense", system.get("combatsensemod"))


def _deck(export: Export, system: Table) -> None:
    speed, model = export.number(system.get("speed"), "deck speed"), as_text(system.get("deckmodel"))
    if speed or model:
        export.add("deck", f"{model} (Speed {speed:+})")


def _item(export: Export, kind: str, name: str, data: Table) -> None:
    if kind == "skill":
        export.skill(name, data.get("chiplevel" if is_set(data.get("ischipped")) else "level"))
    elif kind == "weapon":
        export.add("weapons", _weapon(data), name or "Weapon")
    elif kind == "armor":
        places = {}
        for word, place in table(data, "coverage").items():
            if word in PLACES and (sp := export.number(at(place, "stoppingpower"), name)):
                places[PLACES[word]] = (sp, sp - export.number(at(place, "ablation"), name))
        hard = bool(CYBERPUNK.pattern("hard_armor").search(name))
        ev = abs(export.number(data.get("encumbrance"), name))
        add_armor(export, name or "Armor", places, worn=_in_use(data), ev=ev, hard=hard)
    elif kind == "program":
        export.add("programs", f"{name} {as_text(data.get('power'))}")
    elif kind == "vehicle":
        ratings = labelled(SDP=at(data, "sdp", "max"), SP=data.get("sp"), Handling=at(data, "maneuverability", "value"))
        export.vehicle(name, ratings)
    elif kind == "cyberware" and not _in_use(data):
        export.spare(name, "not in use, since it is not marked as equipped")
    else:
        export.add("owned", name)


def _weapon(data: Table) -> str:
    attack, melee = as_text(data.get("attacktype")).casefold(), as_text(data.get("weapontype")).casefold() == "melee"
    bands = [as_text(at(data, "rangedamages", band)) for band in ("close", "medium", "far")]
    return labelled(
        Damage="/".join(bands) if all(bands) else data.get("damage"),
        Skill=skill_name(as_text(data.get("attackskill"))) or _SKILL_OF_ATTACK.get(attack),
        Type=data.get("weapontype"),
        WA=data.get("accuracy"),
        **({} if melee else {"Shots": data.get("shots"), "Loaded": data.get("shotsleft"), "ROF": data.get("rof")}),
        Range=data.get("range"),
        Rel=_RELIABILITIES.get(key(as_text(data.get("reliability"))).replace("_", "")),
        AP=is_set(data.get("ap")),
    )
