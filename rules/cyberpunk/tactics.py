"""The attacks with which one combatant could hurt another, each with a rough rating for the tactics."""

from collections.abc import Iterator

from firefight.rules.cyberpunk.checks.mechanics import Side
from firefight.rules.cyberpunk.combat.declaration import Blow, harm_of, skill_for
from firefight.rules.cyberpunk.combat.fighting import combat_of
from firefight.rules.cyberpunk.combat.penetration import chance_to_harm, expected_wounds
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.gear import KICK, PUNCH, Weapon
from firefight.rules.cyberpunk.sheet.locations import Spot
from firefight.rules.cyberpunk.sheet.ranges import POINT_BLANK, band_on_the_field
from firefight.rules.cyberpunk.sheet.tables import RANGE_FRACTIONS
from firefight.rules.cyberpunk.sheet.wounds import useless_limbs
from firefight.rules.engine.attack_options import AttackOption, readying_action, usable_weapons
from firefight.rules.fight.battlefield import ARMS_LENGTH, distance
from firefight.rules.fight.report import Term
from firefight.rules.schema.errors import Unable

_WHERE_HITS_LAND = {Spot("body"): 0.85, Spot("head"): 0.15}
_STUN_ONLY = 2.0
"""The boxes that a forced stun save is taken to be worth."""
_SKILL_THAT_DOUBLES_IT = 6
_NEXT_TO_NOTHING = 0.01
_A_FAIR_SHOT = 0.25
"""The least chance to hit that is worth standing still for."""


def attack_options(scene: CyberpunkScene, who: Sheet, target: Sheet) -> Iterator[AttackOption]:
    """Grenades are left out, since they need a GM's eye for who else is near."""
    armed = False
    for weapon in () if len(useless_limbs(who, "arm")) > 1 else usable_weapons(scene.encounter, who):
        if not (weapon.area or weapon.broken):
            option = _option_with(scene, who, weapon, target)
            armed = armed or (option.harm > 0 and not option.first)
            yield option
    if not armed or any(map(who.is_martial_art, who.skills)):
        yield _option_with(scene, who, PUNCH if useless_limbs(who, "leg") else KICK, target)


def _option_with(scene: CyberpunkScene, who: Sheet, weapon: Weapon, target: Sheet) -> AttackOption:
    skill = skill_for(who, weapon, "kick" if weapon == KICK else "strike")
    harm = _harm_of_a_hit(scene, who, weapon, skill, target)
    harm *= max(0.1, 1 + (who.skills.get(skill, 0) + weapon.accuracy) / _SKILL_THAT_DOUBLES_IT)
    reach = ARMS_LENGTH if who.is_melee(weapon) else (weapon.range and 2 * weapon.range) or None
    option = AttackOption(weapon.name, harm, {"weapon": weapon.name}, "attack", reach, readying_action(who, weapon))
    if weapon.range and not who.is_melee(weapon):
        option = _at_this_range(scene, option, who, weapon, target)
    rounds = (
        min(combat_of(scene).sensible_burst(who, weapon), weapon.shots_left or weapon.rof or 1)
        if weapon.automatic
        else 1
    )
    if rounds < 3:
        return option
    args = {"weapon": weapon.name, "bullets": str(rounds)}
    return option._replace(means=f"{weapon.name}, {rounds} rounds", harm=option.harm * (rounds + 1) / 2, args=args)


def _at_this_range(
    scene: CyberpunkScene, option: AttackOption, who: Sheet, weapon: Weapon, target: Sheet
) -> AttackOption:
    """The option is rated for close range, so scale it by the chance to hit from here."""
    metres = min(distance(scene.encounter, who, target) or 0, 2 * (weapon.range or 0))
    if (band := band_on_the_field(weapon, metres)) in (POINT_BLANK, "close"):
        return option
    ref = who.present_stat("ref") if "ref" in who.stats else 0
    shot = Side((Term("", ref + who.skills.get(weapon.skill, 0) + weapon.accuracy),), who, "attack")
    combat = combat_of(scene)
    numbers = (Side((Term("", combat.number_to_hit(target, one)),)) for one in (band, "close"))
    here, close = (combat.chance_to_win(scene.encounter, shot, number) for number in numbers)
    return option._replace(
        harm=option.harm * max(_NEXT_TO_NOTHING, here) / max(_NEXT_TO_NOTHING, close),
        fair_within=int((weapon.range or 0) * RANGE_FRACTIONS["close"]) if here < _A_FAIR_SHOT <= close else None,
    )


def _harm_of_a_hit(scene: CyberpunkScene, who: Sheet, weapon: Weapon, skill: str, target: Sheet) -> float:
    try:
        harm = harm_of(who, weapon, skill, "close", None)
    except Unable:
        return 0
    if not isinstance(harm, Blow):
        return 0 if harm.stun_save is None else _STUN_ONLY
    if target.vehicle:
        return chance_to_harm(target, Spot("body"), harm, scene.settings)
    return sum(share * expected_wounds(target, spot, harm, scene.settings) for spot, share in _WHERE_HITS_LAND.items())
