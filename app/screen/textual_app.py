"""The Textual app: it passes every event to the stack, in order, and paints what comes back."""

import asyncio
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Event
from typing import TypeVar

from textual import events
from textual.app import App
from textual.geometry import Size

from firefight.app.screen import clipboard
from firefight.app.screen.keyboard import key_name
from firefight.app.screen.layout import Layout
from firefight.app.screen.modes import ModeStack, View
from firefight.app.screen.mouse import Mouse
from firefight.app.screen.palette import Depth
from firefight.app.screen.phones import Phones
from firefight.app.screen.preferences import Preferences
from firefight.app.web.share_address import ShareAddress

T = TypeVar("T")
_DEPTHS: dict[str, Depth] = {"standard": "sixteen", "windows": "sixteen", "256": "256"}


class FirefightApp(App[None]):
    ENABLE_COMMAND_PALETTE = False
    CSS_PATH = "firefight.tcss"

    def __init__(self, first_view: Callable[[ModeStack], View], share_at: ShareAddress | None = None) -> None:
        super().__init__(ansi_color=True)
        depth: Depth = "none" if self.no_color else _DEPTHS.get(self.console.color_system or "", "full")
        unicode = "utf" in (getattr(sys.__stdout__, "encoding", "") or "utf").lower()
        self.stack = ModeStack(self, Preferences(depth, unicode=unicode), Phones(share_at or ShareAddress()))
        self._first_view = first_view(self.stack)
        """It may hand over to another at once, and is then responsible for showing that one."""
        self.stack.switch(self._first_view)
        self.stack.attempt(self._first_view.begin)
        self._frame = Size(0, 0)
        self._paint_is_due = False

    def get_default_screen(self) -> Layout:
        self._widgets = Layout(self.stack)
        self._mouse = Mouse(self._widgets, self.stack)
        return self._widgets

    def on_mount(self) -> None:
        self._frame = self.size
        self._paint()
        self.call_after_refresh(self.now, self._first_view.shown)
        self.set_interval(self.stack.view.poll_seconds, self._poll)
        for name in ("SIGTERM", "SIGHUP"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):  # not on Windows, or in a thread
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)

    def on_unmount(self) -> None:
        self.stack.phones.stop()

    def on_resize(self, event: events.Resize) -> None:
        self._frame = event.size
        self._paint()

    async def on_event(self, event: events.Event) -> None:
        """Input is taken here, ahead of Textual's focus and bindings, so that it cannot be reordered or lost."""
        if isinstance(event, events.Key):
            self._mouse.let_go()
            self.now(lambda: self._press(key_name(event)))
        elif isinstance(event, events.Paste):
            self._mouse.let_go()
            self.now(lambda: self.stack.paste(event.text))
        elif not isinstance(event, events.MouseEvent):
            await super().on_event(event)
        elif self._mouse.pressed or not isinstance(event, events.MouseMove):
            self.now(lambda: self._mouse.take(event))

    def _press(self, key: str) -> None:
        if not clipboard.takes_key(self.stack, key):
            self.stack.key(key)

    def _poll(self) -> None:
        try:
            if self.stack.view.poll():
                self._paint()
        except Exception:
            self.stack.met_bug()
            self._paint()

    def now(self, callback: Callable[[], object]) -> None:
        """A bug costs the action that met it, and nothing that is open or typed."""
        try:
            callback()
        except Exception:
            self.stack.met_bug()
        if not self._paint_is_due:  # keys typed in a burst share one paint
            self._paint_is_due = True
            self.call_later(self._paint)

    def _paint(self) -> None:
        self._paint_is_due = False
        if self.stack.phones.are_wanted:
            try:
                self.stack.attempt(self.stack.view.share)
            except Exception:
                self.stack.met_bug()
        self._widgets.paint(Size(max(self._frame.width, 20), max(self._frame.height, 5)))

    def soon(self, callback: Callable[[], object]) -> None:
        """Textual drops a timer of its own that is already late when it starts."""
        asyncio.get_running_loop().call_later(0.001, self.call_later, self.now, callback)

    def leave(self) -> None:
        self.exit()

    def beside_the_screen(self, work: Callable[[Callable[[], object]], object], stop: Event) -> None:
        loop = asyncio.get_running_loop()

        async def run() -> None:
            working = loop.run_in_executor(None, work, lambda: loop.call_soon_threadsafe(self.now, lambda: None))
            try:
                await asyncio.wait([working])
            finally:
                stop.set()
            self.now(lambda: self.stack.attempt(working.result))

        self.run_worker(run, group="beside", exit_on_error=False)  # type: ignore[arg-type]

    def in_background(self, work: Callable[[], T], then: Callable[[T], None]) -> None:
        async def run() -> None:
            await asyncio.sleep(0.02)  # a key that follows at once cancels this before it competes for the CPU
            result = await asyncio.to_thread(work)
            self.now(lambda: then(result))

        self.run_worker(run, exclusive=True, exit_on_error=False)  # type: ignore[arg-type]
