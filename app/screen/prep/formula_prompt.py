"""Typing a formula, with the names that it can read and a worked example beside it."""

from collections.abc import Callable, Sequence
from typing import Any

from firefight.app.screen.dialogs.simple import Page
from firefight.app.screen.dock import Hint
from firefight.app.screen.modes import ModeStack
from firefight.app.screen.rows import Row, Span, cells, fit, wrap
from firefight.app.screen.widgets.text_field import TypedLine
from firefight.rules.engine.house_checks import formula_problems
from firefight.rules.engine.rule_set import game_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.house import inputs, worked_out
from firefight.rules.schema.documents import summary
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.formulas import FUNCTIONS, parse_formula
from firefight.rules.schema.words import spoken

_NAMES = 15


class FormulaPrompt(Page):
    def __init__(
        self, stack: ModeStack, encounter: Encounter, who: Combatant | None, name: str, then: Callable[[str], object]
    ) -> None:
        super().__init__(stack, f"A formula for {spoken(name)}", self._names)
        self.encounter, self.name, self.then = encounter, name, then
        self.step = encounter.settings.STEPS[name]
        people = [one for one in encounter.combatants if one.is_person]
        self.who = next((one for one in people if who and one.id == who.id), next(iter(people), None))
        self.other = next((one for one in people if self.who and one.side != self.who.side), self.who)
        self.line = TypedLine(encounter.settings.formulas.get(name, ""))

    def key(self, key: str) -> None:
        if key == "enter":
            self._check()
            self.then(self.line.text.strip())
            self.close()
        elif key in ("escape", "up", "down", "pageup", "pagedown"):
            super().key(key)
        else:
            self.line.key(key)

    def paste(self, text: str) -> None:
        self.line.insert(text)

    def _check(self) -> None:
        game, settings, text = game_of(self.encounter), self.encounter.settings, self.line.text.strip()
        if problem := next(formula_problems(game, settings, text, self.step, with_dice=self.name == "initiative"), ""):
            raise Refusal(problem[0].upper() + problem[1:])

    def _example(self) -> str:
        """Dice count as their average."""
        self._check()
        text, step = self.line.text.strip(), self.step
        if not (text and self.who):
            return "Add someone, for a worked example." if text else "With no formula, the rule set's own sum is used."
        facts: dict[str, Any] = {name: fact.example for name, fact in step.facts.items()} | {"usual": step.usual}
        facts |= {"attacker": self.who, "target": self.other, "weapon": next(iter(self.who.weapons), None)}
        formula = parse_formula(text)
        rolls = {str(dice): dice.total((len(dice.sides) + sum(dice.sides)) // 2) for dice in formula.dice.values()}
        result = worked_out(text, self.name, self.who, step, facts, tuple(rolls[str(d)] for d in formula.dice.values()))
        given = dict(zip(formula.names, inputs(text, self.who, step, facts), strict=True)) | rolls
        values = ", ".join(f"{name} {summary(value) or 'none'}" for name, value in given.items())
        return f"For {self.who.name}{f', with {values}' if values else ''}, it gives {result}."

    def _names(self, width: int) -> list[Row]:
        settings, step = self.encounter.settings, self.step
        names = {"usual": "what the rule set would give", **step.facts, **settings.SHEET_FACTS}
        names |= dict.fromkeys(settings.numbers, "a number of your own")
        if step.has_parties:
            names |= {"attacker_…": "any of the attacker's names", "target_…": "any of the target's"}
            names |= {"weapon_tags": "the tags on the weapon"}
        names |= {"functions": ", ".join(FUNCTIONS), "stats, skills": ", ".join(game_of(self.encounter).vocabulary)}
        listed = ([*fit([Span(name, "accent")], _NAMES), Span(str(about), "dim")] for name, about in names.items())
        return [*wrap([Span(f"{step.help}.")], width), *(part for row in listed for part in wrap(row, width, _NAMES))]

    def hints(self) -> Sequence[Hint]:
        return (("enter", "done"), ("↑↓", "scroll"), ("escape", "back"))

    def dock(self, width: int) -> list[Row]:
        try:
            example = Span(self._example(), "good")
        except Refusal as refusal:
            example = Span(refusal.cause, "warning")
        label = f"{self.name} = "
        return [*[*wrap([example], width), []][:2], [Span(label, "accent bold"), *self.line.row(width - cells(label))]]
