"""Resisting damage, and staging it."""

from collections.abc import Sequence

from firefight.rules.fight.effects import roll_terms
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun import attack_log
from firefight.rules.shadowrun.condition_monitors import inflict
from firefight.rules.shadowrun.damage_codes import Damage, staged
from firefight.rules.shadowrun.options import Effort
from firefight.rules.shadowrun.pools import stake
from firefight.rules.shadowrun.sheet import ShadowrunScene, Sheet
from firefight.rules.shadowrun.success_test import Test, stat_term, take


def must_have_bodies(targets: Sequence[Sheet]) -> None:
    for target in targets:
        if target.ice:
            raise Refusal(f"{target.name} is IC and has no body. Use hack on it, or wound to mark its boxes.")


def power_less(damage: Damage, armor: Term) -> tuple[Term, ...]:
    return (Term("Power", damage.power), *nonzero(Term(armor.name, -armor.value)))


def resistance(who: Sheet, damage: Damage, armor: Term, effort: Effort, kept: int = 0) -> Test:
    """Body + pool against Power - armor, with no wound modifier."""
    staked = stake(who, "combat", effort.pool, who.resist_pool, kept=kept)
    label, against = f"{who.name} resists {damage}", (*power_less(damage, armor), *roll_terms(who.effects, "resist"))
    return effort.test(who, "resist", label, stat_term(who, "body"), against, staked)


def soaked(scene: ShadowrunScene, test: Test, level: int) -> int:
    """The level left when resistance is a step of its own: one less for each 2 successes."""
    scored = take(scene, test).successes
    attack_log.staging(scene, f"{attack_log.successes(scored)} to resist", level, staged(level, -scored))
    return staged(level, -scored)


def soak(scene: ShadowrunScene, test: Test, damage: Damage, by: Sheet | None = None) -> str:
    """Resist, mark what is left, and say in a few words what came of it."""
    assert isinstance(test.who, Sheet)
    return inflict(scene, test.who, soaked(scene, test, damage.level), stun=damage.stun, by=by)
