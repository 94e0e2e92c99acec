"""The Textual app: it passes every event to the stack, in order, and paints what comes back."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from textual import events
from textual.app import App, ComposeResult

from firefight.app.screen.canvas import Canvas
from firefight.app.screen.keyboard import key_name
from firefight.app.screen.modes import ModeStack, View
from firefight.app.screen.palette import Depth
from firefight.app.screen.rows import tall

T = TypeVar("T")
_TAKEN = (events.Key, events.Paste, events.MouseDown, events.MouseScrollUp, events.MouseScrollDown)


class FirefightApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    CSS = "Screen { overflow: hidden; } Canvas { width: 100%; height: 100%; }"

    def __init__(self, first_view: Callable[[ModeStack], View]) -> None:
        super().__init__(ansi_color=True)
        few_colors = self.console.color_system in ("standard", "windows")
        depth: Depth = "none" if self.no_color else "sixteen" if few_colors else "full"
        self.stack = ModeStack(self, depth, unicode="utf" in (getattr(sys.__stdout__, "encoding", "") or "utf").lower())
        self._first_view = first_view(self.stack)
        """It may hand over to another at once, and is then responsible for showing that one."""
        self.stack.switch(self._first_view)
        self.stack.attempt(self._first_view.begin)
        self.canvas = Canvas()
        self._frame = (0, 0)
        self._paint_is_due = False

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self._frame = self.size
        self._paint()
        self.call_after_refresh(self._guarded, self._first_view.shown)
        self.set_interval(self.stack.view.poll_seconds, self._poll)
        for name in ("SIGTERM", "SIGHUP"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):  # not on Windows, or in a thread
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)

    def on_resize(self, event: events.Resize) -> None:
        self._frame = event.size
        self._paint()

    async def on_event(self, event: events.Event) -> None:
        """Input is taken here, ahead of Textual's focus and bindings, so that it cannot be reordered or lost."""
        if isinstance(event, _TAKEN):
            self._guarded(lambda: self._take(event))
        elif not isinstance(event, events.MouseEvent):
            await super().on_event(event)

    def _take(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self.stack.key(key_name(event))
        elif isinstance(event, events.Paste):
            self.stack.paste(event.text)
        elif isinstance(event, events.MouseEvent):
            target = self.canvas.target_at(event.screen_x, event.screen_y)
            if not isinstance(event, events.MouseDown):
                self.stack.modes[-1].scroll(1 if isinstance(event, events.MouseScrollDown) else -1, target)
            elif target:
                self.stack.click(target)

    def _poll(self) -> None:
        try:
            if self.stack.view.poll():
                self._paint()
        except Exception:
            self.stack.met_bug()
            self._paint()

    def _guarded(self, deed: Callable[[], object]) -> None:
        """A bug costs the action that met it, and nothing that is open or typed."""
        try:
            deed()
        except Exception:
            self.stack.met_bug()
        if not self._paint_is_due:  # keys typed in a burst share one paint
            self._paint_is_due = True
            self.call_later(self._paint)

    def _paint(self) -> None:
        self._paint_is_due = False
        width, height = max(self._frame[0], 20), max(self._frame[1], 5)
        try:
            rows = self.stack.rows(width, height)
        except Exception:
            rows = tall(self.stack.apology(width), height)
        self.canvas.show(rows, self.stack.palette, width)

    def leave(self) -> None:
        self.exit()

    def in_background(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        async def run() -> None:
            await asyncio.sleep(0.02)  # a key that follows at once cancels this before it competes for the CPU
            result = await asyncio.to_thread(work)
            self._guarded(lambda: then(result))

        self.run_worker(run, exclusive=True, exit_on_error=False)  # type: ignore[arg-type]
