"""Browsing the log, and picking a step in it to amend."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

from firefight.app.screen import clipboard
from firefight.app.screen.dialogs.picker import Pick, Picker
from firefight.app.screen.dialogs.simple import TextPrompt
from firefight.app.screen.dialogs.working import see_through
from firefight.app.screen.dock import Hint
from firefight.app.screen.fight.amend import propose
from firefight.app.screen.fight.form import Form, Revisit, by_letter
from firefight.app.screen.fight.roster_field import RosterField
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.modes import Mode
from firefight.app.screen.rows import Row, Span, fit, rule, styled, with_scrollbar
from firefight.app.screen.widgets.log import step_rows
from firefight.app.session import commands
from firefight.app.session.amending import (
    DROP,
    Amendment,
    Played,
    dice_of,
    rewound,
)
from firefight.rules.engine.action import Action
from firefight.rules.engine.resolve import resolve
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import indented
from firefight.rules.schema.errors import Refusal
from firefight.saves.store.history import Step


class LogBrowser(Mode):
    """Steps are read from the history only as far back as the GM goes."""

    def __init__(self, view: FightView, *, amending: bool = False) -> None:
        super().__init__(view.stack)
        self.view = view
        self.amending = amending
        self._story = view.fight.story()
        self.steps: list[Step] = []
        self.index = 0
        """Counted from the newest."""
        self.closed = False
        self._line = 0
        self._overflow = 0
        if not self._has(0):
            raise Refusal("The log is empty: nothing has been done yet.")

    def _has(self, index: int) -> bool:
        self.steps += islice(self._story, max(0, index + 1 - len(self.steps)))
        return index < len(self.steps)

    def go_to(self, index: int) -> None:
        self._has(index)
        self.index, self._line, self.closed = max(0, min(index, len(self.steps) - 1)), 0, False

    def key(self, key: str) -> None:
        moves = {"up": 1, "down": -1, "pageup": 10, "pagedown": -10, "end": -self.index}
        if (key == "down" and self._line < self._overflow) or (key == "up" and self._line):
            self._line -= moves[key]  # a long step scrolls before the next is picked
        elif key in moves:
            self.go_to(self.index + moves[key])
        elif key == "c":
            clipboard.copy(self.stack, "\n".join(indented(self.steps[self.index].report.lines)))
        elif key in ("escape", "q", "l"):
            self.close()
        elif key in ("a", "d", "t", "x", self.view.keymap.key("amend")) or (key == "enter" and self.amending):
            self._amend(self.steps[self.index], key)
        elif key in ("enter", "space"):
            self.closed, self._line = not self.closed, 0

    def click(self, kind: str, value: str | int) -> None:
        if kind == "step":
            place = next((n for n in range(len(self.steps) + 200) if self._has(n) and self.steps[n].id == value), 0)
            self.go_to(place)

    def _amend(self, step: Step, key: str) -> None:
        """Amend a step in its command's form if it has one, or as text, or leave the step out."""
        if step.follows is not None:
            raise Refusal("That entry records an amendment. Pick the step itself, above it.")
        view = self.view
        view.fight.must_be_writer()

        def change(command: str, move: int = 0) -> None:
            propose(view, Amendment(step.number, {step.number: command}, move=move))
            if self in self.stack.modes:
                self.close()

        if key == "x":
            change(DROP)
        elif key == "d":
            self.stack.push(TextPrompt(self.stack, f"The dice of step {step.number}:", change, dice_of(step)))
        else:
            work = rewound(view.fight, step.number)
            see_through(self.stack, work, lambda found: self._pick_move(found[0][0], change, as_text=key == "t"))

    def _pick_move(self, played: Played, change: Callable[[str, int], None], *, as_text: bool) -> None:
        """If the tactics played several moves in the step, ask which one to amend."""
        step, before, _ = played

        def reword(command: str, move: int) -> None:
            self._reword(step._replace(command=command), before, lambda new: change(new, move), as_text=as_text)

        moves = [Pick(command, partial(reword, command, move)) for move, command in enumerate(step.moves, 1)]
        if len(moves) > 1:
            self.stack.push(Picker(self.stack, f"Which move of step {step.number}?", moves))
        else:
            reword(step.moves[0] if moves else step.command, len(moves))

    def _reword(self, step: Step, before: Encounter, change: Callable[[str], None], *, as_text: bool) -> None:
        view = self.view
        action = commands.parse(before, step.command) if step.command else None
        params = view.verbs[action.verb].params if action and not action.also else ()
        if action and params and not as_text and not any(param.kind == "pairs" for param in params):
            revisit = Revisit(f"step {step.number}:", before, lambda new: change(_spelled(before, new)))
            form = Form(view, view.verbs[action.verb], by_letter(before, action), revisit=revisit)
            if isinstance(form.focus, RosterField):
                form.advance()
            self.stack.push(form)
        else:
            self.stack.push(TextPrompt(self.stack, f"Step {step.number} becomes:", change, f"{step.command or DROP} "))

    def hints(self) -> Sequence[Hint]:
        amending = [("enter", "amend")] if self.amending else [("enter", "fold"), ("a", "amend")]
        ways = (("d", "dice"), ("t", "as text"), ("x", "leave out"))
        return [("↑↓", "pick"), *amending, *ways, ("c", "copy"), ("escape", "back")]

    def draw(self, width: int, height: int) -> list[Row]:
        room, width = height - 1, width - 1
        picked = [
            styled(fit(row, width), "on:selection")
            for row in step_rows(self.steps[self.index], width, opened=not self.closed)
        ]
        self._overflow = max(0, len(picked) - room)
        rows = picked[self._line :][:room]
        newest = oldest = self.index
        above: list[Row] = []
        below: list[Row] = []
        while len(above) + len(rows) + len(below) < room:
            if newest and (len(below) <= len(above) or not self._has(oldest + 1)):
                newest -= 1
                below += step_rows(self.steps[newest], width)[: room - len(above) - len(rows) - len(below)]
            elif self._has(oldest + 1):
                oldest += 1
                above[:0] = step_rows(self.steps[oldest], width)[len(above) + len(rows) + len(below) - room :]
            else:
                break
        rows = [*above, *rows, *below]
        title = f"Log, step {self.steps[self.index].number} of {self.view.fight.place.step}"
        length = max(self.view.fight.place.step, len(self.steps))
        seen = range(length - 1 - oldest, length - newest)
        return [rule([Span(title, "accent bold")], width + 1), *with_scrollbar(rows, seen, length, width + 1)]


def _spelled(encounter: Encounter, action: Action) -> str:
    """Spell the action with names in place of letters, since the recorded dice go by name."""
    return commands.spelled(encounter, resolve(encounter, action).action)


def browse_log(view: FightView, step_id: int | None = None) -> None:
    browser = LogBrowser(view)
    if step_id is not None:
        browser.click("step", step_id)
    view.stack.push(browser)


def pick_step(view: FightView) -> None:
    view.stack.push(LogBrowser(view, amending=True))
