"""Range bands, by name or from metres."""

import re

from firefight.rules.cyberpunk.sheet.gear import Weapon
from firefight.rules.cyberpunk.sheet.tables import RANGE_FRACTIONS
from firefight.rules.schema.errors import Refusal, Unable
from firefight.rules.schema.words import pick

POINT_BLANK = "point-blank"
BANDS = (POINT_BLANK, *RANGE_FRACTIONS)


def range_band(weapon: Weapon, word: str) -> str:
    if not word:
        return "close"
    if metres := re.fullmatch(r"(\d{1,6}(?:\.\d{1,3})?) ?m?", word.casefold()):
        return _band_at(weapon, float(metres[1]))
    return POINT_BLANK if word.casefold() == "pb" else pick(word, BANDS, "range")


def _band_at(weapon: Weapon, metres: float) -> str:
    if metres <= 1:
        return POINT_BLANK
    if not weapon.range:
        raise Refusal(f"The {weapon.name} has no range in metres. Name a band, such as range=medium.")
    for band, fraction in RANGE_FRACTIONS.items():
        if metres <= weapon.range * fraction:
            return band
    raise Unable(f"The {weapon.name} reaches {weapon.range * 2} m. To try anyway, use range=extreme.")


def band_on_the_field(weapon: Weapon, metres: int) -> str:
    """A weapon with no range of its own is taken to be at close range."""
    return _band_at(weapon, metres) if weapon.range or metres <= 1 else "close"
