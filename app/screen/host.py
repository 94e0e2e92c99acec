"""What the modes need of the terminal program around them."""

from collections.abc import Callable
from threading import Event
from typing import Protocol, TypeVar

T = TypeVar("T")


class Host(Protocol):
    """What the stack needs of the terminal program around it."""

    def leave(self) -> None: ...

    def bell(self) -> None: ...

    @property
    def clipboard(self) -> str: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def soon(self, callback: Callable[[], object]) -> None:
        """Once the keys that are waiting have been read, and the screen painted."""

    def now(self, callback: Callable[[], object]) -> None:
        """For what does not come from the keyboard. The screen is painted afterwards."""

    def beside_the_screen(self, work: Callable[[Callable[[], object]], object], stop: Event) -> None:
        """Long work on a thread, given a way to ask for a paint. `stop` is set when the program ends."""

    def in_background(self, work: Callable[[], T], then: Callable[[T], None]) -> None: ...
