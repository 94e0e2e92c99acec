"""What the tactics have chosen for a combatant."""

from typing import NamedTuple

from firefight.rules.engine.action import Action, Words
from firefight.rules.fight.encounter import Combatant


class Plan(NamedTuple):
    words: str
    """What they do and why, to follow their name."""
    action: Action | None = None
    """Someone who can only wait has none."""


def doing(who: Combatant, words: str, verb: str, **args: Words) -> Plan:
    return Plan(words, Action(verb, {"who": who.tag, **args}))
