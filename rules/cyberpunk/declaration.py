"""An attack as it is declared: the weapon, the range, the cover and who gets which bullets. Nothing is spent yet."""

from collections.abc import Sequence
from typing import NamedTuple

from firefight.rules.cyberpunk.blows import Harm, harm_of, skill_for
from firefight.rules.cyberpunk.locations import Spot, location_named
from firefight.rules.cyberpunk.ranges import range_band
from firefight.rules.cyberpunk.sheet import Sheet, Weapon
from firefight.rules.fight.weapons import bullet_shares
from firefight.rules.schema.errors import Unable


class AttackOptions(NamedTuple):
    """What the GM typed after `attack WHO TARGETS`."""

    weapon: str = ""
    bullets: int = 1
    range: str = ""
    defense: str = ""
    cover: int = 0
    called: str = ""
    named: tuple[str, ...] = ()
    mod: int = 0
    luck: int = 0
    defense_mod: int = 0
    defense_luck: int = 0


class Attack(NamedTuple):
    who: Sheet
    targets: Sequence[Sheet]
    options: AttackOptions
    weapon: Weapon
    skill: str
    melee: bool
    band: str
    """Of range. Melee has none."""
    shares: Sequence[int]
    """The bullets meant for each target."""
    called: Spot | None
    harm: Harm


def declare(who: Sheet, targets: Sequence[Sheet], options: AttackOptions) -> Attack:
    weapon = who.weapon(options.weapon)
    skill, melee = skill_for(who, weapon), who.is_melee(weapon)
    if melee and (options.bullets > 1 or len(targets) > 1):
        raise Unable(f"{who.name}'s {weapon.name} strikes one target once. Attack again for another blow.")
    band = "" if melee else range_band(weapon, options.range)
    shares = bullet_shares(options.bullets, len(targets))
    called = Spot(location_named(options.called), "called") if options.called else None
    harm = harm_of(who, weapon, skill, band, options.cover)
    return Attack(who, targets, options, weapon, skill, melee, band, shares, called, harm)
