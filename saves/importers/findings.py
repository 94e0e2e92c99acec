"""What an import found, for the GM to review before anything is added."""

from typing import NamedTuple

from firefight.rules.schema import Table


class Found(NamedTuple):
    """One combatant, or one group of them."""

    sheet: Table
    """Plain data for the game's sheet, with `count` if there is more than one."""
    read: tuple[str, ...] = ()
    guessed: tuple[str, ...] = ()
    not_understood: tuple[str, ...] = ()


class Reading(NamedTuple):
    combatants: tuple[Found, ...]
    left_out: tuple[str, ...] = ()
    """Text that belongs to none of them, and blocks that could not be added."""
