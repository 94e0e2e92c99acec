"""What a game must supply: its sheets, and all that its rule sets, library, importer and crews share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic

from attrs import evolve

from firefight.rules.engine.scene import C, S, Y
from firefight.rules.fight.effects import Aftereffect
from firefight.rules.fight.systems import Ice
from firefight.rules.fight.weapons import restocked
from firefight.rules.schema.documents import Document
from firefight.rules.schema.words import key, spoken


class Game(ABC, Generic[C, Y, S]):
    """A game must supply the members that have no default here."""

    name: ClassVar[str]
    """Also the name of its folders of library, examples and importer."""
    title: ClassVar[str]
    sheet: type[C]
    system: type[Y]
    vocabulary: ClassVar[tuple[str, ...]]
    """Its stats and skills."""
    ice: ClassVar[type[Ice]] = Ice
    rolls: ClassVar[Mapping[str, str]] = {
        "init": "initiative",
        "attack": "attack",
        "damage": "damage",
        "roll": "a roll",
    }
    """Each kind of roll that real dice can be given for, with what a player hears it called."""
    attacks: ClassVar[tuple[str, ...]] = ("attack",)
    """The kinds of attack that an effect on their target may name."""
    shorthands: ClassVar[tuple[str, ...]] = ()
    """The fields that `overrule` knows."""
    recoveries: ClassVar[Mapping[str, str]] = {}
    """What a crew can do between fights, each with its description."""
    awards: ClassVar[Mapping[str, str]] = {"cash": "cash"}
    """What a character can be awarded, each with its full name."""
    unknown_system: ClassVar[Mapping[str, Any]] = {}
    """Stand-ins for the ratings that a system must have, for trying what a player proposes."""
    mook_gear: ClassVar[tuple[str, ...]] = ("damage", "armor", "sp", "shots")
    mook_example: ClassVar[str] = "add Thug STAT=NUMBER"
    ordinary: ClassVar[Document] = {}
    """The sheet of someone who is given only a name."""
    fittings: ClassVar[Mapping[str, str]] = {}
    """What can be put on a gun, each with the named modifier that it gives."""
    unused: ClassVar[Mapping[type, tuple[str, ...]]] = {}
    """The fields of shared records that mean nothing in this game. The editor leaves them out."""

    @abstractmethod
    def mark(self, who: C, wounds: int, stun: int) -> C:
        """Fill boxes, or with negative numbers empty them, with no save."""

    def stat_name(self, word: str) -> str | None:
        return key(word) if key(word) in self.vocabulary else None

    def skill_name(self, word: str) -> str | None:
        return None

    def skill_label(self, skill: str) -> str:
        return spoken(skill).title()

    def problems(self, who: C, settings: S) -> Iterator[str]:
        """What makes a sheet unplayable, each with its remedy."""
        yield from ()

    def warnings(self, who: C) -> Iterator[str]:
        """What is allowed on a sheet but may be a slip."""
        yield from ()

    def mook(self, name: str, skills: Mapping[str, str], gear: Mapping[str, str]) -> Document:
        """A mook's name, weapon and armor, from its skills and any of `mook_gear`."""
        return {"name": name, **gear}

    def is_gun(self, who: C, weapon: str) -> bool:
        """Whether a weapon, or else the one in hand, is used from a distance."""
        return False

    def is_drone(self, entry: Document) -> bool:
        """Whether an entry of the library is driven from afar."""
        return False

    def recover(self, who: C, recovery: str) -> C:
        """Apply one of the `recoveries`. In any game, `reload` and `supplies` both restock clips and grenades."""
        if recovery == "reload":
            return evolve(who, weapons=tuple(evolve(restocked(weapon), loaded=None) for weapon in who.weapons))
        if recovery == "supplies":
            items = tuple(evolve(item, used=0) for item in who.items)
            return evolve(who, items=items, weapons=tuple(map(restocked, who.weapons)))
        return who

    def overrule(self, who: C, path: Sequence[str], value: str) -> tuple[C, object, object] | None:
        """Handle `set` for what is not a plain field. Return the new sheet, the old value and the new value."""
        return None

    def without_cover(self, who: C) -> C:
        return who

    def seated(self, who: C, vehicle: C) -> C:
        """Return the sheet with the cover that the vehicle gives."""
        return who

    def injuries(self, who: C) -> Mapping[str, C]:
        """What `clear` can end besides conditions, each with the sheet as it would be then."""
        return {}

    def in_state(self, who: C, state: str, *, holds: bool) -> C | None:
        """The sheet with one of the game's own states on or off, or None if the word names none."""
        return None

    def effect_problems(self, effect: Aftereffect) -> Iterator[str]:
        """What the game cannot apply of an effect, such as its damage code."""
        yield from ()

    def outward_look(self, who: C) -> dict[str, Any]:
        """The fields of this game that anyone can see of an opponent, with stand-ins for the numbers."""
        return {"stats": dict.fromkeys(self.vocabulary, 1)}

    def roll_name(self, kind: str) -> str:
        return self.rolls.get(kind, spoken(kind))

    def fight_begins(self, who: C) -> C:
        """Return a crew member's sheet as it arrives from an earlier fight."""
        return evolve(who, weapons=tuple(evolve(weapon, dropped=False, lies_at=None) for weapon in who.weapons))


AnyGame = Game[Any, Any, Any]
