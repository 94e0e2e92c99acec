"""What a form starts with, so that the usual case takes the fewest keys."""

from firefight.rules.engine.again import last_attack
from firefight.rules.engine.attacking import likely_target
from firefight.rules.engine.verbs import Verb, Words
from firefight.rules.fight.encounter import Combatant, Encounter

REMEMBERED = ("weapon", "range")


def actor(encounter: Encounter, verb: Verb, selected: Combatant | None) -> Combatant | None:
    """The selected combatant, unless the command plainly means someone else."""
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
    if verb.name == "attack":
        kept |= {name: last[name] for name in REMEMBERED if name in last}
        options = next((param.options for param in verb.params if param.name == "weapon"), None)
        if options and kept.get("weapon") not in options(encounter, who):
            kept.pop("weapon", None)
    return kept
