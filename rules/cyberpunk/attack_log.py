"""The words that open and close an attack in any rule set. No rule is decided here."""

from collections.abc import Mapping

from firefight.rules.cyberpunk import narration, tables
from firefight.rules.cyberpunk.cyberlimbs import must_have_a_limb
from firefight.rules.cyberpunk.declaration import Attack
from firefight.rules.cyberpunk.gear import KICK
from firefight.rules.cyberpunk.ranges import POINT_BLANK
from firefight.rules.cyberpunk.sheet import CyberpunkScene
from firefight.rules.engine.attacking import turn_on
from firefight.rules.fight.report import Line
from firefight.rules.fight.roster import names
from firefight.rules.schema.words import joined


def opening(scene: CyberpunkScene, attack: Attack) -> int:
    if scene.unread:
        turn_on(scene, attack.who, attack.targets)
        return 0
    burst = attack.options.bullets > 1 and f"{attack.options.bullets} rounds"
    means = attack.move if attack.move in tables.GRAPPLING else attack.weapon.name
    headline = scene.headline(joined(f"{attack.who.name} > {names(attack.targets)}", means, burst))
    scene.lines += the_field(attack)
    turn_on(scene, attack.who, attack.targets, melee=attack.melee and attack.move != "escape")
    if not attack.weapon.range and any((mark.metres or 0) > 1 for mark in attack.marks):
        scene.warn(f"The {attack.weapon.name} has no range in metres, so close is assumed")
    must_have_a_limb(scene, attack.who, "leg" if attack.weapon == KICK else "arm")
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


def closing(scene: CyberpunkScene, headline: int, attack: Attack, harmed: Mapping[str, str], slip: str = "") -> None:
    """`harmed` has what came of it for each target that was hit, by name. `slip` is a fumble that ended it."""
    if scene.unread:
        return
    results = {one.name: f"HIT, {harmed[one.name]}" if one.name in harmed else "MISS" for one in attack.targets}
    outcome = narration.summed_up(results) if harmed or not slip else ""
    scene.conclude(headline, "; ".join(filter(None, (outcome, slip))), "wound" if harmed else "plain")
