"""What goes into any roll besides stat and skill: the situation, conditions, extra actions, two at once and Luck.

Every roll that is an action is put together by `action_side`, and every defense by `defending_side`.
"""

from collections.abc import Sequence

from firefight.rules.cyberpunk.checks.mechanics import Side, mechanics_of
from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.engine.attacking import named_terms
from firefight.rules.engine.turns import charge
from firefight.rules.engine.verbs import Param
from firefight.rules.fight.effects import action_terms
from firefight.rules.fight.house import NO_FACTS, Facts
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema.errors import Unable
from firefight.rules.schema.words import key, ordinal

FAST_DRAW = "fast draw"


def action_side(
    scene: CyberpunkScene,
    who: Sheet,
    kind: str,
    ability: Sequence[Term],
    modifiers: tuple[Term, ...],
    *,
    luck: int = 0,
    free: bool = False,
    also: Sequence[str] = (),
    facts: Facts = NO_FACTS,
) -> Side:
    """Stat and skill, the action's own modifiers, and all that the combatant brings to any roll. Pays for it.

    `also` has narrower kinds that an effect may name, such as `shot`. The skill comes last.
    """
    conditions = action_terms(who.effects, kind, *also, named=[key(term.name) for term in modifiers])
    cost = () if free else spend_action(scene, who)
    terms = (*ability, *_two_at_once(scene, modifiers), *conditions, *cost, *spend_luck(scene, who, luck))
    skill = also[-1] if also else ""
    return Side(
        terms,
        who,
        kind,
        modifiers,
        cost=cost,
        facts={"skill": skill, "skill_level": who.skills.get(skill, 0), "luck_spent": luck, **facts},
    )


def defending_side(
    scene: CyberpunkScene, who: Sheet, stance: str, terms: tuple[Term, ...], luck: int, *, free: bool = False
) -> Side:
    """An active defense rolls, may use Luck, and is paid for with an action. Any other is a fixed number."""
    if stance != "active":
        return Side(terms, stance=stance)
    cost = () if free else spend_action(scene, who, defense=True)
    return Side((*terms, *cost, *luck_for_defense(scene, who, luck)), who, "defense", stance=stance)


def situation(scene: CyberpunkScene, named: Sequence[str], mod: int) -> tuple[Term, ...]:
    """What the GM gave as `with=` and `mod=`."""
    if not (named or mod):
        return ()
    return (*named_terms(scene.settings.all_modifiers, *named), *nonzero(Term("GM", mod)))


def spend_action(scene: CyberpunkScene, who: Sheet, *, defense: bool = False) -> tuple[Term, ...]:
    """Count an action and return its penalty: 0, -3, -6. Two that go together count as one."""
    together = scene.alongside is not None and not defense
    if together and scene.shared_cost is not None:
        earlier = scene.shared_cost
    else:
        who = scene.now(who)
        turn = charge(scene, who, defense=defense)
        earlier = mechanics_of(scene).actions_before(scene.encounter, who, turn) if turn else 0
        if together:
            scene.shared_cost = earlier
    return (scene.settings.term("extra_action", f"{ordinal(earlier + 1)} action", earlier),) if earlier else ()


def luck_for_defense(scene: CyberpunkScene, who: Sheet, told: int) -> tuple[Term, ...]:
    """A seated player is asked, since they had no say in the command."""
    text, held = "Luck for the defense", range(scene.now(who).luck + 1)
    return spend_luck(
        scene, who, told or scene.number(who, "luck", text, held, 0, ask=who.id in scene.seated, aloud=text)
    )


def spend_luck(scene: CyberpunkScene, who: Sheet, points: int) -> tuple[Term, ...]:
    if not points:
        return ()
    who = scene.now(who)
    if points > who.luck:
        raise Unable(f"{who.name} has {who.luck} Luck left. Spend less, or set luck.")
    scene.change(who, luck_spent=who.luck_spent + points)
    return nonzero(Term("Luck", points))


def _two_at_once(scene: CyberpunkScene, own: Sequence[Term]) -> Sequence[Term]:
    """Two actions at once each take -3 and the other's penalties. A bonus counts only as far as both have it."""
    if scene.alongside is None:
        return own
    bonuses = {term.name: term.value for term in scene.alongside if term.value > 0}
    kept = nonzero(*(Term(term.name, min(term.value, bonuses.get(term.name, 0))) for term in own))
    # Someone who runs or is blinded while doing both is so only once.
    once = [term for term in own if term.name == FAST_DRAW or key(term.name) in scene.settings.all_modifiers]
    borrowed = [term for term in scene.alongside if term.value < 0 and term not in once]
    return (*kept, scene.settings.term("two_at_once", "two at once"), *borrowed)


LUCK = Param(
    "luck",
    "number",
    "Luck points, +1 each",
    key="l",
    low=0,
    most=lambda draft: draft.who.luck,
    once=True,
    adds_nothing=lambda _: True,
)
