"""What is shown of a combatant, in any game."""

from typing import NamedTuple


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
    kit: tuple[str, ...] = ()
    """What is counted as it is used: grenades and doses."""
    cover: str = ""
    clocks: tuple[str, ...] = ()
    """What is counting up or down, such as the death state."""
    dying: bool = False
    in_the_net: tuple[str, ...] = ()
    """What IC has done to a decker, for the meter."""
