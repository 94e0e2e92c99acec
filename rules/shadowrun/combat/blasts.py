"""Grenades: one throw, and a separate resistance for everyone in reach."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from firefight.rules.fight.report import Term
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import quoted
from firefight.rules.shadowrun import attack_log
from firefight.rules.shadowrun.combat.damage_resistance import must_have_bodies, resistance
from firefight.rules.shadowrun.combat.ranged import aimed
from firefight.rules.shadowrun.combat.weapons import use, wielded
from firefight.rules.shadowrun.condition_monitors import inflict
from firefight.rules.shadowrun.damage_codes import Damage, parse_damage, staged
from firefight.rules.shadowrun.options import Effort, Options, options_from, warn_of_unused
from firefight.rules.shadowrun.phases import spend_action
from firefight.rules.shadowrun.previews import Exchange, foresee
from firefight.rules.shadowrun.sheet import ShadowrunScene, Sheet, Weapon
from firefight.rules.shadowrun.success_test import Result, Test, allow, take

OUT_OF_REACH = "out of reach"


def at_distance(code: Damage, metres: float) -> Damage:
    return code._replace(power=code.power - int(code.falloff * metres), falloff=0)


def blast_level(base: int, throw: Result, resist: Result) -> int:
    """A blast cannot miss: a failed throw only adds nothing to it."""
    return staged(base, throw.successes - resist.successes)


def throw(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], weapon: Weapon, options: Options) -> None:
    must_have_bodies(targets)
    code, distances = wielded(who, weapon), _distances(options.distance, len(targets))
    headline = attack_log.opening(scene, who, targets, weapon.name)
    warn_of_unused(scene, options, "a blast", "bullets", "mode", "called", "defense")
    if not code.falloff:
        warn_of_unused(scene, options, "a code with no falloff such as (-1/m)", "distance")
    use(scene, who, weapon)
    spend_action(scene, who)

    toss = aimed(scene, who, weapon, options)
    resists = [
        _resistance(target, code, metres, options.resist, kept=toss.stake.dice if target.id == who.id else 0)
        for target, metres in zip(targets, distances, strict=True)
    ]
    caught = [resist for resist in resists if resist]
    allow(scene, toss, *caught)
    foresee(scene, [Exchange((toss, resist), partial(blast_level, code.level), code.stun) for resist in caught])

    thrown = take(scene, toss)
    results = [_catch(scene, who, code, thrown, resist) if resist else OUT_OF_REACH for resist in resists]
    attack_log.closing(scene, headline, targets, results)


def _resistance(target: Sheet, code: Damage, metres: float, effort: Effort, kept: int) -> Test | None:
    arriving = at_distance(code, metres)
    if arriving.power <= 0:
        return None
    test = resistance(target, arriving, Term("impact", target.impact), effort, kept)
    return test._replace(label=f"{test.label} at {metres:g} m")


def _catch(scene: ShadowrunScene, who: Sheet, code: Damage, thrown: Result, resist: Test) -> str:
    target = resist.who
    assert isinstance(target, Sheet)
    attack_log.caught(scene, who, target)
    resisted = take(scene, resist)
    level = blast_level(code.level, thrown, resisted)
    attack_log.net(scene, thrown, resisted, code.level, level)
    return inflict(scene, target, level, stun=code.stun, by=who)


def _distances(text: str, targets: int) -> list[float]:
    parts = [part.strip().removesuffix("m") for part in text.split(",")]
    if not all(re.fullmatch(r"\d{1,4}(\.\d{1,2})?", part) for part in parts):
        raise Refusal(f"{quoted(text)} is not a distance. Give metres, once or for each target: distance=0,3")
    if len(parts) not in (1, targets):
        raise Refusal(f"There are {len(parts)} distances for {targets} in the blast. Give one, or one for each target.")
    return [float(part) for part in parts] * (targets // len(parts))


def explodes(weapon: Weapon) -> bool:
    return any(code.falloff for code in parse_damage(weapon.damage))


def blast(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], damage: str = "", **given: Any) -> None:
    options = options_from(given)
    if damage and options.weapon:
        raise Refusal("A blast comes from a weapon or from a code. Give weapon= or damage=, not both.")
    if damage:
        weapon = Weapon(name="Blast", damage=damage, skill="throwing_weapons")
    elif name := options.weapon or next((one.name for one in who.weapons if explodes(one)), ""):
        weapon = who.weapon(name)
    else:
        raise Refusal(f'{who.name} has no grenade. Give the blast a code, such as damage="10S (-1/m)".')
    throw(scene, who, targets, weapon, options)
