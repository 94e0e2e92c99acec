"""The three defenses: active, aware and unaware."""

from firefight.rules.cyberpunk.check import Side
from firefight.rules.cyberpunk.effort import skill_term, spend_action, spend_luck
from firefight.rules.cyberpunk.sheet import Firefight, Sheet
from firefight.rules.cyberpunk.wounds import stat_terms
from firefight.rules.engine.attacking import condition_terms
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.fight.timeline import paying_turn

STANCES = ("aware", "active", "unaware")


def stance_of(scene: Firefight, who: Sheet, told: str = "") -> str:
    """How a defender meets this attack. An active defense needs an action left to borrow."""
    stance = told or ("unaware" if who.stunned or who.has("surprised") else who.defense)
    if stance != "active" or not scene.encounter.round or paying_turn(who):
        return stance
    problem = f"{who.name} has no phase left this round, so no active defense"
    if told:
        options = {"aware": "defend as aware", "unaware": "unaware"}
        stance = scene.choose(who, "stance", problem, options)
    else:
        stance = "aware"
    scene.warn(f"{problem}: {stance} instead")
    return stance


def actively(scene: Firefight, who: Sheet, terms: tuple[Term, ...], luck: int) -> Side:
    """An active defense rolls, and is paid for with an action."""
    cost = spend_action(scene, who, defense=True)
    return Side((*terms, *cost, *spend_luck(scene, who, luck)), who, "defense")


def dodge(scene: Firefight, who: Sheet, stance: str, *, melee: bool, mod: int = 0, luck: int = 0) -> Side:
    """Only Dodge avoids a bullet. A blow is met with whichever close-combat skill is highest."""
    skills = ["dodge", "brawling", "melee", *filter(who.is_martial_art, who.skills)] if melee else ["dodge"]
    bonus = who.martial_arts if stance == "active" else {}
    best = max(skills, key=lambda skill: who.skills.get(skill, 0) + bonus.get(skill, 0))
    skill = () if stance == "unaware" else nonzero(skill_term(who, best), Term("art bonus", bonus.get(best, 0)))
    terms = (*stat_terms(who, "ref"), *skill, *condition_terms(who), *nonzero(Term("GM", mod)))
    return actively(scene, who, terms, luck) if stance == "active" else Side(terms)
