"""An attack that hit: how many bullets land, where, and what 6-6 does."""

from collections.abc import Callable
from functools import cache

from firefight.rules.cyberpunk.autofire import grouping_dice
from firefight.rules.cyberpunk.damage import Beating
from firefight.rules.cyberpunk.locations import Spot, needs_side, spot_for
from firefight.rules.cyberpunk.penetration import Blow, Harm, stopping
from firefight.rules.cyberpunk.sheet import HouseRules, Sheet
from firefight.rules.engine.dice import chances
from firefight.rules.fight.report import rolled, total
from firefight.rules.schema.dice_codes import dice_name
from firefight.rules.schema.words import counted

Faces = tuple[int, ...]


def boxcars(dice: Faces, target: Sheet, settings: HouseRules) -> str:
    """What the attack's dice do to this target: `kill`, `max-damage` or `plain`."""
    if dice != (6, 6):
        return "plain"
    if settings.boxcars == "kill-npcs":
        return "max-damage" if target.crew else "kill"
    return settings.boxcars


def land(beating: Beating, harm: Harm, bullets: int, dice: Faces = (), called: Spot | None = None) -> None:
    """The first grouping lands where it was called or the attack's `dice` say, and it alone gains from 6-6."""
    if not isinstance(harm, Blow):
        beating.without_dice(harm)
        return
    effect = boxcars(dice, beating.target, beating.scene.settings)
    if effect == "kill":
        beating.kill("6-6 finishes it")
        return
    first, *others = _groupings(beating, bullets)
    blow = harm._replace(maximum=True) if effect == "max-damage" else harm
    beating.grouping(first, called or _locate(beating, dice), blow)
    for hits in others:
        if not beating.target.dead:
            beating.grouping(hits, _locate(beating), harm)


def _groupings(beating: Beating, bullets: int) -> Faces:
    scene, sides = beating.scene, grouping_dice(bullets)
    if not sides:
        return (1,)
    groupings = scene.roll(beating.attacker, "hits", sides, f"bullets that hit {beating.target.name}")
    scene.say(f"{bullets} rounds", [rolled(groupings, dice_name(sides))], outcome=counted(sum(groupings), "hit"))
    return groupings


def _locate(beating: Beating, attack_dice: Faces = ()) -> Spot:
    scene, attacker, dice = beating.scene, beating.attacker, attack_dice
    while dice in ((), (1, 1)):
        dice = scene.roll(attacker, "location", (6, 6), f"location on {beating.target.name}")
    side = scene.roll(attacker, "side", (6,), "which side: odd left, even right") if needs_side(dice) else ()
    spot = spot_for(dice, *side)
    if side or not attack_dice:
        terms = [rolled(side, "side")] if side else []
        scene.say(f"Location {max(dice)}-{min(dice)}", terms, outcome=str(spot), folded=True)
    return spot


def wounding(target: Sheet, blow: Blow, called: Spot | None, settings: HouseRules) -> Callable[[Faces], float]:
    """From the attack's dice, the chance that one bullet which hit wounds or kills."""

    @cache
    def at(spot: Spot, maximum: bool) -> float:
        if spot.location in target.cyberlimbs or (spot.graze and not settings.graze_cap):
            return 0
        rolls = {blow.dice.total(sum(blow.dice.sides)): 1.0} if maximum else chances(blow.dice)
        stopped = stopping(target, spot, blow, settings).value - total(blow.bonus)
        return sum(share for roll, share in rolls.items() if roll > stopped)

    def on(dice: Faces) -> float:
        effect = boxcars(dice, target, settings)
        if effect == "kill":
            return 1
        spots = [called] if called else [spot_for(dice, side) for side in (1, 2)]
        return sum(at(spot, blow.maximum or effect == "max-damage") for spot in spots) / len(spots)

    return on
