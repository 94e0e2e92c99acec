"""The parameters that any test has, and Shadowrun's own sections of the menu."""

from collections.abc import Callable
from typing import Any

from firefight.rules.engine.verbs import MOD, Draft, Param, Section, fixed
from firefight.rules.shadowrun.sheet.pools import Pool, pool_left

MAGIC = Section("Magic", 50, is_action=True)
MATRIX = Section("The Matrix", 55, is_action=True)


def payer(draft: Draft) -> Any:
    """Whatever a vehicle does is paid for with its driver's pool and Karma."""
    return draft.encounter.combatant(draft.who.driver) or draft.who


POOL = Param(
    "pool",
    "number",
    "pool dice to add",
    key="p",
    low=0,
    adds_nothing=lambda draft: not (payer(draft).attack_pool or payer(draft).resist_pool),
)
KARMA = Param(
    "karma",
    "number",
    "Karma for extra successes",
    key="k",
    low=0,
    most=lambda draft: payer(draft).karma,
    once=True,
    adds_nothing=lambda _: True,
)
FALLBACK = Param(
    "fallback", "choice", "what follows a failure", key="o", options=fixed("roll", "karma", "none"), once=True
)
REROLLS = Param("rerolls", "number", "with dice: Karma rerolls, for 1, 2, 3", low=0, high=10, once=True)
TN = Param("tn", "number", "the target number, in place of the one worked out", low=0)
EFFORT = (MOD, KARMA, FALLBACK, REROLLS)


def pool_of(pool: Pool, cap: Callable[[Draft], int]) -> Param:
    """A test takes no more pool dice than the skill or attribute that is its `cap`."""
    return POOL._replace(most=lambda draft: min(pool_left(payer(draft), pool), cap(draft)))


def for_test(side: str, key: str, *params: Param) -> tuple[Param, ...]:
    """The same options for another test of the action, such as `resist-pool`."""
    return tuple(
        param._replace(
            name=f"{side}-{param.name}",
            help=f"{side}: {param.help}",
            key=key if param.name == "pool" else "",
            once=True,
        )
        for param in params
    )


(RESIST_POOL,) = for_test("resist", "e", POOL)
RESIST = for_test("resist", "", KARMA, FALLBACK, REROLLS, TN, MOD)
