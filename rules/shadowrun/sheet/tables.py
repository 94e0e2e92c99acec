"""The numbers that the rules look up."""

from collections.abc import Mapping
from typing import NamedTuple

from firefight.rules.schema.words import key, titled

STATS = ("body", "quickness", "strength", "charisma", "intelligence", "willpower", "essence", "magic", "reaction")
_STAT_SPELLINGS = {
    **{stat[0]: stat for stat in STATS},
    **{"bod": "body", "qui": "quickness", "qck": "quickness", "str": "strength", "cha": "charisma", "rea": "reaction"},
    **{"int": "intelligence", "wil": "willpower", "will": "willpower", "ess": "essence", "mag": "magic"},
}
MELEE_SKILLS = ("armed_combat", "unarmed_combat")
SKILLS = (
    *("firearms", "gunnery", "throwing_weapons", "projectile_weapons", *MELEE_SKILLS, "computer", "sorcery"),
    *("conjuring", "athletics", "stealth", "electronics", "biotech", "demolitions", "negotiation", "etiquette"),
    *("interrogation", "leadership", "car", "bike"),
)
_SKILL_SPELLINGS = {
    **{"computers": "computer", "firearm": "firearms", "armed": "armed_combat", "unarmed": "unarmed_combat"},
    **{"throwing": "throwing_weapons", "cars": "car", "bikes": "bike"},
}

ROLLS = {
    **{"attack": "attack", "defense": "defense", "check": "skill check", "hack": "hack", "system": "the host's test"},
    **{"resist": "resistance", "drain": "drain", "death": "regeneration", "scatter": "scatter"},
}
"""Each kind of roll, with what a player hears it called."""

ROUNDS_A_MINUTE = 20
ROUNDS_AN_HOUR = 60 * ROUNDS_A_MINUTE
LOWEST_TN = 2
RANGES = {"short": 4, "medium": 5, "long": 6, "extreme": 9}
FURTHER_TARGET = 2
RULE_MODIFIERS = {"called": 4, "melee": 4, "sustaining": 2, "alert": 2}
"""`melee` is the target number for a blow or a parry, and `alert` what a host on alert adds."""
MOST_ROUNDS = 10
MODIFIERS: Mapping[str, int] = {
    "blind": 8,
    "partial_cover": 4,
    "target_running": 2,
    "target_still": -1,
    "walking": 1,
    "running": 4,
    "further_target": FURTHER_TARGET,
    "second_gun": 2,
    "smartlink": -2,
    "smart_goggles": -1,
    "laser": -1,
}

TASK_WORDS = {
    "access": ("access", "log", "logon", "login", "logoff"),
    "control": ("control", "analyze", "validate"),
    "index": ("index", "locate", "find", "search"),
    "files": ("file", "download", "upload", "edit", "read", "copy", "delete", "erase", "paydata"),
    "slave": (
        *("slave", "door", "camera", "monitor", "lock", "unlock", "elevator", "lift"),
        *("maglock", "gate", "light", "alarm", "siren", "turret", "sensor", "sprinkler"),
    ),
}
"""The words of a task that point to each subsystem."""
SUBSYSTEMS = tuple(TASK_WORDS)
UTILITIES = {
    "access": ("deception",),
    "control": ("validate", "analyze"),
    "index": ("browse",),
    "files": ("read_write",),
    "slave": ("spoof",),
}


class Color(NamedTuple):
    steps_from: int
    """Events are this many apart, plus 0 to 2."""
    ic_dice: int
    intruder_tn: int
    ic_tn: int
    ic_damage: str
    dump_shock: str


COLORS = {
    "blue": Color(5, 1, 6, 3, "M", "L"),
    "green": Color(4, 2, 5, 4, "M", "M"),
    "orange": Color(3, 3, 4, 5, "S", "S"),
    "red": Color(2, 4, 3, 6, "S", "D"),
}


def stat_name(word: str) -> str | None:
    return key(word) if key(word) in STATS else _STAT_SPELLINGS.get(key(word))


def skill_name(word: str) -> str | None:
    return key(word) if key(word) in SKILLS else _SKILL_SPELLINGS.get(key(word))


def title(name: str) -> str:
    return titled(name)
