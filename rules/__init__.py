"""The games, as pure functions over frozen values: no files, no clock, no screen.

These names are the public API. Everything in the modules below may change between releases.
"""

from firefight.rules.actions import Action, Outcome, odds, resolve
from firefight.rules.asking import Answer, Question, Unanswered
from firefight.rules.documents import from_document, to_document
from firefight.rules.encounter import Combatant, Encounter
from firefight.rules.errors import Refusal
from firefight.rules.players import PlayersView, players_view
from firefight.rules.report import Line, Report, Term, line_text

__all__ = [
    "Action",
    "Answer",
    "Combatant",
    "Encounter",
    "Line",
    "Outcome",
    "PlayersView",
    "Question",
    "Refusal",
    "Report",
    "Term",
    "Unanswered",
    "from_document",
    "line_text",
    "odds",
    "players_view",
    "resolve",
    "to_document",
]
