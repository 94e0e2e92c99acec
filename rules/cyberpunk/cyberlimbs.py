"""A cyberlimb takes damage in its owner's place."""

from attrs import evolve

from firefight.rules.cyberpunk.sheet import CyberpunkScene, Sheet
from firefight.rules.schema.words import listed

USELESS, GONE = 20, 30


def dented(who: Sheet, limb: str, damage: int) -> Sheet:
    return evolve(who, cyberlimbs={**who.cyberlimbs, limb: min(who.cyberlimbs[limb] + damage, GONE)})


def cyberlimb_state(taken: int) -> str:
    return "gone" if taken >= GONE else "useless" if taken >= USELESS else ""


def useless_limbs(who: Sheet, kind: str = "") -> list[str]:
    """Of a kind, `arm` or `leg`, or else all."""
    useless = [limb for limb, taken in who.cyberlimbs.items() if cyberlimb_state(taken)]
    return [limb for limb in (*who.missing_limbs, *useless) if limb.endswith(kind)]


def must_have_a_limb(scene: CyberpunkScene, who: Sheet, kind: str) -> None:
    """One arm will do for a weapon, and a kick needs both legs."""
    if limbs := useless_limbs(who, kind):
        cause = f"{who.name} has lost the use of the {listed(limbs)}"
        if len(limbs) > 1 or kind == "leg":
            scene.cannot(cause, "Attack in another way")
        else:
            scene.warn(cause)
