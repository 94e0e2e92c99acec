"""How a verb is described. Its command, key, form, completion, hint, help and phone offer all come from that."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from firefight.rules.engine.action import Action, Words
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import find_group
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal

Kind = Literal[
    "who",  # one combatant
    "group",  # one combatant, or every member of a group
    "targets",  # any number of combatants and groups
    "subject",  # a combatant, a group or a system
    "number",
    "flag",
    "choice",  # one of the options
    "name",  # one of the options, over as many words as it takes. A number is never one
    "choices",  # some of the options, with commas between
    "word",  # anything; the options are only suggestions
    "text",  # the same, over as many words as it takes
    "pairs",  # NAME=VALUE, any number of times
]
ROSTER_KINDS = ("who", "group", "targets", "subject")


class Draft(NamedTuple):
    """A command as far as it has been filled in. Parameters work out their legal and likely values from it."""

    encounter: Encounter
    who: Any = None
    """The combatant who acts, if one has been named."""
    args: Mapping[str, Words] = {}

    def word(self, name: str) -> str:
        return str(self.args.get(name, ""))

    def combatants(self, name: str = "targets") -> list[Combatant]:
        words, found = self.args.get(name, ()), list[Combatant]()
        for word in filter(None, [words] if isinstance(words, str) else words):
            with suppress(Refusal):
                found += find_group(self.encounter, word)
        return found

    @property
    def weapon(self) -> Any:
        """The weapon that is named, or else the one in hand."""
        return self.who.weapon(self.word("weapon"))

    def given(self, **args: Words) -> "Draft":
        return self._replace(args={**self.args, **args})


Lookup = Callable[[Draft], Sequence[str]]


def fixed(*words: str) -> Lookup:
    return lambda draft: words


NO_OPTIONS = fixed()


def of_actor(lookup: Callable[[Any], Sequence[str]]) -> Lookup:
    """Options that come from the sheet of whoever acts."""
    return lambda draft: lookup(draft.who) if draft.who else ()


def nothing(draft: Draft) -> str:
    """Use this as a parameter's `likely` to make a form start with the field empty."""
    return ""


class Param(NamedTuple):
    name: str
    kind: Kind
    help: str
    place: Literal["required", "optional", "named"] = "named"
    """Required and optional parameters are given by position, and named ones as `name=value`."""
    key: str = ""
    """The letter that jumps to it in a form."""
    options: Lookup = NO_OPTIONS
    useless: Lookup = NO_OPTIONS
    """Those of the options that would be accepted and do nothing. Nobody is offered them."""
    among: Callable[[Draft], Sequence[Combatant]] | None = None
    """For a combatant: those whom it could be, the likeliest first."""
    shelf: str = ""
    """For a name from the library: the shelf that it is on."""
    assumed: Callable[[Draft], str] | str = ""
    """What the rule takes if nothing is given. A form shows it."""
    likely: Callable[[Draft], Words] | None = None
    """What a form starts with, where that is not what is assumed."""
    applies: Callable[[Draft], object] | None = None
    """Whether it means anything in this command. A form leaves it out if it does not."""
    sheetless: bool = False
    """Its `applies` reads the fight alone, and so is asked even when nobody acts."""
    low: int = -limits.RATING
    high: int = limits.RATING
    most: Callable[[Draft], int] | None = None
    """The highest number that the combatant could give now."""
    after: str = ""
    """A word that comes before it in a command, such as `vs`."""
    implied: bool = False
    """A typed command that leaves it out is given what is assumed, as if that had been typed."""
    once: bool = False
    """`again` does not repeat it."""
    numeric: bool = False
    """In a form, digits are its value and do not pick an option."""
    title: str = ""
    """What a phone calls it, if not by its name."""
    outlasts_who: bool = False
    """It owes nothing to whoever acts, so a form keeps what was picked when the actor changes."""
    adds_nothing: Callable[[Draft], object] | None = None
    """Whether leaving it empty spends none of it, so that a phone can say so."""

    def offered(self, draft: Draft) -> list[str]:
        return [word for word in self.options(draft) if word not in self.useless(draft)]

    def assumption(self, draft: Draft) -> str:
        return self.assumed if isinstance(self.assumed, str) else self.assumed(draft)

    def likeliest(self, draft: Draft) -> Words:
        if self.likely:
            return self.likely(draft) or self.assumption(draft)
        if self.among and (candidates := self.among(draft)):
            return (candidates[0].tag,) if self.kind == "targets" else candidates[0].tag
        return self.assumption(draft)


class Shortcut(NamedTuple):
    """One key that fills a field of a form."""

    key: str
    label: str
    param: str
    value: Callable[[Draft], int]


class Section(NamedTuple):
    """A heading of the menu and the help. A game may declare its own."""

    title: str
    place: int
    """Lower comes first."""
    is_action: bool = False
    """Its verbs are done by a combatant, who may be unable to do them."""


ACTIONS = Section("Actions", 10, is_action=True)
GEAR = Section("Gear and bodies", 15, is_action=True)
TURNS = Section("Turns", 20)
BOXES_AND_SAVES = Section("Boxes", 30)
FIELD = Section("The field", 40)
VEHICLES = Section("Vehicles", 60, is_action=True)
RULINGS = Section("Rulings", 70)
ROSTER = Section("Roster", 80)


class ToPlayers(NamedTuple):
    """A verb as a player may propose it. It is on offer whenever the rules would accept it."""

    label: str
    asks: tuple[str, ...] = ()
    """The parameters that the player fills in. The rest take their likely values, or are the GM's."""
    each: str = ""
    """It is offered once for each option of this parameter, which takes the place of `{}` in the label."""
    when: Callable[[Draft], object] | None = None
    """Whether it is worth offering."""
    or_another: str = ""
    """If the rules refuse the usual value of this parameter, it is offered with the first that they accept."""
    helps: Callable[[Draft], object] | None = None
    """Whether it does its targets good. Then it starts with a friend as its target, and otherwise never."""
    rank: int = 5
    """Lower comes first."""
    off_turn: bool = False
    secret: bool = False
    """It is not tried against the rules, since they could refuse it for a reason that players must not learn."""


class Verb(NamedTuple):
    name: str
    help: str
    run: Callable[..., None]
    params: tuple[Param, ...] = ()
    key: str = ""
    section: Section = ACTIONS
    opens_at: str = ""
    """The field that a form starts on, if not the usual one."""
    shortcuts: tuple[Shortcut, ...] = ()
    offers: tuple[ToPlayers, ...] = ()
    suits: Callable[[Any], object] | None = None
    """Whom it is for. A form starts with such a combatant, and only they are offered it on a phone."""
    fits: Callable[[Encounter, Any], object] | None = None
    """Whether the moment calls for it. Then the menu puts it forward."""
    hint: int = 0
    """Its priority on the key bar, where 1 is the highest. It shows only if it suits and fits."""
    by_drone: bool = False
    """Whoever drives a drone does it with the drone."""
    repeats: bool = False
    """`again` repeats it."""
    unhurried: bool = False
    """Once the fight is won, it is not counted as an action."""
    radius: Callable[[Draft], float] | None = None
    """For a blast: the metres around its target within which it catches everyone."""
    instead: Callable[[Draft], tuple[str, Action] | None] | None = None
    """If the verb cannot be done, this gives the reason, and the action whose form its key opens instead."""
    on_screen: str = ""
    """The verb that its key and its menu entry run, if that is another."""

    def param(self, name: str) -> Param:
        return next(param for param in self.params if param.name == name)

    @property
    def first_field(self) -> str:
        """An action is done by whoever is selected, so its form starts on what they do."""
        is_skipped = self.section.is_action and self.params[1:] and self.params[1].name not in ("anyway", "mod")
        return self.opens_at or self.params[1 if is_skipped else 0].name

    def takes(self, name: str) -> bool:
        return any(param.name == name for param in self.params)

    def is_called_for(self, encounter: Encounter, who: Combatant) -> bool:
        return bool(self.fits(encounter, who) if self.fits else self.suits and self.suits(who))

    def usage(self) -> str:
        parts = [self.name]
        for param in self.params:
            name = {"targets": "TARGET...", "pairs": "NAME=VALUE..."}.get(param.kind, param.name.upper())
            if param.place == "named":
                parts.append(f"[{param.name}=]")
            else:
                parts.append(f"{param.after} {name}".strip() if param.place == "required" else f"[{name}]")
        return " ".join(parts)


WHO = Param("who", "who", "who does it", "required")
WHOM = Param("who", "who", "to whom", "required")
ANYONE = Param("who", "group", "a combatant, a group or a side", "required")
SUBJECT = Param("who", "subject", "a combatant, a group, a system, a zone or a device", "required")
ANYWAY = Param("anyway", "flag", "overrule whatever makes it impossible", key="!", once=True)
ONLY = Param("only", "flag", "it catches only those named, and nobody else in its radius")
MOD = Param("mod", "number", "any other modifier", key="m")
