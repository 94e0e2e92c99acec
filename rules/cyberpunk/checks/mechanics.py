"""What a Cyberpunk rule set supplies to the rules that they all share. It is their only way to reach one."""

from abc import abstractmethod
from typing import NamedTuple, cast

from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.settings import CheckDice, CyberpunkSettings
from firefight.rules.cyberpunk.sheet.systems import Mainframe
from firefight.rules.engine.rule_set import RuleSet, rules_of
from firefight.rules.fight.encounter import Encounter, Turn
from firefight.rules.fight.house import NO_FACTS, Facts
from firefight.rules.fight.report import Term
from firefight.rules.fight.systems import System


class Side(NamedTuple):
    """One side of a check, before the dice. With no `kind` of roll, its terms are a fixed number."""

    terms: tuple[Term, ...]
    who: Sheet | System | None = None
    kind: str = ""
    modifiers: tuple[Term, ...] = ()
    """Those of the terms that come with the action, which a second action done at once shares."""
    stance: str = ""
    """How a defender meets it."""
    takes_ties: bool = False
    cost: tuple[Term, ...] = ()
    """Those of the terms that are the penalty for an extra action."""
    facts: Facts = NO_FACTS
    """What a house rule can know of the roll."""
    fumbles_on: frozenset[int] | None = None
    """The totals of the dice that are a fumble, if a house rule says. Otherwise only all ones are."""
    at: str = ""
    """Whom the roll is for, in an attack that makes one for each target."""

    def fumbles(self, dice: CheckDice) -> frozenset[int]:
        return frozenset([len(dice.sides)]) if self.fumbles_on is None else self.fumbles_on


class Roll(NamedTuple):
    """One side of a check, with the dice among its terms."""

    terms: tuple[Term, ...]
    fumbled: bool = False

    @property
    def throws(self) -> list[tuple[int, ...]]:
        return [term.faces for term in self.terms if term.faces]

    @property
    def dice(self) -> tuple[int, ...]:
        """The first throw."""
        return self.throws[0]


class Contest(NamedTuple):
    """How a check came out against one defender or number."""

    roll: Roll
    answer: Roll
    success: bool
    labels: tuple[str, ...] = ()
    """Words for the roll, such as `fumble`."""


class Mechanics(RuleSet[Sheet, Mainframe, CyberpunkSettings]):
    @abstractmethod
    def contest(self, scene: CyberpunkScene, attacker: Side, defender: Side) -> Contest:
        """Roll a check."""

    @abstractmethod
    def chance_to_win(self, encounter: Encounter, attacker: Side, defender: Side) -> float: ...

    @abstractmethod
    def tally_for(self, encounter: Encounter, roll: Roll) -> Term:
        """What a decker's roll adds to the security tally, named for the reason."""

    @abstractmethod
    def chance_of_tally(self, encounter: Encounter, decker: Side, defender: Side, points: int) -> float:
        """The chance that a decker's roll adds at least so many points."""

    @abstractmethod
    def stun_boxes(self, who: Sheet, dice: int) -> int:
        """The stun from a hit of this many damage dice, whether or not armor stops it."""

    @abstractmethod
    def actions_before(self, encounter: Encounter, who: Sheet, turn: Turn) -> int:
        """How many earlier actions count against the next one on this turn."""


def mechanics_of(scene: CyberpunkScene) -> Mechanics:
    return cast(Mechanics, rules_of(scene.encounter))
