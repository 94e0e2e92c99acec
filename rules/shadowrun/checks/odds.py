"""The exact chances of a test. An offer that would have to be asked counts as declined."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import comb

from firefight.rules.shadowrun.checks.success_test import Result, Test, after_failure, compared

NEGLIGIBLE = 1e-12


def certain(test: Test, mode: str) -> Result | None:
    """Return the result if no die is involved, and otherwise None."""
    if mode == "dice":
        return None
    result = compared(test)
    if result.successes:
        return result._replace(successes=result.successes + test.karma)
    fallback = after_failure(test, mode)
    return None if fallback == "roll" else Result(int(fallback in ("karma", "one")))


def chance_of_a_die(tn: int) -> float:
    """A die reaches 14 by way of two sixes, and then 2 or better."""
    sixes, short = divmod(tn - 1, 6)
    return float((6 - short) / 6 ** (sixes + 1))


def spread(test: Test, mode: str, *, pool_apart: bool = False) -> Mapping[Result, float]:
    """The chance of each result. What the pool scored by itself is told apart only on request."""
    if result := certain(test, mode):
        return {result: 1.0}
    pool = test.stake.dice if pool_apart else 0
    own, miss = test.dice - pool, 1 - chance_of_a_die(test.tn)
    hit, rescue = 1 - miss ** (test.rerolls + 1), 1 - miss**test.rerolls
    all_ones = 6.0**-test.dice
    # All ones cannot be rerolled, so whatever the rerolls would have made of them goes to failure instead.
    results = defaultdict(float, {Result(0): all_ones})
    for from_own in range(own + 1):
        for from_pool in range(pool + 1):
            share = _binomial(own, hit)[from_own] * _binomial(pool, hit)[from_pool]
            rescued = _binomial(own, rescue)[from_own] * _binomial(pool, rescue)[from_pool]
            scored = from_own + from_pool
            results[Result(scored + test.karma if scored else 0, from_pool)] += share - all_ones * rescued
    return {result: share for result, share in results.items() if share > NEGLIGIBLE}


def chance_to_pass(test: Test, mode: str) -> float:
    return sum(share for result, share in spread(test, mode).items() if result.successes)


@lru_cache(maxsize=64)
def _binomial(dice: int, chance: float) -> Sequence[float]:
    return [comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits) for hits in range(dice + 1)]


def chance_to_outdo(test: Test, other: Test, mode: str, by: int = 1) -> float:
    ours, theirs = spread(test, mode), spread(other, mode)
    return sum(ours[one] * theirs[two] for one in ours for two in theirs if one.successes - two.successes >= by)
