"""A weapon's details, from which each known part is taken until only the unknown is left."""

import re
from collections.abc import Callable

from firefight.rules.schema.errors import Refusal
from firefight.saves.importers.findings import Draft
from firefight.saves.importers.text import is_nothing, squeezed

DAMAGE_LABEL = re.compile(r"\b(?:damage|dmg|dam)\b ?[:=] ?([^;]*+)", re.I)
_PASSED_OVER = re.compile(
    r"\b(?:conceal(?:ability)?|conc?|avail(?:ability)?|rel(?:iability)?|cost|weight|wt)\b ?:? ?[\w./]++|\btype: weapon",
    re.I,
)
_EMPTY = re.compile(r"\b\w++: ?(?:-|n/?a|none|)(?=;|$)", re.I)


class Details:
    def __init__(self, text: str) -> None:
        self.text = _PASSED_OVER.sub(" ", _EMPTY.sub("", text))

    def take(self, pattern: str, flags: int = re.I) -> str | None:
        """The first group that matches, with the whole match taken out."""
        match = re.search(pattern, self.text, flags)
        if match is None:
            return None
        self.text = f"{self.text[: match.start()]} {self.text[match.end() :]}"
        return next((group for group in match.groups() if group), match[0])

    def number(self, pattern: str) -> int | None:
        text = self.take(pattern)
        return None if text is None else int(text.replace(" ", ""))

    def labelled_damage(self, code: Callable[[str], str]) -> str | None:
        """Damage that has a label, if all of it is a code or all of it is prose."""
        match = DAMAGE_LABEL.search(self.text)
        if match is None or is_nothing(match[1]):
            return None
        try:
            damage = code(match[1].strip())
        except Refusal:
            self.text = self.text[: match.start()] + self.text[match.start(1) :]
            return None
        self.take(DAMAGE_LABEL.pattern)
        return damage

    def rest(self, draft: Draft, name: str) -> str:
        """What is left, for the weapon's notes. A number in it may matter, so that is reported."""
        pieces = (squeezed(piece).strip(" /:-") for piece in re.split(r"[,;()\[\]]", self.text))
        rest = ", ".join(piece for piece in pieces if any(map(str.isalnum, piece)))
        if any(map(str.isdigit, rest)):
            draft.puzzle(rest, f"in {name}, so it is only a note")
        return rest
