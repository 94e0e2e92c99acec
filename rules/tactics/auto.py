"""Playing a turn by its tactics, through the same verbs that the GM would use."""

from collections.abc import Sequence

from attrs import evolve

from firefight.rules.engine.action import Action
from firefight.rules.engine.forecast import Forecast, Foreseen
from firefight.rules.engine.resolve import perform, tried, verbs_of
from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene, Scene
from firefight.rules.engine.turns import end_turn, pass_on
from firefight.rules.engine.verbs import TURNS, Param, Verb
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.report import FOLDED, HEADLINE, Line
from firefight.rules.fight.roster import names
from firefight.rules.fight.timeline import paying_turn, up_next, upcoming
from firefight.rules.schema.errors import Refusal
from firefight.rules.tactics.choosing import next_plan

_MOST_MOVES = 4


def play_turn(scene: AnyScene, who: Combatant) -> None:
    """Play the rest of a turn. No action is taken at a penalty, unless the rules let a blow follow a move."""
    may_move, verb = True, ""
    for _ in range(_MOST_MOVES):
        if not _can_go_on(scene, who := scene.now(who), verb):
            return
        words, action = next_plan(scene, who, may_move=may_move)
        scene.headline(f"{who.name} {words}", "note")
        if not (action and _carry_out(scene, action)) or (verb := action.verb) == "flee":
            return
        if not (who.turns or verb == "move"):
            return
        may_move = may_move and verb != "move"


def _can_go_on(scene: AnyScene, who: Combatant, last_verb: str) -> bool:
    return _has_an_action(scene, who) or (last_verb == "move" and rules_of(scene.encounter).strikes_after_closing_in)


def _has_an_action(scene: AnyScene, who: Combatant) -> bool:
    return not who.turns or rules_of(scene.encounter).actions_left(paying_turn(who) or who.turns[-1]) > 0


def _carry_out(scene: AnyScene, action: Action) -> bool:
    try:
        with scene.all_or_nothing():
            scene.moves.append(perform(scene, action, by_tactics=True))
    except Refusal as refusal:
        scene.warn(refusal.cause)
        return False
    return True


def auto(scene: AnyScene, who: Sequence[Combatant] = (), onward: bool = False) -> None:
    """If the acting combatant is named, play on through the others named while their turns follow each other."""
    encounter = scene.encounter
    acting = encounter.combatant(encounter.acting)
    if not (who or acting):
        raise Refusal("It is nobody's turn. Roll initiative first, or name someone: auto WHO")
    waiting = {one.id: one for one in who or filter(None, [acting])}
    in_turn = acting is not None and acting.id in waiting
    players = _in_a_row(scene, waiting) if in_turn else [one for one in who if not one.sidelined]
    if not players:
        raise Refusal(f"{names(who)} can do nothing. Pick someone who is in the fight.")
    ready = [one for one in players if _has_an_action(scene, one)]
    if not (ready or onward):
        raise Refusal(f"{names(players)} has acted in this turn already. Use next.")
    if scene.previewing and not ready:
        then = ", so the turn passes on" if in_turn else ""
        raise Foreseen(Forecast((Line(f"No action is left to {names(players)}{then}"),)))
    if scene.previewing:
        raise Foreseen(Forecast(_plans(scene, ready, in_turn=in_turn)))
    for one in players:
        start = len(scene.lines)
        if in_turn and scene.encounter.acting != one.id:
            if not (following := up_next(scene.encounter)) or following.who.id != one.id:
                continue
            end_turn(scene, "done")
            pass_on(scene)
        if not scene.now(one).sidelined:
            play_turn(scene, one)
        if len(players) > 1:
            scene.report_harm()
            scene.lines[start:] = _folded(scene.lines[start:])
    # Initiative that is asked for would hide what has just happened, and Esc there would take it back.
    asks = encounter.settings.dice != "app" and not up_next(scene.encounter) and bool(ready)
    if onward and in_turn and not asks and scene.encounter.acting in ("", *(one.id for one in players)):
        verbs_of(encounter.rules)["settle"].run(scene)


def _folded(turn: Sequence[Line]) -> Sequence[Line]:
    """When many turns are played, the log shows only the outcome of each, and the rest when it is opened."""
    gist = [line for line in turn if line.depth == HEADLINE and line.tone not in ("note", "round")]
    gist = gist or [line for line in turn if line.depth == HEADLINE]
    return [line if line in gist or line.tone in ("warning", "alarm") else evolve(line, depth=FOLDED) for line in turn]


def _in_a_row(scene: AnyScene, named: dict[str, Combatant]) -> list[Combatant]:
    """List the named combatants whose turns come in a row from now, each at most once."""
    row = [named.pop(scene.encounter.acting)]
    for slot in upcoming(scene.encounter):
        if slot.who.id not in named:
            break
        row.append(named.pop(slot.who.id))
    return row


def _plans(scene: AnyScene, players: Sequence[Combatant], *, in_turn: bool) -> tuple[Line, ...]:
    alike: dict[str, list[Combatant]] = {}
    for one in players:
        if in_turn and one.id != scene.encounter.acting:
            scene.put(rules_of(scene.encounter).as_their_turn_begins(one))
        alike.setdefault(_plan_in_words(scene, scene.now(one)), []).append(one)
    lines = [Line(f"{names(who)}{':' if len(who) > 1 else ''} {words}") for words, who in alike.items()]
    if len(players) > 1:
        lines.insert(0, Line(f"{len(players)} turns. Each chooses afresh if the one before changes things."))
    return tuple(lines)


def _plan_in_words(scene: AnyScene, who: Combatant) -> str:
    """A turn may hold a second action, and the GM must hear of that too. After an attack it depends on the dice."""
    if who.may_recover and rules_of(scene.encounter).owes_this_round(who):
        return "is down, but gets a save, and acts if it is made"
    words, action = next_plan(scene, who)
    if action is None or not (who.turns or action.verb == "move"):
        return words
    try:
        after: AnyScene = Scene(tried(scene.encounter, action), scene.cup, unread=True)
    except Refusal:
        return words
    if (who := after.now(who)).down or not _can_go_on(after, who, action.verb):
        return words
    then = next_plan(after, who, may_move=action.verb != "move")
    must_reload = then.action and then.action.verb == "reload"
    if "targets" in action.args and not must_reload:
        return f"{words}; then attacks again, the next enemy if this one falls"
    return f"{words}; then {then.words}" if then.action else words


_AUTO = (
    Param("who", "group", "a combatant, a group or a side; else whoever is acting", "optional"),
    Param("onward", "flag", "then pass the turn on"),
)
AUTO = Verb("auto", "Play a turn by its tactics, or the turns of a group", auto, _AUTO, "t", TURNS, "onward", hint=21)
