"""The terms of every roll in the net: a decker's task, an attack by ICE, and the defenses against them."""

from firefight.rules.cyberpunk.checks.mechanics import Side
from firefight.rules.cyberpunk.checks.modifiers import action_side, defending_side
from firefight.rules.cyberpunk.checks.stances import stance_of
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet, skill_term
from firefight.rules.cyberpunk.sheet.gear import Deck
from firefight.rules.cyberpunk.sheet.systems import Mainframe
from firefight.rules.fight.effects import action_terms
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema.words import spoken


def decker_task(
    scene: CyberpunkScene, who: Sheet, system: Mainframe | None, program: str, situation: tuple[Term, ...], luck: int
) -> Side:
    deck = who.deck or Deck()
    equipment = nonzero(
        Term("deck", deck.rating),
        Term(spoken(program), deck.programs.get(program, 0)),
        Term("line", system.modifier if system else 0),
    )
    ability = (*who.stat_terms("int"), *_skills(who))
    return action_side(scene, who, "hack", ability, (*equipment, *situation), luck=luck)


def ice_attack(scene: CyberpunkScene, ice: Sheet, system: Mainframe, situation: tuple[Term, ...]) -> Side:
    return action_side(scene, ice, "attack", (Term("INT", system.int), Term("rating", ice.ice_rating)), situation)


def decker_defense(scene: CyberpunkScene, who: Sheet, told: str, mod: int = 0, luck: int = 0) -> Side:
    """INT alone; INT + skill once aware; and only when active, the deck, pain and conditions too."""
    stance = stance_of(scene, who, told)
    if stance == "active":
        deck = nonzero(Term("deck", (who.deck or Deck()).rating))
        terms = (*who.stat_terms("int"), *_skills(who), *deck, *action_terms(who.effects, "hack"))
    else:
        terms = (Term("INT", who.stat("int")), *(_skills(who) if stance == "aware" else ()))
    return defending_side(scene, who, stance, (*terms, *nonzero(Term("GM", mod))), luck)


def system_defense(system: Mainframe, told: str, ice: Sheet | None) -> Side:
    """INT alone; INT + skill once aware; and when active, bonuses and dice too.

    ICE defends as its system does, with its rating as the skill, but is not caught unaware.
    """
    stance = told or ("aware" if ice and system.stance == "unaware" else str(system.stance))
    skill = Term("rating", ice.ice_rating) if ice else Term("skill", system.skill)
    terms = (Term("INT", system.int), *(() if stance == "unaware" else nonzero(skill)))
    if stance != "active":
        return Side(terms, stance=stance)
    return Side((*terms, *nonzero(Term("bonus", system.bonus))), system, "system", stance=stance)


def _skills(who: Sheet) -> tuple[Term, ...]:
    return nonzero(skill_term(who, "interface"), skill_term(who, "hacking"))
