"""What goes into any roll besides stat and skill: extra actions, two at once, conditions and Luck."""

from collections.abc import Sequence

from firefight.rules.cyberpunk import tables
from firefight.rules.cyberpunk.sheet import Firefight, HouseRules, Sheet
from firefight.rules.engine.attacking import condition_terms, named_terms
from firefight.rules.engine.turns import charge
from firefight.rules.fight.encounter import Turn
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema.errors import Unable
from firefight.rules.schema.words import key, ordinal

FAST_DRAW = "fast draw"


def actions_before(who: Sheet, turn: Turn | None, settings: HouseRules) -> int:
    if turn and settings.extra_actions == "per-round":
        return sum(turn.actions for turn in who.turns)
    return turn.actions if turn else 0


def spend_action(scene: Firefight, who: Sheet, *, defense: bool = False) -> tuple[Term, ...]:
    """Count an action and return its penalty: 0, -3, -6. Two that go together count as one."""
    together = scene.alongside is not None and not defense
    if together and scene.shared_cost is not None:
        earlier = scene.shared_cost
    else:
        who = scene.now(who)
        earlier = actions_before(who, charge(scene, who, defense=defense), scene.settings)
        if together:
            scene.shared_cost = earlier
    return nonzero(Term(f"{ordinal(earlier + 1)} action", tables.EXTRA_ACTION * earlier))


def spend_luck(scene: Firefight, who: Sheet, points: int) -> tuple[Term, ...]:
    who = scene.now(who)
    if points > who.luck:
        raise Unable(f"{who.name} has {who.luck} Luck left. Spend less, or set luck.")
    scene.change(who, luck_spent=who.luck_spent + points)
    return nonzero(Term("Luck", points))


def situation(scene: Firefight, named: Sequence[str], mod: int) -> tuple[Term, ...]:
    return (*named_terms(scene.settings.all_modifiers, *named), *nonzero(Term("GM", mod)))


def effort(scene: Firefight, who: Sheet, own: Sequence[Term], luck: int = 0, *, free: bool = False) -> tuple[Term, ...]:
    """An action's own bonuses and penalties, with all that the combatant brings to any roll."""
    cost = () if free else spend_action(scene, who)
    return (*_combined(scene, own), *condition_terms(who), *cost, *spend_luck(scene, who, luck))


def _combined(scene: Firefight, own: Sequence[Term]) -> Sequence[Term]:
    """Together, each takes -3 and the other's penalties, and a bonus counts only as far as both have it."""
    if scene.alongside is None:
        return own
    bonuses = {term.name: term.value for term in scene.alongside if term.value > 0}
    kept = nonzero(*(Term(term.name, min(term.value, bonuses.get(term.name, 0))) for term in own))
    # Someone who runs or is blinded while doing both is so only once.
    once = [term for term in own if term.name == FAST_DRAW or key(term.name) in scene.settings.all_modifiers]
    borrowed = [term for term in scene.alongside if term.value < 0 and term not in once]
    return (*kept, Term("two at once", tables.TOGETHER), *borrowed)


def skill_term(who: Sheet, skill: str) -> Term:
    return Term(tables.skill_label(skill), who.skills.get(skill, 0))
