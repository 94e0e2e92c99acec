"""Using a weapon: spending shots, jamming, clearing and reloading."""

from attrs import evolve

from firefight.rules.commands import weapons
from firefight.rules.cyberpunk.modifiers import spend_action
from firefight.rules.cyberpunk.sheet import CyberpunkScene, Sheet, Weapon
from firefight.rules.fight.weapons import after_firing, swapped
from firefight.rules.schema.errors import Refusal, Unable


def fire(scene: CyberpunkScene, who: Sheet, weapon: Weapon, bullets: int) -> None:
    """Shots are spent hit or miss."""
    if weapon.jammed:
        raise Unable(f"{who.name}'s {weapon.name} is jammed. Clear it with unjam, or use another weapon.")
    _replace(scene, who, after_firing(who, weapon, bullets))
    if weapon.rof and bullets > weapon.rof:
        scene.warn(f"The {weapon.name}'s rate of fire is {weapon.rof}")
    if not who.is_melee(weapon):
        scene.score("shots", bullets, who)


def take_in_hand(scene: CyberpunkScene, who: Sheet, weapon: Weapon) -> None:
    """A punch or a kick leaves the weapon where it is."""
    if weapon in who.weapons:
        scene.change(who, in_hand="" if weapon == who.weapons[0] else weapon.name)


def jam(scene: CyberpunkScene, who: Sheet, gun: Weapon) -> None:
    _replace(scene, who, evolve(scene.now(who).weapon(gun.name), jammed=True))
    scene.tell(f"{who.name}'s gun jams", who)


def unjam(scene: CyberpunkScene, who: Sheet, weapon: str = "") -> None:
    gun = who.weapon(weapon or next((one.name for one in who.weapons if one.jammed), ""))
    if not gun.jammed:
        raise Refusal(f"{who.name}'s {gun.name} is not jammed. Attack with it as it is.")
    scene.headline(f"{who.name} clears the {gun.name}")
    spend_action(scene, who)
    _replace(scene, who, evolve(gun, jammed=False))
    scene.tell(f"{who.name} clears a jam", who)


def reload(scene: CyberpunkScene, who: Sheet, weapon: str = "", ammo: str = "") -> None:
    weapons.reload(scene, who, who.weapons, who.weapon(weapon), ammo)


def _replace(scene: CyberpunkScene, who: Sheet, weapon: Weapon) -> None:
    scene.change(who, weapons=swapped(scene.now(who).weapons, weapon))
