"""What a phase holds: two simple actions, or one complex one."""

from attrs import evolve

from firefight.rules.engine.turns import charge
from firefight.rules.fight.encounter import Turn
from firefight.rules.fight.timeline import phases
from firefight.rules.shadowrun.sheet import ShadowrunScene, Sheet

SIMPLE, COMPLEX = 1, 2


def end_delay(scene: ShadowrunScene, who: Sheet) -> None:
    """Later turns are counted down afresh from the moment of stepping in."""
    who, phase = scene.now(who), scene.encounter.phase or 1
    if held := who.turn("held"):
        past = [turn for turn in who.turns if turn.state == "done"]
        later = [Turn(phase=number) for number in phases(phase)[1:]]
        scene.change(who, turns=(*past, evolve(held, phase=phase), *later))


def spend_action(scene: ShadowrunScene, who: Sheet, cost: int = SIMPLE) -> None:
    """Going over what a phase holds is a warning, not a refusal."""
    end_delay(scene, who)
    turn = charge(scene, who, cost)
    if turn and turn.actions + cost > COMPLEX:
        scene.warn(f"{who.name} is past two simple actions or one complex action in this phase")
