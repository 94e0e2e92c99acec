"""The GM has the last word: `set` changes any number or state."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from attrs import evolve

from firefight.rules.commands.rulings.states import in_state, overwrite, set_state_word
from firefight.rules.commands.turns import set_initiative
from firefight.rules.engine import tally
from firefight.rules.engine.consistency import checked
from firefight.rules.engine.devices import set_state
from firefight.rules.engine.rule_set import game_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.verbs import RULINGS, SUBJECT, Param, Verb
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.references import linked, replaced
from firefight.rules.fight.roster import Subject
from firefight.rules.fight.site import Device, Zone
from firefight.rules.fight.systems import System
from firefight.rules.fight.weapons import in_hand
from firefight.rules.schema.annotations import field_named, fields, shape
from firefight.rules.schema.errors import Refusal, refusals
from firefight.rules.schema.paths import assigned, found
from firefight.rules.schema.words import key, quoted, shown, spoken, suggestion, whole_number, yes_or_no

T = TypeVar("T")
_NOT_BY_HAND = ("id", "letter", "ice", "turns", "last_attack", "ranges", "aboard", "driver")


def overrule(scene: AnyScene, who: Subject, field: str, value: str) -> None:
    before = scene.encounter
    path = [word for word in re.split(r"[.:\s]+", field) if word] or [field]
    if who is None:
        _set_on_fight(scene, path, value)
    elif isinstance(who, Zone | Device):
        _set_on_site(scene, who, path, value)
    elif key(field) == "state" and not isinstance(who, System) and (turret := scene.encounter.device(who[0].name)):
        _set_on_site(scene, turret, path, value)
    elif isinstance(who, System):
        _set_on_system(scene, who, path, value)
    else:
        for one in who:
            _set_on_combatant(scene, scene.now(one), path, value)
    linked_up, strangers = linked(scene.encounter)
    if new := [problem for problem in strangers if problem not in linked(before)[1]]:
        raise Refusal(new[0])
    scene.encounter = checked(linked_up)


class Change(NamedTuple, Generic[T]):
    thing: T
    old: object
    new: object


def _assigned(thing: T, path: list[str], value: str) -> Change[T]:
    if field_named(type(thing), "_".join(path)):
        path = ["_".join(path)]
    if field_named(type(thing), path[0]) in _NOT_BY_HAND and len(path) == 1:
        raise Refusal(f"{path[0]} is kept by the app, and cannot be set.")
    new = assigned(thing, path, value)
    return Change(new, found(thing, path)[1], found(new, path)[1])


def _set(scene: AnyScene, name: str, path: Sequence[str], value: str, change: Callable[[str], Change[T]]) -> T:
    """A sign adds to a number that cannot be negative. Any other number is set, and the headline says so."""
    signed = re.fullmatch(r"[-+]\d{1,9}(\.\d{1,3})?", value.replace("−", "-").strip())
    if signed and refusals(change, "-1") and not refusals(change, "1") and type(change("1").new) in (int, float):
        old = change("1").old
        made = change(f"{max(0, (old if isinstance(old, int | float) else 0) + float(signed[0])):.12g}")
        remark = ""
    else:
        made = change(value)
        remark = f", since {value} sets it and does not add" if signed and type(made.new) is int else ""
    scene.headline(f"{name}, {spoken(' '.join(path))}", "note", f"{shown(made.old)} to {shown(made.new)}{remark}")
    return made.thing


def _set_on_fight(scene: AnyScene, path: list[str], value: str) -> None:
    if key(path[0]) in ("name", "campaign", "round", "light", "smoke", "ground", "crew", "crew_zone", "crew_position"):
        scene.encounter = _set(scene, "The fight", path, value, partial(_assigned, scene.encounter, path))
    else:
        settings = _set(scene, "The fight", path, value, partial(_assigned, scene.settings, path))
        scene.encounter = evolve(scene.encounter, settings=settings)


def _set_on_site(scene: AnyScene, thing: Zone | Device, path: list[str], value: str) -> None:
    if isinstance(thing, Device) and key(path[0]) == "state":
        scene.headline(thing.name, "note", spoken(thing.checked_state(value)))
        set_state(scene, thing, thing.checked_state(value))
        return
    new: Any = _set(scene, thing.name, path, value, partial(_assigned, thing, path))
    scene.encounter = replaced(scene.encounter, thing, new)


def _set_on_system(scene: AnyScene, system: System, path: list[str], value: str) -> None:
    new = _set(scene, system.name, path, value, partial(_assigned, system, path))
    scene.update(systems=tuple(new if old is system else old for old in scene.encounter.systems))
    checked(scene.encounter)
    if new.tally > system.tally:
        tally.fire_events(scene, new)
    if new.stance == "shutdown":
        for decker in scene.encounter.deckers(new):
            tally.dump(scene, decker)


def _set_on_combatant(scene: AnyScene, who: Combatant, path: list[str], value: str) -> None:
    game, word = game_of(scene.encounter), key(" ".join(path))
    if field_named(type(who), word) == "initiative":
        total = _set(scene, who.name, ["initiative"], value, lambda text: _new_total(who, text))
        set_initiative(scene, who, total)
        return
    if game.overrule(who, path, "1" if value[:1] in "+-−" else value):
        new = _set(scene, who.name, path, value, lambda text: Change(*game.overrule(who, path, text) or ()))
    elif not field_named(type(who), word) and in_state(scene.encounter, who, word, holds=True):
        set_state_word(scene, [who], word, holds=yes_or_no(value))
        return
    else:
        path = _full_path(scene, who, path)
        new = _set(scene, who.name, path, value, partial(_assigned, who, path))
    if not any(game.problems(new, scene.settings)) and (new.wounds, new.stun) != (who.wounds, who.stun):
        new = game.mark(new, 0, 0)
    overwrite(scene, who, new)


def _new_total(who: Combatant, text: str) -> Change[int]:
    return Change(whole_number(text), who.initiative, whole_number(text))


def _full_path(scene: AnyScene, who: Combatant, path: list[str]) -> list[str]:
    word = key(" ".join(path))
    if field_named(type(who), word):
        return path
    if stat := game_of(scene.encounter).stat_name(word):
        return ["stats", stat]
    if skill := game_of(scene.encounter).skill_name(word) or (word in who.skills and word):
        return ["skills", skill]
    if field_named(type(who), path[0]):
        return path
    if who.weapons and field_named(type(gun := in_hand(who.in_hand, who.weapons)), path[0]):
        whole = ".".join(("weapons", key(gun.name), *path))
        raise Refusal(f'{quoted(path[0])} belongs to a weapon. Name it, as in: set "{who.name}" {whole} VALUE')
    hint = suggestion(word, _settable(scene.encounter, who))
    raise Refusal(f"{who.name} has no {quoted(' '.join(path))}. {hint} A new skill is set as skills.NAME.")


def _settable(encounter: Encounter, who: Combatant | System | Zone | Device | None) -> list[str]:
    thing = who or encounter.settings
    simple = [name for name, kind in fields(type(thing)).items() if shape(kind).form in ("value", "choice")]
    if not isinstance(who, Combatant):
        return [*(name for name in simple if name != "id"), *(["campaign"] if who is None else [])]
    usual = [*game_of(encounter).shorthands, "initiative", "wounds", "stun", "dead", *who.stats, *who.skills]
    return list(dict.fromkeys([*usual, *(name for name in simple if name not in _NOT_BY_HAND)]))


_SET = (
    SUBJECT._replace(help="a combatant, a group, a system, a zone, a device, or fight for the settings"),
    Param("field", "text", "what to change", "required", options=lambda draft: _settable(draft.encounter, draft.who)),
    Param("value", "word", "its new value", "required"),
)

VERBS = (Verb("set", "Overrule any number or state", overrule, _SET, "s", RULINGS),)
