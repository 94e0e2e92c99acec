"""The security-tally meter: a row for each system."""

from collections.abc import Sequence

from textual.geometry import Size

from firefight.app.screen.rows import Row, Span, clip, fit, joined, spread, styled, width_of
from firefight.app.screen.widgets.pane import Band, Board
from firefight.app.screen.widgets.run_console import console_band, gauge_cells, live_systems
from firefight.rules.engine.rule_set import panel_of
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.systems import System
from firefight.rules.schema.values import changed

_LEAST_GAUGE = 8
_ROOM_FOR_THE_CONSOLE = Size(110, 34)


class TallyMeter(Band):
    """It stays in view under any page, and so do the events that the last action fired.

    Where there is room, the first system with a decker in it has the whole console.
    """

    _drawn_console: tuple[object, list[Row]] = None, []

    def show(self, board: Board | None, screen: Size, *, is_under_a_page: bool) -> int:
        if board is None:
            return self.show_rows([])
        encounter, width, key = board.encounter, screen.width, board.keymap.key("console")
        is_roomy = screen.width >= _ROOM_FOR_THE_CONSOLE.width and screen.height >= _ROOM_FOR_THE_CONSOLE.height
        if is_roomy and not is_under_a_page and (live := live_systems(encounter)):
            rows = [
                *self._console_for(encounter, live[0], screen, key),
                *(_meter(encounter, one, width, key) for one in live[1:3]),
            ]
        else:
            rows = [*meters(encounter, width, max(2, screen.height // 5), key), *_decker_rows(encounter, width)[:2]]
        return self.show_rows([*rows, *_alarm_rows(board.alarms, width)])

    def _console_for(self, encounter: Encounter, system: System, screen: Size, key: str) -> list[Row]:
        """It is drawn again only when something in it has changed."""
        inside = [changed(who, turns=()) for who in encounter.combatants if who.jacked_in == system.id]
        shown = (system, inside, encounter.devices, encounter.settings, screen)
        if self._drawn_console[0] != shown:
            self._drawn_console = shown, console_band(encounter, system, screen.width, screen.height // 3, key)
        return self._drawn_console[1]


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


def meters(encounter: Encounter, width: int, most: int, key: str) -> list[Row]:
    """Every system with a decker in it, and the others while there is room."""
    live = live_systems(encounter)
    idle = [system for system in encounter.systems if system not in live]
    shown = live + idle[: max(0, 2 - len(live))]
    if len(shown) > most:
        rest = ", ".join(f"{system.name} {system.tally}" for system in shown[most - 1 :])
        return [*(_meter(encounter, system, width, key) for system in shown[: most - 1]), [Span(f" {rest}", "tally")]]
    return [_meter(encounter, system, width, key) for system in shown]


def _meter(encounter: Encounter, system: System, width: int, key: str) -> Row:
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
    if width_of([*start, *alarm, *coming]) + _LEAST_GAUGE + 2 > width:  # the console has it in full
        coming = [Span(f" next at {e.at}", "dim") for e in following] + [Span(f" {key}", "accent bold", ("key", key))]
    room = max(_LEAST_GAUGE, width - width_of([*start, *alarm, *coming]) - 2)
    return spread(
        [*start, Span(" "), *gauge_cells(system, room), *(coming or [Span(" no more events", "dim")])], alarm, width
    )
