"""The same fight with one combatant more or less, to play out and compare."""

from attrs import evolve

from firefight.rules.engine.action import Action
from firefight.rules.engine.resolve import resolve
from firefight.rules.engine.rule_set import game_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.events import Event
from firefight.rules.fight.roster import enlist
from firefight.rules.fight.systems import System
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal


def with_another(encounter: Encounter, like: Combatant) -> Encounter:
    """Add an unhurt copy of a combatant, in the same place and with the turns that they have still to come.

    The copy of a reserve waits with them, in the group that their event or timer sends.
    """
    game, left = game_of(encounter), tuple(turn for turn in like.turns if turn.state != "done")
    turns = tuple(evolve(turn, state="waiting", actions=0, defenses=0, interrupted=False) for turn in left)
    another = evolve(like, name=like.group or like.name, dead=False, left=None, turns=turns)
    if like.reserve:
        calls = (*encounter.timers, *(event for system in encounter.systems for event in system.upcoming()))
        is_sent_by_name = any(call.sends(like.name) for call in calls)
        another = evolve(another, group=like.name if is_sent_by_name else another.name)
    for recovery in game.recoveries:
        another = game.recover(another, recovery)
    return enlist(encounter, another)


def without(encounter: Encounter, who: Combatant) -> Encounter:
    return resolve(encounter, Action("remove", {"who": who.tag})).encounter


def with_system(encounter: Encounter, system: System) -> Encounter:
    return evolve(encounter, systems=tuple(system if one.id == system.id else one for one in encounter.systems))


def with_event_moved(system: System, event: Event, points: int) -> System:
    """An event that is still to come cannot be moved to a tally that has been reached."""
    at = event.at + points
    if not system.tally < at <= limits.NUMBER or at in system.fired:
        raise Refusal(f"The tally is {system.tally} already, so that event cannot come at {at}.")
    return evolve(system, events=tuple(evolve(one, at=at) if one is event else one for one in system.events))
