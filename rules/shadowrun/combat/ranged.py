"""Shooting: the attacker's successes are netted against the target's resistance."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from firefight.rules.engine.attacking import warn_of_targets
from firefight.rules.fight.field import distance
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.fight.weapons import bullet_shares, shares
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted
from firefight.rules.shadowrun import attack_log, field, previews, tables
from firefight.rules.shadowrun.combat.damage_resistance import resistance
from firefight.rules.shadowrun.combat.weapons import circumstances, fittings, take_in_hand, use, wielded
from firefight.rules.shadowrun.condition_monitors import hindrances, inflict
from firefight.rules.shadowrun.damage_codes import MISS, Damage, raised, staged
from firefight.rules.shadowrun.options import Options, warn_of_unused
from firefight.rules.shadowrun.phases import COMPLEX, SIMPLE, spend_action
from firefight.rules.shadowrun.pools import stake
from firefight.rules.shadowrun.sheet import Ammunition, ShadowrunScene, Sheet, Weapon
from firefight.rules.shadowrun.success_test import Result, Test, allow, skill_term, take

ROUNDS = {"single": (1, 1), "burst": (2, 3), "auto": (3, tables.MOST_ROUNDS)}
MARKINGS = {"single": "SS|SA", "burst": "BF", "auto": "FA"}


def fire_mode(options: Options) -> tuple[str, int]:
    """Three bullets are a burst unless told otherwise, and more are full auto."""
    bullets = options.bullets or ROUNDS[options.mode or "single"][1]
    mode = options.mode or next(mode for mode, (_, most) in ROUNDS.items() if bullets <= most)
    fewest, most = ROUNDS[mode]
    if not fewest <= bullets <= most:
        raise Refusal(
            f"mode={mode} cannot fire {counted(bullets, 'round')}. Fire 2 or 3 as a burst, or 3 to 10 on full auto."
        )
    return mode, bullets


def recoil(who: Sheet, weapon: Weapon, mode: str, rounds: int) -> int:
    """+1 for a second single shot; for automatic fire, every round so fired in this phase."""
    points = who.shots_fired if mode == "single" else who.rounds_fired + rounds
    return max(0, points - weapon.compensation) * (2 if weapon.heavy else 1)


def burst(code: Damage, rounds: int) -> Damage:
    """+1 Power a round, and a level for each full 3."""
    return code._replace(power=code.power + rounds, level=raised(code.level, rounds // 3)) if rounds > 1 else code


def against_armor(code: Damage, ammo: Ammunition, target: Sheet) -> tuple[Damage, Term]:
    """The damage that one round does to this target, and the armor that counts against it."""
    kind = "flechette" if code.flechette and ammo.armor == "ballistic" else ammo.armor
    armor = {
        "ballistic": Term("ballistic", target.ballistic),
        "half-ballistic": Term("half ballistic", target.ballistic // 2),
        "impact": Term("impact", target.impact),
        "flechette": Term("armor", max(target.ballistic, 2 * target.impact)),
    }[kind]
    level = code.level
    if kind == "flechette":
        # A code such as 9S(f) has the level against the unarmored written in already.
        level = raised(level, (0 if armor.value else 1) - code.flechette)
    return Damage(code.power + ammo.power, level, code.stun or ammo.stun), armor


def shot_level(base: int, attack: Result, resist: Result) -> int:
    """The shot goes wide if it scores nothing, or if the target's pool by itself outscores it."""
    if not attack.successes or resist.from_pool > attack.successes:
        return MISS
    return staged(base, attack.successes - resist.successes)


def aimed(scene: ShadowrunScene, who: Sheet, weapon: Weapon, options: Options, metres: int | None, *more: Term) -> Test:
    """Skill + pool against the range and its modifiers."""
    skill = skill_term(who, weapon.skill)
    against = (
        field.range_term(scene, who, weapon, options.range, metres),
        *fittings(scene, weapon, options),
        *nonzero(Term("aim", -min(who.aim, skill.value // 2)), *more, field.foes_at_hand(scene.encounter, who)),
        *(() if "blind" in options.named else field.visibility(scene.encounter, who)),
        *hindrances(who, "attack", "shot", weapon.skill, named=options.named),
    )
    staked = stake(who, "combat", options.own.pool, who.attack_pool, skill)
    return options.own.test(who, "attack", who.name, skill, against, staked, circumstances(scene, options, weapon))


class Shot(NamedTuple):
    """The rounds meant for one target."""

    target: Sheet
    attack: Test
    resist: Test
    damage: Damage


def shoot(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], options: Options) -> None:
    weapon, (mode, bullets) = who.weapon(options.weapon), fire_mode(options)
    rounds = bullet_shares(bullets, len(targets))
    headline = attack_log.opening(scene, who, targets, weapon.name, bullets)
    warn_of_targets(scene, who, targets)
    _warn(scene, weapon, mode, options)
    use(scene, who, weapon, bullets)
    take_in_hand(scene, who, weapon)
    spend_action(scene, who, COMPLEX if mode == "auto" else SIMPLE)

    shots = [_shot(scene, who, target, options, mode, rounds, index) for index, target in enumerate(targets)]
    allow(scene, shots[0].attack, *(shot.resist for shot in shots))
    previews.foresee(scene, [previews.of_shot(shot.attack, shot.resist, shot.damage, shot_level) for shot in shots])
    attack_log.closing(scene, headline, targets, [_fire(scene, who, shot) for shot in shots])
    _build_up_recoil(scene, who, mode, bullets)


def _shot(
    scene: ShadowrunScene, who: Sheet, target: Sheet, options: Options, mode: str, rounds: Sequence[int], index: int
) -> Shot:
    """Several targets share the rounds and the pool. Karma goes to the first."""
    weapon = who.weapon(options.weapon)
    attack = aimed(
        scene,
        who,
        weapon,
        options,
        distance(who, target),
        *field.exposure(scene, target, "shot", options.named, options.cover),
        Term("recoil", recoil(who, weapon, mode, sum(rounds[: index + 1]))),
        Term("further target", tables.FURTHER_TARGET * index),
        Term("called", tables.CALLED_SHOT * options.called),
    )
    if len(rounds) > 1:
        share = attack.stake._replace(dice=shares(attack.stake.dice, len(rounds))[index], spare=0)
        attack = attack._replace(stake=share, karma=0 if index else attack.karma)
    damage, armor = against_armor(wielded(who, weapon), scene.settings.all_ammunition[weapon.ammo], target)
    damage = burst(damage._replace(level=raised(damage.level, options.called)), rounds[index])
    return Shot(target, attack, resistance(target, damage, armor, options.resist)._replace(pool_apart=True), damage)


def _fire(scene: ShadowrunScene, who: Sheet, shot: Shot) -> str:
    """The target resists only a shot that has scored."""
    scored = take(scene, shot.attack)
    resisted = take(scene, shot.resist) if scored.successes else Result(0)
    level = shot_level(shot.damage.level, scored, resisted)
    word = attack_log.shot(scene, who, shot.target, scored, resisted, shot.damage.level, level)
    return word if level == MISS else f"{word}, {inflict(scene, shot.target, level, stun=shot.damage.stun, by=who)}"


def _build_up_recoil(scene: ShadowrunScene, who: Sheet, mode: str, bullets: int) -> None:
    if scene.encounter.round and mode == "single":
        scene.change(who, shots_fired=who.shots_fired + 1)
    elif scene.encounter.round:
        scene.change(who, rounds_fired=who.rounds_fired + bullets)


def _warn(scene: ShadowrunScene, weapon: Weapon, mode: str, options: Options) -> None:
    warn_of_unused(scene, options, "a shot", "distance", "defense")
    if weapon.modes and not re.search(MARKINGS[mode], weapon.modes):
        scene.warn(f"The {weapon.name} fires only {weapon.modes}")


def aim(scene: ShadowrunScene, who: Sheet) -> None:
    weapon = who.weapon()
    most = who.skills.get(weapon.skill, 0) // 2
    steadied = min(who.aim + 1, most)
    scene.headline(f"{who.name} aims", outcome=f"{-steadied} on the next shot")
    if who.aim >= most:
        scene.warn(f"Aiming counts up to half the skill, which is {most}")
    if weapon.melee:
        scene.warn(f"Aiming does nothing for the {weapon.name} in hand")
    spend_action(scene, who)
    scene.change(who, aim=steadied)
    scene.tell(f"{who.name} takes aim", who)
