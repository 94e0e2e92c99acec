"""The ways in which one combatant could hurt another, each with a rough rating for the tactics."""

from collections.abc import Iterator
from contextlib import suppress

from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import Scene
from firefight.rules.engine.ways import Way
from firefight.rules.fight.field import ARMS_LENGTH, distance, within
from firefight.rules.fight.timeline import paying_turn
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.values import changed
from firefight.rules.shadowrun import field, tables
from firefight.rules.shadowrun.awakened import Spell
from firefight.rules.shadowrun.combat.blasts import explodes
from firefight.rules.shadowrun.combat.ranged import against_armor, aimed, burst, gunner_of, recoil
from firefight.rules.shadowrun.combat.weapons import wielded
from firefight.rules.shadowrun.condition_monitors import wound_modifier
from firefight.rules.shadowrun.damage_codes import BOXES, DEADLY, Damage, level_of
from firefight.rules.shadowrun.gear import Weapon
from firefight.rules.shadowrun.odds import chance_of_a_die
from firefight.rules.shadowrun.options import Options
from firefight.rules.shadowrun.phases import COMPLEX
from firefight.rules.shadowrun.pools import Pool, pool_left, pool_size, usual_dice
from firefight.rules.shadowrun.sheet import ShadowrunScene, Sheet
from firefight.rules.shadowrun.success_test import diceless, skill_term

_MELEE_TN = 4
_A_LONG_SHOT = 0.01
"""What an attack is worth that should do nothing, so that someone with no better one still tries."""


def readied(who: Sheet) -> Sheet:
    """Played out, everyone gives the usual answer. A mook whose sheet puts the pool into attacks keeps none back."""
    return who if who.attack_pool and not who.crew else changed(who, resist_pool=usual_dice(who, "resist"))


def ways(scene: ShadowrunScene, who: Sheet, target: Sheet) -> Iterator[Way]:
    """Grenades are left out, since they need a GM's eye for who else is near."""
    turn, metres = paying_turn(who), distance(who, target)
    left = rules_of(scene.encounter).actions_left(turn) if turn else COMPLEX
    if left <= 0:
        return
    armed = False
    for weapon in who.weapons:
        if not (weapon.melee or explodes(weapon)):
            armed = True
            with suppress(Refusal):
                yield from _shots(scene, who, weapon, target, metres, left)
    if left == COMPLEX and not who.vehicle:
        blades = [weapon for weapon in who.weapons if weapon.melee]
        fists = [who.bare_hands] if not (armed or blades) or "unarmed_combat" in who.skills else []
        yield from (_blow(scene, who, weapon, target) for weapon in (*blades, *fists))
        yield from (_spell(scene, who, spell, target) for spell in who.spells if _is_safe(scene, who, spell, target))


def _scored(scene: ShadowrunScene, dice: int, tn: int) -> float:
    return dice * chance_of_a_die(max(2, tn)) if scene.settings.tests == "dice" else diceless(dice, max(2, tn))


def _boxes(level: float) -> float:
    """Between two levels, in proportion."""
    whole, part = divmod(max(0.0, min(level, DEADLY)), 1)
    return BOXES[int(whole)] + part * (BOXES[min(int(whole) + 1, DEADLY)] - BOXES[int(whole)])


def _harm(scene: ShadowrunScene, successes: float, damage: Damage, armor: int, target: Sheet) -> float:
    resisted = _scored(
        scene, target.boosted("body") + min(target.resist_pool or 0, pool_left(target, "combat")), damage.power - armor
    )
    return max(_A_LONG_SHOT, min(1.0, successes) * _boxes(damage.level + (successes - resisted) / 2))


def _pool(scene: ShadowrunScene, who: Sheet, pool: Pool, dice: int, tn: int, actions: int) -> int:
    """The standing choice, or this action's share of what is not kept for defense. With no dice, enough to reach."""
    left = min(pool_left(who, pool), dice)
    kept = (who.resist_pool if pool == "combat" else 0) or pool_size(who, pool) // 2
    share = who.attack_pool if who.attack_pool and pool == "combat" else -((kept - pool_left(who, pool)) // actions)
    needed = tn - dice if scene.settings.tests != "dice" and tn - dice <= left else 0
    return max(0, min(left, max(share, needed)))


def _shots(
    scene: ShadowrunScene, who: Sheet, weapon: Weapon, target: Sheet, metres: int | None, left: int
) -> Iterator[Way]:
    ends, gunner = field.band_ends(who, weapon), gunner_of(scene, who)
    reach = ends[-1] if ends else None
    scratch: ShadowrunScene = Scene(scene.encounter, scene.cup, unread=True)
    test = aimed(scratch, who, weapon, Options(), metres and min(metres, int(reach or metres)), at=target)
    damage, armor = against_armor(wielded(who, weapon), scene.settings.all_ammunition[weapon.ammo], target)
    rounds_in_it = weapon.left or weapon.shots or tables.MOST_ROUNDS
    modes = {
        "single": 1 * ("SA" in weapon.modes or not weapon.modes or ("SS" in weapon.modes and not who.shots_fired)),
        "burst": 3 * ("BF" in weapon.modes),
        "auto": min(3 + weapon.compensation, tables.MOST_ROUNDS) * ("FA" in weapon.modes and left == COMPLEX),
    }
    for mode, rounds in modes.items():
        if 0 < rounds <= rounds_in_it:
            actions, tn = 1 if mode == "auto" else left, test.tn + recoil(who, weapon, mode, rounds)
            pool = min(_pool(scene, gunner, "combat", test.own, tn, actions), test.stake.dice + test.stake.spare)
            harm = _harm(scene, _scored(scene, test.own + pool, tn), burst(damage, rounds), armor.value, target)
            options = {"weapon": weapon.name, "pool": pool, "mode": mode, "bullets": rounds}
            means = weapon.name + f", {rounds} rounds" * (rounds > 1) + f", pool {pool}" * bool(pool)
            yield Way(means, harm * actions, options, reach=reach, first="reload" * (weapon.left == 0))


def _blow(scene: ShadowrunScene, who: Sheet, weapon: Weapon, target: Sheet) -> Way:
    skill, tn = skill_term(who, weapon.skill).value, _MELEE_TN + wound_modifier(who) - (weapon.reach or 0)
    pool = _pool(scene, who, "combat", skill, tn, 1)
    parry = _scored(scene, skill_term(target, target.bare_hands.skill).value, _MELEE_TN + wound_modifier(target))
    harm = _harm(scene, _scored(scene, skill + pool, tn) - parry, wielded(who, weapon), target.impact, target)
    means = weapon.name + f", pool {pool}" * bool(pool)
    return Way(means, harm, {"weapon": weapon.name, "pool": pool}, reach=ARMS_LENGTH)


def _is_safe(scene: ShadowrunScene, who: Sheet, spell: Spell, target: Sheet) -> bool:
    """A combat spell that would catch no friend."""
    if spell.kind != "combat" or "magic" not in who.stats:
        return False
    near = (
        within(scene.encounter, target.position, who.stat("magic"))
        if spell.area and target.position is not None
        else ()
    )
    return all(one.side != who.side for one in near)


def _spell(scene: ShadowrunScene, who: Sheet, spell: Spell, target: Sheet) -> Way:
    """What is not put into the spell goes against its drain, which counts against it."""
    resisting = target.boosted(spell.target)
    tn = resisting + wound_modifier(who)
    pool = min(_pool(scene, who, "magic", spell.force, tn, 1), who.boosted("magic"))
    for_drain, cast = pool_left(who, "magic") - pool, _scored(scene, spell.force + pool, tn)
    net = cast - _scored(scene, resisting, spell.force)
    harm = min(1.0, cast) * _boxes(level_of(spell.damage) + net / 2) * (net >= 0)
    soaked = _scored(scene, who.boosted("willpower") + for_drain, spell.force // 2 + spell.drain_modifier)
    harm = max(_A_LONG_SHOT / 2, harm - _boxes(level_of(spell.drain) - soaked / 2) / 2)
    options = {"spell": spell.name, "pool": pool, "drain_pool": for_drain}
    return Way(spell.name + f", pool {pool}" * bool(pool), harm, options, "cast")
