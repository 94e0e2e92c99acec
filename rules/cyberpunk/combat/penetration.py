"""From the damage rolled to the real damage: armor, ammunition, BTM and the head."""

from typing import NamedTuple

from firefight.rules.cyberpunk.combat.declaration import Blow
from firefight.rules.cyberpunk.sheet.armor import is_hard, layered, stopping_power
from firefight.rules.cyberpunk.sheet.character import Sheet
from firefight.rules.cyberpunk.sheet.gear import Vehicle
from firefight.rules.cyberpunk.sheet.locations import LIMBS, LOCATIONS, Spot
from firefight.rules.cyberpunk.sheet.settings import CyberpunkSettings
from firefight.rules.engine.dice import chances
from firefight.rules.fight.house import NO_FACTS, Facts, house, house_terms, inputs
from firefight.rules.fight.report import Term, nonzero, total
from firefight.rules.fight.settings import marked_as_house
from firefight.rules.schema import limits
from firefight.rules.schema.formulas import parse_formula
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
    stun: int = 0
    """The damage, where the table's row makes it stun."""
    facts: Facts = NO_FACTS


def penetrate(
    who: Sheet, spot: Spot, blow: Blow, roll: tuple[Term, ...], settings: CyberpunkSettings, cap: Term | None = None
) -> Penetration:
    """Armor comes off first, and stops the hit if nothing is left. A `cap` comes next, and the table's formula last."""
    facts = _facts(who, spot, blow) if settings.formulas or settings.triggers else NO_FACTS
    roll, armor = _as_the_table_rolls(blow, roll, facts), stopping(who, spot, blow, settings)
    through = total(roll) - armor.value
    if through <= 0 and not facts:
        return Penetration(roll, armor)
    terms = (*roll, *nonzero(Term(armor.name, -min(armor.value, total(roll)))))
    if through > 0:
        terms += _past_armor(who, spot, blow, through, settings)
    if cap and total(terms) > max(0, cap.value):
        terms += (Term(cap.name, max(0, cap.value) - total(terms)),)
    if facts:
        facts = {
            **facts,
            "damage": total(roll),
            "armor": armor.value,
            "through": max(0, through),
            "usual_wounds": total(terms),
        }
        terms = house_terms(who, "wounds", terms, facts)
    damage = max(0, total(terms))
    wounds = 0 if spot.location in who.cyberlimbs else damage
    hit = Penetration(terms if through > 0 or damage else roll, armor, through > 0, damage, wounds, facts=facts)
    return hit._replace(wounds=0, stun=wounds) if spot.stun_only else hit


def _facts(who: Sheet, spot: Spot, blow: Blow) -> Facts:
    return {
        **blow.facts,
        "target": who,
        "location": spot.location,
        "spot": spot.name,
        "is_limb": spot.location in LIMBS,
    }


def _as_the_table_rolls(blow: Blow, roll: tuple[Term, ...], facts: Facts) -> tuple[Term, ...]:
    return house_terms(blow.facts["attacker"], "damage", roll, facts) if blow.facts else roll


def penetrate_vehicle(
    who: Sheet, vehicle: Vehicle, blow: Blow, roll: tuple[Term, ...], settings: CyberpunkSettings
) -> Penetration:
    """A vehicle's armor counts as hard."""
    ammunition, roll = (
        settings.all_ammunition[blow.ammo],
        _as_the_table_rolls(blow, roll, {**blow.facts, "target": who}),
    )
    armor = Term("SP", _scaled(layered(who, vehicle.sp, blow.cover.sp if blow.cover else 0), ammunition.hard))
    if (through := total(roll) - armor.value) <= 0:
        return Penetration(roll, armor)
    damage = max(1, _scaled(through, ammunition.damage))
    terms = (*roll, *nonzero(Term("SP", -armor.value), Term(f"{spoken(blow.ammo)} ammo", damage - through)))
    return Penetration(terms, armor, True, damage)


def chance_to_harm(who: Sheet, spot: Spot, blow: Blow, settings: CyberpunkSettings) -> float:
    """Return the chance that one hit on this spot wounds a person or damages a vehicle."""

    def harms(roll: int) -> bool:
        terms = (Term("", roll), *blow.bonus)
        if who.vehicle:
            return penetrate_vehicle(who, who.vehicle, blow, terms, settings).pierced
        return penetrate(who, spot, blow, terms, settings).wounds > 0

    rolls = {blow.dice.total(sum(blow.dice.sides)): 1.0} if blow.maximum else chances(blow.dice)
    return sum(share for roll, share in rolls.items() if harms(roll))


def is_exact_for_bursts(settings: CyberpunkSettings) -> bool:
    """Usually a bullet that does not wound leaves the armor as it was, so each has the same chance."""
    formulas = settings.formulas
    reads_stun = any(
        {"total_stun", "target_total_stun", "is_stunned"} & {*parse_formula(text).names} for text in formulas.values()
    )
    makes_stun = any(
        getattr(row, "stun_only", False) for table in settings.every_table().values() for row in table.rows
    )
    return not ({"armor_wear", "wounds"} & formulas.keys() or reads_stun or makes_stun)


def expected_wounds(who: Sheet, spot: Spot, blow: Blow, settings: CyberpunkSettings) -> float:
    """Return the average damage from one hit on this spot, cached by the numbers that it depends on."""
    ammunition, armor = settings.all_ammunition[blow.ammo], stopping(who, spot, blow, settings).value
    numbers: tuple[object, ...] = (
        blow.dice,
        total(blow.bonus) - armor,
        ammunition.damage,
        spot,
        who.btm,
        settings.head_doubling,
        spot.location in who.cyberlimbs,
    )
    if settings.formulas or settings.locations:
        facts = _facts(who, spot, blow)
        about = {"damage": blow.facts.get("attacker", who), "wounds": who}
        steps = ((step, one, settings.formulas[step]) for step, one in about.items() if step in settings.formulas)
        numbers += (
            armor,
            _factor(spot, settings),
            *((text, inputs(text, one, settings.STEPS[step], facts)) for step, one, text in steps),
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
    usual = _scaled(layered(who, worn, cover), factor)
    if "armor" not in settings.formulas or (spot.unarmored and not cover):
        return Term(name, usual)
    sp = max(0, house(who, "armor", usual, _facts(who, spot, blow)))
    return Term(marked_as_house(name, sp != usual), sp)


def is_rerolled(spot: Spot, blow: Blow, settings: CyberpunkSettings) -> bool:
    """Whether a hit on what cover hides lands elsewhere. Total cover is never rerolled."""
    cover = blow.cover
    if cover is None or settings.partial_cover != "reroll":
        return False
    return cover.hides(spot.location) and not all(map(cover.hides, LOCATIONS))


def _factor(spot: Spot, settings: CyberpunkSettings) -> float:
    if spot.factor is not None:
        return spot.factor
    return row.damage if (row := settings.row_at(spot.location)) else 2 if spot.location == "head" else 1


def _past_armor(who: Sheet, spot: Spot, blow: Blow, through: int, settings: CyberpunkSettings) -> tuple[Term, ...]:
    """Apply ammunition, BTM and the location's factor in the book's order. Damage never drops below 1."""
    damage = max(1, _scaled(through, settings.all_ammunition[blow.ammo].damage))
    ammunition = Term(f"{spoken(blow.ammo)} ammo", damage - through)
    if spot.location in who.cyberlimbs or blow.gas:
        return nonzero(ammunition)
    if (factor := _factor(spot, settings)) == 1:
        return nonzero(ammunition, _btm(who, damage))
    name = (
        "head doubling"
        if (spot.location, factor) == ("head", 2)
        else marked_as_house(f"{spot.location} x{factor:g}", True)
    )

    def scaling(wounds: int) -> Term:
        return Term(name, max(factor > 0, _scaled(wounds, factor)) - wounds)

    if settings.head_doubling == "before-btm":
        return nonzero(
            ammunition, scaling(damage), _btm(who, damage + scaling(damage).value) if factor else Term("", 0)
        )
    btm = _btm(who, damage)
    return nonzero(ammunition, btm, scaling(damage + btm.value))


def _btm(who: Sheet, damage: int) -> Term:
    return Term("BTM", -who.btm) if damage > who.btm else Term("BTM (all but the last point)", 1 - damage)


def _scaled(number: int, factor: float) -> int:
    return int(round(number * factor, 6))  # rounds down, but 100 x 0.29 is 29
