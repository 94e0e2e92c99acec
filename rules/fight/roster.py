"""Putting combatants and systems into a fight, each with a name and an id of its own."""

from collections.abc import Collection, Mapping, Sequence

from attrs import evolve

from firefight.rules.fight.encounter import Combatant, Encounter, letter
from firefight.rules.fight.site import Device, Zone
from firefight.rules.fight.systems import System
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import key, listed, matching, pick


def enlist(encounter: Encounter, sheet: Combatant, count: int = 1) -> Encounter:
    """Add copies of a sheet, each with a name, a letter and an id of their own. Those that are free are kept."""
    if len(encounter.combatants) + count > limits.COMBATANTS:
        raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants. Remove some, or add fewer.")
    taken = {thing.name.casefold() for thing in encounter.everything}
    ids = {who.id for who in (*encounter.combatants, *encounter.absent)}
    letters, given_out = {who.letter for who in encounter.combatants}, encounter.letters
    grouped = any(who.group.casefold() == sheet.name.casefold() for who in encounter.combatants)
    numbered = count > 1 or grouped or sheet.name.casefold() in taken
    group = sheet.group or (sheet.name if count > 1 or grouped else "")
    number, stem, added = int(sheet.name.casefold() in taken), sheet.name[: limits.NAME - 5], []
    for _ in range(count):
        number += 1
        while f"{stem} {number}".casefold() in taken:
            number += 1
        new = changed(sheet, name=f"{stem} {number}" if numbered else sheet.name, group=group)
        while not new.letter or new.letter in letters:
            given_out += 1
            new = changed(new, letter=letter(given_out))
        if not new.id or new.id in ids:
            new = changed(new, id=_new_id(sheet.name, given_out, ids))
        letters.add(new.letter)
        ids.add(new.id)
        added.append(new)
    return evolve(encounter, combatants=(*encounter.combatants, *added), letters=given_out)


def _new_id(name: str, number: int, taken: Collection[str]) -> str:
    """An id looks like `guard-4`, so that people can read a save."""
    word = "".join(filter(str.isalnum, key(name)))[:12]
    while f"{word}-{number}" in taken:
        number += 1
    return f"{word}-{number}"


def install(encounter: Encounter, system: System) -> Encounter:
    """Add a system, under a name and an id of its own. Events that its tally has passed are spent."""
    if len(encounter.systems) >= limits.SYSTEMS:
        raise Refusal(f"A fight holds at most {limits.SYSTEMS} systems. Remove one first.")
    names = {thing.name.casefold() for thing in encounter.everything}
    ids = {other.id for other in encounter.systems}
    name, number = system.name, 1
    while name.casefold() in names or key(name) in ids:
        number += 1
        name = f"{system.name[: limits.NAME - 5]} {number}"
    fired = system.fired or tuple(sorted({event.at for event in system.events if event.at <= system.tally}))
    return evolve(encounter, systems=(*encounter.systems, evolve(system, name=name, id=key(name), fired=fired)))


def names(combatants: Sequence[Combatant]) -> str:
    return listed(who.name for who in combatants)


def among(who: Combatant, others: Sequence[Combatant]) -> str:
    """One of several, as a recap names them: `Guard x3` if others of their group are there too."""
    mates = sum(bool(who.group) and one.group == who.group and not one.secret for one in others)
    return f"{who.group} x{mates}" if mates > 1 else who.name


Subject = Sequence[Combatant] | System | Zone | Device | None
"""Combatants, a system, a zone, a device, or None for the fight itself."""
FIGHT = "fight"
"""The subject that stands for the fight itself and its settings."""


def find_combatant(encounter: Encounter, word: str) -> Combatant:
    """The word is a name, a unique prefix, or a letter such as `#C`."""
    for one in encounter.combatants:
        if one.name == word:
            return one
    if word.startswith("#") and (who := encounter.tagged(word) or encounter.combatant(word[1:])):
        return who
    by_name = {who.name: who for who in encounter.combatants}
    return by_name[pick(word, by_name, "combatant")]


def find_group(encounter: Encounter, word: str) -> tuple[Combatant, ...]:
    if word.startswith("#") and (who := encounter.tagged(word)):
        return (who,)
    return _members(encounter, word) or _side(encounter, word) or (find_combatant(encounter, word),)


def _side(encounter: Encounter, word: str) -> tuple[Combatant, ...]:
    """Those of a side who are in the fight, or else those in reserve. A word that names one combatant means them."""
    living = [who for who in encounter.combatants if who.side == word.casefold() and not (who.dead or who.is_vehicle)]
    if not living or len(matching(word, [thing.name for thing in encounter.everything])) == 1:
        return ()
    here = [who for who in living if not who.reserve and not who.is_gone]
    is_away = all(who.fixture and who.crew for who in here)  # a turret that the crew seized does not stand for them
    return tuple(living if is_away else here)


def called(encounter: Encounter, members: Sequence[Combatant]) -> str:
    """Return the name, group or side that finds these combatants again."""
    first = members[0]
    if len(members) == 1:
        return first.name
    return first.group if tuple(members) == _members(encounter, first.group) else first.side


def _members(encounter: Encounter, word: str) -> tuple[Combatant, ...]:
    """Find the group that the word or its singular names, unless a combatant or a system has that name."""
    folded = word.casefold()
    if any(thing.name.casefold() == folded for thing in encounter.everything):
        return ()
    return tuple(
        w for w in encounter.combatants if w.group and w.group.casefold() in (folded, folded.removesuffix("s"))
    )


def find_subject(encounter: Encounter, word: str) -> Subject:
    if word.startswith("#") or _members(encounter, word) or _side(encounter, word):
        return find_group(encounter, word)
    things = {thing.name: thing for thing in encounter.everything}
    if key(word) in (FIGHT, "settings") and key(word) not in map(key, things):
        return None
    site: dict[str, Zone | Device] = {one.name: one for one in encounter.zones}
    site |= {one.name: one for one in encounter.devices}
    if key(word) not in map(key, things) and (key(word) in map(key, site) or not matching(word, [*things])):
        return site[pick(word, site if matching(word, [*site]) else {**things, **site}, "combatant or system")]
    thing = things[pick(word, things, "combatant or system")]
    return thing if isinstance(thing, System) else (thing,)


def namesake(encounter: Encounter, sheet: Mapping[str, object]) -> Combatant | None:
    """Find the combatant that a sheet would duplicate. A sheet with a count above 1 duplicates nobody."""
    name = key(str(sheet["name"])) if sheet.get("count", 1) == 1 else None
    alike = (who for who in encounter.combatants if not who.ice and who.is_vehicle == ("vehicle" in sheet))
    return next((who for who in alike if key(who.name) == name), None)


def _is_a_threat(who: Combatant) -> bool:
    """An opponent who could harm the crew now: in the street, or in a system."""
    is_harmless = who.crew or who.down or who.reserve or who.has("hostage")
    return not is_harmless and bool(who.is_standing or (who.jacked_in and who.takes_turns))


def is_won(encounter: Encounter) -> bool:
    """There were opponents, and none of them is a threat now."""
    everyone = encounter.combatants
    return not any(map(_is_a_threat, everyone)) and any(who.down and not who.crew for who in everyone)


def is_over(encounter: Encounter) -> bool:
    """The fight is won, and this is no mere lull: nobody may get up, and no wave is counting down."""
    if not is_won(encounter) or any(timer.reserve for timer in encounter.timers):
        return False
    return not any(who.may_recover and not who.crew for who in encounter.combatants)


NOT_THE_FIGHT = "That cannot be done to the fight itself. Name a combatant, a group or a system."


def characters(encounter: Encounter) -> list[Combatant]:
    """Those of the crew who have a player of their own."""
    crew = [who for who in encounter.combatants if who.crew and who.is_person and not who.fixture]
    return [who for who in crew if not any(map(who.serves, crew))]


def played_with(encounter: Encounter, who: Combatant) -> list[Combatant]:
    """A character, and then the crew's vehicles and spirits that they command."""
    return [who, *(one for one in encounter.combatants if one.crew and not one.secret and one.serves(who))]


def names_besides_combatants(encounter: Encounter) -> list[str]:
    return [one.name for things in (encounter.systems, encounter.devices, encounter.zones) for one in things]


def is_half_down(encounter: Encounter, side: str) -> bool:
    people = [who for who in encounter.combatants if who.side == side and who.is_person and not who.reserve]
    return 2 * sum(who.down for who in people) >= len(people) > 0
