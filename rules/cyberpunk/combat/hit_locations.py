"""Rolling where a hit lands on a table of locations, which is the book's or the GM's own."""

from collections import defaultdict
from collections.abc import Mapping

from attrs import evolve

from firefight.rules.cyberpunk.combat.damage import Victim
from firefight.rules.cyberpunk.combat.declaration import Blow
from firefight.rules.cyberpunk.combat.penetration import is_rerolled
from firefight.rules.cyberpunk.sheet.locations import Spot
from firefight.rules.cyberpunk.sheet.settings import CyberpunkRow, CyberpunkSettings
from firefight.rules.engine.dice import chances
from firefight.rules.fight.triggers import Table
from firefight.rules.schema.dice_codes import parse_dice


def roll_location(victim: Victim, blow: Blow, more: int = 0) -> Spot:
    """A row may lead on to another table. Whatever else it does happens when the attack is over."""
    scene, settings = victim.scene, victim.scene.settings
    while True:
        table, rows = settings.locations, []
        while table:
            dice = parse_dice(table.dice)
            faces = scene.roll(
                victim.attacker,
                "location",
                dice.sides,
                victim.asking_where(),
                more=more,
                aloud=victim.hit_location,
                total_will_do=True,
            )
            rows.append(row := table.row_for(roll := dice.total(sum(faces))))
            table = None if row.at else settings.tables[row.table]
        spot = _spot(row, str(roll))
        if not is_rerolled(spot, blow, settings) or not _in_the_open(settings, blow):
            facts = {**blow.facts, "target": victim.now, "location": spot.location}
            upshots = (one if one.at else evolve(one, table=None) for one in rows)
            scene.triggered += ((one, victim.now, facts) for one in upshots if one.summary())
            return spot
        scene.say(f"The {spot} is behind cover, so the location is rolled again", folded=True)


def _spot(row: CyberpunkRow, roll: str) -> Spot:
    return Spot(str(row.at), row.name or roll, row.unarmored, row.damage, row.stun_only)


def _all_spots(settings: CyberpunkSettings, table: Table) -> Mapping[Spot, float]:
    found: dict[Spot, float] = defaultdict(float)
    onward: dict[str, float] = defaultdict(float)
    for roll, share in chances(parse_dice(table.dice)).items():
        if (row := table.row_for(roll)).at:
            found[_spot(row, "")] += share
        else:
            onward[row.table] += share
    for name, share in onward.items():
        for spot, part in _all_spots(settings, settings.tables[name]).items():
            found[spot] += share * part
    return found


def _in_the_open(settings: CyberpunkSettings, blow: Blow) -> Mapping[Spot, float]:
    assert settings.locations
    return {
        spot: share
        for spot, share in _all_spots(settings, settings.locations).items()
        if not is_rerolled(spot, blow, settings)
    }


def spots_by_chance(settings: CyberpunkSettings, blow: Blow) -> Mapping[Spot, float]:
    assert settings.locations
    spots = _in_the_open(settings, blow) or _all_spots(settings, settings.locations)
    return {spot: share / sum(spots.values()) for spot, share in spots.items()}


def rows_can_wound(settings: CyberpunkSettings) -> bool:
    """Whether a row's own wounds or saves could harm someone whom the hit did not, which odds then have to sample."""
    tables = (*settings.tables.values(), settings.locations) if settings.locations else ()
    return any(row.wounds or row.does or row.save == "death" for table in tables for row in table.rows)
