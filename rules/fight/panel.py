"""What is shown of a combatant, in any game."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from firefight.rules.fight.report import Term, total
from firefight.rules.fight.weapons import BaseWeapon
from firefight.rules.schema.words import spoken


class Track(NamedTuple):
    """A row of boxes: wounds fill it first, then stun."""

    label: str
    size: int
    wounds: int = 0
    stun: int = 0
    breaks: tuple[int, ...] = ()
    """The boxes after which a new level starts."""
    title: str = ""
    """Its label in full."""
    counts_down: bool = False
    """It is spoken of by what is left, as a vehicle's SDP is."""
    marks: str = ""
    """A character for each box: a level's short name where that level is reached, and else a space."""
    names: tuple[str, ...] = ()
    """A heading for each level, where there is room for them."""

    def amount(self) -> str:
        marked = self.wounds + self.stun
        return f"{self.size - marked if self.counts_down else marked}/{self.size}"

    def levels(self) -> list[list[str]]:
        """What fills each box, level by level: `wound`, `stun` or nothing."""
        boxes = (["wound"] * self.wounds + ["stun"] * self.stun + [""] * self.size)[: self.size]
        return [boxes[start:end] for start, end in pairwise((0, *self.breaks, self.size))]


class Figure(NamedTuple):
    """One of a combatant's present numbers."""

    section: str
    """Its heading on a player's sheet. With none, it is only in `show --json`."""
    name: str
    value: Any = None
    full: int | None = None
    """What it is when nothing is spent or lost."""
    note: str = ""
    """Such as the cause of a change."""
    key: str = ""
    """Its place in `show --json`, such as `sp.head`."""

    @property
    def amount(self) -> str:
        return "" if self.value is None else f"{self.value}" if self.full is None else f"{self.value}/{self.full}"

    def __str__(self) -> str:
        return f"{self.name} {self.amount}".strip()


def stat_figure(stat: str, name: str, base: int, changes: Sequence[Term]) -> Figure:
    note = f"of {base}, {', '.join(term.name for term in changes)}" if total(changes) else ""
    return Figure("Stats", name, base + total(changes), note=note, key=f"present.{stat}")


def weapon_text(weapon: BaseWeapon) -> str:
    ammo = "" if weapon.ammo == "standard" else spoken(weapon.ammo)
    return "  ".join(filter(None, (f"{weapon.name} {weapon.damage}", weapon.magazine(), ammo)))


class Panel(NamedTuple):
    """A combatant as they now stand. The card, `show` and the phone all draw from this."""

    tracks: tuple[Track, ...]
    level: str
    """Such as `Serious`."""
    penalty: str
    """Such as `REF -2`."""
    facts: tuple[str, ...]
    """The figures that matter most, in a line each for armor, weapon and pools."""
    states: tuple[str, ...] = ()
    """Such as `stunned`: conditions that the rules set and read. Whatever has them down comes first."""
    owed: tuple[str, ...] = ()
    """Saves that their next turn will call for."""
    saves: tuple[str, ...] = ()
    """Other saves that a hit may call for, as they stand now."""
    kit: tuple[str, ...] = ()
    """What is counted as it is used: grenades and doses."""
    cover: str = ""
    clocks: tuple[str, ...] = ()
    """What is counting up or down, such as the death state."""
    dying: bool = False
    in_the_net: tuple[str, ...] = ()
    """What IC has done to a decker, for the meter."""
    icon: Track | None = None
    """A decker's boxes in the system, in a game that has them."""
    figures: tuple[Figure, ...] = ()


def weapon_line(weapon: BaseWeapon) -> str:
    """For the card: the weapon, and its spare clips."""
    return weapon_text(weapon) + (
        f"  +{weapon.spares_text()}" if weapon.spares else "  no clips" if weapon.clips else ""
    )
