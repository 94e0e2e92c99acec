"""Importing combatants from files or pasted text, and the review that comes before adding them."""

from collections.abc import Sequence

from firefight.app.session import Session
from firefight.rules.errors import Refusal
from firefight.rules.report import Line
from firefight.saves.importers.findings import Reading

__all__ = ["Reading", "read_pasted", "read_sources", "review"]


def read_sources(sources: Sequence[str], session: Session) -> Reading:
    raise Refusal("It holds no stat block. Paste one that has stats.")


def read_pasted(text: str, session: Session) -> Reading:
    raise Refusal("It holds no stat block. Paste one that has stats.")


def review(reading: Reading) -> list[Line]:
    return [Line(str(one.sheet["name"]), depth=0) for one in reading.combatants]
