"""The GM's screen: the fight itself, with no form open."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import count, islice

from firefight.app.screen.dock import Hint, key_label
from firefight.app.screen.fight import frame
from firefight.app.screen.fight.prompts import Prompt
from firefight.app.screen.modes import PAGES, Drawing, ModeStack, View
from firefight.app.screen.rows import Row
from firefight.app.screen.widgets.combatant_panels import in_order
from firefight.app.screen.widgets.log import Tail
from firefight.app.screen.widgets.pane import Board
from firefight.app.session.keymap import Keymap
from firefight.app.session.session import Session
from firefight.app.session.starting import parting_words
from firefight.rules.engine.action import Action
from firefight.rules.engine.resolve import verbs_of
from firefight.rules.engine.rule_set import game_of, panel_of
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.report import line_text
from firefight.saves.campaigns import catalog
from firefight.saves.store.fight import Fight
from firefight.saves.store.history import Step

_POLLS_BETWEEN_RETRIES = 4
_STEPS_RECALLED = 30


class FightView(View, ABC):
    """It shows the fight and carries actions out. `GmScreen` adds the modes that its keys open."""

    def __init__(self, stack: ModeStack, fight: Fight) -> None:
        super().__init__(stack)
        self.fight = fight
        self._polls_unsaved = count()
        self.session = Session(fight)
        self.game = game_of(fight.encounter)
        self.verbs = verbs_of(fight.encounter.rules)
        self.keymap = Keymap(fight.encounter.rules, stack.config.keys)
        self.typed_commands: list[str] = []
        """The command bar's history."""
        self.alarms: list[str] = []
        """Events that the last action fired, and crew that it left dead or dying. They stay up until the next."""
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
        """Start the command that a key or the menu names."""

    # Doing

    def perform(self, action: Action, ask: bool = True) -> None:
        """Carry out an action, asking the table for what it needs."""
        self.poll()
        before = self.encounter
        if step := self.session.attempt(action, ask=ask):
            self.after_change(before, step)
        else:
            self.stack.push(Prompt(self.stack, self.session, self.perform))

    def session_command(self, name: str, rest: str = "") -> None:
        before = self.encounter
        self.stack.say(self.session.command(name, rest), "accent")
        self.after_change(before)

    def after_change(self, before: Encounter, step: Step | None = None) -> None:
        now = self.encounter
        if (before.acting, before.phase, before.round) != (now.acting, now.phase, now.round):
            self.picked, self._shift = "", 0
        self.alarms = [line_text(line) for line in (step.report.lines if step else ()) if line.tone == "alarm"]
        self.alarms += _newly_dead_or_dying(before, now) if step else ()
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

        return parting_words(self.fight)

    # Drawing

    def is_called_for(self, name: str) -> bool:
        who = self.selected
        return who is not None and name in self.verbs and self.verbs[name].is_called_for(self.encounter, who)

    def hints_within(self, room: int) -> Sequence[Hint]:
        """Return the highest-ranked hints that fit the bar. Only a few places go to verbs that suit the moment."""
        entries = [entry for entry in self.keymap.entries.values() if entry.hint and entry.key]
        fitting, kept = max(2, (self._width - 54) // 16), {}
        for entry in sorted(entries, key=lambda entry: entry.hint):
            verb = self.verbs.get(entry.name)
            label = "cmd" if entry.name == "command" and self._width < 96 else entry.name
            if verb and (verb.fits or verb.suits):
                if not (fitting and self.is_called_for(entry.name)):
                    continue
                fitting -= 1
            if (room := room - len(f"{key_label(entry.key)} {label}  ")) < 0:
                break
            kept[entry.name] = label
        return [(entry.key, kept[entry.name]) for entry in entries if entry.name in kept]

    def heading(self, width: int) -> list[Row]:
        self._width = width
        return frame.heading(self.fight, self.keymap, width, self.stack.phones.count_for(self.session))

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


def _newly_dead_or_dying(before: Encounter, now: Encounter) -> Iterator[str]:
    """The turn may pass on in the same step, and a GM must not miss what has become of a player's character."""
    for who in (who for who in now.combatants if who.crew and who.is_person and (who.dead or who.badly_hurt)):
        if (was := before.combatant(who.id)) and was is not who and not was.dead:
            if who.dead:
                yield f"{who.name} is dead"
            elif panel_of(now, who).dying and not panel_of(before, was).dying:
                yield f"{who.name} is dying"
