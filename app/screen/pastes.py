"""Telling pasted text from keys, before Textual's parser, which takes seconds for each megabyte."""

import re
from collections.abc import Iterator

_OPEN, _CLOSE = "\x1b[200~", "\x1b[201~"
_QUIET = 0.08
"""Seconds. A paste with no brackets is over when nothing has come for this long."""
_COMMAND = re.compile(r"(?:^|(?<=\r))[^\s:]{0,8}:[^\s\d][^\r]*+")
_RATING = re.compile(r"(?<!\w)(?:[A-Za-z]{2,}(?: |: ?|-)|[A-Z]++)\d++(?![^ ,;)(|/\r\n])")
_COLUMNS = re.compile(r"(?:[A-Za-z]{2} ?[,;\t|] ?[^\r\n]*?){2}[A-Za-z]{2}[^\r\n]*+[\r\n]++.|^\s*+[\[{]\s*+[{\"]")
_GRID = re.compile(r"(?:\b[A-Z]{1,4}[ \t|]++){3}")
_SPACES_OF_PROSE = 24


def reads_as_text(burst: str) -> bool:
    """Whether a burst has ratings, columns, JSON or prose. Keys typed ahead also arrive together, but have none."""
    if "\x1b" in burst or len(burst) < len("REF 5 BT 5"):
        return False
    text = _COMMAND.sub("", burst)
    return (
        len(_RATING.findall(text)) > 1
        or bool(_COLUMNS.search(text) or _GRID.search(text))
        or text.count(" ") >= _SPACES_OF_PROSE
    )


class Pastes:
    """Most terminals put brackets around a paste. From one that does not, such as Windows 10's, it is a burst."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._bracketed = False
        self._heard_at = 0.0

    def split(self, data: str, now: float) -> Iterator[tuple[str, bool]]:
        """Each stretch of the input, and whether it is a whole paste."""
        yield from ((text, True) for text in self.ended(now))
        self._heard_at = now
        while data:
            if self._bracketed:
                # The closing bracket may be cut in two by the end of a read.
                text, closed, data = ("".join(self._parts[-1:]) + data).partition(_CLOSE)
                self._parts[-1:] = [text[: -len(_CLOSE)], text[-len(_CLOSE) :]]
                if closed:
                    yield self._take(), True
            elif self._parts or reads_as_text(data):
                self._parts.append(data)
                return
            else:
                keys, opened, data = data.partition(_OPEN)
                self._bracketed = bool(opened)
                if keys:
                    yield keys, False

    def ended(self, now: float) -> list[str]:
        return [self._take()] if self._parts and not self._bracketed and now - self._heard_at > _QUIET else []

    def _take(self) -> str:
        text, self._parts, self._bracketed = "".join(self._parts), [], False
        return text
