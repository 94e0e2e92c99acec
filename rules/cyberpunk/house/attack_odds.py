"""The chances that an attack hits its first target, and that a single shot or blow wounds."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product

from firefight.rules.cyberpunk.blows import Blow
from firefight.rules.cyberpunk.declaration import Attack
from firefight.rules.cyberpunk.house.chart import is_graze, spot_for
from firefight.rules.cyberpunk.house.landing import Faces, boxcars
from firefight.rules.cyberpunk.house.odds import chance, chance_to_win
from firefight.rules.cyberpunk.house.settings import HouseRules
from firefight.rules.cyberpunk.locations import Spot
from firefight.rules.cyberpunk.mechanics import Side
from firefight.rules.cyberpunk.penetration import chance_to_harm, is_rerolled
from firefight.rules.cyberpunk.sheet import Sheet
from firefight.rules.engine.scene import Odds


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
