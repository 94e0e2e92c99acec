"""The start screen: resume, start anew, bring a crew along, or try an example."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from firefight.app import starting
from firefight.app.screen.desk import Desk, Hint, View
from firefight.app.screen.draw.lettering import lettering
from firefight.app.screen.modes.downtime import Downtime
from firefight.app.screen.modes.files import browse
from firefight.app.screen.modes.opening import date, open_path, play
from firefight.app.screen.modes.themes import pick_theme
from firefight.app.screen.rows import Row, Span, fit, padded, rule, styled, window
from firefight.rules.encounter import Encounter
from firefight.rules.errors import Refusal, printable
from firefight.rules.game import game_named, game_names, game_of
from firefight.saves import catalog, prep
from firefight.saves.reading import read_toml


class Way(NamedTuple):
    section: str
    cells: tuple[str, ...]
    then: Callable[[], object]
    encounter: Encounter | None = None


class Start(View):
    def __init__(self, desk: Desk, opening: Path | None = None) -> None:
        super().__init__(desk)
        self.index = 0
        self.ways = [*map(self._resume, catalog.fights()), *map(self._new, game_names())]
        self.ways += [self._example(name, path) for name, path in prep.examples().items()]
        self._opening = opening

    def begin(self) -> None:
        if self._opening:
            open_path(self.desk, self._opening)

    def _resume(self, listed: catalog.Listed) -> Way:
        then, fight = partial(open_path, self.desk, listed.path), listed.encounter
        if fight is None:
            return Way("Resume", (printable(listed.path.name), "cannot be read", "", date(listed.changed)), then)
        crew = ", ".join(who.name for who in fight.combatants if who.crew)
        cells = (fight.name, game_of(fight).title, f"round {fight.round}", date(listed.changed), crew)
        return Way("Resume", cells, then, fight)

    def _new(self, rules: str) -> Way:
        return Way(
            "New",
            ("An empty fight", game_named(rules).title),
            lambda: play(self.desk, starting.from_prepared(starting.empty_fight(rules))),
        )

    def _example(self, name: str, path: Path) -> Way:
        document = read_toml(path)
        cells = (document["name"], game_named(document["rules"]).title)
        return Way("Examples", cells, lambda: play(self.desk, starting.demo(name)))

    def key(self, key: str) -> None:
        moves = {"up": -1, "down": 1, "tab": 1, "shift+tab": -1}
        sections = {"n": "New", "e": "Examples"}
        if key in moves:
            self.index = (self.index + moves[key]) % len(self.ways)
        elif key in sections:
            places = [n for n, way in enumerate(self.ways) if way.section == sections[key]]
            self.index = next((n for n in places if n > self.index), places[0])
        elif key == "enter":
            self.ways[self.index].then()
        elif key == "c":
            self._bring_crew(self.ways[self.index].encounter)
        elif key == "b":
            browse(self.desk, partial(open_path, self.desk), (".toml",))
        elif key == "T":
            pick_theme(self.desk)
        elif key == "q":
            self.quit()

    def _bring_crew(self, earlier: Encounter | None) -> None:
        if earlier is None:
            raise Refusal("A crew comes from an earlier fight. Move to one under Resume, then press c.")
        prep.with_crew(starting.empty_fight(earlier.rules).encounter, earlier)  # refuses a fight with no living crew
        self.desk.push(Downtime(self.desk, earlier))

    def click(self, kind: str, value: str | int) -> None:
        if kind == "way":
            self.index = int(value)
            self.key("enter")

    def hints(self) -> Sequence[Hint]:
        crew = [("c", "new fight, same crew")] * bool(self.ways[self.index].encounter)
        return [
            ("enter", "open"),
            *crew,
            ("n", "new"),
            ("e", "examples"),
            ("b", "browse"),
            ("q", "quit"),
            ("T", "theme"),
        ]

    def stage(self, width: int, height: int, usual_height: int) -> list[Row]:
        logo = (
            lettering("Firefight", "accent", width - 2, scale=2 if height > 36 else 1)
            if not self.desk.palette.ascii_only
            else []
        )
        top = padded(
            [[], *logo, [Span("Firefight", "accent bold"), Span("  a combat tracker for the game master", "dim")]]
        )
        widths = (max(17, min(32, width - 78)), 20, 10, 18, 200) if width >= 100 else (17, 19, 9, 11, 200)
        rows: list[Row] = []
        focus = 0
        for n, way in enumerate(self.ways):
            if not n or way.section != self.ways[n - 1].section:
                rows += [[], rule([Span(way.section, "text bold")], width)]
            focus = len(rows) if n == self.index else focus
            cells = [c[:10] if m == 3 and width < 100 else c for m, c in enumerate(way.cells)]
            styles = ("text bold", "dim", "dim", "dim", "crew")
            row = [
                span
                for c, w, s in zip(cells, widths, styles, strict=False)
                for span in (*fit([Span(c, s)], w - 1), Span(" "))
            ]
            rows.append(
                styled(
                    fit([Span(" ▶ " if n == self.index else "   ", "acting"), *row[:-2], row[-2]], width),
                    "on:selection" * (n == self.index),
                    ("way", n),
                )
            )
        return [*top, *(rows[n] for n in window(len(rows), height - len(top), focus))]
