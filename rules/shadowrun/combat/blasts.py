"""Grenades: one throw, and a separate resistance for everyone in reach."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from firefight.rules.engine.blasts import caught, centre_of, warn_of_radius
from firefight.rules.engine.effects import must_be_able
from firefight.rules.engine.verbs import Words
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


def reach(code: Damage) -> float:
    """The last whole metre at which it has any Power."""
    return math.ceil(code.power / code.falloff) - 1 if code.falloff else 0


def blast_level(base: int, throw: Result, resist: Result) -> int:
    """A blast cannot miss: a failed throw only adds nothing to it."""
    return staged(base, throw.successes - resist.successes)


def throw(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], weapon: Weapon, options: Options) -> None:
    code, centre = wielded(who, weapon), centre_of(scene.encounter, targets, options.at)
    targets = caught(scene, targets, centre, reach(code))
    must_have_bodies(targets)
    must_be_able(who, "attack", targets)
    distances = _distances(options.distance, targets, centre)
    headline = attack_log.opening(scene, who, targets, weapon.name)
    warn_of_radius(scene, who, targets, centre, reach(code))
    warn_of_unused(scene, options, "a blast", "bullets", "mode", "called", "defense")
    if not code.falloff:
        warn_of_unused(scene, options, "a code with no falloff such as (-1/m)", "distance")
    use(scene, who, weapon)
    spend_action(scene, who)

    toss = aimed(
        scene, who, weapon, options, None if centre is None or who.position is None else abs(centre - who.position)
    )
    resists = [
        _resistance(target, code, metres, options.resist, kept=toss.stake.dice if target.id == who.id else 0)
        for target, metres in zip(targets, distances, strict=True)
    ]
    reached = [resist for resist in resists if resist]
    allow(scene, toss, *reached)
    foresee(scene, [Exchange((toss, resist), partial(blast_level, code.level), code.stun) for resist in reached])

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


def _distances(text: str, victims: Sequence[Sheet], centre: int | None) -> list[float]:
    """`distance=` overrules the field. Whoever has no place is at the centre."""
    if not text:
        return [0 if centre is None or one.position is None else abs(one.position - centre) for one in victims]
    targets = len(victims)
    parts = [part.strip().removesuffix("m") for part in text.split(",")]
    if not all(re.fullmatch(r"\d{1,4}(\.\d{1,2})?", part) for part in parts):
        raise Refusal(f"{quoted(text)} is not a distance. Give metres, once or for each target: distance=0,3")
    if len(parts) not in (1, targets):
        raise Refusal(f"There are {len(parts)} distances for {targets} in the blast. Give one, or one for each target.")
    return [float(part) for part in parts] * (targets // len(parts))


def explodes(weapon: Weapon) -> bool:
    return any(code.falloff for code in parse_damage(weapon.damage))


def blast(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet] = (), damage: str = "", **given: Any) -> None:
    options = options_from(given)
    throw(scene, who, targets, _thrown(who, options.weapon, damage), options)


def radius(who: Sheet, args: Mapping[str, Words]) -> float:
    """Of the blast that a form describes so far."""
    return reach(wielded(who, _thrown(who, str(args.get("weapon", "")), str(args.get("damage", "")))))


def _thrown(who: Sheet, weapon: str, damage: str) -> Weapon:
    if damage and weapon:
        raise Refusal("A blast comes from a weapon or from a code. Give weapon= or damage=, not both.")
    if damage:
        return Weapon(name="Blast", damage=damage, skill="throwing_weapons")
    if name := weapon or next((one.name for one in who.weapons if explodes(one)), ""):
        return who.weapon(name)
    raise Refusal(f'{who.name} has no grenade. Give the blast a code, such as damage="10S (-1/m)".')
