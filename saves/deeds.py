"""What is done to a fight, before it has a place in the history."""

from typing import NamedTuple

from firefight.rules.engine.questions import Answer
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import HEADLINE, Line, Report
from firefight.rules.schema.documents import Document
from firefight.saves.differences import in_words


class Deed(NamedTuple):
    """An action that has been resolved, ready to become a step."""

    encounter: Encounter
    report: Report
    command: str = ""
    answers: tuple[Answer, ...] = ()
    entries: tuple[Document, ...] = ()
    moves: tuple[str, ...] = ()


def edit_deed(old: Encounter, new: Encounter, headline: str) -> Deed:
    return Deed(new, Report((Line(headline, tone="note", depth=HEADLINE), *map(Line, in_words(old, new)))))
