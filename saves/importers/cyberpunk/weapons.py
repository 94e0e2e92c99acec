"""Weapons as the books list them: `Name(P +1 J E 2d6+1 10 2 UR 50m)`. Fields go missing, so the dice are the anchor."""

import re
from typing import Any

from firefight.rules.cyberpunk.sheet.damage_codes import damage_code
from firefight.rules.cyberpunk.sheet.tables import MELEE_SKILLS, MODIFIERS, skill_label, skill_name
from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import Refusal
from firefight.saves.importers.cyberpunk.vocabulary import CYBERPUNK
from firefight.saves.importers.draft import SheetDraft
from firefight.saves.importers.findings import Item
from firefight.saves.importers.parts.details import DAMAGE_LABEL, Details, arm
from firefight.saves.importers.text import bare, brackets, name_and_details

_DICE = r"\d{0,4}+d\d{1,4}+(?: ?[+-] ?\d{1,4}+(?:d\d{1,3}+)?+){0,4}+"
# `/2` halves the dice, unless it is the shots in `3d6/2/1`.
_HALVED = r"/[234](?!\d)(?!/[-\d]{1,3}+(?!/[-\d]))"
DAMAGE = re.compile(
    rf"(?<![\w.])(?:1/2 ?d\d{{1,2}}+|{_DICE}(?: ?/ ?{_DICE}){{0,3}}+(?:{_HALVED}| ?x ?\d{{1,2}}+)?+)"
    r"(?: ?(?:AP\b|\(AP\)|\(0{2,3}\)|\*++)){0,3}+(?!\w)"
    r"(?! ?(?:turns?|rounds? of|rounds(?=[)\]])|min\w*|sec\w*|hours?|days?|eb|euro\w*|doses?|HC|HL|humanity)\b)"
    r"|\bstun ?\(?[-+] ?\d{1,2}\b(?:(?<=\(-\d)\))?",
    re.I,
)
_TYPE = f"(?:{'|'.join(CYBERPUNK['types'].values())})"
_ACCURACY = r"[-+]?\d{1,2}(?:/[-+]\d)?"
_LEAD = rf"\b{_TYPE}[ /,|]++{_ACCURACY}(?:[ /,|]++(?:[PJLNECR]|-|NA)\b){{0,2}}+[ /,|]++"
_PROSE = re.compile(rf"{_LEAD}(?P<damage>[A-Za-z]{{3,20}}+)|[(\[] ?(?P<stun>(?i:stun))\b(?= ?[)\]\d,])")
_LEAD_IN_NAME = re.compile(rf"{_LEAD}\Z")
_TO_HIT = re.compile(
    r"\b(?:to[- ]hit|attacks? at|attack(?: roll)?|roll):? ?1?d10(?: ?\+ ?\d{1,2})?|\b\d{1,2} ?\+ ?1?d10\b", re.I
)
_SMART = r"\bsmart(?:[ -]?(?:gun|link|chip)\w*+)?(?: link)?\b"
_SIGHTS = {"smartgun": _SMART, "laser": r"\blaser(?: ?sight)?\b", "scope": r"\bscoped?\b"}
_RELIABILITY = {"VR": "very-reliable", "UR": "unreliable"}


def split_weapon(item: str) -> tuple[str, str] | None:
    item = _TO_HIT.sub("", item).lstrip()
    match = DAMAGE_LABEL.search(item) or DAMAGE.search(item) or _PROSE.search(item)
    if match is None:
        return None
    if match.re is DAMAGE_LABEL and not any(start < match.start() < end for start, end in brackets(item)):
        return bare(item[: match.start()]), item[match.start() :]
    lead = _LEAD_IN_NAME.search(item, 0, match.start())
    name, details = name_and_details(item, lead.start() if lead else match.start() + (match[0][0] in "(["))
    if not name and (after := bare(item[match.end() :])) and not re.search(r"\d|^(?:or|with|w/) ", after):
        return after, match[0]
    return name, details


def read_weapon(draft: SheetDraft, item: Item) -> None:
    name, text = item.name or "Weapon", item.text
    reliability = re.search(r"\b(?:VR|UR)\b", text)
    details, weapon = Details(_fix_punctuation(text)), dict[str, Any](name=name)
    details.drop_denials()
    if details.take(rf"(?<=\+\d)(?<!d\d\+\d)(?<!d10\+\d) (?:incl\w*\.?|with|w/) ?{_SMART}"):
        draft.guess(f"the WA of {name} counts its smartgun bonus")
    damage = details.labelled_damage(damage_code)
    skill = details.take(r"\bskill: ?([^;]++)")
    kind = details.take(rf"\btype ?: ?({_TYPE})\b")
    sights = _sights(details)
    labelled = details.magazine(draft, name) | {
        "accuracy": details.number(r"\b(?:wa|acc|accuracy) ?:? ?([-+]?\d{1,3})(?:\.0+)?|([-+]\d) ?(?:wa|acc)\b"),
        "range": details.number(r"\b(?:range|rng) ?:? ?(\d{1,9})(?:\.0+)?(?: ?m\b)?"),
        "rof": _fastest(details.take(r"\b(?:rof|rate) ?:? ?(\d{1,4}(?:[/-]\d{1,3}){0,2})(?:\.0+)?")),
        "jammed": bool(details.take(r"\bjammed\b")),
        "reliability": reliability and _RELIABILITY[reliability[0]],
    }
    if damage is None:
        match = DAMAGE.search(details.text) or _PROSE.search(details.text) or re.match(r"(?i)\s*stun\b", details.text)
        if match is None:
            draft.puzzle(f"{name} ({text})", "its damage is not a code such as 2d6+3, so it is left out")
            return
        start, end = match.span(match.lastgroup or 0)
        try:
            damage = damage_code(details.text[start:end].strip())
        except Refusal as refusal:
            draft.puzzle(name, f"it is left out: {refusal.cause}")
            return
        before, kind = _before_damage(draft, weapon, details.text[:start], kind)
        details.text = f"{before}, {_after_damage(draft, weapon, details.text[end:])}"
    weapon = labelled | weapon | {field: value for field, value in labelled.items() if value is not None}
    if details.take(r"\b(?:AP|armou?r[- ]piercing)\b"):
        weapon["ammo"] = "ap"
    skill = (skill_name(skill) or skill) if skill else CYBERPUNK.named("types", kind or "").removeprefix("any")
    weapon |= {"damage": damage, "notes": details.rest(draft, name)}
    _decide_kind(draft, weapon, skill, attacks=item.section == "attacks")
    _fit_sights(draft, weapon, sights)
    arm(draft, weapon, used_up=weapon["skill"] == "athletics")


def _sights(details: Details) -> dict[str, int]:
    """Take out each sight with its stated bonus, so that the +2 of `smartgun +2` is not read as accuracy."""
    sights = {}
    for sight, spelling in _SIGHTS.items():
        if said := details.take(rf"(?:\bw/ ?|\bwith )?(?:\+\d (?={spelling}(?!:)))?{spelling}(?:[ :(]*+\+\d\b\)?)?"):
            bonus = re.search(r"\+\d", said)
            sights[sight] = int(bonus[0]) if bonus else MODIFIERS[sight]
    return sights


def _fit_sights(draft: SheetDraft, weapon: Document, sights: dict[str, int]) -> None:
    name, accuracy = weapon["name"], weapon["accuracy"] or 0
    if "smartgun" not in sights and re.search(_SMART, name, re.I) and weapon["skill"] not in MELEE_SKILLS:
        included = accuracy >= MODIFIERS["smartgun"]
        draft.guess(f"the WA of {name} counts its smartgun bonus" if included else f"{name} is a smartgun")
        sights = sights if included else sights | {"smartgun": MODIFIERS["smartgun"]}
    unusual = sum(bonus for sight, bonus in sights.items() if bonus != MODIFIERS[sight])
    usual = [sight for sight, bonus in sights.items() if bonus == MODIFIERS[sight]]
    weapon |= {"accuracy": accuracy + unusual or None, "modifiers": usual or None}


def _fix_punctuation(text: str) -> str:
    # In `P - 1 J` the dash is a minus, and in `1d6 - 2 ST` it stands for the shots.
    text = re.sub(rf"\b({_TYPE} [-+]) (?=\d [PJLN]\b)", r"\1", text)
    text = re.sub(r"(?<=\d) - (?=\d{1,2} (?:VR|ST|UR)\b)", " NA ", text)
    return re.sub(r"(?<=[ /]\d),(?=\d00 ?m\b)", "", text) if text.count(",") == 1 else text


def _fastest(rates: str | None) -> int | None:
    return max(map(int, re.split("[/-]", rates))) if rates else None


def _before_damage(draft: SheetDraft, weapon: Document, text: str, kind: str | None) -> tuple[str, str | None]:
    """Read the fields that come before the damage: type, accuracy, concealment and availability."""
    details = Details(text)
    kind = kind or details.take(rf"^\W*+({_TYPE})\b")
    if accuracy := details.take(rf"(?<![\w.])({_ACCURACY})(?![\w.])"):
        weapon["accuracy"] = int(accuracy.partition("/")[0])
        if "/" in accuracy:
            draft.guess(f"{weapon['name']} has accuracy {weapon['accuracy']:+}, the first of {accuracy}")
    return re.sub(r"\b(?:[PJLNECR]|NA|(?i:damage|dmg))\b", " ", details.text), kind


def _after_damage(draft: SheetDraft, weapon: Document, text: str) -> str:
    """Read the fields that come after the damage: shots, rate of fire, reliability and range."""
    details = Details(re.sub(r"(?i)\bN/A\b", "-", text))
    calibre = details.take(
        r"\(?(?:(?<![\w.])\d[\d.x]{0,8}+ ?(?:mm|ga|cal)\w*+|(?<!\d)\.\d{2,3}+\w*+)\)?|^ ?\([^()]{1,12}+\)"
    )
    slashed = bool(re.match(r" ?(?:[A-Z]{2,4})?/", details.text))
    two = "" if slashed else r"(?:\d{1,4}m?/)?"
    if metres := details.take(rf"(?<![\w.])({two}\d{{1,5}}) ?m\b"):
        weapon["range"] = int(metres.rpartition("/")[2])
    slots, left = ["shots", "rof", "range"], []
    # `8+1` is a magazine of eight and one in the chamber.
    numbers = re.sub(r"(?<![\w.])(\d{1,3})\+1\b", lambda shots: str(int(shots[1]) + 1), details.text)
    for token in re.split(r"[\s,;|/()]++" if slashed else r"[\s,;|()]++", numbers):
        if token.upper() in ("VR", "ST", "UR"):
            slots = slots[-1:]
        elif token.upper() in ("-", "--", "NA"):
            slots = slots[1:]
        elif slots and slots[0] not in weapon and re.fullmatch(r"\d{1,9}(?:[/-]\d{1,3}){0,2}", token):
            slot = slots.pop(0)
            weapon[slot] = _fastest(token) if slot != "shots" else int(re.split("[/-]", token)[0])
            if not token.isdigit():
                draft.guess(f"{weapon['name']} has {slot.replace('rof', 'ROF')} {weapon[slot]}, from {token}")
        else:
            left.append(token)
    if "shots" in weapon and "rof" not in weapon:
        draft.guess(f"{weapon['name']} has {weapon['shots']} shots: the one number after its damage")
    if calibre:
        draft.note(f"{weapon['name']}: {calibre.strip(' ()')}")
    return " ".join(left)


def _decide_kind(draft: SheetDraft, weapon: Document, skill: str, *, attacks: bool) -> None:
    name = weapon["name"]
    kind = CYBERPUNK.first("weapons", name) or CYBERPUNK.first("weapons", re.split("w/|with ", weapon["notes"])[0])
    thrown = kind.get("skill") == "athletics" and skill in ("", "heavy_weapons", "athletics")
    if thrown or not skill:
        skill = kind.get("skill") or (
            "smg" if (weapon["rof"] or 0) > 3 else ("brawling" if attacks and not weapon["shots"] else "")
        )
        if skill and not re.search(rf"(?i)\b(?:{skill}|pistol)", f"{name} {weapon['notes']}"):
            draft.guess(f"{name} is used with {skill_label(skill)}")
    weapon |= {"skill": skill, "area": thrown and kind.get("area", False)}
    if skill in MELEE_SKILLS:
        weapon |= {"range": None, "edged": CYBERPUNK.every("weapons", name).get("edged", False)}
    weapon["fire"] = bool(CYBERPUNK.pattern("burning").search(name))
    if traits := [said for trait, said in (("edged", "is edged"), ("fire", "burns")) if weapon.get(trait)]:
        draft.guess(f"{name} {' and '.join(traits)}")


def finish_skills(draft: SheetDraft) -> None:
    """A weapon that says nothing of its kind is used with its owner's best gun skill. A sword may use Fencing."""
    best = max(("handgun", "smg", "rifle"), key=lambda skill: draft.skills.get(skill, 0))
    for weapon in draft.each("weapons"):
        if "skill" not in weapon:
            weapon["skill"] = best
            draft.guess(f"{weapon['name']} is used with {skill_label(best)}")
        elif weapon["skill"] == "melee" and _is_fenced_with(draft, weapon["name"]):
            weapon["skill"] = "fencing"
            draft.guess(f"{weapon['name']} is used with Fencing")


def _is_fenced_with(draft: SheetDraft, name: str) -> bool:
    is_a_fencer = draft.skills.get("fencing", 0) > draft.skills.get("melee", 0)
    return is_a_fencer and bool(CYBERPUNK.pattern("swords").search(name))
