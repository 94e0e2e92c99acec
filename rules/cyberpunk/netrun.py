"""Decker runs: any task is one roll, and a 1 raises the security tally."""

from collections.abc import Sequence

from attrs import evolve

from firefight.rules import security
from firefight.rules.arrivals import add_system, hack_target, library_system
from firefight.rules.cyberpunk.check import Result, Side, beats, contest, verdict
from firefight.rules.cyberpunk.damage import Blow, hurt
from firefight.rules.cyberpunk.defense import defend, stance_of
from firefight.rules.cyberpunk.effort import effort, situation, skill_term
from firefight.rules.cyberpunk.locations import Spot
from firefight.rules.cyberpunk.odds import chance
from firefight.rules.cyberpunk.sheet import Deck, Firefight, Mainframe, Sheet
from firefight.rules.cyberpunk.wounds import stat_terms
from firefight.rules.dice import parse_dice
from firefight.rules.encounter import Combatant
from firefight.rules.errors import Refusal
from firefight.rules.report import Line, Term, nonzero, rolled
from firefight.rules.schema import Table
from firefight.rules.words import spoken, whole_number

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
    if host:
        security.jack_in(scene, who, host)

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
    per_die = scene.settings.tally == "per-die"
    scene.foresee(
        Line(terms=decker.terms, against=defender.terms, outcome=stance),
        odds=lambda: (
            {"success": chance(decker, [defender], lambda ending: ending.wins)}
            | {
                "tally": chance(
                    decker,
                    [defender],
                    lambda e: bool(host) and (1 in e.dice or e.fumbled or (per_die and e.later_one)),
                )
            }
        ),
        modifiers=own,
    )

    roll, answer = contest(scene, decker, defender)
    success = beats(roll.score, answer.score)
    scene.say("", roll.terms, answer.terms, stance)
    scene.conclude(headline, *verdict(roll, success=success))
    if who.crew:
        scene.tell(f"{who.name} tries to {task or 'hack'}: {'success' if success else 'failure'}", who)
    if success and rival and rival.ice and (task or "attack").casefold().startswith(("attack", "crash", "kill")):
        _hit_ice(scene, who, rival)
    if host:
        security.raise_tally(
            scene,
            host,
            tally_for(roll, per_die=per_die),
            "fumble" if roll.score.fumbled else "a 1 was rolled",
        )


def tally_for(roll: Result, *, per_die: bool) -> int:
    """Win or lose, a mishap or a fumble adds one."""
    if per_die:
        return sum(throw.count(1) for throw in roll.throws)
    return int(roll.score.fumbled or 1 in roll.dice)


def _skills(who: Sheet) -> tuple[Term, ...]:
    return nonzero(skill_term(who, "interface"), skill_term(who, "hacking"))


def _decker_defends(scene: Firefight, who: Sheet, stance: str) -> Side:
    return defend(scene, who, stance, "int", _skills(who), nonzero(Term("deck", (who.deck or Deck()).rating)))


def _system_defends(system: Mainframe, stance: str, ice: Sheet | None) -> Side:
    """INT alone; INT + skill once aware; and when active, bonuses and dice too. ICE's skill is its rating."""
    skill = Term("rating", rating(ice)) if ice else Term("skill", system.skill)
    terms = (Term("INT", system.int), *(() if stance == "unaware" else nonzero(skill)))
    return (
        Side((*terms, *nonzero(Term("bonus", system.bonus))), system, "system") if stance == "active" else Side(terms)
    )


def rating(who: Sheet) -> int:
    """What is left of a piece of ICE."""
    return max(0, who.ice.rating - who.wounds) if who.ice else 0


def damaged(who: Sheet, amount: int) -> Sheet:
    assert who.ice
    wounds = max(0, min(who.wounds + amount, who.ice.rating))
    return evolve(who, wounds=wounds, stun=0, dead=who.dead or wounds == who.ice.rating)


def _hit_ice(scene: Firefight, who: Sheet, ice: Sheet) -> None:
    faces = scene.roll(who, "damage", (6,), f"damage to {ice.name}")
    after = damaged(scene.now(ice), sum(faces))
    scene.put(after)
    terms = (Term("rating", rating(ice)), evolve(rolled(faces), value=-sum(faces)))
    scene.say(ice.name, terms, outcome="CRASHED" if after.dead else "still running", tone="good")
    scene.score("hits", 1, who, ice)
    scene.tell(f"{who.name} {'crashes' if after.dead else 'hits'} {ice.name}", who, ice)


def cybercombat(scene: Firefight, who: Sheet, targets: Sequence[Sheet], stance: str, mod: int, luck: int) -> None:
    """`attack`, when either side is ICE."""
    target = targets[0]
    if len(targets) > 1 or (who.ice and (target.ice or target.jacked_in != who.jacked_in)):
        raise Refusal("ICE fights one decker at a time, inside its own system. Pick another target.")
    if not who.ice:
        if not who.deck and not who.jacked_in:
            raise Refusal(f"{target.name} is ICE, and {who.name} is no decker. Pick another target.")
        program = "attack" if who.deck and "attack" in who.deck.programs else ""
        hack(scene, who, f"#{target.id}", "attack", program, stance, mod=mod, luck=luck)
        return
    system = scene.system(who.jacked_in)
    headline = scene.headline(f"{who.name} > {target.name}")
    own = situation(scene, (), mod)
    attacker = Side((Term("INT", system.int), Term("rating", rating(who)), *effort(scene, who, own)), who, "attack")
    stance = stance_of(scene, target, stance)
    defender = _decker_defends(scene, target, stance)
    scene.foresee(
        Line(terms=attacker.terms, against=defender.terms, outcome=stance),
        odds=lambda: {"success": chance(attacker, [defender], lambda ending: ending.wins)},
    )
    roll, answer = contest(scene, attacker, defender)
    hit = beats(roll.score, answer.score)
    scene.say("", roll.terms, answer.terms, stance)
    scene.tell(f"{who.name} {'hits' if hit else 'misses'} {target.name}", who, target)
    outcome = "HIT" if hit else "MISS"
    if hit:
        scene.score("hits", 1, who, target)
        if dice := who.ice.damage or "1d6" * who.ice.black:
            brain = Spot("body", "through the deck", unarmored=True)
            outcome += f", {hurt(scene, who, [target], brain, Blow(parse_dice(dice)))}"
        security.ice_strikes(scene, who.ice, system, target)
    scene.conclude(headline, outcome, "wound" if hit else "plain")


def system(scene: Firefight, name: str, int: int | None = None, skill: int | None = None) -> None:
    """A system from the library, or one made from an INT."""
    if name.isdecimal() and int is None:
        name, int = "System", whole_number(name)
    if int is None:
        described = library_system(scene, name, "Or make one from its INT: system Annex int=9")
    else:
        described = improvised(name, int)
    add_system(scene, described | ({} if skill is None else {"skill": skill}))


def improvised(name: str, intelligence: int) -> Table:
    """The smarter it is, the sooner it notices. The tally rises slowly, so steps are close."""
    first = 1 if intelligence >= 9 else 2
    strength = max(2, min(6, intelligence // 3 + 1))
    guard = {"name": "Watchdog", "rating": strength, "trace": 3}
    killer = {"name": "Stinger", "rating": strength, "damage": "2d6" if intelligence >= 12 else "1d6"}
    events: list[Table] = [
        {"at": first, "stance": "aware", "text": "It notices something"},
        {"at": first + 1, "ice": "Watchdog"},
        {"at": first + 2, "stance": "active", "text": "Full alarm"},
        *([{"at": first + 3, "ice": "Stinger"}] if intelligence >= 6 else []),
        {"at": first + 5, "dump": True, "text": "It cuts the line"},
    ]
    return {"name": name, "int": intelligence, "skill": strength, "events": events, "ice": [guard, killer]}
