"""The Combat, Magic and Hacking Pools."""

from typing import Literal, NamedTuple, get_args

from firefight.rules.engine.turns import change_turn
from firefight.rules.fight.house import house
from firefight.rules.fight.report import Term
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.values import changed
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet

Pool = Literal["combat", "magic", "hacking", "astral", "control"]


class Stake(NamedTuple):
    """Pool dice set aside for a test. They are spent only if the test is taken."""

    dice: int = 0
    pool: Pool | None = None
    """Where they come from; none if they are paid for already."""
    spare: int = 0
    """How many more the test could have had."""
    owner: str = ""
    """Whose pool it is, if not the tester's own."""


NO_STAKE = Stake()


_STEPS = {"combat": "pool", "magic": "magic_pool", "hacking": "hacking_pool"}


def pool_size(who: Sheet, pool: Pool) -> int:
    """A table's formula changes the pools that someone has, and gives nobody a new one."""
    usual = _usual_size(who, pool)
    return max(0, house(who, _STEPS[pool], usual)) if usual and who.settings.formulas and pool in _STEPS else usual


def _usual_size(who: Sheet, pool: Pool) -> int:
    if who.spirit or who.vehicle:
        return 0
    if pool == "control":
        return rigged_reaction(who) if who.rig else 0
    if pool == "astral":
        return sum(who.boosted(part) for part in ("intelligence", "willpower", "charisma") if part in who.stats) // 2
    given: int | None = getattr(who, f"{pool}_pool")
    if pool == "magic":
        return (who.skills.get("sorcery", 0) if given is None else given) + who.focus_dice("power")
    if given is not None:
        return given
    if pool == "hacking":
        return (int(who.stats.get("intelligence", 0)) + who.deck.mpcp) // 3 if who.deck else 0
    parts = ("quickness", "intelligence", "willpower")
    return sum(map(who.boosted, parts)) // 2 if all(part in who.stats for part in parts) else 0


def pools_of(who: Sheet) -> list[Pool]:
    return [pool for pool in get_args(Pool) if pool_size(who, pool) and (pool != "astral" or who.astral)]


def pool_left(who: Sheet, pool: Pool) -> int:
    return max(0, pool_size(who, pool) - who.spent.get(pool, 0) - (shield_left(who) if pool == "magic" else 0))


def shield_left(who: Sheet) -> int:
    """The Magic Pool dice that are still set aside as spell defense."""
    aside = who.spell_defense if who.shield is None else who.shield
    return aside and max(0, min(aside, pool_size(who, "magic") - who.spent.get("magic", 0)))


def natural_reaction(who: Sheet) -> int:
    parts = [int(who.stats[part]) for part in ("quickness", "intelligence") if part in who.stats]
    return sum(parts) // 2 if len(parts) == 2 else who.base_reaction


def rigged_reaction(who: Sheet) -> int:
    return natural_reaction(who) + 2 * who.rig


def stake(
    who: Sheet, pool: Pool, asked: int | None, standing: int | None = 0, cap: Term | None = None, kept: int = 0
) -> Stake:
    """The dice asked for, or else as much of the standing choice as there is. `kept` dice are for another test."""
    left = max(0, pool_left(who, pool) - kept)
    most = min(left, cap.value) if cap else left
    if asked is None:
        asked = 0 if who.out or not who.alerted else min(standing or 0, most)
    if asked > left:
        besides = f" besides the {kept} for the other test" if kept else ""
        raise Refusal(f"{who.name} has {left} {pool.title()} Pool left{besides}. Ask for {left} or fewer.")
    if cap and asked > cap.value:
        raise Refusal(f"{who.name} may add no more pool than their {cap.name} of {cap.value}. Ask for {most} or fewer.")
    return Stake(asked, pool, 0 if who.out else most - asked)


def spend(scene: ShadowrunScene, who: Sheet, staked: Stake) -> None:
    if staked.dice and staked.pool:
        who = scene.now(scene.encounter.combatant(staked.owner) or who)
        scene.change(who, spent={**who.spent, staked.pool: who.spent.get(staked.pool, 0) + staked.dice})
        if scene.settings.carry_delays and (held := who.turn("held")):
            change_turn(scene, who, held, state="done")
            scene.warn(f"{who.name} spends from a pool, and so gives up the held turn")


def refreshed(who: Sheet) -> Sheet:
    """As one of their phases begins."""
    who = changed(who, shots_fired=0, rounds_fired=0, moved=0)
    return with_full_pools(who) if who.settings.pools_refill == "phase" else who


def with_full_pools(who: Sheet) -> Sheet:
    return changed(
        who,
        spent={},
        shield=None,
        foci=tuple(changed(focus, spent=0) for focus in who.foci),
    )


def standing_choice(who: Sheet, kind: str) -> int | None:
    """The pool dice that the sheet puts into an attack, a `defense` or a `resist`, if it says."""
    if kind == "resist":
        return who.resist_pool
    return who.parry_pool if kind == "defense" and who.parry_pool is not None else who.attack_pool or None


def usual_dice(who: Sheet, kind: str, pool: Pool = "combat") -> int:
    """What a defender puts in unless they say otherwise: their standing choice, or else half of the pool to resist."""
    standing = standing_choice(who, kind)
    return pool_size(who, pool) // 2 if standing is None and kind == "resist" else standing or 0
