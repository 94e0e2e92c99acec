"""From the damage rolled to the real damage: armor, ammunition, BTM and the head."""

from typing import NamedTuple

from firefight.rules.cyberpunk.armor import is_hard, layered, stopping_power
from firefight.rules.cyberpunk.codes import Damage
from firefight.rules.cyberpunk.locations import Spot
from firefight.rules.cyberpunk.sheet import HouseRules, Sheet
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema.dice_codes import Dice
from firefight.rules.schema.words import spoken


class Blow(NamedTuple):
    """What each bullet or blow of an attack brings."""

    dice: Dice
    bonus: tuple[Term, ...] = ()
    ammo: str = "standard"
    edged: bool = False
    cover: int = 0
    maximum: bool = False
    stun_dice: int | None = None
    """When the damage is given as a number: how many dice it came from."""


Harm = Blow | Damage
"""A blow; or, where the damage is not dice, its code: a shock, or prose for the GM to rule on."""


def stopping(who: Sheet, spot: Spot, blow: Blow, settings: HouseRules) -> Term:
    """Armor, with cover as its outermost layer, times the ammunition's factor."""
    worn = 0 if spot.unarmored else stopping_power(who, spot.location)
    ammunition = settings.all_ammunition[blow.ammo]
    if blow.cover or is_hard(who, spot.location):
        factor = ammunition.hard
    elif blow.edged and blow.ammo != "edged":
        factor = ammunition.soft / 2
    else:
        factor = ammunition.soft
    name = "SP" if not blow.cover else "SP and cover" if worn else "cover"
    names = {1: name, 0.5: f"halved {name}", 2: f"doubled {name}"}
    return Term(names.get(factor, f"{name} (x{factor:g})"), _scaled(layered(worn, blow.cover), factor))


def past_armor(who: Sheet, spot: Spot, blow: Blow, through: int, settings: HouseRules) -> tuple[Term, ...]:
    """What becomes of the damage that got through, in the book's order. It never drops below 1."""
    damage = max(1, _scaled(through, settings.all_ammunition[blow.ammo].damage))
    ammunition = Term(f"{spoken(blow.ammo)} ammo", damage - through)
    if spot.location in who.cyberlimbs:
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
