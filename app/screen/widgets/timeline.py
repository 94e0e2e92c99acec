"""The phase timeline: the whole round, left to right."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from textual.geometry import Size

from firefight.app.screen.rows import Row, Span, Target, cells, clip, fit, flow, padded
from firefight.app.screen.widgets.cards import side_style
from firefight.app.screen.widgets.pane import Band, Board
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.events import Timer
from firefight.rules.fight.timeline import Slot, slots

_WIDEST = 18
_TALL = 39
"""A screen with more rows than this can spare a blank one."""


class Stop(NamedTuple):
    """One column of the timeline."""

    phase: int
    name: str
    state: str
    style: str
    note: str = ""
    click: Target | None = None


class Timeline(Band):
    def show(self, board: Board, screen: Size) -> None:
        hint = Span(f" {board.keymap.label('next')} rolls initiative", "dim", ("key", board.keymap.key("next")))
        order = stops(board.encounter)
        rows = timeline(order, screen.width, board.shift) if order else [[], [hint]]
        rows += padded(
            flow(map(_timer, sorted(board.encounter.timers, key=lambda one: one.rounds)), screen.width - 1)[:2]
        )
        self.show_rows(rows + ([[]] if screen.height > _TALL else []))


def _timer(timer: Timer) -> Row:
    when = "next round" if timer.rounds == 1 else f"in {timer.rounds} rounds"
    return [Span(f"◆ {when} ", "good bold" if timer.decker else "warning bold"), Span(timer.title)]


def stops(encounter: Encounter) -> list[Stop]:
    """Groupmates whose turns look the same share a column."""
    runs = groupby(slots(encounter), lambda slot: (slot.who.group or slot.who.id, slot.turn, slot.who.down))
    return [_stop(encounter, list(run)) for _, run in runs]


def _stop(encounter: Encounter, run: Sequence[Slot]) -> Stop:
    who, turn = run[0]
    name = who.name
    if len(run) > 1:
        numbers = [slot.who.name.removeprefix(who.group).strip() for slot in run]
        unbroken = all(n.isdecimal() for n in numbers) and int(numbers[-1]) - int(numbers[0]) == len(run) - 1
        name = f"{who.group} {numbers[0]}-{numbers[-1]}" if unbroken else f"{who.group} x{len(run)}"
    state = turn.state
    notes = {
        "held": state == "held",
        "down": who.down and state != "done",
        "def" + (f" x{turn.defenses}" if turn.defenses > 1 else ""): turn.defenses,
        f"used {turn.actions - turn.defenses}": turn.actions > turn.defenses and state != "done",
    }
    note = " ".join(text for text, applies in notes.items() if applies)
    return Stop(turn.phase, name, state, side_style(who), note, ("who", who.id))


def timeline(all_stops: Sequence[Stop], width: int, shift: int = 0) -> list[Row]:
    """Two rows. When the round is too long, it starts just before whoever is acting, moved by `shift`."""
    widths = [min(_WIDEST, max(cells(stop.name), len(_top(stop)))) + 2 for stop in all_stops]
    first, spare = len(widths), width - 8
    while first and widths[first - 1] <= spare + (8 if sum(widths) <= width else 0):
        first -= 1
        spare -= widths[first]
    now = next((n for n, stop in enumerate(all_stops) if stop.state == "acting"), 0)
    first = max(0, min(first, max(0, now - 1) + shift))
    top, bottom = ([Span(f"‹{first}".ljust(4), "dim", ("key", "["))], [Span("    ")]) if first else ([], [])
    spare = width - (4 if first else 0)
    for index in range(first, len(all_stops)):
        stop, size = all_stops[index], widths[index]
        if size > spare - (4 if index < len(all_stops) - 1 else 0):
            top = [*fit(top, width - 4), Span(f"{len(all_stops) - index}›".rjust(4), "dim", ("key", "]"))]
            break
        spare -= size
        styles = {"acting": ("acting solid",) * 2, "done": ("faint", "dim"), "held": ("accent bold", "accent")}
        phase_style, name_style = styles.get(stop.state, ("warning" if stop.note else "text bold", stop.style))
        for row, text, style in ((top, _top(stop), phase_style), (bottom, stop.name, name_style)):
            text = clip(text, size - 2)
            row.append(Span(f" {text}{' ' * (size - 1 - cells(text))}", style, stop.click))
    return [top, bottom]


def _top(stop: Stop) -> str:
    mark = {"acting": "▶ ", "done": "✓ ", "held": "◆ "}.get(stop.state, "")
    return f"{mark}{stop.phase} {stop.note}".strip()
