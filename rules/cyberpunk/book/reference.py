"""The help screen's tables, by the book."""

from collections.abc import Sequence
from itertools import groupby

from firefight.rules.cyberpunk import reference, tables
from firefight.rules.cyberpunk.book.fumbles import JAMS_ON, TABLE
from firefight.rules.cyberpunk.book.landing import LOCATION_BY_FACE
from firefight.rules.cyberpunk.book.shooting import BURST_BONUS
from firefight.rules.cyberpunk.settings import CyberpunkSettings
from firefight.rules.engine.rule_set import Reference
from firefight.rules.schema.words import spoken


def help_tables(settings: CyberpunkSettings) -> list[Reference]:
    shares = {"point-blank": "1 m", **{band: f"x {share:g}" for band, share in tables.RANGE_FRACTIONS.items()}}
    ranges = ([band, shares[band], str(number)] for band, number in tables.RANGE_NUMBERS.items())
    modifiers = {
        **settings.all_modifiers,
        **{"called": tables.CALLED_SHOT, "each extra action": tables.EXTRA_ACTION},
        **{"burst, close or medium": BURST_BONUS, "each 10 on auto, close": 1, "each 10 on auto, farther": -1},
    }
    return [
        Reference("To hit", [["Range", "Of the weapon's", "Number"], *ranges]),
        Reference("Hit location", [["d10", "Location"], *_by_face(LOCATION_BY_FACE)]),
        Reference("Fumbles", [["d10", "The attacker"], *_by_face(TABLE)]),
        Reference(
            "Reliability", [["Gun", "Jams on"], *([spoken(kind), f"1-{most}"] for kind, most in JAMS_ON.items())]
        ),
        reference.wound_levels(),
        reference.modifiers_to_hit(modifiers),
        reference.ammunition(settings),
        reference.difficulties(),
        reference.by_body(),
        *reference.driving(),
    ]


def _by_face(results: Sequence[str]) -> list[list[str]]:
    runs = ((result, [face for face, _ in run]) for result, run in groupby(enumerate(results, 1), lambda pair: pair[1]))
    return [[f"{faces[0]}-{faces[-1]}" if faces[1:] else str(faces[0]), result] for result, faces in runs]
