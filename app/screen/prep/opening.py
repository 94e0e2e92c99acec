"""From a file to a fight on the screen."""

import time
from functools import partial
from pathlib import Path

from firefight.app import starting
from firefight.app.screen.dialogs.simple import Choice, Option
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.modes import ModeStack
from firefight.saves import catalog, prep
from firefight.saves.fight import Fight
from firefight.saves.lock import InUse
from firefight.saves.opening import IsPrep


def play(stack: ModeStack, fight: Fight) -> None:
    table = FightView(stack, fight)
    stack.switch(table)
    table.shown()


def open_path(stack: ModeStack, path: Path) -> None:
    try:
        play(stack, Fight.open(path))
    except InUse:
        look = Option("enter", "open read-only", lambda: play(stack, Fight.open(path, read_only=True)))
        stack.push(
            Choice(
                stack,
                f"{path.name} is open in another Firefight.",
                look,
                Option("r", "try again", partial(open_path, stack, path)),
            )
        )
    except IsPrep:
        prepared, earlier = prep.load(path), catalog.started_from(path)

        def afresh() -> None:
            play(stack, starting.from_prepared(prepared, path))

        if earlier is None or earlier.encounter is None:
            afresh()
            return
        resume = Option("enter", "resume it", partial(open_path, stack, earlier.path))
        question = (
            f"A fight was started from {path.name} already: round {earlier.encounter.round}, {date(earlier.changed)}."
        )
        stack.push(Choice(stack, question, resume, Option("n", "start a new one", afresh)))


def date(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
