"""Which rule an attack follows: the weapon and the target decide."""

from collections.abc import Sequence
from typing import Any

from firefight.rules.engine.attacking import each_attacker
from firefight.rules.schema.errors import Unable
from firefight.rules.shadowrun.aftermath import follow_up
from firefight.rules.shadowrun.combat.blasts import explodes, throw
from firefight.rules.shadowrun.combat.melee import melee
from firefight.rules.shadowrun.combat.ranged import shoot
from firefight.rules.shadowrun.magic.astral import astral_combat, is_astral_fight
from firefight.rules.shadowrun.magic.spirits import join_the_fight
from firefight.rules.shadowrun.matrix.cybercombat import cybercombat
from firefight.rules.shadowrun.options import options_from
from firefight.rules.shadowrun.sheet import ShadowrunScene, Sheet


def attack(scene: ShadowrunScene, who: Sequence[Sheet], targets: Sequence[Sheet], **given: Any) -> None:
    options = options_from(given)

    def by(attacker: Sheet, at: list[Sheet]) -> None:
        weapon = attacker.weapon(options.weapon)
        if attacker.ice or any(target.ice for target in at):
            cybercombat(scene, attacker, at, options)
        elif len(at) == 1 and is_astral_fight(attacker, at[0]):
            astral_combat(scene, attacker, at[0], options)
        elif attacker.vehicle and weapon.melee:
            raise Unable(f"{attacker.name} has no mounted weapon. Attack with someone in it.")
        elif explodes(weapon):
            throw(scene, attacker, at, weapon, options)
        elif not weapon.melee:
            shoot(scene, attacker, at, options)
        elif len(at) > 1 or (options.bullets or 1) > 1:
            raise Unable(f"{attacker.name}'s {weapon.name} strikes one target once. Attack again for another blow.")
        else:
            melee(scene, attacker, at[0], options)
        join_the_fight(scene, attacker)
        follow_up(scene)

    first = who[0].weapon(options.weapon)
    one_each = len(targets) > (options.bullets or 1) and not (options.mode or explodes(first) or first.choke)
    each_attacker(scene, who, targets, by, split=options.split or one_each)
