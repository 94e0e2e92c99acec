"""Where each hit lands, by its own d10, the saves that follow it, and the chance that it wounds."""

from itertools import pairwise

from firefight.rules.cyberpunk.book.check import chance_to_win
from firefight.rules.cyberpunk.book.settings import BookRules, book_rules
from firefight.rules.cyberpunk.checks.mechanics import Side
from firefight.rules.cyberpunk.combat.damage import Victim
from firefight.rules.cyberpunk.combat.declaration import Attack, Blow, Harm
from firefight.rules.cyberpunk.combat.hit_locations import roll_location, rows_can_wound, spots_by_chance
from firefight.rules.cyberpunk.combat.penetration import chance_to_harm, is_exact_for_bursts
from firefight.rules.cyberpunk.sheet.locations import Spot
from firefight.rules.engine.forecast import TO_BE_SAMPLED, Odds
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import Term

_MOST_MARGIN = 100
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
            spot = harm.at or (called if number == 1 else None) or (Spot("body") if victim.now.vehicle else None)
            spot = spot or roll_location(victim, harm, hits - number)
            victim.take_hit(spot, harm, one_of_many=f"Hit {number}, {spot}" if hits > _MOST_SHOWN else "")
        else:
            victim.take_hit_without_dice(harm)
        if saves_each:
            victim.save_now()


def odds_of(encounter: Encounter, attack: Attack, attacker: Side, defender: Side, mode: str = "single") -> Odds:
    """The chance to hit the first target, and the chance that any of the bullets wounds them."""
    settings, mark = book_rules(encounter), attack.marks[0]

    def by_at_least(margin: int) -> float:
        return chance_to_win(attacker, defender._replace(terms=(*defender.terms, Term("", margin))), settings)

    odds = {"success": by_at_least(0)}
    if not isinstance(blow := mark.harm, Blow):
        return odds
    if rows_can_wound(settings) or (mode != "single" and not is_exact_for_bursts(settings)):
        return odds | {"wound": TO_BE_SAMPLED}
    spots = {blow.at: 1.0} if blow.at else spots_by_chance(settings, blow)
    any_hit = sum(share * chance_to_harm(mark.who, spot, blow, settings) for spot, share in spots.items())
    first = chance_to_harm(mark.who, attack.called, blow, settings) if attack.called and not blow.at else any_hit
    if mode == "auto":
        reached = [*map(by_at_least, range(min(mark.bullets, _MOST_MARGIN) + 1)), 0]
        margins = enumerate(pairwise(reached), defender.takes_ties)
        hits = [(auto_hits(settings, margin, mark.bullets), one - following) for margin, (one, following) in margins]
    else:
        counts = (1, 2, 3) if mode == "burst" else (1,)
        hits = [(count, odds["success"] / len(counts)) for count in counts]
    return odds | {
        "wound": sum(share * (1 - (1 - first) * (1 - any_hit) ** (count - 1)) for count, share in hits if count)
    }


def auto_hits(settings: BookRules, margin: int, bullets: int) -> int:
    """Full auto hits with one bullet for each point over the number."""
    return min(
        {"at-least-one": max(1, margin), "margin": margin, "margin-plus-one": margin + 1}[settings.auto_hits], bullets
    )
