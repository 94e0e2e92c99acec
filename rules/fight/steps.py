"""The named steps at which a table's formula takes over from the rule set, and what a formula can read at each."""

from collections.abc import Collection, Mapping
from typing import NamedTuple


class Fact(NamedTuple):
    """Something that is known at a step."""

    help: str
    example: float | str = 1
    words: Collection[str] = ()
    """All that it can be, if it is a word from a fixed list."""

    def __str__(self) -> str:
        return self.help + (f" ({', '.join(self.words)})" if self.words else "")

    @property
    def unknown(self) -> float | str:
        """What it is where it does not apply, as a range does not in melee."""
        return "" if isinstance(self.example, str) else 0


class FormulaStep(NamedTuple):
    help: str
    """What its `usual` is, and whom it is about."""
    facts: Mapping[str, Fact] = {}
    usual: int = 6
    """For the worked example."""
    has_parties: bool = False
    """It can read `attacker_`, `target_` and `weapon_` names."""
    is_of_the_sheet: bool = False
    """It makes up the sheet itself, so it reads the stats as they are written there."""


ROUND = {"round": Fact("the round's number, or 0 before the first")}
WEAPON_FACTS = {
    "weapon": Fact("the weapon's name", "smg"),
    "ammo": Fact("its ammunition", "standard"),
    "is_melee": Fact("whether it is a blow", 0),
    "bullets": Fact("how many are fired at this target"),
    "metres": Fact("the distance, if the field knows it", 12),
}
SHARED_STEPS = {
    "initiative": FormulaStep(
        "Someone's initiative total. Only this formula may have dice",
        {**ROUND, "is_jacked_in": Fact("whether they are in a system", 0)},
        14,
    ),
    "actions": FormulaStep(
        "How many actions something costs whoever does it",
        {"action": Fact("the command's name, or defend", "aim"), "metres": Fact("how far a move goes", 12)},
        1,
    ),
}
SHEET_FACTS = {
    "is_crew": Fact("whether a player runs them"),
    "total_wounds": Fact("their wound boxes"),
    "total_stun": Fact("their stun boxes"),
    "moved": Fact("the metres that they have gone in this round or phase"),
    "conditions": Fact("their conditions, for use as: 'prone' in conditions"),
    "tags": Fact("the tags on their sheet"),
    "armor_tags": Fact("the tags on their armor"),
}
