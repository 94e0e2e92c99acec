"""Rolling a dice code: its chances, its working, and the app's own dice."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

from firefight.rules.fight.report import Term, nonzero, rolled
from firefight.rules.schema.dice_codes import Dice


@lru_cache(maxsize=64)
def chances(dice: Dice) -> Mapping[int, float]:
    pips = [1.0]
    for size in dice.sides:
        running = [0.0] * size + list(accumulate(pips + [0.0] * size))
        pips = [0.0] + [(running[n + size] - running[n]) / size for n in range(len(pips) + size - 1)]
    totals: dict[int, float] = defaultdict(float)
    for count in range(len(dice.sides), len(pips)):
        totals[dice.total(count)] += pips[count]
    return totals


def app_die(seed: int, counter: int, sides: int) -> int:
    """The app's roll number `counter`: SplitMix64, so a fight rolls the same on any machine and Python."""
    mask = 2**64 - 1
    mixed = (seed * 0xD1342543DE82EF95 + (counter + 1) * 0x9E3779B97F4A7C15) & mask
    mixed = ((mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9) & mask
    mixed = ((mixed ^ mixed >> 27) * 0x94D049BB133111EB) & mask
    return (mixed ^ mixed >> 31) % sides + 1


def dice_terms(dice: Dice, faces: Sequence[int], name: str = "") -> tuple[Term, ...]:
    """A rolled code, as terms that add up to its total."""
    if not dice.plus and dice.total(sum(faces)) == sum(faces):
        return (rolled(faces, name),)
    scaling = dice.total(sum(faces)) - sum(faces) - dice.plus
    why = "halving" if dice.over == 2 else "dividing" if dice.over > 1 else "multiplying"
    return (rolled(faces, name), *nonzero(Term("", dice.plus), Term(why, scaling)))
