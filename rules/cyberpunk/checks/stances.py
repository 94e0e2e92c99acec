"""How ready a defender is, in the street or in the net: active, aware or unaware."""

from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet, skill_term
from firefight.rules.cyberpunk.sheet.gear import Vehicle
from firefight.rules.engine.questions import Question
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.fight.timeline import paying_turn

STANCES = ("aware", "active", "unaware")
_OFFERED = {"aware": "stay aware, with no roll", "active": "defend actively, for an action"}


def is_on_guard(who: Sheet) -> bool:
    return who.has("dodging") or who.has("parrying")


def is_defenseless(who: Sheet) -> bool:
    return bool(who.down or who.has("surprised") or who.barred_from("defend"))


def stance_of(scene: CyberpunkScene, who: Sheet, told: str = "") -> str:
    """How a defender meets this attack. An active defense needs an action left to borrow."""
    stance = told or ("unaware" if is_defenseless(who) else "active" if is_on_guard(who) else who.defense or "aware")
    if who.crew and not (told or is_on_guard(who)) and stance != "unaware" and paying_turn(who):
        text, options = "Under attack: how do you defend?", {stance: _OFFERED[stance], **_OFFERED}
        question = Question("", "defend", text, options=options, aloud=text, standing="defense")
        answer = scene.offer(who, question, ask=who.defense is None or who.id in scene.seated)
        return answer.choice if answer else stance
    if stance != "active" or not scene.encounter.round or paying_turn(who):
        return stance
    problem = f"{who.name} has no phase left this round, so no active defense"
    if told:
        options = {"aware": "defend as aware", "unaware": "unaware"}
        stance = scene.choose(who, "stance", problem, options, aloud="No phase is left for an active defense")
    else:
        stance = "aware"
    scene.warn(f"{problem}: {stance} instead")
    return stance


def guard_moves(who: Sheet) -> tuple[str, ...]:
    """A defense gains the martial art's bonus for the declared move, or for either move if none was declared."""
    return ("dodge",) if who.has("dodging") else ("block",) if who.has("parrying") else ("block", "dodge")


def who_defends(scene: CyberpunkScene, target: Sheet) -> Sheet | None:
    """People defend themselves, a driver defends a moving vehicle, and nobody defends a standing one."""
    if target.vehicle is None:
        return target
    driver = scene.encounter.combatant(target.driver)
    return scene.now(driver) if driver and (target.speed or target.moved) else None


def swerving(driver: Sheet, vehicle: Vehicle) -> tuple[Term, ...]:
    """A driver avoids a ram or a blow with the same skill and handling as go into a ram."""
    return nonzero(skill_term(driver, vehicle.skill), Term("handling", vehicle.handling))
