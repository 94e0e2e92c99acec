"""Throwing a grenade: a check against the range's number, and scatter on a miss."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.checks.contests import attempt
from firefight.rules.cyberpunk.checks.mechanics import Side
from firefight.rules.cyberpunk.checks.modifiers import action_side, situation
from firefight.rules.cyberpunk.combat.battlefield import visibility
from firefight.rules.cyberpunk.combat.declaration import AttackArguments
from firefight.rules.cyberpunk.combat.fighting import combat_of
from firefight.rules.cyberpunk.combat.to_hit import haste, state_of
from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet, skill_term
from firefight.rules.cyberpunk.sheet.gear import Weapon
from firefight.rules.cyberpunk.sheet.ranges import band_on_the_field, range_band
from firefight.rules.fight.battlefield import distance, within
from firefight.rules.fight.place import Place
from firefight.rules.fight.report import Term, nonzero

METRES_FOR_EACH = 10
"""For each point of BODY, and off for each kg past the first."""


class Landing(NamedTuple):
    metres: int
    """From where it was aimed."""
    place: Place | None
    aside: float


def reach(who: Sheet, weapon: Weapon) -> int:
    """A launcher has a range of its own."""
    return weapon.range or max(1, METRES_FOR_EACH * (who.boosted("body") - max(0, weapon.weight - 1)))


def throw(
    scene: CyberpunkScene,
    who: Sheet,
    weapon: Weapon,
    centre: Place | None,
    options: AttackArguments,
    target: Sheet | None,
) -> Landing | None:
    """Return where a miss lands, or None for a hit. A fumble only scatters. A throw at a place has no `target`."""
    metres = None if options.range else distance(scene.encounter, who, centre)
    ranged = evolve(weapon, range=reach(who, weapon))
    band = range_band(ranged, options.range) if metres is None else band_on_the_field(ranged, metres)
    modifiers = (
        *nonzero(Term("accuracy", weapon.accuracy)),
        *(state_of(target, options, "attack") if target else ()),
        *visibility(scene.encounter, who, centre),
        *nonzero(haste(who)),
        *situation(scene, options.named, options.mod),
    )
    ability = (*who.stat_terms("ref"), skill_term(who, weapon.skill))
    side = action_side(
        scene,
        who,
        "attack",
        ability,
        modifiers,
        luck=options.luck,
        also=("shot", weapon.skill),
        facts={"weapon": weapon, "range": band, "metres": metres, "target": target},
    )
    number = Side(
        (
            combat_of(scene).number_to_throw(
                scene.settings, band, band + (f" ({metres} m)" if metres is not None else "")
            ),
        )
    )
    contest = attempt(scene, side, number)
    narration.working(scene, contest, "on target" if contest.success else "a miss", *contest.labels)
    return None if contest.success else _scatter(scene, who, centre)


def _scatter(scene: CyberpunkScene, who: Sheet, centre: Place | None) -> Landing:
    direction = scene.roll(who, "scatter", (10,), "which way it scatters", aloud="scatter: which way")
    (metres,) = far = scene.roll(who, "scatter", (10,), "how many metres it scatters", aloud="scatter: how many metres")
    way, along, aside = tables.SCATTER[direction[0]]
    place, off = (None, 0.0) if centre is None else landing_place(scene, who, centre, metres, along, aside)
    scene.say(f"Scatter [{direction[0]}] [{far[0]}]", outcome=f"lands {metres} m {way}")
    return Landing(metres, place, off)


def landing_place(
    scene: CyberpunkScene, thrower: Sheet, aimed: Place, metres: int, along: int, aside: int
) -> tuple[Place, float]:
    """The place on the field's line, and how far to the side of it."""
    step = metres / math.hypot(along, aside)
    onward = (thrower.place or aimed).direction_to(aimed)
    return scene.encounter.plan.inside(aimed.shifted(round(onward * along * step))), aside * step


def near_landing(scene: CyberpunkScene, place: Place, aside: float, radius: int) -> list[Sheet]:
    reach_on_the_line = math.sqrt(radius**2 - aside**2) if aside <= radius else -1
    return [scene.now(who) for who in within(scene.encounter, place, reach_on_the_line)]


def caught_by(scene: CyberpunkScene, landing: Landing, named: Sequence[Sheet], radius: int) -> list[Sheet]:
    """Return who the blast catches. Anyone with no position is taken to stand where it was aimed."""
    if landing.place is None:
        return list(named) if landing.metres <= radius else []
    unplaced = [who for who in named if who.position is None and landing.metres <= radius]
    return [*near_landing(scene, landing.place, landing.aside, radius), *unplaced]
