"""What the modes need of the terminal program around them."""

from collections.abc import Callable
from threading import Event
from typing import Protocol, TypeVar

T = TypeVar("T")


class Host(Protocol):
    def leave(self) -> None: ...

    def bell(self) -> None: ...

    @property
    def clipboard(self) -> str: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def soon(self, callback: Callable[[], object]) -> None:
        """Run the callback after the waiting keys have been read and the screen painted."""

    def now(self, callback: Callable[[], object]) -> None:
        """Run a callback that no key caused, and then paint the screen."""

    def beside_the_screen(self, work: Callable[[Callable[[], object]], object], stop: Event) -> None:
        """Run long work on a thread, passing it a way to ask for a paint. `stop` is set when the program ends."""

    def in_background(self, work: Callable[[], T], then: Callable[[T], None]) -> None: ...
