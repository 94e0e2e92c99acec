"""Throwing a grenade: a check against the range's number, and scatter on a miss."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from firefight.rules.cyberpunk import narration, tables
from firefight.rules.cyberpunk.declaration import AttackOptions
from firefight.rules.cyberpunk.field import visibility
from firefight.rules.cyberpunk.gear import Weapon
from firefight.rules.cyberpunk.mechanics import Side, mechanics_of
from firefight.rules.cyberpunk.modifiers import action_side, situation
from firefight.rules.cyberpunk.ranges import band_on_the_field, range_band
from firefight.rules.cyberpunk.sheet import CyberpunkScene, Sheet, skill_term
from firefight.rules.cyberpunk.to_hit import haste, state_of
from firefight.rules.cyberpunk.wounds import stat_terms
from firefight.rules.fight.field import within
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema import limits

METRES_FOR_EACH = 10
"""For each point of BODY, and off for each kg past the first."""


class Landing(NamedTuple):
    """Where a throw that missed came down."""

    metres: int
    """From where it was aimed."""
    position: int | None
    aside: float


def reach(who: Sheet, weapon: Weapon) -> int:
    """A launcher has a range of its own."""
    return weapon.range or max(1, METRES_FOR_EACH * (who.boosted("body") - max(0, weapon.weight - 1)))


def throw(
    scene: CyberpunkScene, who: Sheet, weapon: Weapon, centre: int | None, options: AttackOptions, target: Sheet | None
) -> Landing | None:
    """None if it lands where it was aimed. A fumble only scatters. A throw at a place has no `target`."""
    metres = None if options.range or centre is None or who.position is None else abs(centre - who.position)
    ranged = evolve(weapon, range=reach(who, weapon))
    band = range_band(ranged, options.range) if metres is None else band_on_the_field(ranged, metres)
    modifiers = (
        *nonzero(Term("accuracy", weapon.accuracy)),
        *(state_of(target, options, "attack") if target else ()),
        *visibility(scene.encounter, who),
        *nonzero(haste(who)),
        *situation(scene, options.named, options.mod),
    )
    ability = (*stat_terms(who, "ref"), skill_term(who, weapon.skill))
    side = action_side(scene, who, "attack", ability, modifiers, luck=options.luck, also=("shot", weapon.skill))
    number = Side((Term(band + f" ({metres} m)" * (metres is not None), tables.RANGE_NUMBERS[band]),))
    mechanics = mechanics_of(scene)
    narration.foresee(scene, side, number, lambda: {"success": mechanics.chance_to_win(scene.encounter, side, number)})

    contest = mechanics.contest(scene, side, number)
    narration.working(scene, contest, "on target" if contest.success else "a miss", *contest.labels)
    return None if contest.success else _scatter(scene, who, centre)


def _scatter(scene: CyberpunkScene, who: Sheet, centre: int | None) -> Landing:
    """1d10 for the way, and then 1d10 metres."""
    direction = scene.roll(who, "scatter", (10,), "which way it scatters")
    (metres,) = far = scene.roll(who, "scatter", (10,), "how many metres it scatters")
    way, along, aside = tables.SCATTER[direction[0]]
    position, off = (None, 0.0) if centre is None else landing_place(who, centre, metres, along, aside)
    scene.say(f"Scatter [{direction[0]}] [{far[0]}]", outcome=f"lands {metres} m {way}")
    return Landing(metres, position, off)


def landing_place(thrower: Sheet, aimed: int, metres: int, along: int, aside: int) -> tuple[int, float]:
    """The place on the field's line, and how far to the side of it."""
    step = metres / math.hypot(along, aside)
    onward = -1 if thrower.position is not None and thrower.position > aimed else 1
    return limits.clamped(aimed + round(onward * along * step), limits.NUMBER), aside * step


def near_landing(scene: CyberpunkScene, position: int, aside: float, radius: int) -> list[Sheet]:
    reach_on_the_line = math.sqrt(radius**2 - aside**2) if aside <= radius else -1
    return [scene.now(who) for who in within(scene.encounter, position, reach_on_the_line)]


def caught_by(scene: CyberpunkScene, landing: Landing, named: Sequence[Sheet], radius: int) -> list[Sheet]:
    """Those who are placed by where they stand, and the others as if they stood where it was aimed."""
    if landing.position is None:
        return list(named) if landing.metres <= radius else []
    unplaced = [who for who in named if who.position is None and landing.metres <= radius]
    return [*near_landing(scene, landing.position, landing.aside, radius), *unplaced]
