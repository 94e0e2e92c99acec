"""The field: one line, with everyone who is placed so many metres along it."""

from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.place import Place
from firefight.rules.schema.errors import Refusal

ARMS_LENGTH = 2
"""Within this many metres, two combatants are in melee."""


def distance(encounter: Encounter, one: Combatant, other: Combatant | Place | None) -> int | None:
    """The metres to someone or to a place, or None unless both ends are placed."""
    here, there = one.place, other.place if isinstance(other, Combatant) else other
    return here.distance_to(there) if here and there else None


def place_of(who: Combatant) -> Place:
    if who.place is None:
        raise Refusal(f'{who.name} has no place on the field. Give one with: place "{who.name}" 0')
    return who.place


def on_the_field(encounter: Encounter) -> list[Combatant]:
    placed = (who for who in encounter.combatants if who.position is not None and who.present)
    return sorted(placed, key=lambda who: who.position or 0)


def within(encounter: Encounter, place: Place, radius: float) -> list[Combatant]:
    near = [(place.distance_to(place_of(who)), who) for who in on_the_field(encounter) if not who.dead]
    return [who for metres, who in sorted(near, key=lambda pair: pair[0]) if metres <= radius]


def in_melee_with(encounter: Encounter, who: Combatant) -> list[Combatant]:
    """Friends and foes who are standing within arm's length."""
    near = [] if who.place is None else within(encounter, who.place, ARMS_LENGTH)
    return [other for other in near if other.is_person and not other.down and other.id != who.id]


def conditions_of_sight(encounter: Encounter) -> list[str]:
    """The fight's light and smoke, where they hinder."""
    light = {"normal": "", "partial": "partial light"}.get(encounter.light, encounter.light)
    smoke = {"none": "", "mist": "mist"}.get(encounter.smoke, f"{encounter.smoke} smoke")
    return [name for name in (light, smoke) if name]
