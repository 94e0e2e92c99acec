"""How the rules say no."""

import re
from collections.abc import Callable, Iterable

# C0 and C1 controls, bidi overrides and lone surrogates: any of them can garble a terminal or a file.
_UNSAFE = "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_BREAKS = "\r\n|[\t\n\r\u2028\u2029]"


def printable(text: str) -> str:
    """One safe line: breaks become spaces, and other controls a visible mark."""
    return text if text.isprintable() else re.sub(_UNSAFE, "\ufffd", re.sub(_BREAKS, " ", text))


class Refusal(Exception):
    """Something that cannot be done. Nothing has changed, and the message gives cause and remedy."""

    def __init__(self, cause: str, details: Iterable[str] = ()) -> None:
        self.cause = printable(cause)
        self.details = tuple(map(printable, details))
        super().__init__("\n  ".join((self.cause, *self.details)))


class Unable(Refusal):
    """This combatant cannot do it, though the rest of their group may."""


def refusals(parse: Callable[[str], object], text: str) -> list[str]:
    try:
        parse(text)
    except Refusal as refusal:
        return [refusal.cause]
    return []
