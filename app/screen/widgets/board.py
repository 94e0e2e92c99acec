"""What the widgets of the GM's screen show."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from firefight.app.keymap import Keymap
from firefight.rules.fight.encounter import Encounter
from firefight.saves.history import Step


class Board(NamedTuple):
    encounter: Encounter
    story: Callable[[], Iterable[Step]]
    """The steps, newest first."""
    keymap: Keymap
    selected: str
    marked: Sequence[str]
    """The ids of the combatants that a form points out, the most important last."""
    shift: int
    """How far the GM has moved the timeline along."""
    alarms: Sequence[str]
