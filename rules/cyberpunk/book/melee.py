"""Melee: both roll REF + skill. Defending is free, and a dodge or a parry is declared for the round."""

from collections.abc import Sequence
from functools import partial

from firefight.rules.cyberpunk.book.landing import land, odds_of
from firefight.rules.cyberpunk.book.settings import book_rules
from firefight.rules.cyberpunk.checks import narration
from firefight.rules.cyberpunk.checks.contests import roll_off, sized_up
from firefight.rules.cyberpunk.checks.mechanics import Side
from firefight.rules.cyberpunk.checks.modifiers import luck_for_defense, spend_action
from firefight.rules.cyberpunk.checks.stances import guard_moves, is_defenseless, is_on_guard, swerving, who_defends
from firefight.rules.cyberpunk.combat import attack_log, guns
from firefight.rules.cyberpunk.combat.damage import Victim
from firefight.rules.cyberpunk.combat.declaration import Attack, AttackArguments, declare
from firefight.rules.cyberpunk.combat.fighting import combat_of
from firefight.rules.cyberpunk.combat.mishaps import fumble
from firefight.rules.cyberpunk.combat.to_hit import attacking_side
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet, skill_term
from firefight.rules.cyberpunk.sheet.gear import KICK, PUNCH, Weapon
from firefight.rules.cyberpunk.sheet.ranges import POINT_BLANK
from firefight.rules.engine import effects
from firefight.rules.fight.effects import Effect, action_terms
from firefight.rules.fight.report import Line, Term, nonzero, total
from firefight.rules.schema.words import joined, key

DEFENSES = ("dodge", "athletics", "fencing", "melee", "brawling")


def strike(scene: CyberpunkScene, who: Sheet, targets: Sequence[Sheet], options: AttackArguments) -> None:
    attack = declare(scene, who, targets, options)
    (mark,) = attack.marks
    headline = attack_log.opening(scene, attack)
    combat_of(scene).draw(scene, who, attack.weapon)
    guns.fire(scene, who, attack.weapon, 1)
    attacker, defender = sized_up(scene, *sides(scene, attack))
    if parries := _can_parry(mark.who, attack):
        narration.foresee(scene, attacker, defender, lambda: {"success": 0}, Line(mark.who.name, outcome="will parry"))
    else:
        odds = partial(odds_of, scene.encounter, attack, attacker, defender)
        narration.foresee(scene, attacker, defender, odds)

    result = roll_off(scene, attacker, defender)
    narration.working(scene, result, defender.stance, *result.labels)
    if result.success and parries:
        scene.conclude(headline, _parry(scene, mark.who), "plain")
        return
    narration.hit_or_miss(scene, who, mark.who, hit=result.success)
    harmed = {}
    if result.success:
        victim = Victim(scene, mark.who, who)
        land(victim, mark.harm, 1, attack.called)
        harmed[mark.who.name] = victim.make_saves()
    attack_log.closing(
        scene,
        headline,
        attack,
        harmed,
        fumble(scene, attack, book_rules(scene.encounter).fumbles) if result.roll.fumbled else "",
    )


def sides(scene: CyberpunkScene, attack: Attack) -> tuple[Side, Side]:
    return attacking_side(scene, attack, attack.marks[0], aim=0), _defense(scene, attack)


def _defense(scene: CyberpunkScene, attack: Attack) -> Side:
    """The defender adds their best skill, unless surprised or stunned. A driver defends with their driving."""
    target, options = attack.targets[0], attack.options
    mod, who = nonzero(Term("GM", options.defense_mod)), who_defends(scene, target)
    if who is None:
        return Side((scene.settings.range_term(POINT_BLANK, "standing"), *mod))
    helpless = is_defenseless(who)
    skills = [target.vehicle.skill] if target.vehicle else [*filter(who.is_martial_art, who.skills), *DEFENSES]
    bonus = {skill: (who.art_bonus(skill, *guard_moves(who)) if is_on_guard(who) else 0) for skill in skills}
    best = max(skills, key=lambda skill: who.skills.get(skill, 0) + bonus[skill])
    on_foot = nonzero(skill_term(who, best), Term("art bonus", bonus[best]))
    skill = () if helpless else swerving(who, target.vehicle) if target.vehicle else on_foot
    luck, ties = luck_for_defense(scene, who, options.defense_luck), book_rules(scene.encounter).melee_ties
    terms = (*who.stat_terms("ref"), *skill, *action_terms(who.effects, "defense"), *mod, *luck)
    return Side(
        terms,
        who,
        "defense",
        stance="no skill" if helpless else "",
        takes_ties=ties == "defender",
        facts={"skill": best, "skill_level": who.skills.get(best, 0), "luck_spent": total(luck)},
    )


def guard(scene: CyberpunkScene, who: Sheet, name: str) -> Effect:
    """A dodge or a parry is the round's first action, even if it is declared before the combatant's turn."""
    if spend_action(scene, who, defense=True):
        scene.warn(f"{who.name} has acted already, and should have declared this first")
    return Effect(name=name, rounds=1, against={"melee": scene.settings.modifier("dodge")} if name == "dodging" else {})


def _can_parry(who: Sheet, attack: Attack) -> bool:
    """Bare hands stop only bare hands."""
    able = who.has("parrying") and not is_defenseless(who)
    return able and (_guarding_with(who) is not None or attack.weapon in (PUNCH, KICK))


def _guarding_with(who: Sheet) -> Weapon | None:
    weapon = who.weapon()
    return weapon if weapon in who.weapons and not (weapon.dropped or weapon.broken) else None


def _parry(scene: CyberpunkScene, who: Sheet) -> str:
    """A parry stops the blow, and a blade that parries breaks on a 10."""
    scene.tell(f"{who.name} parries", who)
    if book_rules(scene.encounter).parry == "first":
        effects.end(scene, who, [held for held in who.conditions if key(held.name) == "parrying"], quietly=True)
    blade = _guarding_with(who)
    if not (blade and blade.edged):
        return "PARRIED"
    (face,) = scene.roll(who, "fumble", (10,), f"the {blade.name}, which breaks on a 10", aloud="does the blade break?")
    scene.say(f"The {blade.name} [{face}]", outcome="BREAKS" if face == 10 else "holds")
    if face == 10:
        guns.drop(scene, who, blade, broken=True)
    return joined("PARRIED", face == 10 and f"the {blade.name} breaks")
