"""From a file to a fight on the screen."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from firefight.app.screen.dialogs.picker import Pick, Picker
from firefight.app.screen.dialogs.simple import Choice, Option
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.modes import ModeStack
from firefight.app.session import starting
from firefight.rules.fight.roster import characters
from firefight.rules.schema.errors import printable
from firefight.saves.campaigns import campaigns, catalog
from firefight.saves.campaigns.chain import Fork
from firefight.saves.campaigns.crews import Passage
from firefight.saves.files.lock import InUse
from firefight.saves.prep import prep_files
from firefight.saves.store.fight import Fight
from firefight.saves.store.opening import Deleted, IsPrep, restore


class Opener(NamedTuple):
    stack: ModeStack
    view_of: Callable[[ModeStack, Fight], FightView]

    def play(self, fight: Fight) -> FightView:
        view = self.view_of(self.stack, fight)
        self.stack.switch(view)
        view.shown()
        return view

    def open(self, path: Path, chosen: Fight | None = None) -> None:
        try:
            self.play(starting.taken_up(path, chosen))
        except Fork as fork:
            self.ask_which(fork, partial(self.open, path))
        except InUse:
            look = Option("enter", "open read-only", lambda: self.play(Fight.open(path, read_only=True)))
            retry = Option("r", "try again", partial(self.open, path))
            self.stack.push(Choice(self.stack, f"{path.name} is open in another Firefight.", look, retry))
        except IsPrep:
            self._open_prep(path)
        except Deleted:
            question = f"{path.name} has been deleted, but its history is whole."
            self.stack.push(
                Choice(self.stack, question, Option("enter", "bring it back", partial(self._restore, path)))
            )

    def ask_which(self, fork: Fork, then: Callable[[Fight], object]) -> None:
        ends = [Pick(end.encounter.name, partial(then, end), _where_it_stands(end)) for end in fork.ends]
        title = f"{fork.ends[0].encounter.campaign} was played on in {len(ends)} ways. Which one counts?"
        self.stack.push(Picker(self.stack, title, ends))

    def with_the_newest(self, campaign: str, then: Callable[[Fight | None], object]) -> None:
        try:
            newest = campaigns.newest(campaign)
        except Fork as fork:
            self.ask_which(fork, then)
        else:
            then(newest)

    def _restore(self, path: Path) -> None:
        restore(path)
        self.open(path)

    def _open_prep(self, path: Path) -> None:
        prepared, earlier = prep_files.load(path), catalog.started_from(path)

        def after(newest: Fight | None) -> None:
            start = campaigns.continued(prepared, newest, Passage()) if prepared.encounter.campaign else prepared
            self.play(starting.from_prepared(start, path))

        afresh = partial(self.with_the_newest, prepared.encounter.campaign, after)
        if earlier is None or earlier.fight is None:
            afresh()
            return
        resume = Option("enter", "resume it", partial(self.open, earlier.path))
        when = f"round {earlier.fight.encounter.round}, {date(earlier.changed)}"
        question = f"A fight was started from {path.name} already: {when}."
        self.stack.push(Choice(self.stack, question, resume, Option("n", "start a new one", afresh)))


def date(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))


def _where_it_stands(fight: Fight) -> str:
    crew = ", ".join(f"{who.name} {'dead' if who.dead else who.wounds}" for who in characters(fight.encounter))
    return f"{printable(fight.path.name)}, round {fight.encounter.round}. Wounds: {crew}"
