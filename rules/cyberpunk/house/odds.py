"""Exact odds of a check, an attack and the tally, found by walking every branch of the check's own rules."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from firefight.rules.cyberpunk.checks.mechanics import Side
from firefight.rules.cyberpunk.combat.declaration import Attack, Blow
from firefight.rules.cyberpunk.combat.hit_locations import rows_can_wound, spots_by_chance
from firefight.rules.cyberpunk.combat.penetration import chance_to_harm, is_exact_for_bursts, is_rerolled
from firefight.rules.cyberpunk.house.autofire import grouping_dice
from firefight.rules.cyberpunk.house.check import Standing, beats, who_rerolls
from firefight.rules.cyberpunk.house.landing import Faces, boxcars, is_graze, spot_for
from firefight.rules.cyberpunk.house.settings import HouseRules
from firefight.rules.cyberpunk.sheet.character import Sheet
from firefight.rules.cyberpunk.sheet.locations import Spot
from firefight.rules.cyberpunk.sheet.settings import CheckDice
from firefight.rules.engine.forecast import TO_BE_SAMPLED, Odds
from firefight.rules.fight.report import total
from firefight.rules.schema.errors import Refusal

# Sixes can run for ever. What is cut off here adds up to less than one part in a million.
_NEGLIGIBLE = 1e-12
_MOST_ROLLING = 2


class Ending(NamedTuple):
    """One way that a check can come out."""

    dice: tuple[int, ...]
    """The attacker's first throw, lowest first."""
    wins: bool
    """Against the first defender."""
    fumbled: bool
    later_ones: int
    """How many of the attacker's rerolled dice showed 1."""


def chance(attacker: Side, defenders: Sequence[Side], check: CheckDice, weigh: Callable[[Ending], float]) -> float:
    """The average of `weigh` over all endings. Every reroll is taken."""
    gaps = [
        (total(side.terms) - total(attacker.terms), side.fumbles(check) if side.kind else None) for side in defenders
    ]
    if sum(bool(side.kind) for side in defenders) > (_MOST_ROLLING if check.sides == (6, 6) else 1):
        raise Refusal(
            "Odds are worked out for at most two active defenders, or one with other dice. Ask about fewer targets."
        )
    return sum(share * weigh(ending) for ending, share in _endings(check, attacker.fumbles(check), tuple(gaps)).items())


def chance_to_win(attacker: Side, defenders: Sequence[Side], check: CheckDice) -> float:
    return chance(attacker, defenders, check, lambda ending: ending.wins)


@cache
def _throws(check: CheckDice, count: int) -> Mapping[tuple[int, ...], float]:
    """Each throw of so many dice, lowest first, with its chance."""
    ways = Counter(tuple(sorted(faces)) for faces in check.throws(count))
    return {faces: number / ways.total() for faces, number in ways.items()}


@lru_cache(maxsize=256)
def _endings(
    check: CheckDice, own_fumbles: frozenset[int], defenders: tuple[tuple[int, frozenset[int] | None], ...]
) -> Mapping[Ending, float]:
    """Each defender comes as their lead over the attacker, with what fumbles for them if they roll."""
    State = tuple[tuple[int, ...], int, tuple[Standing, ...]]
    states: dict[State, float] = defaultdict(float)
    fumbles = [own_fumbles, *(theirs or () for _, theirs in defenders)]
    for faces, share in _throws(check, len(check.sides)).items():
        first = Standing(0).after(faces, check, own_fumbles)
        states[faces, 0, (first, *(Standing(gap) for gap, _ in defenders))] += share

    def throw(state: State, share: float, index: int, count: int, into: dict[State, float], *, again: bool) -> None:
        dice, later_ones, scores = state
        for faces, part in _throws(check, count).items():
            after = (
                *scores[:index],
                scores[index].after(faces, check, fumbles[index], again=again),
                *scores[index + 1 :],
            )
            into[dice, later_ones + (0 if index else faces.count(1)), after] += share * part

    for index, (_, rolls) in enumerate(defenders, 1):
        if rolls is not None:
            before, states = states, defaultdict(float)
            for state, share in before.items():
                throw(state, share, index, len(check.sides), states, again=False)
    endings: dict[Ending, float] = defaultdict(float)
    while states:
        before, states = states, defaultdict(float)
        for state, share in before.items():
            dice, later_ones, scores = state
            behind = who_rerolls(scores)
            if behind is None or share < _NEGLIGIBLE:
                endings[Ending(dice, beats(scores[0], scores[1]), scores[0].fumbled, later_ones)] += share
            else:
                throw(state, share, behind, scores[behind].sixes, states, again=True)
    return endings


def attack_odds(attack: Attack, attacker: Side, defenders: Sequence[Side], settings: HouseRules) -> Odds:
    """The chance to hit the first target, and the chance that any of the bullets wounds them."""
    odds, mark = {"success": chance_to_win(attacker, defenders, settings.check)}, attack.marks[0]
    if not isinstance(mark.harm, Blow):
        return odds
    if rows_can_wound(settings) or (mark.bullets > 1 and not is_exact_for_bursts(settings)):
        return odds | {"wound": TO_BE_SAMPLED}
    wounds = _wounding(mark.who, mark.harm, mark.bullets, attack.called, settings)
    return odds | {
        "wound": chance(attacker, defenders, settings.check, lambda ending: ending.wins and wounds(ending.dice))
    }


def _wounding(
    target: Sheet, blow: Blow, bullets: int, called: Spot | None, settings: HouseRules
) -> Callable[[Faces], float]:
    """From the attack's dice, the chance that a hit wounds or kills. Each grouping of a burst has its own spot."""
    first, *others = grouping_dice(bullets) or (1,)
    chart = [spot_for(dice, side) for dice in product(range(1, 7), repeat=2) if dice != (1, 1) for side in (1, 2)]
    in_the_open = [spot for spot in chart if not is_rerolled(spot, blow, settings)]
    rolled_spots = {spot: count / len(in_the_open) for spot, count in Counter(in_the_open).items()}
    fixed = blow.at or (Spot("body") if target.vehicle else None)
    rolled_spots = (
        {fixed: 1.0} if fixed else dict(spots_by_chance(settings, blow)) if settings.locations else rolled_spots
    )

    @cache
    def spares(spot: Spot, die: int, maximum: bool) -> float:
        """The chance that none of a grouping's bullets wounds."""
        harmless = is_graze(spot) and not settings.graze_cap
        each = 0 if harmless else chance_to_harm(target, spot, blow._replace(maximum=maximum), settings)
        return sum((1 - each) ** hits for hits in range(1, die + 1)) / die

    @cache
    def spares_anywhere(die: int, maximum: bool) -> float:
        return sum(share * spares(spot, die, maximum) for spot, share in rolled_spots.items())

    @cache
    def on(dice: Faces) -> float:
        effect = "plain" if fixed else boxcars(dice, target, settings)
        if effect == "kill":
            return 1
        maximum = blow.maximum or effect == "max-damage"
        if called and not fixed:
            spared = spares(called, first, maximum)
        elif fixed or settings.locations or settings.check_dice != "2d6" or dice == (1, 1):
            spared = spares_anywhere(first, maximum)
        else:
            spots = (spot_for(dice, side) for side in (1, 2))
            spared = (
                sum(
                    spares_anywhere(first, maximum)
                    if is_rerolled(spot, blow, settings)
                    else spares(spot, first, maximum)
                    for spot in spots
                )
                / 2
            )
        return 1 - spared * math.prod(spares_anywhere(die, blow.maximum) for die in others)

    return on


def chance_of_tally(decker: Side, defender: Side, settings: HouseRules, points: int) -> float:
    def is_enough(ending: Ending) -> bool:
        if settings.tally == "per-die":
            return ending.dice.count(1) + ending.later_ones >= points
        return points == 1 and (1 in ending.dice or ending.fumbled)

    return chance(decker, [defender], settings.check, is_enough)
