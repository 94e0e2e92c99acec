"""A table's settings: who rolls, and the house rules that every game can have."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from attrs import evolve, field, frozen

from firefight.rules.fight.report import Term
from firefight.rules.fight.steps import ROUND, SHARED_STEPS, SHEET_FACTS, Fact, FormulaStep
from firefight.rules.fight.triggers import Table, Trigger, whole_table
from firefight.rules.schema.annotations import Key, Modifier, fields
from firefight.rules.schema.documents import Document, plain, summary
from firefight.rules.schema.formulas import FormulaText
from firefight.rules.schema.words import closest, quoted, spoken, suggestion


def _in_use(formulas: Mapping[str, str]) -> Mapping[str, str]:
    return {step: text for step, text in formulas.items() if text.casefold() not in ("", "usual", "none")}


def _in_words(value: object) -> str:
    return str(value) if isinstance(value, Table) else summary(plain(value))


def marked_as_house(label: str, is_changed: bool) -> str:
    return f"{label} (house)" if is_changed else label


@frozen(kw_only=True)
class Settings:
    """Each game's house rules extend this."""

    FIRST: ClassVar = ("dice", "real_rolls")
    OF_THE_TABLE: ClassVar = (*FIRST, "hide_health", "ask_pool")
    """These say how the table is run, and change no rule."""
    SECRET: ClassVar[tuple[str, ...]] = ()
    """The players are not told of these."""
    MODIFIERS: ClassVar[Mapping[str, int]] = {}
    """Those that the GM gives by name."""
    RULE_MODIFIERS: ClassVar[Mapping[str, int]] = {}
    """Those that the rules apply by themselves. `modifiers` gives new values for both kinds."""
    STEPS: ClassVar[Mapping[str, FormulaStep]] = SHARED_STEPS
    SHEET_FACTS: ClassVar[Mapping[str, Fact]] = SHEET_FACTS
    TRIGGER_FACTS: ClassVar[Mapping[str, Mapping[str, Fact]]] = dict.fromkeys(
        ("wound", "fumble", "round", "fight"), ROUND
    )
    SAVES: ClassVar[tuple[str, ...]] = ()
    DEEDS: ClassVar[tuple[str, ...]] = ("drop",)
    """What a trigger's or a row's `does` may be."""

    dice: Annotated[
        Literal["app", "players", "table"],
        "Who rolls: the app; the players for the crew; or the table for everyone",
    ] = "app"
    real_rolls: Annotated[
        tuple[Key, ...],
        "Ask for real dice only on these rolls, such as attack, damage; empty means all",
    ] = ()
    hide_health: Annotated[bool, "The players see whether an opponent is down, and not whether they are hurt"] = False
    modifiers: Annotated[Mapping[Key, Modifier], "Named modifiers of your own, or new values"] = field(factory=dict)

    unlimited_ammunition: Annotated[tuple[Key, ...], "Kinds of ammunition whose clips are not counted"] = ()
    numbers: Annotated[
        Mapping[Key, Modifier], "Numbers of your own for sheets and gear, each with the value for those that lack it"
    ] = field(factory=dict)
    formulas: Annotated[Mapping[Key, FormulaText], _in_use, "Your own sums, in place of the rule set's"] = field(
        factory=dict
    )
    triggers: Annotated[
        tuple[Trigger, ...], "What happens on a wound or a fumble, or as a round or a fight begins"
    ] = ()
    tables: Annotated[Mapping[Key, Annotated[Table, whole_table]], "Tables of your own, to roll on"] = field(
        factory=dict
    )

    @property
    def all_modifiers(self) -> Mapping[str, int]:
        if not self.modifiers:
            return self.MODIFIERS
        return {
            **self.MODIFIERS,
            **{name: value for name, value in self.modifiers.items() if name not in self.RULE_MODIFIERS},
        }

    def modifier(self, name: str) -> int:
        return self.modifiers.get(name, self.RULE_MODIFIERS[name])

    def term(self, name: str, label: str, times: int = 1) -> Term:
        """One of the rules' own modifiers, marked if this table has changed it."""
        value = self.modifier(name)
        return Term(marked_as_house(label, value != self.RULE_MODIFIERS[name]), value * times)

    def problems(self) -> Iterator[str]:
        """What is wrong across several settings, each after its place."""
        known = {*self.usual_entries().get("ammunition", ()), *getattr(self, "ammunition", ())}
        for kind in (kind for kind in self.unlimited_ammunition if kind not in known):
            yield f"unlimited_ammunition: there is no ammunition {quoted(kind)}. {suggestion(kind, sorted(known))}"

    def doubts(self) -> Iterator[str]:
        """A modifier may have any name, but one that is nearly a rule's is most likely meant for that rule."""
        for name in sorted(self.modifiers.keys() - self.usual_entries()["modifiers"].keys()):
            if meant := closest(name, self.RULE_MODIFIERS, 0.7):
                yield f"settings, modifiers, {name}: no rule applies this modifier by itself. Did you mean {meant}?"

    def every_table(self) -> dict[str, Table]:
        """Each under its place in a file."""
        own = {name: table for name in fields(type(self)) if isinstance(table := getattr(self, name), Table)}
        return own | {f"tables, {name}": table for name, table in self.tables.items()}

    def differences(self, *, for_players: bool = False) -> Iterator[tuple[str, str]]:
        """Each of the table's own rules, as its name and a few words."""
        for name in plain(short := self.in_short()):
            value = getattr(short, name)
            if name in self.OF_THE_TABLE or (for_players and name in self.SECRET):
                continue
            if name in ("formulas", "tables", "ammunition"):
                yield from ((spoken(word), _in_words(one)) for word, one in value.items())
            elif name == "triggers":
                yield from (("trigger", str(trigger)) for trigger in value)
            else:
                yield spoken(name), _in_words(value)

    def usual_entries(self) -> Mapping[str, Mapping[str, Any]]:
        """The rule set's own entries, for each setting that adds to them or replaces some."""
        return {"modifiers": {**self.RULE_MODIFIERS, **self.MODIFIERS}}

    def in_full(self) -> Document:
        """Every setting as plain data, with the rule set's own entries filled in."""
        filled = {name: plain({**usual, **getattr(self, name)}) for name, usual in self.usual_entries().items()}
        return {**plain(self, whole=True), **filled}

    def in_short(self) -> Self:
        """Without the entries that only repeat the rule set's."""
        own: Document = {
            name: {word: value for word, value in getattr(self, name).items() if value != usual.get(word)}
            for name, usual in self.usual_entries().items()
        }
        return evolve(self, **own)
