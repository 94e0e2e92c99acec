"""What goes into a roll to hit in any rule set. Each adds its own terms for range and for bursts."""

from collections.abc import Collection

from firefight.rules.cyberpunk import tables
from firefight.rules.cyberpunk.declaration import Attack, Mark
from firefight.rules.cyberpunk.field import visibility
from firefight.rules.cyberpunk.mechanics import Side
from firefight.rules.cyberpunk.modifiers import FAST_DRAW, action_side, situation
from firefight.rules.cyberpunk.sheet import CyberpunkScene, skill_term
from firefight.rules.cyberpunk.wounds import stat_terms
from firefight.rules.fight.effects import target_terms
from firefight.rules.fight.report import Term, nonzero


def attacking_side(
    scene: CyberpunkScene,
    attack: Attack,
    mark: Mark,
    *own: Term,
    aim: int,
    without: Collection[str] = (),
    free: bool = False,
) -> Side:
    """REF + skill + modifiers. `without` names the modifiers that this kind of attack forgoes."""
    who, options = attack.who, attack.options
    named = [name for name in (*attack.weapon.modifiers, *options.named) if name not in without]
    modifiers = nonzero(
        Term("art bonus", who.art_bonus(attack.skill, attack.move)),
        Term("accuracy", attack.weapon.accuracy),
        Term("aim", aim),
        *own,
        *state_of_target(scene, attack, mark),
        *visibility(scene.encounter, who),
        Term("called shot", tables.CALLED_SHOT if attack.called else 0),
        Term(FAST_DRAW, -tables.FAST_DRAW if who.fast_draw == "this-round" else 0),
        *situation(scene, named, options.mod),
    )
    ability = (*stat_terms(who, "ref"), skill_term(who, attack.skill))
    luck = 0 if free else options.luck
    return action_side(
        scene, who, "attack", ability, modifiers, luck=luck, free=free, also=(_kind(attack), attack.skill)
    )


def state_of_target(scene: CyberpunkScene, attack: Attack, mark: Mark) -> tuple[Term, ...]:
    """`with=ambush` is the same bonus as for surprise, and any vehicle is a large target."""
    named = [*attack.options.named, *["target_surprised"] * ("ambush" in attack.options.named)]
    large = ["large_target"] * (mark.who.is_vehicle and "large_target" not in named)
    return (*target_terms(mark.who.effects, "attack", _kind(attack), named=named), *situation(scene, large, 0))


def _kind(attack: Attack) -> str:
    return "melee" if attack.melee else "shot"
