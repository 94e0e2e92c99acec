"""The GM has the last word: marking boxes directly, and setting any number or state."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from attrs import evolve

from firefight.rules import limits, security
from firefight.rules.documents import checked
from firefight.rules.encounter import Combatant, Encounter
from firefight.rules.errors import Refusal
from firefight.rules.game import game_of
from firefight.rules.paths import assigned, found
from firefight.rules.players import tell_state
from firefight.rules.roster import names
from firefight.rules.rounds import set_initiative
from firefight.rules.scene import AnyScene
from firefight.rules.schema import field_named, fields, shape
from firefight.rules.systems import System
from firefight.rules.timeline import join
from firefight.rules.verbs import ANYONE, WHOM, Param, Verb
from firefight.rules.words import key, quoted, spoken, suggestion, whole_number

T = TypeVar("T")
Subject = Sequence[Combatant] | System | None
_NOT_BY_HAND = ("id", "ice", "turns", "last_attack")


def _mark(scene: AnyScene, who: Combatant, what: str, wounds: int = 0, stun: int = 0) -> None:
    marked = scene.game.mark(who, wounds, stun)
    scene.put(marked)
    scene.headline(f"{who.name} {what}", "wound" if wounds > 0 else "stun" if stun else "good", boxes(scene, marked))
    scene.score("wounds", max(0, marked.wounds - who.wounds), None, who)
    tell_state(scene, who)


def boxes(scene: AnyScene, who: Combatant) -> str:
    """Where a combatant's boxes stand."""
    panel = scene.game.panel(who, scene.settings)
    parts = [f"wounds {who.wounds}", f"stun {who.stun}", panel.level, panel.penalty, *panel.states]
    return ", ".join(dict.fromkeys(filter(None, parts)))


def wound(scene: AnyScene, who: Combatant, boxes: int) -> None:
    _mark(scene, who, f"is wounded for {boxes}", wounds=boxes)


def stun(scene: AnyScene, who: Combatant, boxes: int) -> None:
    _mark(scene, who, f"takes {boxes} stun", stun=boxes)


def heal(scene: AnyScene, who: Combatant, boxes: int) -> None:
    _mark(scene, who, f"heals {min(boxes, who.wounds)}", wounds=-boxes)


def recover(scene: AnyScene, who: Sequence[Combatant], what: str = "rest") -> None:
    for one in who:
        scene.put(scene.game.recover(one, what))
        scene.headline(f"{one.name}, {what}", "good", boxes(scene, scene.now(one)))
        tell_state(scene, one)


def overrule(scene: AnyScene, who: Subject, field: str, value: str) -> None:
    path = [word for word in re.split(r"[.:\s]+", field) if word] or [field]
    if who is None:
        _set_on_fight(scene, path, value)
    elif isinstance(who, System):
        _set_on_system(scene, who, path, value)
    else:
        for one in who:
            _set_on_combatant(scene, scene.now(one), path, value)
    checked(scene.encounter)


def _set(scene: AnyScene, name: str, thing: T, path: list[str], value: str) -> T:
    if field_named(type(thing), "_".join(path)):
        path = ["_".join(path)]
    if field_named(type(thing), path[0]) in _NOT_BY_HAND and len(path) == 1:
        raise Refusal(f"{path[0]} is kept by the app, and cannot be set.")
    new = assigned(thing, path, value)
    _report(scene, name, path, found(thing, path)[1], found(new, path)[1])
    return new


def _report(scene: AnyScene, name: str, path: Sequence[str], old: object, new: object) -> None:
    scene.headline(f"{name}, {spoken(' '.join(path))}", "note", f"{_shown(old)} to {_shown(new)}")


def _shown(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(getattr(item, "name", str(item)) for item in value) or "none"
    return {"True": "yes", "False": "no", "None": "none", "": "none"}.get(str(value), str(value))


def _set_on_fight(scene: AnyScene, path: list[str], value: str) -> None:
    if key(path[0]) in ("name", "round"):
        scene.encounter = _set(scene, "The fight", scene.encounter, path, value)
    else:
        scene.update(settings=_set(scene, "The fight", scene.settings, path, value))


def _set_on_system(scene: AnyScene, system: System, path: list[str], value: str) -> None:
    new = _set(scene, system.name, system, path, value)
    scene.update(systems=tuple(new if old is system else old for old in scene.encounter.systems))
    checked(scene.encounter)
    if new.tally > system.tally:
        security.fire_events(scene, new)
    if new.stance == "shutdown":
        for decker in scene.encounter.deckers(new):
            security.dump(scene, decker)


def _set_on_combatant(scene: AnyScene, who: Combatant, path: list[str], value: str) -> None:
    game, word = scene.game, key(" ".join(path))
    if field_named(type(who), word) == "initiative":
        _report(scene, who.name, ["initiative"], who.initiative, whole_number(value))
        set_initiative(scene, who, whole_number(value))
        return
    if special := game.overrule(who, path, value):
        new, old_value, new_value = special
        _report(scene, who.name, path, old_value, new_value)
    else:
        new = _set(scene, who.name, who, _full_path(scene, who, path), value)
    if not any(game.problems(new, scene.settings)) and (new.wounds, new.stun) != (who.wounds, who.stun):
        new = game.mark(new, 0, 0)
    scene.put(new)
    checked(scene.encounter)
    tell_state(scene, who)
    if (who.out or who.reserve) and not new.turn("waiting") and new.initiative is None:
        join(scene, [new])


def _full_path(scene: AnyScene, who: Combatant, path: list[str]) -> list[str]:
    word = key(" ".join(path))
    if field_named(type(who), word):
        return path
    if stat := scene.game.stat_name(word):
        return ["stats", stat]
    if skill := scene.game.skill_name(word) or (word in who.skills and word):
        return ["skills", skill]
    if field_named(type(who), path[0]):
        return path
    hint = suggestion(word, _settable(scene.encounter, who))
    raise Refusal(f"{who.name} has no {quoted(' '.join(path))}. {hint} A new skill is set as skills.NAME.")


def _settable(encounter: Encounter, who: Combatant | System | None) -> list[str]:
    thing = who or encounter.settings
    simple = [name for name, kind in fields(type(thing)).items() if shape(kind).form in ("value", "choice")]
    if not isinstance(who, Combatant):
        return [name for name in simple if name != "id"]
    usual = [*game_of(encounter).shorthands, "initiative", "wounds", "stun", "dead", *who.stats, *who.skills]
    return list(dict.fromkeys([*usual, *(name for name in simple if name not in _NOT_BY_HAND)]))


def reveal(scene: AnyScene, who: Subject, event: int | None = None, *, shown: bool = True) -> None:
    if who is None:
        raise Refusal("Name a combatant, a group or a system.")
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


def _recoveries(encounter: Encounter, who: object) -> list[str]:
    return list(game_of(encounter).recoveries)


SUBJECT = Param("who", "subject", "a combatant, a group or a system", "required")
_BOXES = (WHOM, Param("boxes", "number", "how many boxes", "required", low=0, high=limits.NUMBER))
_SET = (
    SUBJECT._replace(help="a combatant, a group, a system, or fight for the settings"),
    Param("field", "text", "what to change", "required", options=_settable),
    Param("value", "word", "its new value", "required"),
)
_SECRET = (
    SUBJECT,
    Param("event", "number", "a system's event, by its step", "optional", low=1, high=limits.NUMBER),
)
_RECOVER = (ANYONE, Param("what", "choice", "what they get back", "required", options=_recoveries))

VERBS = (
    Verb("wound", "Mark wound boxes, with no armor and no save", wound, _BOXES, "w", "Boxes"),
    Verb("stun", "Mark stun boxes, with no save", stun, _BOXES, "W", "Boxes"),
    Verb("heal", "Empty wound boxes", heal, _BOXES, "H", "Boxes"),
    Verb("rest", "Catch a breath: all stun goes", recover, (ANYONE,), "", "Boxes"),
    Verb("recover", "Downtime: rest, heal, reload, repair or fresh points", recover, _RECOVER, "", "Boxes"),
    Verb("set", "Overrule any number or state", overrule, _SET, "s", "Rulings"),
    Verb("reveal", "Show players a combatant, a tally or an event", reveal, _SECRET, "v", "Rulings"),
    Verb("hide", "Keep a combatant, a tally or an event from players", hide, _SECRET, "V", "Rulings"),
)
