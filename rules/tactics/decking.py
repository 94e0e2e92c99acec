"""A decker's tactics: fight the ICE that has shown itself, and work through the system's plan."""

from attrs import evolve

from firefight.rules.engine.action import Action
from firefight.rules.engine.devices import tasks_left
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.systems import System
from firefight.rules.tactics.plans import Plan


def plan_in_the_net(encounter: Encounter, who: Combatant) -> Plan | None:
    """None for someone who has nothing to do in any system."""
    hunting = (one for one in encounter.combatants if one.ice and one.jacked_in == who.jacked_in and who.crew)
    for ice in (one for one in hunting if one.takes_turns and not (one.out or one.secret)):
        if plan := _hack(encounter, who, f"attacks {ice.name}", system=ice.tag):
            return plan
    for system in encounter.systems:
        if system.plan and who in deckers_for(encounter, system):
            if tasks := tasks_left(encounter, system):
                return _hack(encounter, who, f"tries to {tasks[0]}", system=system.name, task=tasks[0])
            if is_downloading(encounter, system):
                return Plan("waits for the download")
    return None


def _hack(encounter: Encounter, who: Combatant, words: str, **args: str) -> Plan | None:
    action = Action("hack", {"who": who.tag, **args})
    effort = rules_of(encounter).effort_in_the_net(encounter, who, action)
    return None if effort is None else Plan(words, evolve(action, args={**action.args, **effort}))


def deckers_for(encounter: Encounter, system: System) -> list[Combatant]:
    """The crew's deckers who are in the system. If it has thrown nobody out, then also those who are free to go in."""
    if system.stance == "shutdown":
        return []
    crew = [who for who in encounter.combatants if who.crew and not (who.down or who.reserve)]
    if inside := [who for who in crew if who.jacked_in == system.id]:
        return inside
    return [] if system.dumps else [who for who in crew if getattr(who, "deck", None) and _is_free(encounter, who)][:1]


def _is_free(encounter: Encounter, who: Combatant) -> bool:
    system = encounter.system(who.jacked_in)
    return system is None or is_finished(encounter, system)


def is_downloading(encounter: Encounter, system: System) -> bool:
    return any(timer.decker and system.is_called(timer.system) for timer in encounter.timers)


def is_finished(encounter: Encounter, system: System) -> bool:
    return not (tasks_left(encounter, system) or is_downloading(encounter, system))


def is_running(encounter: Encounter) -> bool:
    """Whether some system's plan is unfinished, and a decker can still work on it."""
    planned = [system for system in encounter.systems if system.plan and not is_finished(encounter, system)]
    return any(deckers_for(encounter, system) for system in planned)
