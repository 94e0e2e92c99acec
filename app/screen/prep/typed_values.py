"""A field's value as it is typed on one line of the editor."""

import re
from typing import Any

from firefight.rules.schema.annotations import shape
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import quoted

_PAIR = re.compile(
    r"([^,=:]+?)(?:\s*[=:]\s*|\s|(?<=[^\W\d]))([-+]?[\d.]+)(?:\s*\(([\d.]+)\))?(?:[\s,]+|$)(?![\d.]+(?:[\s,]|$))"
)


def from_text(kind: Any, text: str) -> Any:
    """A table is names and numbers: `ref 8, body 6`, or as stat blocks have them, `B6(8) Q6`."""
    wanted = shape(kind)
    if wanted.form != "map":
        return text
    if shape(wanted.parts[1]).base is str:  # such as `Lab door locked, Siren on`
        pairs = [
            re.split(r"\s*[=:]\s*|\s+(?=\S+$)", part.strip(), maxsplit=1) for part in text.split(",") if part.strip()
        ]
        if lone := next((pair[0] for pair in pairs if len(pair) < 2), ""):
            raise Refusal(f"{quoted(lone)} needs a second word. Write pairs, with commas between")
        return dict(pairs)
    if wanted.blank is not None:
        text = ",".join(part if re.search(r"\d", part) else f"{part} {wanted.blank}" for part in text.split(","))
    if left := _PAIR.sub("", text).strip(" ,"):
        raise Refusal(f"{quoted(left)} has no number. Write names and numbers, with commas between")
    return {name.strip(): augmented or number for name, number, augmented in _PAIR.findall(text)}
