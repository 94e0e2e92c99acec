"""Starting a fight in the data folder."""

from pathlib import Path

from firefight.rules.actions import Action, resolve
from firefight.saves import catalog, prep
from firefight.saves.fight import Deed, Fight


def from_prepared(prepared: prep.Prepared, source: Path | None = None) -> Fight:
    fight = catalog.start(prepared.encounter, source)
    fight.notices += prepared.warnings
    return fight


def demo(name: str) -> Fight:
    """A fresh copy of an example, with initiative rolled."""
    fight = from_prepared(prep.load(prep.example(name or prep.DEFAULT_EXAMPLE)))
    outcome = resolve(fight.encounter, Action("init"))
    fight.record(Deed(outcome.encounter, outcome.report, "init", outcome.action.answers))
    return fight
