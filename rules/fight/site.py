"""The site: its zones, and the doors, cameras and other devices in them."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from attrs import frozen

from firefight.rules.schema import limits
from firefight.rules.schema.annotations import UNREMARKED, Count, Key, Name, Rating, Refers, between
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import read
from firefight.rules.schema.relevance import Conditions, among, when
from firefight.rules.schema.words import key, quoted, suggestion

Light = Literal["normal", "partial", "dim", "glare", "dark"]
Smoke = Literal["none", "mist", "light", "heavy"]
Ground = Literal["even", "rough"]
Metres = Annotated[int, between(-limits.NUMBER, limits.NUMBER)]
ZoneName = Annotated[str, Refers("zone")]
DeviceName = Annotated[str, Refers("device")]
DeviceKind = Literal["door", "camera", "lights", "alarm", "turret", "file", "other"]

USUAL_LENGTH = 20
STATES: Mapping[str, Mapping[str, str]] = {
    "door": {"closed": "close shut unlock unlocked", "open": "open opened", "locked": "lock seal sealed jam"},
    "camera": {"on": "restore enable live", "looped": "loop freeze spoof", "off": "kill disable cut blind stop crash"},
    "lights": {"on": "restore enable lit", "off": "kill out dark darken douse cut disable"},
    "alarm": {
        "off": "cancel silence stop reset armed quiet",
        "on": "sound sounding trigger trip raise set_off",
        "disabled": "disable disarm cut kill",
    },
    "turret": {"on": "restore enable", "seized": "seize hijack take control", "off": "kill disable cut stop crash"},
    "file": {
        "stored": "restore",
        "copied": "download downloaded copy take steal grab get read",
        "erased": "erase delete deleted wipe",
        "downloading": "",
    },
    "other": {},
}
"""Each kind's states, with the words that ask for each. It starts in the first, and is mostly hacked to the second."""


def _has_a_letter(name: str) -> str:
    if not any(map(str.isalpha, name)):
        raise Refusal("This name needs a letter, since a bare number is metres. Write one such as Floor 2.")
    return name


@frozen(kw_only=True)
class Zone:
    """A room, a floor or a street: a field of its own, one line long."""

    name: Annotated[Name, _has_a_letter, "What commands call it"]
    length: Annotated[Count | None, "In metres; with none it has no end, and its doors are at 0 and 20"] = None
    light: Annotated[Light | None, "How well lit it is, if not as the fight is"] = None
    smoke: Annotated[Smoke | None, "What hangs in its air, if not as in the fight"] = None
    ground: Annotated[Ground | None, "Its ground, if not as in the fight"] = None
    seen: Annotated[bool, "The players know of it", UNREMARKED] = False
    notes: Annotated[str, "For the GM"] = ""

    @property
    def id(self) -> str:
        return key(self.name)

    @property
    def span(self) -> int:
        return USUAL_LENGTH if self.length is None else self.length


@frozen(kw_only=True)
class Device:
    """Anything with a state that a decker or a hand can change."""

    FIRST: ClassVar = ("name", "kind", "between", "zone", "state", "system", "tally", "rounds", "gun")
    ONLY_IF: ClassVar[Conditions] = {
        **when(among("kind", "door"), "between", "at", "sight", "difficulty"),
        "zone": lambda data: data["kind"] != "door",
        "tally": among("kind", "camera", "alarm"),
        "rounds": among("kind", "file"),
        "gun": among("kind", "turret"),
    }
    ALIASES: ClassVar = {"host": "system", "type": "kind"}

    name: Annotated[Name, _has_a_letter, "What commands and tasks call it"]
    kind: Annotated[DeviceKind, "Which rule it follows"] = "other"
    between: Annotated[tuple[ZoneName, ...], "The two zones that a door joins, such as: Lobby, Lab"] = ()
    zone: Annotated[ZoneName, "Where it is"] = ""
    state: Annotated[Key | None, "How it is now, such as locked or off"] = None
    system: Annotated[str, "The system that can work it; with none, only hands can"] = ""
    at: Annotated[
        tuple[Metres, ...], "A door's metres in each zone, if not the first's end and the second's start"
    ] = ()
    sight: Annotated[bool, "A door can be seen and shot through while it is open. Stairs cannot"] = True
    difficulty: Annotated[Rating | None, "The number for opening a locked door by hand, if not the usual one"] = None
    tally: Annotated[Rating, "What a camera or an alarm adds to its system's tally when it goes off"] = 1
    rounds: Annotated[Count, "How many rounds a file takes to download"] = 2
    gun: Annotated[str, Refers("name"), "The combatant that a turret is"] = ""
    states: Annotated[tuple[Key, ...], "The states that a device of your own can have; with none, any"] = ()
    found: Annotated[bool, "The players know of it"] = False
    notes: Annotated[str, "For the GM"] = ""
    owner: str = ""
    """The side that a seized turret goes back to."""
    held: bool = False
    """The crew has locked this door, so the site's own keys do not open it."""
    tripped: bool = False
    """This camera or alarm has gone off, and does not go off again until it has been quiet."""

    @property
    def id(self) -> str:
        return key(self.name)

    @property
    def now(self) -> str:
        """Its state, which may have been left to its kind."""
        return self.state or next(iter(self.known_states), "on")

    @property
    def known_states(self) -> tuple[str, ...]:
        return (*STATES[self.kind], *self.states)

    @property
    def zones(self) -> tuple[str, ...]:
        return self.between or ((self.zone,) if self.zone else ())

    def state_for(self, word: str) -> str | None:
        """The state that a word asks for, if any."""
        if key(word) in self.known_states:
            return key(word)
        return next((state for state, words in STATES[self.kind].items() if key(word) in words.split()), None)

    def checked_state(self, word: str) -> str:
        if not self.known_states:
            return str(read(Key, word))
        if state := self.state_for(word):
            return state
        raise Refusal(f"{self.name} cannot be {quoted(word)}. {suggestion(word, self.known_states)}")
