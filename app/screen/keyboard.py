"""What the terminal sends, as keys and pastes. Most send Alt+B as the byte for Esc and then a b."""

import re
import sys
import time
from collections.abc import Iterable
from importlib import import_module

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

from firefight.app.screen.pastes import Pastes

_ESC = "\x1b"
_OPENS_A_SEQUENCE = "[O"
_ONLY_MODIFIES = re.compile(r"(?:_lock|(?:left|right|iso_level\d)_(?:shift|control|alt|super|hyper|meta))$")
"""The Kitty protocol reports these keys by themselves, and Caps Lock even with a text."""


class KeyParser(XTermParser):
    """Two bytes that arrive together are an Alt key. Apart, however briefly, they are Esc and another key.

    Textual's own parser joins them for up to 100 ms, and then drops the Esc unless a letter follows it.
    """

    _last = ""
    _apart = False

    def __init__(self, debug: bool = False) -> None:
        super().__init__(debug)
        self._pastes = Pastes()

    def tick(self) -> Iterable[Message]:
        yield from map(events.Paste, self._pastes.ended(time.monotonic()))
        yield from super().tick()

    def feed(self, data: str) -> Iterable[Message]:
        """No data at all is the end of the input. Windows sends a NUL for each press of Shift, even in a paste."""
        for text, pasted in self._pastes.split(data.replace("\0", ""), time.monotonic()) if data else [("", False)]:
            for event in [events.Paste(text)] if pasted else self._keys(text):
                if not (isinstance(event, events.Key) and _ONLY_MODIFIES.search(event.key)):
                    yield event

    def _keys(self, data: str) -> Iterable[Message]:
        self._apart, self._last = self._last == _ESC, data[-1:]
        yield from super().feed(data[:1])
        if data[1:]:
            self._apart = False
            yield from super().feed(data[1:])

    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[events.Key]:
        if len(sequence) == 2 and sequence[0] == _ESC and sequence[1] not in _OPENS_A_SEQUENCE:
            sequence, alt = sequence[1], True
        keys = super()._sequence_to_key_events(sequence)
        if alt and self._apart:
            return [events.Key("escape", _ESC), *keys]
        return [events.Key(f"alt+{key.key}", key.character) for key in keys] if alt else keys


def use_key_parser() -> None:
    """Textual's drivers make their parser themselves, and offer no other way to choose it."""
    driver = import_module("textual.drivers.win32" if sys.platform == "win32" else "textual.drivers.linux_driver")
    vars(driver)["XTermParser"] = KeyParser


def key_name(event: events.Key) -> str:
    """A printable character, or a name such as `enter`. Either may have `alt+` before it."""
    name = event.key.removeprefix("alt+")
    typed = event.character if event.is_printable and name != "space" else None
    return ("alt+" if name != event.key else "") + (typed or name)
