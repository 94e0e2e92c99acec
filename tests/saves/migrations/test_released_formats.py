"""Fights as earlier releases saved them. The fixtures are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from firefight.saves.store.fight import Fight
from firefight.saves.store.snapshot import FORMAT
from support.fights import cli, named, play, shown

FIXTURES = Path(__file__).parents[2] / "fixtures"
SAVES = sorted(path for path in FIXTURES.glob("format-*/*.toml") if ".history" not in path.name)


@pytest.fixture(params=SAVES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def path(request, tmp_path):
    return shutil.copytree(request.param.parent, tmp_path / "copy") / request.param.name


def holds(now, then):
    """A later release may add keys, and must keep these."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_every_format_has_fixtures():
    assert {path.parent.name for path in SAVES} == {f"format-{number}" for number in range(1, FORMAT + 1)}


def test_it_shows_the_same_state_and_tells_the_same_story(path):
    assert holds(shown(path), json.loads(path.with_suffix(".json").read_text("utf-8")))
    assert cli("log", path).out == path.with_suffix(".log").read_text("utf-8")


def test_it_undoes_to_its_start_redoes_to_its_end_and_plays_on(path):
    with Fight.open(path) as fight:
        assert fight.notices == []
        end, undone = fight.encounter, 0
        while fight.place.last_step:
            fight.undo()
            undone += 1
        assert (fight.encounter.round, undone > 10) == (0, True)
        play(fight, *["redo"] * undone)
        assert fight.encounter == end
        play(fight, "next")


def test_its_snapshot_can_be_rebuilt_from_its_history(path):
    before = shown(path)
    path.write_bytes(b"")
    assert shown(path) == before


def test_attributes_saved_with_a_fraction_open_whole_and_rounded_down(tmp_path):
    path = shutil.copytree(FIXTURES / "fractions", tmp_path / "copy") / "fraction.toml"
    with Fight.open(path) as fight:
        assert fight.notices == ["Sam's quickness was saved as 4.5, and counts as 4. Use set to change it."]
        end, sam = fight.encounter, named(fight.encounter, "Sam")
        assert (fight.place.step, sam.wounds, sam.stats["quickness"]) == (8, 3, 4)
        fight.undo()
        kid = named(fight.encounter, "Kid")
        assert (kid.stats["strength"], kid.stats["essence"]) == (3, 2.5)
        play(fight, *["undo"] * 7)
        assert named(fight.encounter, "Sam").stats["quickness"] == 5
        play(fight, *["redo"] * 8)
        assert fight.encounter == end
        play(fight, "init")
    assert cli("show", path).err == ""
