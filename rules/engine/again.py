"""The same attack again: what each combatant last did, and the action that repeats it."""

from collections.abc import Mapping
from typing import Any

from firefight.rules.engine.action import Action, Words
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.verbs import WHO, Verb
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import find_group
from firefight.rules.schema.errors import Refusal


def _again(scene: AnyScene, who: Combatant | None = None) -> None:
    raise AssertionError("again is replaced by the attack that it repeats")


AGAIN = Verb("again", "The same attack or spell again", _again, (WHO._replace(place="optional"),), ".", hint=6)


def remember(scene: AnyScene, verb: Verb, values: Mapping[str, Any], spelled: Mapping[str, Words]) -> None:
    is_attack = verb.name == "attack"
    memory = {name: str(words) for name, words in spelled.items() if name != "who" and not verb.param(name).once}
    targets, attackers = (
        values.get("targets", ()),
        values["who"] if isinstance(values["who"], tuple) else (values["who"],),
    )
    memory["targets"] = " ".join(target.tag for target in targets)
    if not is_attack:
        memory["verb"] = verb.name
    ranges = {target.id: memory["range"] for target in targets if "range" in memory}
    aimed_at = {target.id for target in targets if is_attack}
    for who in attackers:
        kept = {other: words for other, words in scene.now(who).ranges.items() if other not in aimed_at}
        scene.change(who, last_attack=memory, ranges={**kept, **ranges})
    scene.update(last_attacker=attackers[0].tag if len(attackers) == 1 else str(spelled["who"]))


def last_attack(encounter: Encounter, who: Combatant) -> dict[str, Words]:
    """The arguments of a combatant's last attack, or failing that of a groupmate's."""
    mates = [mate for mate in encounter.combatants if who.group and mate.group == who.group]
    memory = next((one.last_attack for one in (who, *mates) if one.last_attack), {})
    return {name: tuple(words.split()) if name == "targets" else words for name, words in memory.items()}


def last_range(encounter: Encounter, who: Combatant, target: Combatant) -> str:
    """Return the range last given between these two, or else their groups. Metres hold in both directions."""

    def mates(one: Combatant) -> list[Combatant]:
        return [one, *(other for other in encounter.combatants if one.group and other.group == one.group)]

    pairs = [(ours, theirs) for ours in mates(who) for theirs in mates(target)]
    given = (ours.ranges.get(theirs.id) or _in_metres(theirs.ranges.get(ours.id, "")) for ours, theirs in pairs)
    return next(filter(None, given), "")


def _in_metres(words: str) -> str:
    return words if words[:1].isdecimal() else ""


def forget_ranges(scene: AnyScene, mover: Combatant) -> None:
    """What was typed about range and cover no longer holds once either of the two has moved."""
    for who in scene.combatants:
        if who.id == mover.id or mover.tag in who.last_attack.get("targets", "").split() or mover.id in who.ranges:
            memory = {
                name: words for name, words in who.last_attack.items() if name not in ("range", "cover", "distance")
            }
            ranges = {other: words for other, words in who.ranges.items() if mover.id not in (other, who.id)}
            scene.change(who, last_attack=memory, ranges=ranges)


def repeated(encounter: Encounter, word: str = "") -> Action:
    """The attack that `again` stands for: the last one made in this turn, or else the acting combatant's."""
    acting = encounter.combatant(encounter.acting)
    word = word or encounter.last_attacker or (acting.tag if acting else "")
    if not word:
        raise Refusal("There is no attack to repeat. Make one first.")
    mates = [who for who in encounter.combatants if who.group == word] or find_group(encounter, word)
    who = mates[0]
    args = last_attack(encounter, who)
    if not args:
        raise Refusal(f"{who.name} has made no attack to repeat. Make one first.")
    return Action(str(args.pop("verb", "attack")), {**args, "who": word})
