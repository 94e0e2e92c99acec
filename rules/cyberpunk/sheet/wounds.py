"""The track of 40 boxes, pain, and the cyberlimbs that take damage in their owner's place."""

from attrs import evolve

from firefight.rules.cyberpunk.sheet.armor import encumbrance
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.locations import LIMBS, breaking_points, cyberlimb_state
from firefight.rules.fight.effects import stat_changes
from firefight.rules.fight.report import Term, total
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import listed

BOXES = 40
ROW = 4
LIGHT, SERIOUS, CRITICAL, MORTAL = range(4)
PAIN = {SERIOUS: "REF -2", CRITICAL: "REF INT COOL 1/2", MORTAL: "REF INT COOL 1/3"}


def row(boxes: int) -> int:
    """How many rows past Light these boxes reach."""
    return max(0, min(boxes, BOXES) - 1) // ROW


def level(boxes: int) -> str:
    if not boxes:
        return ""
    return ("Light", "Serious", "Critical")[row(boxes)] if row(boxes) < MORTAL else f"Mortal {row(boxes) - MORTAL}"


def is_mortal(who: Sheet) -> bool:
    return row(who.wounds) >= MORTAL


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
        wounds=min(total, BOXES),
        stun=min(stun, max(0, BOXES - total)),
        dead=who.dead or total > (ROW * MORTAL if who.fixture else BOXES),
        beyond_help=who.beyond_help or total > BOXES,
        treated=who.treated if wounds <= 0 < total else None,
        tended=who.tended and wounds <= 0,
        stabilized=who.stabilized and wounds <= 0 and row(total) >= MORTAL,
    )


def in_pain(stat: str, value: int, wounds: int) -> int:
    """Return the stat as pain lowers it, rounded up. Stun causes no pain, and the levels do not add up."""
    if stat not in ("ref", "int", "cool") or row(wounds) == LIGHT:
        return value
    if row(wounds) == SERIOUS:
        return max(1, value - 2) if stat == "ref" else value
    return -(-value // (2 if row(wounds) == CRITICAL else 3))


def stat_terms(who: Sheet, stat: str) -> tuple[Term, ...]:
    """A stat as it stands now. Effects come first. REF is then lowered by armor, then by pain, and never below 1."""
    base = who.stat(stat)
    if base > 0 and not (who.effects or who.badly_hurt or encumbrance(who)):
        return (Term(stat.upper(), base),)
    full = who.boosted(stat)
    boosts = stat_changes(who.effects, stat)
    laden = max(1, full - encumbrance(who)) if stat == "ref" and full else full
    hurt = min(laden, in_pain(stat, laden, who.wounds))
    lowered = (("floor", full - base - total(boosts)), ("armor", laden - full), ("pain", hurt - laden))
    return (Term(stat.upper(), base), *boosts, *[Term(name, value) for name, value in lowered if value])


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
