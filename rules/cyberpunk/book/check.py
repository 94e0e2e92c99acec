"""The check: 1d10, where a 10 is rolled again and added, and a first 1 is a fumble."""

from collections.abc import Mapping
from functools import cache

from firefight.rules.cyberpunk.book.settings import book_rules
from firefight.rules.cyberpunk.checks.mechanics import Contest, Roll, Side
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene
from firefight.rules.fight.report import rolled, total

_DEPTH = 12
"""Past what the gap needs, a run of this many tens is rarer than the odds are ever shown to."""


def throw(scene: CyberpunkScene, side: Side) -> Roll:
    if not side.kind:
        return Roll(side.terms)
    faces = scene.roll(side.who, side.kind, (10,), side.kind)
    terms, fumbled = [rolled(faces)], faces == (1,)
    while faces == (10,) and (len(terms) == 1 or book_rules(scene.encounter).tens == "chain"):
        again = f"{side.kind}, the ten rolled again"
        faces = scene.roll(side.who, side.kind, (10,), again, aloud=again)
        terms.append(rolled(faces, "again"))
    return Roll((*side.terms, *terms), fumbled)


def contest(scene: CyberpunkScene, attacker: Side, defender: Side) -> Contest:
    """An attacker's fumble fails, and otherwise a defender's fumble loses."""
    roll, answer = throw(scene, attacker), throw(scene, defender)
    ahead = total(roll.terms) - total(answer.terms) >= defender.takes_ties
    return Contest(roll, answer, not roll.fumbled and (answer.fumbled or ahead), ("fumble",) if roll.fumbled else ())


def chance_to_win(attacker: Side, defender: Side, tens: str) -> float:
    needed = total(defender.terms) - total(attacker.terms) + defender.takes_ties
    die = _open_die(1 if tens == "once" else _DEPTH + min(abs(needed), 200) // 10)
    ours, theirs = (die if side.kind else {0: 1.0} for side in (attacker, defender))
    return sum(
        share * other_share
        for pips, share in ours.items()
        for other, other_share in theirs.items()
        if pips != 1 and (other == 1 or pips - other >= needed)
    )


@cache
def _open_die(rerolls: int) -> Mapping[int, float]:
    """The chance of each total. Only a fumble totals 1."""
    if not rerolls:
        return dict.fromkeys(range(1, 11), 0.1)
    return dict.fromkeys(range(1, 10), 0.1) | {10 + pips: share / 10 for pips, share in _open_die(rerolls - 1).items()}
