"""A fight being played. The screen and `firefight do` both go through here."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from firefight.app.session import commands
from firefight.app.session.amending import (
    Amendment,
    NeedsAnswers,
    Table,
    WorkedOutAmendment,
    read_amendment,
    read_reroll,
    work_out_amendment,
)
from firefight.app.session.pending import Pending
from firefight.app.session.recap import evening_of, recap
from firefight.rules.engine.action import Action
from firefight.rules.engine.questions import Unanswered
from firefight.rules.engine.resolve import resolve, verb_named
from firefight.rules.engine.rule_set import game_of
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import HEADLINE, Line, Report, line_text
from firefight.rules.fight.roster import find_combatant
from firefight.rules.fight.weapons import BaseWeapon
from firefight.rules.players.offers import Proposed
from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import matching, pick
from firefight.saves.campaigns import campaigns, catalog
from firefight.saves.files.folders import typed_path
from firefight.saves.library import Library
from firefight.saves.prep.exporting import export
from firefight.saves.store.differences import resolved_edit
from firefight.saves.store.fight import Fight
from firefight.saves.store.history import Step
from firefight.saves.store.progress import Work, finished


class SessionCommand(NamedTuple):
    """A command that acts on the history or on files, not inside the fight."""

    name: str
    help: str
    key: str = ""
    arguments: str = ""
    hint: int = 0


SESSION_COMMANDS = {
    command.name: command
    for command in (
        SessionCommand("undo", "Take back the last action", "u", hint=3),
        SessionCommand("redo", "Do it again", "r", hint=20),
        SessionCommand("reroll", "The last action again, with new dice"),
        SessionCommand(
            "amend",
            "Change an earlier action, and run the later ones again",
            "M",
            "STEP COMMAND|OPTIONS|drop [drop=STEP,...]",
        ),
        SessionCommand("recap", "The fight or the evening in one chat message, for the players", "", "[evening]"),
        SessionCommand("keep", "Save a combatant or one of their weapons to your library", "", "WHO [WEAPON]"),
        SessionCommand("export", "Write the fight out as a prep file", "", "FILE"),
        SessionCommand("save-as", "Carry on in another file", "", "FILE"),
    )
}


class Session:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.library = Library(game_of(fight.encounter).name, self._weapons_in_play)
        self.pending: Pending[Any] | None = None
        """What waits for an answer from the table. Whoever has the answer may give it."""
        self.seated: frozenset[str] = frozenset()
        """The ids of those whose players have a phone in the fight."""
        self.proposals: dict[str, Proposed] = {}
        """What players would like to do, by their characters' names, until the GM takes it up or turns it down."""
        self.turned_down: dict[str, str] = {}
        """Those whose proposals were turned down, each with the reason that they may hear."""

    @property
    def encounter(self) -> Encounter:
        return self.fight.encounter

    def notices(self) -> list[str]:
        """Return the waiting notices about files, and clear them."""
        said = [*self.fight.notices, *self.library.problems]
        self.fight.notices.clear()
        self.library.problems.clear()
        return said

    def run(self, line: str) -> Report:
        """Any command, asking nothing: the app rolls what is not given, and choices take their defaults."""
        self.fight.look_again()
        word, rest = commands.split_verb(line)
        name = verb_named(self.encounter, word, [*SESSION_COMMANDS])
        if name in ("amend", "reroll"):
            amendment = read_amendment(self.fight, rest) if name == "amend" else read_reroll(self.fight, rest)
            worked_out = finished(work_out_amendment(self.fight, amendment, self.library))
            finished(worked_out.commit(self.fight))
            rerolled = worked_out.redone[0].report.lines if amendment.reroll else ()
            return Report((*rerolled, *worked_out.summary.report.lines))
        if name == "recap":
            return Report(tuple(Line(text, depth=HEADLINE) for text in self.recap(rest).splitlines()))
        if name in SESSION_COMMANDS:
            return Report((Line(self.command(name, rest), depth=HEADLINE),))
        return self.perform(commands.parse(self.encounter, line)).report

    def perform(self, action: Action, *, ask: bool = False, at_the_table: bool = False) -> Step:
        self.fight.must_be_writer()
        outcome = resolve(
            self.encounter, action, ask=ask, shelves=self.library, seated=self.seated, at_the_table=ask or at_the_table
        )
        return self.fight.record(commands.as_resolved(outcome))

    def attempt(self, action: Action, *, ask: bool = True) -> Step | None:
        """Carry the action out, or leave it pending if it needs answers. A refusal drops it."""
        earlier, self.pending = self.pending, None
        try:
            return self.perform(action, ask=ask, at_the_table=True)
        except Unanswered as unanswered:
            self.pending = Pending(action, unanswered.questions, unanswered.so_far, earlier)
            return None

    def attempt_amendment(self, amendment: Amendment, *, ask: bool = True) -> Work[WorkedOutAmendment | None]:
        """Work the amendment out, or leave it pending if it needs answers."""
        self.fight.must_be_writer()
        earlier, self.pending = self.pending, None
        try:
            return (yield from work_out_amendment(self.fight, amendment, self.library, Table(True, ask, self.seated)))
        except NeedsAnswers as needs:
            self.pending = Pending(amendment, needs.questions, needs.so_far, earlier, needs.number)
            return None

    def edit(self, edited: Encounter, headline: str) -> Step:
        return self.fight.record(resolved_edit(self.encounter, edited, headline))

    def recap(self, span: str = "") -> str:
        is_evening = bool(span) and bool(pick(span, ["evening"], "kind of recap"))
        return recap(evening_of(self.fight) if is_evening else [self.fight])

    def _keep(self, words: Sequence[str]) -> Path:
        """The first words name a combatant, and any others one of their weapons."""
        everyone = [name for who in self.encounter.combatants for name in (who.name, who.tag)]
        cut = next((n for n in range(len(words), 0, -1) if matching(" ".join(words[:n]), everyone)), len(words))
        who = find_combatant(self.encounter, " ".join(words[:cut]))
        if who.ice:
            raise Refusal(f"{who.name} is ICE, which belongs to its system. Use export to keep the system.")
        weapons = {weapon.name: weapon for weapon in who.weapons}
        if words[cut:]:
            return self.library.keep_weapon(weapons[pick(" ".join(words[cut:]), weapons, "weapon")])
        return self.library.keep(game_of(self.encounter), who)

    def _weapons_in_play(self) -> Iterator[BaseWeapon]:
        """Those of this fight come last, and so replace any of their name from the campaign's other fights."""
        for encounter in (*self._campaign, self.encounter):
            yield from (weapon for who in (*encounter.absent, *encounter.combatants) for weapon in who.weapons)

    @cached_property
    def _campaign(self) -> list[Encounter]:
        fights = campaigns.fights_of(self.encounter.campaign)
        return [one.encounter for one in fights if game_of(one.encounter) is game_of(self.encounter)]

    def command(self, name: str, rest: str = "") -> str:
        """Do one of the session's commands that needs no dice, and say what was done."""
        if name in ("undo", "redo"):
            if rest:
                raise Refusal(f"{name} takes no more words. Give it once for each step.")
            step = self.fight.undo() if name == "undo" else self.fight.redo()
            headlines = [line for line in step.report.lines if line.depth == HEADLINE]
            gist = line_text(headlines[0 if step.follows is None else -1]) if headlines else step.command
            return f"{'Undid' if name == 'undo' else 'Redid'} {gist}"
        if not rest:
            raise Refusal(f"{name} needs {SESSION_COMMANDS[name].arguments}.")
        if name == "keep":
            return f"Kept in your library as {self._keep([token.text for token in commands.tokens(rest)])}"
        path = typed_path(rest)
        if name == "export":
            export(self.encounter, path)
            catalog.remember_prep(path.resolve())
            return f"Written as prep to {path}"
        self.fight.save_as(path)
        return f"Now saving to {path}"


def adding(sheets: Sequence[Document], *, update: bool = False) -> Action:
    words = {"template": str(sheets[0].get("name", "import"))} | ({"update": "yes"} if update else {})
    return Action("add", words, entries=tuple(sheets))
