"""The start screen: resume, start anew, bring a crew along, or try an example."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from firefight.app import starting
from firefight.app.screen.desk import Desk, Hint, Mode, View
from firefight.app.screen.draw.lettering import lettering
from firefight.app.screen.draw.roster import Roster
from firefight.app.screen.modes.dialogs import Choice, Option
from firefight.app.screen.modes.files import browse
from firefight.app.screen.modes.table import Table
from firefight.app.screen.modes.themes import pick_theme
from firefight.app.screen.rows import Row, Span, fit, padded, rule, styled, window
from firefight.rules.encounter import Encounter
from firefight.rules.errors import Refusal, printable
from firefight.rules.game import game_named, game_names, game_of
from firefight.rules.words import counted
from firefight.saves import catalog, prep
from firefight.saves.fight import Fight
from firefight.saves.lock import InUse
from firefight.saves.opening import IsPrep
from firefight.saves.reading import read_toml


class Way(NamedTuple):
    section: str
    cells: tuple[str, ...]
    then: Callable[[], object]
    encounter: Encounter | None = None


def play(desk: Desk, fight: Fight) -> None:
    table = Table(desk, fight)
    desk.switch(table)
    table.shown()


def open_path(desk: Desk, path: Path) -> None:
    try:
        play(desk, Fight.open(path))
    except InUse:
        look = Option("enter", "open read-only", lambda: play(desk, Fight.open(path, read_only=True)))
        desk.push(
            Choice(
                desk,
                f"{path.name} is open in another Firefight.",
                look,
                Option("r", "try again", partial(open_path, desk, path)),
            )
        )
    except IsPrep:
        prepared, earlier = prep.load(path), catalog.started_from(path)

        def afresh() -> None:
            play(desk, starting.from_prepared(prepared, path))

        if earlier is None or earlier.encounter is None:
            afresh()
            return
        resume = Option("enter", "resume it", partial(open_path, desk, earlier.path))
        question = (
            f"A fight was started from {path.name} already: round {earlier.encounter.round}, {_date(earlier.changed)}."
        )
        desk.push(Choice(desk, question, resume, Option("n", "start a new one", afresh)))


def _date(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def _blank(rules: str) -> prep.Prepared:
    return prep.blank(rules, f"Fight of {time.strftime('%Y-%m-%d')}")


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
            return Way("Resume", (printable(listed.path.name), "cannot be read", "", _date(listed.changed)), then)
        crew = ", ".join(who.name for who in fight.combatants if who.crew)
        cells = (fight.name, game_of(fight).title, f"round {fight.round}", _date(listed.changed), crew)
        return Way("Resume", cells, then, fight)

    def _new(self, rules: str) -> Way:
        return Way(
            "New",
            ("An empty fight", game_named(rules).title),
            lambda: play(self.desk, starting.from_prepared(_blank(rules))),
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
        prep.with_crew(_blank(earlier.rules).encounter, earlier)  # refuses a fight with no living crew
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


class Downtime(Mode):
    """Between fights: what the crew gets back, with their panels as they will be."""

    def __init__(self, desk: Desk, earlier: Encounter) -> None:
        super().__init__(desk)
        self.earlier = earlier
        self.offered = game_of(earlier).recoveries
        self.chosen: set[str] = set()
        self._blank = _blank(earlier.rules)

    def key(self, key: str) -> None:
        by_digit = {str(n): name for n, name in enumerate(self.offered, 1)}
        if key in by_digit:
            self.chosen ^= {by_digit[key]}
        elif key == "a":
            self.chosen = set() if self.chosen == {*self.offered} else {*self.offered}
        elif key == "enter":
            self._start(None)
        elif key == "p":
            browse(self.desk, self._start, (".toml",))
        elif key == "escape":
            self.close()

    def _start(self, source: Path | None) -> None:
        encounter, warnings = prep.load(source) if source else self._blank
        encounter, left = prep.with_crew(encounter, self.earlier, self.chosen)
        play(self.desk, starting.from_prepared(prep.Prepared(encounter, warnings + left), source))
        if isinstance(self.desk.view, Table) and not source:
            self.desk.view.start("add")

    def hints(self) -> Sequence[Hint]:
        return (
            ("enter", "start"),
            (f"1-{len(self.offered)}", "choose"),
            ("a", "all"),
            ("p", "into a prep file"),
            ("escape", "back"),
        )

    def page(self, width: int, height: int) -> list[Row]:
        crew = prep.with_crew(self._blank.encounter, self.earlier, self.chosen).encounter
        choices = [
            styled(
                [Span(f" {n} ", "accent bold"), Span("[✓] " if name in self.chosen else "[ ] ", "acting"), Span(text)],
                click=("key", str(n)),
            )
            for n, (name, text) in enumerate(self.offered.items(), 1)
        ]
        room = height - len(choices) - 3
        panels = Roster().cards(crew, min(width, 110), room, room) or Roster().rows(crew, width, room)
        title = f"{counted(len(crew.combatants), 'member')} of the crew, from {self.earlier.name}"
        return [rule([Span(title, "accent bold")], width), *panels, [], *choices]
