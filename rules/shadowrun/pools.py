"""Dice pools, and the two simple actions or one complex action of a phase."""

from typing import Literal

from attrs import evolve

from firefight.rules.encounter import Turn
from firefight.rules.errors import Unable
from firefight.rules.report import Term, nonzero
from firefight.rules.shadowrun.sheet import Run, Sheet
from firefight.rules.timeline import charge, phases

Pool = Literal["combat", "magic", "hacking"]
SIMPLE, COMPLEX = 1, 2


def pool_size(who: Sheet, pool: Pool) -> int:
    given: int | None = getattr(who, f"{pool}_pool")
    if given is not None:
        return given
    if pool == "magic":
        return who.skills.get("sorcery", 0)
    if pool == "hacking":
        return (int(who.stats.get("intelligence", 0)) + who.deck.mpcp) // 3 if who.deck else 0
    parts = ("quickness", "intelligence", "willpower")
    return sum(map(who.stat, parts)) // 2 if all(part in who.stats for part in parts) else 0


def pool_left(who: Sheet, pool: Pool) -> int:
    return max(0, pool_size(who, pool) - who.spent.get(pool, 0))


def draw(
    scene: Run, who: Sheet, pool: Pool, asked: int | None, standing: int = 0, cap: Term | None = None
) -> tuple[Term, ...]:
    """Spend the dice asked for, or else as much of the standing choice as there is."""
    who = scene.now(who)
    left = pool_left(who, pool)
    if asked is not None and asked > left:
        raise Unable(f"{who.name} has {left} {pool.title()} Pool left. Ask for {left} or fewer.")
    if asked is not None and cap and asked > cap.value:
        raise Unable(f"{who.name} may add no more pool than their {cap.name} of {cap.value}. Ask for fewer.")
    dice = min(standing, left, cap.value if cap else left) if asked is None else asked
    if dice:
        scene.change(who, spent={**who.spent, pool: who.spent.get(pool, 0) + dice})
    return nonzero(Term("pool", dice))


def refreshed(who: Sheet) -> Sheet:
    """Pools refill, and recoil is forgotten, as each of their phases starts."""
    return evolve(who, spent={}, shots_fired=0, rounds_fired=0)


def end_delay(scene: Run, who: Sheet) -> None:
    """After a delay, the next action comes 10 after the phase that was used."""
    who, phase = scene.now(who), scene.encounter.phase or 1
    if held := who.turn("held"):
        past = [turn for turn in who.turns if turn.state == "done"]
        later = [Turn(phase=number) for number in phases(phase)[1:]]
        scene.change(who, turns=(*past, evolve(held, phase=phase), *later))


def spend_action(scene: Run, who: Sheet, cost: int = SIMPLE) -> None:
    """Going over what a phase holds is a warning, not a refusal."""
    end_delay(scene, who)
    turn = charge(scene, who, cost)
    if turn and turn.actions + cost > COMPLEX:
        scene.warn(f"{who.name} is past two simple actions or one complex action in this phase")
