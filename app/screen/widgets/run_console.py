"""The run console: a system's tally and ladder of events, who is in it, and what it controls."""

from firefight.app.screen.rows import Row, Span, beside, fit, flow, joined, padded, rule, wrap
from firefight.app.screen.widgets.boxes import tracks_row
from firefight.app.screen.widgets.cards import side_style, title_of
from firefight.app.screen.widgets.lettering import lettering
from firefight.rules.commands.decking import chance_of_the_next_event
from firefight.rules.engine.attacking import likely_target
from firefight.rules.engine.devices import other_achievements
from firefight.rules.engine.rule_set import panel_of
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.site import Device
from firefight.rules.fight.systems import System
from firefight.rules.schema.words import percent, spoken

_GAUGE = 22
"""The width of the column with the tally."""
_SAFE, _DANGEROUS = ("open", "looped", "seized", "copied", "disabled"), ("locked", "erased")


def live_systems(encounter: Encounter) -> list[System]:
    """Those with a decker in them, or with a trace that is running."""
    return [system for system in encounter.systems if system.trace or encounter.deckers(system)]


def console_band(encounter: Encounter, system: System, width: int, height: int, key: str) -> list[Row]:
    """The console in three columns. If they are too long, the oldest events go first, and `key` opens the rest."""
    ladder_width, room = (width - _GAUGE) * 11 // 20, height - 1
    rest = width - _GAUGE - ladder_width - 2
    events = _ladder(system, ladder_width - 2)
    while sum(map(len, events)) > room and len(events) > len(system.upcoming()):
        del events[0]
    columns = (
        [*_gauge(system, _GAUGE - 2), *_risk(encounter, system, _GAUGE - 2)],
        [row for event in events for row in event],
        [*_inside(encounter, system, rest), *_devices(encounter, system, rest)],
    )
    is_cut = max(map(len, columns)) > room or len(events) < len(system.events)
    more = [Span(key, "accent bold", ("key", key)), Span(" the rest" if is_cut else " open", "dim", ("key", key))]
    body = beside(*zip((column[:room] for column in columns), (_GAUGE, ladder_width, rest), strict=True))
    return [rule(_title(system), width, more), *padded(body)]


def console_page(encounter: Encounter, width: int) -> list[Row]:
    rows: list[Row] = []
    live = live_systems(encounter)
    for system in sorted(encounter.systems, key=lambda one: one not in live):
        ladder = [row for event in _ladder(system, width - _GAUGE) for row in event]
        gauge = [*_gauge(system, _GAUGE - 2), *_risk(encounter, system, _GAUGE - 2)]
        rows += [_title(system), *beside((gauge, _GAUGE), (ladder, width - _GAUGE)), []]
        rows += [*_inside(encounter, system, width), *_devices(encounter, system, width), []]
    return rows


def _title(system: System) -> Row:
    stance = Span(system.stance_text(), "dim" if system.stance == system.STANCES[0] else "warning bold")
    return joined([[Span(system.name, "tally bold")], [Span(system.rating_text(), "dim")], [stance]])


def gauge_cells(system: System, room: int) -> Row:
    """A cell for each point, and a diamond at each event. A long table shows the part around the tally."""
    steps = {event.at for event in system.events}
    end = max(*steps, system.tally, 5)
    wide = 2 if end * 2 <= min(room, 24) else 1
    first = max(1, min(system.tally - room // 3, end - room + 1))
    row: Row = []
    for point in range(first, min(end, first + room - 1) + 1):
        reached = point <= system.tally
        fill = Span("█" if reached else "░", "tally" if reached else "faint")
        mark = Span("◆", "wound") if point in system.fired else Span("◇", "warning bold")
        row += [fill] * (wide - 1) + [mark if point in steps else fill]
    return row


def _gauge(system: System, width: int) -> list[Row]:
    following = [f"next at {event.at}" for event in system.upcoming()[:1]] or ["no more"]
    words = [[Span("tally ", "dim"), Span(str(system.tally), "tally bold")], [Span(following[0], "dim")]]
    number = lettering(str(system.tally), "tally", 8)
    rows = [*beside((number, 9), (words, width - 9)), gauge_cells(system, width)]
    if system.trace is not None:
        clock = Span(f" {'◇' * min(system.trace, width)}", "wound bold")
        rows += wrap([Span(f" {system.trace_text()} ", "wound solid"), clock], width)
    return rows


def _risk(encounter: Encounter, system: System, width: int) -> list[Row]:
    deckers = [who for who in encounter.deckers(system) if who.crew]
    chance = chance_of_the_next_event(encounter, system, deckers[0]) if deckers else None
    if chance is None:
        return []
    return wrap([Span("a task fires it ", "dim"), Span(percent(chance), "warning bold")], width)


def _ladder(system: System, width: int) -> list[list[Row]]:
    """The rows of each event, in full."""
    rungs, following = [], system.upcoming()[:1]
    for event in sorted(system.events, key=lambda event: event.at):
        has_fired = event.at in system.fired
        mark = Span("◆", "wound") if has_fired else Span("◇", "warning bold")
        words = event.summary() if event.text in ("", event.summary()) else f"{event.text}: {event.summary()}"
        style = "dim" if has_fired else "text bold" if event in following else "text"
        rungs.append(wrap([mark, Span(f"{event.at:>3} ", style), Span(words, style)], width, 5))
    return rungs


def _inside(encounter: Encounter, system: System, width: int) -> list[Row]:
    """Each decker with their icon, deck and programs, and then each piece of ICE with its boxes and its target."""
    rows: list[Row] = []
    for who in encounter.deckers(system):
        panel = panel_of(encounter, who)
        icon = [Span("icon ", "dim"), *tracks_row((panel.icon,), 13)] if panel.icon else []
        deck = ([Span(str(one), "dim")] for one in panel.figures if one.section == "Deck")
        troubles = ([Span(trouble, "warning")] for trouble in panel.in_the_net if not trouble.startswith("icon"))
        programs = (
            [Span(f"{one} {one.note}".strip(), "wound" if one.note else "good")]
            for one in panel.figures
            if one.section == "Programs"
        )
        rows += flow(filter(None, [title_of(who, f"{side_style(who)} bold"), icon, *deck, *programs, *troubles]), width)
    for ice in encounter.combatants:
        if ice.ice and ice.jacked_in == system.id and not ice.dead:
            panel, target = panel_of(encounter, ice), None if ice.ice.passive else likely_target(encounter, ice)
            hunts = [Span(f"› {target.name}", "warning") if target else Span("watching", "dim")]
            rows.append(fit(joined([title_of(ice, "tally bold"), tracks_row(panel.tracks, 13), hunts]), width))
    return rows


def _devices(encounter: Encounter, system: System, width: int) -> list[Row]:
    """What it controls, and then what has been achieved that changed no device."""
    achieved = ([Span("✓ ", "good"), Span(task)] for task in dict.fromkeys(other_achievements(encounter, system)))
    return flow([*map(device_row, encounter.devices_of(system)), *achieved], width)


def device_row(device: Device) -> Row:
    is_sounding = device.kind == "alarm" and device.now == "on"
    style = "wound" if is_sounding or device.now in _DANGEROUS else "good" if device.now in _SAFE else "text"
    return [Span(f"{device.name} ", "dim"), Span(spoken(device.now), style)]
