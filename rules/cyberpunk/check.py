"""The 2d6 check: fumbles, flair, and sixes rolled again while the total is short."""

from collections.abc import Sequence
from typing import NamedTuple

from firefight.rules.cyberpunk.sheet import Firefight, Sheet
from firefight.rules.fight.report import Term, Tone, rolled, total
from firefight.rules.fight.systems import System


class Score(NamedTuple):
    """Where one side of a check stands. A fixed number is a score with no dice."""

    total: int
    sixes: int = 0
    """How many dice may be rolled again."""
    fumbled: bool = False

    def after(self, faces: Sequence[int]) -> "Score":
        return Score(self.total + sum(faces), faces.count(6), tuple(faces) == (1, 1))


def beats(attacker: Score, defender: Score) -> bool:
    """The attacker wins a tie. An attacker's fumble fails; otherwise a defender's fumble loses."""
    return not attacker.fumbled and (defender.fumbled or attacker.total >= defender.total)


def who_rerolls(scores: Sequence[Score]) -> int | None:
    """Whoever is behind and has a six, counting the attacker as 0."""
    attacker = scores[0]
    if attacker.fumbled:
        return None
    if attacker.sixes and not all(beats(attacker, defender) for defender in scores[1:]):
        return 0
    return next((n for n, defender in enumerate(scores[1:], 1) if defender.sixes and beats(attacker, defender)), None)


class Side(NamedTuple):
    """One side of a check. With no `kind` of roll, its terms are a fixed number."""

    terms: tuple[Term, ...]
    who: Sheet | System | None = None
    kind: str = ""


class Result(NamedTuple):
    terms: tuple[Term, ...]
    """With the dice."""
    score: Score

    @property
    def throws(self) -> list[tuple[int, ...]]:
        return [term.faces for term in self.terms if term.faces]

    @property
    def dice(self) -> tuple[int, ...]:
        """The first two, which give the labels and the location."""
        return self.throws[0]


def contest(scene: Firefight, attacker: Side, *defenders: Side) -> list[Result]:
    """Roll one attacker against any number of defenders. The attacker's result comes first."""
    sides = (attacker, *defenders)
    results = [Result(side.terms, Score(total(side.terms))) for side in sides]

    def throw(index: int, dice: int, name: str) -> None:
        side, (terms, score) = sides[index], results[index]
        purpose = f"{side.kind}, {'six' if dice == 1 else 'sixes'} rolled again" if name else side.kind
        faces = scene.roll(side.who, side.kind, (6,) * dice, purpose, may_decline=bool(name))
        results[index] = Result((*terms, rolled(faces, name)) if faces else terms, score.after(faces))

    for index, side in enumerate(sides):
        if side.kind:
            throw(index, 2, "")
    while (behind := who_rerolls([result.score for result in results])) is not None:
        throw(behind, results[behind].score.sixes, "again")
    return results


def labels(result: Result, *, success: bool) -> list[str]:
    if result.score.fumbled:
        return ["fumble"]
    flair = ["critical" if result.dice == (6, 6) else "flair"] if success and 6 in result.dice else []
    return flair + ["mishap"] * (1 in result.dice)


def verdict(result: Result, *, success: bool, words: tuple[str, str] = ("SUCCESS", "FAILURE")) -> tuple[str, Tone]:
    return ", ".join([words[not success], *labels(result, success=success)]), "good" if success else "bad"
