"""Moving along the timeline: rounds, turns, holding and stepping in."""

from typing import Any

from firefight.rules.engine import effects
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.encounter import Combatant, Turn
from firefight.rules.fight.house import house
from firefight.rules.fight.timeline import Slot, paying_turn, up_next
from firefight.rules.schema import limits
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import counted


def pass_on(scene: AnyScene) -> bool:
    """Give the turn to the next who lives through its start. False if the round has none."""
    while slot := up_next(scene.encounter):
        begin_turn(scene, slot)
        if not scene.now(slot.who).out:
            return True
    scene.update(acting="")
    return False


def follow_on(scene: AnyScene, who: Combatant) -> None:
    """In a group's action, pass the turn to a member who is next anyway."""
    acting = scene.encounter.combatant(scene.encounter.acting)
    if not acting or not who.group or acting.group != who.group or acting.id == who.id:
        return
    if (slot := up_next(scene.encounter)) and slot.who.id == who.id and slot.turn.phase == scene.encounter.phase:
        end_turn(scene, "done")
        begin_turn(scene, slot, announce=False)


def end_turn(scene: AnyScene, state: str) -> None:
    who = scene.encounter.combatant(scene.encounter.acting)
    if who and (turn := who.turn("acting")):
        change_turn(scene, who, turn, state=state)
        if state == "done":
            effects.turn_ends(scene, who)


def interrupt(scene: AnyScene) -> None:
    """Someone steps in. Whoever was up is done if they have acted, and else goes on afterwards."""
    who = scene.encounter.combatant(scene.encounter.acting)
    if not who or not (turn := who.turn("acting")):
        return
    if turn.actions > turn.defenses:
        end_turn(scene, "done")
        scene.say(f"{who.name} has acted, and their turn ends")
    else:
        change_turn(scene, who, turn, state="waiting", interrupted=True)


def begin_turn(scene: AnyScene, slot: Slot, *, announce: bool = True) -> None:
    who, turn = slot
    phase = scene.encounter.phase if turn.interrupted else turn.phase
    scene.update(acting=who.id, phase=phase, last_attacker="")
    if announce and not scene.unread:
        scene.headline(f"{moment(scene, phase).capitalize()}: {who.name}", "round")
    if turn.interrupted:
        change_turn(scene, who, turn, state="acting", interrupted=False)
        return
    if held := who.turn("held"):
        change_turn(scene, who, held, state="done")
        scene.say(f"The turn held from {moment(scene, held.phase)} lapses")
        effects.turn_ends(scene, who)
    change_turn(scene, who, turn, state="acting")
    effects.end_on(scene, who, "next-turn")
    effects.turn_comes_to(scene, who, "start")
    rules_of(scene.encounter).turn_begins(scene, scene.now(who))
    effects.apply_ongoing_damage(scene, who)


def moment(scene: AnyScene, phase: int | None) -> str:
    return f"{rules_of(scene.encounter).moment} {phase}"


def change_turn(scene: AnyScene, who: Combatant, turn: Turn, **changes: Any) -> None:
    turns = list(scene.now(who).turns)
    turns[turns.index(turn)] = changed(turn, **changes)
    scene.change(who, turns=tuple(turns))


def charge(scene: AnyScene, who: Combatant, cost: int = 1, *, defense: bool = False) -> Turn | None:
    """Count an action, and return its turn as it was before. Before initiative nothing is counted."""
    who = scene.now(who)
    if not defense:
        effects.must_be_able(scene, who, "act")
        _note_oddities(scene, who)
    if not who.turns or scene.unhurried:
        return None
    turn = paying_turn(who) or who.turns[-1]
    usual, cost = cost, max(0, house(who, "actions", cost, {"action": "defend"} if defense else scene.doing))
    if cost != usual:
        scene.say(f"By a house rule, this costs {counted(cost, 'action')}")
    if not defense and turn.state in ("waiting", "done"):
        scene.warn(f"{who.name} acts out of turn: it counts on {moment(scene, turn.phase)}")
    actions, defenses = (min(count, limits.NUMBER) for count in (turn.actions + cost, turn.defenses + defense))
    change_turn(scene, who, turn, actions=actions, defenses=defenses)
    return turn


def _note_oddities(scene: AnyScene, who: Combatant) -> None:
    if who.reserve:
        scene.warn(f"{who.name} acts while still in reserve")
    elif not scene.encounter.round:
        scene.warn("Before initiative: no action is counted")
