"""Weapons: `Heavy pistol [15 (clip), SA, 9M]`, `Sword (Reach 1, (STR+2)M)`. The damage code is the anchor."""

import re

from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key
from firefight.rules.shadowrun.sheet.damage_codes import damage_code
from firefight.rules.shadowrun.sheet.tables import MELEE_SKILLS, skill_name, title
from firefight.saves.importers.draft import SheetDraft
from firefight.saves.importers.findings import Item
from firefight.saves.importers.parts.details import DAMAGE_LABEL, FEED, Details, arm
from firefight.saves.importers.shadowrun.vocabulary import SHADOWRUN
from firefight.saves.importers.text import bare, brackets, name_and_details

# The level is a capital, since 10m is a distance.
_STRENGTH = r"(?i:str(?:ength)?)|S(?= ?[-+)\]])"
_PLUS = r"(?: ?[-+] ?\d{1,2})?"
_CODE = rf"(?:\d{{1,3}}+|[(\[](?:{_STRENGTH}){_PLUS}[)\]] ?|(?:{_STRENGTH}){_PLUS} ?)[LMSD](?![\w-])"
_MARKS = r"(?: ?(?i:\(stun\)|stun\b|\(f\)|\(-\d{1,2}/(?:0?\.5|1)? ?m\))){0,3}+"
DAMAGE = re.compile(rf"(?<![\w.-])(?<![\w)]\+)(?<!\w \+ ){_CODE}{_MARKS}(?:/{_CODE}{_MARKS})?")
_MODES = r"(?:S[AS]|BF|FA)"
# Details that no bracket sets apart from the name: `Carbine 30(c) SA/BF 7M`.
_BEFORE_THE_CODE = re.compile(rf"(?<= )(?:{_MODES}(?=[ /,])|\d{{1,3}}{FEED})")
_FALLOFF = re.compile(r"(?<=\d[LMSD])( Stun)?,? (-\d{1,2}) ?(?:/|per )((?:0?\.5|1)?) ?m(?:eter|etre)?\b")
FIRST_EDITION = re.compile(r"(?<![\w.-])(?:\d{1,2}|\((?i:str)[-+/ \d]{0,5}\))(?:[LMS][1-4]|D[1-4])(?![\w+])")
_AMMUNITION = {"apds": "apds", "explosive": "explosive", "ex": "explosive", "gel": "gel", "flechette": "flechette"}
_IN_THE_CODE = {"gel": "Stun", "flechette": "(f)"}
"""The mark by which a damage code shows that it already counts such ammunition."""
_SMART = r"\bsmart ?-?(?:link(?:ed)?|gun(?: link| adapter| system)?)(?:[ -]?(?:I{1,2}|[12])\b)?\b|\bsmart\b(?! goggles)"
_SIGHTS = {"smartlink": _SMART, "smart_goggles": r"\bsmart goggles\b", "laser": r"\blaser(?: sight)?\b"}


def split_weapon(item: str) -> tuple[str, str] | None:
    spans = brackets(item)
    matches = [match for pattern in (DAMAGE_LABEL, DAMAGE, FIRST_EDITION) for match in pattern.finditer(item)]
    # A model number can look like a code, so one in brackets comes first.
    inside = [match for match in matches[:20] if any(start < match.start() < end for start, end in spans)]
    match = next(iter(inside or matches), None)
    if match is None:
        return None
    if match.re is DAMAGE_LABEL and not inside:
        return bare(item[: match.start()]), item[match.start() :]
    name, details = name_and_details(item, match.start())
    if not name and (after := bare(item[match.end() :])) and not re.search(r"\d|^(?:or|with|w/) ", after):
        return after, match[0]
    if not inside and (early := _BEFORE_THE_CODE.search(item, 1, match.start())):
        return bare(item[: early.start()]), item[early.start() :]
    return name, details


def _code(text: str) -> str:
    """`S+1M` and `[Str+1]M` are `(STR+1)M`."""
    return damage_code(re.sub(rf"[(\[]?(?<!\w)(?:{_STRENGTH})({_PLUS})[)\]]? ?(?=[LMSD])", r"(STR\1)", text))


def read_weapon(draft: SheetDraft, item: Item) -> None:
    name, loaded_with, _ = [*re.split(r"(?i) (?:w/ ?|with )(\w+ (?:rounds|ammo))$", item.name), "", ""][:3]
    details = Details(_FALLOFF.sub(r"\1 (\2/\3m)", item.text) + (f"; {loaded_with}" if loaded_with else ""))
    details.drop_denials()
    try:
        damage = details.labelled_damage(_code) or _code(details.take(DAMAGE.pattern, 0) or "0")
    except Refusal:
        old = FIRST_EDITION.search(item.text)
        draft.hints["first edition"] = draft.hints.get("first edition") or bool(old)
        why = f"{old[0]} is a first-edition code" if old else "its damage is not a code such as 9M"
        draft.puzzle(item.source, f"{why}, so it is left out")
        return
    draft.hints["second edition"] = True
    if other := details.take(rf"{DAMAGE.pattern} (?:for|with|w/|using) ?[A-Za-z ]{{3,30}}+", 0):
        draft.note(f"{name}: {other}")
    skill = details.take(r"\bskill: ?([^;]++)")
    focus = details.number(r"\bweapon focus[ :(]*+(?:force |rating )?(\d{1,2})\)?")
    modes = details.take(rf"(?:(?i:modes?):? ?)?\b({_MODES}(?: ?[/,] ?{_MODES}){{0,3}})\b", 0)
    bands = details.take(r"\branges?:? ?(\d{1,4}(?:/\d{1,4}){3})m?\b")
    weapon: Document = details.magazine(draft, name or ("Attack" if item.section == "attacks" else "")) | {
        "damage": damage,
        "modes": modes and "/".join(re.findall(_MODES, modes)),
        "range": bands and [int(end) for end in bands.split("/")],
        "reach": details.number(r"\breach ?:? ?\+?(\d{1,2})|\+?(?<!-)\b(\d) ?reach\b"),
        "choke": details.number(r"\bchoke:? ?(\d{1,2})\b"),
        "compensation": _compensation(details),
    }
    details.take(r"\b(?:damage|dmg)\b(?= *(?:[,;]|$))")
    weapon |= {"ammo": _ammunition(draft, weapon, details), "modifiers": _sight(draft, name, details)}
    kind = SHADOWRUN.first("weapons", re.split(" with | w/", name)[0]) or SHADOWRUN.first(
        "weapons", _first_detail(details)
    )
    weapon["skill"] = (skill_name(skill) or key(skill)) if skill else _skill(draft, weapon, kind, item.section)
    weapon["range"] = weapon["range"] or SHADOWRUN.first("ranges", f"{_first_detail(details)}, {name}").get("range")
    weapon |= {"heavy": weapon["skill"] == "gunnery", "notes": details.rest(draft, weapon["name"])}
    if weapon["shots"] and weapon["skill"] in MELEE_SKILLS and damage.startswith("(STR"):
        draft.guess(f"{weapon['name']} does not run out, whatever its {weapon['shots']} may be")
        weapon["shots"] = None
    draft.hints.setdefault("classes", {})[weapon["name"]] = kind.get("narrower")
    if kind.get("blast") and "/m" not in damage and re.search(r"\d", damage):
        draft.puzzle(name, "no falloff such as (-1/m) is given, so it harms only its target")
    arm(draft, weapon, used_up=weapon["skill"] == "throwing_weapons")
    if focus:
        draft.give("foci", [{"name": weapon["name"], "kind": "weapon", "rating": focus, "serves": weapon["name"]}])


def _ammunition(draft: SheetDraft, weapon: Document, details: Details) -> str | None:
    said = details.take(rf"(?:\bw/ ?|\bwith )?(?<!for )\b({'|'.join(_AMMUNITION)})\b(?: (?:ammo|rounds))?")
    if not said:
        return None
    ammunition = _AMMUNITION[said.casefold()]
    if _IN_THE_CODE.get(ammunition, "?") in weapon["damage"]:
        draft.guess(f"{weapon['damage']} already counts the {ammunition} rounds of {weapon['name']}")
        return None
    draft.guess(f"{weapon['name']} is loaded with {said}, on top of its damage code")
    return ammunition


def _sight(draft: SheetDraft, name: str, details: Details) -> list[str] | None:
    """The bonuses of sights do not add up, so only the best sight is kept."""
    had = [
        sight for sight, spelling in _SIGHTS.items() if details.take(rf"(?:\bw/ ?|\bwith )?(?:{spelling})(?: -\d\b)?")
    ]
    if "smartlink" in had or re.search(_SMART, name, re.I):
        draft.guess(f"{name} is fired through a smartlink")
        return ["smartlink"]
    return had[:1] or None


def _skill(draft: SheetDraft, weapon: Document, kind: Document, section: str) -> str:
    gun = weapon["modes"] or weapon["shots"]
    if kind:
        skill: str = kind["skill"]
    elif section == "attacks" and not gun:
        skill = "unarmed_combat"
    else:
        skill = "armed_combat" if weapon["reach"] is not None or weapon["damage"].startswith("(STR") else "firearms"
    if skill != "firearms" or not (kind or gun):
        draft.guess(f"{weapon['name']} is used with {title(skill)}")
    return skill


def _first_detail(details: Details) -> str:
    """A stat block gives the weapon's class as its first detail."""
    return next((piece for piece in re.split(r"[,;()]", details.text) if piece.strip()), "")


def _compensation(details: Details) -> int | None:
    points = details.take(
        r"\b(?:rc|recoil(?: comp(?:ensation|\.)?| reduction)?|gas[- ]vent)"
        r" ?[:(-]? ?(?:rating )?(\d{1,2}|I{1,3}|IV)\b\)?"
    )
    return None if points is None else int(points) if points.isdigit() else 4 if points.upper() == "IV" else len(points)


def finish_skills(draft: SheetDraft) -> None:
    """Use the weapon's own skill, or that of its class, where the sheet lists it."""
    for weapon in draft.each("weapons"):
        general, name = weapon.get("skill", "firearms"), str(weapon["name"])
        skill = _its_own(draft, name) or _narrower(draft, name, general)
        if skill and skill != general:
            weapon |= {"skill": skill} | ({"reach": weapon.get("reach", 0)} if general in MELEE_SKILLS else {})
            draft.unsay(f"{name} is used with")
            if not draft.hints.get("classes", {}).get(name):
                draft.guess(f"{name} is used with {title(skill)}")
        elif general == "unarmed_combat" and not draft.skills and "reaction" in draft.stats:
            draft.give("skills", {general: int(draft.stats["reaction"])})
            draft.guess("it has no skills, so it attacks with its Reaction, as critters do")


def _its_own(draft: SheetDraft, name: str) -> str | None:
    """Find the skill or the specialization that names this weapon, in whole or in part."""

    def names_it(skill: str) -> bool:
        shorter, longer = sorted((f"_{key(skill)}_", f"_{key(name)}_"), key=len)
        return shorter in longer

    special = draft.hints.get("specializations", [])
    for entry in special:
        if names_it(entry[1][0]):
            special.remove(entry)
            draft.give("skills", {key(name): entry[1][1]})
            break
    unknown = (key(skill) for _, skill in draft.hints.get("unknown skills", ()))
    fitting = (skill for skill in unknown if names_it(skill) and not SHADOWRUN.first("weapons", skill))
    return key(name) if key(name) in draft.skills else next(fitting, None)


def _narrower(draft: SheetDraft, name: str, general: str) -> str | None:
    """A gun of a known class never takes the skill of another class."""
    own = draft.hints.get("classes", {}).get(name)
    kinds = [kind.get("narrower", "") for kind in SHADOWRUN["weapons"] if kind["skill"] == general]
    wanted = own if own is not None else ("|".join(kinds) if general not in draft.skills else "")
    fitting = [skill for skill in draft.skills if wanted and re.fullmatch(wanted, skill)]
    best = max(fitting, key=draft.skills.__getitem__, default=None)
    return best if best and draft.skills[best] > draft.skills.get(general, 0) else None
