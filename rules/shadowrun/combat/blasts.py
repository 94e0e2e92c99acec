"""Grenades: one throw, and a separate resistance for everyone in reach."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

from firefight.rules.commands.attacks import blast_verb
from firefight.rules.commands.params import AT, NAMED, WEAPON
from firefight.rules.engine.blasts import caught, centre_of, warn_of_radius
from firefight.rules.engine.dice import chances
from firefight.rules.engine.effects import must_be_able
from firefight.rules.engine.forecast import Odds
from firefight.rules.engine.verbs import MOD, ONLY, Draft, Param
from firefight.rules.fight.battlefield import distance, within
from firefight.rules.fight.place import Place
from firefight.rules.fight.report import Line, Term
from firefight.rules.schema.dice_codes import Dice
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import quoted
from firefight.rules.shadowrun.checks import attack_log
from firefight.rules.shadowrun.checks.odds import certain, spread
from firefight.rules.shadowrun.checks.options import Effort, Options, options_from, warn_of_unused
from firefight.rules.shadowrun.checks.params import FALLBACK, KARMA, REROLLS, RESIST, RESIST_POOL, TN
from firefight.rules.shadowrun.checks.phases import COMPLEX, SIMPLE, spend_action
from firefight.rules.shadowrun.checks.previews import Exchange, by_the_table, foresee
from firefight.rules.shadowrun.checks.success_test import (
    Result,
    Test,
    allow,
    as_usual,
    plain_dice,
    successes_text,
    take,
)
from firefight.rules.shadowrun.combat.damage_resistance import brace, must_have_bodies
from firefight.rules.shadowrun.combat.ranged import aimed, gunner_of
from firefight.rules.shadowrun.combat.weapons import COMBAT_POOL, DISTANCE, RANGE, means_of, use, wielded
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import inflict
from firefight.rules.shadowrun.sheet.damage_codes import Damage, Means, Staging, staged
from firefight.rules.shadowrun.sheet.gear import Weapon

OUT_OF_REACH = "out of reach"
SCATTER = {"thrown": (1, 2), "aerodynamic": (2, 4), "launched": (3, 4)}
"""Its dice, and the metres that each success takes off."""


def at_distance(code: Damage, metres: float) -> Damage:
    return code._replace(power=code.power - int(code.falloff * metres), falloff=0)


def reach(code: Damage) -> float:
    """The last whole metre at which it has any Power."""
    return math.ceil(code.power / code.falloff) - 1 if code.falloff else 0


def blast_level(base: int, throw: Result, resist: Result) -> int:
    """A blast cannot miss: a failed throw only adds nothing to it."""
    return staged(base, throw.successes - resist.successes)


def throw(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet], weapon: Weapon, options: Options) -> None:
    code, centre = wielded(who, weapon), centre_of(scene.encounter, who, targets, options.at)
    targets = caught(scene, targets, centre, reach(code), only=options.only or bool(options.distance))
    must_have_bodies(targets)
    must_be_able(scene, who, "attack", targets)
    distances = _distances(scene, options.distance, targets, centre)
    headline = attack_log.opening(scene, who, targets, weapon.name)
    warn_of_radius(scene, who, targets, centre, reach(code), "a blast")
    warn_of_unused(scene, options, "a blast", "bullets", "mode", "called", "defense")
    if not code.falloff:
        warn_of_unused(scene, options, "a code with no falloff such as (-1/m)", "distance")
    use(scene, who, weapon)
    spend_action(scene, gunner_of(scene, who), COMPLEX if who.vehicle else SIMPLE)

    toss = aimed(scene, who, weapon, options, distance(scene.encounter, who, centre))

    def reaching(victims: Sequence[Sheet], metres: Sequence[float]) -> list[Caught | None]:
        kept = {who.id: toss.stake.dice}
        return [
            _reach(scene, who, weapon, one, far, options.resist, kept.get(one.id, 0))
            for one, far in zip(victims, metres, strict=True)
        ]

    reached = reaching(targets, distances)
    allow(scene, toss, *(one.resist for one in reached if one))
    exchanges = [
        Exchange((toss, one.resist), partial(blast_level, one.damage.level), code.stun, base=one.damage.level)
        for one in reached
        if one
    ]
    scatters = scene.settings.scatter and bool(code.falloff)

    def first_caught(off: int) -> Caught | None:
        _, metres = _after_scatter(scene, who, targets[:1], distances[:1], centre, off, -1)
        return reaching(targets[:1], metres)[0]

    if scene.previewing and scatters and (farthest := _farthest_scatter(scene, weapon, toss)):
        lines = (
            Line(outcome=f"It scatters up to {farthest} m"),
            *(test.line() for one in exchanges[:1] for test in one.tests),
        )
        scene.foresee(*lines, odds=partial(_odds_with_scatter, scene, weapon, toss, first_caught))
    foresee(scene, exchanges)

    thrown = take(scene, toss)
    if scatters and (off := _scatter(scene, who, weapon, thrown)):
        targets, distances = _after_scatter(scene, who, targets, distances, centre, off, reach(code))
        reached = reaching([scene.now(one) for one in targets], distances)
    results = [_catch(scene, who, thrown, one) if one else OUT_OF_REACH for one in reached]
    attack_log.closing(scene, headline, targets, results)


class Caught(NamedTuple):
    target: Sheet
    damage: Damage
    resist: Test
    means: Means


def _reach(
    scene: ShadowrunScene, who: Sheet, weapon: Weapon, target: Sheet, metres: float, effort: Effort, kept: int
) -> Caught | None:
    arriving = at_distance(wielded(who, weapon), metres)
    if arriving.power <= 0:
        return None
    means = means_of(
        who, weapon, "blast", arriving.power, arriving.power // 2, metres=metres, full_power=wielded(who, weapon).power
    )
    arriving, test = brace(scene, target, arriving, Term("impact", target.impact), means, effort, kept)
    return Caught(target, arriving, test._replace(label=f"{test.label} at {metres:g} m"), means)


def _catch(scene: ShadowrunScene, who: Sheet, thrown: Result, caught: Caught) -> str:
    attack_log.caught(scene, who, caught.target)
    resisted = take(scene, caught.resist)
    level = blast_level(caught.damage.level, thrown, resisted)
    attack_log.net(scene, thrown, resisted, caught.damage.level, level)
    return inflict(
        scene,
        caught.target,
        level,
        stun=caught.damage.stun,
        by=who,
        means=caught.means,
        staging=Staging(caught.damage.level, thrown.successes, resisted.successes),
    )


def _scatter(scene: ShadowrunScene, who: Sheet, weapon: Weapon, thrown: Result) -> int:
    """Return the metres by which the throw lands long, or a negative number if it lands short."""
    dice, saved = SCATTER[weapon.flight]
    rolled = plain_dice(scene, who, "scatter", dice, "metres of scatter")
    metres = max(0, rolled - saved * thrown.successes)
    short = metres > 0 and plain_dice(scene, who, "scatter", 1, "short on 4 to 6, and else long") >= 4
    where = f"{metres} m {'short' if short else 'long'}" if metres else "on target"
    less = f", less {saved * thrown.successes} m for {successes_text(thrown.successes)}" if thrown.successes else ""
    scene.say(f"Scatter {rolled} m{less}", outcome=where)
    return -metres if short else metres


def _scatter_rolls(scene: ShadowrunScene, weapon: Weapon) -> Mapping[int, float]:
    dice = SCATTER[weapon.flight][0]
    return {dice * 7 // 2: 1.0} if scene.settings.tests == "no-dice" else chances(Dice((6,) * dice))


def _farthest_scatter(scene: ShadowrunScene, weapon: Weapon, toss: Test) -> int:
    thrown = certain(toss, scene.settings.tests) or Result(0)
    return max(0, max(_scatter_rolls(scene, weapon)) - SCATTER[weapon.flight][1] * thrown.successes)


def _odds_with_scatter(
    scene: ShadowrunScene, weapon: Weapon, toss: Test, caught_at: Callable[[int], Caught | None]
) -> Odds:
    """Work out the odds against the first target, over every place where the grenade could land."""
    mode, success, wound = scene.settings.tests, 0.0, 0.0
    ways = (1,) if mode == "no-dice" else (1, -1)
    for (thrown, share), (roll, chance), way in product(
        spread(toss, mode).items(), _scatter_rolls(scene, weapon).items(), ways
    ):
        if target := caught_at(way * max(0, roll - SCATTER[weapon.flight][1] * thrown.successes)):
            resisted = spread(as_usual(scene, target.resist), mode).items()
            success += (likelihood := share * chance / len(ways))
            base = target.damage.level
            level = by_the_table(Exchange((toss, target.resist), partial(blast_level, base), base=base)).level
            wound += likelihood * sum(part for result, part in resisted if level(thrown, result))
    return {"success": success, "wound": wound}


def _after_scatter(
    scene: ShadowrunScene,
    who: Sheet,
    named: Sequence[Sheet],
    distances: Sequence[float],
    centre: Place | None,
    off: int,
    radius: float,
) -> tuple[Sequence[Sheet], list[float]]:
    """Distances are measured again from the landing. Anyone with no position is farther off by the scatter."""
    if centre is None:
        return named, [metres + abs(off) for metres in distances]
    landing = scene.encounter.plan.inside(centre.shifted(off * (who.place or centre).direction_to(centre)))
    others = [
        scene.now(one) for one in within(scene.encounter, landing, radius) if one.id not in {them.id for them in named}
    ]
    victims, before = [*named, *others], [*distances, *[0.0] * len(others)]
    return victims, [
        was + abs(off) if one.place is None else landing.distance_to(one.place, scene.encounter.plan)
        for one, was in zip(victims, before, strict=True)
    ]


def _distances(scene: ShadowrunScene, text: str, victims: Sequence[Sheet], centre: Place | None) -> list[float]:
    """`distance=` overrules the field. Whoever has no place is at the centre."""
    if not text:
        return [distance(scene.encounter, centre, one) or 0 for one in victims]
    targets = len(victims)
    parts = [part.strip().removesuffix("m") for part in text.split(",")]
    if not all(re.fullmatch(r"\d{1,4}(\.\d{1,2})?", part) for part in parts):
        raise Refusal(f"{quoted(text)} is not a distance. Give metres, once or for each target: distance=0,3")
    if len(parts) not in (1, targets):
        raise Refusal(f"There are {len(parts)} distances for {targets} in the blast. Give one, or one for each target.")
    return [float(part) for part in parts] * (targets // len(parts))


def blast(scene: ShadowrunScene, who: Sheet, targets: Sequence[Sheet] = (), damage: str = "", **given: Any) -> None:
    options = options_from(given)
    throw(scene, who, targets, _thrown(who, options.weapon, damage), options)


def _thrown_in(draft: Draft) -> Weapon:
    return _thrown(draft.who, draft.word("weapon"), draft.word("damage"))


def _thrown(who: Sheet, weapon: str, damage: str) -> Weapon:
    if damage and weapon:
        raise Refusal("A blast comes from a weapon or from a code. Give weapon= or damage=, not both.")
    if damage:
        return Weapon(name="Blast", damage=damage, skill="throwing_weapons")
    if name := weapon or next((one.name for one in who.weapons if one.is_blast), ""):
        return who.weapon(name)
    raise Refusal(f'{who.name} has no grenade. Give the blast a code, such as damage="10S (-1/m)".')


_BLAST = (
    *(DISTANCE._replace(key="n"), COMBAT_POOL, WEAPON),
    Param("damage", "word", "a code, in place of a weapon", key="d"),
    *(RANGE._replace(applies=None), NAMED, MOD, KARMA, FALLBACK, TN, REROLLS, RESIST_POOL, *RESIST, AT, ONLY),
)
VERBS = (
    blast_verb(
        "A grenade, losing Power with distance",
        blast,
        *_BLAST,
        asks=("pool", "karma"),
        radius=lambda draft: reach(wielded(draft.who, _thrown_in(draft))),
    ),
)
