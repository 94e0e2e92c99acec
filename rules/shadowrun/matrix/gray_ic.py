"""IC that goes for the deck: cripplers and rippers, tar, blasters and sparkies, and the trace."""

from typing import Any

from attrs import evolve

from firefight.rules.commands.params import PROGRAM
from firefight.rules.engine import tally
from firefight.rules.engine.effects import must_be_able
from firefight.rules.engine.verbs import WHO, ToPlayers, Verb
from firefight.rules.fight.report import Term, nonzero
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import spoken
from firefight.rules.shadowrun.checks.options import Effort, Options
from firefight.rules.shadowrun.checks.params import MATRIX
from firefight.rules.shadowrun.checks.phases import COMPLEX, spend_action
from firefight.rules.shadowrun.checks.previews import foresee_working, lone_test
from firefight.rules.shadowrun.checks.success_test import Test, allow, take
from firefight.rules.shadowrun.matrix import persona
from firefight.rules.shadowrun.sheet.character import ShadowrunScene, Sheet
from firefight.rules.shadowrun.sheet.condition_monitors import hindrances
from firefight.rules.shadowrun.sheet.gear import Deck
from firefight.rules.shadowrun.sheet.host import Host
from firefight.rules.shadowrun.sheet.pools import stake
from firefight.rules.shadowrun.sheet.tables import COLORS

TRACE_TURNS = 10
SPARKY = 2


def ic_test(ic: Sheet, host: Host, number: Term, effort: Effort) -> Test:
    """IC attacks with the Security Value, and at -1 once the decker has been located."""
    against = (number, *nonzero(Term("located", -host.located)), *hindrances(ic, "hack"))
    return effort.test(ic, "attack", ic.name, Term("Security", host.security), against)


def burn(scene: ShadowrunScene, ic: Sheet, who: Sheet, rating: int, harder: int = 0) -> int:
    deck = scene.now(who).deck or Deck()
    against = (Term("MPCP", deck.mpcp), *nonzero(Term("hardening", deck.hardening), Term("sparky", harder)))
    return take(scene, Test(ic, "attack", f"{ic.name} burns", Term("rating", rating), against)).successes


def blast(scene: ShadowrunScene, ic: Sheet, who: Sheet, rating: int, harder: int = 0) -> int:
    """Each 2 successes of a burn take 1 MPCP for good. Returns the successes."""
    scored, deck = burn(scene, ic, who, rating, harder), scene.now(who).deck
    if deck and scored > 1:
        scene.change(who, deck=evolve(deck, mpcp=max(0, deck.mpcp - scored // 2)))
        scene.say(f"{who.name}'s deck", outcome=f"MPCP {max(0, deck.mpcp - scored // 2)}, for good", tone="bad")
    return scored


def cripple(scene: ShadowrunScene, ic: Sheet, who: Sheet, host: Host, options: Options) -> str:
    """The attribute tests against the rating, and loses 1 for each 2 net. A ripper then burns more off for good."""
    assert ic.ice
    name, rating = ic.ice.attacks, ic.ice.rating
    attack = ic_test(ic, host, Term(host.color, COLORS[host.color].intruder_tn), options.own)
    staked = stake(who, "hacking", options.resist.pool, who.resist_pool)
    held = Term(name.title(), persona.attribute(who, name))
    resist = options.resist.test(who, "resist", f"{who.name} resists", held, (Term("rating", rating),), staked)
    allow(scene, attack, resist)
    foresee_working(scene, attack, resist, lambda scored, resisted: scored.successes - resisted.successes >= 2)

    scored = take(scene, attack).successes
    lost = max(0, scored - take(scene, resist).successes) // 2 if scored else 0
    scene.tell(f"{ic.name} {'hits' if lost else 'misses'} {who.name}", ic, who)
    if not lost:
        return "no harm"
    crippled = scene.now(who).matrix.crippled
    persona.note(scene, who, crippled={**crippled, name: min(crippled.get(name, 0) + lost, limits.NUMBER)})
    if ic.ice.kind == "ripper" and (deck := who.deck) and (ripped := burn(scene, ic, who, rating)):
        changes: dict[str, Any] = {name: persona.lowered(deck, name, ripped)}
        scene.change(who, deck=evolve(deck, **changes))
        scene.say(f"{who.name}'s deck", outcome=f"{name.title()} {changes[name]}, for good", tone="bad")
    return f"HIT, {name.title()} {persona.attribute(scene.now(who), name)}"


def trace(scene: ShadowrunScene, ic: Sheet, who: Sheet, host: Host, options: Options) -> str:
    """Trace IC tests against Evasion + camo - its rating. From the next turn, locating takes 10 / successes turns."""
    assert ic.ice
    hiding = persona.attribute(who, "evasion") + persona.utility(who, "camo") - ic.ice.rating
    scored = lone_test(scene, ic_test(ic, host, Term("Evasion + camo - rating", hiding), options.own)).successes
    scene.tell(f"{ic.name} {'hits' if scored else 'misses'} {who.name}", ic, who)
    if not scored:
        return "MISS"
    turns = max(1, TRACE_TURNS // scored)
    if host.trace is None or turns < host.trace:
        scene.change_system(host, trace=turns, stalled=1)
    scene.change_system(host, trace_rating=max(1, ic.ice.rating))
    return f"HIT, {scene.system(host.id).trace_text()}"


def tar(scene: ShadowrunScene, who: Sheet, host: Host, program: str) -> None:
    """Tar IC contests each utility that is used. If the tar wins, both crash, and the tally does not rise."""
    for ic in map(scene.now, tally.guards(scene, host)):
        rating = persona.utility(scene.now(who), program)
        if not (ic.ice and ic.ice.kind in ("tar-baby", "tar-pit") and rating):
            continue
        its, ours = Term("rating", ic.ice.rating), Term(spoken(program), rating)
        grab = take(scene, Test(ic, "system", ic.name, its, (ours,)))
        if grab.successes > take(scene, Test(who, "resist", f"{who.name}'s utility", ours, (its,))).successes:
            barred = ic.ice.kind == "tar-pit" and burn(scene, ic, who, ic.ice.rating) > 0
            run = scene.now(who).matrix
            persona.note(
                scene, who, crashed=(*run.crashed, program), barred=(*run.barred, *([program] if barred else []))
            )
            scene.change(ic, dead=True, hidden=False)
            scene.headline(
                f"{ic.name} takes {spoken(program)} down with it", "alarm", "for good" if barred else "use load"
            )
            scene.tell(f"{who.name}'s {spoken(program)} crashes", who)


def load(scene: ShadowrunScene, who: Sheet, program: str = "") -> None:
    crashed = [name for name in who.matrix.crashed if name not in who.matrix.barred and program in ("", name)]
    if not crashed:
        raise Refusal(f"{who.name} has no such crashed utility that can be loaded again.")
    scene.headline(f"{who.name} loads {spoken(crashed[0])}")
    spend_action(scene, who, COMPLEX)
    persona.note(scene, who, crashed=tuple(name for name in who.matrix.crashed if name != crashed[0]))


def release(scene: ShadowrunScene, who: Sheet) -> None:
    """The host notices the IC that was suppressed last."""
    if not (who.jacked_in and who.matrix.suppressed):
        raise Refusal(f"{who.name} is suppressing no IC.")
    must_be_able(scene, who, "act")
    *kept, rating = who.matrix.suppressed
    scene.headline(f"{who.name} releases crashed IC")
    persona.note(scene, who, suppressed=tuple(kept))
    tally.raise_tally(scene, scene.system(who.jacked_in), rating, "the crash is noticed")


VERBS = (
    Verb(
        "load",
        "Bring a crashed utility back",
        load,
        (WHO, PROGRAM),
        "",
        MATRIX,
        offers=(ToPlayers("Load {} again", each="program"),),
        suits=lambda who: who.matrix.crashed,
    ),
    Verb(
        "release",
        "Stop suppressing crashed IC",
        release,
        (WHO,),
        "",
        MATRIX,
        offers=(ToPlayers("Release the IC"),),
        suits=lambda who: who.matrix.suppressed,
    ),
)
