"""What a check's words mean in any game: who makes it, and whether someone opposes it."""

from collections.abc import Sequence

from firefight.rules.engine.scene import C
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import find_combatant, names
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import matching, quoted


def those_who_can(group: Sequence[C]) -> Sequence[C]:
    """One combatant checks as told. In a group, those who are down are passed over."""
    able = [who for who in group if not (who.down or who.reserve)] if len(group) > 1 else group
    if not able:
        raise Refusal(f"{names(group)} are all down or in reserve. Name one of them, with anyway=yes.")
    return able


def opponent_named(encounter: Encounter, word: str, skill: str) -> Combatant | None:
    """Return who opposes the check, or None if the word is a number or nobody's name."""
    is_number = word[0] in "+-" or word.isdecimal()
    if not is_number and (word.startswith("#") or matching(word, [who.name for who in encounter.combatants])):
        return find_combatant(encounter, word)
    if skill:
        raise Refusal(
            f"{quoted(skill)} is one word too many, since {quoted(word)} is nobody who could oppose the check."
        )
    return None


def must_be_apart(ambushers: Sequence[Combatant], victims: Sequence[Combatant]) -> None:
    if both := [who for who in victims if who in ambushers]:
        raise Refusal(f"{names(both)} cannot be on both ends of an ambush. Name each once.")
    if bodiless := [who for who in (*ambushers, *victims) if not who.is_person]:
        raise Refusal(f"{names(bodiless)} is no person, and takes no part in an ambush.")
