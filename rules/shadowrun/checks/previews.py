"""What an attack will come to, and the least that would change it. Nothing here counts dice until `odds` is called."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

from firefight.rules.engine.forecast import Odds
from firefight.rules.fight.report import Line
from firefight.rules.schema.words import counted
from firefight.rules.shadowrun.checks.odds import certain, chance_to_outdo, chance_to_pass, spread
from firefight.rules.shadowrun.checks.success_test import (
    OFFERS,
    Result,
    Test,
    after_failure,
    allow,
    as_usual,
    successes_text,
    take,
)
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import as_the_table_marks, harm_text
from firefight.rules.shadowrun.sheet.damage_codes import MISS, Damage, Staging, staged

MOST_TARGETS_SHOWN = 5
_IN_MELEE = {"defense": " to parry", "resist": " to resist"}


class Exchange(NamedTuple):
    """The tests between an attacker and one target. The last is the target's resistance."""

    tests: tuple[Test, ...]
    level: Callable[..., int]
    """From their results to the damage level, or `MISS`."""
    stun: bool = False
    miss: Callable[..., str] = lambda *results: "a miss"
    """From their results to what a miss is called."""
    clean_miss: bool = False
    """The level depends on what the target's pool scores by itself."""
    base: int = 0
    """The level before staging."""


def by_the_table(exchange: Exchange) -> Exchange:
    """The exchange with the level that the table's formulas make of it. What marks no box has no level."""
    attacker, resist = exchange.tests[0].who, exchange.tests[-1]
    victim = resist.who
    if not (isinstance(victim, Sheet) and isinstance(attacker, Sheet) and victim.settings.formulas):
        return exchange

    def level(*results: Result) -> int:
        if (usual := exchange.level(*results)) == MISS:
            return MISS
        attack, *parries, resisted = (result.successes for result in results)
        staging = Staging(exchange.base, attack - sum(parries), resisted)
        staged_to, physical, stun, _ = as_the_table_marks(victim, usual, exchange.stun, attacker, resist.means, staging)
        return (staged_to or 1) if physical or stun else 0

    return exchange._replace(level=level)


def of_shot(attack: Test, resist: Test, damage: Damage, rule: Callable[..., int]) -> Exchange:
    def miss(scored: Result, resisted: Result) -> str:
        return "a clean miss" if scored.successes else "a miss"

    return Exchange(
        (attack, resist), partial(rule, damage.level), damage.stun, miss, clean_miss=True, base=damage.level
    )


def of_spell(casting: Test, resist: Test, damage: Damage, rule: Callable[..., int]) -> Exchange:
    def miss(scored: Result, resisted: Result) -> str:
        return "resisted" if scored.successes else "a failure"

    return Exchange((casting, resist), partial(rule, damage.level), damage.stun, miss, base=damage.level)


def of_melee(
    attack: Test, defense: Test, resist: Test, blow: Damage, counter: Damage, rule: Callable[..., int]
) -> Exchange:
    def miss(struck: Result, parried: Result, resisted: Result) -> str:
        if not parried.successes:
            return "no blow"
        arriving = staged(counter.level, parried.successes - struck.successes)
        return f"a counterblow, {harm_text(arriving, stun=counter.stun)} before resistance"

    # The two tests draw on one pool, so only what the resistance leaves is spare.
    defense = defense._replace(stake=defense.stake._replace(spare=min(defense.stake.spare, resist.stake.spare)))
    resist = resist._replace(label=f"If it lands, {resist.who.name} resists")
    return Exchange((attack, defense, resist), partial(rule, blow.level), blow.stun, miss, base=blow.level)


def of_drain(drain: Test, toll: Damage, mode: str) -> Line:
    result = certain(drain, mode)
    outcome = harm_text(staged(toll.level, -result.successes), stun=toll.stun) if result else ""
    return drain.line(outcome)


def foresee(scene: ShadowrunScene, exchanges: Sequence[Exchange], *more: Line) -> None:
    """End a preview: the first target in full and with the odds, and the next few in a word."""
    if not scene.previewing:
        return
    if not exchanges:
        scene.foresee(Line(outcome="Out of reach"), odds=lambda: {"success": 0, "wound": 0})
    exchanges = [
        by_the_table(one._replace(tests=tuple(as_usual(scene, test) for test in one.tests))) for one in exchanges
    ]
    mode, first = scene.settings.tests, exchanges[0]
    lines = []
    for exchange in exchanges[:MOST_TARGETS_SHOWN]:
        if verdict := _verdict(exchange, mode):
            hints = _hints(exchange, mode) if exchange is first else ()
            name = exchange.tests[-1].who.name if len(exchanges) > 1 else ""
            outcome = "; ".join((verdict[0].upper() + verdict[1:], *hints))
            lines.append(Line(name, outcome=outcome, tone="wound" if (_level(exchange, mode) or 0) > 0 else "plain"))
    scene.foresee(*lines, *map(Test.line, first.tests), *more, odds=lambda: _odds(first, mode))


def more_dice_make(dice: int) -> str:
    return counted(dice, "more pool die makes", "more pool dice make")


def offer_text(test: Test, mode: str) -> str:
    """The offer that a failure will bring, if any."""
    if mode == "dice" or test.dice >= test.tn or after_failure(test, mode) != "ask":
        return ""
    return f"{test.who.name} may still {'roll' if OFFERS[mode] == 'roll' else 'spend Karma'}"


def _level(exchange: Exchange, mode: str) -> int | None:
    results = [certain(test, mode) for test in exchange.tests]
    return None if None in results else exchange.level(*results)


def _verdict(exchange: Exchange, mode: str) -> str:
    """The outcome in words, or nothing if it is up to the dice."""
    level = _level(exchange, mode)
    if level == MISS:
        return exchange.miss(*(certain(test, mode) for test in exchange.tests))
    return "" if level is None else harm_text(level, stun=exchange.stun)


def _hints(exchange: Exchange, mode: str) -> Iterator[str]:
    missed = _level(exchange, mode) == MISS
    for test in exchange.tests:
        if hint := _least_change(exchange, mode, test):
            purpose = _IN_MELEE.get(test.kind, "") if len(exchange.tests) > 2 else ""
            yield f"{test.who.name}{purpose}: {hint}"
        if (offer := offer_text(test, mode)) and not (missed and test.kind == "resist"):
            yield offer


def _least_change(exchange: Exchange, mode: str, test: Test) -> str:
    """The fewest pool dice that give another level, or failing that the least Karma."""
    level = _level(exchange, mode)

    def instead(other: Test) -> Exchange:
        return exchange._replace(tests=tuple(other if one is test else one for one in exchange.tests))

    def with_pool(more: int) -> Exchange:
        return instead(test._replace(stake=test.stake._replace(dice=test.stake.dice + more)))

    def with_karma(more: int) -> Exchange:
        return instead(test._replace(karma=test.karma + more))

    def least(most: int, tried: Callable[[int], Exchange]) -> int:
        more = bisect_left(range(most + 1), True, key=lambda more: _level(tried(more), mode) != level)
        return more if more <= most else 0

    if dice := least(test.stake.spare, with_pool):
        return f"{more_dice_make(dice)} it {_verdict(with_pool(dice), mode)}"
    if test.dice >= test.tn and (karma := least(test.karma_held - test.karma_wanted, with_karma)):
        return f"{karma} {'more ' if test.karma else ''}Karma makes it {_verdict(with_karma(karma), mode)}"
    return ""


def _odds(exchange: Exchange, mode: str) -> Odds:
    *others, resist = exchange.tests
    spreads = [*(spread(test, mode) for test in others), spread(resist, mode, pool_apart=exchange.clean_miss)]
    success = wound = 0.0
    for results, shares in zip(product(*spreads), product(*(one.values() for one in spreads)), strict=True):
        level, share = exchange.level(*results), prod(shares)
        if level != MISS:
            success += share
        if level > 0:
            wound += share
    return {"success": success, "wound": wound}


def lone_test(scene: ShadowrunScene, test: Test, *more: Line) -> Result:
    """Take a test that nobody opposes. A preview ends here, with its odds."""
    mode = scene.settings.tests
    allow(scene, test)
    if scene.previewing:
        known = certain(test, mode)
        verdict = "; ".join(filter(None, (successes_text(known.successes), offer_text(test, mode)))) if known else ""
        line = test._replace(label="").line(verdict)
        scene.foresee(line, *more, odds=lambda: {"success": chance_to_pass(test, mode)})
    return take(scene, test)


def contest(scene: ShadowrunScene, test: Test, answer: Test, by: int = 1) -> int:
    """Take two tests, and return the first one's net successes."""
    ours, theirs = opposed(scene, test, answer, by)
    return ours - theirs


def opposed(scene: ShadowrunScene, test: Test, answer: Test, by: int = 1) -> tuple[int, int]:
    """Take two tests, and return the successes of each. A preview ends here, with the odds of winning by `by`."""
    allow(scene, test, answer)
    scene.foresee(
        test.line(),
        answer.line(),
        odds=lambda: {"success": chance_to_outdo(test, answer, scene.settings.tests, by)},
    )
    return take(scene, test).successes, take(scene, answer).successes


def foresee_working(
    scene: ShadowrunScene, test: Test, resist: Test | None, works: Callable[[Result, Result], bool], *more: Line
) -> None:
    """End the preview of a spell that does no damage."""
    if not scene.previewing:
        return
    mode = scene.settings.tests

    def odds() -> Odds:
        ours, theirs = spread(test, mode), spread(resist, mode) if resist else {Result(0): 1.0}
        return {"success": sum(ours[one] * theirs[other] for one in ours for other in theirs if works(one, other))}

    scene.foresee(*map(Test.line, filter(None, (test, resist))), *more, odds=odds)
