"""What a form starts with, so that the usual case takes the fewest keys."""

from collections.abc import Mapping
from contextlib import suppress

from firefight.rules.engine.again import last_attack, last_range
from firefight.rules.engine.attacking import likely_target
from firefight.rules.engine.verbs import Verb, Words
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.field import distance, within
from firefight.rules.schema.errors import Refusal

_MEANS = ("weapon", "spell", "power")


def actor(encounter: Encounter, verb: Verb, selected: Combatant | None) -> Combatant | None:
    """The selected combatant, unless the command plainly means someone else."""
    if selected and verb.by_drone:
        drones = (one for one in encounter.driven_by(selected) if one.is_remote and not one.dead)
        selected = next(drones, selected)
    suits = verb.suits
    if not suits or (selected and suits(selected)):
        return selected
    return next((who for who in encounter.combatants if suits(who) and not who.dead), selected)


def usual(encounter: Encounter, verb: Verb, who: Combatant | None) -> dict[str, str]:
    """What the command would assume anyway."""
    return {param.name: param.prefill(encounter, who) for param in verb.params if param.prefill and who}


def remembered(encounter: Encounter, verb: Verb, who: Combatant | None) -> dict[str, Words]:
    """What this combatant used last, and a target that is still standing."""
    if who is None or not any(param.kind == "targets" for param in verb.params):
        return {}
    if verb.aims_at:
        chosen = verb.aims_at(encounter, who)
        return {"targets": (f"#{chosen.id}",)} if chosen else {}
    last = last_attack(encounter, who)
    targets = [target for word in last.get("targets", ())[:1] if (target := encounter.combatant(word[1:]))]
    target = next((one for one in targets if not one.down and one is not who), None) or likely_target(encounter, who)
    kept: dict[str, Words] = {"targets": (f"#{target.id}",) if target else ()}
    for param in verb.params if last.get("verb", "attack") == verb.name else ():
        if param.name in _MEANS and param.options and last.get(param.name) in param.options(encounter, who):
            kept[param.name] = last[param.name]
    return kept


def range_to(encounter: Encounter, who: Combatant, target: Combatant, usual: str) -> tuple[str, str]:
    """What the command would assume, and what the form offers. Where the field knows, neither is anything."""
    if distance(who, target) is not None:
        return "", ""
    return usual, last_range(encounter, who, target) or usual


def in_the_blast(
    encounter: Encounter, verb: Verb, who: Combatant, args: Mapping[str, Words], first: Combatant
) -> list[Combatant]:
    """Whoever it is aimed at, and then everyone else in its radius."""
    if verb.radius is None or first.position is None:
        return [first]
    with suppress(Refusal):
        near = within(encounter, first.position, verb.radius(who, args))
        return [first, *(other for other in near if other.id != first.id)]
    return [first]
