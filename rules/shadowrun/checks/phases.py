"""What a phase holds: two simple actions, or one complex one."""

from attrs import evolve

from firefight.rules.engine.turns import charge
from firefight.rules.fight.encounter import Turn
from firefight.rules.fight.timeline import paying_turn
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet

SIMPLE, COMPLEX = 1, 2


def end_delay(scene: ShadowrunScene, who: Sheet) -> None:
    """Later turns are counted down afresh from the moment of stepping in."""
    who, phase = scene.now(who), scene.encounter.phase or 1
    if held := who.turn("held"):
        past = [turn for turn in who.turns if turn.state == "done"]
        step = scene.settings.phase_step
        following = min(phase - step, who.initiative or 0) if who.delaying else phase - step
        later = [Turn(phase=number) for number in range(following, 0, -step)]
        scene.change(who, turns=(*past, evolve(held, phase=phase), *later), delaying=False)


def carry_delays(scene: ShadowrunScene) -> None:
    """A carried delay can be used in any phase, so it goes at the top of the order."""
    top = max((who.initiative or 0 for who in scene.combatants), default=0)
    for who in scene.combatants:
        if who.delaying and not who.sidelined:
            scene.change(who, turns=(Turn(phase=max(top, 1), state="held"), *who.turns))
            scene.say(f"{who.name} is still holding a turn")


def put_off(scene: ShadowrunScene, who: Sheet, by: int) -> None:
    """Delay the combatant's next action until `by` phases from now."""
    who = scene.now(who)
    later = [Turn(phase=number) for number in range((scene.encounter.phase or 0) - by, 0, -scene.settings.phase_step)]
    if who.turns:
        scene.change(who, turns=(*(turn for turn in who.turns if turn.state in ("done", "acting")), *later))


def spend_action(scene: ShadowrunScene, who: Sheet, cost: int = SIMPLE) -> None:
    """Going over what a phase holds is a warning, not a refusal."""
    end_delay(scene, who)
    turn = charge(scene, who, cost)
    if turn and (paying_turn(scene.now(who)) or scene.now(who).turns[-1]).actions > COMPLEX:
        scene.warn(f"{who.name} is past two simple actions or one complex action in this phase")
