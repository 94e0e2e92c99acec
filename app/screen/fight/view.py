"""The GM's screen: the fight itself, with no form open."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from itertools import count, islice

from firefight.app.keymap import Keymap
from firefight.app.screen.fight import frame
from firefight.app.screen.fight.prompts import Prompt
from firefight.app.screen.modes import PAGES, Drawing, Hint, ModeStack, View
from firefight.app.screen.rows import Row
from firefight.app.screen.widgets.board import Board
from firefight.app.screen.widgets.combatant_panels import in_order
from firefight.app.screen.widgets.log import Tail
from firefight.app.session import Session
from firefight.rules.engine.action import Action
from firefight.rules.engine.resolve import verbs_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.report import line_text
from firefight.saves.fight import Fight
from firefight.saves.history import Step

_HINTS = ("attack", "again", "next", "hack", "damage", "undo", "menu", "command", "help", "quit")
_MORE_HINTS = ("group", "check", "hold", "add", "edit", "log", "players", "redo", "auto", "simulate")
_WHEN_THEY_FIT = ("shake-off", "cast", "power", "control", "drop", "move", "use", "cover")
"""Each takes the place of another hint, so the bar never grows."""
_POLLS_BETWEEN_RETRIES = 4
_STEPS_RECALLED = 30


class FightView(View, ABC):
    """It shows the fight and carries actions out. `GmScreen` adds the modes that its keys open."""

    def __init__(self, stack: ModeStack, fight: Fight) -> None:
        super().__init__(stack)
        self.fight = fight
        self._polls_unsaved = count()
        self.session = Session(fight)
        self.verbs = verbs_of(fight.encounter.rules)
        self.keymap = Keymap(fight.encounter.rules, stack.config.keys)
        self.typed_commands: list[str] = []
        """The command bar's history."""
        self.alarms: list[str] = []
        """Events that the last action fired. They stay up until the next one."""
        self.picked = ""
        """The id of whoever the GM has picked in place of the one who is acting."""
        self._shift = 0
        self._width = 80
        for problem in self.keymap.problems:
            stack.say(problem)
        self._pass_on_notices()

    @property
    def encounter(self) -> Encounter:
        return self.fight.encounter

    @property
    def selected(self) -> Combatant | None:
        """Whoever is acting, until the GM picks someone else."""
        encounter = self.encounter
        return (
            encounter.combatant(self.picked)
            or encounter.combatant(encounter.acting)
            or next(iter(encounter.combatants), None)
        )

    # Keys and clicks

    def key(self, key: str) -> None:
        self.poll()
        moves = {"up": -1, "left": -1, "down": 1, "right": 1, "tab": 1, "shift+tab": -1, **PAGES}
        if key in self.keymap.by_key:
            self.start(self.keymap.by_key[key])
        elif key in moves and self.selected:
            everyone = in_order(self.encounter)
            self.picked = everyone[(everyone.index(self.selected) + moves[key]) % len(everyone)].id
        elif key in ("[", "]"):
            self._shift += 3 if key == "]" else -3
        elif key == "escape":
            self.picked, self._shift, self.alarms = "", 0, []

    def click(self, kind: str, value: str | int) -> None:
        if kind == "who":
            self.picked = str(value)

    @abstractmethod
    def start(self, name: str) -> None:
        """Whatever a key or the menu names."""

    # Doing

    def perform(self, action: Action, ask: bool = True) -> None:
        """Carry out an action, asking the table for what it needs."""
        self.poll()
        before = self.encounter
        if step := self.session.attempt(action, ask=ask):
            self.settle(before, step)
        else:
            self.stack.push(Prompt(self.stack, self.session, self.perform))

    def session_command(self, name: str, rest: str = "") -> None:
        before = self.encounter
        self.stack.say(self.session.command(name, rest), "accent")
        self.settle(before)

    def settle(self, before: Encounter, step: Step | None = None) -> None:
        """After any change."""
        if (before.acting, before.phase, before.round) != (
            self.encounter.acting,
            self.encounter.phase,
            self.encounter.round,
        ):
            self.picked, self._shift = "", 0
        self.alarms = [line_text(line) for line in (step.report.lines if step else ()) if line.tone == "alarm"]
        if self.alarms:
            self.stack.host.bell()
        self._pass_on_notices()

    def _pass_on_notices(self) -> None:
        for notice in self.session.notices():
            self.stack.say(notice)

    # The files

    def poll(self) -> bool:
        changed = self.fight.look_again()
        if self.fight.unsaved and next(self._polls_unsaved) % _POLLS_BETWEEN_RETRIES == 0:
            changed |= self.fight.save_again()
        if changed:
            self._pass_on_notices()
        return changed

    def shown(self) -> None:
        from firefight.saves import catalog

        catalog.remember(self.fight.path)
        recent = list(islice(self.fight.story(), _STEPS_RECALLED))
        if len(recent) < 2 and not self.stack.messages:
            menu, players = (self.keymap.label(name) for name in ("menu", "players"))
            self.stack.say(f"{menu} lists all that can be done. {players} brings in the players' phones.", "dim")
        self.typed_commands = list(
            dict.fromkeys(step.command for step in recent if " " in step.command and step.follows is None)
        )[::-1]
        notes = [step for step in recent if step.command.startswith("note ")]
        for step in reversed(notes[:2]):
            self.stack.say(line_text(step.report.lines[0]), "accent")

    def ended(self) -> str:
        from firefight.app.starting import parting_words

        return parting_words(self.fight)

    # Drawing

    def fitting(self, names: Iterable[str]) -> list[str]:
        """Those of these commands that the moment calls for."""
        who, verbs = self.selected, filter(None, map(self.verbs.get, names))
        return [verb.name for verb in verbs if who and verb.fits and verb.fits(self.encounter, who)]

    def hints(self) -> Sequence[Hint]:
        names = [name for name in _HINTS if name != "hack" or self.encounter.systems]
        names[-4:-4] = _MORE_HINTS[: max(0, self._width - 96) // 9]
        fitting = self.fitting(_WHEN_THEY_FIT)[: max(1, (self._width - 70) // 16)]
        spare = [name for name in (*_MORE_HINTS[::-1], "damage") if name in names][: len(fitting)]
        names = [*names[:3], *fitting, *(name for name in names[3:] if name not in spare)]
        labels = {"command": "command" if self._width >= 96 else "cmd"}
        hints = [(self.keymap.key(name), labels.get(name, name)) for name in names if name in self.keymap.entries]
        return hints if self._width >= 90 or len(hints) < 10 else [hint for hint in hints if hint[1] != "menu"]

    def heading(self, width: int) -> list[Row]:
        self._width = width
        return frame.heading(self.fight, self.keymap, width, self._phones())

    def _phones(self) -> str:
        sharing = self.stack.sharing
        if not (sharing and sharing.players.session is self.session):
            return ""
        crew = sharing.players.listed()
        return f"phones {sum(map(bool, map(sharing.pages_open, crew)))}/{len(crew)}"

    def board(self) -> Board | None:
        if any(mode.shown_to_players for mode in self.stack.modes):
            return None
        selected, marked = self.selected, self.stack.modes[-1].marked()
        return Board(
            self.encounter,
            self.fight.story,
            self.keymap,
            selected.id if selected else "",
            marked,
            self._shift,
            self.alarms,
        )

    def page(self) -> Drawing | None:
        return None if self.encounter.combatants else self._welcome

    def _welcome(self, width: int, height: int) -> list[Row]:
        return [[], *frame.welcome(self.keymap), [], *Tail().rows(self.fight.story(), width, height - 8)]

    def dock(self, width: int) -> list[Row]:
        return [frame.status(self.encounter, self.keymap, width)]
