"""Rolling initiative, and placing combatants on the timeline."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from firefight.rules.engine.rule_set import rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.encounter import Combatant, Turn
from firefight.rules.fight.report import Term, rolled, total
from firefight.rules.fight.timeline import phases, round_is_fresh


def roll_initiative(scene: AnyScene, joining: Sequence[Combatant], given: Mapping[str, int]) -> None:
    """Place combatants on what is left of the round. The quickest mook rolls for the group."""
    teams: dict[str, list[Combatant]] = {}
    for who in map(scene.now, joining):
        if who.ice and who.ice.probe:
            continue  # it only watches, so a turn would be one more key for nothing
        teams.setdefault(who.id if who.id in given or not who.group else f"group {who.group}", []).append(who)
    sheets = {who.id: rules_of(scene.encounter).initiative(scene, who) for team in teams.values() for who in team}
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
