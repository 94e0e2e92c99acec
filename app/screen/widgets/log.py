"""Reports: every result with its terms and dice."""

import re
from collections.abc import Callable, Iterable

from firefight.app.screen.rows import Row, Span, rule, styled, wrap
from firefight.app.screen.widgets.pane import Board, Painter, Pane
from firefight.rules.fight.report import FOLDED, HEADLINE, Line, Report, working
from firefight.saves.store.history import Step

_TONES = {"plain": "text", "bad": "wound", "note": "accent", "alarm": "wound", "round": "dim"}


def line_row(line: Line) -> Row:
    tone = _TONES.get(line.tone, line.tone)
    if line.tone == "alarm":
        return [Span(f" {line.text} ", "wound solid"), Span(f" {line.outcome}", "wound bold")]
    weight = " bold" if line.depth == HEADLINE and line.tone != "round" else ""
    # A term stays on one row with its sign and its value. Dice and totals stand out.
    terms = filter(None, re.split(r"(?<= )(?=[-+=] |vs )", working(line)))
    sums = [Span(term, "text bold unbroken" if "[" in term or term[0] == "=" else "dim unbroken") for term in terms]
    text_style = (
        "accent bold" if line.text.startswith("Round ") and line.tone == "round" else "text" if line.outcome else tone
    )
    parts = (
        [Span(line.text, text_style + weight)] if line.text else [],
        sums,
        [Span(line.outcome, tone + weight)] if line.outcome else [],
    )
    row: Row = []
    for part in filter(None, parts):
        if row:
            row[-1] = row[-1]._replace(text=f"{row[-1].text}: ")
        row += part
    return row


def line_rows(lines: Iterable[Line], width: int) -> list[Row]:
    return [
        row for line in lines for row in wrap([Span("  " * line.depth), *line_row(line)], width, 2 * line.depth + 2)
    ]


def step_rows(step: Step, width: int, *, opened: bool = False, keep: Callable[[Line], bool] | None = None) -> list[Row]:
    """A burst reads as its summary until it is opened. With `keep`, only those lines show."""
    number = f"{step.number if step.follows is None else '•':>3} "
    rows: list[Row] = []
    lines = [line for line in step.report.lines if (keep(line) if keep else opened or line.depth != FOLDED)]
    for line in lines:
        rows += wrap([Span(" " * line.depth), *line_row(line)], width - len(number) - 1, line.depth + 2)
    if (folded := len(step.report.lines) - len(lines)) > 1:
        rows.append([Span(f" ▸ {folded} more lines", "dim")])
    gutters = [Span(number, "dim"), *[Span(" " * len(number))] * len(rows)]
    return [styled([gutter, *row], click=("step", step.id)) for gutter, row in zip(gutters, rows, strict=False)]


class Log(Pane):
    copyable = True
    board: Board

    def __init__(self, painter: Painter) -> None:
        super().__init__(painter)
        self._tail = Tail()

    def draw(self, width: int, height: int) -> list[Row]:
        keymap = self.board.keymap
        title = rule([Span("Log", "dim")], width, [Span(keymap.label("log"), "accent bold"), Span(" open", "dim")])
        return [
            styled(title, click=("key", keymap.key("log"))),
            *self._tail.rows(self.board.story(), width, height - 1),
        ]


class Tail:
    """The newest steps that fit. Steps never change, so each is wrapped once."""

    def __init__(self) -> None:
        self._drawn: dict[tuple[int, int], tuple[Step, list[Row]]] = {}

    def rows(self, story: Iterable[Step], width: int, height: int) -> list[Row]:
        rows: list[Row] = []
        if len(self._drawn) > 200:
            self._drawn.clear()
        for step in story:
            known, drawn = self._drawn.get((step.id, width), (None, []))
            if known is not step:  # another fight numbers its steps alike
                drawn = step_rows(step, width)
                self._drawn[step.id, width] = step, drawn
            if not rows and len(drawn) > height > 1:
                return _shortened(step, drawn, width, height)
            rows[:0] = drawn
            if len(rows) >= height:
                break
        return rows[-height:] if height > 0 else []


def _shortened(step: Step, drawn: list[Row], width: int, height: int) -> list[Row]:
    """Shorten a step that does not fit: keep only its headlines, or only those that report harm."""
    headlines = [line for line in step.report.lines if line.depth == HEADLINE]
    if len(headlines) > 1:
        harmful = [line for line in headlines if line.tone in ("wound", "stun", "bad", "alarm")]
        rows = step_rows(step, width, keep=headlines.__contains__)
        if len(rows) > height and harmful:
            rows = step_rows(step, width, keep=harmful.__contains__)
        return rows[:height]
    # The last line is often the save that decides it.
    last = step.report.lines[-1]
    end = step_rows(step._replace(report=Report((last,))), width)
    end = [[drawn[-1][0], *row[1:]] for row in end] if 2 * len(end) < height - 1 else []
    more = Span(f"    ▸ {len(drawn) - height + 1} more lines", "dim", ("step", step.id))
    return [*drawn[: height - 1 - len(end)], [more], *end]
