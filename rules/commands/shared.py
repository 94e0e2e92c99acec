"""A rule set's table of verbs: its own, and those that all share."""

from firefight.rules.commands import boxes, decking, field, roster, turns
from firefight.rules.commands.rulings import conditions, improvise, overrule, reveal
from firefight.rules.engine.again import AGAIN
from firefight.rules.engine.verbs import ANYWAY, Verb
from firefight.rules.tactics.auto import AUTO

_DONE_BY_SOMEONE = ("Actions", "Magic", "The Matrix", "Vehicles")


def with_shared(attack: Verb, *own: Verb) -> tuple[Verb, ...]:
    modules = (turns, conditions, improvise, boxes, overrule, reveal, decking, roster, field)
    verbs = (attack, AGAIN, *own, *(verb for module in modules for verb in module.VERBS), AUTO)
    return tuple(map(_with_the_last_word, verbs))


def _with_the_last_word(verb: Verb) -> Verb:
    """Whatever a combatant does can be impossible, and the GM can overrule that."""
    is_done = verb.section in _DONE_BY_SOMEONE and verb is not AGAIN
    return verb._replace(params=(*verb.params, ANYWAY)) if is_done else verb
