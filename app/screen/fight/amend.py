"""Seeing an amendment through on the screen."""

from functools import partial

from firefight.app.amending import (
    DROP,
    Amendment,
    Impossible,
    NeedsAnswers,
    Retelling,
    read_amendment,
    read_reroll,
    retell,
)
from firefight.app.screen.dialogs.simple import Choice, Option, Page, TextPrompt
from firefight.app.screen.fight.prompts import ask
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.rows import Span
from firefight.app.screen.widgets.log import line_rows
from firefight.rules.engine.questions import Answer
from firefight.rules.schema.errors import Refusal


def amend(view: FightView, text: str) -> None:
    propose(view, read_amendment(view.fight, text))


def reroll(view: FightView, dice: str = "") -> None:
    propose(view, read_reroll(view.fight, dice))


def propose(view: FightView, amendment: Amendment) -> None:
    """Work an amendment out, asking for what is new or no longer possible, and show it before it commits."""
    view.fight.must_be_writer()
    asked_by: list[int] = []

    def attempt(answers: tuple[Answer, ...], may_ask: bool) -> None:
        del asked_by[len(answers) :]
        by_step = {n: tuple(a for a, m in zip(answers, asked_by, strict=True) if m == n) for n in asked_by}
        try:
            retelling = retell(view.fight, amendment._replace(answers=by_step), view.session.library, ask=may_ask)
        except NeedsAnswers as needs:
            asked_by.extend([needs.number] * len(needs.questions))
            raise
        except Impossible as impossible:
            _offer_ways_on(view, amendment, impossible)
        else:
            _confirm(view, retelling, at_once=amendment.reroll)

    ask(view.stack, attempt, lambda width: [[Span(f"Step {asked_by[-1]} needs something new", "accent")]])


def _offer_ways_on(view: FightView, amendment: Amendment, impossible: Impossible) -> None:
    step = impossible.step

    def instead(command: str) -> None:
        propose(view, amendment._replace(commands={**amendment.commands, step.number: command}))

    reword = TextPrompt(view.stack, f"Step {step.number} becomes:", instead, step.command)
    options = (
        Option("d", "leave it out", partial(instead, DROP)),
        Option("c", "change it", partial(view.stack.push, reword)),
    )
    view.stack.push(Choice(view.stack, impossible.cause, *options))


def _confirm(view: FightView, retelling: Retelling, *, at_once: bool) -> None:
    before = view.encounter

    def commit() -> None:
        view.poll()
        if view.encounter is not before:
            raise Refusal("The fight has changed meanwhile, so nothing was amended. Try again.")
        view.settle(before, retelling.commit(view.fight))

    if at_once:
        commit()
    else:
        content = partial(line_rows, retelling.summary.report.lines)
        view.stack.push(Page(view.stack, "What comes out differently", content, Option("enter", "amend", commit)))
