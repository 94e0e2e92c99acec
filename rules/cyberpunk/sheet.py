"""A Cyberpunk character sheet and its gear, and a system's sheet."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from firefight.rules.cyberpunk import tables
from firefight.rules.cyberpunk.codes import damage_code, parse_damage
from firefight.rules.cyberpunk.locations import AREAS, LIMBS, area_named, location_named
from firefight.rules.cyberpunk.settings import CyberpunkSettings
from firefight.rules.engine.scene import Scene
from firefight.rules.fight.effects import stat_changes
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.report import total
from firefight.rules.fight.systems import System
from firefight.rules.fight.weapons import BaseWeapon, in_hand
from firefight.rules.schema.annotations import Blank, Count, Key, Modifier, Name, RatedOn, Rating, between
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key, quoted, suggestion


def _stat(word: str) -> str:
    if stat := tables.stat_name(word):
        return stat
    raise Refusal(f"{quoted(word)} is not a Cyberpunk stat. {suggestion(word, tables.STATS)}")


def _limb(word: str) -> str:
    if (limb := location_named(word)) not in LIMBS:
        raise Refusal(f'The {limb} is not a limb. Name an arm or a leg, such as "left arm".')
    return limb


Skill = Annotated[Name, lambda word: tables.skill_name(word) or key(word)]
Location = Annotated[Name, location_named]
Limb = Annotated[Name, _limb]
Sp = Annotated[int, between(0, 999)]
Save = Literal["death", "stun"]
BLAST_RADIUS = 5
Stance = Literal["aware", "active", "unaware"]


@frozen(kw_only=True)
class Armor:
    SHELF: ClassVar = "armor"
    ALIASES: ClassVar = {"locations": "covers", "location": "covers", "encumbrance": "ev"}

    name: Annotated[Name, "What it is"] = "Armor"
    sp: Annotated[Sp, "Stopping power when new"]
    covers: Annotated[tuple[Annotated[str, area_named], ...], "head, body, arms, legs, left arm, or all"] = ("body",)
    ev: Annotated[Rating, "Encumbrance, taken from REF"] = 0
    hard: Annotated[bool, "Hard armor resists blades"] = False
    skinweave: Annotated[bool, "Under the skin: not a layer for encumbrance"] = False
    wear: Mapping[Location, Sp] = field(factory=dict)

    def protects(self, location: str) -> bool:
        return any(location in AREAS[area] for area in self.covers)

    def sp_at(self, location: str) -> int:
        return max(0, self.sp - self.wear.get(location, 0)) if self.protects(location) else 0

    @property
    def under_skin(self) -> bool:
        return self.skinweave or "skinweave" in key(self.name).replace("_", "")


@frozen(kw_only=True)
class Cover:
    SHORT: ClassVar = "sp"

    sp: Annotated[Sp, "Its stopping power"]
    covers: Annotated[tuple[Annotated[str, area_named], ...], "What it hides, such as: legs, body"] = ("all",)

    def hides(self, location: str) -> bool:
        return any(location in AREAS[area] for area in self.covers)

    def sp_at(self, location: str) -> int:
        return self.sp if self.hides(location) else 0

    def __str__(self) -> str:
        return f"cover {self.sp}" + f" ({', '.join(self.covers)})" * (self.covers != ("all",))


@frozen(kw_only=True)
class Weapon(BaseWeapon):
    ALIASES: ClassVar = {"wa": "accuracy", "rate": "rof", "dmg": "damage", "clip": "shots", "ammunition": "ammo"}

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
    jammed: bool = False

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
class Sheet(Combatant):
    ALIASES: ClassVar = {**Combatant.ALIASES, "cyberlimb": "cyberlimbs", "lost_limb": "lost_limbs"}
    THIS_FIGHT: ClassVar = (*Combatant.THIS_FIGHT, "owes", "fast_draw", "cover")
    THIS_LIFE: ClassVar = (*Combatant.THIS_LIFE, "lost_limbs")
    UNREMARKED: ClassVar = (*Combatant.UNREMARKED, "owes")

    stats: Annotated[Mapping[Annotated[str, _stat], Rating], "REF and BODY at least, such as: ref 8, body 6, int 7"]
    skills: Annotated[Mapping[Skill, Rating], "Such as: handgun 5, dodge 3, combat sense 2"] = field(factory=dict)
    weapons: Annotated[tuple[Weapon, ...], "The first is the one in hand"] = ()
    armor: Annotated[tuple[Armor, ...], "Innermost first"] = ()
    deck: Annotated[Deck | None, "A cyberdeck"] = None
    initiative_bonus: Annotated[Modifier, "From speedware and the like"] = 0
    martial_arts: Annotated[Mapping[Skill, Modifier], "Each art's own bonus to hit and to defend"] = field(factory=dict)
    defense: Annotated[Stance, "How they defend unless told otherwise"] = "aware"
    cyberlimbs: Annotated[Mapping[Limb, Count], Blank(0), "Such as: right arm. A number is the damage taken"] = field(
        factory=dict
    )
    lost_limbs: Annotated[tuple[Limb, ...], "Destroyed limbs. A cyberlimb takes the place of one"] = ()
    cover: Annotated[Cover | None, "What they are behind, until they move"] = None
    sp: Mapping[Location, Sp] = field(factory=dict)
    """Set by the GM, in place of what the layers give."""
    luck_spent: Count = 0
    stunned: bool = False
    stabilized: bool = False
    owes: tuple[Save, ...] = ()
    fast_draw: Literal["declared", "this-round"] | None = None

    @property
    def down(self) -> bool:
        return self.dead or self.stunned or self.left is not None

    @property
    def missing_limbs(self) -> list[str]:
        return [limb for limb in self.lost_limbs if limb not in self.cyberlimbs]

    def boosted(self, stat: str) -> int:
        """With drugs and boosters, and before encumbrance and pain."""
        return max(0, self.stat(stat) + total(stat_changes(self.effects, stat)))

    @property
    def btm(self) -> int:
        return tables.look_up(tables.BTM, self.boosted("body"))

    @property
    def luck(self) -> int:
        return max(0, self.stats.get("luck", 0) - self.luck_spent)

    @property
    def arsenal(self) -> tuple[Weapon, ...]:
        """Everyone can punch and kick."""
        owned = {key(weapon.name) for weapon in self.weapons}
        return (*self.weapons, *(blow for blow in (PUNCH, KICK) if key(blow.name) not in owned))

    def weapon(self, name: str = "") -> Weapon:
        return next((weapon for weapon in self.arsenal if weapon.name == name), in_hand(self, self.arsenal))

    def is_martial_art(self, skill: str) -> bool:
        return skill in tables.MARTIAL_ARTS or skill in self.martial_arts or skill.startswith("martial_art")

    def is_melee(self, weapon: Weapon) -> bool:
        return weapon.skill in tables.MELEE_SKILLS or self.is_martial_art(weapon.skill)


@frozen(kw_only=True)
class Mainframe(System):
    STANCES: ClassVar = ("unaware", "aware", "active")

    int: Annotated[Rating, "Three times its CPUs; from 12 it is an AI"]
    skill: Annotated[Rating, "Added once it is aware"] = 0
    bonus: Annotated[Modifier, "Added when it defends actively"] = 0

    def rating_text(self) -> str:
        return f"INT {self.int}" + (f"+{self.skill}" if self.skill else "")


CyberpunkScene = Scene[Sheet, Mainframe, CyberpunkSettings]
