"""Computer systems as both games see them: a security tally and a table of events."""

from typing import Annotated, ClassVar

from attrs import frozen

from firefight.rules.schema import limits
from firefight.rules.schema.annotations import Count, Key, Modifier, Name, Rating, between
from firefight.rules.schema.words import counted, key

NEXT_RESERVE = "next"


@frozen(kw_only=True)
class Event:
    ALIASES: ClassVar = {"alert": "stance", "mod": "modifier", "ic": "ice", "launch": "ice", "enter": "reserve"}

    at: Annotated[int, between(1, limits.NUMBER), "The tally at which it fires"]
    text: Annotated[str, "What to tell the GM"] = ""
    stance: Annotated[Key | None, "The stance or alert that the system changes to"] = None
    modifier: Annotated[Modifier, "Added to the system's modifier from then on"] = 0
    ice: Annotated[str, "The ICE that it launches, by name"] = ""
    trace: Annotated[Rating, "Starts a trace that takes this many rounds"] = 0
    dump: Annotated[bool, "Throws every decker out"] = False
    reserve: Annotated[str, "The reserve that enters the firefight, by name, or next"] = ""
    revealed: Annotated[bool, "Players read its text once it has fired"] = False

    def effects(self) -> list[str]:
        effects = {
            "shuts down" if self.stance == "shutdown" else f"goes {self.stance}": self.stance,
            f"tasks {self.modifier:+}": self.modifier,
            self.ice: self.ice,
            f"trace {self.trace}": self.trace,
            "dumps deckers": self.dump,
            "reinforcements" if self.reserve == NEXT_RESERVE else f"{self.reserve} enters": self.reserve,
        }
        return [effect for effect, present in effects.items() if present]

    def sends(self, *names: str) -> bool:
        """Whether its reserve is the one with this name or group."""
        return bool(self.reserve) and key(self.reserve) in map(key, names)

    def summary(self) -> str:
        return ", ".join(self.effects()) or self.text or "nothing"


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
    modifier: Annotated[Modifier, "Line noise and the like: added to each task's roll, or in Shadowrun to its TN"] = 0
    notes: Annotated[str, "For the GM"] = ""
    events: Annotated[tuple[Event, ...], "What happens as the tally rises"] = ()
    ice: Annotated[tuple[Ice, ...], "The ICE that its events can launch"] = ()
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
