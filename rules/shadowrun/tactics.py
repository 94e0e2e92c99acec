"""The attacks with which one combatant could hurt another, each with a rough rating for the tactics."""

from collections.abc import Iterator, Mapping
from contextlib import suppress

from firefight.rules.engine.action import Action
from firefight.rules.engine.attack_options import AttackOption, readying_action, usable_weapons
from firefight.rules.engine.resolve import verbs_of
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import Scene
from firefight.rules.engine.verbs import Draft
from firefight.rules.fight.battlefield import ARMS_LENGTH, distance, within
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import Term, total
from firefight.rules.fight.timeline import paying_turn
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.values import changed
from firefight.rules.shadowrun.checks import battlefield
from firefight.rules.shadowrun.checks.odds import chance_of_a_die
from firefight.rules.shadowrun.checks.options import Effort, Options
from firefight.rules.shadowrun.checks.phases import COMPLEX
from firefight.rules.shadowrun.checks.success_test import diceless, skill_term
from firefight.rules.shadowrun.combat.damage_resistance import brace
from firefight.rules.shadowrun.combat.melee import parrying_weapon
from firefight.rules.shadowrun.combat.ranged import against_armor, aimed, burst, gunner_of, loaded_with, recoil
from firefight.rules.shadowrun.combat.weapons import means_of, wielded
from firefight.rules.shadowrun.matrix import persona
from firefight.rules.shadowrun.sheet import tables
from firefight.rules.shadowrun.sheet.awakened import Spell
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import wound_modifier
from firefight.rules.shadowrun.sheet.damage_codes import DEADLY, Damage, Means, level_of
from firefight.rules.shadowrun.sheet.gear import Weapon
from firefight.rules.shadowrun.sheet.pools import Pool, pool_left, pool_size, usual_dice

_NEXT_TO_NOTHING = 0.01
"""What an attack is worth that should do nothing, so that someone with no better one still tries."""
_A_FAIR_SHOT = 0.5
"""The fewest successes, on average, that are worth standing still for."""


def readied(who: Sheet) -> Sheet:
    """The tactics resist with the usual pool dice. A mook whose sheet puts the pool into attacks keeps none back."""
    return who if who.attack_pool and not who.crew else changed(who, resist_pool=usual_dice(who, "resist"))


def attack_options(scene: ShadowrunScene, who: Sheet, target: Sheet) -> Iterator[AttackOption]:
    """Grenades are left out, since they need a GM's eye for who else is near."""
    turn, metres = paying_turn(who), distance(scene.encounter, who, target)
    left = rules_of(scene.encounter).actions_left(turn) if turn else COMPLEX
    if left <= 0:
        return
    armed, weapons = False, usable_weapons(scene.encounter, who)
    for weapon in weapons:
        if not (weapon.melee or weapon.is_blast):
            armed = True
            with suppress(Refusal):
                yield from _shots(scene, who, weapon, target, metres, left)
    if left == COMPLEX and not who.vehicle:
        blades = [weapon for weapon in weapons if weapon.melee]
        fists = [who.bare_hands] if not (armed or blades) or "unarmed_combat" in who.skills else []
        yield from (_blow(scene, who, weapon, target) for weapon in (*blades, *fists))
        yield from (_spell(scene, who, spell, target) for spell in who.spells if _is_safe(scene, who, spell, target))


def effort_in_the_net(encounter: Encounter, who: Sheet, action: Action) -> Mapping[str, str] | None:
    """All of the Hacking Pool that the test allows. With no attack utility, IC is left alone."""
    draft = Draft(encounter, who, action.args)
    if draft.combatants("system") and not persona.utility(who, "attack"):
        return None
    most = verbs_of(encounter.rules)["hack"].param("pool").most
    return {"pool": str(most(draft))} if most else {}


def _scored(scene: ShadowrunScene, dice: int, tn: int) -> float:
    return dice * chance_of_a_die(max(2, tn)) if scene.settings.tests == "dice" else diceless(dice, max(2, tn))


def _boxes(scene: ShadowrunScene, level: float) -> float:
    """Interpolate the boxes for a fractional damage level."""
    whole, part = divmod(max(0.0, min(level, DEADLY)), 1)
    low, high = (scene.settings.boxes[min(int(whole) + more, DEADLY)] for more in (0, 1))
    return low + part * (high - low)


def _harm(scene: ShadowrunScene, successes: float, damage: Damage, armor: Term, means: Means, target: Sheet) -> float:
    damage, resistance = brace(scene, target, damage, armor, means, Effort())
    if not damage.level:
        return 0
    resisted = _scored(scene, resistance.dice, resistance.tn)
    return max(_NEXT_TO_NOTHING, min(1.0, successes) * _boxes(scene, damage.level + (successes - resisted) / 2))


def _pool(scene: ShadowrunScene, who: Sheet, pool: Pool, dice: int, tn: int, actions: int) -> int:
    """The standing choice, or this action's share of what is not kept for defense. With no dice, enough to reach."""
    left = min(pool_left(who, pool), dice)
    kept = (who.resist_pool if pool == "combat" else 0) or pool_size(who, pool) // 2
    share = who.attack_pool if who.attack_pool and pool == "combat" else -((kept - pool_left(who, pool)) // actions)
    needed = 0 if scene.settings.tests == "dice" or who.fallback == "roll" else tn - dice
    return 0 if needed > left else max(0, min(left, max(share, needed)))


def _shots(
    scene: ShadowrunScene, who: Sheet, weapon: Weapon, target: Sheet, metres: int | None, left: int
) -> Iterator[AttackOption]:
    ends, gunner = battlefield.band_ends(who, weapon), gunner_of(scene, who)
    reach = ends[-1] if ends else None
    scratch: ShadowrunScene = Scene(scene.encounter, scene.cup, unread=True)
    hard_to_hit = (*battlefield.exposure(scene, target, "shot"), battlefield.faster_target(scene, who, target))
    test = aimed(scratch, who, weapon, Options(), metres and min(metres, int(reach or metres)), *hard_to_hit, at=target)
    most_pool, fair_within = test.stake.dice + test.stake.spare, None
    if ends and metres and _scored(scene, test.own + most_pool, test.tn) < _A_FAIR_SHOT:
        close = aimed(scratch, who, weapon, Options(), int(ends[0]), *hard_to_hit, at=target)
        fair_within = int(ends[0]) if _scored(scene, test.own + most_pool, close.tn) >= _A_FAIR_SHOT else None
    damage, armor = against_armor(wielded(who, weapon), loaded_with(scene, weapon), target)
    shot = means_of(who, weapon, "shot", damage.power, 0)
    rounds_in_it = weapon.shots_left or weapon.shots or tables.MOST_ROUNDS
    modes = {
        "single": 1
        if "SA" in weapon.modes or not weapon.modes or ("SS" in weapon.modes and not who.shots_fired)
        else 0,
        "burst": min(3, max(2, rounds_in_it)) if "BF" in weapon.modes else 0,
        "auto": min(3 + weapon.compensation, tables.MOST_ROUNDS) if "FA" in weapon.modes and left == COMPLEX else 0,
    }
    for mode, rounds in modes.items():
        if 0 < rounds <= rounds_in_it:
            actions, tn = 1 if mode == "auto" else left, test.tn + recoil(who, weapon, mode, rounds)
            pool = min(_pool(scene, gunner, "combat", test.own, tn, actions), most_pool)
            harm = _harm(scene, _scored(scene, test.own + pool, tn), burst(damage, rounds), armor, shot, target)
            args = {"weapon": weapon.name, "pool": str(pool), "mode": mode, "bullets": str(rounds)}
            means = weapon.name + (f", {rounds} rounds" if rounds > 1 else "") + (f", pool {pool}" if pool else "")
            yield AttackOption(means, harm * actions, args, "attack", reach, readying_action(who, weapon), fair_within)


def _blow(scene: ShadowrunScene, who: Sheet, weapon: Weapon, target: Sheet) -> AttackOption:
    guard = parrying_weapon(target)
    edge = (weapon.reach or 0) - (guard.reach or 0)
    skill, tn = (
        skill_term(who, weapon.skill).value,
        scene.settings.modifier("melee")
        + wound_modifier(who)
        - edge
        + total(battlefield.sight_of(scene, who, target, melee=True)),
    )
    pool = _pool(scene, who, "combat", skill, tn, 1)
    parry = _scored(
        scene, skill_term(target, guard.skill).value, scene.settings.modifier("melee") + wound_modifier(target) + edge
    )
    damage, armor = wielded(who, weapon), Term("impact", target.impact)
    blow = means_of(who, weapon, "melee", damage.power, 0)
    harm = _harm(scene, _scored(scene, skill + pool, tn) - parry, damage, armor, blow, target)
    means = weapon.name + (f", pool {pool}" if pool else "")
    return AttackOption(
        means, harm, {"weapon": weapon.name, "pool": str(pool)}, "attack", ARMS_LENGTH, readying_action(who, weapon)
    )


def _is_safe(scene: ShadowrunScene, who: Sheet, spell: Spell, target: Sheet) -> bool:
    """The tactics cast only combat spells that would catch no friend."""
    if spell.kind != "combat" or "magic" not in who.stats or target.vehicle:
        return False
    near = within(scene.encounter, target.place, who.stat("magic")) if spell.area and target.place else ()
    return all(one.side != who.side for one in near)


def _spell(scene: ShadowrunScene, who: Sheet, spell: Spell, target: Sheet) -> AttackOption:
    """The rest of the Magic Pool resists the drain, and the expected drain lowers the spell's rating."""
    resisting = target.boosted(spell.target)
    tn = resisting + wound_modifier(who)
    pool = min(_pool(scene, who, "magic", spell.force, tn, 1), who.boosted("magic"))
    for_drain, cast = min(pool_left(who, "magic") - pool, who.boosted("magic")), _scored(scene, spell.force + pool, tn)
    net = cast - _scored(scene, resisting, spell.force)
    harm = min(1.0, cast) * _boxes(scene, level_of(spell.damage) + net / 2) if net >= 0 else 0
    soaked = _scored(scene, who.boosted("willpower") + for_drain, spell.force // 2 + spell.drain_modifier)
    harm = max(_NEXT_TO_NOTHING / 2, harm - _boxes(scene, level_of(spell.drain) - soaked / 2) / 2)
    args = {"spell": spell.name, "pool": str(pool), "drain-pool": str(for_drain)}
    return AttackOption(spell.name + (f", pool {pool}" if pool else ""), harm, args, "cast")
