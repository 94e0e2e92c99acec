"""Grenades: one throw, and a separate resistance for everyone in reach."""

import re
from collections.abc import Sequence
from functools import partial

from firefight.rules.fight.report import Line, Term
from firefight.rules.fight.roster import names
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import quoted
from firefight.rules.shadowrun.arms import use, wielded
from firefight.rules.shadowrun.codes import Damage, staged
from firefight.rules.shadowrun.monitors import inflict
from firefight.rules.shadowrun.orders import Effort, Order, warn_of_unused
from firefight.rules.shadowrun.phases import spend_action
from firefight.rules.shadowrun.previews import Exchange, foresee
from firefight.rules.shadowrun.ranged import aimed
from firefight.rules.shadowrun.resisting import conclude, must_have_bodies, resistance, say_net
from firefight.rules.shadowrun.sheet import Run, Sheet, Weapon
from firefight.rules.shadowrun.test import Result, Test, allow, take

OUT_OF_REACH = "out of reach"


def at_distance(code: Damage, metres: float) -> Damage:
    return code._replace(power=code.power - int(code.falloff * metres), falloff=0)


def blast_level(base: int, throw: Result, resist: Result) -> int:
    """A blast cannot miss: a failed throw only adds nothing to it."""
    return staged(base, throw.successes - resist.successes)


def blast(scene: Run, who: Sheet, targets: Sequence[Sheet], weapon: Weapon, order: Order) -> None:
    must_have_bodies(targets)
    code, distances = wielded(who, weapon), _distances(order.distance, len(targets))
    headline = scene.headline(f"{who.name} > {names(targets)}, {weapon.name}")
    warn_of_unused(scene, order, "a blast", "bullets", "mode", "called", "defense")
    if not code.falloff:
        warn_of_unused(scene, order, "a code with no falloff such as (-1/m)", "distance")
    use(scene, who, weapon)
    spend_action(scene, who)

    throw = aimed(scene, who, weapon, order)
    resists = [
        _resistance(target, code, metres, order.resist, kept=throw.stake.dice if target.id == who.id else 0)
        for target, metres in zip(targets, distances, strict=True)
    ]
    caught = [resist for resist in resists if resist]
    allow(scene, throw, *caught)
    if caught:
        foresee(scene, [Exchange((throw, resist), partial(blast_level, code.level), code.stun) for resist in caught])
    else:
        scene.foresee(Line(outcome=OUT_OF_REACH.capitalize()), odds=lambda: {"success": 0, "wound": 0})

    thrown = take(scene, throw)
    results = [_catch(scene, who, code, thrown, resist) if resist else OUT_OF_REACH for resist in resists]
    conclude(scene, headline, targets, results)


def _resistance(target: Sheet, code: Damage, metres: float, effort: Effort, kept: int) -> Test | None:
    arriving = at_distance(code, metres)
    if arriving.power <= 0:
        return None
    test = resistance(target, arriving, Term("impact", target.impact), effort, kept)
    return test._replace(label=f"{test.label} at {metres:g} m")


def _catch(scene: Run, who: Sheet, code: Damage, thrown: Result, resist: Test) -> str:
    target = resist.who
    assert isinstance(target, Sheet)
    scene.tell(f"{who.name}'s blast catches {target.name}", who, target)
    scene.score("hits", 1, who, target)
    resisted = take(scene, resist)
    level = blast_level(code.level, thrown, resisted)
    say_net(scene, thrown, resisted, code.level, level)
    return inflict(scene, target, level, stun=code.stun, by=who)


def _distances(text: str, targets: int) -> list[float]:
    parts = [part.strip().removesuffix("m") for part in text.split(",")]
    if not all(re.fullmatch(r"\d{1,4}(\.\d{1,2})?", part) for part in parts):
        raise Refusal(f"{quoted(text)} is not a distance. Give metres, once or for each target: distance=0,3")
    if len(parts) not in (1, targets):
        raise Refusal(f"There are {len(parts)} distances for {targets} in the blast. Give one, or one for each target.")
    return [float(part) for part in parts] * (targets // len(parts))
