"""The last guard before a step is saved: what is written must read back as the same fight."""

from collections.abc import Iterator

from attrs import has

from firefight.rules.engine.consistency import problems
from firefight.rules.fight.encounter import SECTIONS, Encounter
from firefight.rules.schema.annotations import fields
from firefight.rules.schema.documents import fields_changed, plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import Reader
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import shown

_PARTS = ("settings", *SECTIONS.values())


def must_read_back(old: Encounter, new: Encounter) -> None:
    """`old` is known to be good, so only what has changed is read."""
    if faults := list(_faults(old, new)):
        raise Refusal("That would leave a fight that cannot be opened again, so nothing has changed.", faults)


def _faults(old: Encounter, new: Encounter) -> Iterator[str]:
    yield from _misread("The fight", old, new, but=_PARTS)
    yield from _misread("Settings", old.settings, new.settings)
    before = {one.id: one for one in old.everything}
    altered = [one for one in new.everything if one is not before.get(one.id)]
    for one in altered:
        yield from _misread(one.name, before.get(one.id), one)
    same_cast = len(before) == len(new.everything) and all(
        one.id in before and one.name == before[one.id].name for one in altered
    )
    if same_cast and new.settings is old.settings:
        new = changed(new, combatants=tuple(who for who in new.combatants if who is not before[who.id]))
    site_has_changed = (old.zones, old.devices, old.timers) != (new.zones, new.devices, new.timers)
    if site_has_changed:
        known = {*map(id, (*old.zones, *old.devices))}
        for part in (one for one in (*new.zones, *new.devices) if id(one) not in known):
            yield from _misread(getattr(part, "name", ""), None, part)
    yield from problems(new, site=site_has_changed)


def _misread(name: str, old: object, new: object, but: tuple[str, ...] = ()) -> Iterator[str]:
    kinds = fields(type(new))
    for field in fields_changed(old, new) if type(old) is type(new) else kinds:
        if field in but:
            continue
        reader, value = Reader(), getattr(new, field)
        again = reader.read(kinds[field], _as_written(value, getattr(old, field, None)), f"{name}, {field}")
        if reader.problems or again != value:
            yield from reader.problems or [f"{name}, {field}: {shown(value)} would come back as {shown(again)}."]


def _as_written(value: object, before: object) -> object:
    """A record that was in a list before has been read back already."""
    if isinstance(value, tuple) and isinstance(before, tuple):
        return [item if has(type(item)) and item in before else plain(item) for item in value]
    return None if value is None else plain(value)
