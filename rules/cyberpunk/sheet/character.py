"""A Cyberpunk character sheet and its gear, and a system's sheet."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.gear import (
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
    encumbrance,
)
from firefight.rules.cyberpunk.sheet.locations import AREAS, area_named, cyberlimb_state
from firefight.rules.cyberpunk.sheet.pain import HINDERED, LEVELS, MORTAL, in_pain
from firefight.rules.cyberpunk.sheet.settings import CyberpunkSettings
from firefight.rules.cyberpunk.sheet.systems import CyberpunkIce, Mainframe
from firefight.rules.engine.scene import Scene
from firefight.rules.fight.effects import roll_terms, stat_changes
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.house import HOUSE_RULE, house_terms
from firefight.rules.fight.place import Place
from firefight.rules.fight.report import Term, nonzero, total
from firefight.rules.fight.site import Metres, ZoneName
from firefight.rules.fight.weapons import in_hand
from firefight.rules.schema.annotations import (
    ON_EVERY_SHEET,
    SET_UP,
    THIS_FIGHT,
    THIS_LIFE,
    UNREMARKED,
    Count,
    Id,
    Modifier,
    Name,
    NamesWorth,
    Rating,
    TwoDeep,
)
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.formulas import Value
from firefight.rules.schema.relevance import Conditions, among, lacks, when
from firefight.rules.schema.spans import in_span
from firefight.rules.schema.words import key, listed, quoted, suggestion


def _stat(word: str) -> str:
    if stat := tables.stat_name(word):
        return stat
    raise Refusal(f"{quoted(word)} is not a Cyberpunk stat. {suggestion(word, tables.STATS)}")


def _by_location(areas: Mapping[str, int]) -> Mapping[str, int]:
    return {location: damage for area, damage in areas.items() for location in AREAS[area]}


Save = Literal["death", "stun"]
Stance = Literal["aware", "active", "unaware"]


@frozen(kw_only=True)
class FireZone:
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
    zone: ZoneName = ""
    rounds: Count = 2
    breathed: tuple[Id, ...] = ()

    @property
    def place(self) -> Place | None:
        return None if self.position is None else Place(self.position, self.zone)


@frozen(kw_only=True, slots=False)
class Sheet(Combatant):
    FIRST_IF: ClassVar[Conditions] = {"deck": among("skills", "interface")}
    ONLY_IF: ClassVar[Conditions] = {
        **Combatant.ONLY_IF,
        **when(lacks("ice", "vehicle"), "initiative_bonus", "martial_arts", "defense", "cyberlimbs", "lost_limbs"),
    }
    ALIASES: ClassVar = {**Combatant.ALIASES, "cyberlimb": "cyberlimbs", "lost_limb": "lost_limbs"}

    stats: Annotated[Mapping[Annotated[str, _stat], Rating], "REF and BODY at least: ref 8, body 6, tech 5"] = field(
        factory=dict
    )
    skills: Annotated[Mapping[Skill, Rating], "Such as: handgun 5, dodge 3, combat sense 2"] = field(factory=dict)
    weapons: Annotated[tuple[Weapon, ...], "The first is the one in hand"] = ()
    armor: Annotated[tuple[Armor, ...], "Innermost first", ON_EVERY_SHEET] = ()
    deck: Annotated[Deck | None, "A cyberdeck"] = None
    initiative_bonus: Annotated[Modifier, "From speedware and the like", ON_EVERY_SHEET] = 0
    martial_arts: Annotated[
        Mapping[Skill, Modifier], TwoDeep(), "An art's bonus on every move, or on one: karate 2, judo throw 3"
    ] = field(factory=dict)
    defense: Annotated[Stance | None, "Standing choice of defense; with none it is aware, and a player is asked"] = None
    cyberlimbs: Annotated[
        Mapping[Annotated[Name, area_named], Count],
        _by_location,
        NamesWorth(0),
        "Such as: right arm; or all, for a full cyborg. A number is the damage taken",
    ] = field(factory=dict)
    lost_limbs: Annotated[tuple[Limb, ...], "Destroyed limbs. A cyberlimb takes the place of one", THIS_LIFE] = ()
    cover: Annotated[Cover | None, "What they are behind, until they move", SET_UP] = None
    vehicle: Annotated[Vehicle | None, "If this is a vehicle, and no person"] = None
    sp: Mapping[Location, Sp] = field(factory=dict)
    """Set by the GM, in place of what the layers give."""
    luck_spent: Count = 0
    stunned: bool = False
    stabilized: bool = False
    owes: Annotated[tuple[Save, ...], THIS_FIGHT, UNREMARKED] = ()
    fast_draw: Annotated[Literal["declared", "this-round"] | None, THIS_FIGHT] = None
    aimed_in: Annotated[Count, THIS_FIGHT, UNREMARKED] = 0
    unjammed_in: Annotated[Count, THIS_FIGHT, UNREMARKED] = 0
    """The last round in which they did so."""
    fire_zone: Annotated[FireZone | None, THIS_FIGHT] = None
    clouds: Annotated[tuple[Cloud, ...], THIS_FIGHT] = ()
    """The gas that they have thrown."""
    treated: Annotated[Literal["first-aid", "medical-tech"] | None, THIS_LIFE] = None
    tended: Annotated[bool, THIS_LIFE] = False
    """Treatment has been tried today."""
    half_healed: Annotated[bool, THIS_LIFE] = False
    dead_for: Annotated[Count, THIS_LIFE, UNREMARKED] = 0
    """Counted in rounds."""
    beyond_help: Annotated[bool, THIS_LIFE] = False
    trauma_in: Annotated[Count | None, THIS_FIGHT] = None
    """Rounds until the Trauma Team arrives."""

    ice: CyberpunkIce | None = None
    settings: CyberpunkSettings = field(default=CyberpunkSettings(), eq=False, repr=False)

    @property
    def ice_rating(self) -> int:
        """What is left of a piece of ICE, whose rating is also its boxes."""
        return max(0, self.ice.rating - self.wounds) if self.ice else 0

    @property
    def is_vehicle(self) -> bool:
        return self.vehicle is not None

    @property
    def down(self) -> bool:
        return self.dead or self.stunned or self.left is not None or (bool(self.cyberlimbs) and self.is_shut_down)

    @property
    def is_shut_down(self) -> bool:
        """A cyborg whose head or body is useless can do nothing."""
        return any(cyberlimb_state(part, self.cyberlimbs.get(part, 0)) for part in ("head", "body"))

    @property
    def speed(self) -> int:
        return self.vehicle.speed if self.vehicle else 0

    @property
    def may_recover(self) -> bool:
        """Not if their stun save is too low to roll."""
        return self.stunned and not (self.dead or self.left) and total(self.save_number("stun")) > 0

    def save_number(self, kind: Save, modifier: int = 0) -> tuple[Term, ...]:
        """What a save must not be over. It is BODY, less 1 for each row past Light, or for death past Mortal 0."""
        if kind == "stun":
            own = nonzero(Term("rows past Light", -self.row(self.wounds + self.stun)), Term("weapon", modifier))
        else:
            own = nonzero(Term("Mortal", -max(0, self.row(self.wounds) - MORTAL)), Term(HOUSE_RULE, modifier))
        return house_terms(self, "save", (*self.stat_terms("body"), *own, *roll_terms(self.effects, kind)), kind=kind)

    @property
    def badly_hurt(self) -> bool:
        """A combatant is badly hurt once their wounds are past Light."""
        return self.wounds > self.settings.boxes_per_level

    @property
    def missing_limbs(self) -> list[str]:
        return [limb for limb in self.lost_limbs if limb not in self.cyberlimbs]

    def boosted(self, stat: str) -> int:
        """Return the stat with drugs and boosters, and before encumbrance and pain."""
        effects = self.effects
        return max(0, self.stat(stat) + (total(stat_changes(effects, stat)) if effects else 0))

    def reading(self, name: str, *, as_written: bool = False) -> Value:
        match name:
            case "btm":
                return self.btm if "body" in self.stats else 0
            case "wound_level":
                return -(-self.wounds // self.settings.boxes_per_level)
            case "is_stunned":
                return self.stunned
        return super().reading(name, as_written=as_written)

    def present_stat(self, name: str) -> int:
        return total(self.stat_terms(name))

    def stat_terms(self, stat: str) -> tuple[Term, ...]:
        """A stat as it stands now. Effects come first. Armor and then pain lower REF, but never below 1."""
        base, load = self.stat(stat), encumbrance(self, self.armor) if stat == "ref" and self.armor else 0
        terms: tuple[Term, ...] = (Term(stat.upper(), base),)
        boosts = stat_changes(effects, stat) if (effects := self.effects) else ()
        if base <= 0 or load or boosts or (stat in HINDERED and self.badly_hurt):
            full = max(0, base + total(boosts))
            laden = max(1, full - load) if stat == "ref" and full else full
            hurt = min(laden, in_pain(stat, laden, self.row(self.wounds)))
            if full != base + total(boosts):  # a stat stops at 0, so only that much of the loss counts
                boosts = (Term(f"{listed([term.name for term in boosts] or ['raised'])} (stops at 0)", full - base),)
            lowered = (("armor", laden - full), ("pain", hurt - laden))
            terms = (*terms, *boosts, *[Term(name, value) for name, value in lowered if value])
        return house_terms(self, "stat", terms, stat=stat, base=base) if self.settings.formulas else terms

    @property
    def boxes(self) -> int:
        return LEVELS * self.settings.boxes_per_level

    def row(self, boxes: int) -> int:
        """How many wound levels past Light these boxes reach."""
        return min(max(0, boxes - 1) // self.settings.boxes_per_level, LEVELS - 1)

    @property
    def btm(self) -> int:
        return in_span(self.settings.btm, self.boosted("body"))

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
        return next((weapon for weapon in arsenal if weapon.name == name), None) or in_hand(self.in_hand, arsenal)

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


CyberpunkScene = Scene[Sheet, Mainframe, CyberpunkSettings]
