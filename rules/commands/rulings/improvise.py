"""Improvising: free actions, dice and notes."""

from firefight.rules.commands.params import TEXT
from firefight.rules.engine.dice import dice_terms
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.verbs import WHO, Param, Verb
from firefight.rules.fight.encounter import Combatant
from firefight.rules.schema.dice_codes import parse_dice
from firefight.rules.schema.errors import Refusal


def act(scene: AnyScene, who: Combatant, text: str) -> None:
    scene.headline(who.name, outcome=text)
    rules_of(scene.encounter).spend_action(scene, who)
    scene.tell(f"{who.name}: {text}", who)


def roll(scene: AnyScene, dice: str) -> None:
    code = parse_dice(dice)
    if code.slip:
        raise Refusal(f"{code.slip}.")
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


VERBS = (
    Verb("act", "Spend an action on anything at all", act, (WHO, TEXT), "x", opens_at="text"),
    Verb("roll", "Roll any dice", roll, (Param("dice", "text", "such as 2d6+3", "required"),), "", "Rulings"),
    Verb("note", "Write a note that players never see", note, (TEXT,), "N", "Rulings"),
    Verb("announce", "Write a line on the players' screen", announce, (TEXT,), "", "Rulings"),
)
