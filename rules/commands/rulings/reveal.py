"""What the GM shows the players, and what they keep back."""

from attrs import evolve

from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.verbs import NOT_THE_FIGHT, SUBJECT, Param, Verb
from firefight.rules.fight.roster import Subject, names
from firefight.rules.fight.systems import System
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import suggestion


def reveal(scene: AnyScene, who: Subject, event: int | None = None, *, shown: bool = True) -> None:
    if who is None:
        raise Refusal(NOT_THE_FIGHT)
    verb = "Revealed" if shown else "Hidden"
    if not isinstance(who, System):
        scene.headline(verb, "note", names(who))
        scene.put(*(evolve(one, hidden=not shown) for one in who))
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
        "reveal",
        "Show players a combatant, a tally or an event",
        reveal,
        _SECRET,
        "v",
        "Rulings",
        suits=lambda who: who.hidden,
    ),
    Verb("hide", "Keep a combatant, a tally or an event from players", hide, _SECRET, "V", "Rulings"),
)
