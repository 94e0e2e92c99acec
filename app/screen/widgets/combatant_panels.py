"""Combatants: as cards where there is room, and else as rows with one card."""

from collections.abc import Sequence

from textual.geometry import Size

from firefight.app.screen.rows import (
    Row,
    Span,
    beside,
    flow,
    padded,
    rule,
    styled,
    tall,
    window,
    with_scrollbar,
)
from firefight.app.screen.widgets.cards import Look, card_of, rows_of, side_style, title_of
from firefight.app.screen.widgets.pane import Board, Painter, Pane
from firefight.app.screen.widgets.sheet import sheet_rows
from firefight.rules.engine.rule_set import panel_of
from firefight.rules.fight.encounter import Combatant, Encounter

CARD_WIDTH = 35
CARD_HEIGHT = 5
_ROOM_FOR_A_SHEET = 8


class CombatantPanels(Pane):
    """Beside the log it fills its column. Above the log it is a list, with the card of one combatant next to it."""

    board: Board

    def __init__(self, painter: Painter) -> None:
        super().__init__(painter)
        self._roster = Roster()
        self._count = self._covered = 0

    def show(self, board: Board, covered: int) -> None:
        """`covered` rows are lost to an open form. Cards are arranged as if they were not, so that nothing jumps."""
        self.board, self._covered = board, covered
        if self._count != len(board.encounter.combatants):
            self._count = len(board.encounter.combatants)
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._count

    def draw(self, width: int, height: int) -> list[Row]:
        roster, encounter = self._roster, self.board.encounter
        roster.selected, roster.marked = self.board.selected, self.board.marked
        if not (self.parent and self.parent.has_class("-wide")):
            return roster.rows_beside_detail(encounter, width, height)
        width -= 1
        if cards := roster.cards(encounter, width, height, height + self._covered):
            return cards
        card = roster.detail(encounter, width, 7) if height > 12 else []
        return [*tall(roster.rows(encounter, width, height - len(card)), height - len(card)), *card]


class Roster:
    """Draws combatants, and keeps the drawing of each for as long as it is the same frozen value."""

    def __init__(self) -> None:
        self._drawn: dict[tuple[str, Look], tuple[Combatant, list[Row]]] = {}
        self._last_sheet: tuple[Combatant | None, int, list[Row]] = None, 0, []
        self.selected = ""
        self.marked: Sequence[str] = ()

    def draw(self, encounter: Encounter, who: Combatant, width: int, lines: int = 0, spare: int = 0) -> list[Row]:
        system = encounter.system(who.jacked_in)
        standing = who.id == encounter.acting, who.id == self.selected, who.id in self.marked
        look = Look(width, *standing, lines, spare, system.name if system else "")
        known = self._drawn.get((who.id, look))
        if known is None or known[0] is not who:
            if len(self._drawn) > 400:
                self._drawn.clear()
            rows = (card_of if lines else rows_of)(who, panel_of(encounter, who), look)
            known = self._drawn[who.id, look] = who, [styled(row, click=("who", who.id)) for row in rows]
        return known[1]

    @property
    def focus(self) -> str:
        return self.marked[-1] if self.marked else self.selected

    def cards(self, encounter: Encounter, width: int, height: int, usual_height: int) -> list[Row] | None:
        """Draw everyone as cards, or return None if they do not all fit."""
        present = [who for who in encounter.combatants if not who.reserve]
        reserves = [who for who in encounter.combatants if who.reserve]
        most = width // CARD_WIDTH
        if not most or -(-len(present) // most) * CARD_HEIGHT + bool(reserves) > usual_height:
            return None
        waiting = flow([[Span("In reserve", "dim")], *map(self._reserve, reserves)], width - 1) if reserves else []
        room = usual_height - len(waiting)
        across = next((n for n in range(min(2, most), most + 1) if -(-len(present) // n) * CARD_HEIGHT <= room), most)
        down = -(-len(present) // across)
        lines = 4 if down * (CARD_HEIGHT + 1) <= room else 3
        rows: list[Row] = []
        for start in range(0, len(present), across):
            cards = (self.draw(encounter, who, width // across, lines) for who in present[start : start + across])
            rows += ([span for part in parts for span in part] for parts in zip(*cards, strict=True))
        rows += ([Span(" "), *row] for row in waiting)
        if room - len(rows) >= _ROOM_FOR_A_SHEET and (who := encounter.combatant(self.focus)):
            rows += self._sheet(who, width)
        place = next((n for n, who in enumerate(present) if who.id == self.focus), 0) // across
        return rows[max(0, min((place + 1) * (lines + 2), len(rows)) - height) :]

    def _sheet(self, who: Combatant, width: int) -> list[Row]:
        if self._last_sheet[0] is not who or self._last_sheet[1] != width:
            heading = rule([Span(who.name, f"{side_style(who)} bold")], width)
            self._last_sheet = who, width, [[], heading, *padded(sheet_rows(who, width - 2))]
        return self._last_sheet[2]

    def _reserve(self, who: Combatant) -> Row:
        chosen = who.id == self.selected or who.id in self.marked
        return styled(title_of(who, "dim"), "on:selection" if chosen else "", ("who", who.id))

    def rows(self, encounter: Encounter, width: int, height: int) -> list[Row]:
        everyone = in_order(encounter)
        place = next((n for n, who in enumerate(everyone) if who.id == self.focus), 0)
        shown = window(len(everyone), height, place)
        if len(shown) < len(everyone):
            rows = [self.draw(encounter, everyone[n], width - 1)[0] for n in shown]
            return with_scrollbar(rows, shown, len(everyone), width)
        # Rows that are left over go first to those with the most to tell.
        drawn, spare = {who.id: self.draw(encounter, who, width) for who in everyone}, height - len(everyone)
        for who in sorted(everyone, key=lambda who: (who.dead, -len(who.conditions) - who.hurt, not who.crew)):
            if spare:
                drawn[who.id] = self.draw(encounter, who, width, spare=1)
                spare -= len(drawn[who.id]) - 1
        return [row for rows in drawn.values() for row in rows]

    def detail(self, encounter: Encounter, width: int, height: int) -> list[Row]:
        who = encounter.combatant(self.focus)
        return self.draw(encounter, who, width, max(3, height - 2)) if who else []

    def rows_beside_detail(self, encounter: Encounter, width: int, height: int) -> list[Row]:
        two_tracks = bool(encounter.combatants) and len(panel_of(encounter, encounter.combatants[0]).tracks) > 1
        card = min(53, width * 19 // 40 - (8 if two_tracks else 0))
        return beside(
            (self.rows(encounter, width - card - 1, height), width - card), (self.detail(encounter, card, height), card)
        )


def in_order(encounter: Encounter) -> list[Combatant]:
    """Sort the combatants as the roster shows them: the dead and the reserves last."""
    return sorted(encounter.combatants, key=lambda who: who.reserve or who.dead or who.is_gone)
