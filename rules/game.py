"""The seam between the shared machinery and a game. A game is one folder that exports a `GAME`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, Generic, NamedTuple

from firefight.rules.encounter import Combatant, Encounter
from firefight.rules.errors import Refusal
from firefight.rules.report import Term
from firefight.rules.scene import C, S, Scene, Y
from firefight.rules.schema import Table
from firefight.rules.systems import Ice
from firefight.rules.verbs import Verb
from firefight.rules.words import key, quoted, suggestion


class Track(NamedTuple):
    """A row of boxes: wounds fill it first, then stun."""

    label: str
    size: int
    wounds: int = 0
    stun: int = 0
    breaks: tuple[int, ...] = ()
    """The boxes after which a new level starts."""


class Panel(NamedTuple):
    """All that the screen shows of a combatant."""

    tracks: tuple[Track, ...]
    level: str
    """Such as `Serious`."""
    penalty: str
    """Such as `REF -2`."""
    facts: tuple[str, ...]
    """Armor, weapon, pools: a line each."""
    states: tuple[str, ...] = ()
    """Such as `stunned`: conditions that the rules set and read. Whatever has them down comes first."""
    owed: tuple[str, ...] = ()
    """Saves that their next turn will call for."""


class Initiative(NamedTuple):
    terms: tuple[Term, ...]
    sides: tuple[int, ...]
    tiebreak: int
    acts: bool = True


class Reference(NamedTuple):
    """A table for the help screen."""

    title: str
    rows: Sequence[Sequence[str]]


class Game(ABC, Generic[C, Y, S]):
    name: ClassVar[str]
    title: ClassVar[str]
    verbs: ClassVar[tuple[Verb, ...]]
    """Its own, besides those that all games share."""
    vocabulary: ClassVar[tuple[str, ...]]
    """Its stats and skills, for suggestions."""
    shorthands: ClassVar[tuple[str, ...]]
    """The fields that `overrule` knows."""
    recoveries: ClassVar[Mapping[str, str]]
    """What a crew can do between fights, each with its description."""
    mook_gear: ClassVar = ("damage", "armor", "sp", "shots")
    mook_example: ClassVar[str]
    sheet: type[C]
    system: type[Y]
    settings: type[S]

    @abstractmethod
    def stat_name(self, word: str) -> str | None:
        """The stat that a word means, if any."""

    @abstractmethod
    def skill_name(self, word: str) -> str | None:
        """The skill that a word means, if the game knows it."""

    @abstractmethod
    def problems(self, who: C, settings: S) -> Iterator[str]:
        """What makes a sheet unplayable, each with its remedy."""

    @abstractmethod
    def warnings(self, who: C) -> Iterator[str]:
        """What is allowed on a sheet but may be a slip."""

    @abstractmethod
    def ice_problems(self, ice: Ice) -> Iterator[str]: ...

    @abstractmethod
    def mook(self, name: str, skills: Mapping[str, str], gear: Mapping[str, str]) -> Table:
        """A mook's name, weapon and armor, from its skills and any of `mook_gear`."""

    @abstractmethod
    def is_gun(self, who: C, weapon: str) -> bool:
        """Whether a weapon, or else the one in hand, is used from a distance."""

    @abstractmethod
    def program_for(self, who: C, task: str) -> str:
        """The program on a decker's deck that a form should offer for a task, if any."""

    @abstractmethod
    def panel(self, who: C, settings: S) -> Panel: ...

    @abstractmethod
    def facts(self, who: C) -> Table:
        """The game's own keys in `show --json`."""

    @abstractmethod
    def reference(self, settings: S) -> Sequence[Reference]: ...

    @abstractmethod
    def initiative(self, scene: Scene[C, Y, S], who: C) -> Initiative: ...

    @abstractmethod
    def round_begins(self, who: C) -> C: ...

    @abstractmethod
    def turn_begins(self, scene: Scene[C, Y, S], who: C) -> None: ...

    @abstractmethod
    def steps_in(self, scene: Scene[C, Y, S], who: C) -> None:
        """A held turn is taken up."""

    @abstractmethod
    def spend_action(self, scene: Scene[C, Y, S], who: C) -> object:
        """Count one ordinary action."""

    @abstractmethod
    def mark(self, who: C, wounds: int, stun: int) -> C:
        """Fill boxes, or with negative numbers empty them, with no save."""

    @abstractmethod
    def recover(self, who: C, recovery: str) -> C: ...

    @abstractmethod
    def overrule(self, who: C, path: Sequence[str], value: str) -> tuple[C, object, object] | None:
        """`set` for what is no plain field of the sheet: the new sheet, the old value and the new."""

    @abstractmethod
    def dumped(self, scene: Scene[C, Y, S], who: C, system: Y) -> None:
        """A decker has been thrown out."""

    def holds(self, scene: Scene[C, Y, S], who: C) -> None:
        """A turn is held, perhaps before it has begun."""

    def fight_begins(self, who: C) -> C:
        """A crew member arrives from an earlier fight."""
        return who

    def next_action(self, encounter: Encounter, who: C) -> str:
        """What is worth knowing about the combatant's next action, such as its penalty."""
        return ""


AnyGame = Game[Any, Any, Any]


@cache
def game_names() -> tuple[str, ...]:
    import pkgutil  # opening a fight never needs the list

    package = import_module("firefight.rules")
    return tuple(module.name for module in pkgutil.iter_modules(package.__path__) if module.ispkg)


@cache
def game_named(name: str) -> AnyGame:
    try:
        game: AnyGame = import_module(f"firefight.rules.{key(name)}").GAME
    except (ImportError, AttributeError, ValueError, OSError):
        if key(name) in game_names():
            raise
        raise Refusal(f"There is no game {quoted(name)}. {suggestion(name, game_names())}") from None
    return game


def game_of(encounter: Encounter) -> AnyGame:
    return game_named(encounter.rules)


def panel_of(encounter: Encounter, who: Combatant) -> Panel:
    return game_of(encounter).panel(who, encounter.settings)
