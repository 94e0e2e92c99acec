"""The words for an attack and its hits, in any rule set. No rule is decided here."""

from collections.abc import Mapping, Sequence

from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.combat.declaration import Attack
from firefight.rules.cyberpunk.combat.penetration import Penetration
from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.gear import KICK
from firefight.rules.cyberpunk.sheet.locations import Spot, cyberlimb_state
from firefight.rules.cyberpunk.sheet.ranges import POINT_BLANK
from firefight.rules.cyberpunk.sheet.wounds import level, must_have_a_limb, useless_limbs
from firefight.rules.engine.attacking import turn_on
from firefight.rules.engine.telling import tell_state
from firefight.rules.fight.report import Line, nonzero
from firefight.rules.fight.roster import names
from firefight.rules.schema.words import counted, joined, listed


def opening(scene: CyberpunkScene, attack: Attack) -> int:
    loud = not (attack.melee or attack.weapon.silenced or attack.weapon.skill in tables.MUSCLE_SKILLS)
    if scene.unread:
        turn_on(scene, attack.who, attack.targets, melee=attack.melee and attack.move != "escape", loud=loud)
        return 0
    burst = attack.options.bullets > 1 and f"{attack.options.bullets} rounds"
    means = attack.move if attack.move in tables.GRAPPLING else attack.weapon.name
    headline = scene.headline(joined(f"{attack.who.name} > {names(attack.targets)}", means, burst))
    scene.lines += the_field(attack)
    aloud = f"the {means}" if means in (one.name for one in attack.who.weapons) else f"a {means.lower()}"
    aloud = "a struggle" if attack.move == "escape" else joined(aloud, burst)
    turn_on(scene, attack.who, attack.targets, aloud, melee=attack.melee and attack.move != "escape", loud=loud)
    if not attack.weapon.range and any((mark.metres or 0) > 1 for mark in attack.marks):
        scene.warn(f"The {attack.weapon.name} has no range in metres, so close is assumed")
    if attack.options.cover is None and any(mark.band == POINT_BLANK and mark.who.cover for mark in attack.marks):
        scene.warn("Cover still counts at point-blank. If the shot goes round it, give cover 0")
    must_have_a_limb(scene, attack.who, "leg" if attack.weapon == KICK else "arm")
    return headline


def the_field(attack: Attack) -> list[Line]:
    lines = []
    for mark in attack.marks:
        band = mark.band if mark.band == POINT_BLANK else f"{mark.band} range"
        covered = mark.who.cover is not None and attack.options.cover is None and not attack.melee
        if words := joined(mark.metres is not None and f"{mark.metres} m, {band}", covered and str(mark.who.cover)):
            lines.append(Line(mark.who.name, outcome=words))
    return lines


def closing(scene: CyberpunkScene, headline: int, attack: Attack, harmed: Mapping[str, str], slip: str = "") -> None:
    """Finish the headline. `harmed` maps the name of each target hit to the result. `slip` describes a fumble."""
    if scene.unread:
        return
    results = {one.name: f"HIT, {harmed[one.name]}" if one.name in harmed else "MISS" for one in attack.targets}
    outcome = narration.summed_up(results) if harmed or not slip else ""
    scene.conclude(headline, "; ".join(filter(None, (outcome, slip))), "wound" if harmed else "plain")


def damage(scene: CyberpunkScene, victim: Sheet, spot: Spot, hit: Penetration, stun: int, one_of_many: str) -> None:
    """Log a hit that has been marked on the sheet. A hit that is one of many is folded away."""
    if scene.unread:
        return
    text, folded = one_of_many or str(spot).capitalize(), bool(one_of_many)
    stunned = stun > hit.wounds and f"{stun} stun"
    if not (hit.pierced or hit.damage):
        outcome = joined("stopped" if hit.armor.value else "no wound", stunned)
        scene.say(text, hit.terms, nonzero(hit.armor), outcome, "stun", folded=folded)
        return
    harm = wounds(hit.wounds)
    if (taken := victim.cyberlimbs.get(spot.location)) is not None:
        harm = joined(f"cyberlimb at {taken}", cyberlimb_state(spot.location, taken))
    scene.say(text, hit.terms, outcome=joined(harm, stunned), tone="wound" if hit.wounds else "stun", folded=folded)


def dent(scene: CyberpunkScene, hit: Penetration, *, folded: bool) -> None:
    if hit.pierced:
        scene.say("Hit", hit.terms, outcome=f"{hit.damage} off its SDP", tone="wound", folded=folded)
    else:
        scene.say("Hit", hit.terms, nonzero(hit.armor), "stopped", folded=folded)


def where(scene: CyberpunkScene, victim: Sheet, places: Sequence[str]) -> None:
    if scene.unread:
        return
    if victim.crew and places:
        scene.tell(f"{victim.name} is hit in the {listed(dict.fromkeys(places))}", victim)


def boxes(scene: CyberpunkScene, before: Sheet) -> None:
    """Log the victim's wounds and stun, if they have changed."""
    if scene.unread:
        return
    who = scene.now(before)
    if who.vehicle and who.wounds != before.wounds:
        scene.say(
            who.name, outcome=joined(f"SDP {who.vehicle.sdp - who.wounds}/{who.vehicle.sdp}", who.dead and "WRECKED")
        )
    elif (who.wounds, who.stun) != (before.wounds, before.stun):
        track = f"wounds {who.wounds}, stun {who.stun}"
        scene.say(who.name, outcome=joined(track, level(who), who.dead and "DEAD"))


def aftermath(scene: CyberpunkScene, before: Sheet, attacker: Sheet | None) -> str:
    """Tell the players how a victim has fared, and return it in a few words for the headline."""
    who = scene.now(before)
    if not who.vehicle:
        scene.score("wounds", who.wounds - before.wounds, attacker, who)
    if scene.unread:
        return ""
    tell_state(scene, before)
    if who.vehicle:
        return "WRECKED" if who.dead else f"{who.wounds - before.wounds or 'no'} damage"
    if who.dead:
        return "DEAD"
    return joined(
        f"{metal} to metal"
        if (metal := sum(who.cyberlimbs.values()) - sum(before.cyberlimbs.values())) and who.wounds == before.wounds
        else wounds(who.wounds - before.wounds),
        *(f"{limb} DESTROYED" for limb in useless_limbs(who) if limb not in useless_limbs(before)),
        who.stunned and not before.stunned and "STUNNED",
    )


def wounds(count: int) -> str:
    return counted(count, "wound") if count else "no wound"
