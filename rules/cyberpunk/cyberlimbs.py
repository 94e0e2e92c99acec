"""A cyberlimb takes damage in its owner's place."""

from attrs import evolve

from firefight.rules.cyberpunk.sheet import Sheet

USELESS, GONE = 20, 30


def dented(who: Sheet, limb: str, damage: int) -> Sheet:
    return evolve(who, cyberlimbs={**who.cyberlimbs, limb: min(who.cyberlimbs[limb] + damage, GONE)})


def cyberlimb_state(taken: int) -> str:
    return "gone" if taken >= GONE else "useless" if taken >= USELESS else ""
