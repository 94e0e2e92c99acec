"""Mending what an earlier release wrote and this one would refuse.

The first release let `set` give a Shadowrun attribute a fraction, and could then not read its own file. The
fraction is dropped wherever it is found, in the snapshot and in the steps alike, so that the two still agree.
"""

from collections.abc import Iterator
from typing import Any

from firefight.rules.schema.documents import Document

_MAY_HAVE_A_FRACTION = "essence"


def migrated(value: Any, path: tuple[str, ...] = ()) -> Any:
    """Plain data that was found at this path in a fight."""
    if isinstance(value, dict):
        return {name: migrated(item, (*path, name)) for name, item in value.items()}
    if isinstance(value, list):
        return [migrated(item, path) for item in value]
    is_attribute = path[-2:-1] == ("stats",) and path[-1] != _MAY_HAVE_A_FRACTION
    return int(value) if isinstance(value, float) and is_attribute else value


def migrated_change(change: Document) -> Document:
    return {side: migrated(value, tuple(change["at"].split("."))) for side, value in change.items()}


def remarks(document: Document) -> Iterator[str]:
    """What the GM should hear of a snapshot's migration."""
    for sheet in document.get("combatant", ()):
        for name, value in sheet.get("stats", {}).items():
            if (whole := migrated(value, ("stats", name))) != value:
                yield f"{sheet['name']}'s {name} was saved as {value}, and counts as {whole}. Use set to change it."
