"""The games, as pure functions over frozen values: no files, no clock, no screen.

These names are the public API. Everything in the modules below may change between releases.
"""

from firefight.rules.engine.action import Action, Outcome
from firefight.rules.engine.questions import Answer, Question, Unanswered
from firefight.rules.engine.resolve import odds, resolve
from firefight.rules.engine.rule_set import offer as _offer
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.report import Line, Report, Term, line_text
from firefight.rules.loading import from_document, to_document
from firefight.rules.players.view import PlayersView, players_view
from firefight.rules.schema.errors import Refusal

_offer("cyberpunk", "firefight.rules.cyberpunk.house.rule_set")
_offer("cyberpunk-2020", "firefight.rules.cyberpunk.book.rule_set")
_offer("shadowrun", "firefight.rules.shadowrun.rule_set")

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
