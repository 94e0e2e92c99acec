"""The ways in which one combatant could hurt another, each with a rough rating for the tactics."""

from collections.abc import Iterator
from functools import lru_cache

from firefight.rules.cyberpunk import tables
from firefight.rules.cyberpunk.armor import stopping_power
from firefight.rules.cyberpunk.blows import skill_for
from firefight.rules.cyberpunk.codes import parse_damage
from firefight.rules.cyberpunk.combat import combat_of
from firefight.rules.cyberpunk.cyberlimbs import useless_limbs
from firefight.rules.cyberpunk.gear import KICK, PUNCH, Weapon
from firefight.rules.cyberpunk.sheet import CyberpunkScene, Sheet
from firefight.rules.engine.dice import chances
from firefight.rules.engine.ways import Way
from firefight.rules.fight.field import ARMS_LENGTH
from firefight.rules.schema.dice_codes import Dice

_ON_THE_HEAD = 0.15
"""The share of hits that land there, where they count double."""
_STUN_ONLY = 2.0
"""The boxes that a forced stun save is taken to be worth."""
_SKILL_THAT_DOUBLES_IT = 6


def ways(scene: CyberpunkScene, who: Sheet, target: Sheet) -> Iterator[Way]:
    """Grenades are left out, since they need a GM's eye for who else is near."""
    armor, armed = (stopping_power(target, "body"), stopping_power(target, "head")), False
    for weapon in () if len(useless_limbs(who, "arm")) > 1 else who.weapons:
        if not (weapon.area or weapon.broken):
            way = _with(scene, who, weapon, armor)
            armed = armed or (way.harm > 0 and not way.first)
            yield way
    if not armed or any(map(who.is_martial_art, who.skills)):
        yield _with(scene, who, PUNCH if useless_limbs(who, "leg") else KICK, armor)


def _with(scene: CyberpunkScene, who: Sheet, weapon: Weapon, armor: tuple[int, int]) -> Way:
    code, skill, melee = parse_damage(weapon.damage), skill_for(who, weapon, "kick"), who.is_melee(weapon)
    level = who.skills.get(skill, 0)
    bonus = tables.look_up(tables.MELEE_BONUS, who.boosted("body")) + level * who.is_martial_art(skill) if melee else 0
    if code.by_range:
        halving = 2 if weapon.edged or weapon.load == "ap" else 1
        harm = _past_armor(code.by_range[0], armor[0] // halving - bonus, armor[1] // halving - bonus)
    else:
        harm = _STUN_ONLY * (code.stun_save is not None)
    harm *= max(0.1, 1 + (level + weapon.accuracy) / _SKILL_THAT_DOUBLES_IT)
    first = "pick-up" if weapon.dropped else "unjam" if weapon.jammed else "reload" if weapon.left == 0 else ""
    reach = ARMS_LENGTH if melee else (weapon.range and 2 * weapon.range) or None
    rounds = (
        min(combat_of(scene).sensible_burst(who, weapon), weapon.left or weapon.rof or 1) if weapon.automatic else 1
    )
    if rounds < 3:
        return Way(weapon.name, harm, {"weapon": weapon.name}, reach=reach, first=first)
    burst = {"weapon": weapon.name, "bullets": rounds}
    return Way(f"{weapon.name}, {rounds} rounds", harm * (rounds + 1) / 2, burst, reach=reach, first=first)


@lru_cache(maxsize=1024)
def _past_armor(dice: Dice, body: int, head: int) -> float:
    return sum(
        chance * ((1 - _ON_THE_HEAD) * max(0, roll - body) + 2 * _ON_THE_HEAD * max(0, roll - head))
        for roll, chance in chances(dice).items()
    )
