"""Where each hit lands, by its own d10, the saves that follow it, and the chance that it wounds."""

from firefight.rules.cyberpunk.book.check import chance_to_win
from firefight.rules.cyberpunk.book.settings import book_rules
from firefight.rules.cyberpunk.checks.mechanics import Side
from firefight.rules.cyberpunk.combat.damage import Victim
from firefight.rules.cyberpunk.combat.declaration import Attack, Blow, Harm
from firefight.rules.cyberpunk.combat.penetration import chance_to_harm, is_rerolled
from firefight.rules.cyberpunk.sheet.locations import Spot
from firefight.rules.engine.scene import Odds
from firefight.rules.fight.encounter import Encounter

LOCATION_BY_FACE = (
    *("head", "body", "body", "body", "right arm"),
    *("left arm", "right leg", "right leg", "left leg", "left leg"),
)
_MOST_SHOWN = 3
"""More hits than this are folded away in the log."""


def land(victim: Victim, harm: Harm, hits: int, called: Spot | None = None) -> None:
    """Each hit has its own damage and wear, until the target is dead. A called shot places only the first."""
    scene = victim.scene
    saves_each = book_rules(scene.encounter).saves_per == "hit"
    victim.expected = victim.taken + hits
    for number in range(1, hits + 1):
        if victim.now.dead:
            break
        if isinstance(harm, Blow):
            spot = harm.at or (called if number == 1 else None) or _locate(victim, harm, hits - number)
            victim.take_hit(spot, harm, one_of_many=f"Hit {number}, {spot}" if hits > _MOST_SHOWN else "")
        else:
            victim.take_hit_without_dice(harm)
        if saves_each:
            victim.save_now()


def _locate(victim: Victim, blow: Blow, more: int) -> Spot:
    scene = victim.scene
    if victim.now.vehicle:
        return Spot("body")
    while True:
        (face,) = scene.roll(
            victim.attacker, "location", (10,), victim.asking_where(), more=more, aloud=victim.hit_location
        )
        spot = Spot(LOCATION_BY_FACE[face - 1], str(face))
        if not is_rerolled(spot, blow, scene.settings):
            return spot
        scene.say(f"The {spot} is behind cover, so the location is rolled again", folded=True)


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
