"""Whoever is carried or held hostage. These rulings are Ours, and hold in every game."""

from typing import Any

from firefight.rules.engine import effects
from firefight.rules.engine.scene import AnyScene, C, Scene
from firefight.rules.fight.effects import Effect
from firefight.rules.fight.encounter import Combatant, Encounter

CARRIED = Effect(name="carried", forbids=("move",))
HOSTAGE = Effect(name="hostage", forbids=("move", "attack", "defend"))
_HITS_THE_HOSTAGE = 2
"""A miss does, on 1d6 at or under this."""


def holds_on(load: Combatant) -> list[Effect]:
    return [one for one in load.conditions if one.name in (CARRIED.name, HOSTAGE.name) and one.source]


def hostage_of(encounter: Encounter, who: Combatant) -> Combatant | None:
    held = who.carrying and encounter.combatant(who.carrying)
    return held if held and held.has(HOSTAGE.name) and not held.dead else None


def set_down(scene: AnyScene, who: Combatant) -> None:
    if load := scene.encounter.combatant(scene.now(who).carrying):
        effects.end(scene, load, holds_on(load), quietly=True)
    scene.change(who, carrying="")


def let_go_of_the_lost(scene: AnyScene) -> None:
    """The hold is a condition of the one who is held, so it ends as any does. This runs after every action."""
    for who in scene.combatants:
        if who.carrying:
            load = scene.encounter.combatant(who.carrying)
            if not (load and any(one.source == who.id for one in holds_on(load))):
                scene.change(who, carrying="")


def foresee_the_risk(scene: AnyScene, target: Combatant) -> None:
    if scene.previewing and hostage_of(scene.encounter, target):
        scene.stray_chance = _HITS_THE_HOSTAGE / 6


def hostage_hit_by_a_miss(scene: Scene[C, Any, Any], who: C, target: C) -> C | None:
    if (hostage := hostage_of(scene.encounter, scene.now(target))) is None:
        return None
    text = f"whether the miss hits the hostage, on {_HITS_THE_HOSTAGE} or under"
    (face,) = scene.roll(who, "roll", (6,), text, aloud=text)
    is_hit = face <= _HITS_THE_HOSTAGE
    scene.say(f"The hostage [{face}]", outcome="is in the way" if is_hit else "is missed too")
    if is_hit:
        scene.tell(f"{who.name} hits {hostage.name}", who, hostage, gist=f"{who.name} shot the hostage")
    return scene.now(hostage) if is_hit else None
