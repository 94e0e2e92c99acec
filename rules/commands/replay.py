"""Playing a step again after an earlier one was amended, on the turn that it was first played on.

The amendment may have given someone their turns back, or taken them away. A turn that was never played is passed over.
"""

from typing import Any, NamedTuple

from firefight.rules.commands.turns import init, is_helpless, next_turn
from firefight.rules.engine.action import Action, Outcome
from firefight.rules.engine.resolve import apply_consequences, outcome_of, perform, scene_for
from firefight.rules.engine.scene import AnyScene
from firefight.rules.engine.turns import begin_turn, end_turn, interrupt, pass_on
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.timeline import Slot, upcoming
from firefight.rules.schema.errors import Refusal

PASSED_OVER = "now has a turn here that was never played, and it is passed over"


class Moment(NamedTuple):
    """One turn of one combatant."""

    round: int
    who: str
    """The combatant's name, since an amendment may change ids. It is empty if nobody is acting."""
    turn: int


def moment_of(encounter: Encounter) -> Moment:
    who = encounter.combatant(encounter.acting)
    turn = who and who.turn("acting")
    return Moment(encounter.round, who.name, who.turns.index(turn)) if who and turn else Moment(encounter.round, "", 0)


def replay(
    encounter: Encounter,
    action: Action,
    before: Encounter | None,
    after: Encounter | None,
    *,
    strict: bool,
    is_idle: bool,
    onward: bool = False,
    **mode: Any,
) -> Outcome:
    """Start on the turn that `before` was on, and end on that of `after`, where those are given.

    An `auto` does its recorded moves again. One that is no longer possible is left out, unless the replay is `strict`.
    A step that `is_idle` only passed the turn on. With `onward`, the turn passes to whoever is now next.
    """
    scene = scene_for(encounter, action, **mode)

    def play() -> Action:
        passes_on = after is not None and moment_of(after) != moment_of(before or encounter)
        if is_idle and after:
            done = Action(action.verb, action.args)
        else:
            if before:
                _go_to(scene, before)
            done = _play_moves(scene, action, after, strict=strict) if action.moves else perform(scene, action)
        if onward:
            next_turn(scene, past_the_helpless=True)
        elif after and passes_on:
            _go_to(scene, after, leaving=moment_of(before) if before else None)
        return done

    return outcome_of(scene, play)


def _play_moves(scene: AnyScene, auto: Action, after: Encounter | None, *, strict: bool) -> Action:
    """Replay the moves of an `auto`. If it played turns in a row, each turn begins at its first move."""
    in_a_row = moment_of(scene.encounter).who in (move.args["who"] for move in auto.moves) or "onward" in auto.args
    for move in auto.moves:
        who = next((one for one in scene.combatants if one.name == move.args["who"]), None)
        if (
            in_a_row
            and who
            and who.id != scene.encounter.acting
            and (turn := who.turn("waiting"))
            and not who.sidelined
        ):
            _take_up(scene, Slot(who, turn), after or scene.encounter)
        try:
            with scene.all_or_nothing():
                scene.moves.append(perform(scene, move, by_tactics=True))
        except Refusal as refusal:
            if strict:
                raise
            scene.headline(f"{move.args['who']} does not {move.verb} after all", "warning", refusal.cause)
    return Action(auto.verb, auto.args)


def _go_to(scene: AnyScene, model: Encounter, leaving: Moment | None = None) -> None:
    """Advance to the turn that `model` is on. If that turn no longer exists, the turn being left still ends."""
    goal = moment_of(model)
    if moment_of(scene.encounter) == goal or (not goal.who and goal.round == scene.encounter.round and not leaving):
        return
    while scene.encounter.round < goal.round:
        end_turn(scene, "done")
        if pass_on(scene):
            _pass_over(scene)
        else:
            init(scene)
            leaving = None
            if _was_never_played(scene, model):
                _pass_over(scene)
    who = next((one for one in scene.combatants if one.name == goal.who and not one.sidelined), None)
    turn = who.turns[goal.turn] if who and goal.turn < len(who.turns) and goal.round == scene.encounter.round else None
    if who and turn and turn.state == "waiting":
        _take_up(scene, Slot(who, turn), model)
    elif moment_of(scene.encounter) == leaving:
        end_turn(scene, "done")
        pass_on(scene)
    apply_consequences(scene)


def _take_up(scene: AnyScene, goal: Slot, model: Encounter) -> None:
    """Turns that the model has still to come keep waiting, even if they now come earlier in the order."""
    if _is_to_come(model, moment_of(scene.encounter)):
        interrupt(scene)
    end_turn(scene, "done")
    for who, turn in upcoming(scene.encounter):
        if (who.id, turn) == (goal.who.id, goal.turn):
            break
        now = scene.now(who)
        if turn in now.turns and not _is_to_come(model, Moment(scene.encounter.round, who.name, now.turns.index(turn))):
            begin_turn(scene, Slot(now, turn))
            _pass_over(scene)
    if goal.turn in (who := scene.now(goal.who)).turns and not who.sidelined:
        scene.update(phase=goal.turn.phase)
        begin_turn(scene, Slot(who, goal.turn))
    if scene.now(who).sidelined:
        pass_on(scene)


def _is_to_come(model: Encounter, moment: Moment) -> bool:
    who = next((one for one in model.combatants if one.name == moment.who and not one.sidelined), None)
    turns = who.turns[moment.turn :] if who and model.round == moment.round else ()
    return bool(turns) and turns[0].state != "done"


def _was_never_played(scene: AnyScene, model: Encounter) -> bool:
    return not _is_to_come(model, moment_of(scene.encounter))


def _pass_over(scene: AnyScene) -> None:
    who = scene.encounter.combatant(scene.encounter.acting)
    if who and who.turn("acting") and not is_helpless(who) and not who.sidelined:
        scene.warn(f"{who.name} {PASSED_OVER}")
    end_turn(scene, "done")
