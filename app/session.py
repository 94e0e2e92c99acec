"""A fight being played. The screen and `firefight do` both go through here."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from firefight.app import commands
from firefight.app.amending import Amendment, deed_of, retell, step_numbered
from firefight.rules.actions import Action, resolve, verb_named
from firefight.rules.encounter import Encounter
from firefight.rules.errors import Refusal
from firefight.rules.report import HEADLINE, Line, Report, line_text
from firefight.rules.schema import Table
from firefight.rules.verbs import find_combatant
from firefight.rules.words import whole_number
from firefight.saves.fight import Fight, edit_deed
from firefight.saves.folders import typed_path
from firefight.saves.history import Step
from firefight.saves.library import Library


class Chore(NamedTuple):
    """A command that acts on the history or on files, not inside the fight."""

    name: str
    help: str
    key: str = ""
    arguments: str = ""


CHORES = {
    chore.name: chore
    for chore in (
        Chore("undo", "Take back the last action", "u"),
        Chore("redo", "Do it again", "r"),
        Chore("reroll", "The last action again, with new dice"),
        Chore(
            "amend",
            "Change an earlier action, and run the later ones again",
            "M",
            "STEP COMMAND|OPTIONS|drop [drop=STEP,...]",
        ),
        Chore("keep", "Save a combatant to your library", "", "WHO"),
        Chore("export", "Write the fight out as a prep file", "", "FILE"),
        Chore("save-as", "Carry on in another file", "", "FILE"),
    )
}


class Session:
    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.library = Library(fight.encounter.rules)

    @property
    def encounter(self) -> Encounter:
        return self.fight.encounter

    def notices(self) -> list[str]:
        """What there is to say about files, each once."""
        said = [*self.fight.notices, *self.library.problems]
        self.fight.notices.clear()
        self.library.problems.clear()
        return said

    def run(self, line: str) -> Report:
        """Any command, asking nothing: the app rolls what is not given, and choices take their defaults."""
        self.fight.look_again()
        word, rest = commands.split_verb(line)
        name = verb_named(self.encounter, word, [*CHORES])
        if name in ("amend", "reroll"):
            amendment = self.amendment(rest) if name == "amend" else self.reroll(rest)
            retelling = retell(self.fight, amendment, self.library)
            retelling.commit(self.fight)
            shown = [deed.report for deed in retelling.redone[: name == "reroll"]] + [retelling.summary.report]
            return Report(tuple(line for report in shown for line in report.lines))
        if name in CHORES:
            return Report((Line(self.chore(name, rest), depth=HEADLINE),))
        return self.perform(commands.parse(self.encounter, line)).report

    def perform(self, action: Action, *, ask: bool = False) -> Step:
        self.fight.must_be_writer()
        before = self.encounter
        outcome = resolve(before, action, ask=ask, shelves=self.library)
        return self.fight.record(deed_of(before, outcome.encounter, outcome.report, outcome.action))

    def add(self, sheets: Sequence[Table]) -> Step:
        return self.perform(adding(sheets))

    def edit(self, edited: Encounter, headline: str) -> Step:
        return self.fight.record(edit_deed(self.encounter, edited, headline))

    def chore(self, name: str, rest: str = "") -> str:
        """Do a chore that needs no dice, and say what was done."""
        if name in ("undo", "redo"):
            if rest:
                raise Refusal(f"{name} takes no more words. Give it once for each step.")
            step = self.fight.undo() if name == "undo" else self.fight.redo()
            headlines = [line for line in step.report.lines if line.depth == HEADLINE]
            gist = line_text(headlines[0 if step.follows is None else -1]) if headlines else step.command
            return f"{'Undid' if name == 'undo' else 'Redid'} {gist}"
        if not rest:
            raise Refusal(f"{name} needs {CHORES[name].arguments}.")
        if name == "keep":
            who = find_combatant(self.encounter, " ".join(token.text for token in commands.tokens(rest)))
            if who.ice:
                raise Refusal(f"{who.name} is ICE, which belongs to its system. Use export to keep the system.")
            return f"Kept in your library as {self.library.keep(who)}"
        path = typed_path(rest)
        if name == "export":
            from firefight.saves.prep import export

            export(self.encounter, path)
            return f"Written as prep to {path}"
        self.fight.save_as(path)
        return f"Now saving to {path}"

    def amendment(self, text: str) -> Amendment:
        """`3 cover=10`, `3 attack rook vex`, or `3 drop`; with `drop=5,6` for later steps to leave out."""
        dropped = re.search(r"\s+drop=([\d,]+)$", text)
        number, _, command = text[: dropped.start() if dropped else None].strip().partition(" ")
        if not command.strip():
            raise Refusal("amend needs a step and its new command, such as: amend 3 cover=10")
        step = whole_number(number.lstrip("#"))
        step += self.fight.place.step + 1 if step < 0 else 0
        drops = {whole_number(word): "drop" for word in (dropped[1].split(",") if dropped else ()) if word}
        return Amendment(step, {**drops, step: command.strip()})

    def reroll(self, dice: str = "") -> Amendment:
        step = step_numbered(self.fight, self.fight.place.step) if self.fight.place.step else None
        if step is None or not any(answer.dice for answer in step.answers):
            raise Refusal("The last action rolled no dice. Use amend for an earlier one.")
        if dice and not dice.startswith("@"):
            raise Refusal("reroll takes only real dice, such as @attack=6,3. Use amend to change the command.")
        return Amendment(step.number, {step.number: dice} if dice else {}, reroll=True)


def adding(sheets: Sequence[Table]) -> Action:
    return Action("add", {"template": str(sheets[0].get("name", "import"))}, entries=tuple(sheets))
