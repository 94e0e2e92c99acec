"""What a rule set tells the tactics: the attacks with which one combatant could hurt another now."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from firefight.rules.engine.action import Action
from firefight.rules.fight.battlefield import is_within_reach
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.settings import Settings
from firefight.rules.fight.weapons import BaseWeapon

_READYING = {"dropped": "pick-up", "jammed": "unjam"}


class AttackOption(NamedTuple):
    means: str
    """Such as `SMG, 3 rounds`."""
    harm: float
    """Roughly the boxes that it would mark. It only ranks one option against another."""
    args: Mapping[str, str] = {}
    """The command's arguments, besides who attacks whom."""
    verb: str = "attack"
    reach: float | None = None
    """Its reach in metres, or None if there is no limit."""
    first: Action | None = None
    """The action that must ready the weapon first."""
    fair_within: int | None = None
    """If it is a long shot from here, the metres from which it would be a fair one."""


def readying_action(who: Combatant, weapon: BaseWeapon) -> Action | None:
    verb = _READYING.get(weapon.trouble, "" if weapon.trouble or weapon.shots_left != 0 else "reload")
    return Action(verb, {"who": who.tag, "weapon": weapon.name}) if verb else None


def _is_unlimited(settings: Settings, gun: BaseWeapon) -> bool:
    return not gun.is_thrown and gun.ammo in settings.unlimited_ammunition


def usable_weapons(encounter: Encounter, who: Combatant) -> list[Any]:
    """Those that are ready, or that one action would make ready."""
    loaded = (
        one
        for one in who.weapons
        if one.shots_left != 0 or one.can_be_reloaded or _is_unlimited(encounter.settings, one)
    )
    return [one for one in loaded if not one.dropped or is_within_reach(encounter, who, one)]
