"""The places where one sheet points at another, such as a vehicle's driver. Their annotations mark them."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from attrs import evolve

from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.site import Device, Zone
from firefight.rules.schema.annotations import fields, shape
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import key, quoted, suggestion

Swap = Callable[[str, str], str]
"""Takes the field that a reference goes by and its value, and returns the new value, or "" to drop it."""


@cache
def _holds_references(kind: Any) -> bool:
    wanted = shape(kind)
    inner = fields(wanted.base).values() if wanted.form == "record" else () if wanted.form == "choice" else wanted.parts
    return bool(wanted.refers) or any(map(_holds_references, inner))


@cache
def _referring_fields(record: Any) -> list[tuple[str, Any]]:
    return [(name, kind) for name, kind in fields(record).items() if _holds_references(kind)]


def swapped_in(value: Any, swap: Swap, kind: Any = None) -> Any:
    """The value with each of its references swapped. It is the same object if none has changed."""
    kind = kind or type(value)
    if not value or not _holds_references(kind):
        return value
    wanted, new = shape(kind), value
    if wanted.refers:
        new = swap(wanted.refers, value)
    elif wanted.form == "list":
        new = tuple(filter(None, (swapped_in(item, swap, wanted.parts[0]) for item in value)))
    elif wanted.form == "map":
        new = {name: item for old, item in value.items() if (name := swapped_in(old, swap, wanted.parts[0]))}
    else:
        record: Any = type(value)
        olds = ((name, old, part) for name, part in _referring_fields(record) if (old := getattr(value, name)))
        inner = {name: one for name, old, part in olds if (one := swapped_in(old, swap, part)) is not old}
        return evolve(value, **inner) if inner else value
    return value if new == value else new


def repointed(encounter: Encounter, heirs: Iterable[tuple[Combatant, Combatant | None]]) -> Encounter:
    """Whatever pointed at the first of a pair now points at the second, or at nobody."""
    new = {(by, getattr(old, by)): getattr(heir, by, "") for old, heir in heirs for by in ("id", "name")}
    swapped: Encounter = swapped_in(encounter, lambda by, word: new.get((by, word), word))
    return swapped


def linked(encounter: Encounter) -> tuple[Encounter, list[str]]:
    """Point every reference at what it names, in any letter case. Returns the fight, and what was not found.

    A combatant who is not found is dropped. A zone or a device may be made later, so its name is kept.
    """
    everyone = (*encounter.absent, *encounter.combatants)
    known = {word: who for who in everyone for word in (key(who.letter), key(who.name))}
    known |= {word: who for who in everyone for word in (who.name, who.id)}
    site = {
        "zone": {one.id: one.name for one in encounter.zones},
        "device": {one.id: one.name for one in encounter.devices},
    }
    strangers: list[str] = []

    def meant(by: str, word: str) -> str:
        if by in site:
            if key(word) not in site[by]:
                strangers.append(f"There is no {by} {quoted(word)}. {suggestion(word, site[by].values())}")
            return site[by].get(key(word), word)
        if who := known.get(word) or known.get(key(word)):
            return str(getattr(who, by))
        strangers.append(
            f"Nobody here is called {quoted(word)}. {suggestion(word, [one.name for one in encounter.combatants])}"
        )
        return ""

    return swapped_in(encounter, meant), list(dict.fromkeys(strangers))


def renamed(encounter: Encounter, old: Zone | Device, name: str) -> Encounter:
    """Whatever pointed at a zone or a device now uses its new name. With none, it points at nothing."""
    kind = "zone" if isinstance(old, Zone) else "device"
    swapped: Encounter = swapped_in(encounter, lambda by, word: name if (by, word) == (kind, old.name) else word)
    return swapped


def replaced(encounter: Encounter, old: Zone | Device | None, new: Zone | Device) -> Encounter:
    """The fight with a zone or a device in the place of an old one, or else added."""
    name = "zones" if isinstance(new, Zone) else "devices"
    things = tuple(new if one == old else one for one in getattr(encounter, name)) + (() if old else (new,))
    encounter = changed(encounter, **{name: things})
    return renamed(encounter, old, new.name) if old else encounter


def by_name(encounter: Encounter, who: Combatant) -> Combatant:
    """The sheet as prep has it, pointing at others by their names."""
    names = {word: other.name for other in encounter.combatants for word in (other.name, other.id)}
    named: Combatant = swapped_in(who, lambda by, word: word if by in ("zone", "device") else names.get(word, ""))
    return named
