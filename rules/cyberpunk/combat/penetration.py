"""From the damage rolled to the real damage: armor, ammunition, BTM and the head."""

from typing import NamedTuple

from firefight.rules.cyberpunk.combat.declaration import Blow
from firefight.rules.cyberpunk.sheet.armor import is_hard, layered, stopping_power
from firefight.rules.cyberpunk.sheet.character import Sheet
from firefight.rules.cyberpunk.sheet.gear import Vehicle
from firefight.rules.cyberpunk.sheet.locations import LOCATIONS, Spot
from firefight.rules.cyberpunk.sheet.settings import CyberpunkSettings
from firefight.rules.engine.dice import chances
from firefight.rules.fight.report import Term, nonzero, total
from firefight.rules.schema import limits
from firefight.rules.schema.words import spoken

FIREPROOF = 15
"""Soft armor stops fire only above this SP."""
_EXPECTED: dict[tuple[object, ...], float] = {}


class Penetration(NamedTuple):
    """What became of one roll for damage."""

    terms: tuple[Term, ...]
    """The working: the roll alone if armor stopped it, and otherwise all the way to the damage."""
    armor: Term
    pierced: bool = False
    damage: int = 0
    wounds: int = 0
    """The damage, unless a cyberlimb took it."""


def penetrate(
    who: Sheet, spot: Spot, blow: Blow, roll: tuple[Term, ...], settings: CyberpunkSettings, cap: Term | None = None
) -> Penetration:
    """Armor comes off first, and stops the hit if nothing is left. A `cap` comes last."""
    armor = stopping(who, spot, blow, settings)
    through = total(roll) - armor.value
    if through <= 0:
        return Penetration(roll, armor)
    terms = (*roll, *nonzero(Term(armor.name, -armor.value)), *_past_armor(who, spot, blow, through, settings))
    if cap and total(terms) > cap.value:
        terms += (Term(cap.name, cap.value - total(terms)),)
    damage = total(terms)
    return Penetration(terms, armor, True, damage, wounds=0 if spot.location in who.cyberlimbs else damage)


def penetrate_vehicle(vehicle: Vehicle, blow: Blow, roll: tuple[Term, ...], settings: CyberpunkSettings) -> Penetration:
    """A vehicle's armor counts as hard."""
    ammunition = settings.all_ammunition[blow.ammo]
    armor = Term("SP", _scaled(layered(vehicle.sp, blow.cover.sp if blow.cover else 0), ammunition.hard))
    if (through := total(roll) - armor.value) <= 0:
        return Penetration(roll, armor)
    damage = max(1, _scaled(through, ammunition.damage))
    terms = (*roll, *nonzero(Term("SP", -armor.value), Term(f"{spoken(blow.ammo)} ammo", damage - through)))
    return Penetration(terms, armor, True, damage)


def chance_to_harm(who: Sheet, spot: Spot, blow: Blow, settings: CyberpunkSettings) -> float:
    """Return the chance that one hit on this spot wounds a person or damages a vehicle."""
    if spot.location in who.cyberlimbs:
        return 0
    armor = (
        penetrate_vehicle(who.vehicle, blow, (), settings).armor if who.vehicle else stopping(who, spot, blow, settings)
    )
    rolls = {blow.dice.total(sum(blow.dice.sides)): 1.0} if blow.maximum else chances(blow.dice)
    return sum(share for roll, share in rolls.items() if roll + total(blow.bonus) > armor.value)


def expected_wounds(who: Sheet, spot: Spot, blow: Blow, settings: CyberpunkSettings) -> float:
    """Return the average damage from one hit on this spot, cached by the numbers that it depends on."""
    ammunition, armor = settings.all_ammunition[blow.ammo], stopping(who, spot, blow, settings).value
    numbers = (
        blow.dice,
        total(blow.bonus) - armor,
        ammunition.damage,
        spot,
        who.btm,
        settings.head_doubling,
        spot.location in who.cyberlimbs,
    )
    if numbers not in _EXPECTED:
        if len(_EXPECTED) > limits.NUMBER:
            _EXPECTED.clear()
        hits = (
            (penetrate(who, spot, blow, (Term("", roll), *blow.bonus), settings), share)
            for roll, share in chances(blow.dice).items()
        )
        _EXPECTED[numbers] = sum(hit.damage * share for hit, share in hits)
    return _EXPECTED[numbers]


def stopping(who: Sheet, spot: Spot, blow: Blow, settings: CyberpunkSettings) -> Term:
    """Armor, with cover as its outermost layer, times the ammunition's factor."""
    worn = 0 if spot.unarmored else stopping_power(who, spot.location)
    ammunition = settings.all_ammunition[blow.ammo]
    cover = blow.cover.sp_at(spot.location) if blow.cover else 0
    if blow.fire and worn <= FIREPROOF and not is_hard(who, spot.location):
        worn = 0
    if cover or is_hard(who, spot.location):
        factor = ammunition.hard
    elif blow.edged and blow.ammo != "edged":
        factor = ammunition.soft / 2
    else:
        factor = ammunition.soft
    name = "SP" if not cover else "SP and cover" if worn else "cover"
    if factor != 1:
        name = {0.5: f"halved {name}", 2: f"doubled {name}"}.get(factor, f"{name} (x{factor:g})")
    return Term(name, _scaled(layered(worn, cover), factor))


def is_rerolled(spot: Spot, blow: Blow, settings: CyberpunkSettings) -> bool:
    """Whether a hit on what cover hides lands elsewhere. Total cover is never rerolled."""
    cover = blow.cover
    if cover is None or settings.partial_cover != "reroll":
        return False
    return cover.hides(spot.location) and not all(map(cover.hides, LOCATIONS))


def _past_armor(who: Sheet, spot: Spot, blow: Blow, through: int, settings: CyberpunkSettings) -> tuple[Term, ...]:
    """Apply ammunition, BTM and head doubling in the book's order. Damage never drops below 1."""
    damage = max(1, _scaled(through, settings.all_ammunition[blow.ammo].damage))
    ammunition = Term(f"{spoken(blow.ammo)} ammo", damage - through)
    if spot.location in who.cyberlimbs or blow.gas:
        return nonzero(ammunition)
    if spot.location != "head":
        return nonzero(ammunition, _btm(who, damage))
    if settings.head_doubling == "before-btm":
        return nonzero(ammunition, Term("head doubling", damage), _btm(who, 2 * damage))
    btm = _btm(who, damage)
    return nonzero(ammunition, btm, Term("head doubling", damage + btm.value))


def _btm(who: Sheet, damage: int) -> Term:
    return Term("BTM", -who.btm) if damage > who.btm else Term("BTM (all but the last point)", 1 - damage)


def _scaled(number: int, factor: float) -> int:
    return int(round(number * factor, 6))  # rounds down, but 100 x 0.29 is 29
