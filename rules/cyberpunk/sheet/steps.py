"""The steps of Cyberpunk's rules that a table's formula can take over."""

from collections.abc import Mapping

from firefight.rules.cyberpunk.sheet import tables
from firefight.rules.cyberpunk.sheet.locations import LOCATIONS
from firefight.rules.fight.steps import ROUND, SHARED_STEPS, SHEET_FACTS, WEAPON_FACTS, Fact, FormulaStep

_ATTACK = {
    **WEAPON_FACTS,
    "skill": Fact("the skill that is used", "smg"),
    "range": Fact("the range band", "close", ("point-blank", *tables.RANGE_FRACTIONS)),
    "is_edged": Fact("whether the weapon is a blade", 0),
    "is_called": Fact("whether it is a called shot", 0),
}
_ROLL = {
    **ROUND,
    "kind": Fact("what the roll is for", "attack", ("attack", "defense", "check", "hack")),
    **_ATTACK,
    "skill_level": Fact("their level in that skill", 5),
    "luck_spent": Fact("the Luck that they spend on it", 0),
}
_DICE = {"dice": Fact("how many damage dice the weapon has", 2), "sides": Fact("the sides of those dice", 6)}
_HIT = {
    **_ATTACK,
    **_DICE,
    "location": Fact("where it lands", "body", LOCATIONS),
    "spot": Fact("the row's name, such as gut", "gut"),
    "is_limb": Fact("whether that is an arm or a leg", 0),
}
_PAST_ARMOR = {
    **_HIT,
    "damage": Fact("the damage that was rolled", 12),
    "armor": Fact("the SP that it met", 4),
    "through": Fact("what got past that", 8),
}
_MARKED = {
    **_PAST_ARMOR,
    "wounds": Fact("the wounds that it does", 6),
    "usual_wounds": Fact("those that it would usually do", 6),
}


def _of_an_attack(text: str, facts: Mapping[str, Fact], usual: int) -> FormulaStep:
    return FormulaStep(text, facts, usual, has_parties=True)


STEPS = {
    **SHARED_STEPS,
    "roll": _of_an_attack("Someone's stat, skill and modifiers, to which the dice are added", _ROLL, 14),
    "target_number": _of_an_attack("The fixed number that someone's roll must reach", _ROLL, 15),
    "defends": _of_an_attack("Whether a defender rolls. If not, their sum is a fixed number", _ROLL, 1),
    "fumble": _of_an_attack(
        "Whether someone's dice are a fumble", {**_ROLL, "natural": Fact("the dice's total", 1)}, 1
    ),
    "jam": _of_an_attack("A gun that tests its reliability jams on this or under, on 1d10", WEAPON_FACTS, 5),
    "damage_dice": _of_an_attack("How many damage dice an attacker rolls", {**_ATTACK, **_DICE}, 2),
    "damage_sides": _of_an_attack("How many sides those dice have", {**_ATTACK, **_DICE}, 6),
    "damage": _of_an_attack("The damage that an attacker has rolled for one hit", _HIT, 12),
    "armor": _of_an_attack("The SP that a hit meets on its victim, with cover and ammunition", _HIT, 14),
    "wounds": _of_an_attack("The wounds that a hit does to its victim, even if armor stops it", _PAST_ARMOR, 6),
    "stun": _of_an_attack("The stun boxes that a hit gives its victim", _MARKED, 1),
    "armor_wear": _of_an_attack("The SP that a hit takes off its victim's armor", _MARKED, 1),
    "save": FormulaStep("The number for someone's save", {"kind": Fact("which save", "stun", ("stun", "death"))}, 7),
    "stat": FormulaStep(
        "Someone's stat, after drugs, armor and pain",
        {"stat": Fact("which stat", "ref", tables.STATS), "base": Fact("its value on the sheet", 8)},
        is_of_the_sheet=True,
    ),
    "layers": FormulaStep(
        "The SP of two layers together",
        {"inner": Fact("the inner SP", 10), "outer": Fact("the outer SP", 14), "gap": Fact("their difference", 4)},
        19,
        is_of_the_sheet=True,
    ),
    "encumbrance": FormulaStep(
        "What someone's armor takes off their REF",
        {"ev": Fact("the pieces' own EV"), "layers": Fact("the most layers on one location", 2)},
        2,
        is_of_the_sheet=True,
    ),
}
OF_A_SHEET = {
    **SHEET_FACTS,
    "btm": Fact("their BTM, as a positive number"),
    "wound_level": Fact("0 when unhurt, 1 Light, 2 Serious, 3 Critical, and 4 or more Mortal"),
    "is_stunned": Fact("whether they are stunned"),
}
ON_A_TRIGGER = {"wound": {**ROUND, **_MARKED}, "fumble": _ROLL, "round": ROUND, "fight": ROUND}
