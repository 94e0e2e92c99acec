"""Which rule an attack follows: the weapon, the move and the target decide."""

from collections.abc import Sequence
from typing import Any

from firefight.rules.cyberpunk import tables
from firefight.rules.cyberpunk.blasts import blast
from firefight.rules.cyberpunk.combat import combat_of
from firefight.rules.cyberpunk.declaration import AttackOptions, weapon_for
from firefight.rules.cyberpunk.grappling import escape, wrestle
from firefight.rules.cyberpunk.netrun.cybercombat import cybercombat
from firefight.rules.cyberpunk.sheet import CyberpunkScene, Sheet
from firefight.rules.engine.attacking import each_attacker
from firefight.rules.schema.errors import Unable


def attack(scene: CyberpunkScene, who: Sequence[Sheet], targets: Sequence[Sheet], **typed: Any) -> None:
    options = AttackOptions(**typed)

    def by(attacker: Sheet, at: list[Sheet]) -> None:
        if attacker.is_vehicle:
            raise Unable(f"{attacker.name} is a vehicle. Attack with someone in it, or use ram.")
        if attacker.ice or any(target.ice for target in at):
            cybercombat(scene, attacker, at, options)
        elif options.move in tables.GRAPPLING:
            wrestle(scene, attacker, at, options)
        elif (weapon := weapon_for(attacker, options)).area:
            told = {name: typed[name] for name in ("range", "named", "mod", "luck") if name in typed}
            told = told if scene.settings.roll_throws else {}  # the form fills in a range for any weapon
            blast(scene, attacker, at, weapon.name, cover=options.cover, **told)
        else:
            combat_of(scene).shoot_or_strike(scene, attacker, at, options)

    if options.move == "escape":  # being held is no bar to this one
        escape(scene, who[0], **{name: typed[name] for name in ("named", "mod", "luck") if name in typed})
        return
    one_each = len(targets) > options.bullets and not (options.mode or who[0].weapon(options.weapon).area)
    each_attacker(scene, who, targets, by, split=options.split or one_each)


def grapple(scene: CyberpunkScene, who: Sheet, targets: Sequence[Sheet], move: str = "grapple", **typed: Any) -> None:
    attack(scene, [who], targets, move=move, **typed)
