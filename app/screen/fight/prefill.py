"""What a form starts with, so that the usual case takes the fewest keys."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import product

from firefight.rules.engine.action import Action
from firefight.rules.engine.again import last_attack, last_range
from firefight.rules.engine.attacking import likely_target
from firefight.rules.engine.resolve import preview, verbs_of
from firefight.rules.engine.verbs import Verb, Words
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.field import ARMS_LENGTH, distance, within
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
        return {"targets": (chosen.tag,)} if chosen else {}
    last = last_attack(encounter, who)
    targets = [target for word in last.get("targets", ())[:1] if (target := encounter.tagged(word))]
    target = next((one for one in targets if not one.down and one is not who), None) or likely_target(encounter, who)
    kept: dict[str, Words] = {"targets": (target.tag,) if target else ()}
    for param in verb.params if last.get("verb", "attack") == verb.name else ():
        if param.name in _MEANS and param.options and last.get(param.name) in param.options(encounter, who):
            kept[param.name] = last[param.name]
    return kept


def possible_attack(encounter: Encounter, who: Combatant, liked: Mapping[str, Words]) -> dict[str, Words] | None:
    """The attack that is liked if it can be made, or else the same with another weapon or at a nearer enemy."""
    weapons = verbs_of(encounter.rules)["attack"].params
    options = next((one.options for one in weapons if one.name == "weapon" and not who.ice), None)
    enemies = sorted(
        (one for one in encounter.combatants if one.crew != who.crew and one.is_standing),
        key=lambda one: distance(who, one) or 0,
    )
    targets = [liked.get("targets", ()), *((one.tag,) for one in enemies[:1])]
    others: list[dict[str, Words]] = [{"weapon": name} for name in (options(encounter, who) if options else ())]
    for at, weapon in product(targets, [{}, *others]):
        args = {**liked, "targets": at, **weapon}
        with suppress(Refusal):
            lines = preview(encounter, Action("attack", {"who": who.tag, **args})).lines
            if not weapon or not any(line.tone == "warning" for line in lines):
                return args
    return None


def instead_of_attacking(encounter: Encounter, who: Combatant) -> Action | None:
    """For someone who could fight, but can reach nobody: a decker's task, or a move toward the nearest enemy."""
    attack = verbs_of(encounter.rules)["attack"]
    target = likely_target(encounter, who)
    if who.down or target is None or possible_attack(encounter, who, remembered(encounter, attack, who)):
        return None
    if who.jacked_in and not who.ice:
        return Action("hack", {"who": who.tag})
    is_far = (distance(who, target) or 0) > ARMS_LENGTH and all(
        weapon.left != 0 for weapon in getattr(who, "weapons", ())
    )
    return Action("move", {"who": who.tag, "toward": target.tag}) if is_far and not who.barred_from("attack") else None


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
