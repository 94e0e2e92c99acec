"""Time passing between the shots: minutes, hours or days."""

import re

from attrs import evolve

from firefight.rules.engine import effects
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.telling import tell_state
from firefight.rules.engine.verbs import Param, Verb, fixed
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted, quoted

MINUTES = {"m": 1, "h": 60, "d": 24 * 60}
MOST_DAYS = 365


def downtime(scene: AnyScene, days: str, care: str = "") -> None:
    """Effects wear off for everyone, and the crew heals by the game's rules."""
    minutes, rules = _minutes(days), rules_of(scene.encounter)
    unit = next(unit for unit in ("day", "hour", "minute") if not minutes % MINUTES[unit[0]])
    length = counted(minutes // MINUTES[unit[0]], unit)
    scene.headline("Time passes", "note", length)
    scene.tell(f"Time passes: {length}")
    rules.before_time_passes(scene, minutes)
    for who in scene.combatants:
        if not who.reserve:
            effects.wear_off(scene, who, rules.rounds_in(scene.settings, minutes))
            if minutes >= MINUTES["d"]:
                scene.change(who, items=tuple(evolve(item, used=0) if item.daily else item for item in who.items))
            rules.time_passes(scene, scene.now(who), minutes, care)
            tell_state(scene, who)


def _minutes(text: str) -> int:
    given = re.fullmatch(r"(\d{1,6}) ?(?:(m)(?:in(?:ute)?s?)?|(h)(?:ours?|rs?)?|d(?:ays?)?)?", text.casefold())
    minutes = int(given[1]) * MINUTES[given[2] or given[3] or "d"] if given else 0
    if not 0 < minutes <= MOST_DAYS * MINUTES["d"]:
        raise Refusal(
            f"{quoted(text)} is not a length of time. Give up to {MOST_DAYS} days, or a time such as 30m or 2h."
        )
    return minutes


def downtime_verb(*care: str) -> Verb:
    params = (
        Param("days", "text", "how many days, or a time such as 30m or 2h", "required"),
        Param("care", "choice", "how the crew is looked after", key="c", options=fixed(*care)),
    )
    return Verb(
        "downtime", "Time passes: effects wear off, and the crew heals", downtime, params, "", "Boxes", release=2
    )
