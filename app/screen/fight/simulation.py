"""The fight played out from where it stands, with figures that sharpen, and what one mook more or less would do."""

import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import starmap
from pathlib import Path

from attrs import define, field

from firefight.app.screen.dialogs.files import browse
from firefight.app.screen.dock import Hint
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.modes import PAGES, Mode
from firefight.app.screen.rows import Row, Span, fit, padded, rule, scrolled, styled, wrap
from firefight.app.screen.widgets.cards import side_style
from firefight.app.simulation.batches import cores, played_out
from firefight.app.simulation.figures import SOLID, Chance, Fate, Figures, figures, is_listed
from firefight.rules.engine.consistency import checked
from firefight.rules.fight.encounter import CREW, Combatant, Encounter
from firefight.rules.fight.events import Event
from firefight.rules.fight.systems import System
from firefight.rules.schema.errors import Refusal, printable
from firefight.rules.tactics.playout import Totals, must_be_a_fight
from firefight.rules.tactics.what_if import with_another, with_event_moved, with_system, without
from firefight.saves.campaigns import campaigns
from firefight.saves.prep import house_rules
from firefight.saves.store.changes import transplanted

FIGHTS = 4_000
_NAME = 13
_WAS = 9
"""The width of a figure as it stands, beside a what-if's."""
_ENOUGH_TO_COMPARE = 200
_SECONDS_BETWEEN_PAINTS = 0.15


@define
class Scenario:
    encounter: Encounter
    totals: Totals = field(factory=Totals.none)

    def figures(self) -> Figures | None:
        return figures(self.encounter, self.totals) if self.totals.fights else None


class Simulation(Mode):
    def __init__(self, view: FightView) -> None:
        super().__init__(view.stack)
        self.view = view
        self.as_it_stands = self.shown = Scenario(campaigns.with_its_crew(view.encounter))
        must_be_a_fight(self.shown.encounter)
        self.changes: list[str] = []
        self.index = 0
        self._stop = threading.Event()
        self._start()

    def _start(self) -> None:
        """Run the fights from a thread, which only waits for the worker processes."""
        self._stop.set()
        self._stop = threading.Event()
        jobs = [(self.shown, FIGHTS), (self.as_it_stands, FIGHTS)]
        if self.shown is not self.as_it_stands:
            jobs.insert(0, (self.as_it_stands, _ENOUGH_TO_COMPARE))
        self.stack.host.beside_the_screen(partial(self._work, jobs, self._stop), self._stop)

    def _work(self, jobs: Sequence[tuple[Scenario, int]], stop: threading.Event, paint: Callable[[], object]) -> None:
        for run, fights in jobs:
            earlier, painted = run.totals, 0.0
            if earlier.fights >= fights or stop.is_set():
                continue
            numbers = range(earlier.fights, fights)
            for totals in played_out(run.encounter, run.encounter.seed, numbers, cores(), stopped=stop.is_set):
                if not stop.is_set():
                    run.totals = earlier.plus(totals)
                if time.monotonic() > painted + _SECONDS_BETWEEN_PAINTS:
                    painted = time.monotonic()
                    paint()

    @property
    def _listed(self) -> list[Combatant]:
        return sorted(filter(is_listed, self.shown.encounter.combatants), key=lambda who: not who.crew)

    @property
    def _dials(self) -> list[tuple[System, Event | None]]:
        """After the combatants come each system that has a plan, and its events."""
        planned = (system for system in self.shown.encounter.systems if system.plan)
        return [
            (one, event) for one in planned for event in (None, *one.events) if not event or event.at not in one.fired
        ]

    @property
    def _dial(self) -> tuple[System, Event | None] | None:
        return self._dials[self.index - len(self._listed)] if self.index >= len(self._listed) else None

    def key(self, key: str) -> None:
        moves, who = {"up": -1, "down": 1, **PAGES}, self._listed[min(self.index, len(self._listed) - 1)]
        if key in ("escape", "q"):
            self._stop.set()
            self.close()
        elif key in moves:
            self.index = (self.index + moves[key]) % (len(self._listed) + len(self._dials))
        elif key in ("+", "=", "-") and self._dial:
            self._turn(*self._dial, -1 if key == "-" else 1)
        elif key == "r":
            browse(self.stack, self._under_house_rules, (".toml",))
        elif key == "k" and self.changes:
            self._keep()
        elif key in ("+", "="):
            who = self._mook(who)
            self._suppose(with_another(self.shown.encounter, who), f"+ {who.group or who.name}")
        elif key == "-":
            who = self._mook(who)
            self._suppose(without(self.shown.encounter, who), f"- {who.name}")
        elif key == "backspace" and self.changes:
            self.shown, self.changes, self.index = self.as_it_stands, [], 0
            self._start()

    def _turn(self, system: System, event: Event | None, points: int) -> None:
        if event:
            turned, change = with_event_moved(system, event, points), f"event {event.at} at {event.at + points}"
        else:
            change = f"{system.name} {(turned := system.harder(points)).rating_text()}"
        self._suppose(with_system(self.shown.encounter, turned), change)

    def _under_house_rules(self, path: Path) -> None:
        self._suppose(house_rules.under(self.shown.encounter, path), f"with {printable(path.name)}")

    def _keep(self) -> None:
        """The what-if becomes a step of the real fight."""
        view, before = self.view, self.view.encounter
        kept = checked(transplanted(self.as_it_stands.encounter, self.shown.encounter, before))
        view.after_change(before, view.session.edit(kept, f"Kept the what-if: {', '.join(self.changes)}"))
        self.key("escape")

    def _mook(self, picked: Combatant) -> Combatant:
        """Return the picked combatant, or the last opponent if the cursor is still on the first of the crew."""
        opponents = [who for who in self._listed if who.is_standing and not who.crew]
        return opponents[-1] if picked.crew and not self.index and opponents else picked

    def _suppose(self, encounter: Encounter, change: str) -> None:
        try:
            must_be_a_fight(encounter)
        except Refusal:
            raise Refusal("That would leave one side alone. Pick someone else.") from None
        self.shown = Scenario(encounter)
        self.changes.append(change)
        self.index = min(self.index, len(self._listed) + len(self._dials) - 1)
        self._start()

    def click(self, kind: str, value: str | int) -> None:
        if kind == "fate":
            self.index = int(value)

    def hints(self) -> Sequence[Hint]:
        if self._dial:
            more, less = ("later", "earlier") if self._dial[1] else ("harder", "easier")
        else:
            mook = self._mook(self._listed[self.index])
            more, less = f"another {mook.group or mook.name}"[:24], "one less"
        return [
            ("escape", "stop"),
            ("↑↓", "pick"),
            ("+", more),
            ("-", less),
            ("r", "try house rules"),
            ("k" if self.changes else "", "keep"),
            ("backspace" if self.changes else "", "as it stands"),
        ]

    def draw(self, width: int, height: int) -> list[Row]:
        found, before = self.shown.figures(), self.as_it_stands.figures() if self.changes else None
        title = [
            Span("Played out", "accent bold"),
            Span(f"  if {' '.join(self.changes)}" if self.changes else "", "warning"),
        ]
        count = f"{found.fights:,} fights" + (", sharpening" if found.fights < FIGHTS else "") if found else "starting"
        top = [rule(title, width, [Span(count, "dim")])]
        if not found:
            return top
        top += padded([*wrap([Span(found.sentence(), "text bold")], width - 2), *_outcome(found, before, width - 2)])
        foot = padded(wrap([Span(found.left_out, "dim")], width - 2))
        fates = {fate.who.id: fate for fate in found.fates}
        earlier = {fate.who.id: fate for fate in before.fates} if before else {}
        bar, most = _bar_width(width, was=bool(before)), max(fate.harm for fate in found.fates) or 1
        rows = [*(_fate(fates[who.id], earlier, bar, most) for who in self._listed), *starmap(_dial_row, self._dials)]
        rows = [styled(row, "on:selection" if n == self.index else "", ("fate", n)) for n, row in enumerate(rows)]
        column = bar + 10 + (_WAS if before else 0)
        top.append([Span(f"{'':<{_NAME + 1}}{'down':<{column}}{'dead':<{column}}boxes dealt", "dim")])
        return [*top, *scrolled(rows, width, max(1, height - len(top) - len(foot)), self.index), *foot]


def _bar_width(width: int, *, was: bool) -> int:
    return max(3, min(24, (width - _NAME - 28 - (2 * _WAS if was else 0)) // 3))


def _chance(chance: Chance, was: Chance | None, width: int, style: str, *, compared: bool) -> Row:
    sure, margin, rest = chance.bar(width)
    earlier = Span(f"{was}→" if was else " " * _WAS, "dim")
    return [Span(sure + margin, style), Span(f"{rest} ", "faint"), *([earlier] if compared else []), Span(f"{chance} ")]


def _outcome(found: Figures, before: Figures | None, width: int) -> list[Row]:
    bar, compared = min(48, width - _NAME - 17 - _WAS), bool(before)
    rows = [
        [
            *fit([Span(f"{side} wins")], _NAME + 3),
            *_chance(
                chance, before and before.wins.get(side), bar, "crew" if side == CREW else "opponent", compared=compared
            ),
        ]
        for side, chance in found.wins.items()
    ]
    if found.undecided.value:
        undecided = _chance(found.undecided, before and before.undecided, bar, "dim", compared=compared)
        rows.append([*fit([Span("undecided")], _NAME + 3), *undecided])
    was = Span(f"{before.rounds_text()} → " if before else "", "dim")
    earlier = before.other_chances() if before else {}
    for name, chance in found.other_chances().items():
        rows.append(
            [*fit([Span(name)], _NAME + 3), *_chance(chance, earlier.get(name), bar, "tally", compared=compared)]
        )
    tally = Span(f"   tally {found.run.tally:.1f}" if found.run else "", "tally")
    return [*rows, [*fit([Span("rounds")], _NAME + 3), was, Span(found.rounds_text()), tally]]


def _dial_row(system: System, event: Event | None) -> Row:
    if event:
        return [Span(f"  ◇ {event.at:<3}", "warning"), Span(event.summary())]
    return [Span(f" {system.name}  ", "tally bold"), Span(system.rating_text(), "dim")]


def _fate(fate: Fate, earlier: dict[str, Fate], bar: int, most: float) -> Row:
    name, was = fit([Span(f" {fate.who.name}", side_style(fate.who))], _NAME), earlier.get(fate.who.id)
    if not fate.takes_part:
        return [*name, Span(" takes no part", "dim")]
    dealt = round(bar * fate.harm / most)
    return [
        *name,
        Span(" "),
        *_chance(fate.down, was and was.down, bar, "stun", compared=bool(earlier)),
        *_chance(fate.dead, was and was.dead, bar, "wound", compared=bool(earlier)),
        *(Span(SOLID * dealt, "accent"), Span("·" * (bar - dealt), "faint"), Span(f"{fate.harm:5.1f}")),
    ]
