"""Decker runs: any task is one roll, and a 1 raises the security tally."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import evolve

from firefight.rules.commands.decking import hack_target
from firefight.rules.cyberpunk.check import Result, Side, beats, contest, verdict
from firefight.rules.cyberpunk.damage import hurt
from firefight.rules.cyberpunk.defense import actively, stance_of
from firefight.rules.cyberpunk.effort import effort, situation, skill_term
from firefight.rules.cyberpunk.locations import Spot
from firefight.rules.cyberpunk.odds import Ending, chance, chance_to_win
from firefight.rules.cyberpunk.penetration import Blow
from firefight.rules.cyberpunk.sheet import Deck, Firefight, Mainframe, Sheet
from firefight.rules.cyberpunk.wounds import stat_terms
from firefight.rules.engine import tally
from firefight.rules.engine.attacking import condition_terms
from firefight.rules.engine.scene import Odds
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.report import Line, Term, nonzero, rolled
from firefight.rules.fight.systems import Ice
from firefight.rules.schema.dice_codes import parse_dice
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import joined, spoken

if TYPE_CHECKING:
    from firefight.rules.cyberpunk.attack import Order

TASKS = ("find", "edit", "modify code", "sleaze", "attack", "escape", "hide")


def hack(
    scene: Firefight,
    who: Sheet,
    system: str,
    task: str = "",
    program: str = "",
    stance: str = "",
    named: Sequence[str] = (),
    mod: int = 0,
    luck: int = 0,
) -> None:
    found = hack_target(scene.encounter, who, system)
    rival = scene.now(found) if isinstance(found, Combatant) else None
    host = scene.system((rival.jacked_in or who.jacked_in) if rival else found.id)
    target = rival or host
    headline = scene.headline(f"{who.name} > {target.name}, {task or ('attack' if rival else 'hack')}")

    deck = who.deck or Deck()
    own = (
        *nonzero(Term("deck", deck.rating), Term(spoken(program), deck.programs.get(program, 0))),
        *nonzero(Term("line", host.modifier if host else 0)),
        *situation(scene, named, mod),
    )
    decker = Side((*stat_terms(who, "int"), *_skills(who), *effort(scene, who, own, luck)), who, "hack")
    if rival and not rival.ice:
        stance = stance_of(scene, rival, stance)
        defender = _decker_defends(scene, rival, stance)
    else:
        stance = stance or ("aware" if rival and host.stance == "unaware" else str(host.stance))
        defender = _system_defends(host, stance, rival)

    def raises_tally(ending: Ending) -> bool:
        return 1 in ending.dice or ending.fumbled or (ending.later_one and scene.settings.tally == "per-die")

    def odds() -> Odds:
        tally = chance(decker, [defender], raises_tally) if host else 0
        return {"success": chance_to_win(decker, [defender]), "tally": tally}

    scene.foresee(Line(terms=decker.terms, against=defender.terms, outcome=stance), odds=odds, modifiers=own)

    if host:
        tally.jack_in(scene, who, host)
    roll, answer = contest(scene, decker, defender)
    success = beats(roll.score, answer.score)
    scene.say("", roll.terms, answer.terms, joined(stance, answer.score.fumbled and "their fumble"))
    scene.conclude(headline, *verdict(roll, success=success))
    if who.crew:
        scene.tell(f"{who.name} tries to {task or 'hack'}: {'success' if success else 'failure'}", who)
    if success and rival and rival.ice and (task or "attack").casefold().startswith(("attack", "crash", "kill")):
        _hit_ice(scene, who, rival)
    if host:
        _tally(scene, host, roll)


def _tally(scene: Firefight, system: Mainframe, roll: Result) -> None:
    """Ones count against the decker even when the task succeeds."""
    if scene.settings.tally == "per-die":
        amount = sum(throw.count(1) for throw in roll.throws)
    else:
        amount = 1 if roll.score.fumbled or 1 in roll.dice else 0
    tally.raise_tally(scene, system, amount, "fumble" if roll.score.fumbled else "a 1 was rolled")


def _skills(who: Sheet) -> tuple[Term, ...]:
    return nonzero(skill_term(who, "interface"), skill_term(who, "hacking"))


def _decker_defends(scene: Firefight, who: Sheet, stance: str, mod: int = 0, luck: int = 0) -> Side:
    """INT alone; INT + skill once aware; and only when active, the deck, pain and conditions too."""
    ruling = nonzero(Term("GM", mod))
    if stance != "active":
        return Side((Term("INT", who.stat("int")), *(_skills(who) if stance == "aware" else ()), *ruling))
    deck = nonzero(Term("deck", (who.deck or Deck()).rating))
    return actively(scene, who, (*stat_terms(who, "int"), *_skills(who), *deck, *condition_terms(who), *ruling), luck)


def _system_defends(system: Mainframe, stance: str, ice: Sheet | None) -> Side:
    """INT alone; INT + skill once aware; and when active, bonuses and dice too. ICE's skill is its rating."""
    skill = Term("rating", rating(ice)) if ice else Term("skill", system.skill)
    terms = (Term("INT", system.int), *(() if stance == "unaware" else nonzero(skill)))
    if stance != "active":
        return Side(terms)
    return Side((*terms, *nonzero(Term("bonus", system.bonus))), system, "system")


def rating(who: Sheet) -> int:
    """What is left of a piece of ICE."""
    return max(0, who.ice.rating - who.wounds) if who.ice else 0


def bite(ice: Ice) -> str:
    """The dice that a hit does to the decker, if any."""
    return ice.damage or ("1d6" if ice.black else "")


def damaged(who: Sheet, amount: int) -> Sheet:
    assert who.ice
    wounds = max(0, min(who.wounds + amount, who.ice.rating))
    return evolve(who, wounds=wounds, stun=0, dead=who.dead or wounds == who.ice.rating)


def _hit_ice(scene: Firefight, who: Sheet, ice: Sheet) -> None:
    faces = scene.roll(who, "damage", (6,), f"damage to {ice.name}")
    after = damaged(scene.now(ice), sum(faces))
    scene.put(after)
    outcome = "CRASHED" if after.dead else f"rating {rating(after)} left"
    scene.say(f"Damage to {ice.name}", [rolled(faces)], [Term("rating", rating(ice))], outcome, "good")
    scene.score("hits", 1, who, ice)
    scene.tell(f"{who.name} {'crashes' if after.dead else 'hits'} {ice.name}", who, ice)


def cybercombat(scene: Firefight, who: Sheet, targets: Sequence[Sheet], order: "Order") -> None:
    """`attack`, when either side is ICE."""
    target = targets[0]
    if len(targets) > 1 or (who.ice and (target.ice or target.jacked_in != who.jacked_in)):
        raise Refusal("ICE fights one decker at a time, inside its own system. Pick another target.")
    if not who.ice:
        if not who.deck and not who.jacked_in:
            raise Refusal(f"{target.name} is ICE, and {who.name} is no decker. Pick another target.")
        program = "attack" if who.deck and "attack" in who.deck.programs else ""
        hack(scene, who, f"#{target.id}", "attack", program, order.defense, order.named, order.mod, order.luck)
        return
    system = scene.system(who.jacked_in)
    headline = scene.headline(f"{who.name} > {target.name}")
    own = situation(scene, order.named, order.mod)
    attacker = Side((Term("INT", system.int), Term("rating", rating(who)), *effort(scene, who, own)), who, "attack")
    stance = stance_of(scene, target, order.defense)
    defender = _decker_defends(scene, target, stance, order.defense_mod, order.defense_luck)
    scene.foresee(
        Line(terms=attacker.terms, against=defender.terms, outcome=stance),
        odds=lambda: {"success": chance_to_win(attacker, [defender])},
        modifiers=own,
    )
    roll, answer = contest(scene, attacker, defender)
    hit = beats(roll.score, answer.score)
    scene.say("", roll.terms, answer.terms, joined(stance, answer.score.fumbled and "their fumble"))
    scene.tell(f"{who.name} {'hits' if hit else 'misses'} {target.name}", who, target)
    outcome = "HIT" if hit else "MISS"
    if hit:
        scene.score("hits", 1, who, target)
        if dice := bite(who.ice):
            brain = Spot("body", "through the deck", unarmored=True)
            outcome += f", {hurt(scene, who, [target], brain, Blow(parse_dice(dice)))}"
        tally.ice_strikes(scene, who.ice, system, target)
    scene.conclude(headline, outcome, "wound" if hit else "plain")
    if stance == "active":
        _tally(scene, system, answer)
