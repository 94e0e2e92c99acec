"""The field: one line, with everyone who is placed so many metres along it."""

from firefight.rules.fight.encounter import Combatant, Encounter

ARMS_LENGTH = 2
"""Within this many metres, two combatants are in melee."""


def distance(one: Combatant, other: Combatant) -> int | None:
    """None unless both are placed."""
    return None if one.position is None or other.position is None else abs(one.position - other.position)


def on_the_field(encounter: Encounter) -> list[Combatant]:
    """From one end to the other."""
    placed = (who for who in encounter.combatants if who.position is not None and who.present)
    return sorted(placed, key=lambda who: who.position or 0)


def within(encounter: Encounter, place: int, radius: float) -> list[Combatant]:
    """The living around a place, nearest first."""
    near = [(abs((who.position or 0) - place), who) for who in on_the_field(encounter) if not who.dead]
    return [who for metres, who in sorted(near, key=lambda pair: pair[0]) if metres <= radius]


def in_melee_with(encounter: Encounter, who: Combatant) -> list[Combatant]:
    """Friends and foes who are standing within arm's length."""
    near = [] if who.position is None else within(encounter, who.position, ARMS_LENGTH)
    return [other for other in near if other.is_person and not other.down and other.id != who.id]


def conditions_of_sight(encounter: Encounter) -> list[str]:
    """The fight's light and smoke, where they hinder."""
    light = {"normal": "", "partial": "partial light"}.get(encounter.light, encounter.light)
    smoke = {"none": "", "mist": "mist"}.get(encounter.smoke, f"{encounter.smoke} smoke")
    return [name for name in (light, smoke) if name]
