"""Exact odds of a check, an attack and the tally, found by walking every branch of the check's own rules."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

from firefight.rules.cyberpunk.checks.mechanics import Side
from firefight.rules.cyberpunk.combat.declaration import Attack, Blow
from firefight.rules.cyberpunk.combat.penetration import chance_to_harm, is_rerolled
from firefight.rules.cyberpunk.house.check import Standing, beats, who_rerolls
from firefight.rules.cyberpunk.house.landing import Faces, boxcars, is_graze, spot_for
from firefight.rules.cyberpunk.house.settings import HouseRules
from firefight.rules.cyberpunk.sheet.character import Sheet
from firefight.rules.cyberpunk.sheet.locations import Spot
from firefight.rules.engine.scene import Odds
from firefight.rules.fight.report import total
from firefight.rules.schema.errors import Refusal

# Sixes can run for ever. What is cut off here adds up to less than one part in a million.
_NEGLIGIBLE = 1e-12
_MOST_ROLLING = 2
_THROWS = {dice: list(product(range(1, 7), repeat=dice)) for dice in (1, 2)}


class Ending(NamedTuple):
    """One way that a check can come out."""

    dice: tuple[int, ...]
    """The attacker's first two, lower first."""
    wins: bool
    """Against the first defender."""
    fumbled: bool
    later_ones: int
    """How many of the attacker's rerolled dice showed 1."""


def chance(attacker: Side, defenders: Sequence[Side], weigh: Callable[[Ending], float]) -> float:
    """The average of `weigh` over all endings. Every reroll is taken."""
    gaps = [(total(side.terms) - total(attacker.terms), bool(side.kind)) for side in defenders]
    if sum(rolls for _, rolls in gaps) > _MOST_ROLLING:
        raise Refusal("Odds are worked out for at most two active defenders. Ask about fewer targets.")
    return sum(share * weigh(ending) for ending, share in _endings(tuple(gaps)).items())


def chance_to_win(attacker: Side, defenders: Sequence[Side]) -> float:
    return chance(attacker, defenders, lambda ending: ending.wins)


@lru_cache(maxsize=256)
def _endings(defenders: tuple[tuple[int, bool], ...]) -> Mapping[Ending, float]:
    State = tuple[tuple[int, ...], int, tuple[Standing, ...]]
    states: dict[State, float] = defaultdict(float)
    for faces in _THROWS[2]:
        states[tuple(sorted(faces)), 0, (Standing(0).after(faces), *(Standing(gap) for gap, _ in defenders))] += 1 / 36

    def throw(state: State, share: float, index: int, count: int, into: dict[State, float]) -> None:
        dice, later_ones, scores = state
        for faces in _THROWS[count]:
            after = (*scores[:index], scores[index].after(faces), *scores[index + 1 :])
            into[dice, later_ones + (0 if index else faces.count(1)), after] += share / 6**count

    for index, (_, rolls) in enumerate(defenders, 1):
        if rolls:
            before, states = states, defaultdict(float)
            for state, share in before.items():
                throw(state, share, index, 2, states)
    endings: dict[Ending, float] = defaultdict(float)
    while states:
        before, states = states, defaultdict(float)
        for state, share in before.items():
            dice, later_ones, scores = state
            behind = who_rerolls(scores)
            if behind is None or share < _NEGLIGIBLE:
                endings[Ending(dice, beats(scores[0], scores[1]), scores[0].fumbled, later_ones)] += share
            else:
                throw(state, share, behind, scores[behind].sixes, states)
    return endings


def attack_odds(attack: Attack, attacker: Side, defenders: Sequence[Side], settings: HouseRules) -> Odds:
    odds = {"success": chance_to_win(attacker, defenders)}
    if attack.options.bullets == 1 and isinstance(harm := attack.marks[0].harm, Blow):
        wounds = _wounding(attack.targets[0], harm, attack.called, settings)
        odds["wound"] = chance(attacker, defenders, lambda ending: ending.wins and wounds(ending.dice))
    return odds


def _wounding(target: Sheet, blow: Blow, called: Spot | None, settings: HouseRules) -> Callable[[Faces], float]:
    """From the attack's dice, the chance that one bullet which hit wounds or kills."""

    @cache
    def at(spot: Spot, maximum: bool) -> float:
        if is_graze(spot) and not settings.graze_cap:
            return 0
        return chance_to_harm(target, spot, blow._replace(maximum=maximum), settings)

    @cache
    def elsewhere(maximum: bool) -> float:
        spots = (spot_for(dice, side) for dice in product(range(1, 7), repeat=2) if dice != (1, 1) for side in (1, 2))
        chances = [at(spot, maximum) for spot in spots if not is_rerolled(spot, blow, settings)]
        return sum(chances) / len(chances)

    def on(dice: Faces) -> float:
        if target.vehicle or blow.at:
            return at(blow.at or Spot("body"), blow.maximum)
        effect = boxcars(dice, target, settings)
        if effect == "kill":
            return 1
        maximum = blow.maximum or effect == "max-damage"
        if called:
            return at(called, maximum)
        sides = (spot_for(dice, side) for side in (1, 2))
        return sum(elsewhere(maximum) if is_rerolled(spot, blow, settings) else at(spot, maximum) for spot in sides) / 2

    return on


def chance_of_tally(decker: Side, defender: Side, settings: HouseRules, points: int) -> float:
    def is_enough(ending: Ending) -> bool:
        if settings.tally == "per-die":
            return ending.dice.count(1) + ending.later_ones >= points
        return points == 1 and (1 in ending.dice or ending.fumbled)

    return chance(decker, [defender], is_enough)
