"""The phase timeline: act on your initiative and every 10 lower."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from firefight.rules.encounter import Combatant, Encounter, Turn
from firefight.rules.report import Term, rolled, total
from firefight.rules.scene import AnyScene

PHASE_STEP = 10


class Slot(NamedTuple):
    who: Combatant
    turn: Turn


def phases(initiative: int) -> range:
    return range(max(initiative, 1), 0, -PHASE_STEP)


def slots(encounter: Encounter) -> list[Slot]:
    """The whole round in order. Ties go to the higher total, the game's tiebreak, then roster order."""
    found = [Slot(who, turn) for who in encounter.combatants if not who.sidelined for turn in who.turns]
    return sorted(found, key=lambda s: (-s.turn.phase, -(s.who.initiative or 0), -s.who.tiebreak))


def upcoming(encounter: Encounter) -> list[Slot]:
    """The turns still to come. One that was interrupted goes first."""
    order = slots(encounter)
    interrupted = [slot for slot in order if slot.turn.state == "acting" and slot.who.id != encounter.acting]
    return interrupted + [slot for slot in order if slot.turn.state == "waiting"]


def change_turn(scene: AnyScene, who: Combatant, turn: Turn, **changes: Any) -> None:
    turns = list(scene.now(who).turns)
    turns[turns.index(turn)] = evolve(turn, **changes)
    scene.change(who, turns=tuple(turns))


def paying_turn(who: Combatant) -> Turn | None:
    """The turn that an action made now comes out of: this one, a held one, or the next."""
    return who.turn("acting") or who.turn("held") or who.turn("waiting")


def charge(scene: AnyScene, who: Combatant, cost: int = 1, *, defense: bool = False) -> Turn | None:
    """Count an action, and return its turn as it was before. Before initiative nothing is counted."""
    who = scene.now(who)
    if not defense:
        _note_oddities(scene, who)
        if who.hidden:
            who = scene.change(who, hidden=False)
            scene.warn(f"This shows {who.name} to the players")
    if not who.turns:
        return None
    turn = paying_turn(who) or who.turns[-1]
    if not defense and turn.state in ("waiting", "done"):
        scene.warn(f"{who.name} acts out of turn: it counts on phase {turn.phase}")
    change_turn(scene, who, turn, actions=turn.actions + cost, defenses=turn.defenses + defense)
    return turn


def _note_oddities(scene: AnyScene, who: Combatant) -> None:
    if who.reserve:
        scene.warn(f"{who.name} acts while still in reserve")
    elif who.down:
        scene.warn(f"{who.name} acts although {'dead' if who.dead else 'down'}")
    elif not scene.encounter.round:
        scene.warn("Before initiative: no action is counted")


def roll_initiative(scene: AnyScene, joining: Sequence[Combatant], given: Mapping[str, int]) -> None:
    """Place combatants on what is left of the round. The quickest mook rolls for the group."""
    teams: dict[str, list[Combatant]] = {}
    for who in map(scene.now, joining):
        if who.ice and who.ice.probe:
            continue  # it only watches, so a turn would be one more key for nothing
        teams.setdefault(who.id if who.id in given or not who.group else f"group {who.group}", []).append(who)
    sheets = {who.id: scene.game.initiative(scene, who) for team in teams.values() for who in team}
    best = {
        name: max(team, key=lambda who: (sheets[who.id].acts, total(sheets[who.id].terms)))
        for name, team in teams.items()
    }
    rolling = [name for name, who in best.items() if name not in given and sheets[who.id].acts]
    labels = {name: team[0].group if len(team) > 1 else team[0].name for name, team in teams.items()}
    asked = [(evolve(best[name], name=labels[name]), sheets[best[name].id].sides) for name in rolling]
    faces = dict(zip(rolling, scene.roll_together(asked, "init", "initiative"), strict=True))
    placed = []
    for name, team in teams.items():
        sheet = sheets[best[name].id]
        if name in given:
            terms = [Term("", given[name])]
        elif name in faces:
            terms = [*sheet.terms, *([rolled(faces[name])] if faces[name] else [])]
        else:
            scene.warn(f"{labels[name]} is too hurt to act this round")
            continue
        acts_on = [phase for phase in phases(total(terms)) if phase <= (scene.encounter.phase or phase)]
        outcome = f"acts on {', '.join(map(str, acts_on))}" if acts_on else "no phase left this round"
        scene.say(labels[name], terms, outcome=outcome, folded=len(teams) > 2)
        turns = tuple(Turn(phase=phase) for phase in acts_on)
        placed += [
            evolve(who, initiative=total(terms), tiebreak=sheet.tiebreak, turns=turns)
            for who in team
            if name in given or sheets[who.id].acts
        ]
    scene.put(*placed)


def join(scene: AnyScene, newcomers: Sequence[Combatant], initiative: int | None = None) -> None:
    """Newcomers get the phases that are left. Before the first round there is nothing to join."""
    if scene.encounter.round:
        given = {} if initiative is None else {who.id: initiative for who in newcomers}
        roll_initiative(scene, [who for who in newcomers if not (who.out or scene.now(who).reserve)], given)


def reschedule(scene: AnyScene, who: Combatant, initiative: int) -> None:
    """A new total in mid-round. Turns already begun stand, and actions borrowed stay spent."""
    who = scene.now(who)
    nobody_acted = round_is_fresh(scene.encounter)
    begun = [] if nobody_acted else [turn for turn in who.turns if turn.state != "waiting"]
    borrowed = [turn for turn in who.turns if turn not in begun]
    latest = initiative if nobody_acted else scene.encounter.phase or initiative
    left = [phase for phase in list(phases(initiative))[len(begun) :] if phase <= max(latest, 1)]
    spare = [*borrowed, *[Turn(phase=0)] * len(left)]
    waiting = [evolve(turn, phase=phase, state="waiting") for phase, turn in zip(left, spare, strict=False)]
    scene.change(who, initiative=initiative, turns=(*begun, *waiting))


def round_is_fresh(encounter: Encounter) -> bool:
    return not any(t.actions or t.state in ("done", "held") for w in encounter.combatants for t in w.turns)
