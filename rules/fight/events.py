"""A tally's events and timers. They have the same consequences, and differ only in when those come."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import field, frozen

from firefight.rules.fight.site import DeviceName, ZoneName
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import Count, Id, Key, Modifier, Rating, between, fields
from firefight.rules.schema.words import counted, key, spoken

NEXT_RESERVE = "next"
EVERYONE = "all"


@frozen(kw_only=True)
class Consequences:
    ALIASES: ClassVar = {"alert": "stance", "mod": "modifier", "ic": "ice", "launch": "ice", "enter": "reserve"}
    FIRST: ClassVar = ("at", "text", "stance", "ice", "trace", "reserve")

    text: Annotated[str, "What to tell the GM"] = ""
    stance: Annotated[Key | None, "The stance or alert that the system changes to"] = None
    modifier: Annotated[Modifier, "Added to the system's modifier from then on"] = 0
    ice: Annotated[str, "The ICE that it launches, by name"] = ""
    trace: Annotated[Rating, "Starts a trace that takes this many rounds"] = 0
    dump: Annotated[bool, "Throws every decker out"] = False
    reserve: Annotated[str, "The reserve that enters the firefight, by name, or next"] = ""
    zone: Annotated[ZoneName, "Where the reserve arrives"] = ""
    set: Annotated[Mapping[DeviceName, Key], "Devices and their new states, such as: Lab door locked"] = field(
        factory=dict
    )
    alerts: Annotated[str, "Whom it alerts: a name, a group, a side, a zone, or all"] = ""
    revealed: Annotated[bool, "Players read its text"] = False

    def effects(self) -> list[str]:
        effects = {
            "shuts down" if self.stance == "shutdown" else f"goes {self.stance}": self.stance,
            f"tasks {self.modifier:+}": self.modifier,
            self.ice: self.ice,
            f"trace {self.trace}": self.trace,
            "dumps deckers": self.dump,
            "reinforcements" if self.reserve == NEXT_RESERVE else f"{self.reserve} enters": self.reserve,
            **{f"{device} {spoken(state)}": True for device, state in self.set.items()},
            f"alerts {self.alerts}": self.alerts,
        }
        return [effect for effect, present in effects.items() if present]

    def sends(self, *names: str) -> bool:
        """Whether its reserve is the one with this name, group or side."""
        return bool(self.reserve) and key(self.reserve) in map(key, names)

    def summary(self) -> str:
        return ", ".join(self.effects()) or self.text or "nothing"


@frozen(kw_only=True)
class Timer(Consequences):
    rounds: Annotated[int, between(1, limits.NUMBER), "It fires as this many more rounds have begun"]
    system: Annotated[str, "The system whose stance, ICE, trace or deckers it acts on"] = ""
    decker: Id = ""
    """For a download: whoever must stay in the system until it is done."""

    @property
    def title(self) -> str:
        return self.text or self.summary()


@frozen(kw_only=True)
class Event(Consequences):
    at: Annotated[int, between(1, limits.NUMBER), "The tally at which it fires"]
    after: Annotated[Count, "Its consequences come this many rounds later"] = 0

    def summary(self) -> str:
        delay = f" after {counted(self.after, 'round')}" if self.after else ""
        return Consequences.summary(self) + delay

    def as_timer(self, system_id: str) -> Timer:
        consequences = {name: getattr(self, name) for name in fields(Consequences)}
        return Timer(rounds=self.after, system=system_id, **consequences)
