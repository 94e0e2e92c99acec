"""From the words of a command to the values that its rule takes."""

from collections.abc import Mapping, Sequence
from typing import Any

from firefight.rules.engine.action import Words
from firefight.rules.engine.verbs import Draft, Param
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import FIGHT, called, find_combatant, find_group, find_subject
from firefight.rules.fight.site import Device, Zone
from firefight.rules.fight.systems import System
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import between
from firefight.rules.schema.errors import Refusal, printable
from firefight.rules.schema.words import listed, pick, quoted, whole_number, yes_or_no


def bind(param: Param, words: Words, draft: Draft) -> tuple[Any, Words]:
    """The value that a parameter's words mean, and their full spelling for the history."""
    several = tuple(printable(str(word)) for word in ((words,) if isinstance(words, str | int) else words))
    word = " ".join(several).strip()
    encounter = draft.encounter
    if len(word) > limits.TEXT:
        raise Refusal(f"That {param.name} is too long. Keep it to {limits.TEXT:,} characters.")
    match param.kind:
        case "who":
            one = find_combatant(encounter, word)
            return one, one.name
        case "group":
            members = find_group(encounter, word)
            return members, called(encounter, members)
        case "targets":
            targets = _targets(encounter, several)
            return targets, tuple(target.name for target in targets)
        case "subject":
            subject = find_subject(encounter, word)
            if isinstance(subject, System | Zone | Device):
                return subject, subject.name
            return subject, FIGHT if subject is None else called(encounter, subject)
        case "number":
            try:
                number = between(param.low, param.high)(whole_number(word))
            except Refusal as refusal:
                raise Refusal(f"{param.name}: {refusal.cause}") from None
            return number, str(number)
        case "flag":
            return yes_or_no(word), "yes" if yes_or_no(word) else "no"
        case "choice" | "name":
            choice = pick(word, param.options(draft), param.name)
            return choice, choice
        case "choices":
            picked = (pick(part.strip(), param.options(draft), "modifier") for part in word.split(",") if part.strip())
            chosen = tuple(dict.fromkeys(picked))
            return chosen, ",".join(chosen)
        case "pairs":
            return _pairs(several), several
    return word, word


def _targets(encounter: Encounter, words: Sequence[str]) -> tuple[Combatant, ...]:
    targets: list[Combatant] = []
    for word in words:
        members = find_group(encounter, word)
        targets += [who for who in members if not who.dead and not who.reserve] or members
    names = [target.name for target in targets]
    if repeated := {name for name in names if names.count(name) > 1}:
        raise Refusal(f"{listed(sorted(repeated))} is named twice. Name each target once.")
    return tuple(targets)


def _pairs(words: Sequence[str]) -> Mapping[str, str]:
    pairs = {}
    for word in words:
        name, equals, value = word.rpartition("=")
        if not equals or not name:
            raise Refusal(f"{quoted(word)} is not NAME=VALUE. Put a name with spaces in quotes.")
        pairs[name] = value
    return pairs
