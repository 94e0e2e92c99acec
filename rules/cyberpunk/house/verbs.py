"""The commands of Cyberpunk 2d6."""

from firefight.rules.commands.params import NAMED, SPLIT, WEAPON
from firefight.rules.cyberpunk.house.attack import attack
from firefight.rules.cyberpunk.locations import LOCATIONS
from firefight.rules.cyberpunk.sheet import Sheet
from firefight.rules.cyberpunk.stances import STANCES
from firefight.rules.cyberpunk.verbs import COVER, GAME_VERBS, LUCK
from firefight.rules.engine.verbs import ANYONE, MOD, TARGETS, Param, Shortcut, Verb, fixed
from firefight.rules.schema import limits


def _full_auto(who: Sheet, weapon: str) -> str:
    gun = who.weapon(weapon)
    return str(min(gun.rof or 1, gun.left or limits.BULLETS))


_ATTACK = (
    ANYONE,
    TARGETS,
    Param("bullets", "number", "how many are fired", key="n", low=1, high=limits.BULLETS, needs="gun"),
    WEAPON,
    Param(
        "range",
        "word",
        "a band, or metres",
        key="r",
        options=fixed("close", "medium", "long", "extreme", "point-blank"),
        prefill=lambda *_: "close",
        numeric=True,
        needs="gun",
    ),
    Param("defense", "choice", "how the target defends", key="d", options=fixed(*STANCES)),
    COVER,
    Param("called", "word", "a called shot's location, at -4", key="h", options=fixed(*LOCATIONS), needs="body"),
    NAMED,
    MOD,
    LUCK,
    Param("defense-mod", "number", "a modifier on the defense", once=True),
    Param("defense-luck", "number", "Luck on an active defense", low=0, once=True),
    SPLIT,
)
_FIRE_MODES = (
    Shortcut("s", "single", "bullets", lambda who, weapon: "1"),
    Shortcut("b", "burst", "bullets", lambda who, weapon: "3"),
    Shortcut("f", "full auto", "bullets", _full_auto),
)

VERBS = (
    Verb(
        "attack",
        "Shoot or strike, through to the saves",
        attack,
        _ATTACK,
        "a",
        shortcuts=_FIRE_MODES,
        opens_at="targets",
    ),
    *GAME_VERBS,
)
