"""What a Shadowrun character wears, carries, decks with and drives."""

import re
from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from firefight.rules.fight.weapons import BaseWeapon
from firefight.rules.schema.annotations import Count, Key, Name, OwnNumbers, OwnTags, RatedOn, Rating, between
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.relevance import Conditions, among, has, when
from firefight.rules.schema.words import key
from firefight.rules.shadowrun.sheet import tables
from firefight.rules.shadowrun.sheet.damage_codes import damage_code, parse_damage


def _bands(ends: tuple[int, ...]) -> tuple[int, ...]:
    if len(ends) not in (0, 1, len(tables.RANGES)) or list(ends) != sorted(ends):
        raise Refusal("A range is four distances that go up, such as 5, 20, 40, 60; or the last of them alone.")
    return ends


Skill = Annotated[Name, lambda word: tables.skill_name(word) or key(word)]
Level = Literal["L", "M", "S", "D"]
_BY_HAND = among("skill", *tables.MELEE_SKILLS)


@frozen(kw_only=True)
class Armor:
    SHELF: ClassVar = "armor"
    FIRST: ClassVar[tuple[str, ...]] = ("name", "ballistic", "impact")

    name: Annotated[Name, "What it is"] = "Armor"
    ballistic: Annotated[Rating, "Against bullets"]
    impact: Annotated[Rating, "Against blows, blasts and gel"] = 0
    tags: OwnTags = ()
    numbers: OwnNumbers = field(factory=dict)

    @property
    def protection(self) -> str:
        return f"{self.ballistic}/{self.impact}"


@frozen(kw_only=True, slots=False)
class Weapon(BaseWeapon):
    FIRST: ClassVar[tuple[str, ...]] = ("name", "damage", "skill", "shots", "modes", "range", "modifiers")
    FIRST_IF: ClassVar[Conditions] = {"reach": _BY_HAND}
    ONLY_IF: ClassVar[Conditions] = {
        **when(has("shots"), "loaded", "clips"),
        **when(
            lambda data: not _BY_HAND(data),
            "shots",
            "modes",
            "range",
            "ammo",
            "compensation",
            "heavy",
            "choke",
            "flight",
            "silenced",
        ),
    }
    ALIASES: ClassVar = {"dmg": "damage", "clip": "shots", "ammunition": "ammo", "mode": "modes"}

    damage: Annotated[str, damage_code, "Such as 9M, 10S Stun, (STR+2)M or 10S (-1/m)"]
    skill: Annotated[Skill, "The skill that attacks with it"] = "firearms"
    modes: Annotated[str, str.upper, "Such as SA/BF/FA; empty allows any"] = ""
    compensation: Annotated[Rating, "Points of recoil that it cancels"] = 0
    heavy: Annotated[bool, "Doubles the recoil that is left"] = False
    range: Annotated[
        tuple[Count, ...], _bands, "Metres to the end of short, medium, long and extreme range; or of extreme alone"
    ] = ()
    choke: Annotated[Annotated[int, between(2, 10)] | None, "It fires shot, which spreads every so many metres"] = None
    flight: Annotated[Literal["thrown", "aerodynamic", "launched"], "How far a grenade scatters"] = "thrown"
    anti_vehicle: Annotated[bool, "It keeps its level against vehicles"] = False
    substance: Annotated[Key | None, "Such as fire or silver, for immunities and vulnerabilities"] = None
    reach: Annotated[Rating | None, "For a melee weapon"] = None

    @property
    def is_blast(self) -> bool:
        return any(code.falloff for code in parse_damage(self.damage))

    @property
    def is_thrown(self) -> bool:
        return self.is_blast and self.flight != "launched"

    @property
    def is_burst_only(self) -> bool:
        return bool(re.search("BF|FA", self.modes)) and not re.search("SS|SA", self.modes)

    @property
    def melee(self) -> bool:
        return self.reach is not None or self.skill in tables.MELEE_SKILLS


UNARMED = Weapon(name="Unarmed", skill="unarmed_combat", damage="(STR)M Stun")


@frozen(kw_only=True)
class Deck:
    FIRST: ClassVar[tuple[str, ...]] = ("mpcp", "masking", "hardening", "response", "programs")
    ALIASES: ClassVar = {"utilities": "programs"}

    mpcp: Annotated[Rating, "Gives the Hacking Pool, with Intelligence"] = 0
    bod: Annotated[Rating | None, "Resists damage to the icon; none means the MPCP"] = None
    evasion: Annotated[Rating | None, "Against a trace; none means the MPCP"] = None
    sensor: Annotated[Rating | None, "None means the MPCP"] = None
    reality_filter: Annotated[bool, "It counts as one more point of response"] = False
    pure_neural: Annotated[bool, "So does pure neural control"] = False
    masking: Annotated[Rating, "Gives the Detection Factor, with the sleaze utility"] = 0
    hardening: Annotated[Rating, "Lowers the Power of black IC"] = 0
    response: Annotated[int, between(0, 10), "Each point is +2 Reaction and +1d6 while jacked in"] = 0
    attack_level: Annotated[Level, "The damage level of its attack utility"] = "M"
    programs: Annotated[Mapping[Key, Rating], RatedOn("program"), "Utilities and their ratings"] = field(factory=dict)


@frozen(kw_only=True)
class Vehicle:
    FIRST: ClassVar[tuple[str, ...]] = ("handling", "speed", "body", "armor", "autopilot", "drone")

    handling: Annotated[Rating, "The target number for driving it"] = 4
    speed: Annotated[Count, "Its cruising speed, in metres a turn"]
    body: Annotated[Rating, "It resists with this, and takes it off Power"]
    armor: Annotated[Rating, "Hardened"] = 0
    autopilot: Annotated[Rating, "Left alone, it has this for Reaction and skills"] = 0
    drone: Annotated[bool, "It is driven from afar"] = False
    skill: Annotated[Skill, "Such as car, bike or rotorcraft"] = "car"
    going: Annotated[Count, "Its speed now"] = 0
    terrain: Annotated[Literal["open", "normal", "tight", "restricted"], "What it is driving through"] = "normal"
    driven: bool = False
    """A complex action has been spent on driving it in this turn."""
