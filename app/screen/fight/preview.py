"""The preview under a form or the command bar. The terms come at once, and the odds when they are ready."""

from firefight.app.screen.modes import ModeStack
from firefight.app.screen.rows import Row, Span, joined, spread, wrap
from firefight.app.screen.widgets.log import line_row
from firefight.rules.engine.action import Action
from firefight.rules.engine.forecast import NEXT_EVENT, Forecast, Odds, in_percent
from firefight.rules.engine.resolve import preview
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import HEADLINE, Line
from firefight.rules.schema.documents import Shelves
from firefight.rules.schema.errors import Refusal

_MOST_ROWS = 5


class Preview:
    def __init__(self, stack: ModeStack, shelves: Shelves) -> None:
        self.stack = stack
        self.shelves = shelves
        self._about: tuple[Action, object] | None = None
        self._forecast = Forecast(())
        self._odds: Odds = {}
        self.refusal = ""

    @property
    def has_odds(self) -> bool:
        return self._forecast.odds is not None

    def rows(self, encounter: Encounter, action: Action, width: int) -> list[Row]:
        if self._about is None or self._about[0] != action or self._about[1] is not encounter:
            self._about = (action, encounter)
            self._look(encounter, action)
        names = {
            "success": "hit" if "wound" in self._odds or action.verb == "attack" else "success",
            "tally": "tally rises",
            "hostage": "hits the hostage",
            NEXT_EVENT: "fires the next event",
        }
        odds = [
            [Span(f"{names.get(name, name)} ", "dim"), Span(said, "acting bold")]
            for name, said in in_percent(self._odds).items()
        ]
        lines = sorted(self._forecast.lines, key=lambda line: line.tone != "warning")
        rows = [row for line in lines[: _MOST_ROWS + 1] for row in wrap(line_row(line), width, 2)]
        if len(rows) > _MOST_ROWS:
            rows[_MOST_ROWS - 1 :] = [spread(rows[_MOST_ROWS - 1], [Span(" and more", "dim")], width)]
        # The odds keep a row of their own from the start, so that nothing moves when they arrive.
        return [*rows, joined(odds) or [Span("working out the odds…", "dim")]] if self._forecast.odds else rows

    def _look(self, encounter: Encounter, action: Action) -> None:
        self._odds, self.refusal = {}, ""
        try:
            forecast = preview(encounter, action, shelves=self.shelves, at_the_table=True)
        except Refusal as refusal:
            forecast, self.refusal = Forecast((Line(refusal.cause, tone="warning"),)), refusal.cause
        if len(forecast.lines) == 1 and forecast.lines[0] == Line(forecast.lines[0].text, depth=HEADLINE):
            forecast = Forecast(())  # a bare headline says no more than the form does
        self._forecast = forecast

        def work() -> Odds | None:
            try:
                return forecast.odds() if forecast.odds else None
            except Refusal:
                return None

        def then(odds: Odds | None) -> None:
            if self._forecast is forecast:
                self._odds, self._forecast = odds or {}, forecast if odds else forecast._replace(odds=None)

        if forecast.odds:
            self.stack.host.in_background(work, then)
