"""Reversible changes between two states. Undo applies these and never replays a rule.

A change is `{at = "combatant.rook-1.wounds", old = 3, new = 7}`. A side that is left out means the default,
or that the thing is not there. Combatants and systems are named by id.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from attrs import evolve

from firefight.rules.engine.consistency import checked
from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.fight.encounter import SECTIONS, Combatant, Encounter
from firefight.rules.fight.placing import with_site_applied
from firefight.rules.fight.references import linked
from firefight.rules.fight.roster import enlist, install
from firefight.rules.fight.site import Device, Zone
from firefight.rules.loading import settings_as_saved
from firefight.rules.schema.annotations import defaults, fields
from firefight.rules.schema.documents import Document, fields_changed, plain, plain_fields
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import read
from firefight.rules.schema.values import changed

Change = Document
_PARTS = ("settings", *SECTIONS.values())


class Mismatch(Refusal):
    """The state is not what a change was recorded against."""


def between(old: Encounter, new: Encounter) -> list[Change]:
    changes = list(_differences("fight", *_both_sides(old, new, but=_PARTS)))
    if old.settings is not new.settings:
        changes += _differences("fight.settings", *(settings_as_saved(state.settings) for state in (old, new)))
    for section, field in SECTIONS.items():
        if getattr(old, field) is getattr(new, field):
            continue
        before, after = ({one.id: one for one in getattr(state, field)} for state in (old, new))
        for one_id in {**before, **after}:
            if before.get(one_id) is not after.get(one_id):
                changes += _differences(f"{section}.{one_id}", *_both_sides(before.get(one_id), after.get(one_id)))
        changes += _differences(f"order.{section}", " ".join(before), " ".join(after))
    return changes


def _both_sides(old: object, new: object, but: Collection[str] = ()) -> list[Document | None]:
    """Two records as plain data, without the fields that they share."""
    if old is None or new is None:
        return [None if one is None else plain(one) for one in (old, new)]
    names = [name for name in fields_changed(old, new) if name not in but]
    return [plain_fields(one, names) for one in (old, new)]


def _differences(at: str, old: Any = None, new: Any = None) -> Iterator[Change]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and not any("." in name for name in (*old, *new)):
        for name in {**old, **new}:
            yield from _differences(f"{at}.{name}", old.get(name), new.get(name))
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new) and isinstance(old[0], dict):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(f"{at}.{index}", *pair)
    else:
        yield {"at": at, **({} if old is None else {"old": old}), **({} if new is None else {"new": new})}


def applied(
    encounter: Encounter, changes: Sequence[Change], *, backward: bool = False, force: bool = False
) -> Encounter:
    """With `force`, a change is made whatever the old value, as long as its place exists."""
    game = game_of(encounter)
    records = {"system": game.system, "zone": Zone, "device": Device}
    things: dict[str, Document] = {
        section: {one.id: one for one in getattr(encounter, field)} for section, field in SECTIONS.items()
    }
    order = {section: " ".join(ones) for section, ones in things.items()}
    touched: dict[tuple[str, str], set[str]] = {}
    """The fields that are changed, of the fight and of each thing in it. "" stands for the whole thing."""
    for change in changes:
        section, name, field, *_ = f"{change['at']}.".split(".")
        touched.setdefault((section, name if section in things else ""), set()).add(
            field if section in things else name
        )
    tree: Document = {"order": order, **{section: {} for section in SECTIONS}}
    top = touched.pop(("fight", ""), set())
    tree["fight"] = plain_fields(encounter, top & fields(Encounter).keys() - {*_PARTS})
    if "settings" in top:
        tree["fight"]["settings"] = settings_as_saved(encounter.settings)
    for (section, one_id), names in touched.items():
        if one := things.get(section, {}).get(one_id):
            tree[section][one_id] = plain_fields(one, names) if names <= fields(type(one)).keys() else plain(one)
    for change in changes:
        old, new = (change.get(side) for side in (("new", "old") if backward else ("old", "new")))
        _patch(tree, change["at"], old, new, force=force)

    for (section, one_id), names in touched.items():
        if section not in things:
            continue
        one, data = things[section].get(one_id), tree[section].get(one_id)
        if data is None:
            things[section].pop(one_id, None)
        elif one and names <= fields(type(one)).keys():
            things[section][one_id] = changed(one, **_read_fields(type(one), names, data))
        else:
            things[section][one_id] = read(records.get(section, game.sheet), data)
    parts = _read_fields(Encounter, top - {"settings"}, tree["fight"])
    if "settings" in top:
        parts["settings"] = read(rules_of(encounter).settings, tree["fight"]["settings"])
    for section, field in SECTIONS.items():
        ids = dict.fromkeys([*order[section].split(), *things[section]])
        if (ones := tuple(things[section][one] for one in ids if one in things[section])) != getattr(encounter, field):
            parts[field] = ones
    return evolve(encounter, **parts)


def _read_fields(record: type, names: Collection[str], data: Document) -> Document:
    """A field that the data leaves out is at its default."""
    if unknown := [name for name in names if name not in fields(record) or name not in (*data, *defaults(record))]:
        raise Mismatch(f"{unknown[0]} is no longer there.")
    return {name: read(fields(record)[name], data[name]) if name in data else defaults(record)[name] for name in names}


def _patch(tree: Any, at: str, old: object, new: object, *, force: bool) -> None:
    *parents, last = at.split(".")
    try:
        for name in parents:
            tree = tree[int(name) if isinstance(tree, list) else name]
        found = tree.get(last) if isinstance(tree, dict) else tree[int(last)]
    except (LookupError, TypeError, ValueError):
        raise Mismatch(f"{at} is no longer there.") from None
    if found != old and not force:
        raise Mismatch(f"{at} is not as the history recorded it.")
    if new is None:
        tree.pop(last, None)
    else:
        tree[int(last) if isinstance(tree, list) else last] = new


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
