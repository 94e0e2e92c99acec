"""A 1 on a decker's dice raises the security tally, even when the task succeeds."""

from firefight.rules.cyberpunk.house.odds import Ending, chance
from firefight.rules.cyberpunk.house.settings import HouseRules
from firefight.rules.cyberpunk.mechanics import Roll, Side
from firefight.rules.fight.report import Term


def tally_for(roll: Roll, settings: HouseRules) -> Term:
    if settings.tally == "per-die":
        amount = sum(throw.count(1) for throw in roll.throws)
    else:
        amount = 1 if roll.fumbled or 1 in roll.dice else 0
    return Term("fumble" if roll.fumbled else "a 1 was rolled", amount)


def chance_of_tally(decker: Side, defender: Side, settings: HouseRules) -> float:
    def raises_it(ending: Ending) -> bool:
        return 1 in ending.dice or ending.fumbled or (ending.later_one and settings.tally == "per-die")

    return chance(decker, [defender], raises_it)
