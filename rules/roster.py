"""Putting combatants and systems into a fight, each with a name and an id of its own."""

from collections.abc import Sequence

from attrs import evolve

from firefight.rules import limits
from firefight.rules.encounter import Combatant, Encounter, letter
from firefight.rules.errors import Refusal
from firefight.rules.scene import AnyScene
from firefight.rules.systems import System
from firefight.rules.timeline import join
from firefight.rules.words import key, listed


def enlist(encounter: Encounter, sheet: Combatant, count: int = 1) -> Encounter:
    """Add copies of a sheet, each with a name and a letter of their own."""
    if len(encounter.combatants) + count > limits.COMBATANTS:
        raise Refusal(f"A fight holds at most {limits.COMBATANTS} combatants. Remove some, or add fewer.")
    taken = {thing.name.casefold() for thing in encounter.everything}
    ids = {who.id for who in encounter.combatants}
    grouped = any(who.group.casefold() == sheet.name.casefold() for who in encounter.combatants)
    numbered = count > 1 or grouped or sheet.name.casefold() in taken
    group = sheet.group or (sheet.name if count > 1 or grouped else "")
    number, letters, added = int(sheet.name.casefold() in taken), encounter.letters, []
    stem = sheet.name[: limits.NAME - 5]
    for _ in range(count):
        number, letters = number + 1, letters + 1
        while f"{stem} {number}".casefold() in taken:
            number += 1
        while letter(letters) in ids:
            letters += 1
        added.append(
            evolve(sheet, name=f"{stem} {number}" if numbered else sheet.name, id=letter(letters), group=group)
        )
    return evolve(encounter, combatants=(*encounter.combatants, *added), letters=letters)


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


def arrive(scene: AnyScene, sheet: Combatant, count: int = 1, initiative: int | None = None) -> list[Combatant]:
    scene.encounter = enlist(scene.encounter, sheet, count)
    newcomers = list(scene.combatants[-count:])
    join(scene, newcomers, initiative)
    return newcomers


def bring_in(scene: AnyScene, reserves: Sequence[Combatant], initiative: int | None = None) -> None:
    for who in reserves:
        scene.change(who, reserve=False)
    join(scene, reserves, initiative)
    tell_of(scene, reserves)


def tell_of(scene: AnyScene, newcomers: Sequence[Combatant]) -> None:
    for who in newcomers:
        scene.tell(f"{who.name} joins the fight", who)


def names(combatants: Sequence[Combatant]) -> str:
    return listed(who.name for who in combatants)
