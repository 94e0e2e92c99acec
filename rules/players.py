"""What the players may know. It is built by listing what is public, never by deleting what is secret."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from firefight.rules.encounter import Combatant, Encounter
from firefight.rules.game import Panel, game_of, panel_of
from firefight.rules.report import Report
from firefight.rules.scene import AnyScene
from firefight.rules.timeline import Slot, slots, upcoming

State = Literal["unhurt", "hurt", "down"]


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


def state_of(who: Combatant) -> State:
    return "down" if who.down else "hurt" if who.hurt else "unhurt"


def players_view(encounter: Encounter) -> PlayersView:
    known = [who for who in encounter.combatants if not who.secret]
    order = [slot for slot in slots(encounter) if not slot.who.secret]
    # During a hidden combatant's turn the next in sight is shown as up, or the gap would give them away.
    queue = [slot for slot in order if slot.who.id == encounter.acting and slot.turn.state == "acting"]
    queue += [slot for slot in upcoming(encounter) if not slot.who.secret]
    up = queue[0] if queue else None
    systems = (
        PublicSystem(
            system.name,
            system.tally if system.revealed else None,
            tuple(e.text or e.summary() for e in system.events if e.revealed and e.at in system.fired),
        )
        for system in encounter.systems
    )
    return PlayersView(
        name=encounter.name,
        game=game_of(encounter).title,
        round=encounter.round,
        phase=up.turn.phase if up else None,
        acting=up.who.name if up else None,
        next=queue[1].who.name if queue[1:] else None,
        timeline=tuple(
            _public_turn(slot, is_up=up is not None and slot.turn is up.turn and slot.who is up.who) for slot in order
        ),
        crew=tuple(_crew_member(encounter, who) for who in known if who.crew),
        opponents=tuple(Opponent(who.name, state_of(who)) for who in known if not who.crew),
        systems=tuple(system for system in systems if system.tally is not None or system.events),
    )


def _public_turn(slot: Slot, *, is_up: bool) -> PublicTurn:
    state = "acting" if is_up else "waiting" if slot.turn.state == "acting" else slot.turn.state
    return PublicTurn(slot.turn.phase, slot.who.name, slot.who.crew, state)


def _crew_member(encounter: Encounter, who: Combatant) -> CrewMember:
    panel = panel_of(encounter, who)
    conditions = (*panel.states, *(condition.name for condition in who.conditions))
    public = Panel(panel.tracks, panel.level, panel.penalty, panel.facts, panel.states)
    return CrewMember(who.name, who.wounds, who.stun, who.dead, conditions, public)


def players_log(encounter: Encounter, reports: Iterable[Report]) -> list[str]:
    secret = {who.id for who in encounter.combatants if who.off_the_record}
    secret |= set(encounter.unseen)
    secret |= {system.mark_of(e) for system in encounter.systems for e in system.events if not e.revealed}
    return [news.text for report in reports for news in report.news if secret.isdisjoint(news.about)]


def tell_state(scene: AnyScene, before: Combatant) -> None:
    """Tell the players how someone has fared: the crew in boxes, anyone else in a word."""
    who = scene.now(before)
    if who.crew and _fortunes(who) != _fortunes(before):
        state = ", dead" if who.dead else ", down" if who.down else ""
        scene.tell(f"{who.name}: wounds {who.wounds}, stun {who.stun}{state}", who)
    elif state_of(who) != state_of(before):
        scene.tell(f"{who.name} is {'up again' if before.down else state_of(who)}", who)


def _fortunes(who: Combatant) -> tuple[int, int, bool, bool]:
    return who.wounds, who.stun, who.dead, who.down
