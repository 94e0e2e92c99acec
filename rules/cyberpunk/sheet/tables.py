"""The numbers that the rules look up."""

from collections.abc import Mapping

from firefight.rules.schema.words import key, titled

STATS = ("int", "ref", "tech", "cool", "attr", "luck", "ma", "body", "emp")
_STAT_SPELLINGS = {
    **{"intelligence": "int", "reflex": "ref", "reflexes": "ref", "technical": "tech", "cl": "cool"},
    **{"attractiveness": "attr", "att": "attr", "lk": "luck", "movement": "ma", "bod": "body", "bt": "body"},
    **{"body_type": "body", "empathy": "emp"},
}

MARTIAL_ARTS = (
    *("martial_arts", "aikido", "animal_kung_fu", "boxing", "capoeira", "choi_li_fut", "judo", "jujutsu"),
    *("karate", "kung_fu", "sambo", "savate", "tae_kwon_do", "thai_kick_boxing", "wrestling"),
)
GRAPPLING = ("grapple", "hold", "choke", "throw", "sweep", "disarm", "escape")
MOVES = ("strike", "kick", "block", "dodge", *GRAPPLING)
MELEE_SKILLS = ("melee", "brawling", "fencing", *MARTIAL_ARTS)
MEDICAL_SKILLS = ("first_aid", "medical_tech")
MUSCLE_SKILLS = ("archery", "athletics")
"""What is shot or thrown with these is no gun, and cannot jam."""
_SKILLS_BY_STAT = {
    "ref": "handgun smg rifle heavy_weapons archery dodge athletics stealth driving motorcycle pilot dance "
    "combat_sense " + " ".join(MELEE_SKILLS),
    "int": "awareness interface hacking hide shadow education library_search programming system_knowledge "
    "diagnose_illness wilderness_survival gamble accounting composition",
    "tech": "basic_tech electronics electronic_security cybertech demolitions disguise forgery pick_lock "
    "pick_pocket weaponsmith jury_rig play_instrument first_aid medical_tech",
    "cool": "intimidate interrogation oratory resist_torture streetwise streetdeal authority",
    "emp": "human_perception interview leadership perform persuasion seduction social",
    "body": "endurance strength_feat swimming",
    "attr": "personal_grooming wardrobe_style",
}
SKILL_STATS = {skill: stat for stat, skills in _SKILLS_BY_STAT.items() for skill in skills.split()}
SKILL_SPELLINGS = {
    **{"dodge_escape": "dodge", "dodge_and_escape": "dodge", "submachinegun": "smg", "submachineguns": "smg"},
    **{"pistol": "handgun", "pistols": "handgun", "handguns": "handgun", "rifles": "rifle", "brawl": "brawling"},
    **{"awareness_notice": "awareness", "notice": "awareness", "hide_evade": "hide", "shadow_track": "shadow"},
    **{"medtech": "medical_tech", "martial_art": "martial_arts", "heavy_weapon": "heavy_weapons"},
    **{"resist_torture_drugs": "resist_torture", "elect_security": "electronic_security"},
    **{"persuasion_fast_talk": "persuasion", "hvy_weapons": "heavy_weapons"},
}
_SKILLS = {word.replace("_", ""): skill for word, skill in ({s: s for s in SKILL_STATS} | SKILL_SPELLINGS).items()}

DIFFICULTIES = {"easy": 10, "average": 15, "difficult": 20, "very-difficult": 25, "nearly-impossible": 30}
# By the d10: the way, and how much of it is beyond the target and how much to one side.
SCATTER = {
    **dict.fromkeys((1, 3), ("short", -1, 0)),
    **dict.fromkeys((8, 10), ("long", 1, 0)),
    **{2: ("short left", -1, 1), 4: ("short right", -1, 1), 5: ("left", 0, 1), 6: ("right", 0, 1)},
    **{7: ("long left", 1, 1), 9: ("long right", 1, 1)},
}
RANGE_NUMBERS = {"point-blank": 10, "close": 15, "medium": 20, "long": 25, "extreme": 30}
RANGE_FRACTIONS = {"close": 0.25, "medium": 0.5, "long": 1, "extreme": 2}
RULE_MODIFIERS = {"called": -4, "extra_action": -3, "two_at_once": -3, "hostage": -4, "fast_draw": 3, "most_aim": 3}
MODIFIERS: Mapping[str, int] = {
    **{"smartgun": 2, "scope": 1, "laser": 1, "ambush": 5, "immobile_target": 4, "large_target": 4},
    **{"small_target": -4, "tiny_target": -6, "running": -3, "blinded": -3, "two_weapons": -3, "hip": -2},
}

BTM = {"0-2": 0, "3-4": 1, "5-7": 2, "8-9": 3, "10": 4, "11+": 5}
MELEE_BONUS = {"0-2": -2, "3-4": -1, "5-7": 0, "8-9": 1, "10": 2, "11-12": 4, "13-14": 6, "15+": 8}
LAYER_BONUS = {"0-4": 5, "5-8": 4, "9-14": 3, "15-20": 2, "21-26": 1, "27+": 0}
LAYER_ENCUMBRANCE = {"0-1": 0, "2": 1, "3+": 3}
JAMS_ON = {"very-reliable": 3, "standard": 5, "unreliable": 8}


def stat_name(word: str) -> str | None:
    return key(word) if key(word) in STATS else _STAT_SPELLINGS.get(key(word))


def skill_name(word: str) -> str | None:
    name = key(word)
    for prefix in ("", "martial_arts_", "martial_art_", "ma_"):
        if name.startswith(prefix) and (skill := _SKILLS.get(name.removeprefix(prefix).replace("_", ""))):
            return skill
    return None


def skill_label(skill: str) -> str:
    return titled(skill)


BOOK_BOXES = 40
"""The boxes on a printed sheet."""
