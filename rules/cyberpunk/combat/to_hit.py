"""What goes into a roll to hit in any rule set. Each adds its own terms for range and for bursts."""

from collections.abc import Collection

from firefight.rules.cyberpunk.checks.mechanics import Side
from firefight.rules.cyberpunk.checks.modifiers import FAST_DRAW, action_side, situation
from firefight.rules.cyberpunk.combat.battlefield import visibility
from firefight.rules.cyberpunk.combat.declaration import Attack, AttackArguments, Mark
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet, skill_term
from firefight.rules.engine import bodies
from firefight.rules.engine.chases import velocity
from firefight.rules.fight.effects import target_terms
from firefight.rules.fight.report import Term, nonzero

_SAME_AS = {"ambush": ("surprised",), "immobile_target": ("held", "asleep")}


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
    accuracy = "handling" if attack.move == "ram" else "accuracy"
    edge = (("art bonus", who.art_bonus(attack.skill, attack.move)), (accuracy, attack.weapon.accuracy), ("aim", aim))
    modifiers = nonzero(
        *[Term(name, value) for name, value in edge if value],
        *own,
        *state_of_target(scene, attack, mark),
        *visibility(scene.encounter, who, mark.who),
        *(() if attack.melee else _in_the_way(scene, who, mark.who)),
        *([scene.settings.called_shot(attack.called.location)] if attack.called else ()),
        haste(who),
        *situation(scene, named, options.mod),
    )
    ability = (*who.stat_terms("ref"), skill_term(who, attack.skill))
    luck = 0 if free else options.luck
    return action_side(
        scene,
        who,
        "attack",
        ability,
        modifiers,
        luck=luck,
        free=free,
        also=(_kind(attack), attack.skill),
        facts=mark.facts,
    )


def _in_the_way(scene: CyberpunkScene, who: Sheet, target: Sheet) -> tuple[Term, ...]:
    """A hostage, and the difference in speed: -1 for each full 10 mph, to -6."""
    if not (target.carrying or who.aboard or target.aboard or target.speed):
        return ()
    bodies.foresee_the_risk(scene, target)
    ours, theirs = (velocity(scene.encounter.ride_of(one)) for one in (who, target))
    mph = abs(ours - theirs)
    hostage = scene.settings.term("hostage", "hostage", bool(bodies.hostage_of(scene.encounter, target)))
    return nonzero(hostage, Term(f"{mph} mph", -min(mph // 10, 6)))


def haste(who: Sheet) -> Term:
    return Term(FAST_DRAW, -who.settings.modifier("fast_draw") if who.fast_draw == "this-round" else 0)


def state_of_target(scene: CyberpunkScene, attack: Attack, mark: Mark) -> tuple[Term, ...]:
    """Any vehicle is a large target."""
    if not (mark.who.effects or mark.who.is_vehicle):
        return ()
    large = ["large_target"] if mark.who.is_vehicle and "large_target" not in attack.options.named else []
    return (*state_of(mark.who, attack.options, "attack", _kind(attack)), *situation(scene, large, 0))


def state_of(target: Sheet, options: AttackArguments, *kinds: str) -> tuple[Term, ...]:
    """A bonus that `with=` names, and that a condition gives too, counts once."""
    same = (f"target_{state}" for name in options.named for state in _SAME_AS.get(name, ()))
    return target_terms(target.effects, *kinds, named=[*options.named, *same])


def immobile(scene: CyberpunkScene) -> dict[str, int]:
    return {"attack": scene.settings.all_modifiers["immobile_target"]}


def _kind(attack: Attack) -> str:
    return "melee" if attack.melee else "shot"
