"""The Combat, Magic and Hacking Pools."""

from typing import Literal, NamedTuple

from attrs import evolve

from firefight.rules.fight.report import Term
from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun.sheet import ShadowrunScene, Sheet

Pool = Literal["combat", "magic", "hacking"]


class Stake(NamedTuple):
    """Pool dice set aside for a test. They are spent only if the test is taken."""

    dice: int = 0
    pool: Pool | None = None
    """Where they come from; none if they are paid for already."""
    spare: int = 0
    """How many more the test could have had."""


NO_STAKE = Stake()


def pool_size(who: Sheet, pool: Pool) -> int:
    given: int | None = getattr(who, f"{pool}_pool")
    if given is not None:
        return given
    if pool == "magic":
        return who.skills.get("sorcery", 0)
    if pool == "hacking":
        return (int(who.stats.get("intelligence", 0)) + who.deck.mpcp) // 3 if who.deck else 0
    parts = ("quickness", "intelligence", "willpower")
    return sum(map(who.boosted, parts)) // 2 if all(part in who.stats for part in parts) else 0


def pool_left(who: Sheet, pool: Pool) -> int:
    return max(0, pool_size(who, pool) - who.spent.get(pool, 0))


def stake(
    who: Sheet, pool: Pool, asked: int | None, standing: int = 0, cap: Term | None = None, kept: int = 0
) -> Stake:
    """The dice asked for, or else as much of the standing choice as there is. `kept` dice are for another test."""
    left = max(0, pool_left(who, pool) - kept)
    most = min(left, cap.value) if cap else left
    if asked is None:
        asked = 0 if who.out else min(standing, most)
    if asked > left:
        besides = f" besides the {kept} for the other test" if kept else ""
        raise Refusal(f"{who.name} has {left} {pool.title()} Pool left{besides}. Ask for {left} or fewer.")
    if cap and asked > cap.value:
        raise Refusal(f"{who.name} may add no more pool than their {cap.name} of {cap.value}. Ask for {most} or fewer.")
    return Stake(asked, pool, 0 if who.out else most - asked)


def spend(scene: ShadowrunScene, who: Sheet, staked: Stake) -> None:
    if staked.dice and staked.pool:
        spent = scene.now(who).spent
        scene.change(who, spent={**spent, staked.pool: spent.get(staked.pool, 0) + staked.dice})


def refreshed(who: Sheet) -> Sheet:
    """Pools refill, and recoil and walking are forgotten."""
    return evolve(who, spent={}, shots_fired=0, rounds_fired=0, moved=0)
