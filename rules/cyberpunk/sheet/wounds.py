"""The track of boxes, and the cyberlimbs that take damage in their owner's place."""

from attrs import evolve

from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.locations import LIMBS, breaking_points, cyberlimb_state
from firefight.rules.cyberpunk.sheet.pain import MORTAL, level_name
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import listed


def level(who: Sheet) -> str:
    return level_name(who.row(who.wounds)) if who.wounds else ""


def is_mortal(who: Sheet) -> bool:
    return who.row(who.wounds) >= MORTAL


def marked(who: Sheet, wounds: int, stun: int) -> Sheet:
    """Real damage is written over stun, and stun fills only the boxes that are left."""
    total = max(0, who.wounds + wounds)
    if who.ice:
        return changed(who, wounds=min(total, who.ice.rating), stun=0, dead=who.dead or total >= who.ice.rating)
    if who.vehicle:
        return changed(who, wounds=min(total, who.vehicle.sdp), stun=0, dead=total >= who.vehicle.sdp)
    stun = max(0, who.stun + stun - max(0, wounds))
    return changed(
        who,
        wounds=min(total, who.boxes),
        stun=min(stun, max(0, who.boxes - total)),
        dead=who.dead or total > (who.settings.boxes_per_level * MORTAL if who.fixture else who.boxes),
        beyond_help=who.beyond_help or total > who.boxes,
        treated=who.treated if wounds <= 0 < total else None,
        tended=who.tended and wounds <= 0,
        stabilized=who.stabilized and wounds <= 0 and who.row(total) >= MORTAL,
    )


def dented(who: Sheet, part: str, damage: int) -> Sheet:
    """A cyborg dies with their head or their body."""
    taken = min(who.cyberlimbs[part] + damage, breaking_points(part)[1])
    is_fatal = part not in LIMBS and cyberlimb_state(part, taken) == "gone"
    return evolve(
        who,
        cyberlimbs={**who.cyberlimbs, part: taken},
        dead=who.dead or is_fatal,
        beyond_help=who.beyond_help or is_fatal,
    )


def useless_limbs(who: Sheet, kind: str = "") -> list[str]:
    """`kind` may narrow the list to `arm` or `leg`."""
    useless = [limb for limb, taken in who.cyberlimbs.items() if cyberlimb_state(limb, taken)]
    return [limb for limb in (*who.missing_limbs, *useless) if limb.endswith(kind)]


def must_have_a_limb(scene: CyberpunkScene, who: Sheet, kind: str) -> None:
    """One arm will do for a weapon, and a kick needs both legs."""
    if limbs := useless_limbs(who, kind):
        cause = f"{who.name} has lost the use of the {listed(limbs)}"
        if len(limbs) > 1 or kind == "leg":
            scene.cannot(cause, "Attack in another way")
        else:
            scene.warn(cause)
