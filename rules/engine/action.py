"""An action, and what came of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from attrs import field, frozen

from firefight.rules.engine.questions import Answer, Face, Question
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import Report
from firefight.rules.schema.documents import Document

Words = str | tuple[str, ...]


@frozen
class Action:
    """Something to do, in the words of a command: `Action("attack", {"who": "Rook", "targets": "Vex"})`."""

    verb: str
    args: Mapping[str, Words] = field(factory=dict)
    faces: Mapping[str, Sequence[Face]] = field(factory=dict)
    """Real dice by kind of roll, used in order."""
    answers: tuple[Answer, ...] = ()
    entries: tuple[Document, ...] = ()
    """The sheets that `add` or `system` brings in, in place of a look in the library."""
    also: "Action | None" = None
    """A second action, done at the same time."""
    moves: tuple["Action", ...] = ()
    """For `auto`, once it has been carried out: what the tactics did."""


class Outcome(NamedTuple):
    encounter: Encounter
    report: Report
    action: Action
    """The action with full names and every answer, so that running it again gives the same result."""
    fresh: tuple[Question, ...]
    """The rolls that the app made with no answer to go on."""
