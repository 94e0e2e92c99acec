"""A new sheet for someone who is in the fight already. What has happened to them stays."""

from typing import Any

from attrs import evolve

from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.encounter import Combatant
from firefight.rules.schema.annotations import (
    ON_EVERY_SHEET,
    SET_UP,
    THIS_FIGHT,
    THIS_LIFE,
    defaults,
    fields,
    marked_fields,
)
from firefight.rules.schema.words import key, listed, spoken

_STATE = ("name", "side", "wounds", "stun", "stunned", "in_hand")
_WEAR = ("jammed", "jam_rounds", "dropped", "lies_at", "broken", "wear", "used", "spent")
"""What a weapon, a piece of armor or an item keeps besides its shots, if the new sheet has one of its name."""


def updated(who: Combatant, sheet: Combatant) -> Combatant:
    usual, kept = defaults(type(who)), ("id", *_STATE, *marked_fields(type(who), THIS_FIGHT, SET_UP, THIS_LIFE))
    replaced = marked_fields(type(who), ON_EVERY_SHEET)
    changes = {
        name: _carried_over(name, getattr(who, name), getattr(sheet, name))
        for name in fields(type(who))
        if name not in kept and (name in replaced or getattr(sheet, name) != usual.get(name))
    }
    armed = {weapon.name for weapon in changes.get("weapons", who.weapons)}
    return evolve(who, **changes, in_hand=who.in_hand if who.in_hand in armed else "")


def update_sheet(scene: AnyScene, who: Combatant, sheet: Combatant) -> None:
    scene.put(new := updated(who, sheet))
    news = [
        spoken(name) for name in fields(type(who)) if name != "in_hand" and getattr(new, name) != getattr(who, name)
    ]
    scene.headline(f"Updated {who.name}", "note", f"new {listed(news)}" if news else "nothing is new")


def _carried_over(name: str, old: Any, new: Any) -> Any:
    if name == "notes":
        return "; ".join(dict.fromkeys(filter(None, (*old.split("; "), *new.split("; ")))))
    if name == "cyberlimbs":
        return {limb: old.get(limb, damage) for limb, damage in new.items()}
    if not isinstance(new, tuple) or not all(hasattr(thing, "name") for thing in new):
        return new
    had = {key(thing.name): thing for thing in old}
    return tuple(_as_worn(thing, had.get(key(thing.name))) for thing in new)


def _as_worn(new: Any, old: Any) -> Any:
    wear = {name: getattr(old, name) for name in _WEAR if getattr(old, name, None) not in (None, False, {})}
    if getattr(old, "clips", None) and new.shots and not new.clips:
        wear |= {"clips": old.clips, "stock": old.stock, "part_used": old.part_used}
    if getattr(old, "loaded", None) is not None and new.shots:
        wear["loaded"] = min(old.loaded, new.shots)
    return evolve(new, **wear)
