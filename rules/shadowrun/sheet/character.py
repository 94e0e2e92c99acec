"""A Shadowrun character sheet, its gear, hosts, and the house-rule settings."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from attrs import evolve, field, frozen

from firefight.rules.engine.scene import Scene
from firefight.rules.fight.effects import armor_terms, stat_changes
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.house import house
from firefight.rules.fight.report import total
from firefight.rules.fight.weapons import in_hand
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import (
    ON_EVERY_SHEET,
    SET_UP,
    THIS_FIGHT,
    THIS_LIFE,
    UNREMARKED,
    Count,
    Id,
    Key,
    Modifier,
    Rating,
    between,
)
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.formulas import Value
from firefight.rules.schema.relevance import Conditions, among, either, has, lacks, when
from firefight.rules.schema.words import key, quoted, suggestion
from firefight.rules.shadowrun.sheet import tables
from firefight.rules.shadowrun.sheet.awakened import Focus, Power, Spell, Spirit, Sustained
from firefight.rules.shadowrun.sheet.gear import UNARMED, Armor, Deck, Skill, Vehicle, Weapon
from firefight.rules.shadowrun.sheet.host import Host, Ic
from firefight.rules.shadowrun.sheet.settings import HouseRules

MONITOR = 10
_BY_KIND = ("body", "quickness", "strength", "reaction")
_FULL_ESSENCE = 6
_CASTS = either(has("spells"), among("skills", "sorcery", "conjuring"))
_RIGS = either(has("rig", "remote_deck", "drones"), among("skills", "car", "bike", "rotorcraft", "gunnery"))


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


Fallback = Literal["ask", "roll", "karma", "none"]


@frozen(kw_only=True)
class MatrixRun:
    """What has happened to a decker since they logged on."""

    crippled: Mapping[Literal["bod", "evasion", "masking", "sensor"], Count] = field(factory=dict)
    crashed: tuple[Key, ...] = ()
    """Utilities that must be loaded again."""
    barred: tuple[Key, ...] = ()
    suppressed: tuple[Rating, ...] = ()
    """The ratings of crashed IC that the host has not noticed."""
    gripped_by: Id = ""
    """The black IC that has hit them."""


@frozen(kw_only=True)
class Care:
    """Where a set of wounds stands."""

    stable: bool = False
    aided: bool = False
    by_magic: bool = False
    rounds: Count = 0
    """Since the last wound or, for the dying, the last box. Past an hour it stops counting."""
    mending: Annotated[int, between(0, 10**6)] = 0
    """Minutes until the next level heals."""
    resting: Count = 0
    """Minutes of rest that have not yet cleared a Stun box."""


@frozen(kw_only=True, slots=False)
class Sheet(Combatant):
    FIRST: ClassVar[tuple[str, ...]] = (*Combatant.FIRST[:-1], "initiative_dice", "side")
    FIRST_IF: ClassVar[Conditions] = {
        **when(_CASTS, "spells", "tradition"),
        "totem": among("tradition", "shaman"),
        **when(_RIGS, "rig", "remote_deck", "drones"),
        "deck": among("skills", "computer"),
    }
    ONLY_IF: ClassVar[Conditions] = {
        **Combatant.ONLY_IF,
        **when(lacks("ice", "vehicle", "spirit"), "stats", "initiative_dice", "rig", "remote_deck", "drones", "deck"),
        **when(lacks("ice", "vehicle"), "spells", "powers", "spirit", "dermal_armor", "karma", "run"),
        "foci": either(_CASTS, among("stats", "magic"), has("powers")),
        **when(_CASTS, "tradition", "magic_pool", "spell_defense"),
        "totem": among("tradition", "shaman"),
        "hacking_pool": has("deck"),
    }
    ALIASES: ClassVar = {
        **Combatant.ALIASES,
        "physical": "wounds",
        "karma_pool": "karma",
        "spell": "spells",
        "power": "powers",
        "focus": "foci",
    }

    stats: Annotated[
        Mapping[Annotated[str, _stat], float],
        _attributes,
        "Such as: body 4, quickness 4, strength 3, intelligence 3, willpower 3",
    ] = field(factory=dict)  # type: ignore[assignment]
    skills: Annotated[Mapping[Skill, Rating], "Such as: firearms 5, unarmed combat 3"] = field(factory=dict)
    weapons: Annotated[tuple[Weapon, ...], "The first is the one in hand"] = ()
    armor: Annotated[tuple[Armor, ...], "Only the best counts", ON_EVERY_SHEET] = ()
    spells: Annotated[tuple[Spell, ...], "Of any kind"] = ()
    tradition: Annotated[Literal["mage", "shaman"], "A shaman conjures with an action, and a mage in hours"] = "mage"
    totem: Annotated[Mapping[Key, Modifier], "Dice for a category of spell or a kind of spirit"] = field(factory=dict)
    foci: Annotated[tuple[Focus, ...], "Spell, power and weapon foci, and locks"] = ()
    powers: Annotated[tuple[Power, ...], "A critter's or an adept's"] = ()
    spirit: Annotated[Spirit | None, "If this is a spirit, whose attributes follow from its Force"] = None
    vehicle: Annotated[Vehicle | None, "If this is a vehicle or a drone"] = None
    rig: Annotated[int, between(0, 3), "The level of their vehicle control rig"] = 0
    remote_deck: Annotated[Rating, "The rating of the deck that links them to drones"] = 0
    dermal_armor: Annotated[Rating, "It gets in the way of a trauma patch"] = 0
    deck: Annotated[Deck | None, "A cyberdeck"] = None
    reaction: Annotated[Rating | None, "If not (Quickness + Intelligence) / 2", ON_EVERY_SHEET] = None
    initiative_dice: Annotated[int, between(0, 20), "How many d6 are added to Reaction", ON_EVERY_SHEET] = 1
    combat_pool: Annotated[Rating | None, "If not (Quickness + Intelligence + Willpower) / 2", ON_EVERY_SHEET] = None
    magic_pool: Annotated[Rating | None, "If not equal to Sorcery", ON_EVERY_SHEET] = None
    hacking_pool: Annotated[Rating | None, "If not (Intelligence + MPCP) / 3", ON_EVERY_SHEET] = None
    karma: Annotated[Count, "Karma points to spend"] = 0
    attack_pool: Annotated[Rating, "Standing choice: pool dice put into each attack"] = 0
    resist_pool: Annotated[
        Rating | None, "Standing choice: pool dice for each resistance; with none, a player is asked"
    ] = None
    parry_pool: Annotated[Rating | None, "Standing choice: pool dice for each parry, if not as for an attack"] = None
    fallback: Annotated[Fallback, "Standing choice after a failed test; ask offers it to the crew only"] = "ask"
    run: Annotated[Rating, "A run is this many times Quickness: 2 for dwarfs and trolls"] = 3
    cover: Annotated[Literal["partial"] | None, "Their cover, until they move", SET_UP] = None
    karma_lent: Count = 0
    """Spent on rerolls, and so due back with the next encounter."""
    spent: Annotated[
        Mapping[Annotated[Literal["combat", "magic", "hacking", "astral", "control"], str], Count], THIS_FIGHT
    ] = field(factory=dict)
    shots_fired: Annotated[Count, THIS_FIGHT] = 0
    rounds_fired: Annotated[Count, THIS_FIGHT] = 0
    icon: Annotated[int, between(0, MONITOR), THIS_FIGHT] = 0
    matrix: Annotated[MatrixRun, THIS_FIGHT] = MatrixRun()
    sustaining: Annotated[tuple[Sustained, ...], SET_UP] = ()
    spell_defense: Annotated[Rating, "Standing choice: Magic Pool dice set aside to defend against spells"] = 0
    shield: Annotated[Count | None, THIS_FIGHT] = None
    """How many of those are left, if not all."""
    shielding: Annotated[tuple[Id, ...], SET_UP] = ()
    """Whom they are for, if not the whole side."""
    astral: Annotated[Literal["perceiving", "projecting"] | None, SET_UP] = None
    drained: Annotated[Count, THIS_LIFE] = 0
    """Magic, or a spirit's Force, that banishing has taken for now."""
    recovering: Annotated[Count, THIS_LIFE, UNREMARKED] = 0
    """Minutes toward the next point of it."""
    care: Annotated[Care, THIS_LIFE, UNREMARKED] = Care()
    lifted: Annotated[Count, THIS_LIFE] = 0
    lifted_for: Annotated[Count, THIS_LIFE] = 0
    """The Stun boxes that a stimulant has lifted, and the rounds until they return."""
    delaying: Annotated[bool, THIS_FIGHT] = False
    """Their held turn comes from the round before."""

    ice: Ic | None = None
    settings: HouseRules = field(default=HouseRules(), eq=False, repr=False)

    @property
    def is_vehicle(self) -> bool:
        return self.vehicle is not None

    @property
    def speed(self) -> int:
        return self.vehicle.going if self.vehicle else 0

    @property
    def is_remote(self) -> bool:
        return bool(self.vehicle and self.vehicle.drone)

    @property
    def takes_turns(self) -> bool:
        """A car that is parked and unarmed has nothing for its autopilot to do."""
        if car := self.vehicle:
            return bool(car.autopilot and not self.driver and (car.drone or car.going or self.weapons))
        return super().takes_turns

    @property
    def follows_the_crew(self) -> bool:
        return super().follows_the_crew and not (self.spirit and not self.spirit.services)

    def serves(self, master: Combatant) -> bool:
        return self.spirit.summoner == master.name if self.spirit else super().serves(master)

    @property
    def only_astral(self) -> bool:
        return self.astral == "projecting" or bool(self.spirit and not self.spirit.manifest)

    @property
    def badly_hurt(self) -> bool:
        """A combatant is badly hurt at Serious on either monitor."""
        return max(self.wounds, self.stun) >= self.settings.wound_boxes[-1]

    @property
    def may_recover(self) -> bool:
        return self.out and not self.dead and self.stun < MONITOR and bool(self.powers_of("regeneration"))

    @property
    def in_the_fray(self) -> bool:
        return super().in_the_fray and not self.only_astral

    @property
    def is_standing(self) -> bool:
        """An opponent's armed drone must be beaten too. The crew has lost when its people are down."""
        if self.vehicle and self.weapons and not self.crew:
            return self.takes_turns and self.in_the_fray and not self.down
        return super().is_standing

    @property
    def sees_astrally(self) -> bool:
        return bool(self.astral or self.spirit)

    @property
    def force(self) -> int:
        return max(0, self.spirit.force - self.drained) if self.spirit else 0

    def stat(self, name: str) -> int:
        """A spirit's attributes follow from its Force. A vehicle has its Body, and its Autopilot for the rest."""
        if self.spirit:
            return max(1, self.force + (getattr(self.spirit, name) if name in _BY_KIND and self.spirit.manifest else 0))
        if self.vehicle:
            return self.vehicle.body if name == "body" else self.vehicle.autopilot
        return super().stat(name)

    def powers_of(self, kind: str) -> list[Power]:
        return [power for power in (*self.powers, *(self.spirit.powers if self.spirit else ())) if power.kind == kind]

    def rating_of(self, power: Power) -> int:
        if power.rating is not None:
            return power.rating
        return self.force or int(self.stats.get("essence", _FULL_ESSENCE))

    def focus_dice(self, kind: str, serves: str = "") -> int:
        return sum(one.rating for one in self.foci if one.kind == kind and one.serves in (None, key(serves)))

    @property
    def out(self) -> bool:
        spent = (
            self.drained > 0
            and not self.spirit
            and self.drained >= self.stats.get("magic", 0) + self.focus_dice("power")
        )
        return self.dead or spent or max(self.wounds, self.stun) >= MONITOR

    @property
    def arsenal(self) -> tuple[Weapon, ...]:
        return (*self.weapons, *([] if any(key(w.name) == "unarmed" for w in self.weapons) else [self.bare_hands]))

    @property
    def bare_hands(self) -> Weapon:
        if self.spirit:
            return evolve(UNARMED, damage=f"{max(1, self.force)}{self.spirit.damage}")
        deadly = self.powers_of("killing-hands") if self.powers else ()
        return evolve(UNARMED, damage=f"(STR){deadly[0].damage or 'M'}") if deadly else UNARMED

    def weapon(self, name: str = "") -> Weapon:
        return next((weapon for weapon in self.arsenal if weapon.name == name), in_hand(self.in_hand, self.arsenal))

    @property
    def ballistic(self) -> int:
        return self._armor([piece.ballistic for piece in self.armor])

    @property
    def impact(self) -> int:
        return self._armor([piece.impact for piece in self.armor])

    def _armor(self, ratings: Sequence[int]) -> int:
        """Only the best piece counts, unless the table has a formula for layers."""
        worn, *others = sorted(ratings, reverse=True) or [0]
        for rating in others if self.settings.formulas else ():
            worn = house(self, "layers", worn, better=worn, lesser=rating)
        return max(0, worn + total(armor_terms(self.effects)))

    def reading(self, name: str, *, as_written: bool = False) -> Value:
        if name in ("ballistic", "impact"):
            return (
                max((getattr(piece, name) for piece in self.armor), default=0)
                if as_written
                else int(getattr(self, name))
            )
        if name == "reaction" and self.is_person:
            return self.base_reaction if as_written else self.boosted(name)
        return self.karma if name == "karma" else super().reading(name, as_written=as_written)

    def present_stat(self, name: str) -> float:
        return self.stats[name] if name == "essence" else self.boosted(name)

    @property
    def base_reaction(self) -> int:
        if self.spirit or self.vehicle:
            return self.stat("reaction")
        given = self.stats.get("reaction") if self.reaction is None else self.reaction
        return (self.stat("quickness") + self.stat("intelligence")) // 2 if given is None else int(given)

    def boosted(self, stat: str) -> int:
        usual = self._with_effects(stat)
        return max(0, house(self, "stat", usual, stat=stat)) if self.settings.formulas and self.is_person else usual

    def _with_effects(self, stat: str) -> int:
        """Drugs, spells and cyberware count. Reaction that the sheet does not give follows its two attributes."""
        change = total(stat_changes(self.effects, stat))
        if stat == "magic" and not self.spirit:
            change += self.focus_dice("power") - self.drained
        if stat != "reaction":
            return max(0, int(self.stat(stat)) + change)
        if self.stats and self.reaction is None and "reaction" not in self.stats:
            return max(0, (self.boosted("quickness") + self.boosted("intelligence")) // 2 + change)
        return max(0, self.base_reaction + change)


ShadowrunScene = Scene[Sheet, Host, HouseRules]
