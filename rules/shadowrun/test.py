"""The test: compare the rating with the target number, and roll only when the table wants to."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import comb
from typing import NamedTuple

from firefight.rules.errors import Unable
from firefight.rules.report import Term, rolled, sum_text, total
from firefight.rules.shadowrun.sheet import Run, Sheet
from firefight.rules.shadowrun.tables import LOWEST_TN
from firefight.rules.systems import System
from firefight.rules.words import counted


class Test(NamedTuple):
    who: Sheet | System
    kind: str
    """The kind of roll, should it come to dice."""
    label: str
    rating: tuple[Term, ...]
    against: tuple[Term, ...]
    karma: int = 0
    """Extra successes to buy after a success."""
    fallback: str = ""
    """After a failure: roll, karma or none; `one` is a host's free success. Empty leaves it to the sheet."""
    rerolls: int = 0

    @property
    def dice(self) -> int:
        return max(0, total(self.rating))

    @property
    def tn(self) -> int:
        return max(LOWEST_TN, total(self.against))

    @property
    def pool(self) -> int:
        return sum(term.value for term in self.rating if term.name == "pool")

    @property
    def tn_terms(self) -> tuple[Term, ...]:
        floor = self.tn - total(self.against)
        return (*self.against, Term(f"at least {LOWEST_TN}:", floor)) if floor else self.against


class Result(NamedTuple):
    successes: int
    from_pool: int = 0
    """What the pool scored by itself, for the clean miss."""
    diceless: bool = False


def diceless(rating: int, tn: int) -> int:
    """Reaching the target number is one success, and each point over is one extra."""
    return max(0, rating - tn + 1)


def successes_text(result: Result) -> str:
    if not result.successes:
        return "fails"
    if result.diceless and result.successes > 1:
        return f"1 + {result.successes - 1} extra"
    return counted(result.successes, "success", "successes")


def standing_fallback(test: Test, mode: str) -> str:
    """What follows a diceless failure. `ask` means that the offer is made."""
    offer = "karma" if mode == "no-dice" else "roll"
    if test.fallback or not isinstance(test.who, Sheet):
        return test.fallback or "none"
    if offer == "karma" and test.karma:
        return "karma"
    if (offer == "karma" and not test.who.karma) or (offer == "roll" and not test.dice):
        return "none"
    if test.who.fallback == "ask":
        return "ask" if test.who.crew else "none"
    return offer if test.who.fallback == offer else "none"


def afford(test: Test) -> None:
    """Refuse Karma that is not there, whether or not the test would come to need it."""
    wanted = max(test.karma, test.fallback == "karma") + sum(range(test.rerolls + 1))
    has = test.who.karma if isinstance(test.who, Sheet) else 0
    if wanted > has:
        raise Unable(f"{test.who.name} has {has} Karma, and this needs {wanted}. Ask for less.")


def take(scene: Run, test: Test) -> Result:
    if isinstance(test.who, Sheet):
        test = test._replace(who=scene.now(test.who))
    afford(test)
    mode = scene.settings.tests
    if mode == "dice":
        return _with_karma(scene, test, _roll(scene, test))
    result = Result(diceless(test.dice, test.tn), diceless(test.pool, test.tn), diceless=True)
    scene.say(test.label, test.rating, test.tn_terms, successes_text(result))
    if result.successes:
        return _with_karma(scene, test, result)
    fallback = standing_fallback(test, mode)
    if fallback == "ask" and isinstance(test.who, Sheet):
        offer = {"karma": "1 Karma buys 1 success"} if mode == "no-dice" else {"roll": f"roll {test.dice}d6 instead"}
        question = f"{test.label} falls short, {test.dice} against {test.tn}"
        fallback = scene.choose(test.who, "fallback", question, {"none": "let it fail", **offer})
    if fallback == "roll":
        return _with_karma(scene, test, _roll(scene, test))
    if fallback == "karma":
        _spend_karma(scene, test, 1, "buys 1 success, and no more")
    elif fallback == "one":
        scene.say("With no dice, a host that falls short scores 1")
    return Result(int(fallback != "none"))


def _with_karma(scene: Run, test: Test, result: Result) -> Result:
    if not test.karma:
        return result
    if not result.successes:
        scene.say("Karma buys extra successes only after a success, so none is spent")
        return result
    _spend_karma(scene, test, test.karma, f"buys {test.karma} more")
    return result._replace(successes=result.successes + test.karma)


def _spend_karma(scene: Run, test: Test, points: int, what: str, *, lent: bool = False) -> None:
    assert isinstance(test.who, Sheet)
    who = scene.now(test.who)
    scene.change(who, karma=who.karma - points, karma_lent=who.karma_lent + points * lent)
    scene.say(f"{points} Karma {what}", outcome=f"{who.karma - points} left")


def _roll(scene: Run, test: Test) -> Result:
    """The book's way. Pool dice are the last ones. Karma rerolls the failures for 1, then 2, then 3."""
    dice = _open_dice(scene, test, test.dice)
    disaster = bool(dice) and set(dice) == {1}
    cost = 0
    while True:
        hits = [die >= test.tn for die in dice]
        result = Result(sum(hits), sum(hits[len(hits) - test.pool :]))
        outcome = "DISASTER: all ones" if disaster else successes_text(result)
        shown = sum_text([rolled(dice)]).partition(" =")[0] if dice else "no dice"
        scene.say(f"{test.label} rolls {shown}", test.rating, test.tn_terms, outcome)
        cost += 1
        if disaster or all(hits) or not _rerolls(scene, test, cost, failed=not result.successes):
            return result
        _spend_karma(scene, test, cost, "rerolls the failures", lent=True)
        again = iter(_open_dice(scene, test, hits.count(False)))
        dice = [die if hit else next(again) for die, hit in zip(dice, hits, strict=True)]


def _rerolls(scene: Run, test: Test, cost: int, *, failed: bool) -> bool:
    if cost <= test.rerolls:
        return True
    who = scene.now(test.who) if isinstance(test.who, Sheet) else None
    if not (failed and who and who.crew and who.fallback == "ask" and who.karma - test.karma >= cost):
        return False
    options = {"none": "let it fail", "reroll": f"reroll for {cost} Karma"}
    return scene.choose(who, "reroll", f"{test.label} scored nothing", options) == "reroll"


def _open_dice(scene: Run, test: Test, count: int) -> list[int]:
    """A 6 is rolled again and added, for as long as that die is short of the target number."""
    dice, rolling = [0] * count, list(range(count))
    while rolling:
        purpose = f"{test.label}, sixes rolled again" if dice[rolling[0]] else f"{test.label} against {test.tn}"
        faces = scene.roll(test.who, test.kind, (6,) * len(rolling), purpose)
        for index, face in zip(rolling, faces, strict=True):
            dice[index] += face
        rolling = [index for index, face in zip(rolling, faces, strict=True) if face == 6 and dice[index] < test.tn]
    return dice


def spread(test: Test, mode: str) -> Mapping[Result, float]:
    """The chance of each result. An offer that would have to be asked counts as declined."""
    afford(test)
    if mode != "dice" and (successes := diceless(test.dice, test.tn)):
        return {Result(successes + test.karma, diceless(test.pool, test.tn), diceless=True): 1}
    fallback = "roll" if mode == "dice" else standing_fallback(test, mode)
    if fallback != "roll":
        return {Result(int(fallback in ("karma", "one"))): 1}
    sixes, last = divmod(test.tn - 1, 6)
    miss = 1 - (6 - last) / 6 ** (sixes + 1)
    hit, miss_later = 1 - miss ** (test.rerolls + 1), miss**test.rerolls
    own = test.dice - test.pool
    results: dict[Result, float] = {}
    for from_own, own_share in enumerate(_binomial(own, hit)):
        for from_pool, pool_share in enumerate(_binomial(test.pool, hit)):
            # All ones cannot be rerolled, so whatever the rerolls would have made of them is taken back.
            rescued = _binomial(own, 1 - miss_later)[from_own] * _binomial(test.pool, 1 - miss_later)[from_pool]
            scored = from_own + from_pool
            share = own_share * pool_share + ((not scored) - rescued) * 6.0**-test.dice
            results[Result(scored and scored + test.karma, from_pool)] = share
    return results


@lru_cache(maxsize=64)
def _binomial(dice: int, chance: float) -> Sequence[float]:
    return [comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits) for hits in range(dice + 1)]
