"""The parts of the body that can be hit and armored, and their names."""

from functools import lru_cache
from typing import NamedTuple

from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key, listed, quoted, spoken, suggestion

LOCATIONS = ("head", "body", "left arm", "right arm", "left leg", "right leg")
LIMBS = LOCATIONS[2:]
AREAS = {
    **{location: (location,) for location in LOCATIONS},
    **{"arms": LIMBS[:2], "legs": LIMBS[2:], "all": LOCATIONS},
}
_SPELLINGS = {
    **{"torso": "body", "chest": "body", "larm": "left arm", "rarm": "right arm", "lleg": "left leg"},
    **{"rleg": "right leg", "la": "left arm", "ra": "right arm", "ll": "left leg", "rl": "right leg"},
    **{name.replace(" ", ""): name for name in AREAS},
}


class Spot(NamedTuple):
    location: str
    name: str = ""
    unarmored: bool = False
    factor: float | None = None
    """What multiplies the wounds there, if the row that was rolled says."""
    stun_only: bool = False

    def __str__(self) -> str:
        return self.location + (f" ({self.name}{', unarmored' if self.unarmored else ''})" if self.name else "")


def area_named(word: str) -> str:
    """A location, or `arms`, `legs` or `all`."""
    if area := _SPELLINGS.get(key(word).replace("_", "")):
        return area
    raise Refusal(f"There is no location {quoted(word)}. {suggestion(spoken(word), AREAS)}")


def location_named(word: str) -> str:
    area = area_named(word)
    if area not in LOCATIONS:
        raise Refusal(f"{quoted(word)} is more than one location. Use {listed(AREAS[area], 'or')}.")
    return area


def breaking_points(part: str) -> tuple[int, int]:
    """The damage at which a metal part is useless, and at which it is gone."""
    return (20, 30) if part in LIMBS else (30, 40)


def cyberlimb_state(part: str, taken: int) -> str:
    useless, gone = breaking_points(part)
    return "gone" if taken >= gone else "useless" if taken >= useless else ""


@lru_cache(maxsize=256)
def locations_in(areas: tuple[str, ...]) -> frozenset[str]:
    return frozenset(location for area in areas for location in AREAS[area])
