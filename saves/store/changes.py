"""Reversible changes between two states. Undo applies these and never replays a rule.

A change is `{at = "combatant.rook-1.wounds", old = 3, new = 7}`. A side that is left out means the default,
or that the thing is not there. Combatants and systems are named by id.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import evolve

from firefight.rules.engine.consistency import checked
from firefight.rules.engine.rule_set import game_of, rules_of
from firefight.rules.fight.encounter import SECTIONS, Combatant, Encounter
from firefight.rules.fight.placing import with_site_applied
from firefight.rules.fight.references import linked
from firefight.rules.fight.roster import enlist, install
from firefight.rules.fight.site import Device, Zone
from firefight.rules.loading import heading
from firefight.rules.schema.documents import Document, plain
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.reader import read

Change = Document


class Mismatch(Refusal):
    """The state is not what a change was recorded against."""


def between(old: Encounter, new: Encounter) -> list[Change]:
    changes = list(_differences("fight", heading(old), heading(new)))
    for section, field in SECTIONS.items():
        if getattr(old, field) is getattr(new, field):
            continue
        before, after = ({one.id: one for one in getattr(state, field)} for state in (old, new))
        for one_id in {**before, **after}:
            if before.get(one_id) is not after.get(one_id):
                sides = (plain(side[one_id]) if one_id in side else None for side in (before, after))
                changes += _differences(f"{section}.{one_id}", *sides)
        changes += _differences(f"order.{section}", " ".join(before), " ".join(after))
    return changes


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
    things = {section: {one.id: one for one in getattr(encounter, field)} for section, field in SECTIONS.items()}
    order = {section: " ".join(ones) for section, ones in things.items()}
    tree: Document = {"fight": heading(encounter), "order": order, **{section: {} for section in SECTIONS}}
    touched = dict.fromkeys(tuple(change["at"].split(".")[:2]) for change in changes)
    for section, one_id in touched:
        if one_id in things.get(section, ()):
            tree[section][one_id] = plain(things[section][one_id])
    for change in changes:
        old, new = (change.get(side) for side in (("new", "old") if backward else ("old", "new")))
        _patch(tree, change["at"], old, new, force=force)

    for section, one_id in touched:
        if section in things and one_id in tree[section]:
            things[section][one_id] = read(records.get(section, game.sheet), tree[section][one_id])
        elif section in things:
            things[section].pop(one_id, None)
    settings = (
        read(rules_of(encounter).settings, tree["fight"]["settings"])
        if ("fight", "settings") in touched
        else encounter.settings
    )
    lists: Document = {
        field: tuple(
            things[section][one]
            for one in dict.fromkeys([*order[section].split(), *things[section]])
            if one in things[section]
        )
        for section, field in SECTIONS.items()
    }
    top: Encounter = read(Encounter, {**tree["fight"], "settings": {}})
    unchanged = {field: old for field in lists if (old := getattr(encounter, field)) == lists[field]}
    return evolve(top, settings=settings, **lists | unchanged)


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
