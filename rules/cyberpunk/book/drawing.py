"""Changing weapons is an action."""

from firefight.rules.cyberpunk import guns
from firefight.rules.cyberpunk.gear import Weapon
from firefight.rules.cyberpunk.modifiers import spend_action
from firefight.rules.cyberpunk.sheet import CyberpunkScene, Sheet


def draw(scene: CyberpunkScene, who: Sheet, weapon: Weapon) -> None:
    """It is free in a fast draw and with a weapon in each hand. Claws and the like are never put away."""
    held = who.weapon()
    changes = weapon in who.weapons and weapon != held and "brawling" not in (weapon.skill, held.skill)
    if changes and scene.encounter.round and who.fast_draw != "this-round" and scene.alongside is None:
        scene.warn(f"{who.name} spends an action to change to the {weapon.name}")
        spend_action(scene, who)
    guns.take_in_hand(scene, who, weapon)
