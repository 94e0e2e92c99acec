"""An action that waits for the table. Nothing has changed yet: with each answer it starts over."""

import os
from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from attrs import evolve, field, frozen

from firefight.app.session.amending import Amendment
from firefight.rules.engine.action import Action
from firefight.rules.engine.questions import Answer, Question
from firefight.rules.fight.report import Line

Intent = TypeVar("Intent", Action, Amendment)


@frozen(eq=False)
class Pending(Generic[Intent]):
    intent: Intent
    """The action or amendment, with the answers that it has so far."""
    questions: tuple[Question, ...]
    so_far: tuple[Line, ...]
    """Its report, up to the questions."""
    earlier: "Pending[Intent] | None" = None
    """The pending action as it stood before the last answer."""
    step: int = 0
    """For an amendment: the step that asks."""
    given: dict[int, Sequence[Answer]] = field(factory=dict, init=False)
    """Where several are asked at once: what has come in so far, by the question's place."""
    ticket: str = field(factory=lambda: os.urandom(8).hex(), init=False)
    """A phone's answer must quote this, so that it cannot land on a later question, even after a restart."""

    @property
    def open(self) -> list[int]:
        """The places of the questions that still have no answer."""
        return [place for place in range(len(self.questions)) if place not in self.given]

    def asked_again(self) -> "Pending[Intent]":
        return evolve(self)

    def answered(self, answers: Sequence[Answer]) -> Intent:
        if isinstance(self.intent, Action):
            return evolve(self.intent, answers=(*self.intent.answers, *answers))
        so_far: Mapping[int, tuple[Answer, ...]] = self.intent.answers
        return self.intent._replace(answers={**so_far, self.step: (*so_far.get(self.step, ()), *answers)})

    def answers_to(self, earlier: "Pending[Intent]") -> Sequence[Answer]:
        """Return the answers that have been given since `earlier`."""
        return self._given(earlier.step)[len(earlier._given(earlier.step)) :]

    def _given(self, step: int) -> Sequence[Answer]:
        answers = self.intent.answers
        return answers if isinstance(answers, tuple) else answers.get(step, ())
