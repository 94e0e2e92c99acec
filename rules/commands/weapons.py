"""What can be done with a weapon in any game, besides attacking."""

from collections.abc import Sequence

from attrs import evolve

from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene, C
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.weapons import BaseWeapon, W, in_hand, swapped
from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.paths import assigned
from firefight.rules.schema.words import spoken


def reload(scene: AnyScene, who: Combatant, weapons: Sequence[W], weapon: W, ammo: str = "") -> None:
    if not weapon.shots:
        raise Refusal(f"{who.name}'s {weapon.name} holds no shots. Name a gun with weapon=.")
    full = evolve(weapon, loaded=None, ammo=ammo or weapon.ammo)
    scene.headline(f"{who.name} reloads the {weapon.name}", outcome=f"{full.magazine()} {spoken(full.ammo)}")
    rules_of(scene.encounter).spend_action(scene, who)
    scene.change(who, weapons=swapped(weapons, full))
    scene.tell(f"{who.name} reloads", who)


def overrule_weapon(who: C, weapons: Sequence[BaseWeapon], word: str, value: str) -> tuple[C, object, object] | None:
    """`set` on the weapon in hand, where `shots` means the shots that are left."""
    field = "loaded" if word == "shots" else word
    if not weapons or field not in ("loaded", "jammed", "ammo", "damage"):
        return None
    old = in_hand(who, weapons)
    new = assigned(old, [field], value)
    shown = "left" if field == "loaded" else field
    changes: Document = {"weapons": swapped(weapons, new)}
    return evolve(who, **changes), getattr(old, shown), getattr(new, shown)
