"""The same attack again: what each combatant last did, and the action that repeats it."""

from collections.abc import Mapping
from typing import Any

from firefight.rules.engine.action import Action
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.verbs import WHO, Verb, Words
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import find_combatant
from firefight.rules.schema.errors import Refusal


def _again(scene: AnyScene, who: Combatant | None = None) -> None:
    raise AssertionError("again is replaced by the attack that it repeats")


AGAIN = Verb("again", "The same attack again", _again, (WHO._replace(place="optional"),), ".")


def remember(scene: AnyScene, verb: Verb, values: Mapping[str, Any], spelled: Mapping[str, Words]) -> None:
    memory = {name: str(words) for name, words in spelled.items() if name != "who" and not verb.param(name).once}
    memory["targets"] = " ".join(f"#{target.id}" for target in values["targets"])
    for who in values["who"]:
        scene.change(who, last_attack=memory)
    scene.update(last_attacker=f"#{values['who'][0].id}" if len(values["who"]) == 1 else values["who"][0].group)


def last_attack(encounter: Encounter, who: Combatant) -> dict[str, Words]:
    """The arguments of a combatant's last attack, or failing that of a groupmate's."""
    mates = [mate for mate in encounter.combatants if who.group and mate.group == who.group]
    memory = next((one.last_attack for one in (who, *mates) if one.last_attack), {})
    return {name: tuple(words.split()) if name == "targets" else words for name, words in memory.items()}


def repeated(encounter: Encounter, word: str = "") -> Action:
    """The attack that `again` stands for: the last one made in this turn, or else the acting combatant's."""
    word = word or encounter.last_attacker or (encounter.acting and f"#{encounter.acting}")
    if not word:
        raise Refusal("There is no attack to repeat. Make one first.")
    mates = [who for who in encounter.combatants if who.group == word]
    who = mates[0] if mates else find_combatant(encounter, word)
    args = last_attack(encounter, who)
    if not args:
        raise Refusal(f"{who.name} has made no attack to repeat. Make one first.")
    return Action("attack", {**args, "who": word})
