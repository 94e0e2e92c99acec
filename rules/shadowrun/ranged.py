"""Shooting and blasts: the attacker's successes are netted against the target's resistance."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from firefight.rules.attacking import named_terms
from firefight.rules.errors import Refusal, Unable
from firefight.rules.report import Term, nonzero
from firefight.rules.roster import names
from firefight.rules.shadowrun import tables
from firefight.rules.shadowrun.codes import DEADLY, Damage, one_code, staged
from firefight.rules.shadowrun.monitors import hindrances, inflict
from firefight.rules.shadowrun.pools import COMPLEX, SIMPLE, draw, spend_action
from firefight.rules.shadowrun.resisting import MISS, Effort, foresee, must_have_bodies, resistance, say_net
from firefight.rules.shadowrun.sheet import Ammunition, Run, Sheet, Weapon
from firefight.rules.shadowrun.test import Result, Test, afford, take
from firefight.rules.weapons import after_firing, bullet_shares, shares, swapped
from firefight.rules.words import quoted


class Order(NamedTuple):
    """The options of an attack command."""

    own: Effort
    resist: Effort
    defense: Effort
    weapon: str = ""
    bullets: int | None = None
    mode: str = ""
    range: str = "short"
    called: bool = False
    named: tuple[str, ...] = ()
    distance: str = "0"


def fire_mode(order: Order) -> tuple[str, int]:
    """Three bullets are a burst unless told otherwise, and more are full auto."""
    bullets = order.bullets or {"burst": 3, "auto": tables.MOST_ROUNDS}.get(order.mode, 1)
    mode = order.mode or ("single" if bullets == 1 else "burst" if bullets <= 3 else "auto")
    low, high = {"single": (1, 1), "burst": (2, 3), "auto": (3, tables.MOST_ROUNDS)}[mode]
    if not low <= bullets <= high:
        raise Refusal(f"{bullets} bullets is not {mode} fire. A burst is 2 or 3 rounds, and full auto 3 to 10.")
    return mode, bullets


def recoil(who: Sheet, weapon: Weapon, mode: str, rounds: int) -> int:
    """+1 for a second single shot; for automatic fire, every round so fired in this phase."""
    points = who.shots_fired if mode == "single" else who.rounds_fired + rounds
    return max(0, points - weapon.compensation) * (2 if weapon.heavy else 1)


def bullet_damage(code: Damage, ammo: Ammunition, target: Sheet, rounds: int, *, called: bool) -> tuple[Damage, Term]:
    """The damage that arrives, and the armor that counts against it."""
    kind = "flechette" if code.flechette and ammo.armor == "ballistic" else ammo.armor
    armor = {
        "ballistic": Term("ballistic", target.ballistic),
        "half-ballistic": Term("half ballistic", target.ballistic // 2),
        "impact": Term("impact", target.impact),
        "flechette": Term("armor", max(target.ballistic, 2 * target.impact)),
    }[kind]
    # A code such as 9S(f) has the flechettes' extra level written in already.
    shredded = (not armor.value) - code.flechette if kind == "flechette" else 0
    level = max(1, min(DEADLY, code.level + rounds // 3 + called + shredded))
    return Damage(code.power + ammo.power + (rounds if rounds > 1 else 0), level, code.stun or ammo.stun), armor


def shot_level(base: int, attack: Result, resist: Result) -> int:
    """No successes is a miss. So is a clean miss, when the pool alone beats the attacker."""
    if not attack.successes or resist.from_pool > attack.successes:
        return MISS
    return staged(base, attack.successes - resist.successes)


def wielded(who: Sheet, weapon: Weapon) -> Damage:
    code = one_code(weapon.damage)
    return code._replace(power=code.power + who.stat("strength"), strength=False) if code.strength else code


def use(scene: Run, who: Sheet, weapon: Weapon, bullets: int) -> None:
    if weapon in who.weapons:
        held = "" if weapon is who.weapons[0] else weapon.name
        scene.change(who, weapons=swapped(who.weapons, after_firing(who, weapon, bullets)), in_hand=held, aim=0)
    if not weapon.melee:
        scene.score("shots", bullets, who)


def skill_term(who: Sheet, skill: str) -> Term:
    return Term(tables.title(skill), who.skills.get(skill, 0))


def _aimed(scene: Run, who: Sheet, weapon: Weapon, order: Order, pool: int, *more: Term) -> Test:
    skill = skill_term(who, weapon.skill)
    table = scene.settings.all_modifiers
    against = (
        Term(order.range, tables.RANGES[order.range]),
        *named_terms(table, *(name for name in weapon.modifiers if name not in order.named)),
        *nonzero(Term("aim", -min(who.aim, skill.value // 2)), *more),
        *hindrances(who),
    )
    rating = (skill, *nonzero(Term("pool", pool)))
    return order.own.test(who, "attack", who.name, rating, against, *named_terms(table, *order.named))


def _pool(scene: Run, who: Sheet, weapon: Weapon, order: Order) -> int:
    drawn = draw(scene, who, "combat", order.own.pool, who.attack_pool, skill_term(who, weapon.skill))
    return drawn[0].value if drawn else 0


def shoot(scene: Run, who: Sheet, targets: Sequence[Sheet], order: Order) -> None:
    weapon, (mode, bullets) = who.weapon(order.weapon), fire_mode(order)
    rounds = bullet_shares(bullets, len(targets))
    burst = f", {bullets} rounds" * (bullets > 1)
    headline = scene.headline(f"{who.name} > {names(targets)}, {weapon.name}{burst}")
    use(scene, who, weapon, bullets)
    spend_action(scene, who, COMPLEX if mode == "auto" else SIMPLE)
    if weapon.modes and not re.search({"single": "SS|SA", "burst": "BF", "auto": "FA"}[mode], weapon.modes):
        scene.warn(f"The {weapon.name} fires {weapon.modes}")
    pools = shares(_pool(scene, who, weapon, order), len(targets))
    results = []
    for index, target in enumerate(targets):
        more = (
            Term("recoil", recoil(who, weapon, mode, sum(rounds[: index + 1]))),
            Term("further target", tables.FURTHER_TARGET * index),
            Term("called", tables.CALLED_SHOT * order.called),
        )
        attack = _aimed(scene, who, weapon, order, pools[index], *more)
        ammo = scene.settings.all_ammunition[weapon.ammo]
        damage, armor = bullet_damage(wielded(who, weapon), ammo, target, rounds[index], called=order.called)
        result = _shot(scene, attack._replace(karma=0) if index else attack, target, damage, armor, order.resist)
        results.append(f"{target.name} " * (len(targets) > 1) + result)
    if scene.encounter.round:
        automatic = mode != "single"
        scene.change(
            who,
            shots_fired=who.shots_fired + (not automatic),
            rounds_fired=who.rounds_fired + bullets * automatic,
        )
    scene.conclude(headline, "; ".join(results), "wound" if any("HIT" in result for result in results) else "plain")


def _shot(scene: Run, attack: Test, target: Sheet, damage: Damage, armor: Term, effort: Effort) -> str:
    who, untouched = attack.who, scene.now(target)
    assert isinstance(who, Sheet)
    resist = resistance(scene, target, damage.power, armor, effort)
    resist = resist._replace(label=f"{target.name} resists {damage}")
    afford(resist)
    cap = attack.rating[0].value
    foresee(
        scene,
        (attack, resist),
        lambda a, r: shot_level(damage.level, a, r),
        stun=damage.stun,
        pools=("combat", "combat"),
        cap=cap,
    )
    scored = take(scene, attack)
    if not scored.successes:
        scene.change(target, spent=untouched.spent)  # there was nothing to resist
    resisted = take(scene, resist) if scored.successes else Result(0)
    level = shot_level(damage.level, scored, resisted)
    scene.tell(f"{who.name} {'misses' if level == MISS else 'hits'} {target.name}", who, target)
    if level == MISS:
        if scored.successes:
            scene.say(
                f"The pool alone scores {resisted.from_pool} against {scored.successes}",
                outcome="a clean miss",
            )
        return "CLEAN MISS" if scored.successes else "MISS"
    scene.score("hits", 1, who, target)
    say_net(scene, scored, resisted, damage.level, level)
    return f"HIT, {inflict(scene, target, level, stun=damage.stun, by=who)}"


def blast(scene: Run, who: Sheet, targets: Sequence[Sheet], weapon: Weapon, order: Order) -> None:
    """Power falls with distance, and each resistance is netted against the thrower's successes."""
    must_have_bodies(targets)
    code, distances = wielded(who, weapon), _distances(order.distance, len(targets))
    headline = scene.headline(f"{who.name} > {names(targets)}, {weapon.name}")
    use(scene, who, weapon, 1)
    scene.change(who, in_hand=who.in_hand)
    spend_action(scene, who)
    throw = _aimed(scene, who, weapon, order, _pool(scene, who, weapon, order))
    powers = [code.power - int(code.falloff * metres) for metres in distances]
    resists = [
        resistance(scene, target, power, Term("impact", target.impact), order.resist) if power > 0 else None
        for target, power in zip(targets, powers, strict=True)
    ]
    if resists[0]:
        foresee(
            scene,
            (throw, resists[0]),
            lambda a, r: staged(code.level, a.successes - r.successes),
            stun=code.stun,
            pools=("combat", "combat"),
            cap=throw.rating[0].value,
        )
    thrown = take(scene, throw)
    results = []
    for target, metres, power, resist in zip(targets, distances, powers, resists, strict=True):
        if resist is None:
            results.append(f"{target.name} out of reach")
            continue
        scene.tell(f"{who.name}'s blast catches {target.name}", who, target)
        scene.score("hits", 1, who, target)
        arriving = code._replace(power=power, falloff=0)
        resisted = take(scene, resist._replace(label=f"{target.name} resists {arriving} at {metres:g} m"))
        level = staged(code.level, thrown.successes - resisted.successes)
        say_net(scene, thrown, resisted, code.level, level)
        results.append(f"{target.name} {inflict(scene, target, level, stun=code.stun, by=who)}")
    scene.conclude(headline, "; ".join(results), "wound")


def _distances(text: str, targets: int) -> list[float]:
    parts = [part.strip().removesuffix("m") for part in text.split(",")]
    if not all(re.fullmatch(r"\d{1,4}(\.\d{1,2})?", part) for part in parts) or len(parts) not in (
        1,
        targets,
    ):
        raise Unable(f"{quoted(text)} is not a distance. Give metres, once or for each target: distance=0,3")
    return [float(part) for part in parts] * (targets // len(parts))
