"""The exact chances of a test. An offer that would have to be asked counts as declined."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product

from firefight.rules.shadowrun.checks.success_test import Result, Test, after_failure, compared
from firefight.rules.shadowrun.sheet.character import Sheet

NEGLIGIBLE = 1e-12
_MOST_SIXES = 12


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
    own, die = test.dice - pool, _one_die(test)
    all_ones = 6.0**-test.dice if test.rerolls and not test.scored_by(1) else 0
    results: dict[Result, float] = defaultdict(float)
    # All ones cannot be rerolled, so whatever the rerolls would have made of them goes to failure instead.
    for tries, weight in (
        ((test.rerolls + 1, 1.0), (test.rerolls, -all_ones), (0, all_ones)) if all_ones else ((test.rerolls + 1, 1.0),)
    ):
        each = _with_tries(die, tries)
        for (from_own, share), (from_pool, part) in product(
            enumerate(_together(own, each)), enumerate(_together(pool, each))
        ):
            scored = test.scored(from_own + from_pool)
            results[Result(scored + test.karma if scored else 0, from_pool)] += weight * share * part
    return {result: share for result, share in results.items() if share > NEGLIGIBLE}


def chance_to_pass(test: Test, mode: str) -> float:
    return sum(share for result, share in spread(test, mode).items() if result.successes)


def _one_die(test: Test) -> tuple[float, ...]:
    """The chance that one die scores no successes, one, and so on."""
    has_sixes = not isinstance(test.who, Sheet) or test.who.settings.rule_of_six
    if not test.has_formula("die"):
        hit = chance_of_a_die(test.tn) if has_sixes or test.tn <= 6 else 0
        return 1 - hit, hit
    shares: dict[int, float] = defaultdict(float)
    for sixes, face in product(range(_MOST_SIXES if has_sixes else 1), range(1, 6 if has_sixes else 7)):
        shares[min(test.scored_by(6 * sixes + face), _MOST_SIXES)] += 6.0 ** -(sixes + 1)
    return tuple(shares[count] for count in range(max(shares) + 1))


def _with_tries(die: tuple[float, ...], tries: int) -> tuple[float, ...]:
    """A die that fails is rolled again, up to so many times in all."""
    return die[0] ** tries, *(share * sum(die[0] ** failed for failed in range(tries)) for share in die[1:])


@lru_cache(maxsize=256)
def _together(dice: int, die: tuple[float, ...]) -> Sequence[float]:
    """The chance of each number of successes from so many dice."""
    totals = [1.0]
    for _ in range(dice):
        before, totals = totals, [0.0] * (len(totals) + len(die) - 1)
        for (so_far, share), (more, part) in product(enumerate(before), enumerate(die)):
            totals[so_far + more] += share * part
        while len(totals) > 1 and totals[-1] < NEGLIGIBLE**2:
            totals.pop()
    return totals


def chance_to_outdo(test: Test, other: Test, mode: str, by: int = 1) -> float:
    ours, theirs = spread(test, mode), spread(other, mode)
    return sum(ours[one] * theirs[two] for one in ours for two in theirs if one.successes - two.successes >= by)
