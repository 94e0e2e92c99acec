"""What every attack with a weapon starts from."""

from firefight.rules.commands import weapons
from firefight.rules.engine.attacking import named_terms
from firefight.rules.fight.report import Term
from firefight.rules.fight.weapons import after_firing, swapped
from firefight.rules.shadowrun.damage_codes import Damage, one_code
from firefight.rules.shadowrun.options import Options
from firefight.rules.shadowrun.sheet import ShadowrunScene, Sheet, Weapon

SIGHTS = ("smartlink", "smart_goggles", "laser")


def wielded(who: Sheet, weapon: Weapon) -> Damage:
    """The weapon's damage, with the wielder's Strength in it."""
    code = one_code(weapon.damage)
    return code._replace(power=code.power + who.boosted("strength"), strength=False) if code.strength else code


def fittings(scene: ShadowrunScene, weapon: Weapon, options: Options) -> tuple[Term, ...]:
    """The weapon's own modifiers, such as a smartlink. One that the command names too counts once."""
    counting = _with_the_best_sight(scene, [*options.named, *weapon.modifiers])
    return named_terms(scene.settings.all_modifiers, *(name for name in counting if name not in options.named))


def circumstances(scene: ShadowrunScene, options: Options, weapon: Weapon | None = None) -> tuple[Term, ...]:
    counting = _with_the_best_sight(scene, [*options.named, *(weapon.modifiers if weapon else ())])
    return named_terms(scene.settings.all_modifiers, *(name for name in counting if name in options.named))


def _with_the_best_sight(scene: ShadowrunScene, names: list[str]) -> list[str]:
    """A smartlink, goggles and a laser do not add up."""
    best = min((name for name in names if name in SIGHTS), key=scene.settings.all_modifiers.__getitem__, default="")
    return [name for name in names if name == best or name not in SIGHTS]


def use(scene: ShadowrunScene, who: Sheet, weapon: Weapon, bullets: int = 1) -> None:
    """Spend the shots, and any aim."""
    scene.change(who, weapons=swapped(who.weapons, after_firing(who, weapon, bullets)), aim=0)
    if not weapon.melee:
        scene.score("shots", bullets, who)


def take_in_hand(scene: ShadowrunScene, who: Sheet, weapon: Weapon) -> None:
    if weapon in who.weapons:
        scene.change(who, in_hand="" if weapon == who.weapons[0] else weapon.name)


def reload(scene: ShadowrunScene, who: Sheet, weapon: str = "", ammo: str = "") -> None:
    weapons.reload(scene, who, who.weapons, who.weapon(weapon), ammo)
