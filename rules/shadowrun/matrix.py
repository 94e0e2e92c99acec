"""The Matrix: system tests, the host's watch, and cybercombat."""

from collections.abc import Sequence
from typing import Any

from firefight.rules import security
from firefight.rules.arrivals import hack_target
from firefight.rules.errors import Refusal
from firefight.rules.report import Line, Term, nonzero
from firefight.rules.shadowrun import tables
from firefight.rules.shadowrun.codes import BOXES, Damage, level_of, staged
from firefight.rules.shadowrun.monitors import harm_text, hindrances, inflict, track_modifier
from firefight.rules.shadowrun.pools import COMPLEX, draw, spend_action
from firefight.rules.shadowrun.ranged import skill_term
from firefight.rules.shadowrun.resisting import MISS, Effort, effort, foresee, say_staging, soak, soaked
from firefight.rules.shadowrun.sheet import MONITOR, Deck, Host, Run, Sheet
from firefight.rules.shadowrun.test import Result, Test, afford, spread, take
from firefight.rules.systems import System
from firefight.rules.words import spoken


def detection_factor(deck: Deck) -> int:
    return -(-(deck.masking + deck.programs.get("sleaze", 0)) // 2)


def decker_wins(decker: Result, host: Result) -> bool:
    return decker.successes >= max(1, host.successes)


def subsystem_for(task: str) -> str | None:
    named = {name: name for name in tables.SUBSYSTEMS} | {"file": "files"} | tables.OPERATIONS
    return next((subsystem for word, subsystem in named.items() if word in task.casefold()), None)


def _in_the_matrix(who: Sheet) -> tuple[Term, ...]:
    return (*hindrances(who), *nonzero(Term("icon", track_modifier(who.icon))))


def hack(
    scene: Run,
    who: Sheet,
    system: str,
    task: str = "",
    program: str = "",
    subsystem: str = "",
    **options: Any,
) -> None:
    target, own = hack_target(scene.encounter, who, system), effort(options)
    if not isinstance(target, System):
        cybercombat(scene, who, [scene.now(target)], own, Effort(), program)
        return
    host, deck = scene.system(target.id), who.deck or Deck()
    if host.stance == "shutdown":
        raise Refusal(f'{host.name} has shut down. Bring it back with: set "{host.name}" stance quiet')
    headline = scene.headline(f"{who.name} > {host.name}, {task or subsystem or 'access'}")
    security.jack_in(scene, who, host)
    spend_action(scene, who, COMPLEX)
    if task and not subsystem and not subsystem_for(task):
        scene.warn("Taken as an access test; subsystem= names another")
    subsystem = subsystem or subsystem_for(task) or "access"
    skill = skill_term(who, "computer")
    against = (
        Term(subsystem, getattr(host, subsystem)),
        *nonzero(Term("alert", tables.ALERT * (host.stance != "quiet")), Term("line", host.modifier)),
        *nonzero(Term(spoken(program), -deck.programs.get(program, 0))),
        *_in_the_matrix(who),
    )
    test = own.test(
        who,
        "hack",
        who.name,
        (skill, *draw(scene, who, "hacking", own.pool, who.attack_pool, skill)),
        against,
    )
    probes = [(ic.name, ic.ice.rating) for ic in security.guards(scene, host) if ic.ice and ic.ice.probe]
    watches = [_watch(scene, host, name, rating, deck) for name, rating in [(host.name, host.security), *probes]]
    _foresee_task(scene, test, watches)

    decker = take(scene, test)
    noticed = [take(scene, watch) for watch in watches]
    success = decker_wins(decker, noticed[0])
    outcome = f"{'SUCCESS' if success else 'FAILURE'}, {decker.successes} against {noticed[0].successes}"
    scene.conclude(headline, outcome, "good" if success else "bad")
    if who.crew:
        scene.tell(f"{who.name}, {task or subsystem}: {'success' if success else 'failure'}", who)
    security.raise_tally(scene, host, sum(result.successes for result in noticed), "the host's successes")


def _watch(scene: Run, host: Host, name: str, rating: int, deck: Deck) -> Test:
    """So that a weak host still notices, one that falls short rolls instead, or with no dice scores one."""
    fallback = "one" if scene.settings.tests == "no-dice" else "roll"
    against = (Term("Detection Factor", detection_factor(deck)),)
    return Test(
        host,
        "system",
        name,
        (Term("Security" if name == host.name else "rating", rating),),
        against,
        fallback=fallback,
    )


def _foresee_task(scene: Run, test: Test, watches: Sequence[Test]) -> None:
    if not scene.previewing:
        return
    decker, *hosts = (spread(one, scene.settings.tests) for one in (test, *watches))
    success = sum(a * b for mine, a in decker.items() for its, b in hosts[0].items() if decker_wins(mine, its))
    unnoticed = 1.0
    for host in hosts:
        unnoticed *= sum(share for result, share in host.items() if not result.successes)
    lines = [Line(one.label, one.rating, one.tn_terms) for one in (test, watches[0])]
    if all(len(results) == 1 for results in (decker, *hosts)):
        tally = sum(next(iter(host)).successes for host in hosts)
        short = test.tn + max(1, next(iter(hosts[0])).successes) - 1 - test.dice
        verdict = "Succeeds" if success else f"Fails; it takes {short} more dice"
        lines.insert(0, Line(outcome=f"{verdict}; tally +{tally}", tone="good" if success else "bad"))
    scene.foresee(*lines, odds=lambda: {"success": success, "tally": 1 - unnoticed})


def cybercombat(
    scene: Run, who: Sheet, targets: Sequence[Sheet], own: Effort, resisting: Effort, program: str = ""
) -> None:
    """Damage is staged in two steps, as in melee: up by the attack, then down by the resistance."""
    target = targets[0]
    if len(targets) > 1 or not target.jacked_in or (who.ice and (target.ice or target.jacked_in != who.jacked_in)):
        raise Refusal("Cybercombat is one icon against one other in the same host. Pick another target.")
    host = scene.system(target.jacked_in)
    headline = scene.headline(f"{who.name} > {target.name}")
    attack, damage = (
        _ic_attack(scene, who, host, own) if who.ice else _decker_attack(scene, who, target, host, own, program)
    )
    resist = _icon_resistance(scene, target, host, damage.power, resisting)
    afford(resist)

    def level(attack: Result, resist: Result) -> int:
        return staged(staged(damage.level, attack.successes), -resist.successes) if attack.successes else MISS

    foresee(scene, (attack, resist), level, stun=False, pools=("hacking", "hacking"), cap=attack.rating[0].value)
    successes = take(scene, attack).successes
    scene.tell(f"{who.name} {'hits' if successes else 'misses'} {target.name}", who, target)
    if not successes:
        scene.change(target, spent=target.spent)  # there was nothing to resist
        scene.conclude(headline, "MISS", "plain")
        return
    scene.score("hits", 1, who, target)
    arriving = damage._replace(level=staged(damage.level, successes))
    say_staging(scene, f"{damage}, net {successes}", damage.level, arriving.level)
    left = soaked(scene, resist, arriving.level)
    if target.ice:
        scene.conclude(headline, f"HIT, {inflict(scene, target, left, stun=False, by=who)}", "wound")
        if scene.now(target).dead:
            security.raise_tally(scene, host, target.ice.rating, f"{target.name} crashed")
    else:
        scene.conclude(headline, f"HIT, {_hit_decker(scene, who, target, host, arriving, left)}", "wound")


def _ic_attack(scene: Run, who: Sheet, host: Host, own: Effort) -> tuple[Test, Damage]:
    assert who.ice
    if who.ice.probe:
        raise Refusal(f"{who.name} only watches: it adds to the tally at each system test. Use next.")
    spend_action(scene, who, COMPLEX)
    color = tables.COLORS[host.color]
    rating = (Term("Security", host.security), *draw(scene, who, "hacking", own.pool))
    test = own.test(who, "attack", who.name, rating, (Term(host.color, color.intruder_tn), *hindrances(who)))
    return test, Damage(who.ice.rating, level_of(color.ic_damage))


def _decker_attack(scene: Run, who: Sheet, target: Sheet, host: Host, own: Effort, program: str) -> tuple[Test, Damage]:
    program = program or "attack"
    if not who.deck or program not in who.deck.programs:
        raise Refusal(f"{who.name} has no attack utility. Give the deck one, or name another with program=.")
    security.jack_in(scene, who, host)
    spend_action(scene, who, COMPLEX)
    utility, color = Term(spoken(program), who.deck.programs[program]), tables.COLORS[host.color]
    rating = (utility, *draw(scene, who, "hacking", own.pool, who.attack_pool, utility))
    against = (Term(host.color, color.ic_tn if target.ice else color.intruder_tn), *_in_the_matrix(who))
    return own.test(who, "attack", who.name, rating, against), Damage(utility.value, level_of(who.deck.attack_level))


def _icon_resistance(scene: Run, who: Sheet, host: Host, power: int, resisting: Effort) -> Test:
    deck = who.deck or Deck()
    base = Term("Security", host.security) if who.ice else Term("Bod", deck.mpcp if deck.bod is None else deck.bod)
    rating = (base, *draw(scene, who, "hacking", resisting.pool, who.resist_pool))
    against = (Term("Power", power), *nonzero(Term("armor", -deck.programs.get("armor", 0))))
    return resisting.test(who, "resist", f"{who.name} resists", rating, against)


def _hit_decker(scene: Run, by: Sheet, who: Sheet, host: Host, damage: Damage, icon_level: int) -> str:
    """Killer IC hurts the icon. Black IC hurts the decker too."""
    icon = scene.change(who, icon=min(MONITOR, scene.now(who).icon + BOXES[icon_level])).icon
    scene.say(f"{who.name}'s icon", outcome="CRASHED" if icon == MONITOR else f"{icon} of {MONITOR}", tone="wound")
    outcome = f"icon {harm_text(icon_level, stun=False)}"
    if by.ice and by.ice.black:
        against = (Term("Power", damage.power), *nonzero(Term("hardening", -(who.deck or Deck()).hardening)))
        body = Effort().test(who, "resist", f"{who.name}'s body resists", (Term("Body", who.stat("body")),), against)
        outcome += f", body {soak(scene, body, damage, by)}"
    if by.ice:
        security.ice_strikes(scene, by.ice, host, who)
    if icon == MONITOR and scene.now(who).jacked_in:
        security.dump(scene, who)
    return outcome


def dump_shock(scene: Run, who: Sheet, host: Host) -> None:
    scene.change(who, icon=0)
    if not who.dead:
        shock = Damage(host.security, level_of(tables.COLORS[host.color].dump_shock), stun=True)
        will = (Term("Willpower", who.stat("willpower")),)
        soak(
            scene,
            Effort().test(who, "resist", f"{who.name} resists dump shock", will, (Term("Power", shock.power),)),
            shock,
        )
