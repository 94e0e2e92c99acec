"""What can be done with a weapon in any game, besides attacking."""

from typing import Any

from attrs import evolve

from firefight.rules.commands.params import AMMO, GUN
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene, C
from firefight.rules.engine.verbs import WHO, Draft, ToPlayers, Verb
from firefight.rules.fight.weapons import in_hand, swapped
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.paths import assigned
from firefight.rules.schema.words import spoken


def reload(scene: AnyScene, who: Any, weapon: str = "", ammo: str = "") -> None:
    gun = who.weapon(weapon)
    if not gun.shots:
        raise Refusal(f"{who.name}'s {gun.name} holds no shots. Name a gun with weapon=.")
    full = evolve(gun, loaded=None, ammo=ammo or gun.ammo)
    scene.headline(f"{who.name} reloads the {gun.name}", outcome=f"{full.magazine()} {spoken(full.ammo)}")
    rules_of(scene.encounter).spend_action(scene, who)
    scene.change(who, weapons=swapped(who.weapons, full))
    scene.tell(f"{who.name} reloads", who)


def _wants_reloading(draft: Draft) -> bool:
    return draft.weapon.shots_left != (draft.weapon.shots or None) and not draft.weapon.is_blast


_OFFER = ToPlayers("Reload: {}", each="weapon", when=_wants_reloading, rank=3)
RELOAD = Verb("reload", "Fill a gun", reload, (WHO, GUN, AMMO), "R", offers=(_OFFER,))


def overrule_weapon(who: C, word: str, value: str) -> tuple[C, object, object] | None:
    """`set` on the weapon in hand, where `shots` means the shots that are left."""
    weapons = who.weapons
    field = "loaded" if word == "shots" else word
    if not weapons or field not in ("loaded", "jammed", "ammo", "damage"):
        return None
    old = in_hand(who.in_hand, weapons)
    new = assigned(old, [field], value)
    shown = "shots_left" if field == "loaded" else field
    return evolve(who, weapons=swapped(weapons, new)), getattr(old, shown), getattr(new, shown)
