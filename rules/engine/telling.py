"""Telling the players: their view of a fight, and news of how someone has fared."""

from firefight.rules.engine.rule_set import panel_of, rules_of
from firefight.rules.engine.scene import AnyScene
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.panel import Panel
from firefight.rules.fight.players_view import CrewMember, Opponent, PlayersView, PublicSystem, PublicTurn, state_of
from firefight.rules.fight.timeline import Slot, slots, upcoming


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
        game=rules_of(encounter).title,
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
        moment=rules_of(encounter).moment,
    )


def _public_turn(slot: Slot, *, is_up: bool) -> PublicTurn:
    state = "acting" if is_up else "waiting" if slot.turn.state == "acting" else slot.turn.state
    return PublicTurn(slot.turn.phase, slot.who.name, slot.who.crew, state)


def _crew_member(encounter: Encounter, who: Combatant) -> CrewMember:
    panel = panel_of(encounter, who)
    conditions = (*panel.states, *(condition.name for condition in who.conditions))
    public = Panel(panel.tracks, panel.level, panel.penalty, panel.facts, panel.states, dying=panel.dying)
    return CrewMember(who.name, who.wounds, who.stun, who.dead, conditions, public)


def tell_state(scene: AnyScene, before: Combatant) -> None:
    """Tell the players how someone has fared: the crew in boxes, anyone else in a word."""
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
