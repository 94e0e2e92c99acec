"""Handing a rule's result to the table's formula for that step, if it has one."""

from collections.abc import Mapping
from typing import Any, cast

from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.report import Term, nonzero, total
from firefight.rules.fight.steps import FormulaStep
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.formulas import Value, evaluate, parse_formula
from firefight.rules.schema.words import key, quoted

Facts = Mapping[str, Any]
"""What is known at a step. `attacker` and `target` are combatants, and `weapon` is a weapon."""
NO_FACTS: Facts = {}
PARTIES = ("attacker", "target")
HOUSE_RULE = "house rule"


def house(who: Combatant, step: str, usual: int, facts: Facts = NO_FACTS, **more: Any) -> int:
    """`who` is whoever the step is about."""
    if step not in who.settings.formulas:
        return usual
    about = who.settings.STEPS[step]
    return worked_out(who.settings.formulas[step], step, who, about, {**facts, **more, "usual": usual})


def house_terms(
    who: Combatant, step: str, terms: tuple[Term, ...], facts: Facts = NO_FACTS, **more: Any
) -> tuple[Term, ...]:
    """The terms of a sum, with one more for whatever the formula changes."""
    if step not in who.settings.formulas:
        return terms
    usual = total(terms)
    return (*terms, *nonzero(Term(HOUSE_RULE, house(who, step, usual, facts, **more) - usual)))


def worked_out(
    text: str, name: str, who: Combatant, step: FormulaStep, facts: Facts, rolls: tuple[int, ...] = ()
) -> int:
    values = inputs(text, who, step, facts)
    try:
        return evaluate(text, values, rolls)
    except Refusal as refusal:
        raise Refusal(
            f"The house rule {quoted(name)} fails for {who.name}, because {refusal.cause}. Correct it in the settings."
        ) from None


def inputs(text: str, who: Combatant, step: FormulaStep, facts: Facts) -> tuple[Value, ...]:
    """The value of each name in a formula."""
    return tuple([_value(name, who, step, facts) for name in parse_formula(text).names])


def _value(name: str, who: Combatant, step: FormulaStep, facts: Facts) -> Value:
    if name == "usual" or name in step.facts:
        value = facts.get(name)
        if value is None:
            return step.facts[name].unknown if name in step.facts else 0
        word = getattr(value, "name", value)
        return key(word) if isinstance(word, str) else cast(float, word)
    owner, _, rest = name.partition("_")
    if step.has_parties and owner in PARTIES:
        return (
            other.reading(rest) if (other := facts.get(owner)) else () if rest.endswith(("tags", "conditions")) else 0
        )
    if step.has_parties and owner == "weapon" and (rest == "tags" or rest in who.settings.numbers):
        weapon = facts.get("weapon")
        if rest == "tags":
            return weapon.tags if weapon else ()
        return cast(int, (weapon.numbers if weapon else {}).get(rest, who.settings.numbers[rest]))
    return who.reading(name, as_written=step.is_of_the_sheet)


def weapon_concerned(who: Any, facts: Facts) -> Any:
    """The weapon that they were attacking with, or else the one in their hand."""
    is_theirs = facts.get("weapon") and facts.get("attacker", who).id == who.id
    return who.weapon(facts["weapon"].name if is_theirs else "")
