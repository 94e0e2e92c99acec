"""The chances that an attack hits its first target, and that one hit wounds."""

from firefight.rules.cyberpunk.blows import Blow
from firefight.rules.cyberpunk.book.check import chance_to_win
from firefight.rules.cyberpunk.book.landing import LOCATION_BY_FACE
from firefight.rules.cyberpunk.book.settings import book_rules
from firefight.rules.cyberpunk.declaration import Attack
from firefight.rules.cyberpunk.locations import Spot
from firefight.rules.cyberpunk.mechanics import Side
from firefight.rules.cyberpunk.penetration import chance_to_harm, is_rerolled
from firefight.rules.engine.scene import Odds
from firefight.rules.fight.encounter import Encounter


def odds_of(encounter: Encounter, attack: Attack, attacker: Side, defender: Side, *, one_hit: bool) -> Odds:
    settings, mark = book_rules(encounter), attack.marks[0]
    odds = {"success": chance_to_win(attacker, defender, settings.tens)}
    if one_hit and isinstance(blow := mark.harm, Blow):
        fixed = blow.at or attack.called
        spots = (
            [fixed]
            if fixed
            else [Spot(name) for name in LOCATION_BY_FACE if not is_rerolled(Spot(name), blow, settings)]
        )
        odds["wound"] = (
            odds["success"] * sum(chance_to_harm(mark.who, spot, blow, settings) for spot in spots) / len(spots)
        )
    return odds
