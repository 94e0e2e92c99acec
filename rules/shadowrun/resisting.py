"""Resisting damage, and foreseeing what an exchange of tests will come to."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from firefight.rules.errors import Refusal
from firefight.rules.report import Line, Term, nonzero
from firefight.rules.shadowrun.codes import LEVELS, Damage, staged
from firefight.rules.shadowrun.monitors import harm_text, inflict
from firefight.rules.shadowrun.pools import Pool, draw, pool_left
from firefight.rules.shadowrun.sheet import Run, Sheet
from firefight.rules.shadowrun.test import Result, Test, spread, standing_fallback, take
from firefight.rules.words import counted

MISS = -1
"""In place of a damage level, for an attack that does not connect."""


class Effort(NamedTuple):
    """What one side puts into a test. What is not given is left to the sheet's standing choices."""

    pool: int | None = None
    karma: int = 0
    fallback: str = ""
    rerolls: int = 0
    tn: int | None = None
    """In place of the target number that the rules would work out."""
    mod: int = 0

    def test(
        self, who: Sheet, kind: str, label: str, rating: Sequence[Term], against: Sequence[Term], *extra: Term
    ) -> Test:
        base = against if self.tn is None else [Term("TN", self.tn)]
        terms = (*base, *extra, *nonzero(Term("GM", self.mod)))
        return Test(who, kind, label, tuple(rating), terms, self.karma, self.fallback, self.rerolls)


def effort(options: dict[str, object], prefix: str = "") -> Effort:
    """Take one side's options, such as `resist_pool`, out of a command's."""
    return Effort(**{name: options.pop(prefix + name) for name in Effort._fields if prefix + name in options})  # type: ignore[arg-type]


def resistance(scene: Run, who: Sheet, power: int, armor: Term, effort: Effort, pool: Pool = "combat") -> Test:
    """Body + pool against Power - armor, with no wound modifier. The unconscious have no pool."""
    dice = draw(scene, who, pool, effort.pool, 0 if who.out else who.resist_pool)
    against = (Term("Power", power), *nonzero(Term(armor.name, -armor.value)))
    return effort.test(who, "resist", f"{who.name} resists", (Term("Body", who.stat("body")), *dice), against)


def say_staging(scene: Run, why: str, base: int, level: int) -> None:
    outcome = f"{LEVELS[base]} staged to {LEVELS[level]}" if level != base else f"stays {LEVELS[base]}"
    scene.say(why, outcome=outcome)


def say_net(scene: Run, attack: Result, resist: Result, base: int, level: int) -> None:
    """Diceless, the first success on each side only gets the test passed, so the extras are compared."""
    if attack.diceless and resist.diceless and resist.successes:
        why = f"{attack.successes - 1} extra, {resist.successes - 1} cancelled"
    else:
        why = f"{counted(attack.successes, 'success', 'successes')}, {resist.successes} cancelled"
    say_staging(scene, f"{why}, net {attack.successes - resist.successes}", base, level)


def soaked(scene: Run, test: Test, level: int) -> int:
    """The level left when resistance is a step of its own: one less for each 2 successes."""
    successes = take(scene, test).successes
    say_staging(scene, f"{successes} to resist", level, staged(level, -successes))
    return staged(level, -successes)


def soak(scene: Run, test: Test, damage: Damage, by: Sheet | None = None) -> str:
    assert isinstance(test.who, Sheet)
    return inflict(scene, test.who, soaked(scene, test, damage.level), stun=damage.stun, by=by)


def must_have_bodies(targets: Sequence[Sheet]) -> None:
    for target in targets:
        if target.ice:
            raise Refusal(f"{target.name} is IC and has no body. Use hack on it, or wound to mark its boxes.")


def _levels(tests: Sequence[Test], mode: str, rule: Callable[..., int]) -> Iterator[tuple[int, float]]:
    for case in product(*(spread(test, mode).items() for test in tests)):
        yield rule(*(result for result, _ in case)), prod(share for _, share in case)


def _certain(tests: Sequence[Test], mode: str, rule: Callable[..., int]) -> int | None:
    """The level that the tests come to, when no die is involved."""
    if any(len(spread(test, mode)) > 1 for test in tests):
        return None
    return next(_levels(tests, mode, rule))[0]


def foresee(
    scene: Run,
    tests: Sequence[Test],
    rule: Callable[..., int],
    *,
    stun: bool,
    pools: Sequence[Pool | None],
    cap: int,
) -> None:
    """End a preview with the outcome and what would change it.

    `rule` gives the damage level from the tests' results. `cap` is the most pool that the first test takes.
    """
    if not scene.previewing:
        return
    mode = scene.settings.tests

    def odds() -> dict[str, float]:
        levels = list(_levels(tests, mode, rule))
        return {
            "success": sum(share for level, share in levels if level != MISS),
            "wound": sum(share for level, share in levels if level > 0),
        }

    def name(level: int) -> str:
        return "a miss" if level == MISS else harm_text(level, stun=stun)

    lines = [Line(test.label, test.rating, test.tn_terms) for test in tests]
    level = _certain(tests, mode, rule)
    if level is not None:
        hints = [name(level).capitalize() if level < 1 else name(level)]
        for index, (test, pool) in enumerate(zip(tests, pools, strict=True)):
            spare = pool_left(scene.now(test.who), pool) if pool and isinstance(test.who, Sheet) else 0
            for more in range(1, min(spare, spare if index else cap - test.pool) + 1):
                tried = [
                    *tests[:index],
                    test._replace(rating=(*test.rating, Term("pool", more))),
                    *tests[index + 1 :],
                ]
                if (changed := _certain(tried, mode, rule)) not in (level, None):
                    dice = counted(more, "more pool die makes", "more pool dice make")
                    hints.append(f"{test.who.name}: {dice} it {name(changed or 0)}")
                    break
        offered = [t.who.name for t in tests if t.dice < t.tn and standing_fallback(t, mode) == "ask"]
        hints += [f"{who} may still {'roll' if mode == 'diceless' else 'spend Karma'}" for who in offered[:1]]
        lines.insert(0, Line(outcome="; ".join(hints), tone="wound" if level > 0 else "plain"))
    scene.foresee(*lines, odds=odds)
