"""Weapons: `Heavy pistol [15 (clip), SA, 9M]`, `Sword (Reach 1, (STR+2)M)`. The damage code is the anchor."""

import re

from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key
from firefight.rules.shadowrun.damage_codes import damage_code
from firefight.rules.shadowrun.tables import MELEE_SKILLS, skill_name, title
from firefight.saves.importers.details import DAMAGE_LABEL, Details
from firefight.saves.importers.findings import Draft
from firefight.saves.importers.text import bare, brackets, first_match, name_and_details, words

# The level is a capital, since 10m is a distance.
_CODE = r"(?:\d{1,3}+|\((?i:str) ?(?:[-+] ?\d{1,2})?\) ?|(?i:str) ?(?:[-+] ?\d{1,2})? ?)[LMSD](?![\w-])"
_MARKS = r"(?: ?(?i:\(stun\)|stun\b|\(f\)|\(-\d{1,2}/(?:0?\.5|1)? ?m\))){0,3}+"
DAMAGE = re.compile(rf"(?<![\w.-]){_CODE}{_MARKS}(?:/{_CODE}{_MARKS})?")
_MODES = r"(?:S[AS]|BF|FA)"
_FEED = r"(?: ?\((?:c|clip|m|mag|magazine|cy|cylinder|b|belt|break)\)|cy?\b)"
# Details that no bracket sets apart from the name: `Carbine 30(c) SA/BF 7M`.
_BEFORE_THE_CODE = re.compile(rf"(?<= )(?:{_MODES}(?=[ /,])|\d{{1,3}}{_FEED})")
_FALLOFF = re.compile(r"(?<=\d[LMSD]),? (-\d{1,2}/(?:0?\.5|1)? ?m)\b")
FIRST_EDITION = re.compile(r"(?<![\w.-])(?:\d{1,2}|\((?i:str)[-+/ \d]{0,5}\))(?:[LMS][1-4]|D[1-4])(?![\w+])")
_BY_NAME = (
    (words("launcher", "cannon", "[lmh]mg", r"(?<!sub)machine ?gun", "minigun", "missile", "mgl"), "gunnery"),
    (words("grenade", "shuriken", "throwing"), "throwing_weapons"),
    (words("bow", "crossbow"), "projectile_weapons"),
    (
        words("pistol", "revolver", "smg", r"submachine ?gun", "rifle", "shotgun", "carbine", "taser", "hold-?out"),
        "firearms",
    ),
    (words("fist", "punch", "kick", "bite", "claw", "unarmed", "shock glove"), "unarmed_combat"),
    (
        words(r"\w{0,9}(?:knife|sword|whip|axe|blade)", "knives", "katana", "dagger", "club", "baton", "staff"),
        "armed_combat",
    ),
    (words("spear", "spur", "razor", "sap", "bat", "chain", "pole ?arm"), "armed_combat"),
)
# Blocks often give only a gun's make or model, and leave its numbers to the rulebook.
_MODELS = words(
    *("predator", "uzi", "ingram", "manhunter", "warhawk", "roomsweeper", "viper", "beretta", "browning", "colt"),
    *("remington", "ruger", "walther", "mossberg", "enfield", "defiance", r"ak-?\d{2}", r"hk-? ?\d{3}", "fn[- ]har"),
)
WEAPON_WORDS = re.compile(
    "|".join([*(pattern.pattern for pattern, _ in _BY_NAME), _MODELS.pattern, r"\bgun\b|\breach\b"]), re.I
)
# Concentrations, which a block may give in place of the skill.
_NARROWER = {
    "firearms": ("pistols", "pistol", "smg", "smgs", "submachine_guns", "assault_rifles", "rifles", "shotguns"),
    "armed_combat": ("edged_weapons", "clubs", "pole_arms", "whips", "cyber_implant_combat"),
    "unarmed_combat": ("brawling", "martial_arts"),
    "gunnery": ("heavy_weapons", "launch_weapons"),
}
_AMMUNITION = {"apds": "apds", "explosive": "explosive", "ex": "explosive", "gel": "gel", "flechette": "flechette"}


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
    if not name and (after := bare(item[match.end() :])) and not any(map(str.isdigit, after)):
        return after, match[0]
    if not inside and (early := _BEFORE_THE_CODE.search(item, 1, match.start())):
        return bare(item[: early.start()]), item[early.start() :]
    return name, details


def read_weapon(draft: Draft, name: str, text: str) -> None:
    name, details = name or "Weapon", Details(_FALLOFF.sub(r" (\1)", text))
    try:
        damage = details.labelled_damage(damage_code) or damage_code(details.take(DAMAGE.pattern, 0) or "0")
    except Refusal:
        old = FIRST_EDITION.search(text)
        draft.hints["first edition"] = draft.hints.get("first edition") or bool(old)
        why = f"{old[0]} is a first-edition code" if old else "its damage is not a code such as 9M"
        draft.puzzle(f"{name} ({text})", f"{why}, so it is left out")
        return
    draft.hints["second edition"] = True
    skill = details.take(r"\bskill: ?([^;]++)")
    weapon: Document = {
        "name": name,
        "damage": damage,
        "modes": details.take(rf"(?:(?i:modes?):? ?)?\b({_MODES}(?: ?[/,] ?{_MODES}){{0,3}})\b", 0),
        "reach": details.number(r"\breach ?:? ?\+?(\d{1,2})|\+?\b(\d) reach\b"),
        "shots": details.number(
            rf"(?:\b(?:ammo|shots):? ?)?\b(\d{{1,4}})(?:{_FEED}"
            r"|[ -](?:rounds?|shots?|rds?)\b(?: clip)?)|\b(?:ammo|shots|clip)\b ?:? ?(\d{1,9})(?:\.0+)?"
        ),
        "compensation": _compensation(details),
    }
    weapon["modes"] = weapon["modes"] and "/".join(re.findall(_MODES, weapon["modes"]))
    details.take(r"\b(?:damage|dmg)\b(?= *(?:[,;]|$))")
    if ammunition := details.take(rf"\b({'|'.join(_AMMUNITION)})\b(?: (?:ammo|rounds))?"):
        if "(f)" not in damage:
            weapon["ammo"] = _AMMUNITION[ammunition.casefold()]
        draft.guess(f"{name} is loaded with {ammunition}, on top of its damage code")
    if details.take(r"(?:\bw/ ?|\bwith )?\b(?:smart ?link(?:ed)?|smartgun(?: link| adapter)?)\b"):
        weapon["modifiers"] = ["smartlink"]
        draft.guess(f"{name} is fired through a smartlink")
    elif details.take(r"(?:\bw/ ?|\bwith )?\blaser(?: sight)?\b"):
        weapon["modifiers"] = ["laser"]
    kind = first_match(re.split(" with | w/", name)[0], _BY_NAME) or first_match(_first_detail(details), _BY_NAME)
    hand_to_hand = weapon["reach"] is not None or damage.startswith("(STR")
    if skill:
        weapon["skill"] = skill_name(skill) or skill
    else:
        weapon["skill"] = kind or ("armed_combat" if hand_to_hand else "firearms")
        if weapon["skill"] != "firearms" or not (kind or weapon["modes"] or weapon["shots"]):
            draft.guess(f"{name} is used with {title(weapon['skill'])}")
    weapon |= {"heavy": weapon["skill"] == "gunnery", "notes": details.rest(draft, name)}
    draft.weapons.append({field: value for field, value in weapon.items() if value is not None})


def _first_detail(details: Details) -> str:
    """Where a block gives the weapon's class."""
    return next((piece for piece in re.split(r"[,;()]", details.text) if piece.strip()), "")


def _compensation(details: Details) -> int | None:
    points = details.take(
        r"\b(?:rc|recoil(?: comp(?:ensation|\.)?| reduction)?|gas[- ]vent)"
        r" ?[:(-]? ?(?:rating )?(\d{1,2}|I{1,3}|IV)\b\)?"
    )
    return None if points is None else int(points) if points.isdigit() else 4 if points.upper() == "IV" else len(points)


def settle_skills(draft: Draft) -> None:
    """Use the weapon's own skill, or a narrower one, where the sheet lists that."""
    for weapon in draft.weapons:
        general, name = weapon.get("skill", "firearms"), key(str(weapon["name"]))
        narrower = [skill for skill in _NARROWER.get(general, ()) if skill in draft.skills]
        if name in draft.skills and name != general:
            skill = name
        elif general not in draft.skills and narrower:
            skill = max(narrower, key=lambda skill: (skill.removesuffix("s") in name, draft.skills[skill]))
        else:
            continue
        weapon["skill"] = skill
        if general in MELEE_SKILLS:
            weapon.setdefault("reach", 0)
        draft.guessed = [text for text in draft.guessed if not text.startswith(f"{weapon['name']} is used with")]
        draft.guess(f"{weapon['name']} is used with {title(skill)}")
