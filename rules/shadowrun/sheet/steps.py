"""The steps of Shadowrun's rules that a table's formula can take over."""

from collections.abc import Mapping

from firefight.rules.fight.steps import ROUND, SHARED_STEPS, SHEET_FACTS, WEAPON_FACTS, Fact, FormulaStep
from firefight.rules.shadowrun.sheet import tables

_MEANS = {
    **WEAPON_FACTS,
    "attack": Fact("what does the damage", "shot", ("shot", "blast", "melee", "spell")),
    "range": Fact("the range band", "short", tuple(tables.RANGES)),
}
_TEST = {
    "kind": Fact("what the test is for", "attack", ("attack", "defense", "resist", "drain", "check", "hack")),
    "skill": Fact("its skill or attribute", "firearms"),
    "skill_level": Fact("their level in that", 5),
    **_MEANS,
    "armor": Fact("for a resistance: the armor that counts", 5),
    "power": Fact("for a resistance: the Power", 9),
    "color": Fact("for a hack: the host's color", "green", tuple(tables.COLORS)),
}
_SCORED = {**_TEST, "rating": Fact("the skill with its pool", 7), "tn": Fact("the target number", 4)}
_HIT = {**_MEANS, "base": Fact("the level before staging, from 1 for Light to 4 for Deadly", 2)}
_STAGED = {
    **_HIT,
    "successes": Fact("the attack's successes, less any parry's", 4),
    "resisted": Fact("the successes of the resistance", 1),
    "net": Fact("the one less the other", 3),
}
_WOUND = {**_STAGED, "level": Fact("the level after staging", 3), "is_stun": Fact("whether it is Stun", 0)}


def _of_an_attack(text: str, facts: Mapping[str, Fact], usual: int) -> FormulaStep:
    return FormulaStep(text, facts, usual, has_parties=True)


STEPS = {
    **SHARED_STEPS,
    "roll": _of_an_attack("The dice that someone has for a test, besides any pool", _TEST, 5),
    "target_number": _of_an_attack("The target number of someone's test", _TEST, 4),
    "die": _of_an_attack(
        "The successes that one rolled die scores",
        {**_SCORED, "value": Fact("what it shows, with sixes rolled on", 11)},
        1,
    ),
    "successes": _of_an_attack("The successes of someone's test, before Karma", _SCORED, 2),
    "power": _of_an_attack(
        "The Power that reaches a victim", {**_HIT, "full_power": Fact("a blast's Power at its centre", 10)}, 9
    ),
    "armor": _of_an_attack("The armor that counts for a victim", _HIT, 5),
    "level": _of_an_attack("The level that an attack does to its victim, from 0 for none to 4 for Deadly", _STAGED, 3),
    "wounds": _of_an_attack("The Physical boxes that an attack marks on its victim", _WOUND, 6),
    "stun": _of_an_attack("The Stun boxes that an attack marks on its victim", _WOUND, 0),
    "pool": FormulaStep("The size of someone's Combat Pool", {}, 7),
    "magic_pool": FormulaStep("The size of a magician's Magic Pool", {}, 6),
    "hacking_pool": FormulaStep("The size of a decker's Hacking Pool", {}, 4),
    "stat": FormulaStep(
        "Someone's attribute, after drugs and spells",
        {"stat": Fact("which attribute", "quickness", tables.STATS)},
        is_of_the_sheet=True,
    ),
    "layers": FormulaStep(
        "The rating of two pieces of armor together",
        {"better": Fact("the higher rating", 5), "lesser": Fact("the lower one", 4)},
        5,
        is_of_the_sheet=True,
    ),
}
OF_A_SHEET = {
    **SHEET_FACTS,
    "ballistic": Fact("their ballistic armor"),
    "impact": Fact("their impact armor"),
    "karma": Fact("their Karma Pool"),
}
ON_A_TRIGGER = {
    "wound": {**ROUND, **_WOUND, "wounds": Fact("the boxes that it marks, of either kind", 6)},
    "fumble": {**ROUND, **_TEST},
    "round": ROUND,
    "fight": ROUND,
}
