"""What a game cannot apply of an effect."""

from collections.abc import Iterator

from firefight.rules.engine.game import AnyGame
from firefight.rules.engine.rule_set import rule_sets
from firefight.rules.fight.effects import Aftereffect
from firefight.rules.schema.values import cached_by_identity
from firefight.rules.schema.words import closest, quoted, suggestion


@cached_by_identity(1_000)
def effect_problems(game: AnyGame, effect: Aftereffect) -> tuple[str, ...]:
    return tuple(
        f"{quoted(part.name)}: {problem}"
        for part in filter(None, (effect, getattr(effect, "then", None)))
        for problem in (*_unknown_words(game, part), *game.effect_problems(part))
    )


def _unknown_words(game: AnyGame, effect: Aftereffect) -> Iterator[str]:
    for stat in effect.stats:
        if game.stat_name(stat) != stat:
            yield f"there is no stat {quoted(stat)}. {suggestion(game.stat_name(stat) or stat, game.vocabulary)}"
    kinds = (*game.attacks, *game.rolls)
    for kind in effect.rolls.keys() - kinds:  # any other word may be a skill
        if not game.skill_name(kind) and (meant := closest(kind, kinds, 0.8)):
            yield f"{quoted(kind)} is no kind of roll. Did you mean {meant}?"
    for kind in effect.against.keys() - game.attacks:
        if all(kind not in other.game.attacks for other in rule_sets()):
            yield f"{quoted(kind)} is no kind of attack. {suggestion(kind, game.attacks)}"
