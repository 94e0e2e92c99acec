"""Joining a fight in progress, and being taken out of it."""

from collections.abc import Sequence

from firefight.rules.engine import effects
from firefight.rules.engine.initiative import join
from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.references import repointed
from firefight.rules.fight.roster import enlist
from firefight.rules.schema.values import changed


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


def take_out(scene: AnyScene, leaving: Sequence[Combatant]) -> None:
    """Remove combatants and every reference to them, except that an absent character keeps their spirits."""
    gone = {who.id for who in leaving}
    orphans = [one for one in scene.combatants if one.driver in gone and one.id not in gone]
    scene.update(
        combatants=tuple(who for who in scene.combatants if who.id not in gone),
        unseen=(*scene.encounter.unseen, *(who.id for who in leaving if who.off_the_record)),
        last_attacker="",
    )
    effects.lapse(scene)
    absent = {who.id for who in scene.encounter.absent}
    heirs = ((who, changed(who, id="") if who.id in absent else None) for who in leaving)
    scene.encounter = changed(repointed(changed(scene.encounter, absent=()), heirs), absent=scene.encounter.absent)
    join(scene, orphans)
