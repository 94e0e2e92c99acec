"""Amending an earlier step on the screen."""

from functools import partial

from firefight.app.screen.dialogs.simple import Choice, Option, Page, TextPrompt
from firefight.app.screen.dialogs.working import see_through
from firefight.app.screen.fight.prompts import Prompt
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.widgets.log import line_rows
from firefight.app.session.amending import (
    DROP,
    Amendment,
    Impossible,
    WorkedOutAmendment,
    read_amendment,
    read_reroll,
)
from firefight.saves.store.progress import Work


def amend(view: FightView, text: str) -> None:
    propose(view, read_amendment(view.fight, text))


def reroll(view: FightView, dice: str = "") -> None:
    propose(view, read_reroll(view.fight, dice))


def propose(view: FightView, amendment: Amendment, ask: bool = True) -> None:
    """Work an amendment out, asking for what is new or no longer possible, and show it before it commits."""

    def work() -> Work[WorkedOutAmendment | Impossible | None]:
        try:
            return (yield from view.session.attempt_amendment(amendment, ask=ask))
        except Impossible as impossible:
            return impossible

    def then(result: WorkedOutAmendment | Impossible | None) -> None:
        if isinstance(result, Impossible):
            _offer_to_drop_or_change(view, amendment, result)
        elif result:
            _confirm(view, result, at_once=amendment.reroll)
        else:
            view.stack.push(Prompt(view.stack, view.session, partial(propose, view)))

    see_through(view.stack, work(), then)


def _offer_to_drop_or_change(view: FightView, amendment: Amendment, impossible: Impossible) -> None:
    step = impossible.step

    def instead(command: str) -> None:
        propose(view, amendment._replace(commands={**amendment.commands, step.number: command}))

    reword = TextPrompt(view.stack, f"Step {step.number} becomes:", instead, step.command)
    options = (
        Option("d", "leave it out", partial(instead, DROP)),
        Option("c", "change it", partial(view.stack.push, reword)),
    )
    view.stack.push(Choice(view.stack, impossible.cause, *options))


def _confirm(view: FightView, worked_out: WorkedOutAmendment, *, at_once: bool) -> None:
    def commit() -> None:
        see_through(view.stack, worked_out.commit(view.fight), partial(view.after_change, worked_out.of))

    if at_once:
        commit()
    else:
        content = partial(line_rows, worked_out.summary.report.lines)
        view.stack.push(Page(view.stack, "What comes out differently", content, Option("enter", "amend", commit)))
