"""Effects. Being prone, on fire or on a drug, and cyberware that is switched on, are all the same kind of data."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, ClassVar, Literal

from attrs import field, frozen

from firefight.rules.fight.report import Term
from firefight.rules.schema.annotations import Count, Id, Key, Modifier, Name, Rating, fields
from firefight.rules.schema.dice_codes import dice_code
from firefight.rules.schema.relevance import Conditions, has
from firefight.rules.schema.words import counted, key, spoken

Doing = Literal["act", "attack", "move", "defend"]
Ending = Literal["fight", "move", "attacked", "next-turn", "round", "treated"]
Eyes = Literal["low-light", "thermographic", "natural-low-light", "natural-thermographic"]


@frozen(kw_only=True)
class Aftereffect:
    """An effect that leaves nothing behind."""

    FIRST: ClassVar[tuple[str, ...]] = ("name", "mod", "rounds", "turns", "rolls", "stats")
    ONLY_IF: ClassVar[Conditions] = {"damage_kind": has("damage")}

    name: Annotated[Name, "What it is called"]
    mod: Annotated[Modifier, "Added to their rolls, or to their TNs if rolls have those"] = 0
    rounds: Annotated[Count | None, "Rounds left, counting this one; none lasts until cleared"] = None
    turns: Annotated[Count | None, "It ends after this many of their turns"] = None
    rolls: Annotated[Mapping[Key, Modifier], "On kinds of roll or on skills, such as: shot -2, init 3"] = field(
        factory=dict
    )
    against: Annotated[Mapping[Key, Modifier], "On attacks at them, such as: melee 2"] = field(factory=dict)
    stats: Annotated[Mapping[Key, Modifier], "Added to stats, such as: body 2"] = field(factory=dict)
    armor: Annotated[Modifier, "Added to their armor everywhere"] = 0
    initiative_dice: Annotated[Modifier, "More dice for initiative"] = 0
    eyes: Annotated[tuple[Eyes, ...], "Lends low-light or thermographic sight"] = ()
    immune: Annotated[tuple[Key, ...], "What cannot touch them, such as gas"] = ()
    forbids: Annotated[tuple[Doing, ...], "Any of: act, attack, move, defend"] = ()
    damage: Annotated[tuple[Name, ...], "Taken in each later round. The last code repeats"] = ()
    damage_kind: Annotated[Literal["plain", "fire", "internal"], "No armor stops internal damage"] = "plain"
    wounds: Annotated[Rating, "Boxes marked in each later round, which nothing resists"] = 0
    save: Annotated[Literal["stun", "death"] | None, "Called for in each later round"] = None
    delay: Annotated[Count, "Rounds before it takes hold"] = 0
    ends_on: Annotated[tuple[Ending, ...], "Any of: fight, move, attacked, next-turn, round, treated"] = ()
    shake_off: Annotated[str, "If an action ends it: what they do, such as stands up"] = ""
    notes: Annotated[str, "For the GM"] = ""
    source: Id = ""
    """Whoever keeps it up. It does its damage on their turn, and ends when they go down."""
    until: Id = ""
    until_turn: Literal["start", "end"] | None = None
    """It lasts until the start or the end of the next turn of `until`, or of the round if they will have none."""
    spares: tuple[Id, ...] = ()
    """Those whom the bearer may not attack."""
    age: Count = 0
    """How many rounds have begun since it took hold."""
    due: bool = False
    """This round's damage or save is still to come."""
    fresh: bool = False
    """Given during the bearer's turn, which is not one of its `turns`."""

    def __str__(self) -> str:
        return self.label()

    def label(self, *, brief: bool = False) -> str:
        """Its name, its modifier and the time that is left. A brief one leaves out the word for rounds."""
        number = self.delay or self.rounds
        rounds = number and (str(number) if brief else counted(number, "round"))
        left = f"in {rounds}" if self.delay else counted(self.turns, "turn") if self.turns else rounds
        left = left or (self.until_turn and f"to a turn's {self.until_turn}")
        return self.name + (f" {self.mod:+}" if self.mod else "") + (f" ({left})" if left else "")

    @property
    def momentary(self) -> bool:
        """It does not follow a character into the next fight."""
        return bool(
            self.rounds is not None
            or self.turns
            or self.until_turn
            or {*self.ends_on} - {"treated"}
            or self.source
            or self.spares
        )

    def numbers(self) -> str:
        """What it does, in a few words."""
        parts = (
            *(f"{spoken(kind)} {value:+}" for kind, value in self.rolls.items()),
            *(f"{spoken(kind)} at them {value:+}" for kind, value in self.against.items()),
            *(f"{stat.upper()} {value:+}" for stat, value in self.stats.items()),
            self.armor and f"armor {self.armor:+}",
            self.initiative_dice and f"initiative {self.initiative_dice:+}d6",
            *self.eyes,
            *(f"immune to {what}" for what in self.immune),
            *(f"cannot {doing}" for doing in self.forbids),
            self.damage and f"{' then '.join(self.damage)} a round",
            self.wounds and f"{counted(self.wounds, 'wound')} a round",
            self.save and f"a {self.save} save each round",
        )
        return ", ".join(str(part) for part in parts if part)


@frozen(kw_only=True)
class Effect(Aftereffect):
    SHELF: ClassVar = "effect"

    lasts: Annotated[str, lambda code: code and dice_code(code), "Dice for its rounds, such as 1d6+2"] = ""
    then: Annotated[Aftereffect | None, "What it leaves behind, such as a drug's crash"] = None


@frozen(kw_only=True)
class Item(Effect):
    """A drug, a booster or a piece of cyberware: an effect that someone carries."""

    SHELF: ClassVar = "item"
    FIRST: ClassVar = ("name", "doses", "always", "mod", "rounds", "rolls", "stats")
    ONLY_IF: ClassVar[Conditions] = {**Effect.ONLY_IF, "daily": has("doses"), "rating": has("patch")}

    doses: Annotated[Count | None, "How many uses it has; none means that they are not counted"] = None
    daily: Annotated[bool, "Its doses come back after a day of downtime"] = False
    always: Annotated[bool, "It works all the time, and needs no switching on"] = False
    free: Annotated[bool, "Using it takes no action"] = False
    patch: Annotated[Literal["trauma", "stimulant", "tranquilizer"] | None, "If it is a slap patch"] = None
    rating: Annotated[Rating, "Of a patch"] = 0
    used: Count = 0

    @property
    def doses_left(self) -> int | None:
        return None if self.doses is None else max(0, self.doses - self.used)


def as_effect(source: Aftereffect) -> Effect:
    return Effect(**{name: getattr(source, name) for name in fields(Effect).keys() & fields(type(source)).keys()})


def roll_terms(effects: Sequence[Effect], *kinds: str, named: Iterable[str] = ()) -> tuple[Term, ...]:
    """Return the modifiers on a roll that is no action, such as a save. One that the GM `named` counts once."""
    return _terms(((effect.name, _on(effect.rolls, kinds)) for effect in effects), named) if effects else ()


def action_terms(effects: Sequence[Effect], *kinds: str, named: Iterable[str] = ()) -> tuple[Term, ...]:
    return (
        _terms(((effect.name, effect.mod + _on(effect.rolls, kinds)) for effect in effects), named) if effects else ()
    )


def target_terms(effects: Sequence[Effect], *kinds: str, named: Iterable[str] = ()) -> tuple[Term, ...]:
    """Return the modifiers on an attack at whoever has the effects."""
    return (
        _terms(((f"target {effect.name}", _on(effect.against, kinds)) for effect in effects), named) if effects else ()
    )


def stat_changes(effects: Sequence[Effect], stat: str) -> tuple[Term, ...]:
    return tuple([Term(effect.name, effect.stats[stat]) for effect in effects if effect.stats.get(stat)])


def armor_terms(effects: Sequence[Effect]) -> tuple[Term, ...]:
    return tuple([Term(effect.name, effect.armor) for effect in effects if effect.armor])


def _on(table: Mapping[str, int], kinds: Iterable[str]) -> int:
    return sum(table.get(kind, 0) for kind in kinds) if table else 0


def _terms(values: Iterable[tuple[str, int]], named: Iterable[str] = ()) -> tuple[Term, ...]:
    return tuple([Term(name, value) for name, value in values if value and key(name) not in named])
