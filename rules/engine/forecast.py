"""What can be said of an action before any die is rolled."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from firefight.rules.fight.report import Line, Term
from firefight.rules.schema.words import percent

Odds = Mapping[str, float]
TO_BE_SAMPLED = -1.0
"""In place of a chance to wound that a house rule keeps from being worked out exactly."""
ABOUT = "about"
"""In odds that have been sampled: the widest margin of error."""
NEXT_EVENT = "next event"
"""In a preview's odds: the chance that a task fires its system's next event."""


class Forecast(NamedTuple):
    lines: tuple[Line, ...]
    odds: Callable[[], Odds] | None = None
    """It is a function, so that the screen can work out the odds off the keyboard's thread."""
    modifiers: tuple[Term, ...] = ()


class Foreseen(Exception):
    """Ends a preview."""

    def __init__(self, forecast: Forecast) -> None:
        self.forecast = forecast


def in_percent(odds: Odds, exactly: Callable[[float], str] = percent) -> dict[str, str]:
    return {
        name: f"about {chance:.0%}" if name == "wound" and ABOUT in odds else exactly(chance)
        for name, chance in odds.items()
        if name != ABOUT
    }
