"""A Cyberpunk character sheet and its gear, and a system's sheet."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from firefight.rules.cyberpunk import tables
from firefight.rules.cyberpunk.gear import (
    KICK,
    PUNCH,
    Armor,
    Cover,
    Deck,
    Gas,
    Limb,
    Location,
    Skill,
    Sp,
    Vehicle,
    Weapon,
)
from firefight.rules.cyberpunk.settings import CyberpunkSettings
from firefight.rules.engine.scene import Scene
from firefight.rules.fight.effects import stat_changes
from firefight.rules.fight.encounter import Combatant, Metres
from firefight.rules.fight.report import Term, total
from firefight.rules.fight.systems import System
from firefight.rules.fight.weapons import in_hand
from firefight.rules.schema.annotations import Blank, Count, Id, Modifier, Name, Rating, TwoDeep
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key, quoted, suggestion


def _stat(word: str) -> str:
    if stat := tables.stat_name(word):
        return stat
    raise Refusal(f"{quoted(word)} is not a Cyberpunk stat. {suggestion(word, tables.STATS)}")


Save = Literal["death", "stun"]
Stance = Literal["aware", "active", "unaware"]


@frozen(kw_only=True)
class Zone:
    """Suppressive fire that is being kept up."""

    weapon: Name
    bullets: Count
    number: Count
    """What it takes to cross."""
    hits: Count = 0
    braved: tuple[Id, ...] = ()
    """Those who have rolled against it in this round."""


@frozen(kw_only=True)
class Cloud:
    gas: Gas
    damage: Name
    position: Metres | None = None
    rounds: Count = 2
    breathed: tuple[Id, ...] = ()


@frozen(kw_only=True, slots=False)
class Sheet(Combatant):
    ALIASES: ClassVar = {**Combatant.ALIASES, "cyberlimb": "cyberlimbs", "lost_limb": "lost_limbs"}
    THIS_FIGHT: ClassVar = (
        *Combatant.THIS_FIGHT,
        "owes",
        "fast_draw",
        "cover",
        "zone",
        "clouds",
        "aimed_in",
        "unjammed_in",
        "trauma_in",
    )
    SET_UP: ClassVar = (*Combatant.SET_UP, "cover")
    THIS_LIFE: ClassVar = (
        *Combatant.THIS_LIFE,
        "lost_limbs",
        "treated",
        "tended",
        "half_healed",
        "dead_for",
        "beyond_help",
    )
    ON_EVERY_SHEET: ClassVar = (*Combatant.ON_EVERY_SHEET, "initiative_bonus")
    UNREMARKED: ClassVar = (*Combatant.UNREMARKED, "owes", "aimed_in", "unjammed_in", "dead_for")

    stats: Annotated[Mapping[Annotated[str, _stat], Rating], "REF and BODY at least, such as: ref 8, body 6, int 7"] = (
        field(factory=dict)
    )
    skills: Annotated[Mapping[Skill, Rating], "Such as: handgun 5, dodge 3, combat sense 2"] = field(factory=dict)
    weapons: Annotated[tuple[Weapon, ...], "The first is the one in hand"] = ()
    armor: Annotated[tuple[Armor, ...], "Innermost first"] = ()
    deck: Annotated[Deck | None, "A cyberdeck"] = None
    initiative_bonus: Annotated[Modifier, "From speedware and the like"] = 0
    martial_arts: Annotated[
        Mapping[Skill, Modifier], TwoDeep(), "An art's bonus on every move, or on one: karate 2, judo throw 3"
    ] = field(factory=dict)
    defense: Annotated[Stance | None, "Standing choice of defense; with none it is aware, and a player is asked"] = None
    cyberlimbs: Annotated[Mapping[Limb, Count], Blank(0), "Such as: right arm. A number is the damage taken"] = field(
        factory=dict
    )
    lost_limbs: Annotated[tuple[Limb, ...], "Destroyed limbs. A cyberlimb takes the place of one"] = ()
    cover: Annotated[Cover | None, "What they are behind, until they move"] = None
    vehicle: Annotated[Vehicle | None, "If this is a vehicle, and no person"] = None
    sp: Mapping[Location, Sp] = field(factory=dict)
    """Set by the GM, in place of what the layers give."""
    luck_spent: Count = 0
    stunned: bool = False
    stabilized: bool = False
    owes: tuple[Save, ...] = ()
    fast_draw: Literal["declared", "this-round"] | None = None
    aimed_in: Count = 0
    unjammed_in: Count = 0
    """The last round in which they did so."""
    zone: Zone | None = None
    clouds: tuple[Cloud, ...] = ()
    """Of gas that they have thrown."""
    treated: Literal["first-aid", "medical-tech"] | None = None
    tended: bool = False
    """Treatment has been tried today."""
    half_healed: bool = False
    dead_for: Count = 0
    """Rounds."""
    beyond_help: bool = False
    trauma_in: Count | None = None
    """Rounds until the Trauma Team arrives."""

    @property
    def is_vehicle(self) -> bool:
        return self.vehicle is not None

    @property
    def down(self) -> bool:
        return self.dead or self.stunned or self.left is not None

    @property
    def may_recover(self) -> bool:
        return self.stunned and not (self.dead or self.left)

    @property
    def badly_hurt(self) -> bool:
        """Past Light."""
        return self.wounds > 4

    @property
    def missing_limbs(self) -> list[str]:
        return [limb for limb in self.lost_limbs if limb not in self.cyberlimbs]

    def boosted(self, stat: str) -> int:
        """With drugs and boosters, and before encumbrance and pain."""
        effects = self.effects
        return max(0, self.stat(stat) + (total(stat_changes(effects, stat)) if effects else 0))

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
        for weapon in self.weapons:
            if weapon.name == name:
                return weapon
        arsenal = self.arsenal
        return next((weapon for weapon in arsenal if weapon.name == name), None) or in_hand(self, arsenal)

    def is_martial_art(self, skill: str) -> bool:
        if skill in tables.MARTIAL_ARTS or skill.startswith("martial_art"):
            return True
        return bool(self.martial_arts) and self._lists_moves_of(skill)

    def _lists_moves_of(self, skill: str) -> bool:
        return any(name in self.martial_arts for name in (skill, *(f"{skill}_{move}" for move in tables.MOVES)))

    def art_bonus(self, skill: str, *moves: str) -> int:
        """The best that the art gives to any of these moves."""
        usual = self.martial_arts.get(skill, 0)
        return max(self.martial_arts.get(f"{skill}_{move}", usual) for move in moves) if self.martial_arts else 0

    def is_melee(self, weapon: Weapon) -> bool:
        return weapon.skill in tables.MELEE_SKILLS or self.is_martial_art(weapon.skill)


def skill_term(who: Sheet, skill: str) -> Term:
    return Term(tables.skill_label(skill), who.skills.get(skill, 0))


@frozen(kw_only=True)
class Mainframe(System):
    STANCES: ClassVar = ("unaware", "aware", "active")

    int: Annotated[Rating, "Three times its CPUs; from 12 it is an AI"]
    skill: Annotated[Rating, "Added once it is aware"] = 0
    bonus: Annotated[Modifier, "Added when it defends actively"] = 0

    def rating_text(self) -> str:
        return f"INT {self.int}" + (f"+{self.skill}" if self.skill else "")


CyberpunkScene = Scene[Sheet, Mainframe, CyberpunkSettings]
