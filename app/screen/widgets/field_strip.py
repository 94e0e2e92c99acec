"""The field: everyone's letter along one line, with their metres under it."""

from itertools import groupby

from textual.geometry import Size

from firefight.app.screen.rows import Row, Span, fit, joined, width_of
from firefight.app.screen.widgets.cards import side_style
from firefight.app.screen.widgets.pane import Band, Board
from firefight.rules.fight.battlefield import conditions_of_sight, on_the_field
from firefight.rules.fight.encounter import Combatant, Encounter


class FieldStrip(Band):
    """It takes no room until someone is placed, or the light or the air changes."""

    def show(self, board: Board, screen: Size) -> None:
        self.show_rows(strip(board.encounter, screen.width))


def strip(encounter: Encounter, width: int) -> list[Row]:
    words = ", ".join([*conditions_of_sight(encounter), *(["rough ground"] if encounter.ground == "rough" else [])])
    weather = [Span(f" {words} ", "warning")] if words else []
    placed = on_the_field(encounter)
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
