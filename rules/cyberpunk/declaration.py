"""An attack as it is declared: the weapon, the range, the cover and who gets which bullets. Nothing is spent yet."""

from collections.abc import Sequence
from typing import NamedTuple

from firefight.rules.cyberpunk.blows import Harm, harm_of, skill_for
from firefight.rules.cyberpunk.gear import KICK, PUNCH, Cover, Weapon
from firefight.rules.cyberpunk.locations import Spot, location_named
from firefight.rules.cyberpunk.ranges import band_on_the_field, range_band
from firefight.rules.cyberpunk.sheet import Sheet
from firefight.rules.fight.field import distance
from firefight.rules.fight.weapons import bullet_shares
from firefight.rules.schema.errors import Unable


class AttackOptions(NamedTuple):
    """What the GM typed after `attack WHO TARGETS`."""

    weapon: str = ""
    bullets: int = 1
    range: str = ""
    defense: str = ""
    cover: int | None = None
    called: str = ""
    named: tuple[str, ...] = ()
    mod: int = 0
    luck: int = 0
    defense_mod: int = 0
    defense_luck: int = 0
    split: bool = False
    mode: str = ""
    move: str = ""


class Mark(NamedTuple):
    """One target, as the attacker finds them."""

    who: Sheet
    bullets: int
    band: str
    """Of range. Melee has none."""
    metres: int | None
    """If the range comes from the field."""
    harm: Harm


class Attack(NamedTuple):
    who: Sheet
    targets: Sequence[Sheet]
    options: AttackOptions
    weapon: Weapon
    skill: str
    melee: bool
    marks: Sequence[Mark]
    called: Spot | None
    move: str
    """In melee: a strike, a kick, or one of the grappling moves."""


def cover_of(target: Sheet, told: int | None) -> Cover | None:
    """An SP that the GM gives hides everything, this once."""
    return target.cover if told is None else Cover(sp=told) if told else None


def weapon_for(who: Sheet, options: AttackOptions) -> Weapon:
    """A move is made with bare hands or feet, unless a weapon is named for a strike."""
    if not options.move or (options.move == "strike" and who.is_melee(who.weapon(options.weapon)) and options.weapon):
        return who.weapon(options.weapon)
    return KICK if options.move == "kick" else PUNCH


def declare(who: Sheet, targets: Sequence[Sheet], options: AttackOptions, shares: Sequence[int] = ()) -> Attack:
    """`range=` and `cover=` overrule the field. Cover that the field remembers is no help in melee."""
    weapon = weapon_for(who, options)
    move = options.move or ("kick" if weapon == KICK else "strike")
    skill, melee = skill_for(who, weapon, move), who.is_melee(weapon)
    if melee and (options.bullets > 1 or len(targets) > 1):
        raise Unable(f"{who.name}'s {weapon.name} strikes one target once. Attack again for another blow.")
    marks = []
    for target, bullets in zip(targets, shares or bullet_shares(options.bullets, len(targets)), strict=True):
        metres = None if melee or options.range else distance(who, target)
        band = (
            "" if melee else range_band(weapon, options.range) if metres is None else band_on_the_field(weapon, metres)
        )
        cover = None if melee and options.cover is None else cover_of(target, options.cover)
        marks.append(Mark(target, bullets, band, metres, harm_of(who, weapon, skill, band, cover)))
    called = Spot(location_named(options.called), "called") if options.called else None
    return Attack(who, targets, options, weapon, skill, melee, marks, called, move)
