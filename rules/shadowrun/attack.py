"""Which rule an attack follows: the weapon and the target decide."""

from collections.abc import Sequence
from typing import Any

from firefight.rules.engine.attacking import each_attacker
from firefight.rules.schema.errors import Unable
from firefight.rules.shadowrun.combat.blasts import explodes, throw
from firefight.rules.shadowrun.combat.melee import melee
from firefight.rules.shadowrun.combat.ranged import shoot
from firefight.rules.shadowrun.matrix.cybercombat import cybercombat
from firefight.rules.shadowrun.options import options_from
from firefight.rules.shadowrun.sheet import ShadowrunScene, Sheet


def attack(scene: ShadowrunScene, who: Sequence[Sheet], targets: Sequence[Sheet], **given: Any) -> None:
    options = options_from(given)

    def by(attacker: Sheet, at: list[Sheet]) -> None:
        weapon = attacker.weapon(options.weapon)
        if attacker.ice or any(target.ice for target in at):
            cybercombat(scene, attacker, at, options)
        elif explodes(weapon):
            throw(scene, attacker, at, weapon, options)
        elif not weapon.melee:
            shoot(scene, attacker, at, options)
        elif len(at) > 1 or (options.bullets or 1) > 1:
            raise Unable(f"{attacker.name}'s {weapon.name} strikes one target once. Attack again for another blow.")
        else:
            melee(scene, attacker, at[0], options)

    one_each = len(targets) > (options.bullets or 1) and not (options.mode or explodes(who[0].weapon(options.weapon)))
    each_attacker(scene, who, targets, by, split=options.split or one_each)
