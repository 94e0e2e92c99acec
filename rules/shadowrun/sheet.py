"""A Shadowrun character sheet, its gear, hosts, and the house-rule settings."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from firefight.rules.engine.scene import Scene
from firefight.rules.fight.effects import armor_terms, stat_changes
from firefight.rules.fight.encounter import Combatant, Settings
from firefight.rules.fight.report import total
from firefight.rules.fight.systems import System
from firefight.rules.fight.weapons import BaseWeapon, in_hand
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import Count, Key, Modifier, Name, RatedOn, Rating, between
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key, quoted, suggestion
from firefight.rules.shadowrun import tables
from firefight.rules.shadowrun.damage_codes import damage_code

MONITOR = 10


def _stat(word: str) -> str:
    if stat := tables.stat_name(word):
        return stat
    raise Refusal(f"{quoted(word)} is not a Shadowrun attribute. {suggestion(word, tables.STATS)}")


def _attributes(stats: Mapping[str, float]) -> Mapping[str, float]:
    """Essence alone may have a fraction."""
    for name, value in stats.items():
        if not 0 <= value <= limits.RATING:
            raise Refusal(f"{name} is {value:g}. Write a number from 0 to {limits.RATING}.")
        if name != "essence" and value != int(value):
            raise Refusal(f"{name} is {value}. Write a whole number.")
    return {name: int(value) if value == int(value) else value for name, value in stats.items()}


def _bands(ends: tuple[int, ...]) -> tuple[int, ...]:
    if len(ends) not in (0, 1, len(tables.RANGES)) or list(ends) != sorted(ends):
        raise Refusal("A range is four distances that go up, such as 5, 20, 40, 60; or the last of them alone.")
    return ends


Skill = Annotated[Name, lambda word: tables.skill_name(word) or key(word)]
Level = Literal["L", "M", "S", "D"]
Fallback = Literal["ask", "roll", "karma", "none"]


@frozen(kw_only=True)
class Armor:
    SHELF: ClassVar = "armor"

    name: Annotated[Name, "What it is"] = "Armor"
    ballistic: Annotated[Rating, "Against bullets"]
    impact: Annotated[Rating, "Against blows, blasts and gel"] = 0


@frozen(kw_only=True)
class Weapon(BaseWeapon):
    ALIASES: ClassVar = {"dmg": "damage", "clip": "shots", "ammunition": "ammo", "mode": "modes"}

    damage: Annotated[str, damage_code, "Such as 9M, 10S Stun, (STR+2)M or 10S (-1/m)"]
    skill: Annotated[Skill, "The skill that attacks with it"] = "firearms"
    modes: Annotated[str, str.upper, "Such as SA/BF/FA; empty allows any"] = ""
    compensation: Annotated[Rating, "Points of recoil that it cancels"] = 0
    heavy: Annotated[bool, "Doubles the recoil that is left"] = False
    range: Annotated[
        tuple[Count, ...], _bands, "Metres to the end of short, medium, long and extreme range; or of extreme alone"
    ] = ()
    reach: Annotated[Rating | None, "For a melee weapon"] = None

    @property
    def melee(self) -> bool:
        return self.reach is not None or self.skill in tables.MELEE_SKILLS


UNARMED = Weapon(name="Unarmed", skill="unarmed_combat", damage="(STR)M Stun")


@frozen(kw_only=True)
class Spell:
    SHELF: ClassVar = "spell"

    name: Annotated[Name, "What commands call it"]
    force: Annotated[int, between(1, 100), "The Force that it is known at"]
    damage: Annotated[Level, "Its base damage level"] = "M"
    stun: Annotated[bool, "It does Stun damage"] = False
    target: Annotated[Literal["willpower", "body"], "Willpower for a mana spell, Body for a physical one"] = "willpower"
    area: Annotated[bool, "One casting may cover several targets"] = False
    drain: Annotated[Level, "The drain's level"] = "M"
    drain_modifier: Annotated[Modifier, "Added to half the Force for the drain's target number"] = 0


@frozen(kw_only=True)
class Deck:
    ALIASES: ClassVar = {"utilities": "programs"}

    mpcp: Annotated[Rating, "Gives the Hacking Pool, with Intelligence"] = 0
    bod: Annotated[Rating | None, "Resists damage to the icon; none means the MPCP"] = None
    masking: Annotated[Rating, "Gives the Detection Factor, with the sleaze utility"] = 0
    hardening: Annotated[Rating, "Lowers the Power of black IC"] = 0
    response: Annotated[int, between(0, 10), "Each point is +2 Reaction and +1d6 while jacked in"] = 0
    attack_level: Annotated[Level, "The damage level of its attack utility"] = "M"
    programs: Annotated[Mapping[Key, Rating], RatedOn("program"), "Utilities and their ratings"] = field(factory=dict)


@frozen(kw_only=True)
class Sheet(Combatant):
    ALIASES: ClassVar = {**Combatant.ALIASES, "physical": "wounds", "karma_pool": "karma", "spell": "spells"}
    THIS_FIGHT: ClassVar = (*Combatant.THIS_FIGHT, "spent", "shots_fired", "rounds_fired", "icon", "cover")

    stats: Annotated[
        Mapping[Annotated[str, _stat], float],
        _attributes,
        "Such as: body 4, quickness 4, strength 3, intelligence 3, willpower 3",
    ]  # type: ignore[assignment]
    skills: Annotated[Mapping[Skill, Rating], "Such as: firearms 5, unarmed combat 3"] = field(factory=dict)
    weapons: Annotated[tuple[Weapon, ...], "The first is the one in hand"] = ()
    armor: Annotated[tuple[Armor, ...], "Only the best counts"] = ()
    spells: Annotated[tuple[Spell, ...], "Combat spells"] = ()
    deck: Annotated[Deck | None, "A cyberdeck"] = None
    reaction: Annotated[Rating | None, "If not (Quickness + Intelligence) / 2"] = None
    initiative_dice: Annotated[int, between(0, 20), "How many d6 are added to Reaction"] = 1
    combat_pool: Annotated[Rating | None, "If not (Quickness + Intelligence + Willpower) / 2"] = None
    magic_pool: Annotated[Rating | None, "If not equal to Sorcery"] = None
    hacking_pool: Annotated[Rating | None, "If not (Intelligence + MPCP) / 3"] = None
    karma: Annotated[Count, "Karma points to spend"] = 0
    attack_pool: Annotated[Rating, "Standing choice: pool dice put into each attack"] = 0
    resist_pool: Annotated[Rating, "Standing choice: pool dice put into each resistance"] = 0
    fallback: Annotated[Fallback, "Standing choice after a failed test; ask offers it to the crew only"] = "ask"
    run: Annotated[Rating, "A run is this many times Quickness: 2 for dwarfs and trolls"] = 3
    cover: Annotated[Literal["partial"] | None, "Their cover, until they move"] = None
    karma_lent: Count = 0
    """Spent on rerolls, and so due back with the next encounter."""
    spent: Mapping[Annotated[Literal["combat", "magic", "hacking"], str], Count] = field(factory=dict)
    shots_fired: Count = 0
    rounds_fired: Count = 0
    icon: Annotated[int, between(0, MONITOR)] = 0

    @property
    def out(self) -> bool:
        return self.dead or max(self.wounds, self.stun) >= MONITOR

    @property
    def arsenal(self) -> tuple[Weapon, ...]:
        return (*self.weapons, *([] if any(key(w.name) == "unarmed" for w in self.weapons) else [UNARMED]))

    def weapon(self, name: str = "") -> Weapon:
        return next((weapon for weapon in self.arsenal if weapon.name == name), in_hand(self, self.arsenal))

    @property
    def ballistic(self) -> int:
        return max(0, max((piece.ballistic for piece in self.armor), default=0) + total(armor_terms(self.effects)))

    @property
    def impact(self) -> int:
        return max(0, max((piece.impact for piece in self.armor), default=0) + total(armor_terms(self.effects)))

    @property
    def base_reaction(self) -> int:
        given = self.stats.get("reaction") if self.reaction is None else self.reaction
        return (self.stat("quickness") + self.stat("intelligence")) // 2 if given is None else int(given)

    def boosted(self, stat: str) -> int:
        """With drugs, spells and cyberware. Reaction that the sheet does not give follows its two attributes."""
        change = total(stat_changes(self.effects, stat))
        if stat != "reaction":
            return max(0, int(self.stat(stat)) + change)
        if self.reaction is None and "reaction" not in self.stats:
            return max(0, (self.boosted("quickness") + self.boosted("intelligence")) // 2 + change)
        return max(0, self.base_reaction + change)


@frozen(kw_only=True)
class Host(System):
    ALIASES: ClassVar = {
        **System.ALIASES,
        "security_value": "security",
        "value": "security",
        "colour": "color",
    }
    STANCES: ClassVar = ("quiet", "passive", "active", "shutdown")

    color: Annotated[Literal["blue", "green", "orange", "red"], "Its security code"]
    security: Annotated[Rating, "Its Security Value"]
    access: Annotated[Rating, "The subsystem for getting in"] = 8
    control: Annotated[Rating, "The subsystem for running the host"] = 8
    index: Annotated[Rating, "The subsystem for finding things"] = 8
    files: Annotated[Rating, "The subsystem for reading and writing"] = 8
    slave: Annotated[Rating, "The subsystem for doors, cameras and machines"] = 8

    def rating_text(self) -> str:
        return f"{self.color.title()}-{self.security}"

    def stance_text(self) -> str:
        return {"quiet": "no alert", "shutdown": "shut down"}.get(str(self.stance), f"{self.stance} alert")


@frozen(kw_only=True)
class Ammunition:
    power: Annotated[Modifier, "Added to Power"] = 0
    stun: Annotated[bool, "It does Stun damage"] = False
    armor: Annotated[Literal["ballistic", "half-ballistic", "impact", "flechette"], "The armor that counts"] = (
        "ballistic"
    )


AMMUNITION = {
    "standard": Ammunition(),
    "explosive": Ammunition(power=1),
    "gel": Ammunition(power=-2, stun=True, armor="impact"),
    "apds": Ammunition(armor="half-ballistic"),
    "flechette": Ammunition(armor="flechette"),
}


@frozen(kw_only=True)
class HouseRules(Settings):
    MODIFIERS: ClassVar = tables.MODIFIERS

    tests: Annotated[
        Literal["diceless", "no-dice", "dice"],
        "diceless offers a roll after a failure; no-dice offers Karma; dice rolls everything",
    ] = "diceless"
    ask_pool: Annotated[
        Literal["with-real-dice", "always", "never"], "When a defending player is asked for their pool"
    ] = "with-real-dice"
    ammunition: Annotated[Mapping[Key, Ammunition], "Ammunition of your own, or new values"] = field(factory=dict)

    @property
    def all_ammunition(self) -> Mapping[str, Ammunition]:
        return {**AMMUNITION, **self.ammunition}


ShadowrunScene = Scene[Sheet, Host, HouseRules]
