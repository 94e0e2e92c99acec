"""The check: 1d10, where a 10 is rolled again and added, and a first 1 is a fumble."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from firefight.rules.cyberpunk.book.settings import BookRules, book_rules
from firefight.rules.cyberpunk.checks.mechanics import Contest, Roll, Side
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene
from firefight.rules.cyberpunk.sheet.settings import CheckDice
from firefight.rules.fight.report import rolled, total

_DEPTH = 12
"""Past what the gap needs, a run of this many tens is rarer than the odds are ever shown to."""


def throw(scene: CyberpunkScene, side: Side) -> Roll:
    if not side.kind:
        return Roll(side.terms)
    dice = scene.settings.check
    faces = scene.roll(side.who, side.kind, dice.sides, f"{side.kind} on {side.at}" if side.at else side.kind)
    terms, fumbled = [rolled(faces)], sum(faces) in side.fumbles(dice)
    while min(faces) >= dice.explodes_from and (len(terms) == 1 or book_rules(scene.encounter).tens == "chain"):
        again = f"{side.kind}, the {'ten' if faces == (10,) else 'dice'} rolled again"
        faces = scene.roll(side.who, side.kind, dice.sides, again, aloud=again, goes_on=True)
        terms.append(rolled(faces, "again"))
    return Roll((*side.terms, *terms), fumbled)


def contest(scene: CyberpunkScene, attacker: Side, defender: Side) -> Contest:
    """An attacker's fumble fails, and otherwise a defender's fumble loses."""
    roll, answer = throw(scene, attacker), throw(scene, defender)
    ahead = total(roll.terms) - total(answer.terms) >= defender.takes_ties
    return Contest(roll, answer, not roll.fumbled and (answer.fumbled or ahead), ("fumble",) if roll.fumbled else ())


def chance_to_win(attacker: Side, defender: Side, settings: BookRules) -> float:
    needed, dice = total(defender.terms) - total(attacker.terms) + defender.takes_ties, settings.check
    rerolls = 1 if settings.tens == "once" else _DEPTH + min(abs(needed), 200) // dice.explodes_from
    ours, theirs = (
        _totals(dice, rerolls, side.fumbles(dice)) if side.kind else {0: 1.0} for side in (attacker, defender)
    )
    their_fumble = 1 - sum(theirs.values())
    return sum(
        share * (their_fumble + sum(part for other, part in theirs.items() if pips - other >= needed))
        for pips, share in ours.items()
    )


@lru_cache(maxsize=256)
def _totals(dice: CheckDice, rerolls: int, fumbles: frozenset[int] = frozenset()) -> Mapping[int, float]:
    """The chance of each total that is no fumble."""
    totals: dict[int, float] = defaultdict(float)
    for faces in (faces for faces in dice.throws(len(dice.sides)) if sum(faces) not in fumbles):
        more = _totals(dice, rerolls - 1) if rerolls and min(faces) >= dice.explodes_from else {0: 1.0}
        for pips, share in more.items():
            totals[sum(faces) + pips] += share / math.prod(dice.sides)
    return totals
