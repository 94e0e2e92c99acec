"""The 2d6 check: fumbles, flair, and sixes rolled again while the total is short."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from firefight.rules.cyberpunk.checks.mechanics import Contest, Roll, Side
from firefight.rules.cyberpunk.house.settings import HouseRules
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene
from firefight.rules.cyberpunk.sheet.settings import CheckDice
from firefight.rules.fight.report import Term, rolled, total


class Standing(NamedTuple):
    """Where one side of a check stands. A fixed number is a score with no dice."""

    total: int
    sixes: int = 0
    """How many dice may be rolled again."""
    fumbled: bool = False

    def after(
        self, faces: Sequence[int], dice: CheckDice, fumbles: Collection[int], *, again: bool = False
    ) -> "Standing":
        """A whole throw can be a fumble, even one that is rolled again. A lone die that is rolled again cannot."""
        is_whole = len(faces) == len(dice.sides) and (len(faces) > 1 or not again)
        sixes = len([face for face in faces if face >= dice.explodes_from])
        return Standing(self.total + sum(faces), sixes, is_whole and sum(faces) in fumbles)


def beats(attacker: Standing, defender: Standing) -> bool:
    """The attacker wins a tie. An attacker's fumble fails; otherwise a defender's fumble loses."""
    return not attacker.fumbled and (defender.fumbled or attacker.total >= defender.total)


def who_rerolls(scores: Sequence[Standing]) -> int | None:
    """Whoever is behind and has a six, counting the attacker as 0."""
    attacker = scores[0]
    if attacker.fumbled:
        return None
    if attacker.sixes and not all(beats(attacker, defender) for defender in scores[1:]):
        return 0
    return next((n for n, defender in enumerate(scores[1:], 1) if defender.sixes and beats(attacker, defender)), None)


def contests(scene: CyberpunkScene, attacker: Side, *defenders: Side) -> list[Contest]:
    """One roll by the attacker, and how it came out against each defender."""
    sides, check = (attacker, *defenders), scene.settings.check
    terms = [side.terms for side in sides]
    scores = [Standing(total(side.terms)) for side in sides]

    def throw(index: int, dice: int, name: str) -> None:
        side = sides[index]
        purpose = f"{side.kind}, {'six' if dice == 1 else 'sixes'} rolled again" if name else side.kind
        faces = scene.roll(
            side.who, side.kind, check.sides[:dice], purpose, may_decline=bool(name), aloud=name and purpose
        )
        terms[index] += (rolled(faces, name),) if faces else ()
        scores[index] = scores[index].after(faces, check, side.fumbles(check), again=bool(name))

    for index, side in enumerate(sides):
        if side.kind:
            throw(index, len(check.sides), "")
    while (behind := who_rerolls(scores)) is not None:
        throw(behind, scores[behind].sixes, "again")

    roll, *answers = (Roll(working, score.fumbled) for working, score in zip(terms, scores, strict=True))
    wins = [beats(scores[0], score) for score in scores[1:]]
    return [
        Contest(roll, answer, won, _labels(roll, check.sides[0], success=won))
        for answer, won in zip(answers, wins, strict=True)
    ]


def _labels(roll: Roll, top: int, *, success: bool) -> tuple[str, ...]:
    if roll.fumbled:
        return ("fumble",)
    flair = ("critical" if min(roll.dice) == top else "flair",) if success and top in roll.dice else ()
    return flair + (("mishap",) if 1 in roll.dice else ())


def tally_for(roll: Roll, settings: HouseRules) -> Term:
    """A 1 on a decker's dice raises the security tally, even when the task succeeds."""
    if settings.tally == "per-die":
        amount = sum(throw.count(1) for throw in roll.throws)
    else:
        amount = 1 if roll.fumbled or 1 in roll.dice else 0
    return Term("fumble" if roll.fumbled else "a 1 was rolled", amount)
