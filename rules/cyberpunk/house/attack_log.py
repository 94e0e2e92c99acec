"""The words for an attack on 2d6. No rule is decided here."""

from collections.abc import Mapping, Sequence

from firefight.rules.cyberpunk import narration
from firefight.rules.cyberpunk.armor import stopping_power
from firefight.rules.cyberpunk.cyberlimbs import cyberlimb_state
from firefight.rules.cyberpunk.declaration import Attack
from firefight.rules.cyberpunk.locations import Spot
from firefight.rules.cyberpunk.mechanics import Contest, Side
from firefight.rules.cyberpunk.ranges import POINT_BLANK
from firefight.rules.cyberpunk.sheet import KICK, CyberpunkScene, Sheet
from firefight.rules.engine.attacking import warn_of_targets
from firefight.rules.fight.report import Line, rolled
from firefight.rules.fight.roster import names
from firefight.rules.schema.dice_codes import dice_name
from firefight.rules.schema.words import counted, joined


def opening(scene: CyberpunkScene, attack: Attack) -> int:
    burst = attack.options.bullets > 1 and f"{attack.options.bullets} rounds"
    headline = scene.headline(joined(f"{attack.who.name} > {names(attack.targets)}", attack.weapon.name, burst))
    scene.lines += the_field(attack)
    warn_of_targets(scene, attack.who, attack.targets, melee=attack.melee)
    if not attack.weapon.range and any((mark.metres or 0) > 1 for mark in attack.marks):
        scene.warn(f"The {attack.weapon.name} has no range in metres, so close is assumed")
    useless = [limb for limb, taken in attack.who.cyberlimbs.items() if cyberlimb_state(taken)]
    for limb in (*attack.who.missing_limbs, *useless):
        if limb.endswith("leg" if attack.weapon == KICK else "arm"):
            scene.warn(f"{attack.who.name} has lost the use of the {limb}")
    return headline


def the_field(attack: Attack) -> list[Line]:
    """What the attack took from the field, for each target."""
    lines = []
    for mark in attack.marks:
        band = mark.band if mark.band == POINT_BLANK else f"{mark.band} range"
        covered = mark.who.cover is not None and attack.options.cover is None and not attack.melee
        if words := joined(mark.metres is not None and f"{mark.metres} m, {band}", covered and str(mark.who.cover)):
            lines.append(Line(mark.who.name, outcome=words))
    return lines


def roll_to_hit(scene: CyberpunkScene, attack: Attack, target: Sheet, defense: Side, contest: Contest) -> None:
    """A spray names each target, and labels its one roll once."""
    labels = contest.labels if target is attack.targets[0] else ()
    narration.working(scene, contest, defense.stance, *labels, text=target.name if len(attack.targets) > 1 else "")
    narration.hit_or_miss(scene, attack.who, target, hit=contest.success)


def groupings(scene: CyberpunkScene, bullets: int, sides: Sequence[int], faces: Sequence[int]) -> None:
    scene.say(f"{bullets} rounds", [rolled(faces, dice_name(sides))], outcome=counted(sum(faces), "hit"))


def location(scene: CyberpunkScene, dice: Sequence[int], side: Sequence[int], spot: Spot) -> None:
    terms = [rolled(side, "side")] if side else []
    scene.say(f"Location {max(dice)}-{min(dice)}", terms, outcome=str(spot), folded=True)


def grouping(scene: CyberpunkScene, before: Sheet, spot: Spot, hits: int, damage: int, *, above: int) -> None:
    """Sum up a grouping, above the lines for its bullets."""
    was, now = (stopping_power(who, spot.location) for who in (before, scene.now(before)))
    harm = f"{damage} to the cyberlimb" if damage and spot.location in before.cyberlimbs else narration.wounds(damage)
    outcome = joined(harm, now != was and f"SP {was} to {now}")
    scene.say(f"{counted(hits, 'hit')}, {spot}", outcome=outcome, tone="wound" if damage else "stun")
    scene.lines.insert(above, scene.lines.pop())


def closing(scene: CyberpunkScene, headline: int, attack: Attack, harmed: Mapping[str, str]) -> None:
    """`harmed` has what came of it for each target that was hit, by name."""
    results = {one.name: f"HIT, {harmed[one.name]}" if one.name in harmed else "MISS" for one in attack.targets}
    scene.conclude(headline, narration.summed_up(results), "wound" if harmed else "plain")


def fumble(scene: CyberpunkScene, headline: int, *, jammed: bool) -> None:
    scene.conclude(headline, joined("FUMBLE", jammed and "the gun jams"), "plain")
