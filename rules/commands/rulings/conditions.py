"""Giving and ending conditions."""

from collections.abc import Sequence

from firefight.rules.commands.params import TEXT
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.verbs import ANYONE, Param, Verb, fixed
from firefight.rules.fight.encounter import Combatant, Condition, Encounter
from firefight.rules.fight.roster import names
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import Name
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import read
from firefight.rules.schema.words import key, pick


def condition(scene: AnyScene, who: Sequence[Combatant], text: str, mod: int = 0, rounds: int | None = None) -> None:
    new = Condition(name=read(Name, text), mod=mod, rounds=rounds)
    scene.headline(names(who), outcome=f"no longer {text}" if rounds == 0 else str(new))
    for one in who:
        others = [held for held in one.conditions if key(held.name) != key(text)]
        if len(others) >= limits.RATING:
            raise Refusal(f"{one.name} has {len(others)} conditions already. Clear some first.")
        scene.change(one, conditions=(*others, *([] if rounds == 0 else [new])))
        if one.crew:
            scene.tell(f"{one.name}: {'no longer ' if rounds == 0 else ''}{text}", one)


def clear(scene: AnyScene, who: Sequence[Combatant], text: str) -> None:
    held = dict.fromkeys(held.name for one in who for held in one.conditions)
    condition(scene, who, pick(text, held, "condition"), rounds=0)


def _held(encounter: Encounter, who: Combatant | None) -> list[str]:
    return [held.name for held in who.conditions] if who else []


_CONDITION = (
    ANYONE,
    TEXT._replace(options=fixed("prone", "surprised", "pinned", "in cover", "on fire", "grappled")),
    Param("mod", "number", "a modifier on their rolls", key="m"),
    Param("rounds", "number", "how long, counting this round", key="r", low=0, high=limits.NUMBER),
)

VERBS = (
    Verb("condition", "Give a condition, with a modifier and a time", condition, _CONDITION, "c", "Rulings"),
    Verb(
        "clear",
        "End a condition",
        clear,
        (ANYONE, TEXT._replace(options=_held)),
        "C",
        "Rulings",
        suits=lambda who: who.conditions,
    ),
)
