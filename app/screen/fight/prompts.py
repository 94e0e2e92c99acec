"""Asking the table for real dice and choices, and running the action again with the answers so far."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from attrs import evolve

from firefight.app.screen.dock import Hint
from firefight.app.screen.fight.typed_dice import as_typed, echo, read_answers
from firefight.app.screen.modes import Mode, ModeStack
from firefight.app.screen.rows import Row, Span, clip, fit, styled, window, wrap
from firefight.app.screen.widgets.log import line_rows
from firefight.app.screen.widgets.text_field import TypedLine
from firefight.app.session.session import Session
from firefight.rules.engine.questions import DECLINE, Answer, Question
from firefight.rules.engine.resolve import preview
from firefight.rules.fight.report import DETAIL, HEADLINE, Line
from firefight.rules.schema.dice_codes import dice_name
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import listed

_CELL = 38
_MOST_CONTEXT = 6
_ALWAYS = "s"
"""The key that makes an answer a standing choice."""


class Prompt(Mode):
    """The GM's way to answer what the session is waiting for: one question on a line, or several in a grid."""

    hint_rows = 2

    def __init__(self, stack: ModeStack, session: Session, go_on: Callable[[Any, bool], object]) -> None:
        """`go_on` takes the action with its new answers, and whether it may still ask."""
        super().__init__(stack)
        self.session = session
        self.go_on = go_on
        self._across = 1
        self._load_questions()

    def _load_questions(self) -> None:
        assert self.session.pending
        self.pending = self.session.pending
        self.questions = self.pending.questions
        self.index = min(range(len(self.questions)), key=self._is_on_a_phone)
        self.lines = [TypedLine() for _ in self.questions]
        self._passed: set[int] = set()
        self._overruling: set[int] = set()
        """Cells where the GM has pressed a key with the player's answer in sight."""

    def typed_line(self) -> TypedLine | None:
        return None if self.question.options else self.lines[self.index]

    @property
    def typed(self) -> list[str]:
        return [line.text for line in self.lines]

    @property
    def question(self) -> Question:
        return self.questions[self.index]

    def _is_on_a_phone(self, place: int) -> bool:
        question = self.questions[place]
        return question.asked in self.session.seated and question.is_for_the_player

    def _from_the_player(self, place: int) -> Sequence[Answer]:
        return [answer for answer in self.pending.given.get(place, ()) if answer.by == "player"]

    def heard(self) -> None:
        theirs, typed = self._from_the_player(self.index), self.typed[self.index]
        overruling = typed and self.index in self._overruling
        if self.session.pending is not self.pending or overruling or (self.pending.open and not theirs):
            return
        who = self.question.who
        if theirs:
            self.lines[self.index].set("")
        if self.pending.open:
            self.index = min(self.pending.open, key=self._is_on_a_phone)
        else:
            self._go([answer for _, answers in sorted(self.pending.given.items()) for answer in answers])
        if theirs and typed:
            self.stack.push(Beaten(self.stack, who))

    def key(self, key: str) -> None:
        if self._from_the_player(self.index):
            self._overruling.add(self.index)
        self._key(key)
        if len(self.questions) > 1:
            self._give_what_is_entered()

    def _give_what_is_entered(self) -> None:
        """A cell that the GM has filled and left is answered, so its player is asked no longer."""
        for place, (question, text) in enumerate(zip(self.questions, self.typed, strict=True)):
            if not (theirs := self._from_the_player(place)):
                self.pending.given.pop(place, None)
            if (text and place != self.index) or (place in self._passed and (text or not theirs)):
                with suppress(Refusal):
                    self.pending.given[place] = read_answers(question, text)

    def _key(self, key: str) -> None:
        question, line = self.question, self.lines[self.index]
        moves = {"tab": 1, "shift+tab": -1, "up": -self._across, "down": self._across}
        moves |= {"left": -1, "right": 1} if len(self.lines) > 1 else {}
        if key == "escape":
            self.close()
            self.session.pending = None
            self.stack.say("Cancelled. Nothing has changed.", "dim")
        elif key == "backspace":
            self._back()
        elif key == _ALWAYS and question.standing:
            answers = [question.usual_answer()] if question.options else self._answers()
            self._go([evolve(answer, always=True) for answer in answers])
        elif question.options:
            choices = dict(self._choices())
            if key in choices or (question.standing and key.lower() in choices):
                self._go([evolve(question.answer(choice=choices[key.lower()]), always=key not in choices)])
            elif key == "r":
                self._go([], ask=False)
        elif key in moves:
            self.index = (self.index + moves[key]) % len(self.questions)
        elif key == "enter":
            self._enter()
        elif key == "r":
            self._go(self._answers(), ask=False)
        elif key == "t" and question.more:
            self._go([*(answer for answer in self._answers() if answer.faces), question.leave_the_rest()])
        elif key == DECLINE and question.may_decline:
            self._go([question.answer(choice=DECLINE)])
        elif key == "=":
            line.set("=")
        elif len(key) > 1 or key in "0123456789,":
            line.key(key)

    def paste(self, text: str) -> None:
        self.lines[self.index].insert(re.sub(r"[^0-9=]+", " ", text[:300]))

    def click(self, kind: str, value: str | int) -> None:
        if kind == "cell":
            self.index = int(value)

    def _choices(self) -> list[tuple[str, str]]:
        """Enter takes the default, and each other answer has its first letter."""
        first, *others = self.question.options
        return [("enter", first), *((option[0], option) for option in others)]

    def _back(self) -> None:
        if self.typed[self.index]:
            self.lines[self.index].key("backspace")
        elif self.index:
            self.index -= 1
        elif earlier := self.pending.earlier:
            given = [answer for answer in self.pending.answers_to(earlier) if answer.by != "player"]
            self.session.pending = earlier.asked_again()
            self._load_questions()
            for line, question in zip(self.lines, self.questions, strict=True):
                line.set(as_typed(question, [answer for answer in given if answer.who == question.who]))

    def _enter(self) -> None:
        try:
            read_answers(self.question, self.typed[self.index])
        except Refusal:
            self.stack.host.bell()  # the echo says what is wrong already
            return
        empty = [n for n, text in enumerate(self.typed) if not (text or self._from_the_player(n))]
        left = [*(n for n in empty if n > self.index), *(n for n in empty if n < self.index and n not in self._passed)]
        self._passed.add(self.index)
        if left:
            self.index = min(left, key=self._is_on_a_phone)
        else:
            self._go(self._answers())

    def _answers(self) -> list[Answer]:
        return [
            answer
            for place, (question, text) in enumerate(zip(self.questions, self.typed, strict=True))
            for answer in ((not text and self._from_the_player(place)) or read_answers(question, text))
        ]

    def _go(self, answers: list[Answer], *, ask: bool = True) -> None:
        self.close()
        self.go_on(self.pending.answered(answers), ask)

    def hints(self) -> Sequence[Hint]:
        back = ([("backspace", "last answer")] if self.pending.earlier else []) + [("escape", "cancel")]
        if self.question.options:
            (_, usual), *others = choices = self._choices()
            always = [(_ALWAYS, f"always {usual}"), *((key.upper(), f"always {choice}") for key, choice in others)]
            hints = [(key, self.question.options[choice]) for key, choice in choices]
            rest = ("" if "r" in dict(choices) else "r", "usual for the rest")
            return [*hints, *(always if self.question.standing else ()), rest, *back]
        if len(self.questions) > 1:
            return [("enter", "next"), ("↑↓←→", "any order"), ("r", "app rolls the rest"), *back]
        return [
            ("enter", "done"),
            (_ALWAYS if self.question.standing else "", "always this many"),
            *([(DECLINE, "decline")] if self.question.may_decline else []),
            *([("t", "app rolls the rest of these")] if self.question.more else []),
            ("r", "and all else" if self.question.more else "app rolls the rest"),
            *back,
        ]

    def dock(self, width: int) -> list[Row]:
        awaited = [self.questions[place].who for place in self.pending.open if self._is_on_a_phone(place)]
        waiting = [
            Span(f"Asked on the phone: {listed(awaited)}.", "crew bold"),
            Span(" You may answer instead.", "dim"),
        ]
        return [*self._asking(width), *(wrap(waiting, width) if awaited else ())]

    def _asking(self, width: int) -> list[Row]:
        question, text = self.question, self.typed[self.index]
        if question.options:
            asked = [Span(f" {question.who} ", "warning solid"), Span(f" {question.text}")]
            return [*self._context(width), *wrap(asked, width)]
        if question.numbers:
            dice = f"{question.numbers[0]} to {question.numbers[-1]}"
        else:
            dice = dice_name(question.sides) + (
                " (a halved die, rounded up)" if question.sides[-1] in (2, 3, 5) else ""
            )
        asked = [
            Span(f" {question.who} ", "warning solid"),
            Span(f" {question.text.removeprefix(question.who).lstrip(', ')}: "),
            Span(dice, "text bold"),
        ]
        if len(self.questions) > 1:
            return [*self._grid(width), [*asked, Span("  "), echo(question, text)]]
        entry = [
            Span("› ", "accent bold"),
            *self.lines[0].row(width - 2, "accent bold"),
            Span("  "),
            echo(question, text),
        ]
        return [*self._context(width), *wrap(asked, width), *wrap(entry, width)]

    def _context(self, width: int) -> list[Row]:
        """The action so far: its headline, and as many of the latest lines as there is room for."""
        lines = self.pending.so_far
        start = max((n for n, line in enumerate(lines) if line.depth == HEADLINE), default=0)
        opening = [[Span(f"Step {self.pending.step} needs something new", "accent")]] if self.pending.step else []
        opening += line_rows(lines[start : start + 1], width)[:1]
        latest = [evolve(line, depth=DETAIL) for line in lines[start + 1 :][-_MOST_CONTEXT:]]
        return [*opening, *line_rows(latest or self._sums(), width)[len(opening) - _MOST_CONTEXT :]]

    def _sums(self) -> Sequence[Line]:
        """Before the first die there is no working yet, but there is the preview."""
        if self.pending.step or self.pending.earlier:
            return ()
        try:
            return [
                line
                for line in preview(self.session.encounter, self.pending.intent, at_the_table=True).lines
                if line.terms
            ][:1]
        except Refusal:
            return ()

    def _grid(self, width: int) -> list[Row]:
        self._across = max(1, min(4, width * 3 // 2 // _CELL))
        size = width // self._across
        cells: list[Row] = []
        for n, (question, text) in enumerate(zip(self.questions, self.typed, strict=True)):
            name = fit([Span(clip(question.who, size - 14))], min(14, size - 13))
            entry = self.lines[n].row(size - 20, "accent bold") if n == self.index else [Span(text or "_", "accent")]
            if not text and (theirs := self._from_the_player(n)):
                entry = [Span(f"✓ {as_typed(question, list(theirs)) or 'app'}", "good")]
            cell = fit([*name, Span(f"{dice_name(question.sides):<5}", "dim"), *entry], size - 1)
            cells.append([*styled(cell, "on:selection" if n == self.index else "", ("cell", n)), Span(" ")])
        rows = [
            [span for cell in cells[n : n + self._across] for span in cell] for n in range(0, len(cells), self._across)
        ]
        return [rows[n] for n in window(len(rows), 6, self.index // self._across)]


class Beaten(Mode):
    """A phone answered while the GM was typing. The rest of the GM's dice must not land on what comes next."""

    hint_rows = 2

    def __init__(self, stack: ModeStack, who: str) -> None:
        super().__init__(stack)
        self.who = who

    def key(self, key: str) -> None:
        if key not in (*"0123456789,=", "space", "backspace"):
            self.close()
            if key not in ("enter", "escape"):
                self.stack.key(key)

    def heard(self) -> None:
        if self is not self.stack.modes[-1]:
            self.close()

    def hints(self) -> Sequence[Hint]:
        return [("enter", "go on")]

    def dock(self, width: int) -> list[Row]:
        return wrap(
            [Span(f"{self.who} answered first, from the phone. What you typed is dropped.", "warning bold")], width
        )
