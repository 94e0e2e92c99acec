"""Starting a fight in the data folder, and leaving one."""

import os
import shlex
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

from firefight.app.session import Session
from firefight.rules.engine.action import Action
from firefight.rules.schema.errors import Refusal
from firefight.saves import catalog, prep
from firefight.saves.fight import Fight
from firefight.saves.folders import fights_folder, file_stem, unused


def from_prepared(prepared: prep.Prepared, source: Path | None = None) -> Fight:
    fight = catalog.start(prepared.encounter, source)
    fight.notices += prepared.warnings
    return fight


def demo(name: str) -> Fight:
    """A fresh copy of an example, with initiative rolled."""
    fight = from_prepared(prep.load(prep.example(name or prep.DEFAULT_EXAMPLE)))
    Session(fight).perform(Action("init"))
    return fight


def shell_word(path: Path | str) -> str:
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))


def program() -> str:
    """How to run Firefight from another terminal, where it may not be on the PATH."""
    script = Path(sys.argv[0]).absolute()
    on_path = shutil.which("firefight") and "VIRTUAL_ENV" not in os.environ
    return "firefight" if on_path or script.stem != "firefight" else shell_word(script)


def parting_words(fight: Fight) -> str:
    """Close a fight. One that could not be saved gets a last try in the data folder."""
    if fight.unsaved and not fight.save():
        with suppress(Refusal):
            fight.save_as(unused(fights_folder(), f"{file_stem(fight.encounter.name)}-rescued"))
    fight.close()
    if fight.unsaved:
        return fight.not_saved
    return "" if fight.read_only else f"Saved. Resume with: {program()} {shell_word(fight.path)}"


def empty_fight(rules: str) -> prep.Prepared:
    return prep.blank(rules, time.strftime("%b %d %H:%M fight"))
