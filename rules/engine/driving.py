"""What a rule set supplies about its vehicles, for the chase rules that all games share."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic

from firefight.rules.engine.scene import AnyScene, C


class Driving(ABC, Generic[C]):
    unit: ClassVar[str]
    """What a speed is given in."""

    @abstractmethod
    def at_speed(self, car: C, speed: int) -> C: ...

    @abstractmethod
    def top_speed(self, car: C) -> int: ...

    @abstractmethod
    def metres_a_round(self, settings: Any, speed: int) -> int: ...

    @abstractmethod
    def steer(self, scene: AnyScene, car: C) -> None:
        """Spend the driver's action on this round's driving."""

    @abstractmethod
    def is_steered(self, car: C) -> bool:
        """Whether it has been driven in this round."""

    @abstractmethod
    def matches_a_stunt(self, scene: AnyScene, car: C, maneuver: str) -> bool:
        """Roll for a pursuer, at no cost in actions."""

    @abstractmethod
    def is_worth_ramming(self, car: C, other: C) -> bool:
        """For the tactics: whether the other would come off no better."""

    needs_steering: ClassVar[bool] = False
    """A moving vehicle must be driven in every round."""
