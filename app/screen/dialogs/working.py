"""Long work, done a slice at a time, with a bar that shows how far it is."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

from firefight.app.screen.dock import Hint
from firefight.app.screen.modes import Mode, ModeStack
from firefight.app.screen.rows import Row, Span, cells
from firefight.saves.store.progress import Progress, Work

T = TypeVar("T")
_SLICE = 40
"""Steps of work between two looks at the keyboard. Shorter work shows no progress bar."""


def see_through(stack: ModeStack, work: Work[T], then: Callable[[T], object]) -> None:
    working = Working(stack, work, then)
    stack.push(working)
    working.carry_on()


class Working(Mode, Generic[T]):
    """Esc gives the work up. Other keys wait, and count once it is done."""

    def __init__(self, stack: ModeStack, work: Work[T], then: Callable[[T], object]) -> None:
        super().__init__(stack)
        self.work = work
        self.then = then
        self.progress = Progress("", 0, 1)
        self.typed_ahead: list[Callable[[], None]] = []

    def carry_on(self) -> None:
        if self not in self.stack.modes:
            return
        try:
            for _ in range(_SLICE):
                self.progress = next(self.work)
        except StopIteration as stop:
            self.close()
            self.then(stop.value)
            for callback in self.typed_ahead:
                callback()
        except Exception:
            self.close()
            raise
        else:
            self.stack.host.soon(partial(self.stack.attempt, self.carry_on))

    def key(self, key: str) -> None:
        if key == "escape":
            self.work.close()
            self.close()
            self.stack.say("Cancelled. Nothing has changed.", "dim")
        else:
            self.typed_ahead.append(partial(self.stack.key, key))

    def paste(self, text: str) -> None:
        self.typed_ahead.append(partial(self.stack.paste, text))

    def hints(self) -> Sequence[Hint]:
        return (("escape", "cancel"),)

    def dock(self, width: int) -> list[Row]:
        doing, done, total = self.progress
        if not total:
            return [[Span(f"{doing}…")]]
        count = f" {done:,} of {total:,}"
        room = max(0, width - cells(doing) - 1 - len(f" {total:,} of {total:,}"))
        full = room * done // max(total, 1)
        return [[Span(f"{doing} "), Span("█" * full, "accent"), Span("░" * (room - full), "faint"), Span(count, "dim")]]
