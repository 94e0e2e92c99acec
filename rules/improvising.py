"""Improvising: conditions, free actions, dice and notes."""

from collections.abc import Sequence

from firefight.rules import limits
from firefight.rules.dice import parse_dice
from firefight.rules.encounter import Combatant, Condition, Encounter
from firefight.rules.errors import Refusal
from firefight.rules.reader import read
from firefight.rules.report import dice_terms
from firefight.rules.roster import names
from firefight.rules.scene import AnyScene
from firefight.rules.schema import Name
from firefight.rules.verbs import ANYONE, WHO, Param, Verb, fixed
from firefight.rules.words import key, pick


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


def act(scene: AnyScene, who: Combatant, text: str) -> None:
    scene.headline(who.name, outcome=text)
    scene.game.spend_action(scene, who)
    scene.tell(f"{who.name}: {text}", who)


def roll(scene: AnyScene, dice: str) -> None:
    code = parse_dice(dice)
    headline = scene.headline(f"Roll {code}")
    faces = scene.roll(None, "roll", code.sides, str(code), total_will_do=True)
    if faces:
        scene.say("", dice_terms(code, faces))
    scene.conclude(headline, str(code.total(sum(faces))), "plain")


def note(scene: AnyScene, text: str) -> None:
    scene.headline("Note", "note", text)


def announce(scene: AnyScene, text: str) -> None:
    scene.headline("To the players", "note", text)
    scene.tell(f"GM: {text}")


def _held(encounter: Encounter, who: Combatant | None) -> list[str]:
    return [held.name for held in who.conditions] if who else []


_TEXT = Param("text", "text", "in your own words", "required")
_CONDITION = (
    ANYONE,
    _TEXT._replace(options=fixed("prone", "surprised", "pinned", "in cover", "on fire", "grappled")),
    Param("mod", "number", "a modifier on their rolls", key="m"),
    Param("rounds", "number", "how long, counting this round", key="r", low=0, high=limits.NUMBER),
)

VERBS = (
    Verb("act", "Spend an action on anything at all", act, (WHO, _TEXT), "x", opens_at="text"),
    Verb("condition", "Give a condition, with a modifier and a time", condition, _CONDITION, "c", "Rulings"),
    Verb(
        "clear",
        "End a condition",
        clear,
        (ANYONE, _TEXT._replace(options=_held)),
        "C",
        "Rulings",
        suits=lambda who: who.conditions,
    ),
    Verb("roll", "Roll any dice", roll, (Param("dice", "text", "such as 2d6+3", "required"),), "", "Rulings"),
    Verb("note", "Write a note that players never see", note, (_TEXT,), "N", "Rulings"),
    Verb("announce", "Write a line on the players' screen", announce, (_TEXT,), "", "Rulings"),
)
