"""Resisting damage, and staging it."""

from collections.abc import Sequence

from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted
from firefight.rules.shadowrun.condition_monitors import inflict
from firefight.rules.shadowrun.damage_codes import LEVELS, Damage, staged
from firefight.rules.shadowrun.options import Effort
from firefight.rules.shadowrun.pools import stake
from firefight.rules.shadowrun.sheet import ShadowrunScene, Sheet
from firefight.rules.shadowrun.success_test import Result, Test, stat_term, take


def must_have_bodies(targets: Sequence[Sheet]) -> None:
    for target in targets:
        if target.ice:
            raise Refusal(f"{target.name} is IC and has no body. Use hack on it, or wound to mark its boxes.")


def power_less(damage: Damage, armor: Term) -> tuple[Term, ...]:
    return (Term("Power", damage.power), *nonzero(Term(armor.name, -armor.value)))


def resistance(who: Sheet, damage: Damage, armor: Term, effort: Effort, kept: int = 0) -> Test:
    """Body + pool against Power - armor, with no wound modifier."""
    staked = stake(who, "combat", effort.pool, who.resist_pool, kept=kept)
    label = f"{who.name} resists {damage}"
    return effort.test(who, "resist", label, stat_term(who, "body"), power_less(damage, armor), staked)


def successes(count: int) -> str:
    return counted(count, "success", "successes")


def say_staging(scene: ShadowrunScene, why: str, base: int, level: int) -> None:
    scene.say(why, outcome=f"{LEVELS[base]} staged to {LEVELS[level]}" if level != base else f"stays {LEVELS[base]}")


def say_net(scene: ShadowrunScene, attack: Result, resist: Result, base: int, level: int) -> None:
    """Diceless, the first success on each side only gets the test passed, so the extras are compared."""
    net = attack.successes - resist.successes
    if attack.diceless and resist.diceless and net >= 0:
        why = f"{attack.successes - 1} extra, {resist.successes - 1} cancelled"
    else:
        why = f"{successes(attack.successes)} against {resist.successes}"
    say_staging(scene, f"{why}, net {net}", base, level)


def soaked(scene: ShadowrunScene, test: Test, level: int) -> int:
    """The level left when resistance is a step of its own: one less for each 2 successes."""
    scored = take(scene, test).successes
    say_staging(scene, f"{successes(scored)} to resist", level, staged(level, -scored))
    return staged(level, -scored)


def soak(scene: ShadowrunScene, test: Test, damage: Damage, by: Sheet | None = None) -> str:
    """Resist, mark what is left, and say in a few words what came of it."""
    assert isinstance(test.who, Sheet)
    return inflict(scene, test.who, soaked(scene, test, damage.level), stun=damage.stun, by=by)


def conclude(
    scene: ShadowrunScene, headline: int, targets: Sequence[Sheet], results: Sequence[str], *more: str
) -> None:
    """Finish the headline with how each target fared."""
    if len(targets) > 1:
        results = [f"{target.name} {result}" for target, result in zip(targets, results, strict=True)]
    now = [scene.now(target) for target in targets]
    wounded = any(new.wounds > old.wounds for old, new in zip(targets, now, strict=True))
    stunned = any(new.stun > old.stun for old, new in zip(targets, now, strict=True))
    scene.conclude(headline, "; ".join((*results, *more)), "wound" if wounded else "stun" if stunned else "plain")
