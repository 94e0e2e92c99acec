"""What a rule set tells the tactics: the attacks with which one combatant could hurt another now."""

from collections.abc import Mapping
from typing import NamedTuple

from firefight.rules.engine.action import Action
from firefight.rules.fight.encounter import Combatant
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


def readying_action(who: Combatant, weapon: BaseWeapon) -> Action | None:
    verb = _READYING.get(weapon.trouble, "" if weapon.trouble or weapon.shots_left != 0 else "reload")
    return Action(verb, {"who": who.tag, "weapon": weapon.name}) if verb else None
