"""The state of a fight, as far as every game shares it."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from firefight.rules.fight.effects import Doing, Effect, Eyes, Item
from firefight.rules.fight.events import Timer
from firefight.rules.fight.place import Floorplan, Place, floorplan_of
from firefight.rules.fight.settings import Settings
from firefight.rules.fight.site import Device, Ground, Light, Metres, Smoke, Zone, ZoneName
from firefight.rules.fight.systems import Ice, System
from firefight.rules.fight.weapons import BaseWeapon, in_hand
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import (
    ON_EVERY_SHEET,
    SET_UP,
    THIS_FIGHT,
    THIS_LIFE,
    UNREMARKED,
    WRITTEN,
    Count,
    Id,
    Key,
    Name,
    OwnNumbers,
    OwnTags,
    between,
)
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.formulas import Value
from firefight.rules.schema.relevance import Conditions, has, lacks, when
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import counted, joined, key

CREW = "crew"
UNALERTED = Effect(name="unalerted", forbids=("defend",))
_FIXED = Effect(name="part of the site", forbids=("move",))
Phase = Annotated[int, between(-limits.NUMBER, limits.NUMBER)]


def _side(word: str) -> str:
    return CREW if key(word) == CREW else word.casefold()


def _campaign_name(word: str) -> str:
    if len(word := " ".join(word.split())) > limits.NAME:
        raise Refusal(f"That name is too long. Keep it to {limits.NAME} characters.")
    return "" if key(word) == "none" else word


@frozen(kw_only=True, slots=False)
class Turn:
    """One of a combatant's phases in this round."""

    phase: Phase
    state: Literal["waiting", "acting", "held", "done"] = "waiting"
    actions: Count = 0
    defenses: Count = 0
    interrupted: bool = False
    """It had begun when someone stepped in, so it goes on next and does not begin again."""


@frozen(kw_only=True, slots=False)
class Combatant:
    """Each game's sheet extends this."""

    SHELF: ClassVar = "combatant"
    FIRST: ClassVar[tuple[str, ...]] = ("name", "stats", "skills", "weapons", "armor", "items", "side")
    ONLY_IF: ClassVar[Conditions] = {
        **when(lacks("ice", "vehicle"), "stats", "skills", "armor", "items", "stun", "flees", "awards", "deck"),
        **when(lacks("ice"), "weapons", "eyes", "zone", "position", "patrol", "alerted", "fixture", "cover", "vehicle"),
        "heading": has("vehicle"),
    }
    ALIASES: ClassVar = {
        **{"weapon": "weapons", "armour": "armor", "skill": "skills", "stat": "stats"},
        **{"attributes": "stats", "note": "notes", "init": "initiative", "wound": "wounds"},
        **{"item": "items", "condition": "conditions", "effects": "conditions"},
    }

    name: Annotated[Name, "What commands call them"]
    id: str = ""
    """What other sheets and the history know them by. It never changes, even from fight to fight."""
    letter: Annotated[str, str.upper, THIS_FIGHT] = ""
    """It picks them on the screen. Within a fight it never changes and is never reused."""
    side: Annotated[Name, _side, "crew if a player runs them; any other word for a side of yours"] = "opposition"
    group: Annotated[str, "Mooks of one group share an initiative roll", THIS_LIFE] = ""
    hidden: Annotated[bool, "Unknown to the players until they attack", THIS_LIFE] = False
    reserve: Annotated[bool, "Out of the fight until they enter", THIS_LIFE] = False
    dice: Annotated[Literal["app", "table"] | None, "Who rolls for them, if not as the fight says"] = None
    notes: Annotated[str, "For the GM"] = ""
    tactics: Annotated[
        Literal["nearest", "weakest", "spread", "passive"], "Whom they go for, when a turn is played for them"
    ] = "nearest"
    flees: Annotated[
        Literal["never", "hurt", "badly-hurt", "half-down"],
        "When they break: by their own boxes, or their side's losses",
    ] = "never"
    wounds: Annotated[Count, "Boxes of real damage"] = 0
    stun: Annotated[Count, "Boxes of stun"] = 0
    dead: Annotated[bool, THIS_LIFE] = False
    stats: Annotated[Mapping[str, int], ON_EVERY_SHEET, WRITTEN] = field(factory=dict)
    skills: Annotated[Mapping[str, int], ON_EVERY_SHEET] = field(factory=dict)
    weapons: Annotated[tuple[BaseWeapon, ...], ON_EVERY_SHEET] = ()
    conditions: Annotated[tuple[Effect, ...], "Anything else that is true of them for now", THIS_LIFE] = ()
    items: Annotated[tuple[Item, ...], "Drugs, boosters and cyberware"] = ()
    eyes: Annotated[tuple[Eyes, ...], "low-light or thermographic; with natural- before it, if born so"] = ()
    zone: Annotated[ZoneName, "The zone that they are in", SET_UP] = ""
    alerted: Annotated[bool, "Until they are alerted, they do not fight and are unaware", SET_UP] = True
    patrol: Annotated[
        tuple[ZoneName, ...], "The zones that they walk, one a round, until they are alerted", SET_UP
    ] = ()
    patrolled: Annotated[Count, THIS_FIGHT, UNREMARKED] = 0
    """Their place in that list."""
    unmet: Annotated[bool, THIS_FIGHT, UNREMARKED] = False
    """The crew has not yet seen the zone that they are in."""
    fixture: Annotated[bool, "Part of the site, as a turret is"] = False
    position: Annotated[Metres | None, "Metres along the field", SET_UP] = None
    moved: Annotated[Count, THIS_FIGHT, UNREMARKED] = 0
    """Metres gone, since the game last began to count them."""
    ranges: Annotated[Mapping[Id, Name], THIS_FIGHT, UNREMARKED] = field(factory=dict)
    """The range last given for each target, for a form to offer again."""
    aboard: Annotated[Id, SET_UP] = ""
    """The vehicle that they are in."""
    driver: Annotated[Id, SET_UP] = ""
    """The id of this vehicle's driver."""
    lost_driver: Annotated[Id, THIS_FIGHT, UNREMARKED] = ""
    """The rigger whose fall left this drone to its autopilot. They have it back for the next fight."""
    carrying: Annotated[Id, SET_UP] = ""
    """The body or the hostage that they hold."""
    heading: Annotated[Literal["up", "down"], "Which way along the field a vehicle goes", SET_UP] = "up"
    chasing: Annotated[Id, SET_UP] = ""
    """The vehicle that this one pursues."""
    awards: Annotated[
        Mapping[Key, Annotated[int, between(0, limits.MONEY)]], "Cash and experience, such as: cash 200", THIS_LIFE
    ] = field(factory=dict)
    left: Annotated[Literal["fled", "surrendered", "outrun"] | None, THIS_FIGHT] = None
    initiative: Annotated[Phase | None, THIS_FIGHT] = None
    tiebreak: Annotated[Phase, THIS_FIGHT, UNREMARKED] = 0
    turns: Annotated[tuple[Turn, ...], THIS_FIGHT, UNREMARKED] = ()
    aim: Annotated[Count, THIS_FIGHT] = 0
    in_hand: str = ""
    last_attack: Annotated[Mapping[Name, str], THIS_FIGHT, UNREMARKED] = field(factory=dict)
    jacked_in: Annotated[Key | None, SET_UP] = None
    """The id of the system that this decker is in, or that this ICE guards."""
    ice: Ice | None = None
    tags: OwnTags = ()
    numbers: OwnNumbers = field(factory=dict)
    settings: Settings = field(default=Settings(), eq=False, repr=False)
    """Those of the fight that they are in, which sets this. It is no part of the sheet, and is never saved."""

    @property
    def tag(self) -> str:
        """The word that picks them in a command, whatever their name is."""
        return f"#{self.letter}"

    @property
    def place(self) -> Place | None:
        return None if self.position is None else Place(self.position, self.zone)

    @property
    def crew(self) -> bool:
        return self.side == CREW

    @property
    def secret(self) -> bool:
        return self.hidden or self.reserve or self.unmet

    @property
    def off_the_record(self) -> bool:
        """Whether the players' log leaves them out. ICE resting in reserve is not: what it did stays known."""
        return self.hidden if self.ice else self.secret

    @property
    def out(self) -> bool:
        """Whether they have lost their place on the timeline."""
        return self.dead

    @property
    def sidelined(self) -> bool:
        return self.out or self.reserve or self.left is not None

    @property
    def is_vehicle(self) -> bool:
        return False

    @property
    def is_remote(self) -> bool:
        """A drone: its driver is not aboard."""
        return False

    @property
    def takes_turns(self) -> bool:
        """Vehicles and passive ICE take no turns, which would only cost the GM a key press."""
        return not (self.is_vehicle or (self.ice and self.ice.passive))

    @property
    def follows_the_crew(self) -> bool:
        return self.crew and not self.fixture

    @property
    def is_person(self) -> bool:
        return not (self.ice or self.is_vehicle)

    def serves(self, master: "Combatant") -> bool:
        """Whether the master's player plays them too."""
        return self.driver == master.id

    @property
    def present(self) -> bool:
        """Whether they have a body on the field."""
        return not (self.reserve or self.ice or self.is_gone)

    @property
    def is_gone(self) -> bool:
        return self.left in ("fled", "outrun")

    @property
    def speed(self) -> int:
        """A vehicle's, in its game's units."""
        return 0

    @property
    def effects(self) -> tuple[Effect, ...]:
        """The conditions and items that are at work now."""
        if self.alerted and not (self.conditions or self.items):
            return ()
        given = (*[one for one in self.conditions if not one.delay], *[item for item in self.items if item.always])
        return given if self.alerted else (*given, UNALERTED)

    def barred_from(self, doing: Doing) -> Effect | None:
        """Whoever cannot act cannot do anything else either."""
        for effect in self.effects:
            if doing in effect.forbids or "act" in effect.forbids:
                return effect
        return _FIXED if self.fixture and doing == "move" else None

    def sight(self) -> set[str]:
        return {*self.eyes, *(eyes for effect in self.effects for eyes in effect.eyes)}

    @property
    def down(self) -> bool:
        """Whether they are no threat for now."""
        return self.out or self.left is not None

    @property
    def hurt(self) -> bool:
        return bool(self.wounds or self.stun)

    def harm_since(self, before: "Combatant") -> str:
        """Describe their new harm in a few words, or return "" if they are no worse."""
        wounds, stun = self.wounds - before.wounds, self.stun - before.stun
        fate = "DEAD" if self.is_person else "DESTROYED"
        return joined(
            wounds > 0 and counted(wounds, "wound"),
            stun > 0 and f"{stun} stun",
            fate if self.dead and not before.dead else self.down and not (before.down or self.left) and "DOWN",
        )

    @property
    def may_recover(self) -> bool:
        """They are down, and may be up again within the fight."""
        return False

    @property
    def badly_hurt(self) -> bool:
        return self.hurt

    @property
    def in_the_fray(self) -> bool:
        """Whether they join the fight in the street when it is played by tactics."""
        return not (self.reserve or self.jacked_in or self.ice) and self.tactics != "passive"

    @property
    def is_standing(self) -> bool:
        """Whether they must be beaten before their side is."""
        return not self.down and self.in_the_fray and not self.is_vehicle and not (self.fixture and self.crew)

    def stat(self, name: str) -> int:
        if name not in self.stats:
            raise Refusal(f'{self.name} has no {name.upper()}. Give one with: set "{self.name}" {name} 6')
        return self.stats[name]

    def reading(self, name: str, *, as_written: bool = False) -> Value:
        """What a name means in a house rule's formula. Each game adds its own names."""
        armor, own = getattr(self, "armor", ()), self.settings.numbers
        if name in self.stats:
            return self.stats[name] if as_written else self.present_stat(name)
        if name in own:
            return self.numbers.get(name, self.skills.get(name, own[name]))
        match name.partition("_"):
            case "armor", _, "tags":
                return tuple(tag for piece in armor for tag in piece.tags)
            case "armor", _, number if number in own:
                return sum(piece.numbers.get(number, own[number]) for piece in armor)
            case "conditions", _, _:
                return tuple(key(effect.name) for effect in self.effects)
            case "tags", _, _:
                return self.tags
        state = {"is_crew": self.crew, "total_wounds": self.wounds, "total_stun": self.stun, "moved": self.moved}
        return state.get(name, self.skills.get(name, 0))

    def present_stat(self, name: str) -> float:
        return self.stats[name]

    def weapon(self, name: str = "") -> BaseWeapon:
        """The one that is named, or else the one in hand."""
        if not self.weapons:
            raise Refusal(f"{self.name} has no weapon. Give them one first.")
        return in_hand(name, self.weapons)

    def has(self, condition: str) -> bool:
        return bool(self.conditions) and any(key(held.name) == condition for held in self.conditions)

    def turn(self, state: str) -> Turn | None:
        for turn in self.turns:
            if turn.state == state:
                return turn
        return None


@frozen(kw_only=True)
class Link:
    """Where a fight's crew came from."""

    follows: tuple[str, ...] = ()
    """The ids of the fights that came before this one. The crew came from the last."""
    taken: str = ""
    """A checksum of the crew as it stood there."""
    step: int | None = None
    """The step at which that fight stood."""
    arrived: str = ""
    """A checksum of the characters as they arrived here, to tell whether anything has happened to them."""
    rested: bool = False
    """They have more than the earlier fight left them, such as healed wounds."""


@frozen(kw_only=True, slots=False)
class Encounter:
    ALIASES: ClassVar = {"timer": "timers"}

    name: Annotated[Name, "The fight's title"] = "Firefight"
    working_title: Annotated[str, UNREMARKED] = ""
    """A name that was only taken from a file's, and that the players are not shown."""
    rules: Name
    campaign: Annotated[str, _campaign_name, "Its next fight starts with this one's crew and settings"] = ""
    link: Annotated[Link | None, UNREMARKED] = None
    seed: int = 0
    rolls: Annotated[int, between(0, 2**62), UNREMARKED] = 0
    """How many dice the app has rolled. With the seed, it fixes the next one."""
    round: Annotated[int, between(0, 2**62)] = 0
    phase: Phase | None = None
    acting: Annotated[Id, UNREMARKED] = ""
    last_attacker: Annotated[str, UNREMARKED] = ""
    """Who attacked last in this turn, for `again`."""
    letters: Annotated[int, between(0, 2**31), UNREMARKED] = 0
    """How many letters have been given out."""
    unseen: Annotated[tuple[str, ...], UNREMARKED] = ()
    """The ids of those removed while hidden, whom the players' log must go on leaving out."""
    light: Annotated[Light, "How well lit the field is"] = "normal"
    smoke: Annotated[Smoke, "What hangs in the air"] = "none"
    ground: Annotated[Ground, "Rough ground hinders those who shoot on the move"] = "even"
    crew_zone: Annotated[ZoneName, "The zone in which the crew starts"] = ""
    crew_position: Annotated[Metres | None, "The metres at which the crew starts"] = None
    chase_ended: Annotated[Literal["escape", "stop"] | None, UNREMARKED] = None
    """How the last chase came out."""
    timers: tuple[Timer, ...] = ()
    settings: Annotated[Settings, "House rules"]
    combatants: tuple[Combatant, ...] = ()
    systems: tuple[System, ...] = ()
    zones: tuple[Zone, ...] = ()
    devices: tuple[Device, ...] = ()
    absent: tuple[Combatant, ...] = ()
    """Characters who were taken out of this fight, and are back for the next."""

    def __attrs_post_init__(self) -> None:
        """A sheet's armor, pools and wound levels depend on the house rules, so each sheet is given the settings."""
        settings, alike = self.settings, {id(self.settings)}
        for who in self.combatants:
            if id(who.settings) not in alike:
                if who.settings != settings:
                    sheets = (
                        one if one.settings == settings else changed(one, settings=settings) for one in self.combatants
                    )
                    object.__setattr__(self, "combatants", tuple(sheets))
                    return
                alike.add(id(who.settings))

    @property
    def everything(self) -> tuple[Combatant | System, ...]:
        """Combatants and systems share one set of names."""
        return (*self.combatants, *self.systems)

    @property
    def plan(self) -> Floorplan:
        return floorplan_of(self.zones, self.devices)

    def device(self, name: str) -> Device | None:
        return next((device for device in self.devices if device.id == key(name)), None)

    def system_called(self, word: str) -> System | None:
        return next((system for system in self.systems if system.is_called(word)), None)

    def devices_of(self, system: System) -> list[Device]:
        return [device for device in self.devices if device.system and system.is_called(device.system)]

    def combatant(self, combatant_id: str) -> Combatant | None:
        for who in self.combatants:
            if who.id == combatant_id:
                return who
        return None

    def tagged(self, tag: str) -> Combatant | None:
        letter = tag[1:].upper() if tag.startswith("#") else None
        for who in self.combatants:
            if who.letter == letter:
                return who
        return None

    def system(self, system_id: str | None) -> System | None:
        return next((system for system in self.systems if system.id == system_id), None)

    def occupants(self, vehicle: Combatant) -> list[Combatant]:
        return [who for who in self.combatants if who.aboard == vehicle.id]

    def driven_by(self, who: Combatant) -> list[Combatant]:
        return [vehicle for vehicle in self.combatants if vehicle.driver == who.id]

    def ride_of(self, who: Combatant) -> Combatant:
        return self.combatant(who.aboard) or who

    def deckers(self, system: System) -> list[Combatant]:
        return [who for who in self.combatants if who.jacked_in == system.id and not who.ice and not who.out]


SECTIONS = {"combatant": "combatants", "system": "systems", "zone": "zones", "device": "devices", "absent": "absent"}
"""The lists of a fight that are saved entry by entry, each under its name in a file."""


def letter(number: int) -> str:
    """A to Z, then AA, AB and so on, counting from 1."""
    return (letter((number - 1) // 26) if number > 26 else "") + chr(ord("A") + (number - 1) % 26)
