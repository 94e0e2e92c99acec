"""The field: everyone's letter along one line, with their metres under it."""

from itertools import groupby

from textual.geometry import Size

from firefight.app.screen.rows import Row, Span, cells, clipped, fit, flow, joined, padded, width_of
from firefight.app.screen.widgets.cards import side_style
from firefight.app.screen.widgets.pane import Band, Board
from firefight.app.screen.widgets.run_console import device_row
from firefight.rules.engine.chases import pursuits
from firefight.rules.fight.battlefield import conditions_of_sight, is_rough, on_the_field, unplaced
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import names
from firefight.rules.schema.words import joined as joined_words


class FieldStrip(Band):
    """It takes no room until someone is placed, or the light or the air changes."""

    def show(self, board: Board, screen: Size) -> None:
        encounter, width = board.encounter, screen.width
        most = max(2, screen.height // 8)
        rows = zone_strips(encounter, board.selected, width, most) if encounter.zones else strip(encounter, width)
        chases = ([Span(str(one), "warning bold" if one.gaining > 0 else "text")] for one in pursuits(encounter))
        rows += padded(flow(chases, width - 1, "   ")[:2])
        if astray := unplaced(encounter):
            hint = f" Not placed: {names(astray)}. {board.keymap.label('place')} places them"
            rows.append(fit([Span(hint, "warning", ("key", board.keymap.key("place")))], width))
        self.show_rows(rows)


def strip(encounter: Encounter, width: int) -> list[Row]:
    weather, placed = _weather(encounter), on_the_field(encounter)
    if not placed:
        return [weather] if weather else []
    room = width - 4 - width_of(weather)
    spots = [(metres, list(there)) for metres, there in groupby(placed, lambda who: who.position or 0)]
    marks = next(
        (
            marks
            for most in (99, 4, 2, 1)
            if _needed(marks := [_mark(encounter, *spot, most) for spot in spots]) <= room
        ),
        None,
    )
    if marks is None:  # too many places to label: the letters alone, in order
        return [[Span(" "), *fit([_letter(encounter, who) for who in placed], room + 3), *weather]]
    slack, near, far = room - _needed(marks), spots[0][0], spots[-1][0]
    top, bottom, spent = [Span(" ─", "faint")], [Span("  ")], 0
    for (metres, _), (letters, label) in zip(spots, marks, strict=True):
        gap = slack * (metres - near) // max(1, far - near) - spent
        size, spent = max(width_of(letters), len(label)) + 1, spent + gap
        top += [Span("─" * gap, "faint"), *fit(letters, size, "─", "faint")]
        bottom.append(Span(" " * gap + label.ljust(size), "dim"))
    return [[*fit(top, room + 3, "─", "faint"), *weather], [*bottom, Span("m", "dim")]]


def zone_strips(encounter: Encounter, selected: str, width: int, most: int) -> list[Row]:
    """A row for each zone that anyone is in. If there are too many, those with nobody of the crew share the last."""
    zones: dict[str, list[Combatant]] = {name: [] for name in encounter.plan.zones}
    for who in on_the_field(encounter):
        zones.setdefault(who.zone, []).append(who)
    occupied = [name for name, there in zones.items() if there]
    ranked = sorted(occupied, key=lambda name: min((who.id != selected, not who.crew) for who in zones[name]))
    shown = ranked if len(ranked) <= most else ranked[: most - 1]
    label = min(16, max(map(cells, shown), default=0))
    rows = [_zone_strip(encounter, name, zones[name], label, width) for name in occupied if name in shown]
    others = (
        [Span(f"{name} ", "dim"), *(_letter(encounter, who) for who in zones[name])]
        for name in occupied
        if name not in shown
    )
    return [*rows, fit([Span(" "), *joined(others)], width)] if len(shown) < len(occupied) else rows


def _zone_strip(encounter: Encounter, zone: str, there: list[Combatant], label: int, width: int) -> Row:
    """Letters with their metres, in their order along the zone, and then its doors."""
    doors = joined(device_row(way.door) for way in encounter.plan.exits[zone])
    ends = clipped([*_weather(encounter, zone), Span(" "), *doors, Span(" ")], width * 5 // 9)
    room, span = width - label - 2 - width_of(ends), encounter.plan.zone(zone).span
    spots = [(metres, list(group)) for metres, group in groupby(there, lambda who: who.position or 0)]
    marks = [[*_mark(encounter, metres, group, 6)[0], Span(f" {metres}", "dim")] for metres, group in spots]
    slack, line, spent = max(0, room - sum(width_of(mark) + 1 for mark in marks)), list[Span](), 0
    for (metres, _), mark in zip(spots, marks, strict=True):
        gap = max(0, slack * min(metres, span) // max(1, span) - spent)
        line, spent = [*line, Span("─" * (gap + 1), "faint"), *mark], spent + gap
    return [Span(" "), *fit([Span(zone, "text bold")], label), Span(" "), *fit(line, room, "─", "faint"), *ends]


def _weather(encounter: Encounter, zone: str = "") -> Row:
    words = joined_words(*conditions_of_sight(encounter, zone), is_rough(encounter, zone) and "rough ground")
    return [Span(f" {words} ", "warning")] if words else []


def _mark(encounter: Encounter, metres: int, there: list[Combatant], most: int) -> tuple[Row, str]:
    gap = " " if any(len(who.letter) > 1 for who in there) else ""
    letters = joined(([_letter(encounter, who)] for who in there[:most]), gap)
    return [*letters, *([Span("+", "dim")] if len(there) > most else [])], str(metres)


def _letter(encounter: Encounter, who: Combatant) -> Span:
    """The letter is in lower case for whoever is down."""
    style = "acting solid" if who.id == encounter.acting else "dim" if who.down else f"{side_style(who)} bold"
    return Span(who.letter.lower() if who.down else who.letter, style, ("who", who.id))


def _needed(marks: list[tuple[Row, str]]) -> int:
    return sum(max(width_of(letters), len(label)) + 1 for letters, label in marks)
