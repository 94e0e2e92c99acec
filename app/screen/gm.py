"""The GM's screen, wired up: what each key, menu entry and typed command opens.

The fight's modes and the start screen both build on `FightView`, so only this file may know them all.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from firefight.app.screen.dock import Hint, key_label
from firefight.app.screen.fight.command_bar import CommandBar
from firefight.app.screen.fight.form import Form
from firefight.app.screen.fight.log_browser import browse_log
from firefight.app.screen.fight.proposal import Proposal, first_proposal
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.modes import ModeStack, View
from firefight.app.screen.rows import Row, Target
from firefight.app.screen.screen_commands import SCREEN_COMMANDS, WITH_WORDS, import_paste, retry, share_at_once
from firefight.app.session import commands
from firefight.app.session.keymap import ON_SCREEN
from firefight.app.session.session import SESSION_COMMANDS
from firefight.rules.engine.action import Action
from firefight.rules.engine.again import repeated
from firefight.rules.engine.resolve import verb_named
from firefight.rules.engine.verbs import Verb
from firefight.rules.schema.errors import Refusal
from firefight.saves.campaigns.seating import was_shared


def start_view(stack: ModeStack, opening: Path | None = None) -> View:
    from firefight.app.screen.prep.start import Start

    return Start(stack, GmScreen, opening)


class GmScreen(FightView):
    _proposal: Proposal | None = None
    """The proposal that is on the screen."""

    def shown(self) -> None:
        super().shown()
        if not (self.stack.phones.are_wanted or self.fight.read_only) and was_shared(self.fight):
            key = self.keymap.label("players")
            self.stack.say(f"Players have seats in this fight. {key} shares it again, with the same links.", "accent")

    def key(self, key: str) -> None:
        if not (self._proposal and self._proposal.answered_by(key)):
            super().key(key)

    def dock(self, width: int) -> list[Row]:
        self._proposal = first_proposal(self, self._proposal)
        return [*super().dock(width), *(self._proposal.rows(width) if self._proposal else ())]

    def hints(self) -> Sequence[Hint]:
        first = self._proposal.HINTS if self._proposal else ()
        return [*first, *self.hints_within(self._width - sum(len(f"{key_label(k)} {text}  ") for k, text in first))]

    def share(self) -> None:
        if self.stack.phones.sharing:
            self.stack.phones.sharing.show(self.session)
        else:
            share_at_once(self)

    def start(self, name: str) -> None:
        if name in ("undo", "redo"):
            self.session_command(name)
        elif name == "again":
            self._again()
        elif name == "command":
            self.stack.push(CommandBar(self, self._run))
        elif name == "quit":
            self.quit()
        elif name == "fights":
            self._leave(lambda: self.stack.switch(start_view(self.stack)))
        elif name in SCREEN_COMMANDS:
            SCREEN_COMMANDS[name](self)
        elif not self.verbs[name].params:
            self.perform(Action(self.verbs[name].on_screen or name))
        else:
            self.fight.must_be_writer()
            self._open_form(self.verbs[name])

    def _open_form(self, verb: Verb) -> None:
        form = Form(self, verb)
        who = form.draft.who
        if who and verb.instead and (instead := verb.instead(form.draft)):
            why, other = instead
            form = Form(self, self.verbs[other.verb], {"who": who.tag, **other.args})
            self.stack.say(f"{who.name} {why}, so this is the form for {other.verb}.", "dim")
        self.stack.push(form)

    def _run(self, line: str) -> None:
        word, rest = commands.split_verb(line)
        name = verb_named(self.encounter, word, [*SESSION_COMMANDS, *(entry.name for entry in ON_SCREEN)])
        if name in self.verbs and (rest or all(param.place != "required" for param in self.verbs[name].params)):
            self.perform(commands.parse(self.encounter, line))
        elif name in WITH_WORDS and rest:
            WITH_WORDS[name](self, rest)
        elif name in SESSION_COMMANDS and rest:
            self.session_command(name, rest)
        else:
            self.start(name)

    def _again(self) -> None:
        """Repeat the last attack, or open its form if it can no longer be made."""
        who = picked.tag if (picked := self.encounter.combatant(self.picked)) else ""
        try:
            self.perform(Action("again", {"who": who}))
        except Refusal as refusal:
            try:
                last = repeated(self.encounter, who)
            except Refusal:
                last = Action("attack")
            args = {name: words for name, words in last.args.items() if name != "targets"}
            self.fight.must_be_writer()
            self.stack.push(Form(self, self.verbs[last.verb], args))
            self.stack.say(refusal.cause)

    def click(self, kind: str, value: str | int) -> None:
        if kind == "step":
            browse_log(self, int(value))
        else:
            super().click(kind, value)

    def scroll(self, rows: int, over: Target | None) -> None:
        if over and over[0] == "step":
            self.start("log")
        else:
            super().scroll(rows, over)

    def paste(self, text: str) -> None:

        import_paste(self, text)

    def quit(self) -> None:
        self._leave(self.stack.host.leave)

    def _leave(self, leave: Callable[[], object]) -> None:
        """Leave the fight, but ask first if it cannot be saved."""
        if self.fight.unsaved:
            retry(self, leave)
        else:
            leave()
