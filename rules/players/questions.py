"""A question, in the words that its player may hear."""

from collections.abc import Mapping
from typing import NamedTuple

from firefight.rules.engine.questions import Question
from firefight.rules.engine.rule_set import game_of
from firefight.rules.fight.encounter import Combatant, Encounter


class PlayersQuestion(NamedTuple):
    """A `Question`, as its player may hear it."""

    who: str
    text: str
    sides: tuple[int, ...]
    total_will_do: bool
    successes_will_do: bool
    may_decline: bool
    more: int
    options: Mapping[str, str]
    numbers: range
    usual: int
    happening: tuple[str, ...] = ()
    """What has led up to it."""
    advised: str = ""
    """The option that is put forward."""


def players_question(encounter: Encounter, who: Combatant, question: Question) -> PlayersQuestion | None:
    if not question.is_for_the_player:
        return None
    text = question.aloud or game_of(encounter).roll_name(question.kind)
    return PlayersQuestion(
        who.name,
        text[0].upper() + text[1:],
        question.sides,
        question.total_will_do,
        question.successes_will_do,
        question.may_decline,
        question.more,
        question.options,
        question.numbers,
        question.usual,
        question.happening,
        question.advised or next(iter(question.options), ""),
    )
