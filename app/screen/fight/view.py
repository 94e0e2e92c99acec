"""The GM's screen: the fight itself, with no form open."""

from collections.abc import Sequence
from importlib import import_module
from itertools import islice
from typing import Any

from attrs import evolve

from firefight.app import commands
from firefight.app.keymap import ON_SCREEN, Keymap
from firefight.app.screen.fight import frame
from firefight.app.screen.fight.command_bar import CommandBar
from firefight.app.screen.fight.form import Form
from firefight.app.screen.fight.prompts import ask
from firefight.app.screen.modes import Hint, Mode, ModeStack, View
from firefight.app.screen.rows import Row, Target
from firefight.app.screen.widgets.combatant_panels import Roster, in_order
from firefight.app.screen.widgets.log import Log, line_rows
from firefight.app.screen.widgets.tally_meter import meters
from firefight.app.session import SESSION_COMMANDS, Session
from firefight.rules.engine.action import Action
from firefight.rules.engine.again import repeated
from firefight.rules.engine.questions import Answer
from firefight.rules.engine.resolve import preview, verb_named, verbs_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.report import line_text
from firefight.rules.schema.errors import Refusal
from firefight.saves.fight import Fight
from firefight.saves.history import Step

_HINTS = ("attack", "again", "next", "hack", "damage", "undo", "menu", "command", "help", "quit")
_MORE_HINTS = ("group", "check", "hold", "add", "edit", "log", "players", "redo")
_STEPS_RECALLED = 30


class FightView(View):
    def __init__(self, stack: ModeStack, fight: Fight) -> None:
        super().__init__(stack)
        self.fight = fight
        self.session = Session(fight)
        self.verbs = verbs_of(fight.encounter.rules)
        self.keymap = Keymap(fight.encounter.rules, stack.config.keys)
        self.typed: list[str] = []
        """The command bar's history."""
        self.alarms: list[str] = []
        """Events that the last action fired. They stay up until the next one."""
        self._roster, self._log = Roster(), Log()
        self._picked = ""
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
            encounter.combatant(self._picked)
            or encounter.combatant(encounter.acting)
            or next(iter(encounter.combatants), None)
        )

    # Keys and clicks

    def key(self, key: str) -> None:
        self.poll()
        moves = {"up": -1, "left": -1, "down": 1, "right": 1, "tab": 1, "shift+tab": -1, "pageup": -10, "pagedown": 10}
        if key in self.keymap.by_key:
            self.start(self.keymap.by_key[key])
        elif key in moves and self.selected:
            everyone = in_order(self.encounter)
            self._picked = everyone[(everyone.index(self.selected) + moves[key]) % len(everyone)].id
        elif key in ("[", "]"):
            self._shift += 3 if key == "]" else -3
        elif key == "escape":
            self._picked, self._shift, self.alarms = "", 0, []

    def click(self, kind: str, value: str | int) -> None:
        if kind == "who":
            self._picked = str(value)
        elif kind == "step":
            self._errand("log", int(value))

    def scroll(self, rows: int, over: Target | None) -> None:
        if over and over[0] == "step":
            self._errand("log")
        else:
            super().scroll(rows, over)

    def paste(self, text: str) -> None:
        self._errand("paste", text)

    def start(self, name: str) -> None:
        """Whatever a key or the menu names."""
        if name in ("undo", "redo"):
            self.chore(name)
        elif name == "again":
            self._again()
        elif name == "command":
            self.stack.push(CommandBar(self))
        elif name == "quit":
            self.quit()
        elif name in self.verbs and not self.verbs[name].params:
            self.perform(Action(name))
        elif name in self.verbs and name not in ("add", "system"):
            self.fight.must_be_writer()
            self.stack.push(Form(self, self.verbs[name]))
        else:
            self._errand(name)

    def _errand(self, name: str, *arguments: Any) -> None:
        """The rarer screens are loaded when first wanted, to keep them out of the launch."""
        import_module("firefight.app.screen.fight.screen_commands").SCREEN_COMMANDS[name](self, *arguments)

    def together(self, first: Action, form: Mode) -> None:
        self._errand("together", first, form)

    def run(self, line: str) -> None:
        """A typed command."""
        word, rest = commands.split_verb(line)
        name = verb_named(self.encounter, word, [*SESSION_COMMANDS, *(entry.name for entry in ON_SCREEN)])
        if name in self.verbs and (rest or name in ("init", "hold")):
            self.perform(commands.parse(self.encounter, line))
        elif name in ("amend", "reroll", "import") and rest:
            self._errand(name, rest)
        elif name in SESSION_COMMANDS and rest:
            self.chore(name, rest)
        else:
            self.start(name)

    def _again(self) -> None:
        """The same attack, or its form if it can no longer be made."""
        who = f"#{self._picked}" if self.encounter.combatant(self._picked) else ""
        try:
            self.perform(Action("again", {"who": who}))
        except Refusal as refusal:
            try:
                args = {name: words for name, words in repeated(self.encounter, who).args.items() if name != "targets"}
            except Refusal:
                args = {}
            self.fight.must_be_writer()
            self.stack.push(Form(self, self.verbs["attack"], args))
            self.stack.say(refusal.cause)

    # Doing

    def perform(self, action: Action) -> None:
        """Carry out an action, asking the table for what it needs."""
        self.poll()

        def attempt(answers: tuple[Answer, ...], may_ask: bool) -> None:
            before = self.encounter
            self.settle(before, self.session.perform(evolve(action, answers=answers), ask=may_ask))

        def context(width: int) -> list[Row]:
            try:
                lines = preview(self.encounter, action).lines
            except Refusal:
                return []
            return line_rows((evolve(line, depth=0) for line in lines[:1]), width)[:2]

        ask(self.stack, attempt, context)

    def chore(self, name: str, rest: str = "") -> None:
        before = self.encounter
        self.stack.say(self.session.chore(name, rest), "accent")
        self.settle(before)

    def settle(self, before: Encounter, step: Step | None = None) -> None:
        """After any change."""
        if (before.acting, before.phase, before.round) != (
            self.encounter.acting,
            self.encounter.phase,
            self.encounter.round,
        ):
            self._picked, self._shift = "", 0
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
        if changed:
            self._pass_on_notices()
        return changed

    def shown(self) -> None:
        from firefight.saves import catalog

        catalog.remember(self.fight.path)
        recent = list(islice(self.fight.story(), _STEPS_RECALLED))
        if len(recent) < 2 and not self.stack.messages:
            menu, players = (self.keymap.label(name) for name in ("menu", "players"))
            self.stack.say(
                f"{menu} lists all that can be done. {players} tells how to start the players' screen.", "dim"
            )
        self.typed = list(
            dict.fromkeys(step.command for step in recent if " " in step.command and step.follows is None)
        )[::-1]
        notes = [step for step in recent if step.command.startswith("note ")]
        for step in reversed(notes[:2]):
            self.stack.say(line_text(step.report.lines[0]), "accent")

    def quit(self) -> None:
        if self.fight.unsaved and not self.fight.save():
            self._errand("retry", self.stack.host.leave)
        else:
            self.stack.host.leave()

    def ended(self) -> str:
        from firefight.app.starting import parting_words

        return parting_words(self.fight)

    # Drawing

    def hints(self) -> Sequence[Hint]:
        names = [name for name in _HINTS if name != "hack" or self.encounter.systems]
        names[-4:-4] = _MORE_HINTS[: max(0, self._width - 96) // 9]
        labels = {"command": "command" if self._width >= 96 else "cmd"}
        hints = [(self.keymap.key(name), labels.get(name, name)) for name in names]
        return hints if self._width >= 90 or len(hints) < 10 else [hint for hint in hints if hint[1] != "menu"]

    def heading(self, width: int) -> list[Row]:
        self._width = width
        return frame.heading(self.fight, self.keymap, width)

    def stage(self, width: int, height: int, usual_height: int) -> list[Row]:
        self._roster.selected = self.selected.id if self.selected else ""
        self._roster.marked = self.stack.modes[-1].marked()
        return frame.stage(self.fight, self._roster, self._log, self.keymap, (width, height), usual_height, self._shift)

    def footing(self, width: int, height: int) -> list[Row]:
        return [*meters(self.encounter, width, max(2, height // 5)), *frame.alarm_rows(self.alarms, width)]

    def dock(self, width: int) -> list[Row]:
        return [frame.status(self.encounter, self.keymap, width)]
