"""Starting a fight in the data folder, and leaving one."""

import time
from contextlib import suppress
from pathlib import Path

from firefight.app.session.session import Session
from firefight.rules.engine.action import Action
from firefight.rules.schema.errors import Refusal
from firefight.saves.campaigns import campaigns, catalog
from firefight.saves.files import command_lines
from firefight.saves.files.folders import fights_folder, file_stem, unused
from firefight.saves.prep import prep_files
from firefight.saves.store.fight import PATIENCE, Fight


def from_prepared(prepared: prep_files.Prepared, source: Path | None = None) -> Fight:
    fight = catalog.start(prepared.encounter, source)
    fight.notices += prepared.warnings
    return fight


def taken_up(path: Path, chosen: Fight | None = None) -> Fight:
    """A fight opened to be played, with its campaign's crew as they are now. `chosen` is the end of a `Fork`."""
    fight = Fight.open(path)
    if fight.encounter.campaign and not fight.encounter.round:
        try:
            campaigns.catch_up(fight, chosen)
        except Refusal:
            fight.close()
            raise
    return fight


def demo(name: str) -> Fight:
    """A fresh copy of an example, with initiative rolled."""
    fight = from_prepared(prep_files.load(prep_files.example(name or prep_files.DEFAULT_EXAMPLE)))
    Session(fight).perform(Action("init"))
    return fight


def parting_words(fight: Fight) -> str:
    """Close a fight. One that could not be saved gets a last try in the data folder."""
    if not fight.save_again(PATIENCE):
        with suppress(Refusal):
            fight.save_as(unused(fights_folder(), f"{file_stem(fight.encounter.name)}-rescued"))
    fight.close()
    if fight.unsaved:
        return fight.not_saved
    return "" if fight.read_only else f"Saved. Resume with: {command_lines.program()} {command_lines.word(fight.path)}"


def empty_fight(rules: str) -> prep_files.Prepared:
    return prep_files.blank(rules, time.strftime("%b %d %H:%M fight"))
