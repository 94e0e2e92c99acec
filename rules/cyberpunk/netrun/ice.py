"""A piece of ICE: its rating, which is also its boxes, and its damage."""

from attrs import evolve

from firefight.rules.cyberpunk.sheet import Sheet
from firefight.rules.fight.systems import Ice


def ice_rating(who: Sheet) -> int:
    """What is left of a piece of ICE."""
    return max(0, who.ice.rating - who.wounds) if who.ice else 0


def ice_damage(ice: Ice) -> str:
    """The dice that a hit does to the decker, if any."""
    return ice.damage or ("1d6" if ice.black else "")


def damaged(who: Sheet, amount: int) -> Sheet:
    assert who.ice
    wounds = max(0, min(who.wounds + amount, who.ice.rating))
    return evolve(who, wounds=wounds, stun=0, dead=who.dead or wounds == who.ice.rating)
