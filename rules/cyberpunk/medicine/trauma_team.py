"""The death state, and the Trauma Team that races it."""

from functools import partial

from firefight.rules.cyberpunk.sheet.character import CyberpunkScene, Sheet
from firefight.rules.cyberpunk.sheet.settings import CyberpunkSettings
from firefight.rules.cyberpunk.sheet.wounds import is_mortal
from firefight.rules.engine.telling import tell_state
from firefight.rules.engine.verbs import BOXES_AND_SAVES, WHOM, Verb
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.report import Line, Term, rolled, total
from firefight.rules.schema import limits
from firefight.rules.schema.errors import Refusal

FINAL = 10


def death_state(who: Sheet, settings: CyberpunkSettings) -> int:
    """The death state rises by 2 for each full minute."""
    return FINAL if who.beyond_help else min(FINAL, 2 * (who.dead_for // settings.rounds_per_minute))


def call(scene: CyberpunkScene, who: Sheet) -> None:
    """The team arrives 1d6+1 minutes after the call."""
    if not who.is_person or who.trauma_in is not None:
        raise Refusal(f"A team is on its way to {who.name} already." if who.is_person else f"{who.name} is no patient.")
    headline = scene.headline(f"Trauma Team is called for {who.name}")
    terms = (rolled(scene.roll(None, "roll", (6,), "minutes until the team arrives")), Term("", 1))
    rounds = total(terms) * scene.settings.rounds_per_minute
    scene.say("Minutes", terms)
    scene.change(who, trauma_in=rounds)
    scene.conclude(headline, f"{total(terms)} minutes, or {rounds} rounds", "note")
    scene.tell(f"Trauma Team is on its way to {who.name}", who)


def rounds_pass(scene: CyberpunkScene, who: Sheet, rounds: int) -> None:
    """The death state rises until the team arrives, and goes on rising if they fail."""
    until = rounds if who.trauma_in is None else min(rounds, who.trauma_in)
    who = _lie_dead(scene, who, until)
    if who.trauma_in is not None:
        who = scene.change(who, trauma_in=who.trauma_in - until or None)
        if who.trauma_in is None:
            _arrive(scene, who)
            _lie_dead(scene, scene.now(who), rounds - until)


def _lie_dead(scene: CyberpunkScene, who: Sheet, rounds: int) -> Sheet:
    """Count the rounds spent dead, until the death state is final."""
    if not who.dead:
        return scene.change(who, dead_for=0, beyond_help=False) if who.dead_for or who.beyond_help else who
    if not who.is_person or death_state(who, scene.settings) >= FINAL:
        return who
    return scene.change(who, dead_for=min(who.dead_for + rounds, limits.NUMBER))


def _arrive(scene: CyberpunkScene, who: Sheet) -> None:
    scene.headline("Trauma Team arrives", "alarm", f"for {who.name}")
    scene.tell(f"Trauma Team reaches {who.name}", who)
    if not who.dead:
        scene.change(who, stabilized=is_mortal(who))
    elif death_state(who, scene.settings) < FINAL:
        revive(scene, who)
    else:
        scene.say(f"{who.name} is past help", tone="bad")


def revive(scene: CyberpunkScene, who: Sheet, *, by_the_team: bool = True) -> None:
    """One try: 1d10 over the death state brings them back, stabilized at the same wounds."""
    state = death_state(who, scene.settings)
    if not (who.dead and who.is_person):
        raise Refusal(f"{who.name} needs no reviving.")
    if state >= FINAL:
        raise Refusal(f'{who.name} is past help. To overrule that, use: set "{who.name}" dead no')
    headline = scene.headline(f"Reviving {who.name}")
    if not by_the_team:
        scene.warn("This takes a Trauma Team or a hospital. trauma-team calls a team, and counts the rounds")
    scene.foresee(Line(f"1d10 over death state {state}"), odds=lambda: {"success": 1 - state / 10})
    roll = rolled(scene.roll(None, "death", (10,), f"reviving {who.name}, over {state}"))
    back = roll.value > state
    scene.say("", [roll], [Term("death state", state)])
    scene.conclude(headline, "REVIVED" if back else "gone for good", "good" if back else "bad")
    if back:
        scene.change(who, dead=False, dead_for=0, stunned=True, stabilized=is_mortal(who))
    else:
        scene.change(who, beyond_help=True)
    tell_state(scene, who)


def needs_them(encounter: Encounter, who: Combatant) -> bool:
    crew = (one for one in encounter.combatants if one.crew and isinstance(one, Sheet) and one.trauma_in is None)
    return any(one.is_person and is_mortal(one) and not one.beyond_help for one in crew)


VERBS = (
    Verb(
        "trauma-team",
        "Call them, and count the rounds down",
        call,
        (WHOM,),
        "",
        BOXES_AND_SAVES,
        suits=is_mortal,
        fits=needs_them,
    ),
    Verb(
        "revive",
        "A Trauma Team's one try against the death state",
        partial(revive, by_the_team=False),
        (WHOM,),
        "",
        BOXES_AND_SAVES,
    ),
)
