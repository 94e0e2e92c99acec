"""The mistakes in a table's house rules that only the whole of them can show, each with its place."""

import keyword
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from firefight.rules.engine.effect_checks import effect_problems
from firefight.rules.engine.game import AnyGame
from firefight.rules.fight.house import PARTIES
from firefight.rules.fight.settings import Settings
from firefight.rules.fight.steps import FormulaStep
from firefight.rules.fight.triggers import Upshot
from firefight.rules.schema import limits
from firefight.rules.schema.formulas import parse_formula
from firefight.rules.schema.words import closest, key, listed, quoted, spoken, suggestion


def house_problems(game: AnyGame, settings: Settings) -> Iterator[str]:
    for name in settings.numbers:
        taken = (
            *game.vocabulary,
            *settings.SHEET_FACTS,
            *(fact for step in settings.STEPS.values() for fact in step.facts),
        )
        if name in ("usual", *taken) or not name.isidentifier() or keyword.iskeyword(name):
            yield f"settings, numbers, {name}: a formula could not read a number of that name. Choose another."
    for name, text in settings.formulas.items():
        if name not in settings.STEPS:
            yield f"settings, formulas, {name}: there is no step {quoted(name)}. {suggestion(name, settings.STEPS)}"
        else:
            found = formula_problems(game, settings, text, settings.STEPS[name], with_dice=name == "initiative")
            yield from (f"settings, formulas, {name}: {problem}" for problem in found)
    if len(settings.triggers) > limits.TRIGGERS:
        yield f"settings, triggers: there are {len(settings.triggers)}. Keep them to {limits.TRIGGERS}."
    for number, trigger in enumerate(settings.triggers[: limits.TRIGGERS], 1):
        place, step = f"settings, triggers, number {number}", trigger_step(settings, trigger.on)
        yield from (
            f"{place}, when: {problem}"
            for problem in formula_problems(game, settings, trigger.when, step, with_usual=False)
        )
        yield from (f"{place}, {problem}" for problem in _upshot_problems(game, settings, trigger, step))
        if not trigger.summary():
            yield f"{place}: it does nothing. Give it an effect, a save, a table or a text."
    if len(settings.tables) > limits.ROWS:
        yield f"settings, tables: there are {len(settings.tables)}. Keep them to {limits.ROWS}."
        return
    for name, table in settings.every_table().items():
        for number, row in enumerate(table.rows, 1):
            found = _upshot_problems(game, settings, row, trigger_step(settings, "wound"))
            yield from (f"settings, {name}, rows, number {number}, {problem}" for problem in found)
    yield from _endless_tables(settings)
    yield from (f"settings, {problem}" for problem in settings.problems())


def trigger_step(settings: Settings, on: str) -> FormulaStep:
    return FormulaStep("", settings.TRIGGER_FACTS[on], has_parties=on in ("wound", "fumble"))


def names_at(game: AnyGame, settings: Settings, step: FormulaStep) -> list[str]:
    """Every name that a formula at this step can read, besides `usual`."""
    of_a_sheet = [
        *game.vocabulary,
        *settings.SHEET_FACTS,
        *settings.numbers,
        *(f"armor_{name}" for name in settings.numbers),
    ]
    others = [f"{party}_{name}" for party in PARTIES for name in of_a_sheet]
    others += (f"weapon_{name}" for name in ("tags", *settings.numbers))
    return [*step.facts, *of_a_sheet, *(others if step.has_parties else ())]


def formula_problems(
    game: AnyGame, settings: Settings, text: str, step: FormulaStep, *, with_dice: bool = False, with_usual: bool = True
) -> Iterator[str]:
    if not text:
        return
    formula, known = parse_formula(text), [*(["usual"] if with_usual else []), *names_at(game, settings, step)]
    for name in (name for name in formula.names if name not in known):
        meant = game.stat_name(name) or game.skill_name(name) or closest(name, known)
        hint = (
            f"Did you mean {meant}?" if meant else "A word needs quotes, and a number of your own goes under numbers."
        )
        yield f"there is no name {quoted(name)} here. {hint}"
    if formula.dice and not with_dice:
        yield "only the formula for initiative may have dice. Roll on a table instead."
    if sum(len(dice.sides) for dice in formula.dice.values()) > limits.DICE // 2:
        yield f"it has too many dice. Use at most {limits.DICE // 2}."
    for name, word in formula.comparisons():
        fact = step.facts.get(name)
        if fact and fact.words and word not in ("", *map(key, fact.words)):
            yield f"{name} is never {quoted(spoken(word))}. {suggestion(word, fact.words)}"
        elif name in known and not (isinstance(fact.example, str) if fact else name.endswith(("tags", "conditions"))):
            yield f"{name} is a number, and {quoted(word)} is a word. Compare it with a number."


def _upshot_problems(game: AnyGame, settings: Settings, upshot: Upshot, step: FormulaStep) -> Iterator[str]:
    choices = {"save": settings.SAVES, "does": settings.DEEDS, "recover": game.recoveries, "table": settings.tables}
    for name, known in choices.items():
        if (word := getattr(upshot, name)) and word not in map(key, known):
            yield f"{name}: {game.title} has no {quoted(word)} here. {suggestion(word, known)}"
    if upshot.save_modifier and not upshot.save:
        yield "save_modifier: there is no save for it. Give save too."
    yield from (
        f"unless: {problem}" for problem in formula_problems(game, settings, upshot.unless, step, with_usual=False)
    )
    yield from (f"effect: {problem}" for problem in (effect_problems(game, upshot.effect) if upshot.effect else ()))


def _endless_tables(settings: Settings) -> Iterator[str]:
    leads_to = {name: {row.table for row in table.rows if row.table} for name, table in settings.tables.items()}
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError as error:
        first, *circle = error.args[1]
        yield f"settings, tables, {first}: {listed(circle)} could be rolled on for ever. Break the circle."
