"""Telling the players: their view of a fight, and news of how someone has fared."""

from firefight.rules.engine.questions import Question
from firefight.rules.engine.rule_set import game_of, panel_of, rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.encounter import ROLL_NAMES, Combatant, Encounter
from firefight.rules.fight.panel import Panel
from firefight.rules.fight.players_view import (
    CrewMember,
    Entry,
    Opponent,
    OwnSheet,
    PlayersQuestion,
    PlayersView,
    PublicSystem,
    PublicTurn,
    state_of,
)
from firefight.rules.fight.timeline import Slot, slots, upcoming
from firefight.rules.schema.words import counted, spoken


def players_view(encounter: Encounter) -> PlayersView:
    known = [who for who in encounter.combatants if not who.secret]
    order = [slot for slot in slots(encounter) if not slot.who.secret]
    # During a hidden combatant's turn nobody is up, as when the GM is between two turns.
    up = next((slot for slot in order if slot.who.id == encounter.acting and slot.turn.state == "acting"), None)
    following = next((slot.who for slot in upcoming(encounter) if not slot.who.secret), None)
    systems = (
        PublicSystem(
            system.name,
            system.tally if system.revealed else None,
            tuple(e.text or e.summary() for e in system.events if e.revealed and e.at in system.fired),
        )
        for system in encounter.systems
    )
    return PlayersView(
        name=public_title(encounter),
        game=rules_of(encounter).title,
        round=encounter.round,
        phase=up.turn.phase if up else None,
        acting=up.who.name if up else None,
        next=following.name if following else None,
        timeline=tuple(
            _public_turn(slot, is_up=up is not None and slot.turn is up.turn and slot.who is up.who) for slot in order
        ),
        crew=tuple(_crew_member(encounter, who) for who in known if who.crew),
        opponents=tuple(Opponent(who.name, state_of(who)) for who in known if not who.crew),
        systems=tuple(system for system in systems if system.tally is not None or system.events),
        moment=rules_of(encounter).moment,
    )


def public_title(encounter: Encounter) -> str:
    """A file's name is the GM's own note, and may give the plot away."""
    return encounter.campaign or "Firefight" if encounter.name == encounter.working_title else encounter.name


def _public_turn(slot: Slot, *, is_up: bool) -> PublicTurn:
    state = "acting" if is_up else "waiting" if slot.turn.state == "acting" else slot.turn.state
    return PublicTurn(slot.turn.phase, slot.who.name, slot.who.crew, state)


def _crew_member(encounter: Encounter, who: Combatant) -> CrewMember:
    panel = panel_of(encounter, who)
    conditions = (*panel.states, *(condition.name for condition in who.conditions))
    public = Panel(panel.tracks, panel.level, panel.penalty, panel.facts, panel.states, dying=panel.dying)
    return CrewMember(who.name, who.wounds, who.stun, who.dead, conditions, public)


def characters(encounter: Encounter) -> list[Combatant]:
    """Those of the crew who have a player of their own."""
    crew = [who for who in encounter.combatants if who.crew and who.is_person]
    return [who for who in crew if not any(map(who.serves, crew))]


def played_with(encounter: Encounter, who: Combatant) -> list[Combatant]:
    """A character, and then the crew's vehicles and spirits that they command."""
    return [who, *(one for one in encounter.combatants if one.crew and not one.secret and one.serves(who))]


def own_sheet(encounter: Encounter, who: Combatant) -> OwnSheet:
    """An effect is named and no more, since its numbers may be an opponent's."""
    game = game_of(encounter)
    sections = {
        "Effects": [Entry(effect.name, _time_left(effect.turns, effect.rounds)) for effect in who.conditions],
        **game.own_sheet(who),
        "Gear": [Entry(item.name, f"{item.left}/{item.doses}" if item.doses else "") for item in who.items],
        "Stats": [Entry(spoken(stat).upper(), str(value)) for stat, value in who.stats.items()],
        "Skills": [Entry(game.skill_label(skill), str(value)) for skill, value in who.skills.items()],
    }
    return OwnSheet(_crew_member(encounter, who), {title: tuple(rows) for title, rows in sections.items() if rows})


def _time_left(turns: int | None, rounds: int | None) -> str:
    return counted(turns, "turn") if turns else counted(rounds, "round") if rounds else ""


def players_question(who: Combatant, question: Question) -> PlayersQuestion | None:
    """Nothing, if it is the GM's to answer."""
    if not question.is_for_the_player:
        return None
    text = question.aloud or ROLL_NAMES[question.kind]
    return PlayersQuestion(
        who.name,
        text[0].upper() + text[1:],
        question.sides,
        question.total_will_do,
        question.successes_will_do,
        question.may_decline,
        question.more,
        question.options,
        question.numbers,
        question.usual,
    )


def tell_state(scene: AnyScene, before: Combatant) -> None:
    """Tell the players how someone has fared: the crew in boxes, anyone else in a word."""
    if scene.unread:
        return
    who = scene.now(before)
    if who.crew and who.is_vehicle and who.wounds != before.wounds:
        scene.tell(f"{who.name}: damage {who.wounds}{', destroyed' * who.dead}", who)
    elif who.crew and _fortunes(who) != _fortunes(before):
        state = ", dead" if who.dead else ", down" if who.down else ""
        scene.tell(f"{who.name}: wounds {who.wounds}, stun {who.stun}{state}", who)
    elif state_of(who) != state_of(before):
        scene.tell(f"{who.name} is {'up again' if before.down else state_of(who)}", who)


def _fortunes(who: Combatant) -> tuple[int, int, bool, bool]:
    return who.wounds, who.stun, who.dead, who.down
