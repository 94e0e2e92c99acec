"""Improvising: free actions, dice and notes, and what the players are shown."""

from attrs import evolve

from firefight.rules.commands.params import TEXT
from firefight.rules.engine.dice import dice_terms
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.verbs import RULINGS, SUBJECT, WHO, Param, ToPlayers, Verb
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.roster import NOT_THE_FIGHT, Subject, names
from firefight.rules.fight.site import Device, Zone
from firefight.rules.fight.systems import System
from firefight.rules.schema import limits
from firefight.rules.schema.dice_codes import parse_dice
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import suggestion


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


def reveal(scene: AnyScene, who: Subject, event: int | None = None, *, shown: bool = True) -> None:
    if who is None:
        raise Refusal(NOT_THE_FIGHT)
    verb = "Revealed" if shown else "Hidden"
    if isinstance(who, Zone):
        scene.headline(verb, "note", who.name)
        scene.update(zones=tuple(evolve(one, seen=shown) if one is who else one for one in scene.encounter.zones))
    elif isinstance(who, Device):
        scene.headline(verb, "note", who.name)
        scene.change_device(who, found=shown)
    elif not isinstance(who, System):
        scene.headline(verb, "note", names(who))
        scene.put(*(evolve(one, hidden=not shown, unmet=False) for one in who))
    elif event is None:
        scene.headline(verb, "note", f"the tally of {who.name}")
        scene.change_system(who, revealed=shown)
    elif any(listed.at == event for listed in who.events):
        scene.headline(verb, "note", f"{who.name} at {event}")
        scene.change_system(who, events=tuple(evolve(e, revealed=shown) if e.at == event else e for e in who.events))
    else:
        steps = [str(listed.at) for listed in who.events]
        raise Refusal(f"{who.name} has no event at {event}. {suggestion('', steps)}")


def hide(scene: AnyScene, who: Subject, event: int | None = None) -> None:
    reveal(scene, who, event, shown=False)


_SECRET = (
    SUBJECT,
    Param("event", "number", "a system's event, by its step", "optional", low=1, high=limits.NUMBER),
)


VERBS = (
    Verb(
        "act",
        "Spend an action on anything at all",
        act,
        (WHO, TEXT),
        "x",
        offers=(ToPlayers("Something else", ("text",), rank=7),),
    ),
    Verb("roll", "Roll any dice", roll, (Param("dice", "text", "such as 2d6+3", "required"),), "", RULINGS),
    Verb("note", "Write a note that players never see", note, (TEXT,), "N", RULINGS),
    Verb("announce", "Write a line on the players' screen", announce, (TEXT,), "", RULINGS),
    Verb(
        "reveal",
        "Show players a combatant, a tally or an event",
        reveal,
        _SECRET,
        "v",
        RULINGS,
        suits=lambda who: who.hidden,
    ),
    Verb("hide", "Keep a combatant, a tally or an event from players", hide, _SECRET, "V", RULINGS),
)
