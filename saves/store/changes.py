"""Reversible changes between two states. Undo applies these and never replays a rule.

A change is `{at = "combatant.rook-1.wounds", old = 3, new = 7}`. A side that is left out means the default,
or that the thing is not there. Combatants and systems are named by id.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from attrs import evolve, has

from firefight.rules.engine.consistency import checked
from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.fight.encounter import SECTIONS, Combatant, Encounter
from firefight.rules.fight.placing import with_site_applied
from firefight.rules.fight.references import linked
from firefight.rules.fight.roster import enlist, install
from firefight.rules.fight.site import Device, Zone
from firefight.rules.loading import settings_as_saved
from firefight.rules.schema.annotations import defaults, fields
from firefight.rules.schema.documents import Document, fields_changed, plain, written
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import read
from firefight.rules.schema.values import changed

Change = Document
_PARTS = ("settings", *SECTIONS.values())


class Mismatch(Refusal):
    """The state is not what a change was recorded against."""


def between(old: Encounter, new: Encounter) -> list[Change]:
    changes = list(_field_changes("fight", old, new, but=_PARTS))
    if old.settings is not new.settings:
        changes += _differences("fight.settings", *(settings_as_saved(state.settings) for state in (old, new)))
    for section, field in SECTIONS.items():
        if getattr(old, field) is getattr(new, field):
            continue
        before, after = ({one.id: one for one in getattr(state, field)} for state in (old, new))
        for one_id in before | after:
            if before.get(one_id) is not after.get(one_id):
                changes += _differences(f"{section}.{one_id}", before.get(one_id), after.get(one_id))
        changes += _differences(f"order.{section}", " ".join(before), " ".join(after))
    return changes


def _field_changes(at: str, old: object, new: object, but: Collection[str] = ()) -> Iterator[Change]:
    names = [name for name in fields_changed(old, new) if name not in but]
    return _differences(at, written(old, names), written(new, names))


def _differences(at: str, old: Any, new: Any) -> Iterator[Change]:
    if type(old) is type(new) and has(type(new)):
        yield from _field_changes(at, old, new) if old is not new else ()
    elif old == new:
        return
    elif isinstance(old, dict) and isinstance(new, dict) and not any("." in name for name in (*old, *new)):
        for name in old | new:
            yield from _differences(f"{at}.{name}", old.get(name), new.get(name))
    elif _is_a_list_of_tables(old) and _is_a_list_of_tables(new) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(f"{at}.{index}", *pair)
    else:
        yield {"at": at} | {side: plain(value) for side, value in (("old", old), ("new", new)) if value is not None}


def _is_a_list_of_tables(value: object) -> bool:
    return isinstance(value, list | tuple) and any(isinstance(one, dict) or has(type(one)) for one in value[:1])


def applied(
    encounter: Encounter, changes: Sequence[Change], *, backward: bool = False, force: bool = False
) -> Encounter:
    """With `force`, a change is made whatever the old value, as long as its place exists."""
    touched: dict[str, dict[str, set[str]]] = {}
    """By section and id, the fields that are changed. "" stands for the whole thing."""
    for change in changes:
        section, name, field, *_ = f"{change['at']}.".split(".")
        if section == "order":
            touched.setdefault(name, {})
        else:
            touched.setdefault(section, {}).setdefault(name, set()).add(field)
    top = {*touched.pop("fight", ())}
    things = {
        one: {thing.id: thing for thing in getattr(encounter, SECTIONS[one])} for one in SECTIONS.keys() & touched
    }
    tree: Document = {"order": {section: " ".join(ones) for section, ones in things.items()}}
    tree["fight"] = written(encounter, top & fields(Encounter).keys() - {*_PARTS})
    if "settings" in top:
        tree["fight"]["settings"] = settings_as_saved(encounter.settings)
    for section, ones in things.items():
        tree[section] = {
            one_id: written(ones[one_id], names if _are_fields(ones[one_id], names) else None)
            for one_id, names in touched[section].items()
            if one_id in ones
        }
    for change in changes:
        old, new = (change.get(side) for side in (("new", "old") if backward else ("old", "new")))
        _patch(tree, change["at"], old, new, force=force)

    parts = _read_fields(Encounter, top - {"settings"}, tree["fight"])
    if "settings" in top:
        parts["settings"] = read(rules_of(encounter).settings, tree["fight"]["settings"])
    game = game_of(encounter)
    records = {"system": game.system, "zone": Zone, "device": Device}
    for section, ones in things.items():
        for one_id, names in touched[section].items():
            one, data = ones.get(one_id), tree[section].get(one_id)
            if data is None:
                ones.pop(one_id, None)
            elif one and _are_fields(one, names):
                ones[one_id] = changed(one, **_read_fields(type(one), names, data))
            else:
                ones[one_id] = read(records.get(section, game.sheet), data)
        ids = dict.fromkeys([*tree["order"][section].split(), *ones])
        parts[SECTIONS[section]] = tuple(ones[one_id] for one_id in ids if one_id in ones)
    return evolve(encounter, **parts)


def _are_fields(record: object, names: set[str]) -> bool:
    return names <= fields(type(record)).keys()


def _read_fields(record: type, names: Collection[str], data: Document) -> Document:
    """A field that the data leaves out is at its default."""
    if unknown := [name for name in names if name not in fields(record) or name not in (*data, *defaults(record))]:
        raise Mismatch(f"{unknown[0]} is no longer there.")
    return {name: read(fields(record)[name], data[name]) if name in data else defaults(record)[name] for name in names}


def _patch(tree: Any, at: str, old: object, new: object, *, force: bool) -> None:
    *parents, last = at.split(".")
    try:
        for name in parents:
            place = int(name) if isinstance(tree, list) else name
            tree[place] = _opened(tree[place])
            tree = tree[place]
        found = tree.get(last) if isinstance(tree, dict) else tree[int(last)]
    except (LookupError, TypeError, ValueError):
        raise Mismatch(f"{at} is no longer there.") from None
    if not force and old != (found if found is None else plain(found)):
        raise Mismatch(f"{at} is not as the history recorded it.")
    if new is None:
        tree.pop(last, None)
    else:
        tree[int(last) if isinstance(tree, list) else last] = new


def _opened(value: Any) -> Any:
    """A copy that can be patched. What is inside stays as it is until a change reaches it, and is not read again."""
    if isinstance(value, list | tuple):
        return list(value)
    return written(value) if has(type(value)) else dict(value)


_COUNTERS = ("fight.rolls", "fight.letters")


def transplanted(old: Encounter, new: Encounter, onto: Encounter) -> Encounter:
    """What changed from `old` to `new`, done to `onto`. After an amendment ids may differ, so names are matched."""
    known = {thing.id: thing.name for thing in old.everything}
    ids = {thing.name: thing.id for thing in onto.everything}
    moved = []
    for change in between(old, new):
        section, thing_id, *rest = change["at"].split(".")
        if section in ("fight", "absent", "zone", "device") and change["at"] not in _COUNTERS:
            moved.append(change)
        elif section in ("combatant", "system") and thing_id in known:
            if known[thing_id] not in ids:
                raise Refusal(f"It changes {known[thing_id]}, who is not in the fight any more.")
            moved.append({**change, "at": ".".join((section, str(ids[known[thing_id]]), *rest))})
    onto = applied(onto, moved, force=True)
    for thing in new.everything:
        if thing.id not in known:
            if isinstance(thing, Combatant):
                onto = enlist(onto, evolve(thing, letter=""))
            else:
                onto = install(onto, evolve(thing, id=None))
    return checked(with_site_applied(linked(onto)[0]))
