"""Bursts: the bonus, the recoil, and the dice that say how many bullets hit."""

from functools import cache

from firefight.rules.cyberpunk.sheet.character import Sheet
from firefight.rules.cyberpunk.sheet.gear import Weapon
from firefight.rules.fight.report import Term, nonzero

GROUPING_DICE = (20, 12, 10, 8, 6, 5, 4, 3, 2)
RECOIL_SCALE = {"very-light": 0.5, "very-heavy": 2}


def recoil(weapon: Weapon, bullets: int, btm: int) -> int:
    """Every extra bullet kicks once. Calibre scales that, and then compensation and BTM soak it up."""
    points = int((bullets - 1) * RECOIL_SCALE.get(weapon.recoil, 1))
    return max(0, points - weapon.compensation - btm)


def burst_terms(who: Sheet, weapon: Weapon, bullets: int, targets: int, *, point_blank: bool) -> tuple[Term, ...]:
    if bullets == targets == 1:
        return ()
    return nonzero(
        who.settings.term("extra_bullet", "burst", bullets - 1),
        Term("recoil", 0 if point_blank else -recoil(weapon, bullets, who.btm)),
        who.settings.term("extra_target", "spray", targets - 1),
    )


@cache
def grouping_dice(bullets: int) -> tuple[int, ...]:
    """The shortest way to make the count from real dice, preferring big ones. None for a single shot."""
    if bullets < 2:
        return ()
    ways = [(die, *grouping_dice(bullets - die)) for die in GROUPING_DICE if die == bullets or die < bullets - 1]
    return min(ways, key=len)
