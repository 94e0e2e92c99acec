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
    """In metres, if it has an end."""
    first: Action | None = None
    """What must make the weapon ready."""


def readying_action(who: Combatant, weapon: BaseWeapon) -> Action | None:
    """The action that a weapon needs before it can be used, if there is one that would help."""
    verb = _READYING.get(weapon.trouble, "" if weapon.trouble or weapon.shots_left != 0 else "reload")
    return Action(verb, {"who": who.tag, "weapon": weapon.name}) if verb else None
