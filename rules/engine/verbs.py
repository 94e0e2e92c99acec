"""The table of what can be done. Commands, forms, completion and help are all drawn from it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import FIGHT, called, find_combatant, find_group, find_subject
from firefight.rules.fight.systems import System
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import between
from firefight.rules.schema.errors import Refusal, printable
from firefight.rules.schema.words import listed, pick, quoted, whole_number, yes_or_no

Words = str | tuple[str, ...]
Lookup = Callable[[Encounter, Any], Sequence[str]]
"""From the encounter and the combatant who acts, to the words that fit."""

Kind = Literal[
    "who",  # one combatant
    "group",  # one combatant, or every member of a group
    "targets",  # any number of combatants and groups
    "subject",  # a combatant, a group or a system
    "number",
    "flag",
    "choice",  # one of the options
    "choices",  # some of the options, with commas between
    "word",  # anything; the options are only suggestions
    "text",  # the same, over as many words as it takes
    "pairs",  # NAME=VALUE, any number of times
]
ROSTER_KINDS = ("who", "group", "targets", "subject")
NOT_THE_FIGHT = "That cannot be done to the fight itself. Name a combatant, a group or a system."


class Param(NamedTuple):
    name: str
    kind: Kind
    help: str
    place: Literal["required", "optional", "named"] = "named"
    """In a command: in order and needed; in order if given; or as `name=value`."""
    key: str = ""
    """The letter that jumps to it in a form."""
    options: Lookup | None = None
    prefill: Callable[[Encounter, Any], str] | None = None
    """What a form starts with."""
    low: int = -limits.RATING
    high: int = limits.RATING
    after: str = ""
    """A word that comes before it in a command, such as `vs`."""
    once: bool = False
    """Not repeated by `again`."""
    numeric: bool = False
    """In a form, digits are its value and do not pick an option."""
    needs: Literal["", "body", "gun"] = ""
    """The attack form leaves it out in a fight with ICE, or also in melee."""


class Shortcut(NamedTuple):
    """One key that fills a field of a form."""

    key: str
    label: str
    param: str
    value: Callable[[Any, str], str]
    """From the combatant and the name of the weapon chosen."""


class Verb(NamedTuple):
    name: str
    help: str
    run: Callable[..., None]
    params: tuple[Param, ...] = ()
    key: str = ""
    section: str = "Actions"
    shortcuts: tuple[Shortcut, ...] = ()
    opens_at: str = ""
    """The field that a form starts on, if not the first."""
    suits: Callable[[Any], object] | None = None
    """Whom a form starts with, when the selected combatant is plainly not the one meant."""
    by_drone: bool = False
    """For whoever drives a drone, a form starts with the drone."""
    aims_at: Callable[[Encounter, Any], Combatant | None] | None = None
    """The target that a form starts with, if not the last or the likeliest enemy."""
    repeats: bool = False
    """`again` repeats it, as it does an attack."""
    unhurried: bool = False
    """Once the fight is won, it is not counted as an action."""
    release: int = 1
    """A prefix goes on meaning the command that it meant in an earlier release."""
    fits: Callable[[Encounter, Any], object] | None = None
    """When it fits the moment for the selected combatant, the menu and the key bar put it forward."""
    radius: Callable[[Any, Mapping[str, Words]], float] | None = None
    """For a blast: from the thrower and the form so far, to the metres within which everyone is offered."""

    def param(self, name: str) -> Param:
        return next(param for param in self.params if param.name == name)

    def usage(self) -> str:
        parts = [self.name]
        for param in self.params:
            name = {"targets": "TARGET...", "pairs": "NAME=VALUE..."}.get(param.kind, param.name.upper())
            if param.place == "named":
                parts.append(f"[{param.name}=]")
            else:
                parts.append(f"{param.after} {name}".strip() if param.place == "required" else f"[{name}]")
        return " ".join(parts)


class Proposable(NamedTuple):
    """A verb as a player may propose it. It is on offer only to whomever the verb fits or suits."""

    verb: str
    label: str
    params: tuple[str, ...] = ()
    """Those that the player fills in, where the rule set has them. The rest are the GM's."""
    given: Mapping[str, str] = {}
    most: Mapping[str, int] = {}
    """The highest that each number may be, such as the Luck that they have."""
    at: Literal["enemy", "friend", "ice"] = "enemy"
    fits_anyway: bool = False
    """For a verb whose fitting would tell a secret."""


def fixed(*words: str) -> Lookup:
    return lambda encounter, who: words


WHO = Param("who", "who", "who does it", "required")
WHOM = Param("who", "who", "to whom", "required")
ANYONE = Param("who", "group", "a combatant, a group or a side", "required")
SUBJECT = Param("who", "subject", "a combatant, a group or a system", "required")
TARGETS = Param("targets", "targets", "at whom", "required", "t")
ANYWAY = Param("anyway", "flag", "overrule whatever makes it impossible", key="!", once=True)
ONLY = Param("only", "flag", "it catches only those named, and nobody else in its radius")
MOD = Param("mod", "number", "any other modifier", key="m")


def bind(param: Param, words: Words, encounter: Encounter, who: Combatant | None) -> tuple[Any, Words]:
    """The value that a parameter's words mean, and their full spelling for the history."""
    several = tuple(printable(str(word)) for word in ((words,) if isinstance(words, str | int) else words))
    word = " ".join(several).strip()
    options = param.options(encounter, who) if param.options else ()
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
            name = (
                FIGHT
                if subject is None
                else subject.name
                if isinstance(subject, System)
                else called(encounter, subject)
            )
            return subject, name
        case "number":
            try:
                number = between(param.low, param.high)(whole_number(word))
            except Refusal as refusal:
                raise Refusal(f"{param.name}: {refusal.cause}") from None
            return number, str(number)
        case "flag":
            return yes_or_no(word), "yes" if yes_or_no(word) else "no"
        case "choice":
            choice = pick(word, options, param.name)
            return choice, choice
        case "choices":
            picked = (pick(part.strip(), options, "modifier") for part in word.split(",") if part.strip())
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
