"""A place on the field. Every distance is measured here."""

from typing import NamedTuple

from firefight.rules.schema import limits


class Place(NamedTuple):
    metres: int
    """How far along the field's one line it is."""

    def distance_to(self, other: "Place") -> int:
        return abs(self.metres - other.metres)

    def direction_to(self, other: "Place") -> int:
        """1 if the other is farther along the line or at the same place, and otherwise -1."""
        return 1 if other.metres >= self.metres else -1

    def shifted(self, metres: int) -> "Place":
        return self._replace(metres=limits.clamped(self.metres + metres, limits.NUMBER))

    def __str__(self) -> str:
        return f"{self.metres} m"
