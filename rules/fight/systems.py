"""Computer systems as both games see them: a security tally and a table of events."""

from typing import Annotated, ClassVar

from attrs import frozen

from firefight.rules.fight.events import Event
from firefight.rules.schema.annotations import Count, Key, Modifier, Name, Rating
from firefight.rules.schema.words import counted, key


@frozen(kw_only=True)
class Ice:
    """Each game's ICE extends this."""

    SHELF: ClassVar = "ice"

    name: Annotated[Name, "What events call it"]
    rating: Annotated[Rating, "Its strength"]
    black: Annotated[bool, "A hit harms the decker's own body"] = False
    trace: Annotated[Rating, "A hit starts a trace of this many rounds"] = 0
    tally: Annotated[Rating, "A hit adds this much to the tally"] = 0
    dump: Annotated[bool, "A hit throws the decker out"] = False
    notes: Annotated[str, "For the GM"] = ""

    @property
    def passive(self) -> bool:
        """Whether it takes no turns."""
        return False

    def effects(self) -> list[str]:
        effects = {f"trace {self.trace}": self.trace, f"tally +{self.tally}": self.tally, "dumps": self.dump}
        return [effect for effect, present in effects.items() if present]


@frozen(kw_only=True)
class System:
    SHELF: ClassVar = "system"
    ALIASES: ClassVar = {"alert": "stance", "ic": "ice", "event": "events", "noise": "modifier"}
    STANCES: ClassVar[tuple[str, ...]] = ("calm",)

    name: Annotated[Name, "What commands call it"]
    id: Key | None = None
    stance: Annotated[Key | None, "How alert it is now"] = None
    tally: Annotated[Count, "The security tally"] = 0
    modifier: Annotated[Modifier, "Line noise and the like: added to each task's roll, or to its TN if it has one"] = 0
    notes: Annotated[str, "For the GM"] = ""
    events: Annotated[tuple[Event, ...], "What happens as the tally rises"] = ()
    ice: Annotated[tuple[Ice, ...], "The ICE that its events can launch"] = ()
    plan: Annotated[tuple[str, ...], "The tasks that the tactics try for a decker, in order"] = ()
    achieved: tuple[str, ...] = ()
    """The tasks that have succeeded in it."""
    dumps: Count = 0
    """How often it has thrown a decker out."""
    fired: tuple[Count, ...] = ()
    trace: Count | None = None
    """Rounds left. At 0 the trace is complete."""
    stalled: Count = 0
    """Rounds in which the trace will make no headway."""
    revealed: Annotated[bool, "Players see the tally"] = False

    @property
    def extra_tally(self) -> int:
        """This is added to every rise of the tally."""
        return 0

    def is_called(self, word: str) -> bool:
        return key(word) in (self.id, key(self.name))

    def harder(self, points: int) -> "System":
        """The same system with its main rating raised."""
        return self

    def upcoming(self) -> list[Event]:
        return sorted((event for event in self.events if event.at not in self.fired), key=lambda e: e.at)

    def mark_of(self, event: Event) -> str:
        """Return the tag on news of an event, so that hiding the event hides the news."""
        return f"{self.id} {event.at}"

    def rating_text(self) -> str:
        """Its numbers, for the meter."""
        return ""

    def trace_text(self) -> str:
        return "" if self.trace is None else f"trace in {counted(self.trace, 'round')}" if self.trace else "TRACED"

    def stance_text(self) -> str:
        return str(self.stance)
