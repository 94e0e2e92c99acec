"""The hit location chart, which is read off the roll to hit."""

from collections.abc import Sequence

from firefight.rules.cyberpunk.locations import Spot

# The higher die picks the row. The lower one picks the spot, counting from 1.
CHART = {
    6: ("body", ("graze", "shoulder", "groin", "gut", "chest", "throat")),
    5: ("arm", ("graze", "upper", "elbow", "forearm", "hand")),
    4: ("leg", ("graze", "hip", "thigh", "knee")),
    3: ("leg", ("graze", "shin", "foot")),
    2: ("head", ("graze", "face")),
}


def needs_side(dice: Sequence[int]) -> bool:
    return CHART[max(dice)][0] in ("arm", "leg")


def spot_for(dice: Sequence[int], side_die: int = 1) -> Spot:
    part, spots = CHART[max(dice)]
    location = f"{'left' if side_die % 2 else 'right'} {part}" if needs_side(dice) else part
    return Spot(location, spots[min(dice) - 1], unarmored=dice[0] == dice[1])


def is_graze(spot: Spot) -> bool:
    return spot.name == "graze"
