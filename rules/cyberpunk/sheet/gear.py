"""What a Cyberpunk character wears, carries, hides behind and drives."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.damage_codes import damage_code, parse_damage
from firefight.rules.cyberpunk.sheet.locations import LIMBS, LOCATIONS, area_named, location_named, locations_in
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.house import house
from firefight.rules.fight.weapons import BaseWeapon
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import Count, Key, Modifier, Name, OwnNumbers, OwnTags, RatedOn, Rating, between
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.relevance import Conditions, among, has, when
from firefight.rules.schema.spans import in_span
from firefight.rules.schema.words import joined, key, listed


def _limb(word: str) -> str:
    if (limb := location_named(word)) not in LIMBS:
        raise Refusal(f'The {limb} is not a limb. Name an arm or a leg, such as "left arm".')
    return limb


Skill = Annotated[Name, lambda word: tables.skill_name(word) or key(word)]
Location = Annotated[Name, location_named]
Limb = Annotated[Name, _limb]
Sp = Annotated[int, between(0, 999)]
BLAST_RADIUS = 5
_BY_HAND = among("skill", *tables.MELEE_SKILLS)
Gas = Literal["tear", "nausea", "sleep", "poison"]
Weight = Literal["very-light", "person", "motorcycle", "car", "truck", "ground"]


@frozen(kw_only=True, slots=False)
class Armor:
    SHELF: ClassVar = "armor"
    FIRST: ClassVar[tuple[str, ...]] = ("name", "sp", "covers", "ev", "hard")
    ALIASES: ClassVar = {"locations": "covers", "location": "covers", "encumbrance": "ev"}

    name: Annotated[Name, "What it is"] = "Armor"
    sp: Annotated[Sp, "Stopping power when new"]
    covers: Annotated[tuple[Annotated[str, area_named], ...], "head, body, arms, legs, left arm, or all"] = ("body",)
    ev: Annotated[Rating, "Encumbrance, taken from REF"] = 0
    hard: Annotated[bool, "Hard armor resists blades"] = False
    skinweave: Annotated[bool, "Under the skin: not a layer for encumbrance"] = False
    tags: OwnTags = ()
    numbers: OwnNumbers = field(factory=dict)
    wear: Mapping[Location, Sp] = field(factory=dict)

    def protects(self, location: str) -> bool:
        return location in locations_in(self.covers)

    def sp_at(self, location: str) -> int:
        return max(0, self.sp - self.wear.get(location, 0)) if self.protects(location) else 0

    @property
    def protection(self) -> str:
        least = min(map(self.sp_at, locations_in(self.covers)), default=self.sp)
        sp = f"SP {self.sp}" if least == self.sp else f"SP {self.sp}, worn to {least}"
        return joined(sp, listed(self.covers), self.ev > 0 and f"EV {self.ev}")

    @property
    def under_skin(self) -> bool:
        return self.skinweave or "skinweave" in key(self.name).replace("_", "")


@frozen(kw_only=True)
class Cover:
    SHORT: ClassVar = "sp"
    NAMED: ClassVar = {"wooden-door": 5, "car-door": 10, "steel-door": 20, "brick-wall": 25, "engine-block": 35}

    sp: Annotated[Sp, "Its stopping power"]
    covers: Annotated[tuple[Annotated[str, area_named], ...], "What it hides, such as: legs, body"] = ("all",)

    def hides(self, location: str) -> bool:
        return location in locations_in(self.covers)

    def sp_at(self, location: str) -> int:
        return self.sp if self.hides(location) else 0

    def __str__(self) -> str:
        return f"cover {self.sp}" + (f" ({', '.join(self.covers)})" if self.covers != ("all",) else "")


@frozen(kw_only=True, slots=False)
class Weapon(BaseWeapon):
    FIRST: ClassVar[tuple[str, ...]] = ("name", "damage", "skill", "accuracy", "shots", "rof", "range", "modifiers")
    FIRST_IF: ClassVar[Conditions] = {"edged": _BY_HAND, "radius": has("area")}
    ONLY_IF: ClassVar[Conditions] = {
        **when(has("area"), "radius", "weight", "gas"),
        **when(has("shots"), "loaded", "clips"),
        **when(
            lambda data: not _BY_HAND(data),
            "shots",
            "rof",
            "range",
            "ammo",
            "recoil",
            "compensation",
            "silenced",
            "reliability",
        ),
    }
    ALIASES: ClassVar = {
        "wa": "accuracy",
        "rate": "rof",
        "dmg": "damage",
        "clip": "shots",
        "ammunition": "ammo",
        "rel": "reliability",
    }

    damage: Annotated[str, damage_code, "Such as 2d6+3, 4d6/3d6/2d6 or Stun-2"]
    skill: Annotated[Skill, "The skill that attacks with it"] = "handgun"
    accuracy: Annotated[Modifier, "Added to the attack"] = 0
    rof: Annotated[Count | None, "Rate of fire: the most bullets in one action"] = None
    range: Annotated[Count | None, "Long range, in metres"] = None
    recoil: Annotated[
        Literal["very-light", "light", "normal", "medium", "heavy", "very-heavy"],
        "Very light halves recoil and very heavy doubles it",
    ] = "normal"
    compensation: Annotated[Rating, "Points of recoil that it cancels"] = 0
    edged: Annotated[bool, "Halves soft armor"] = False
    area: Annotated[bool, "A grenade or the like: one damage roll for each target"] = False
    radius: Annotated[Count, "Of an area weapon, in metres"] = BLAST_RADIUS
    weight: Annotated[Count, "In kg. Each past the first takes 10 m off a throw"] = 1
    gas: Annotated[Gas | None, "It makes a cloud. Only poison uses its damage"] = None
    fire: Annotated[bool, "It sets its victims alight"] = False
    reliability: Annotated[Literal["very-reliable", "standard", "unreliable"], "How easily it jams, by the book"] = (
        "standard"
    )
    jammed: bool = False
    jam_rounds: Count = 0
    """The rounds of work that the jam still needs, if more than one."""
    broken: bool = False

    @property
    def is_blast(self) -> bool:
        return self.area

    @property
    def is_thrown(self) -> bool:
        return self.area and not self.range

    @property
    def trouble(self) -> str:
        return "broken" if self.broken else "dropped" if self.dropped else "jammed" if self.jammed else ""

    @property
    def automatic(self) -> bool:
        return (self.rof or 0) > 2

    @property
    def shotgun(self) -> bool:
        return len(parse_damage(self.damage).by_range) > 1

    @property
    def load(self) -> str:
        """The ammunition in it, which a code such as `3d6 AP` may give."""
        return "ap" if self.ammo == "standard" and parse_damage(self.damage).armor_piercing else self.ammo


PUNCH = Weapon(name="Punch", skill="brawling", damage="1d6/2")
KICK = Weapon(name="Kick", skill="brawling", damage="1d6")


@frozen(kw_only=True)
class Deck:
    rating: Annotated[Rating, "Added to every task"] = 0
    speed: Annotated[Modifier, "Added to initiative while jacked in"] = 0
    programs: Annotated[Mapping[Key, Rating], RatedOn("program"), "Each with its rating"] = field(factory=dict)


@frozen(kw_only=True)
class Vehicle:
    FIRST: ClassVar[tuple[str, ...]] = ("sp", "sdp", "handling", "weight", "skill", "safe_speed")

    sp: Annotated[Sp, "Its armor, which is also its occupants' cover"] = 0
    sdp: Annotated[int, between(1, limits.NUMBER), "The damage that wrecks it"]
    handling: Annotated[Modifier, "Added to control rolls"] = 0
    weight: Annotated[Weight, "What it counts as in a crash"] = "car"
    skill: Annotated[Skill, "Such as driving, motorcycle or pilot"] = "driving"
    safe_speed: Annotated[int, between(1, limits.NUMBER), "In mph"] = 50
    top_speed: Annotated[Count | None, "In mph, if not twice the safe speed"] = None
    speed: Annotated[Count, "How fast it is going, in mph"] = 0
    aircraft: Annotated[bool, "It drops where a car would slide"] = False
    driven: bool = False
    """Its driver has spent an action on it in this round."""


def encumbrance(who: Combatant, armor: Sequence[Armor]) -> int:
    """The pieces' own EV; and on the most layered location, 1 for a second layer and 2 more for a third."""
    if len(armor) == 1 and not who.settings.formulas:
        return armor[0].ev
    worn, ev = [piece for piece in armor if piece.sp and not piece.under_skin], sum(piece.ev for piece in armor)
    layers = (
        max(sum(piece.protects(location) for piece in worn) for location in LOCATIONS) if len(worn) > 1 else len(worn)
    )
    return house(who, "encumbrance", ev + in_span(tables.LAYER_ENCUMBRANCE, layers), ev=ev, layers=layers)
