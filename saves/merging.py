"""Making an edit again, on a state other than the one that it was made on."""

from attrs import evolve

from firefight.rules.engine.consistency import checked
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.references import linked
from firefight.rules.fight.roster import enlist, install
from firefight.rules.schema.errors import Refusal
from firefight.saves import changes

_COUNTERS = ("fight.rolls", "fight.letters")


def transplanted(old: Encounter, new: Encounter, onto: Encounter) -> Encounter:
    """What changed from `old` to `new`, done to `onto`. After an amendment ids may differ, so names are matched."""
    known = {thing.id: thing.name for thing in old.everything}
    ids = {thing.name: thing.id for thing in onto.everything}
    moved = []
    for change in changes.between(old, new):
        section, thing_id, *rest = change["at"].split(".")
        if section in ("fight", "absent") and change["at"] not in _COUNTERS:
            moved.append(change)
        elif section in ("combatant", "system") and thing_id in known:
            if known[thing_id] not in ids:
                raise Refusal(f"It changes {known[thing_id]}, who is not in the fight any more.")
            moved.append({**change, "at": ".".join((section, str(ids[known[thing_id]]), *rest))})
    onto = changes.applied(onto, moved, force=True)
    for thing in new.everything:
        if thing.id not in known:
            if isinstance(thing, Combatant):
                onto = enlist(onto, evolve(thing, letter=""))
            else:
                onto = install(onto, evolve(thing, id=None))
    return checked(linked(onto)[0])
