"""What can be done with a weapon in any game, besides attacking."""

from typing import Any, cast

from attrs import evolve

from firefight.rules.commands.params import AMMO, GUN, WEAPON
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene, C
from firefight.rules.engine.verbs import GEAR, WHO, Draft, ToPlayers, Verb
from firefight.rules.fight.belongings import fallen_from
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.weapons import BaseWeapon, in_hand, reloaded, swapped
from firefight.rules.schema.errors import Refusal, Unable
from firefight.rules.schema.paths import assigned
from firefight.rules.schema.words import joined, listed, spoken


def reload(scene: AnyScene, who: Any, weapon: str = "", ammo: str = "") -> None:
    gun = who.weapon(weapon)
    if not gun.shots:
        raise Refusal(f"{who.name}'s {gun.name} holds no shots. Name a gun with weapon=.")
    if gun.is_thrown:
        raise Refusal(
            f'A reload brings no {gun.name} back. Take one from someone, or use: recover "{who.name}" supplies'
        )
    if gun.dropped:
        scene.cannot(f"{who.name}'s {gun.name} is on the ground", "Use pick-up first")
    is_counted = (ammo or gun.ammo) not in scene.settings.unlimited_ammunition
    full = reloaded(gun, _clip_for(who, gun, ammo) if is_counted else ammo or gun.ammo, is_counted=is_counted)
    loaded = joined(f"{full.magazine()} {spoken(full.ammo)}", bool(full.clips) and f"leaving {full.spares_text()}")
    scene.headline(f"{who.name} reloads the {gun.name}", outcome=loaded)
    rules_of(scene.encounter).spend_action(scene, who)
    scene.change(who, weapons=swapped(who.weapons, full))
    scene.tell(f"{who.name} reloads", who)


def _clip_for(who: Combatant, gun: BaseWeapon, wanted: str) -> str:
    """The kind that is asked for, or else the kind that is in the gun, or else any that is left."""
    if not gun.clips:
        return wanted or gun.ammo
    spares = gun.spares
    kind = wanted or next((kind for kind in (gun.ammo, *spares) if kind in spares), "")
    if kind not in spares:
        remedy = (
            f"Load {listed(map(spoken, spares), 'or')}" if spares else "Take some from someone, or use another weapon"
        )
        raise Unable(f"{who.name} has no {spoken(kind) + ' ' if kind else ''}clip left for the {gun.name}. {remedy}.")
    if kind == gun.ammo and spares[kind] <= (gun.shots_left or 0):
        raise Unable(f"{who.name} has no clip that is fuller than the one in the {gun.name}. Use it as it is.")
    return kind


def drop_weapon(scene: AnyScene, who: Any, weapon: str = "") -> None:
    """It takes no action, and the weapon lies where they stand."""
    held = who.weapon(weapon)
    if held not in who.weapons or held.dropped:
        raise Refusal(f"{who.name} is not holding {'the ' + held.name if held.dropped else 'a weapon'}. Name another.")
    if held.built_in:
        raise Refusal(f"{who.name} cannot drop the {held.name}, which is built in. Name another weapon.")
    scene.headline(f"{who.name} drops the {held.name}")
    other = next((one.name for one in who.weapons if not (one is held or one.dropped or one.is_blast)), "")
    scene.change(
        who,
        weapons=swapped(who.weapons, fallen_from(who, held)),
        in_hand=other if who.weapon() == held else who.in_hand,
    )
    scene.tell(f"{who.name} drops a weapon", who)


def held_weapons(draft: Draft) -> list[str]:
    return [one.name for one in draft.who.weapons if not (one.dropped or one.built_in)] if draft.who else []


def _wants_reloading(draft: Draft) -> bool:
    return draft.weapon.can_be_reloaded and (
        draft.weapon.shots_left != draft.weapon.shots or len(draft.weapon.spares) > 1
    )


def _not_carried(draft: Draft) -> list[str]:
    gun = draft.weapon if draft.who else None
    settings = cast(Any, draft.encounter.settings)
    counted_kinds = (name for name in settings.all_ammunition if name not in settings.unlimited_ammunition)
    return [kind for kind in counted_kinds if kind not in gun.spares] if gun and gun.clips else []


_OFFER = ToPlayers("Reload: {}", ("ammo",), "weapon", _wants_reloading, or_another="ammo", rank=3)
_AMMO = AMMO._replace(useless=_not_carried)
RELOAD = Verb(
    "reload",
    "Fill a gun, from its spare clips if it has any",
    reload,
    (WHO, GUN, _AMMO),
    "R",
    offers=(_OFFER,),
    unhurried=True,
)
_DROPPED = WEAPON._replace(place="optional", options=held_weapons)
DROP = Verb(
    "drop",
    "Drop a weapon",
    drop_weapon,
    (WHO, _DROPPED),
    "",
    GEAR,
    offers=(ToPlayers("Drop a weapon", ("weapon",), rank=6),),
)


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
