"""Parameters that both games' commands take. Each game's sheet and settings supply the same names."""

from typing import Any

from firefight.rules.engine.rule_set import game_of
from firefight.rules.engine.verbs import Param
from firefight.rules.fight.encounter import Encounter


def _weapons(encounter: Encounter, who: Any) -> list[str]:
    return [weapon.name for weapon in who.arsenal] if who else []


def _guns(encounter: Encounter, who: Any) -> list[str]:
    return [weapon.name for weapon in who.weapons if game_of(encounter).is_gun(who, weapon.name)] if who else []


def _skills(encounter: Encounter, who: Any) -> list[str]:
    return [*who.skills, *who.stats] if who else []


def _programs(encounter: Encounter, who: Any) -> list[str]:
    return list(who.deck.programs) if who and who.deck else []


def _modifiers(encounter: Any, who: object) -> list[str]:
    return list(encounter.settings.all_modifiers)


def _ammunition(encounter: Any, who: object) -> list[str]:
    return list(encounter.settings.all_ammunition)


def _everyone(encounter: Encounter, who: Any) -> list[str]:
    return [other.name for other in encounter.combatants if other is not who and other.present and not other.dead]


SOMEONE = Param("who", "word", "a combatant", options=_everyone)
SPLIT = Param("split", "flag", "a group shares the targets out, one each")
AT = SOMEONE._replace(name="at", help="a place in metres, or a combatant: all in its radius", key="a", numeric=True)
OPPOSING = Param("opposing", "text", "the other's skill, if not the usual one", "optional")
OTHER_WEAPON = Param("weapon", "choice", "which weapon", key="w", options=_weapons, needs="body")
WEAPON = OTHER_WEAPON._replace(prefill=lambda _, who: "" if who.ice else who.weapon().name)
GUN = OTHER_WEAPON._replace(options=_guns)
SKILL = Param("skill", "text", "a skill, or a stat alone", "required", options=_skills)
PROGRAM = Param("program", "choice", "the program that helps", key="p", options=_programs)
NAMED = Param("with", "choices", "named modifiers", key="i", options=_modifiers)
AMMO = Param("ammo", "choice", "the kind of ammunition", key="a", options=_ammunition)
TEXT = Param("text", "text", "in your own words", "required")
FREE = Param("free", "flag", "it costs no action", key="f")
