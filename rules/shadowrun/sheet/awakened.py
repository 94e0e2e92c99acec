"""Spells, foci, spirits and powers, as data."""

from typing import Annotated, ClassVar, Literal

from attrs import frozen

from firefight.rules.fight.effects import Aftereffect
from firefight.rules.schema.annotations import Count, Id, Key, Modifier, Name, Rating, Refers, between
from firefight.rules.schema.relevance import Conditions, among, when
from firefight.rules.shadowrun.sheet.gear import Level

Force = Annotated[int, between(1, 100)]
SpellKind = Literal[
    "combat", "manipulation", "boost", "armor", "distraction", "invisibility", "detection", "control", "healing"
]
Category = Literal["combat", "detection", "health", "illusion", "manipulation"]
PowerKind = Literal[
    "hardened-armor",
    "immunity",
    "vulnerability",
    "regeneration",
    "fear",
    "engulf",
    "confusion",
    "accident",
    "aura",
    "breath",
    "venom",
    "killing-hands",
    "pain-resistance",
]


@frozen(kw_only=True)
class Spell:
    SHELF: ClassVar = "spell"
    FIRST: ClassVar[tuple[str, ...]] = ("name", "force", "kind", "damage", "target", "drain", "drain_modifier")
    FIRST_IF: ClassVar[Conditions] = {"effect": among("kind", "boost")}
    ONLY_IF: ClassVar[Conditions] = {
        **when(among("kind", "combat", "manipulation"), "damage", "stun", "element"),
        "within_hour": among("kind", "healing"),
    }

    name: Annotated[Name, "What commands call it"]
    force: Annotated[int, between(1, 100), "The Force that it is known at"]
    kind: Annotated[SpellKind, "Which rule it follows"] = "combat"
    damage: Annotated[Level, "Its base damage level"] = "M"
    stun: Annotated[bool, "It does Stun damage"] = False
    target: Annotated[
        Literal["willpower", "body", "intelligence"], "Willpower for a mana spell, Body for a physical one"
    ] = "willpower"
    area: Annotated[bool, "One casting may cover several targets"] = False
    drain: Annotated[Level, "The drain's level"] = "M"
    drain_modifier: Annotated[Modifier, "Added to half the Force for the drain's target number"] = 0
    tn: Annotated[Rating | None, "Its target number, if not the usual one for its kind"] = None
    effect: Annotated[Aftereffect | None, "What it does for as long as it is sustained"] = None
    per: Annotated[Rating, "The effect counts once for each so many successes; 0 is just once"] = 0
    category: Annotated[Category | None, "For totems and foci, if not the usual one for its kind"] = None
    element: Annotated[Key | None, "Such as fire, for immunities"] = None
    within_hour: Annotated[bool, "It heals only fresh wounds, against 8 less Essence"] = False


@frozen(kw_only=True)
class Sustained:
    spell: Name
    kind: SpellKind
    targets: tuple[Id, ...] = ()
    successes: Count = 0
    locked: bool = False
    spotted_by: tuple[Id, ...] = ()
    turns: Count = 0
    """Until a healing is permanent."""
    healed: Count = 0


@frozen(kw_only=True)
class Focus:
    SHELF: ClassVar = "focus"

    name: Annotated[Name, "What it is"]
    kind: Annotated[Literal["spell", "power", "weapon", "lock"], "A lock sustains a spell with no +2"]
    rating: Annotated[Rating, "The dice that it gives"] = 1
    serves: Annotated[Key | None, "The spell, category or weapon that it is for"] = None
    spent: Count = 0


@frozen(kw_only=True)
class Power:
    SHELF: ClassVar = "power"

    name: Annotated[Name, "What commands call it"]
    kind: Annotated[PowerKind, "Which rule it follows"]
    rating: Annotated[Rating | None, "If not the creature's Essence, or for hardened armor what it wears"] = None
    damage: Annotated[Level | None, "Its level, if not the usual one"] = None
    stun: Annotated[bool | None, "Whether it does Stun damage, if not as usual"] = None
    against: Annotated[Key, "For an immunity or a vulnerability: weapons, elements, or such as fire, silver"] = (
        "weapons"
    )


@frozen(kw_only=True)
class Spirit:
    SHELF: ClassVar = "spirit"
    FIRST: ClassVar[tuple[str, ...]] = ("name", "force", "powers", "services", "summoner")

    name: Annotated[Name, "Its kind, such as fire"]
    force: Annotated[Force, "All that is not listed here equals it"] = 1
    body: Annotated[Modifier, "Added to Force"] = 0
    quickness: Annotated[Modifier, "Added to Force"] = 0
    strength: Annotated[Modifier, "Added to Force"] = 0
    reaction: Annotated[Modifier, "Added to Force"] = 0
    damage: Annotated[Level, "The level of its blow"] = "M"
    powers: Annotated[tuple[Power, ...], "What else it can do"] = ()
    services: Annotated[Count, "Those that it still owes"] = 0
    summoner: Annotated[str, Refers("name"), "By name"] = ""
    manifest: Annotated[bool, "It has a body here, and is not only astral"] = True
    fighting: bool = False
    """This fight has been paid for with a service."""
