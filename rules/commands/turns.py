"""Commands that move along the timeline: rounds, turns, holding and stepping in."""

from collections.abc import Mapping
from functools import partial

from firefight.rules.engine import effects, tally, triggering
from firefight.rules.engine.chases import chases_end, vehicles_advance
from firefight.rules.engine.initiative import reschedule, roll_initiative
from firefight.rules.engine.patrols import walk_patrols
from firefight.rules.engine.rule_set import panel_of, rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.turns import change_turn, end_turn, interrupt, moment, pass_on
from firefight.rules.engine.verbs import TURNS, WHO, Draft, Param, ToPlayers, Verb
from firefight.rules.engine.watch import keep_watch
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.roster import find_group
from firefight.rules.fight.timeline import round_is_fresh, upcoming
from firefight.rules.schema import limits
from firefight.rules.schema.annotations import between
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.values import changed
from firefight.rules.schema.words import whole_number

INITIATIVE = between(-limits.RATING, 10 * limits.RATING)


def init(scene: AnyScene, totals: Mapping[str, str] | None = None) -> None:
    given = {
        who.id: INITIATIVE(whole_number(number))
        for name, number in (totals or {}).items()
        for who in find_group(scene.encounter, name)
    }
    fighting = [who for who in scene.combatants if not who.sidelined]
    if not fighting:
        raise Refusal("Nobody is in the fight. Bring someone in with add or enter.")
    number = scene.encounter.round + 1
    scene.headline(f"Round {number}", "round")
    scene.tell(f"Round {number}")
    for who in scene.combatants:
        if who.id in given and who.sidelined:
            scene.warn(f"{who.name} is not in the fight, so their total is not used")
    if number > 1:
        effects.round_ends(scene)
        vehicles_advance(scene)
        for who in scene.combatants:
            if who.sidelined and not who.reserve:  # they have no turn to wait for
                effects.apply_ongoing_damage(scene, who)
        tally.traces_run_down(scene)
        scene.cameras_look = True
        keep_watch(scene)
        walk_patrols(scene)
        rules_of(scene.encounter).round_opens(scene)
        chases_end(scene)
    scene.update(round=number, phase=None, acting="")
    scene.put(
        *(
            rules_of(scene.encounter).round_begins(changed(who, initiative=None, turns=(), moved=0))
            for who in scene.combatants
        )
    )
    triggering.round_begins(scene)
    roll_initiative(scene, [who for who in scene.combatants if not who.sidelined], given)
    tally.timers_run_down(scene)
    rules_of(scene.encounter).order_is_set(scene)
    pass_on(scene)


def next_turn(scene: AnyScene, *, past_the_helpless: bool = False) -> None:
    """With `past_the_helpless`, skip opponents who can do nothing, for a round at most. Players are never skipped."""
    last_round = scene.encounter.round + 1
    while True:
        end_turn(scene, "done")
        if not pass_on(scene):
            init(scene)
        who = scene.encounter.combatant(scene.encounter.acting)
        if not (past_the_helpless and who and is_helpless(who)):
            return
        if scene.encounter.round >= last_round and not upcoming(scene.encounter):
            return
        why = effect.name if (effect := who.barred_from("act")) else "".join(panel_of(scene.encounter, who).states[:1])
        scene.say(f"{who.name} can do nothing" if who.alerted or who.down else f"{who.name} is unalerted", outcome=why)


def is_helpless(who: Combatant) -> bool:
    """Whoever is held by someone can still try to get free."""
    barred = who.barred_from("act")
    is_idle = not who.alerted or (who.fixture and who.tactics == "passive")
    return not (who.crew or who.sidelined) and (who.down or is_idle or (barred is not None and not barred.source))


def hold(scene: AnyScene, who: Combatant | None = None) -> None:
    who = who or scene.encounter.combatant(scene.encounter.acting)
    turn = who and (who.turn("acting") or who.turn("waiting"))
    if not who or not turn:
        cause = f"{who.name} has no turn left to hold" if who else "It is nobody's turn"
        raise Refusal(f"{cause}. Use next to move on.")
    if held := who.turn("held"):
        raise Refusal(f"{who.name} is holding {moment(scene, held.phase)} already. Use step-in to take it up.")
    if who.sidelined:
        raise Refusal(f"{who.name} is not in the fight, and so has no turn to hold. Use next.")
    lapses = not rules_of(scene.encounter).carries_delays(scene.settings)
    if lapses and who.id == scene.encounter.acting and not upcoming(scene.encounter):
        raise Refusal(f"{who.name} has the round's last turn, so a hold would lapse at once. Act, or use next.")
    scene.headline(f"{who.name} holds {moment(scene, turn.phase)}")
    scene.tell(f"{who.name} waits", who)
    change_turn(scene, who, turn, state="held", interrupted=False)
    rules_of(scene.encounter).holds(scene, scene.now(who))
    effects.apply_ongoing_damage(scene, who)
    if who.id == scene.encounter.acting:
        pass_on(scene)


def step_in(scene: AnyScene, who: Combatant) -> None:
    if not who.turn("held") or who.sidelined:
        raise Refusal(f"{who.name} is not holding a turn. They can still act out of turn.")
    scene.headline(f"{who.name} steps in on {moment(scene, scene.encounter.phase)}", "round")
    scene.tell(f"{who.name} steps in", who)
    interrupt(scene)
    rules_of(scene.encounter).steps_in(scene, scene.now(who))
    if held := scene.now(who).turn("held"):
        change_turn(scene, who, held, state="acting")
    scene.update(acting=who.id, last_attacker="")


def set_initiative(scene: AnyScene, who: Combatant, initiative: int) -> None:
    """Change a total. If nobody has acted yet, the round starts over in the new order."""
    if not scene.encounter.round:
        raise Refusal(f'No round has started. Give the total with: init "{who.name}"={initiative}')
    fresh = round_is_fresh(scene.encounter)
    reschedule(scene, who, INITIATIVE(initiative))
    if fresh:
        end_turn(scene, "waiting")
        scene.update(acting="")
        pass_on(scene)


def _names(draft: Draft) -> list[str]:
    return list(dict.fromkeys(name for who in draft.encounter.combatants for name in (who.name, who.group) if name))


_TOTALS = Param("totals", "pairs", "NAME=TOTAL for any that you know", "optional", options=_names)
_next_able = partial(next_turn, past_the_helpless=True)
_END_TURN, _HOLD = ToPlayers("End turn", rank=9, secret=True), ToPlayers("Hold", rank=8, secret=True)
_STEP_IN = ToPlayers("{who} steps in", off_turn=True)

VERBS = (
    Verb(
        "next",
        "Pass the turn on, or roll the next round",
        next_turn,
        (),
        "n",
        TURNS,
        offers=(_END_TURN,),
        hint=2,
        on_screen="settle",
    ),
    Verb("settle", "Pass the turn on, past any opponent who can do nothing", _next_able, section=TURNS),
    Verb("init", "Begin a round, with any totals that you know", init, (_TOTALS,), "i", TURNS),
    Verb(
        "hold",
        "Hold the turn, to step in later",
        hold,
        (WHO._replace(place="optional"),),
        "o",
        TURNS,
        offers=(_HOLD,),
        hint=15,
    ),
    Verb(
        "step-in",
        "Take up a held turn now",
        step_in,
        (WHO,),
        "O",
        TURNS,
        offers=(_STEP_IN,),
        suits=lambda who: who.turn("held"),
    ),
)
