"""What a form starts with, so that the usual case takes the fewest keys."""

from collections.abc import Callable, Mapping

from firefight.rules.actions import last_attack
from firefight.rules.attacking import likely_target
from firefight.rules.encounter import Combatant, Encounter
from firefight.rules.verbs import Verb, Words

REMEMBERED = ("weapon", "range")
_SUITS: Mapping[str, Callable[[Combatant], object]] = {
    "hack": lambda who: (who.jacked_in or getattr(who, "deck", None)) and not who.ice,
    "jack-in": lambda who: getattr(who, "deck", None) and not who.jacked_in,
    "jack-out": lambda who: who.jacked_in and not who.ice,
    "enter": lambda who: who.reserve,
    "step-in": lambda who: who.turn("held"),
    "reveal": lambda who: who.hidden,
    "clear": lambda who: who.conditions,
}


def actor(encounter: Encounter, verb: Verb, selected: Combatant | None) -> Combatant | None:
    """The selected combatant, unless the command plainly means someone else."""
    suits = _SUITS.get(verb.name)
    if not suits or (selected and suits(selected)):
        return selected
    return next((who for who in encounter.combatants if suits(who) and not who.dead), selected)


def usual(encounter: Encounter, verb: Verb, who: Combatant | None) -> dict[str, str]:
    """What the command would assume anyway."""
    return {param.name: param.prefill(encounter, who) for param in verb.params if param.prefill and who}


def remembered(encounter: Encounter, verb: Verb, who: Combatant | None) -> dict[str, Words]:
    """Weapon, range and target are remembered for each combatant."""
    if who is None or not any(param.kind == "targets" for param in verb.params):
        return {}
    if verb.name == "stabilize":
        dying = [one for one in encounter.combatants if one is not who and one.wounds and not one.dead]
        patient = max(dying, key=lambda one: (one.crew == who.crew, one.wounds), default=None)
        return {"targets": (f"#{patient.id}",)} if patient else {}
    last = last_attack(encounter, who)
    targets = [target for word in last.get("targets", ())[:1] if (target := encounter.combatant(word[1:]))]
    target = next((one for one in targets if not one.down and one is not who), None) or likely_target(encounter, who)
    kept: dict[str, Words] = {"targets": (f"#{target.id}",) if target else ()}
    if verb.name == "attack":
        kept |= {name: last[name] for name in REMEMBERED if name in last}
        options = verb.param("weapon").options
        if options and kept.get("weapon") not in options(encounter, who):
            kept.pop("weapon", None)
    return kept
