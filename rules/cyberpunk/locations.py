"""The hit location chart, which is read off the roll to hit."""

from collections.abc import Sequence
from typing import NamedTuple

from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key, listed, quoted, spoken, suggestion

LOCATIONS = ("head", "body", "left arm", "right arm", "left leg", "right leg")
LIMBS = LOCATIONS[2:]
# The higher die picks the row. The lower one picks the spot, counting from 1.
CHART = {
    6: ("body", ("graze", "shoulder", "groin", "gut", "chest", "throat")),
    5: ("arm", ("graze", "upper", "elbow", "forearm", "hand")),
    4: ("leg", ("graze", "hip", "thigh", "knee")),
    3: ("leg", ("graze", "shin", "foot")),
    2: ("head", ("graze", "face")),
}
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
    graze: bool = False
    unarmored: bool = False

    def __str__(self) -> str:
        return self.location + (f" ({self.name}{', unarmored' if self.unarmored else ''})" if self.name else "")


def needs_side(dice: Sequence[int]) -> bool:
    return CHART[max(dice)][0] in ("arm", "leg")


def spot_for(dice: Sequence[int], side_die: int = 1) -> Spot:
    part, spots = CHART[max(dice)]
    location = f"{'left' if side_die % 2 else 'right'} {part}" if needs_side(dice) else part
    return Spot(location, spots[min(dice) - 1], graze=min(dice) == 1, unarmored=dice[0] == dice[1])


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
