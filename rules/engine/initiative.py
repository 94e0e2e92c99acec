"""Rolling initiative, and placing combatants on the timeline."""

from collections.abc import Mapping, Sequence
from itertools import islice

from attrs import evolve

from firefight.rules.engine.rule_set import Initiative, rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.encounter import Combatant, Turn
from firefight.rules.fight.house import HOUSE_RULE, worked_out
from firefight.rules.fight.report import Term, nonzero, rolled, total
from firefight.rules.fight.roster import names
from firefight.rules.fight.timeline import round_is_fresh
from firefight.rules.schema.formulas import parse_formula
from firefight.rules.schema.values import changed


def roll_initiative(scene: AnyScene, joining: Sequence[Combatant], given: Mapping[str, int]) -> None:
    """Place combatants on what is left of the round. The quickest mook rolls for the group."""
    teams: dict[str, list[Combatant]] = {}
    sheets: dict[str, Initiative] = {}
    for who in map(scene.now, joining):
        if who.takes_turns:
            own = sheets[who.id] = rules_of(scene.encounter).initiative(scene, who)
            alike = f"{who.group} {own.kind} {own.sides}"
            teams.setdefault(who.id if who.id in given or not who.group else alike, []).append(who)
    best = {
        name: max(team, key=lambda who: (sheets[who.id].acts, total(sheets[who.id].terms)))
        for name, team in teams.items()
    }
    rolling = [name for name, who in best.items() if name not in given and sheets[who.id].acts]
    dice = {name: _dice(best[name], sheets[best[name].id]) for name in rolling}
    asked = [(changed(best[name], name=_label(teams[name])), sum(dice[name], ())) for name in rolling]
    is_one_sum = all(len([*filter(None, groups)]) < 2 for groups in dice.values())
    faces = dict(zip(rolling, scene.roll_together(asked, "init", "initiative", total_will_do=is_one_sum), strict=True))
    placed = []
    for name, team in teams.items():
        leader = sheets[best[name].id]
        by_terms: dict[tuple[Term, ...] | None, list[Combatant]] = {}
        for who in team:
            terms: tuple[Term, ...] | None
            if name in given:
                terms = (Term("", given[name]),)
            elif _formula_for(who):
                terms = _by_formula(scene, who, leader, sheets[who.id], faces.get(name, ()))
            else:
                terms = _terms(leader, sheets[who.id], faces.get(name, ()))
            by_terms.setdefault(terms, []).append(who)
        for terms, members in by_terms.items():
            label = _label(team) if members == team else names(members)
            if terms is None:
                scene.warn(f"{label} {'are' if 1 < len(members) < len(team) else 'is'} too hurt to act this round")
            else:
                turns = _turns(scene, label, terms, folded=len(teams) > 2)
                placed += [changed(w, initiative=total(terms), tiebreak=leader.tiebreak, turns=turns) for w in members]
    scene.put(*placed)


def _label(team: Sequence[Combatant]) -> str:
    return team[0].group if len(team) > 1 else team[0].name


def _terms(leader: Initiative, own: Initiative, faces: Sequence[int]) -> tuple[Term, ...] | None:
    """The leader's roll, with a member's own penalties in place of the leader's. None if they cannot act."""
    if not own.acts:
        return None
    shared = leader.terms
    if own.personal != leader.personal:
        shared = (*(term for term in leader.terms if term not in leader.personal), *own.personal)
    return (*shared, rolled(faces)) if faces else shared


def _formula_for(who: Combatant) -> str:
    return who.settings.formulas.get("initiative", "") if who.is_person else ""


def _dice(who: Combatant, usual: Initiative) -> list[tuple[int, ...]]:
    """The rule set's dice, if they count, and then those of each code in the table's formula."""
    if not (text := _formula_for(who)):
        return [usual.sides]
    formula = parse_formula(text)
    return [usual.sides if "usual" in formula.names else (), *(dice.sides for dice in formula.dice.values())]


def _by_formula(
    scene: AnyScene, who: Combatant, leader: Initiative, own: Initiative, faces: Sequence[int]
) -> tuple[Term, ...] | None:
    rest, text = iter(faces), _formula_for(who)
    first, *others = (tuple(islice(rest, len(sides))) for sides in _dice(who, leader))
    if (usual := _terms(leader, own, first)) is None:
        return None
    facts = {"usual": total(usual), "round": scene.encounter.round, "is_jacked_in": bool(who.jacked_in)}
    result = worked_out(text, "initiative", who, who.settings.STEPS["initiative"], facts, tuple(map(sum, others)))
    terms = (*(usual if "usual" in parse_formula(text).names else ()), *map(rolled, others))
    return (*terms, *nonzero(Term(HOUSE_RULE, result - total(terms)))) or (Term(HOUSE_RULE, 0),)


def _turns(scene: AnyScene, label: str, terms: Sequence[Term], *, folded: bool) -> tuple[Turn, ...]:
    rules = rules_of(scene.encounter)
    acts_on = [
        phase for phase in rules.phases(scene.settings, total(terms)) if phase <= (scene.encounter.phase or phase)
    ]
    outcome = f"acts on {', '.join(map(str, acts_on))}" if acts_on else "no phase left this round"
    scene.say(label, terms, outcome=outcome, folded=folded)
    return tuple(Turn(phase=phase) for phase in acts_on)


def join(scene: AnyScene, newcomers: Sequence[Combatant], initiative: int | None = None) -> None:
    """Newcomers get the phases that are left. Before the first round there is nothing to join."""
    if scene.encounter.round:
        given = {} if initiative is None else {who.id: initiative for who in newcomers}
        roll_initiative(scene, [who for who in newcomers if not (who.out or scene.now(who).sidelined)], given)


def reschedule(scene: AnyScene, who: Combatant, initiative: int) -> None:
    """Give a new total in mid-round. Turns already begun stand, and actions borrowed stay spent."""
    who = scene.now(who)
    nobody_acted = round_is_fresh(scene.encounter)
    begun = [] if nobody_acted else [turn for turn in who.turns if turn.state != "waiting" or turn.interrupted]
    borrowed = [turn for turn in who.turns if turn not in begun]
    latest = initiative if nobody_acted else scene.encounter.phase or initiative
    left = [
        phase
        for phase in rules_of(scene.encounter).phases(scene.settings, initiative)[len(begun) :]
        if phase <= max(latest, 1)
    ]
    spare = [*borrowed, *[Turn(phase=0)] * len(left)]
    waiting = [evolve(turn, phase=phase, state="waiting") for phase, turn in zip(left, spare, strict=False)]
    scene.change(who, initiative=initiative, turns=(*begun, *waiting))
