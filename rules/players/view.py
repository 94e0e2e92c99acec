"""What the players may know. It is built by listing what is public, never by deleting what is secret."""

from collections.abc import Mapping
from typing import NamedTuple

from firefight.rules.engine.rule_set import panel_of, rules_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.panel import Figure, Panel
from firefight.rules.fight.timeline import Slot, slots, upcoming
from firefight.rules.players.news import State, state_of
from firefight.rules.schema.words import counted


class PublicTurn(NamedTuple):
    phase: int
    name: str
    crew: bool
    state: str


class CrewMember(NamedTuple):
    name: str
    wounds: int
    stun: int
    dead: bool
    conditions: tuple[str, ...]
    panel: Panel


class Opponent(NamedTuple):
    name: str
    state: State


class PublicSystem(NamedTuple):
    name: str
    tally: int | None
    events: tuple[str, ...]


class PlayersView(NamedTuple):
    name: str
    game: str
    round: int
    phase: int | None
    acting: str | None
    next: str | None
    timeline: tuple[PublicTurn, ...]
    crew: tuple[CrewMember, ...]
    opponents: tuple[Opponent, ...]
    systems: tuple[PublicSystem, ...]
    moment: str = "phase"


class OwnSheet(NamedTuple):
    """What a player sees of a character of their own."""

    member: CrewMember
    sections: Mapping[str, tuple[Figure, ...]]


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


def own_sheet(encounter: Encounter, who: Combatant) -> OwnSheet:
    """An effect is named and no more, since its numbers may be an opponent's."""
    effects = (Figure("Effects", one.name, note=_time_left(one.turns, one.rounds)) for one in who.conditions)
    sections: dict[str, tuple[Figure, ...]] = {}
    for figure in (*effects, *panel_of(encounter, who).figures):
        if figure.section:
            sections[figure.section] = (*sections.get(figure.section, ()), figure)
    return OwnSheet(_crew_member(encounter, who), sections)


def _time_left(turns: int | None, rounds: int | None) -> str:
    return counted(turns, "turn") if turns else counted(rounds, "round") if rounds else ""
