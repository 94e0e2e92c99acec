"""What a combatant would do next, and why. It is the same in every game: a rule set only lists and rates its ways."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from firefight.rules.engine.attacking import likely_target
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.ways import Way
from firefight.rules.fight.effects import action_terms
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.field import distance

_NOT_READY = 0.4
"""What a way is worth if the turn must go on readying it, or on getting near enough."""
_WEIGHED = 6
"""The most targets that are looked at for one that can be hurt."""
_READYING = {
    "reload": "reloads the {}: it is empty",
    "unjam": "clears the {}: it is jammed",
    "pick-up": "picks up the {}",
}


class Move(NamedTuple):
    verb: str
    """None, for someone who can only wait."""
    words: str
    """What and why, to follow their name."""
    options: Mapping[str, Any] = {}
    """As the verb takes them."""


def next_move(scene: AnyScene, who: Combatant, *, may_move: bool = True) -> Move:
    encounter = scene.encounter
    if who.down:
        return Move("", "can do nothing: down")
    if why := _breaks(encounter, who):
        return Move("flee", f"flees: {why}")
    if who.conditions and (freeing := _getting_free(who)):
        return freeing
    if who.ice:
        decker = likely_target(encounter, who)
        return Move("attack", f"attacks {decker.name}", {"targets": (decker,)}) if decker else Move("", "waits")
    if not who.in_the_fray:
        return Move("", "waits: " + ("passive" if who.tactics == "passive" else "not in the street fight"))
    enemies, why = _enemies(encounter, who)
    if sparing := [effect for effect in who.conditions if effect.spares]:
        enemies = [one for one in enemies if not any(one.id in effect.spares for effect in sparing)]
        if not enemies:
            return Move("", f"waits: {sparing[0].name}")
    for target in enemies[:_WEIGHED]:
        if way := _best_way(scene, who, target):
            return _by_way_of(way, who, target, why if target is enemies[0] else "the first who can be hurt", may_move)
    return Move("", "waits: " + ("nothing that is left to them can hurt anyone" if enemies else "no enemy is standing"))


def _breaks(encounter: Encounter, who: Combatant) -> str:
    if who.flees == "never" or who.barred_from("move"):
        return ""
    if who.flees == "half-down":
        side = [one for one in encounter.combatants if one.side == who.side and one.is_person and not one.reserve]
        return "half of their side is out" * (2 * sum(one.down for one in side) >= len(side))
    return who.flees.replace("-", " ") * (who.hurt if who.flees == "hurt" else who.badly_hurt)


def _getting_free(who: Combatant) -> Move | None:
    """Of whatever burns them, holds them or spoils their aim."""
    barred = who.barred_from("attack")
    for effect in who.conditions:
        if effect.shake_off and (effect.damage or effect is barred or action_terms([effect], "attack", "shot")):
            return Move("shake-off", f"{effect.shake_off}: {effect.name}", {"text": effect.name})
    if barred:
        return (
            Move("escape", f"struggles: {barred.name}") if barred.source else Move("", f"can do nothing: {barred.name}")
        )
    return None


def _enemies(encounter: Encounter, who: Combatant) -> tuple[Sequence[Combatant], str]:
    """In the order of their style. The hidden come last, and the GM's sides fight the crew before each other."""
    enemies, rank = [], 0
    for one in encounter.combatants:
        if one.side == who.side:
            rank += one.letter < who.letter
        elif one.is_standing:
            enemies.append(one)
    enemies = enemies if who.crew else [one for one in enemies if one.crew] or enemies
    enemies = [one for one in enemies if not one.hidden] or enemies
    if not enemies:
        return (), ""
    # Where the style cannot tell them apart, a side shares them out, starting anywhere in the roster.
    first = (rank + encounter.seed) % len(enemies)
    enemies = enemies[first:] + enemies[:first]
    if who.tactics == "weakest":
        return sorted(enemies, key=lambda one: -one.wounds - one.stun), "the most hurt"
    if who.tactics == "nearest" and who.position is not None:
        return sorted(enemies, key=lambda one: (one.position is None, distance(who, one) or 0)), "the nearest"
    return enemies, "spreading the fire"


def _best_way(scene: AnyScene, who: Combatant, target: Combatant) -> Way | None:
    metres, best, most = distance(who, target), None, 0.0
    for way in rules_of(scene.encounter).ways(scene, who, target):
        worth = way.harm * (_NOT_READY if way.first or _is_short(way, metres) else 1)
        if worth > most:
            best, most = way, worth
    return best


def _is_short(way: Way, metres: int | None) -> bool:
    return metres is not None and way.reach is not None and metres > way.reach


def _by_way_of(way: Way, who: Combatant, target: Combatant, why: str, may_move: bool) -> Move:
    if way.first:
        weapon = way.options["weapon"]
        return Move(
            way.first, _READYING[way.first].format(weapon), {} if way.first == "pick-up" else {"weapon": weapon}
        )
    if not _is_short(way, distance(who, target)):
        return Move(way.verb, f"attacks {target.name}, {why}: {way.means}", {**way.options, "targets": (target,)})
    if not may_move or who.aboard or who.barred_from("move"):
        return Move("", f"cannot reach {target.name}")
    return Move("move", f"closes on {target.name}, {why}: {way.means} does not reach", {"toward": (target,)})
