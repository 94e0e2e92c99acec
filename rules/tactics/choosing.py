"""What a combatant would do next, and why. A rule set only lists and rates its attacks."""

from collections.abc import Sequence

from firefight.rules.engine.attack_options import AttackOption
from firefight.rules.engine.attacking import likely_target
from firefight.rules.engine.bodies import hostage_of
from firefight.rules.engine.rule_set import panel_of, rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.battlefield import ARMS_LENGTH, can_see, distance, place_of
from firefight.rules.fight.effects import action_terms
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import is_half_down, names
from firefight.rules.tactics.decking import is_running, plan_in_the_net
from firefight.rules.tactics.plans import Plan, doing
from firefight.rules.tactics.pursuing import plan_at_the_wheel

_NOT_READY = 0.4
"""What an attack is worth if the turn must go on readying it, or on getting near enough."""
_WEIGHED = 6
"""The most targets that are looked at for one that can be hurt."""
_READYING = {
    "reload": "reloads the {}: it is empty",
    "unjam": "clears the {}: it is jammed",
    "pick-up": "picks up the {}",
}


def next_plan(scene: AnyScene, who: Combatant, *, may_move: bool = True) -> Plan:
    encounter = scene.encounter
    if who.down:
        return Plan("can do nothing: down")
    if not who.alerted:
        return Plan("patrols, unalerted" if who.patrol else "waits: unalerted")
    if why := _reason_to_flee(encounter, who):
        return doing(who, f"flees: {why}", "flee")
    if who.conditions and (freeing := _getting_free(who)):
        return freeing
    if who.ice:
        decker = likely_target(encounter, who)
        return doing(who, f"attacks {decker.name}", "attack", targets=(decker.tag,)) if decker else Plan("waits")
    if (who.jacked_in or who.crew) and (plan := plan_in_the_net(encounter, who)):
        return plan
    if who.aboard and (plan := plan_at_the_wheel(encounter, who)):
        return plan
    if not who.in_the_fray:
        return Plan("waits: " + ("passive" if who.tactics == "passive" else "not in the street fight"))
    enemies, why = _enemies(encounter, who)
    if not enemies and (hostages := _hostages(encounter, who.side)):
        return Plan(f"waits: no enemy is left but {names(hostages)}, held hostage")
    if who.crew and not any(one.alerted for one in enemies) and is_running(encounter):
        return Plan(f"waits for the decker, since {_why_it_is_quiet(encounter, enemies)}")
    if sparing := [effect for effect in who.conditions if effect.spares]:
        enemies = [one for one in enemies if not any(one.id in effect.spares for effect in sparing)]
        if not enemies:
            return Plan(f"waits: {sparing[0].name}")
    for target in enemies[:_WEIGHED]:
        if option := _best_attack(scene, who, target):
            return _plan_for(
                scene, option, who, target, why if target is enemies[0] else "the first who can be hurt", may_move
            )
    return Plan("waits: " + ("nothing that is left to them can hurt anyone" if enemies else "no enemy is standing"))


def _why_it_is_quiet(encounter: Encounter, enemies: Sequence[Combatant]) -> str:
    if not enemies:
        return "no enemy is standing"
    is_known = any(one.alerted and not one.crew and one.is_standing for one in encounter.combatants)
    return "no enemy in sight is alerted" if is_known else "nobody is alerted"


def _hostages(encounter: Encounter, side: str) -> list[Combatant]:
    captors = (one for one in encounter.combatants if one.carrying and one.side == side)
    return [held for one in captors if (held := hostage_of(encounter, one))]


def _reason_to_flee(encounter: Encounter, who: Combatant) -> str:
    if who.flees == "never" or who.barred_from("move"):
        return ""
    if who.flees == "half-down":
        return "half of their side is out" if is_half_down(encounter, who.side) else ""
    return who.flees.replace("-", " ") if (who.hurt if who.flees == "hurt" else who.badly_hurt) else ""


def _getting_free(who: Combatant) -> Plan | None:
    """Plan to get free of whatever burns the combatant, holds them or spoils their aim."""
    barred = who.barred_from("attack")
    for effect in who.conditions:
        if effect.shake_off and (
            effect.damage or effect.wounds or effect is barred or action_terms([effect], "attack", "shot")
        ):
            return doing(who, f"{effect.shake_off}: {effect.name}", "shake-off", text=effect.name)
    if barred:
        return (
            doing(who, f"struggles: {barred.name}", "escape")
            if barred.source
            else Plan(f"can do nothing: {barred.name}")
        )
    return None


def _enemies(encounter: Encounter, who: Combatant) -> tuple[Sequence[Combatant], str]:
    """Rank enemies by the combatant's tactics. The hidden come last, and the GM's sides fight the crew first.

    A side leaves its own hostages alone.
    """
    held = {one.id for one in _hostages(encounter, who.side)}
    free = [one for one in encounter.combatants if one.id not in held] if held else encounter.combatants
    enemies, rank = [], 0
    for one in free:
        if one.side == who.side:
            rank += one.letter < who.letter
        elif one.is_standing:
            enemies.append(one)
    enemies = enemies if who.crew else [one for one in enemies if one.crew] or enemies
    enemies = [one for one in enemies if not one.hidden] or enemies
    enemies = enemies or [one for one in free if one.crew != who.crew and _is_still_a_threat(one)]
    if not enemies:
        return (), ""
    # Where the style cannot tell them apart, a side shares them out, starting anywhere in the roster.
    first = (rank + encounter.seed) % len(enemies)
    enemies = enemies[first:] + enemies[:first]
    if encounter.zones:
        enemies = [one for one in enemies if can_see(encounter, who, one)] or enemies
    if who.tactics == "weakest":
        return sorted(enemies, key=lambda one: -one.wounds - one.stun), "the most hurt"
    if who.tactics == "nearest" and who.position is not None:
        return sorted(
            enemies, key=lambda one: (one.position is None, distance(encounter, who, one) or 0)
        ), "the nearest"
    return enemies, "spreading the fire"


def _is_still_a_threat(who: Combatant) -> bool:
    """An armed drone, or the body of a decker, is attacked once nobody else is left."""
    return who.present and not who.down and bool(who.weapons if who.is_vehicle else who.jacked_in)


def _best_attack(scene: AnyScene, who: Combatant, target: Combatant) -> AttackOption | None:
    metres, best, most = distance(scene.encounter, who, target), None, 0.0
    for option in rules_of(scene.encounter).attack_options(scene, who, target):
        worth = option.harm * (_NOT_READY if option.first or _is_short(option, metres) else 1)
        if worth > most:
            best, most = option, worth
    return best


def _is_short(option: AttackOption, metres: int | None) -> bool:
    return metres is not None and option.reach is not None and metres > option.reach


def _metres_to_close(encounter: Encounter, option: AttackOption, who: Combatant, target: Combatant) -> int:
    """How far to go for a fair shot. Nobody leaves cover, a seat or the zone for one, or runs after a car."""
    if option.fair_within is None or who.aboard or who.is_vehicle or who.barred_from("move"):
        return 0
    if panel_of(encounter, who).cover or who.zone != target.zone or encounter.ride_of(target).speed:
        return 0
    too_far = (distance(encounter, who, target) or 0) - option.fair_within
    return max(0, min(too_far, rules_of(encounter).run_left(who)))


def _plan_for(
    scene: AnyScene, option: AttackOption, who: Combatant, target: Combatant, why: str, may_move: bool
) -> Plan:
    if option.first:
        return Plan(_READYING[option.first.verb].format(option.args["weapon"]), option.first)
    if not can_see(scene.encounter, who, target):
        return _way_to(scene.encounter, who, target, may_move)
    if may_move and (metres := _metres_to_close(scene.encounter, option, who, target)):
        words = f"closes on {target.name}, {why}: {option.means} is a long shot from here"
        return doing(who, words, "move", toward=target.tag, metres=str(metres))
    if not _is_short(option, distance(scene.encounter, who, target)):
        words = f"attacks {target.name}, {why}: {option.means}"
        return doing(who, words, option.verb, targets=(target.tag,), **option.args)
    if (ride := scene.encounter.combatant(who.aboard)) and ride.speed:
        waiting = Plan(f"{'drives on' if ride.driver == who.id else 'rides along'}: {target.name} is out of reach")
        return plan_at_the_wheel(scene.encounter, who, is_idle=True) or waiting
    if ride and may_move and not who.barred_from("move"):
        return doing(who, f"gets out, to get at {target.name}", "get-out")
    if not may_move or who.barred_from("move"):
        return Plan(f"cannot reach {target.name}")
    return doing(who, f"closes on {target.name}, {why}: {option.means} does not reach", "move", toward=target.tag)


def _way_to(encounter: Encounter, who: Combatant, target: Combatant, may_move: bool) -> Plan:
    """Toward an enemy in another zone, by the doors."""
    route = encounter.plan.best_route(place_of(who), place_of(target))
    if route is None or who.aboard or who.barred_from("move"):
        return Plan(f"cannot see {target.name}")
    way, lock = route.up_to_a_lock()
    if lock and not way.doorways and way.metres <= ARMS_LENGTH:
        return doing(who, f"tries {lock.name}, to get at {target.name}", "open", door=lock.name)
    if not may_move:
        return Plan(f"cannot see {target.name} yet")
    words = f"heads for {target.zone}, to get at {target.name}"
    if route._replace(end=route.doorways[-1].far).metres <= rules_of(encounter).run_left(who):
        return doing(who, words, "move", zone=target.zone)
    return doing(who, words, "move", toward=target.tag)
