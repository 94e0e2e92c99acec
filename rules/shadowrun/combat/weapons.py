"""What every attack with a weapon starts from."""

from typing import Any, Literal

from firefight.rules.commands.params import range_param
from firefight.rules.engine.attacking import named_terms
from firefight.rules.engine.verbs import Draft, Param
from firefight.rules.fight.house import Facts
from firefight.rules.fight.report import Term
from firefight.rules.fight.weapons import after_firing, swapped
from firefight.rules.schema.errors import Unable
from firefight.rules.shadowrun.checks.options import Options
from firefight.rules.shadowrun.checks.params import POOL, payer
from firefight.rules.shadowrun.checks.success_test import Test, skill_term, stat_term
from firefight.rules.shadowrun.sheet import tables
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.damage_codes import Damage, Means, one_code
from firefight.rules.shadowrun.sheet.gear import UNARMED, Weapon
from firefight.rules.shadowrun.sheet.pools import NO_STAKE, pool_left

SIGHTS = ("smartlink", "smart_goggles", "laser")


def wielded(who: Sheet, weapon: Weapon) -> Damage:
    code = one_code(weapon.damage)
    return code._replace(power=code.power + who.boosted("strength"), strength=False) if code.strength else code


def is_magical(who: Sheet, weapon: Weapon) -> bool:
    """A weapon focus, killing hands and a spirit's own blow count as magical."""
    bare = weapon.name == UNARMED.name and bool(who.spirit or who.powers_of("killing-hands"))
    return bare or (weapon.melee and who.focus_dice("weapon", weapon.name) > 0)


def facts_of(who: Sheet, weapon: Weapon, **known: Any) -> Facts:
    return {"attacker": who, "weapon": weapon, "ammo": weapon.ammo, "is_melee": weapon.melee, "bullets": 1, **known}


def means_of(
    who: Sheet, weapon: Weapon, kind: Literal["shot", "blast", "melee"], power: int, knockdown: int, **known: Any
) -> Means:
    return Means(
        kind,
        power,
        knockdown,
        is_magical(who, weapon),
        weapon.substance or "",
        weapon.anti_vehicle,
        facts_of(who, weapon, **known),
    )


def against_spirits(test: Test, who: Sheet, weapon: Weapon, target: Sheet) -> Test:
    """Whoever turns a mundane weapon on a manifest spirit tests Willpower, with no pool."""
    if not target.spirit or is_magical(who, weapon):
        return test
    if target.only_astral:
        raise Unable(f"{target.name} is astral, and no mundane weapon can touch it. Use a spell, banish, or go astral.")
    assert isinstance(test.who, Sheet)
    return test._replace(base=stat_term(test.who, "willpower"), stake=NO_STAKE, helps=())


def fittings(scene: ShadowrunScene, weapon: Weapon, options: Options) -> tuple[Term, ...]:
    """The weapon's own modifiers, such as a smartlink. One that the command names too counts once."""
    counting = _with_the_best_sight(scene, [*options.named, *weapon.modifiers])
    return _terms(scene, weapon, [name for name in counting if name not in options.named])


def circumstances(scene: ShadowrunScene, options: Options, weapon: Weapon | None = None) -> tuple[Term, ...]:
    counting = _with_the_best_sight(scene, [*options.named, *(weapon.modifiers if weapon else ())])
    return _terms(scene, weapon, [name for name in counting if name in options.named])


def _terms(scene: ShadowrunScene, weapon: Weapon | None, names: list[str]) -> tuple[Term, ...]:
    """For a gun that fires shot, a smartlink gives only -1, and other sights give nothing."""
    with_shot = dict.fromkeys(SIGHTS, 0) | {"smartlink": -1} if weapon and weapon.choke else {}
    return named_terms({**scene.settings.all_modifiers, **with_shot}, *names)


def _with_the_best_sight(scene: ShadowrunScene, names: list[str]) -> list[str]:
    """A smartlink, goggles and a laser do not add up."""
    best = min((name for name in names if name in SIGHTS), key=scene.settings.all_modifiers.__getitem__, default="")
    return [name for name in names if name == best or name not in SIGHTS]


def use(scene: ShadowrunScene, who: Sheet, weapon: Weapon, bullets: int = 1) -> None:
    if who.only_astral:
        raise Unable(f"{who.name} is astral, and can only fight those who are open to it. Use project or manifest.")
    scene.change(who, weapons=swapped(who.weapons, after_firing(who.name, weapon, bullets)), aim=0)
    if not weapon.melee:
        scene.score("shots", bullets, who)


def take_in_hand(scene: ShadowrunScene, who: Sheet, weapon: Weapon) -> None:
    if weapon in who.weapons:
        scene.change(who, in_hand="" if weapon == who.weapons[0] else weapon.name)


def _most_combat_pool(draft: Draft) -> int:
    """A mounted weapon is fired with its driver's pool and Gunnery."""
    who, gunner = draft.who, payer(draft)
    return min(pool_left(gunner, "combat"), skill_term(gunner, "gunnery" if who.vehicle else draft.weapon.skill).value)


COMBAT_POOL = POOL._replace(most=_most_combat_pool)
RANGE = range_param("choice", "the range band", tuple(tables.RANGES))
DISTANCE = Param("distance", "word", "a blast's metres from each target, such as 0,3")
