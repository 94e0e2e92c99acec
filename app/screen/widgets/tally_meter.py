"""The security-tally meter: a row for each system."""

from collections.abc import Sequence

from textual.geometry import Size

from firefight.app.screen.rows import Row, Span, clip, fit, joined, spread, styled, width_of
from firefight.app.screen.widgets.pane import Band, Board
from firefight.rules.engine.rule_set import panel_of
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.systems import System


class TallyMeter(Band):
    """It stays in view under any page, and so do the events that the last action fired."""

    def show(self, board: Board | None, screen: Size) -> int:
        if board is None:
            return self.show_rows([])
        gauges = meters(board.encounter, screen.width, max(2, screen.height // 5))
        return self.show_rows(
            [*gauges, *_decker_rows(board.encounter, screen.width)[:2], *_alarm_rows(board.alarms, screen.width)]
        )


def _decker_rows(encounter: Encounter, width: int) -> list[Row]:
    """A row for each decker whom IC has a hold on."""
    rows = []
    for who in encounter.combatants:
        if who.jacked_in and not who.ice and (states := panel_of(encounter, who).in_the_net):
            rows.append(fit([Span(f"   {who.name}  ", "crew"), Span(", ".join(states), "warning")], width))
    return rows


def _alarm_rows(alarms: Sequence[str], width: int) -> list[Row]:
    shown = [*alarms[:2], *(["; ".join(alarms[2:])] if alarms[2:] else [])]
    return [styled(fit([Span(f" !! {alarm}")], width), "wound solid") for alarm in shown]


def meters(encounter: Encounter, width: int, most: int) -> list[Row]:
    """Every system with a decker in it, and the others while there is room."""
    inside = {who.jacked_in for who in encounter.combatants if who.jacked_in and not who.ice and not who.out}
    live = [system for system in encounter.systems if system.id in inside or system.trace]
    idle = [system for system in encounter.systems if system not in live]
    shown = live + idle[: max(0, 2 - len(live))]
    if len(shown) > most:
        rest = ", ".join(f"{system.name} {system.tally}" for system in shown[most - 1 :])
        return [*(_meter(encounter, system, width) for system in shown[: most - 1]), [Span(f" {rest}", "tally")]]
    return [_meter(encounter, system, width) for system in shown]


def _meter(encounter: Encounter, system: System, width: int) -> Row:
    roomy = width >= 110
    calm = system.stance == system.STANCES[0]
    deckers = ", ".join(who.name for who in encounter.deckers(system)) if roomy else ""
    start = joined(
        [
            [Span(f" {clip(system.name, 24 if roomy else 13)}", "tally bold")],
            [Span(system.rating_text(), "dim")] if width >= 96 else [],
            [Span(system.stance_text(), "dim" if calm else "warning")],
            [Span(clip(deckers, 20), "crew")] if deckers else [],
            [Span("tally ", "dim"), Span(str(system.tally), "tally bold")],
        ]
    )
    trace = system.trace_text() if roomy or not system.trace else f"trace {system.trace}"
    alarm = [Span(f" {trace} ", "wound solid")] if trace else []
    following = system.upcoming()[:1]
    coming = [Span(f" next at {e.at}: ", "dim") for e in following] + [Span(e.summary()) for e in following]
    room = max(8, width - width_of(start) - width_of(alarm) - min(width_of(coming), 28) - 2)
    return spread(
        [*start, Span(" "), *_gauge(system, room), *(coming or [Span(" no more events", "dim")])], alarm, width
    )


def _gauge(system: System, room: int) -> Row:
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
