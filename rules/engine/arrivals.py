"""Newcomers and reserves joining a fight in progress."""

from collections.abc import Sequence

from firefight.rules.engine.initiative import join
from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.roster import enlist


def arrive(scene: AnyScene, sheet: Combatant, count: int = 1, initiative: int | None = None) -> list[Combatant]:
    scene.encounter = enlist(scene.encounter, sheet, count)
    newcomers = list(scene.combatants[-count:])
    join(scene, newcomers, initiative)
    return newcomers


def bring_in(scene: AnyScene, reserves: Sequence[Combatant], initiative: int | None = None) -> None:
    for who in reserves:
        scene.change(who, reserve=False, left=None)
    join(scene, reserves, initiative)
    tell_of(scene, reserves)


def tell_of(scene: AnyScene, newcomers: Sequence[Combatant]) -> None:
    for who in newcomers:
        scene.tell(f"{who.name} joins the fight", who)
