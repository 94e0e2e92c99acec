"""Shooting: the attacker's successes are netted against the target's resistance."""

import math
import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from firefight.rules.commands.vehicles import at_the_wheel
from firefight.rules.engine import bodies
from firefight.rules.engine.attacking import describe_attack, turn_on
from firefight.rules.engine.verbs import WHO, ToPlayers, Verb
from firefight.rules.fight.battlefield import distance
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.fight.weapons import bullet_shares, shares
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import between
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted, whole_number
from firefight.rules.shadowrun.checks import attack_log, battlefield, previews
from firefight.rules.shadowrun.checks.options import Effort, Options, warn_of_unused
from firefight.rules.shadowrun.checks.phases import COMPLEX, SIMPLE, spend_action
from firefight.rules.shadowrun.checks.success_test import Result, Test, allow, skill_term, take, take_once
from firefight.rules.shadowrun.combat.damage_resistance import brace, soak
from firefight.rules.shadowrun.combat.weapons import (
    against_spirits,
    circumstances,
    facts_of,
    fittings,
    means_of,
    take_in_hand,
    use,
    wielded,
)
from firefight.rules.shadowrun.sheet import tables
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import hindrances, inflict, wound_modifier
from firefight.rules.shadowrun.sheet.damage_codes import MISS, Damage, Means, Staging, raised, staged
from firefight.rules.shadowrun.sheet.gear import Weapon
from firefight.rules.shadowrun.sheet.pools import stake
from firefight.rules.shadowrun.sheet.settings import Ammunition

ROUNDS = {"single": (1, 1), "burst": (2, 3), "auto": (3, tables.MOST_ROUNDS)}
MARKINGS = {"single": "SS|SA", "burst": "BF", "auto": "FA"}


def fire_mode(weapon: Weapon, options: Options) -> tuple[str, int]:
    """Three bullets are a burst unless told otherwise, and more are full auto."""
    bullets = options.bullets or (ROUNDS[options.mode][1] if options.mode else usual_bullets(weapon))
    mode = options.mode or next(mode for mode, (_, most) in ROUNDS.items() if bullets <= most)
    if (
        not options.mode
        and mode == "burst"
        and bullets == 3
        and "FA" in weapon.modes
        and not re.search("BF|SS|SA", weapon.modes)
    ):
        mode = "auto"
    fewest, most = ROUNDS[mode]
    if not fewest <= bullets <= most:
        raise Refusal(
            f"mode={mode} cannot fire {counted(bullets, 'round')}. Fire 2 or 3 as a burst, or 3 to 10 on full auto."
        )
    return mode, bullets


def usual_bullets(weapon: Weapon) -> int:
    """A gun that has no single shot fires a burst."""
    return min(3, weapon.shots_left or 3) if weapon.is_burst_only else 1


def recoil(who: Sheet, weapon: Weapon, mode: str, rounds: int) -> int:
    """A second single shot is at +1. Automatic fire is at +1 for every round so fired in this phase."""
    points = who.shots_fired if mode == "single" else who.rounds_fired + rounds
    return max(0, points - weapon.compensation) * (2 if weapon.heavy else 1)


def burst(code: Damage, rounds: int) -> Damage:
    """A burst adds 1 Power for each round, and a damage level for each full 3 rounds."""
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


def loaded_with(scene: ShadowrunScene, weapon: Weapon) -> Ammunition:
    """Shot counts as flechette."""
    return scene.settings.all_ammunition["flechette" if weapon.choke else weapon.ammo]


def shot_level(base: int, attack: Result, resist: Result) -> int:
    """The shot goes wide if it scores nothing, or if the target's pool by itself outscores it."""
    if not attack.successes or resist.from_pool > attack.successes:
        return MISS
    return staged(base, attack.successes - resist.successes)


def gunner_of(scene: ShadowrunScene, who: Sheet) -> Sheet:
    """A mounted weapon is fired by the driver, or by the autopilot."""
    return scene.now(at_the_wheel(scene.encounter, who)[0]) if who.vehicle else who


def aimed(
    scene: ShadowrunScene,
    who: Sheet,
    weapon: Weapon,
    options: Options,
    metres: int | None,
    *more: Term,
    at: Sheet | None = None,
) -> Test:
    gunner = gunner_of(scene, who)
    skill = skill_term(gunner, "gunnery" if who.vehicle else weapon.skill)
    sight = battlefield.sight_of(scene, who, at) if at else battlefield.visibility(scene.encounter, who)
    band = battlefield.range_term(scene, who, weapon, options.range, metres)
    against = (
        band,
        *fittings(scene, weapon, options),
        *nonzero(Term("aim", -min(who.aim, skill.value // 2)), *more, battlefield.foes_at_hand(scene.encounter, who)),
        *(() if "blind" in options.named else sight),
        *nonzero(Term("vehicle damage", wound_modifier(who) if gunner.id != who.id else 0)),
        *hindrances(gunner, "attack", "shot", weapon.skill, named=options.named),
    )
    staked = stake(gunner, "combat", options.own.pool, gunner.attack_pool, skill)
    test = options.own.test(
        gunner, "attack", gunner.name, skill, against, staked, circumstances(scene, options, weapon)
    )
    known = {"range": band.name.partition(" ")[0], "metres": metres, "attack": "blast" if weapon.is_blast else "shot"}
    test = test._replace(facts=facts_of(who, weapon, target=at, **known))
    return against_spirits(test, who, weapon, at) if at else test


class Shot(NamedTuple):
    """The rounds meant for one target."""

    target: Sheet
    attack: Test
    resist: Test
    damage: Damage
    means: Means
    weapon: Weapon


def shoot(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], options: Options) -> None:
    weapon = who.weapon(options.weapon)
    mode, bullets = fire_mode(weapon, options)
    rounds = [bullets] * len(targets) if weapon.choke else _shared_out(options, bullets, len(targets))
    wasted = (
        _walking_fire(scene, weapon, targets, options) if mode == "auto" and not weapon.choke else [0] * len(targets)
    )
    bullets += sum(wasted)
    headline = attack_log.opening(scene, who, targets, weapon.name, bullets)
    is_loud = not weapon.silenced and weapon.skill in ("firearms", "gunnery")
    turn_on(scene, who, targets, f"the {weapon.name}", loud=is_loud)
    _warn(scene, weapon, mode, options, rounds, sum(wasted))
    use(scene, who, weapon, bullets)
    take_in_hand(scene, who, weapon)
    spend_action(scene, gunner_of(scene, who), COMPLEX if mode == "auto" or who.vehicle else SIMPLE)

    shots = [_shot(scene, who, targets, index, options, mode, rounds, wasted) for index in range(len(targets))]
    allow(scene, shots[0].attack, *(shot.resist for shot in shots))
    if scene.settings.tests != "no-dice":
        bodies.foresee_the_risk(scene, targets[0])
    previews.foresee(scene, [previews.of_shot(shot.attack, shot.resist, shot.damage, shot_level) for shot in shots])
    scored = take_once(scene, [shot.attack for shot in shots]) if weapon.choke else [None] * len(shots)
    attack_log.closing(scene, headline, targets, [_fire(scene, who, *pair) for pair in zip(shots, scored, strict=True)])
    _build_up_recoil(scene, who, mode, bullets)


def _shared_out(options: Options, bullets: int, targets: int) -> Sequence[int]:
    if not options.shares:
        return bullet_shares(bullets, targets)
    given = [whole_number(word) for word in options.shares.split(",")]
    if len(given) != targets or sum(given) != bullets or min(given) < 1:
        raise Refusal(f"shares= needs a number for each of {counted(targets, 'target')}, adding up to {bullets}.")
    return given


def _walking_fire(scene: ShadowrunScene, weapon: Weapon, targets: Sequence[Sheet], options: Options) -> list[int]:
    """The rounds wasted on the way to each target: one a metre, except from a smartgun."""
    smart = {"smartlink", "smart_goggles"} & {*weapon.modifiers, *options.named}
    return [0, *(0 if smart else distance(scene.encounter, one, other) or 0 for one, other in pairwise(targets))]


def _shot(
    scene: ShadowrunScene,
    who: Sheet,
    targets: Sequence[Sheet],
    index: int,
    options: Options,
    mode: str,
    rounds: Sequence[int],
    wasted: Sequence[int],
) -> Shot:
    """Several targets share the rounds and the pool, and Karma goes to the first. A cone of shot covers them all."""
    weapon, target = who.weapon(options.weapon), targets[index]
    further = 0 if weapon.choke else index
    spreads = _spreads(scene, who, target, weapon, options)
    attack = aimed(
        scene,
        who,
        weapon,
        options,
        distance(scene.encounter, who, target),
        *battlefield.exposure(scene, target, "shot", options.named, options.cover),
        battlefield.faster_target(scene, who, target),
        Term("recoil", recoil(who, weapon, mode, sum(rounds[: further + 1]) + sum(wasted[: further + 1]))),
        Term("further target", scene.settings.all_modifiers["further_target"] * further),
        scene.settings.term("called", "called", options.called),
        Term("spread", -spreads),
        at=target,
    )
    attack = attack._replace(facts={**attack.facts, "bullets": rounds[index]})
    if len(rounds) > 1 and not weapon.choke:
        share = attack.stake._replace(dice=shares(attack.stake.dice, len(rounds))[index], spare=0)
        attack = attack._replace(stake=share, karma=0 if index else attack.karma)
    one_round, armor = against_armor(wielded(who, weapon), loaded_with(scene, weapon), target)
    one_round = one_round._replace(
        power=max(0, one_round.power - spreads), level=raised(one_round.level, options.called)
    )
    damage = burst(one_round, rounds[index])
    means = means_of(who, weapon, "shot", one_round.power, damage.power if weapon.ammo == "gel" else damage.power // 2)
    means = means._replace(facts=attack.facts)
    damage, resist = brace(
        scene, target, damage if one_round.power else damage._replace(level=0), armor, means, options.resist
    )
    in_front = nonzero(Term("bodies in front", _in_front(scene, who, targets, index) if weapon.choke else 0))
    return Shot(
        target, attack, resist._replace(pool_apart=True, helps=(*resist.helps, *in_front)), damage, means, weapon
    )


def _spreads(scene: ShadowrunScene, who: Sheet, target: Sheet, weapon: Weapon, options: Options) -> int:
    """Count the times that shot spreads on its way. Each spread takes 1 off the Power and the target number."""
    if not weapon.choke:
        return 0
    metres = (
        between(0, limits.NUMBER)(whole_number(options.distance))
        if options.distance
        else distance(scene.encounter, who, target) or 0
    )
    return max(0, math.ceil(metres / weapon.choke) - 1)


def _in_front(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], index: int) -> int:
    """Count the targets in front of this one, by distance or else by the order in which they were named."""
    metres = [distance(scene.encounter, who, target) for target in targets]
    return index if None in metres else sum((other or 0) < (metres[index] or 0) for other in metres)


def _fire(scene: ShadowrunScene, who: Sheet, shot: Shot, scored: Result | None = None) -> str:
    """The target resists only a shot that has scored."""
    describe_attack(scene, who, [shot.target], f"the {shot.weapon.name}")
    scored = scored or take(scene, shot.attack)
    resisted = take(scene, shot.resist) if scored.successes else Result(0)
    level = shot_level(shot.damage.level, scored, resisted)
    word = attack_log.shot(scene, who, shot.target, scored, resisted, shot.damage.level, level)
    if level != MISS:
        staging = Staging(shot.damage.level, scored.successes, resisted.successes)
        harm = inflict(scene, shot.target, level, stun=shot.damage.stun, by=who, means=shot.means, staging=staging)
        return f"{word}, {harm}"
    if scene.settings.tests != "no-dice" and (hostage := bodies.hostage_hit_by_a_miss(scene, who, shot.target)):
        _hit_the_hostage(scene, who, hostage, shot)
    return word


def _hit_the_hostage(scene: ShadowrunScene, who: Sheet, hostage: Sheet, shot: Shot) -> None:
    """They resist one round, at its base damage."""
    headline, weapon = scene.headline(f"The miss hits {hostage.name}"), shot.weapon
    damage, armor = against_armor(wielded(who, weapon), loaded_with(scene, weapon), hostage)
    damage, resist = brace(scene, hostage, damage, armor, shot.means, Effort())
    scene.conclude(headline, soak(scene, resist, damage, who, shot.means), "wound")


def _build_up_recoil(scene: ShadowrunScene, who: Sheet, mode: str, bullets: int) -> None:
    if scene.encounter.round and mode == "single":
        scene.change(who, shots_fired=who.shots_fired + 1)
    elif scene.encounter.round:
        scene.change(who, rounds_fired=who.rounds_fired + bullets)


def _warn(
    scene: ShadowrunScene, weapon: Weapon, mode: str, options: Options, rounds: Sequence[int], wasted: int
) -> None:
    warn_of_unused(scene, options, "a shot", "defense", *(["distance"] if not weapon.choke else []))
    if wasted:
        scene.say(f"Walking the fire between them wastes {counted(wasted, 'round')}")
    if wasted and sum(rounds) + wasted > tables.MOST_ROUNDS:
        raise Refusal(
            f"With {wasted} wasted between the targets, that is over {tables.MOST_ROUNDS} rounds. Fire fewer."
        )
    if mode == "auto" and min(rounds) < ROUNDS["auto"][0]:
        scene.warn(f"Full auto gives each target {ROUNDS['auto'][0]} rounds or more")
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


VERBS = (Verb("aim", "-1 on the next shot, up to half the skill", aim, (WHO,), "A", offers=(ToPlayers("Aim"),)),)
