"""A rule set's table of verbs: its own, and those that all share."""

from firefight.rules.commands import boxes, carrying, decking, gear, leaving, movement, roster, site, turns
from firefight.rules.commands.rulings import conditions, improvise, overrule
from firefight.rules.commands.weapons import RELOAD
from firefight.rules.engine.again import AGAIN
from firefight.rules.engine.verbs import ANYWAY, Verb
from firefight.rules.tactics.auto import AUTO


def with_shared(attack: Verb, *own: Verb) -> tuple[Verb, ...]:
    modules = (turns, conditions, improvise, boxes, overrule, decking, roster, movement, leaving, site, gear, carrying)
    verbs = (attack, AGAIN, *own, RELOAD, *(verb for module in modules for verb in module.VERBS), AUTO)
    return tuple(map(_with_anyway, verbs))


def _with_anyway(verb: Verb) -> Verb:
    """Whatever a combatant does can be impossible, and the GM can overrule that."""
    is_action = verb.section.is_action and verb is not AGAIN
    return verb._replace(params=(*verb.params, ANYWAY)) if is_action else verb
