"""From a file to a fight on the screen."""

import time
from functools import partial
from pathlib import Path

from firefight.app import starting
from firefight.app.screen.desk import Desk
from firefight.app.screen.modes.dialogs import Choice, Option
from firefight.app.screen.modes.table import Tabletop
from firefight.saves import catalog, prep
from firefight.saves.fight import Fight
from firefight.saves.lock import InUse
from firefight.saves.opening import IsPrep


def play(desk: Desk, fight: Fight) -> None:
    table = Tabletop(desk, fight)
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
            f"A fight was started from {path.name} already: round {earlier.encounter.round}, {date(earlier.changed)}."
        )
        desk.push(Choice(desk, question, resume, Option("n", "start a new one", afresh)))


def date(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds))
