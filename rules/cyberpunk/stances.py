"""How ready a defender is, in the street or in the net: active, aware or unaware."""

from firefight.rules.cyberpunk.sheet import CyberpunkScene, Sheet
from firefight.rules.fight.timeline import paying_turn

STANCES = ("aware", "active", "unaware")


def stance_of(scene: CyberpunkScene, who: Sheet, told: str = "") -> str:
    """How a defender meets this attack. An active defense needs an action left to borrow."""
    helpless = who.down or who.has("surprised") or who.barred_from("defend")
    stance = told or ("unaware" if helpless else who.defense)
    if stance != "active" or not scene.encounter.round or paying_turn(who):
        return stance
    problem = f"{who.name} has no phase left this round, so no active defense"
    if told:
        options = {"aware": "defend as aware", "unaware": "unaware"}
        stance = scene.choose(who, "stance", problem, options)
    else:
        stance = "aware"
    scene.warn(f"{problem}: {stance} instead")
    return stance
