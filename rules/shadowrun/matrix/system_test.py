"""System tests: the decker against a subsystem, while the host watches for the decker."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any

from firefight.rules.commands.decking import hack_target, hack_verb, is_decker, program_param, switch_in
from firefight.rules.engine import tally
from firefight.rules.engine.devices import Switch, if_it_works, switch_meant, task_succeeds
from firefight.rules.engine.forecast import NEXT_EVENT, Odds
from firefight.rules.engine.verbs import MOD, WHO, Draft, Param, ToPlayers, Verb, fixed, of_actor
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import Line, Term, nonzero
from firefight.rules.fight.systems import System
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import key, spoken
from firefight.rules.shadowrun.checks.odds import certain, spread
from firefight.rules.shadowrun.checks.options import Options, options_from
from firefight.rules.shadowrun.checks.params import EFFORT, FALLBACK, KARMA, MATRIX, REROLLS, TN, pool_of
from firefight.rules.shadowrun.checks.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.checks.previews import more_dice_make, offer_text
from firefight.rules.shadowrun.checks.success_test import Result, Test, allow, skill_term, successes_text, take
from firefight.rules.shadowrun.matrix import gray_ic, persona
from firefight.rules.shadowrun.matrix.cybercombat import SUPPRESS, cybercombat, icon_hindrances
from firefight.rules.shadowrun.sheet import tables
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.host import Host
from firefight.rules.shadowrun.sheet.pools import stake


def decker_wins(decker: Result, host: Result) -> bool:
    return decker.successes >= max(1, host.successes)


def subsystem_for(task: str) -> str | None:
    """The first word that names a subsystem decides. `access` and `control` give way, as in `control the camera`."""
    found = [
        subsystem
        for word in key(task).split("_")
        for subsystem, words in tables.TASK_WORDS.items()
        if word in words or word.removesuffix("s") in words
    ]
    return min(found, key=lambda subsystem: subsystem in ("access", "control"), default=None)


def _subsystem_of(switch: Switch | None) -> str:
    return "" if switch is None else "files" if switch.device.kind == "file" else "slave"


def hack(
    scene: ShadowrunScene, who: Sheet, system: str, task: str = "", device: str = "", state: str = "", **given: Any
) -> None:
    target, options = hack_target(scene.encounter, who, system), options_from(given)
    if isinstance(target, System):
        switch = switch_meant(scene.encounter, target, task, device, state)
        options = options._replace(subsystem=options.subsystem or _subsystem_of(switch))
        works = partial(task_succeeds, scene, who, target, task, switch)
        _system_test(
            scene, who, scene.system(target.id), task or str(switch or ""), options, *if_it_works(switch), works=works
        )
    else:
        cybercombat(scene, who, [scene.now(target)], options, task)


def _system_test(
    scene: ShadowrunScene,
    who: Sheet,
    host: Host,
    task: str,
    options: Options,
    *effects: Line,
    works: Callable[[], object] = lambda: None,
    harder: int = 0,
) -> bool:
    """A success has its effect before the tally rises, since an event may throw the decker out."""
    if host.stance == "shutdown":
        raise Refusal(f'{host.name} has shut down. Bring it back with: set "{host.name}" stance quiet')
    if options.program in who.matrix.crashed:
        scene.warn(f"{who.name}'s program has crashed, and is no help until it is loaded again")
    meant = options.subsystem or subsystem_for(task)
    subsystem = meant or "access"
    headline = scene.headline(f"{who.name} > {host.name}, {task or subsystem}")
    tally.jack_in(scene, who, host)
    spend_action(scene, who, COMPLEX)
    if task and not meant:
        scene.warn("Taken as an access test; subsystem= names another")
    if not who.deck:
        scene.warn(f"{who.name} has no deck, and so no Hacking Pool and nothing to hide behind")

    skill = skill_term(who, "computer")
    against = (
        Term(subsystem, getattr(host, subsystem)),
        *nonzero(scene.settings.term("alert", "alert", host.stance != "quiet"), Term("line", host.modifier)),
        *nonzero(Term(spoken(options.program), -persona.utility(who, options.program)), Term("trace", harder)),
        *icon_hindrances(who),
    )
    staked = stake(who, "hacking", options.own.pool, who.attack_pool, skill)
    test, watches = options.own.test(who, "hack", who.name, skill, against, staked), _watches(scene, host, who)
    test = test._replace(facts={"color": host.color})
    allow(scene, test)
    _foresee(scene, host, test, watches, effects)

    decker = take(scene, test)
    noticed = [take(scene, watch) for watch in watches]
    success = decker_wins(decker, noticed[0])
    outcome = f"{'SUCCESS' if success else 'FAILURE'}, {successes_text(decker.successes, noticed[0].successes)}"
    scene.conclude(headline, outcome, "good" if success else "bad")
    if who.crew:
        scene.tell(f"{who.name}, {task or subsystem}: {'success' if success else 'failure'}", who)
    if success:
        works()
    gray_ic.tar(scene, who, host, options.program)
    tally.raise_tally(scene, host, sum(result.successes for result in noticed), "the host's successes")
    return success


def _own_host(scene: ShadowrunScene, who: Sheet) -> Host:
    if not who.jacked_in or who.ice:
        raise Refusal(f"{who.name} is not a decker in a host. Use jack-in or hack first.")
    return scene.system(who.jacked_in)


def log_off(scene: ShadowrunScene, who: Sheet, **given: Any) -> None:
    """A graceful logoff is an access test, harder by the rating of a trace that has hit. It ends that trace."""
    host = _own_host(scene, who)
    if (holder := scene.encounter.combatant(who.matrix.gripped_by)) and not holder.dead:
        raise Refusal(f"{holder.name} has a grip on {who.name}. Crash it, or use jack-out.")
    options = options_from(given)._replace(subsystem="access")
    harder = 0 if host.trace is None else host.trace_rating
    if _system_test(scene, who, host, "logoff", options, harder=harder):
        scene.change_system(host, trace=None, stalled=0, trace_rating=0)
        if scene.now(who).jacked_in:
            tally.jack_out(scene, who)


def stall(scene: ShadowrunScene, who: Sheet, **given: Any) -> None:
    """A control test holds a trace up for a turn."""
    host = _own_host(scene, who)
    if not host.trace:
        raise Refusal(f"No trace is running in {host.name}.")
    if _system_test(scene, who, host, "stall the trace", options_from(given)._replace(subsystem="control")):
        scene.change_system(host, stalled=min(scene.system(host.id).stalled + 1, limits.NUMBER))


def _watches(scene: ShadowrunScene, host: Host, who: Sheet) -> list[Test]:
    """The host's test, then each Probe's. One that falls short rolls instead, or with no dice scores one."""
    fallback = "one" if scene.settings.tests == "no-dice" else "roll"
    against = (Term("Detection Factor", persona.detection_factor(who)),)
    probes = [(ic.name, Term("rating", ic.ice.rating)) for ic in tally.guards(scene, host) if ic.ice and ic.ice.probe]
    watchers = [(host.name, Term("Security", host.security)), *probes]
    return [Test(host, "system", name, rating, against, fallback=fallback) for name, rating in watchers]


def _foresee(scene: ShadowrunScene, host: Host, test: Test, watches: Sequence[Test], effects: Sequence[Line]) -> None:
    if not scene.previewing:
        return
    mode = scene.settings.tests

    def odds() -> Odds:
        decker, noticed = spread(test, mode), spread(watches[0], mode)
        success = sum(decker[mine] * noticed[its] for mine in decker for its in noticed if decker_wins(mine, its))
        chances = {"success": success, "tally": _chance_of_tally(watches, mode, 1)}
        needed = tally.rise_to_next_event(host)
        return chances | ({NEXT_EVENT: _chance_of_tally(watches, mode, needed)} if needed else {})

    scene.foresee(*_verdict(host, test, watches, mode), *effects, *map(Test.line, (test, *watches)), odds=odds)


def _chance_of_tally(watches: Sequence[Test], mode: str, points: int) -> float:
    """The chance that the host and its probes score at least so many between them."""
    totals = {0: 1.0}
    for watch in watches:
        before, totals = totals, defaultdict(float)
        for (so_far, share), (result, part) in product(before.items(), spread(watch, mode).items()):
            totals[min(points, so_far + result.successes)] += share * part
    return totals.get(points, 0.0)


def _verdict(host: Host, test: Test, watches: Sequence[Test], mode: str) -> list[Line]:
    """The outcome and the tally, as far as no die is involved."""
    decker, noticed = certain(test, mode), [certain(watch, mode) for watch in watches]
    if not decker or not noticed[0]:
        return []
    rise = tally.what_follows(host, sum(result.successes for result in noticed if result))
    if None in noticed:
        rise += " or more"
    if decker_wins(decker, noticed[0]):
        return [Line(outcome=f"Succeeds; {rise}", tone="good")]
    short = test.tn + max(1, noticed[0].successes - test.karma) - 1 - test.dice
    remedy = f"{more_dice_make(short)} it succeed"
    parts = ("Fails", remedy if short <= test.stake.spare else f"{short} short", offer_text(test, mode), rise)
    return [Line(outcome="; ".join(filter(None, parts)), tone="bad")]


def _utility(task: str = "") -> Param:
    """The form suggests a utility that the task names, or else the one for the task's subsystem."""

    def likely(draft: Draft) -> str:
        words = task or draft.word("task")
        fitting = (
            *key(words).split("_"),
            *tables.UTILITIES.get(
                draft.word("subsystem")
                or _subsystem_of(None if task else switch_in(draft))
                or subsystem_for(words)
                or "",
                (),
            ),
        )
        return (
            ""
            if draft.combatants("system")
            else next((name for name in fitting if persona.utility(draft.who, name)), "")
        )

    return program_param(likely)._replace(key="u", useless=of_actor(lambda who: who.matrix.crashed))


def _skill_or_utility(draft: Draft) -> int:
    return (
        persona.utility(draft.who, "attack") if draft.combatants("system") else skill_term(draft.who, "computer").value
    )


def _is_traced(encounter: Encounter, who: Sheet) -> bool:
    return not who.ice and (host := encounter.system(who.jacked_in)) is not None and bool(host.trace)


def _against_a_trace(name: str, text: str, run: Callable[..., None], label: str, subsystem: str) -> Verb:
    offer = ToPlayers(label, ("pool", "karma"), when=lambda draft: draft.who.jacked_in, secret=True)
    params = (WHO, _utility(subsystem), _POOL, *EFFORT)
    return Verb(name, text, run, params, "", MATRIX, offers=(offer,), suits=is_decker, fits=_is_traced)


_POOL = pool_of("hacking", _skill_or_utility)
_HACK = (
    *(_utility(), _POOL, MOD, KARMA, FALLBACK),
    Param("subsystem", "choice", "if the task does not say", key="b", options=fixed(*tables.SUBSYSTEMS)),
    *(TN, REROLLS, SUPPRESS),
)
VERBS = (
    hack_verb("One test in a host, or an attack on IC", hack, tables.SUBSYSTEMS, *_HACK, asks=("pool", "karma")),
    _against_a_trace("logoff", "Leave gracefully, and end a trace", log_off, "Log off", "access"),
    _against_a_trace("stall", "Hold a trace up for a turn", stall, "Stall a trace", "control"),
)
