"""The state of a fight as plain text and as JSON, for `show`."""

from collections.abc import Iterator, Sequence

from firefight.rules.engine.chases import pursuits
from firefight.rules.engine.rule_set import panel_of, rules_of
from firefight.rules.fight.battlefield import conditions_of_sight, on_the_field, unplaced
from firefight.rules.fight.encounter import UNALERTED, Combatant, Encounter
from firefight.rules.fight.panel import Panel, Track
from firefight.rules.fight.roster import names
from firefight.rules.fight.timeline import slots
from firefight.rules.fight.weapons import BaseWeapon
from firefight.rules.players.view import PlayersView, site_lines, with_someone_up
from firefight.rules.schema.documents import Document, plain
from firefight.rules.schema.words import counted, spoken

_GLYPHS = {"wound": "#", "stun": "/", "": "."}


def as_json(encounter: Encounter, step: int) -> Document:
    acting = encounter.combatant(encounter.acting)
    return {
        "name": encounter.name,
        "rules": encounter.rules,
        "step": step,
        "round": encounter.round,
        "phase": encounter.phase,
        "acting": acting.name if acting else None,
        "light": encounter.light,
        "smoke": encounter.smoke,
        "timeline": [
            {"phase": turn.phase, "name": who.name, "state": turn.state, "actions": turn.actions}
            for who, turn in slots(encounter)
        ],
        "combatants": [_combatant(encounter, who) for who in encounter.combatants],
        "zones": [
            {"name": zone.name, "length": zone.length, "sight": conditions_of_sight(encounter, zone.name)}
            for zone in encounter.zones
        ],
        "devices": [{"name": device.name, "kind": device.kind, "state": device.now} for device in encounter.devices],
        "timers": [{"text": timer.title, "rounds": timer.rounds} for timer in encounter.timers],
        "chases": [
            {"pursuer": one.pursuer.name, "quarry": one.quarry.name, "gap": one.gap, "gaining": one.gaining}
            for one in pursuits(encounter)
        ],
        "absent": [who.name for who in encounter.absent],
        "systems": [
            {
                "name": s.name,
                "tally": s.tally,
                "stance": s.stance,
                "fired": list(s.fired),
                "trace": s.trace,
                "achieved": list(s.achieved),
            }
            for s in encounter.systems
        ],
    }


def _combatant(encounter: Encounter, who: Combatant) -> Document:
    system, panel = encounter.system(who.jacked_in), panel_of(encounter, who)
    document = {
        **{"name": who.name, "id": who.letter, "uid": who.id},
        **{field: getattr(who, field) for field in ("side", "hidden", "reserve", "initiative")},
        **{
            field: getattr(who, field)
            for field in ("stats", "skills", "wounds", "stun", "dead", "position", "left", "alerted")
        },
        "zone": who.zone or None,
        "awards": dict(who.awards),
        "carrying": load.name if (load := encounter.combatant(who.carrying)) else None,
        "conditions": [*panel.states, *(condition.name for condition in who.conditions)],
        "dying": panel.dying,
        "items": [{"name": item.name, "doses": item.doses_left} for item in who.items],
        "weapons": [*map(_weapon, who.weapons)],
        "jacked_in": system.name if system else None,
    }
    for figure in (figure for figure in panel.figures if figure.key):
        table, _, name = figure.key.rpartition(".")
        (document.setdefault(table, {}) if table else document)[name] = figure.value
    return document


def _weapon(weapon: BaseWeapon) -> Document:
    jammed = getattr(weapon, "jammed", False)
    return {"name": weapon.name, "damage": weapon.damage, "loaded": weapon.shots_left, "jammed": jammed} | {
        "ammo": weapon.ammo,
        "clips": dict(weapon.clips) or None,
        "part_used": plain(weapon.part_used),
        "dropped": weapon.dropped,
    }


def players_json(view: PlayersView) -> Document:
    crew = [{**member._asdict(), "side": "crew"} for member in view.crew]
    return {
        **{field: getattr(view, field) for field in ("name", "round", "phase", "acting", "next")},
        "timeline": [{"phase": turn.phase, "name": turn.name, "state": turn.state} for turn in view.timeline],
        "combatants": [
            *(
                {name: value for name, value in member.items() if name not in ("panel", "with_times")}
                for member in crew
            ),
            *({"name": opponent.name, "state": opponent.state} for opponent in view.opponents),
        ],
        **{field: [one._asdict() for one in getattr(view, field)] for field in ("zones", "devices", "timers")},
        "systems": [
            {"name": system.name, "events": list(system.events)}
            | ({} if system.tally is None else {"tally": system.tally})
            for system in view.systems
        ],
    }


def _track(track: Track) -> str:
    if track.counts_down:
        return f"{track.title} {track.amount()}"
    levels = ("".join(_GLYPHS[box] for box in level) for level in track.levels())
    return " ".join(filter(None, (track.label, *levels)))


def _panel(title: str, panel: Panel, conditions: Sequence[str]) -> Iterator[str]:
    yield ""
    yield "  ".join(
        filter(None, (title, ", ".join(filter(None, (panel.level, panel.penalty, *conditions, *panel.owed)))))
    )
    yield "  " + "   ".join(map(_track, panel.tracks))
    yield "  " + "   ".join(filter(None, panel.facts))


def _heading(name: str, game: str, round_number: int, phase: int | None, acting: str | None, moment: str) -> str:
    when = f"Round {round_number}" if round_number else "Before initiative"
    return f"{name} ({game})  {when}" + (f", {moment} {phase}: {acting}" if acting else "")


def as_text(encounter: Encounter, step: int) -> Iterator[str]:
    acting = encounter.combatant(encounter.acting)
    heading = _heading(
        encounter.name,
        rules_of(encounter).title,
        encounter.round,
        encounter.phase,
        acting.name if acting else None,
        rules_of(encounter).moment,
    )
    yield f"{heading}  [step {step}]"
    marks = {"acting": ">{}", "held": "{} (held)", "done": "({})", "waiting": "{}"}
    if order := slots(encounter):
        yield " | ".join(marks[turn.state].format(f"{turn.phase} {who.name}") for who, turn in order)
    for who in encounter.combatants:
        panel = panel_of(encounter, who)
        places = (
            ([] if who.alerted else [UNALERTED.name])
            + (["hidden"] if who.hidden else [])
            + (["in reserve"] if who.reserve else [])
        )
        yield from _panel(
            f"{who.letter} {who.name} [{who.side}]", panel, [*panel.states, *map(str, who.conditions), *places]
        )
    for system in encounter.systems:
        following = [f"next at {event.at}: {event.summary()}" for event in system.upcoming()[:1]]
        inside = [f"{who.name} jacked in" for who in encounter.deckers(system)]
        parts = [
            system.rating_text(),
            system.stance_text(),
            f"tally {system.tally}",
            *following,
            system.trace_text(),
            *inside,
        ]
        yield ""
        yield f"{system.name}  {', '.join(filter(None, parts))}"
    yield from _site(encounter)
    yield from map(str, pursuits(encounter))


def _site(encounter: Encounter) -> Iterator[str]:
    if encounter.zones or encounter.devices or encounter.timers:
        yield ""
    for zone in encounter.zones:
        there = [f"{who.name} {who.position} m" for who in on_the_field(encounter) if who.zone == zone.name]
        yield f"{zone.name}: {', '.join([*conditions_of_sight(encounter, zone.name), *there]) or 'empty'}"
    yield from (f"{device.name}: {spoken(device.now)}" for device in encounter.devices)
    yield from (f"In {counted(timer.rounds, 'round')}: {timer.title}" for timer in encounter.timers)
    if astray := unplaced(encounter):
        yield f"Not placed: {names(astray)}"


def players_text(view: PlayersView) -> Iterator[str]:
    view = with_someone_up(view)
    yield _heading(view.name, view.game, view.round, view.phase, view.acting, view.moment) + (
        f"  Next: {view.next}" if view.next else ""
    )
    if view.timeline:
        yield " | ".join(f"{'>' if turn.state == 'acting' else ''}{turn.phase} {turn.name}" for turn in view.timeline)
    for member in view.crew:
        yield from _panel(member.name, member.panel, member.with_times)
    yield ""
    yield from (f"{opponent.name}: {opponent.state}" for opponent in view.opponents)
    yield from site_lines(view)
    for system in view.systems:
        yield f"{system.name}: " + "; ".join(
            [*([f"tally {system.tally}"] if system.tally is not None else []), *system.events]
        )
