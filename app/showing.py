"""The state of a fight as plain text and as JSON, for `show`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from firefight.rules.engine.rule_set import game_of, panel_of, rules_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.panel import Panel, Track
from firefight.rules.fight.players_view import PlayersView
from firefight.rules.fight.timeline import slots
from firefight.rules.schema.documents import Document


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
        "absent": [who.name for who in encounter.absent],
        "systems": [
            {"name": s.name, "tally": s.tally, "stance": s.stance, "fired": list(s.fired), "trace": s.trace}
            for s in encounter.systems
        ],
    }


def _combatant(encounter: Encounter, who: Combatant) -> Document:
    system = encounter.system(who.jacked_in)
    return {
        **{"name": who.name, "id": who.letter, "uid": who.id},
        **{field: getattr(who, field) for field in ("side", "hidden", "reserve", "initiative")},
        **{field: getattr(who, field) for field in ("stats", "skills", "wounds", "stun", "dead")},
        "conditions": [*panel_of(encounter, who).states, *(condition.name for condition in who.conditions)],
        "position": who.position,
        "left": who.left,
        "dying": panel_of(encounter, who).dying,
        "items": [{"name": item.name, "doses": item.left} for item in who.items],
        "jacked_in": system.name if system else None,
        **game_of(encounter).facts(who),
    }


def players_json(view: PlayersView) -> Document:
    crew = [{**member._asdict(), "side": "crew"} for member in view.crew]
    return {
        **{field: getattr(view, field) for field in ("name", "round", "phase", "acting", "next")},
        "timeline": [{"phase": turn.phase, "name": turn.name, "state": turn.state} for turn in view.timeline],
        "combatants": [
            *({name: value for name, value in member.items() if name != "panel"} for member in crew),
            *({"name": opponent.name, "state": opponent.state} for opponent in view.opponents),
        ],
        "systems": [
            {"name": system.name, "events": list(system.events)}
            | ({} if system.tally is None else {"tally": system.tally})
            for system in view.systems
        ],
    }


def _track(track: Track) -> str:
    boxes = ("#" * track.wounds + "/" * track.stun).ljust(track.size, ".")
    cuts = (0, *track.breaks, track.size)
    return " ".join([*filter(None, [track.label]), *(boxes[a:b] for a, b in pairwise(cuts))])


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
        places = ["hidden"] * who.hidden + ["in reserve"] * who.reserve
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


def players_text(view: PlayersView) -> Iterator[str]:
    yield _heading(view.name, view.game, view.round, view.phase, view.acting, view.moment) + (
        f"  Next: {view.next}" if view.next else ""
    )
    if view.timeline:
        yield " | ".join(f"{'>' * (turn.state == 'acting')}{turn.phase} {turn.name}" for turn in view.timeline)
    for member in view.crew:
        yield from _panel(member.name, member.panel, member.conditions)
    yield ""
    yield from (f"{opponent.name}: {opponent.state}" for opponent in view.opponents)
    for system in view.systems:
        yield f"{system.name}: " + "; ".join([*[f"tally {system.tally}"] * (system.tally is not None), *system.events])
