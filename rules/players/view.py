"""What the players may know. It is built by listing what is public, never by deleting what is secret."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from firefight.rules.engine.chases import pursuits
from firefight.rules.engine.rule_set import panel_of, rules_of
from firefight.rules.engine.telling import State, state_of
from firefight.rules.fight.battlefield import conditions_of_sight, distance
from firefight.rules.fight.effects import Effect
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.panel import Figure, Panel, Track
from firefight.rules.fight.placing import zones_in_view
from firefight.rules.fight.site import Device, Zone
from firefight.rules.fight.timeline import Slot, slots, upcoming
from firefight.rules.schema.words import counted, spoken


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
    with_times: tuple[str, ...] = ()
    """The conditions again, each with the time that it has left."""


class Opponent(NamedTuple):
    name: str
    state: State


class PublicSystem(NamedTuple):
    name: str
    tally: int | None
    events: tuple[str, ...]


class PublicZone(NamedTuple):
    name: str
    sight: tuple[str, ...]
    """Its light and smoke, while the crew can see it."""
    occupants: tuple[str, ...]


class PublicDevice(NamedTuple):
    name: str
    kind: str
    state: str
    """It is empty while the crew cannot tell."""
    zones: tuple[str, ...]


class PublicTimer(NamedTuple):
    text: str
    rounds: int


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
    zones: tuple[PublicZone, ...] = ()
    devices: tuple[PublicDevice, ...] = ()
    timers: tuple[PublicTimer, ...] = ()
    chases: tuple[str, ...] = ()
    house_rules: tuple[tuple[str, str], ...] = ()


class OwnSheet(NamedTuple):
    """What a player sees of a character of their own."""

    member: CrewMember
    sections: Mapping[str, tuple[Figure, ...]]
    notes: tuple[str, ...] = ()
    """Their cover, their ride, and whatever is counting up or down."""


class OwnConsole(NamedTuple):
    """What a decker sees of their own run."""

    system: str
    tally: int | None
    icon: Track | None
    troubles: tuple[str, ...]
    deck: tuple[Figure, ...]
    ice: tuple[Opponent, ...]
    devices: tuple[PublicDevice, ...]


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
            tuple(e.text or e.summary() for e in system.events if e.revealed and e.at in system.fired and not e.after),
        )
        for system in encounter.systems
    )
    in_view = zones_in_view(encounter)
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
        opponents=tuple(
            Opponent(who.name, state_of(who, hide_health=encounter.settings.hide_health))
            for who in known
            if not who.crew
        ),
        systems=tuple(system for system in systems if system.tally is not None or system.events),
        moment=rules_of(encounter).moment,
        zones=tuple(_public_zone(encounter, zone, in_view) for zone in encounter.zones if zone.seen),
        devices=tuple(public_device(encounter, device, in_view) for device in encounter.devices if device.found),
        timers=tuple(PublicTimer(timer.title, timer.rounds) for timer in encounter.timers if timer.revealed),
        chases=tuple(str(one) for one in pursuits(encounter) if not (one.pursuer.secret or one.quarry.secret)),
        house_rules=tuple(encounter.settings.differences(for_players=True)),
    )


def with_someone_up(view: PlayersView) -> PlayersView:
    """For a display, where a gap would hint at a hidden turn: the last turn lingers, or else the next comes early."""
    if view.acting or not view.timeline:
        return view
    turns = [*view.timeline]
    waiting = [n for n, turn in enumerate(turns) if turn.state == "waiting"]
    last = next((n for n in reversed(range(len(turns))) if n not in waiting), None)
    if last is not None and turns[last].state == "done":
        up, following = last, view.next
    elif waiting:
        up, following = waiting[0], next((turns[n].name for n in waiting[1:]), None)
    else:
        return view
    turns[up] = turns[up]._replace(state="acting")
    return view._replace(phase=turns[up].phase, acting=turns[up].name, next=following, timeline=tuple(turns))


def _public_zone(encounter: Encounter, zone: Zone, in_view: Collection[str]) -> PublicZone:
    if zone.name not in in_view:
        return PublicZone(zone.name, (), ())
    there = (who.name for who in encounter.combatants if who.zone == zone.name and who.present and not who.secret)
    return PublicZone(zone.name, tuple(conditions_of_sight(encounter, zone.name)), tuple(there))


def public_device(encounter: Encounter, device: Device, in_view: Collection[str]) -> PublicDevice:
    """The crew knows its state while they can see it, or have a decker in its system."""
    system = encounter.system_called(device.system)
    is_watched = any(who.crew for who in encounter.deckers(system)) if system else False
    is_known = is_watched or not device.zones or any(zone in in_view for zone in device.zones)
    seen = tuple(zone for zone in device.zones if encounter.plan.zone(zone).seen)
    return PublicDevice(device.name, device.kind, device.now if is_known else "", seen)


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
    timed = (f"{one.name} ({left})" if (left := _time_left(encounter, one)) else one.name for one in who.conditions)
    return CrewMember(who.name, who.wounds, who.stun, who.dead, conditions, public, (*panel.states, *timed))


def own_sheet(encounter: Encounter, who: Combatant) -> OwnSheet:
    """An effect is named and no more, since its numbers may be an opponent's."""
    effects = (Figure("Effects", one.name, note=_time_left(encounter, one)) for one in who.conditions)
    sections: dict[str, tuple[Figure, ...]] = {}
    for figure in (*effects, *panel_of(encounter, who).figures, *_distances(encounter, who)):
        if figure.section:
            sections[figure.section] = (*sections.get(figure.section, ()), figure)
    return OwnSheet(_crew_member(encounter, who), sections, _notes(encounter, who))


def _notes(encounter: Encounter, who: Combatant) -> tuple[str, ...]:
    panel = rules_of(encounter).panel(who, encounter.settings)
    ties = {"aboard": who.aboard, "driven by": who.driver, "holds": who.carrying}
    tied = (f"{tie} {one.name}" for tie, to in ties.items() if (one := encounter.combatant(to)) and not one.secret)
    return tuple(filter(None, (who.zone and f"in {who.zone}", panel.cover, *tied, *panel.clocks)))


def _distances(encounter: Encounter, who: Combatant) -> list[Figure]:
    """These are to everyone whom the crew can see, the nearest first."""
    in_view = {"", *zones_in_view(encounter)}
    seen = (one for one in encounter.combatants if one is not who and one.present and not (one.secret or one.dead))
    metres = {one.name: distance(encounter, who, one) for one in seen if one.zone in in_view}
    known = sorted((far, name) for name, far in metres.items() if far is not None)
    return [Figure("Distances", name, f"{far} m") for far, name in known]


def own_console(encounter: Encounter, who: Combatant, view: PlayersView) -> OwnConsole | None:
    """Return the console of a decker who is jacked in. A system's name and tally are secret until it is revealed."""
    if not (system := encounter.system(who.jacked_in)):
        return None
    panel = panel_of(encounter, who)
    ice = {one.name for one in encounter.combatants if one.ice and one.jacked_in == system.id}
    devices = {one.name for one in encounter.devices_of(system)}
    return OwnConsole(
        system.name if system.revealed else "",
        system.tally if system.revealed else None,
        panel.icon,
        panel.in_the_net,
        tuple(figure for figure in panel.figures if figure.section in ("Deck", "Programs")),
        tuple(one for one in view.opponents if one.name in ice),
        tuple(one for one in view.devices if one.name in devices),
    )


def _time_left(encounter: Encounter, effect: Effect) -> str:
    if (whose := encounter.combatant(effect.until)) and not whose.secret:
        return f"until the {effect.until_turn} of {whose.name}'s turn"
    return counted(effect.turns, "turn") if effect.turns else counted(effect.rounds, "round") if effect.rounds else ""


def site_lines(view: PlayersView) -> list[str]:
    """What the players know of the site, in a line for each zone and each timer."""
    lines = []
    for zone in (*view.zones, PublicZone("", (), ())):
        here = [one for one in view.devices if zone.name in (one.zones or ("",))]
        parts = ", ".join((*zone.sight, *zone.occupants, *(f"{one.name} {spoken(one.state)}".strip() for one in here)))
        if zone.name or parts:
            lines.append(": ".join(filter(None, (zone.name, parts))))
    return [*view.chases, *lines] + [f"In {counted(timer.rounds, 'round')}: {timer.text}" for timer in view.timers]
