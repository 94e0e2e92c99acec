"""When part of a fight's files is gone, the GM is told, and gets back all that is left."""

import re

import pytest

from firefight.saves.campaigns import catalog
from firefight.saves.files import command_lines
from firefight.saves.store.history import history_path
from firefight.saves.store.snapshot import FORMAT
from support.fights import GUT_SHOT, INIT, cli, saved, shown, start
from support.screen import playing

NOTES = [f"note line {number}." for number in range(1, 7)]
DAMAGE = {
    "a byte": lambda text: text.replace("line 3.", "lime 3."),
    "its first line": lambda text: text.replace("id = 3\n", "id = ?\n"),
    "cut out": lambda text: re.sub(r"(?s)\n\[\[step\]\]\nid = 3\n.*?(?=\n\[\[step\]\])", "", text),
}


def damaged(folder, damage, *commands):
    path = saved(folder, *commands)
    history_path(path).write_text(damage(history_path(path).read_text()))
    return path


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
@pytest.mark.parametrize("flags", [(), ("--markdown",)])
def test_the_log_goes_on_past_a_damaged_step_and_names_it(tmp_path, damage, flags):
    ran = cli("log", damaged(tmp_path, damage, *NOTES), *flags)
    assert re.findall(r"line \d|Step \d is damaged", ran.out) == [
        *("line 1", "line 2", "Step 3 is damaged", "line 4", "line 5", "line 6")
    ]
    assert "Step 3 is damaged" in ran.err


def test_what_was_undone_does_not_come_back_through_a_gap(tmp_path):
    path = damaged(tmp_path, DAMAGE["a byte"], NOTES[0], "note undone", "undo", *NOTES[1:])
    assert re.findall(r"line \d|undone", cli("log", path).out) == ["line 1", "line 2", "line 4", "line 5", "line 6"]


def test_a_run_of_lost_steps_is_named_once(tmp_path):
    path = damaged(tmp_path, lambda text: re.sub(r"line ([123])", r"lime \1", text), *NOTES)
    assert cli("log", path).out.splitlines()[0].startswith("   3 Steps 1 to 3 are damaged")


def test_amending_stops_at_the_damage(tmp_path):
    path = damaged(tmp_path, DAMAGE["a byte"], *NOTES)
    assert "no longer reaches back to step 2" in cli("do", path, "amend 2 drop").err
    assert cli("do", path, "amend 4 drop").status == 0


@pytest.mark.parametrize("command", [("show",), ("log",), ("do", "next"), ("open",)])
def test_a_deleted_snapshot_is_offered_back(tmp_path, command):
    path = saved(tmp_path, INIT, GUT_SHOT, "wound rook 1", "undo")
    before = shown(path)
    path.unlink()
    assert f"whole to step 2. Bring the fight back with: firefight restore {command_lines.word(path)}" in (
        cli(command[0], path, *command[1:]).err
    )
    assert not path.exists()
    assert "at step 2" in cli("restore", path).out
    assert shown(path) == before
    assert "wounded for 1" in cli("do", path, "redo").out


def test_restore_never_overwrites_and_needs_a_history(tmp_path):
    assert "exists already" in cli("restore", saved(tmp_path, INIT)).err
    assert "no whole other.history.toml" in cli("restore", tmp_path / "other.toml").err


async def test_the_start_screen_offers_a_deleted_fight_back(tmp_path):
    with start(tmp_path, INIT) as fight, catalog.start(fight.encounter) as deleted:
        deleted.path.unlink()
    async with playing(start(tmp_path / "other")) as screen:
        await screen.type("Q<down>")
        assert "▶ alley.toml deleted, restorable" in screen
        await screen.type("<enter><enter>")
        assert screen.fight.encounter == fight.encounter


def test_a_newer_format_that_appears_in_play_is_not_blamed_on_the_disk(tmp_path, monkeypatch):
    path = saved(tmp_path)

    def lines(*_):
        path.write_text(path.read_text().replace(f"format = {FORMAT}", f"format = {FORMAT + 1}"))
        yield "next"

    monkeypatch.setattr("firefight.app.cli.console.read_lines", lines)
    error = cli("do", path, "-").err
    assert "a newer Firefight has written to this file. The last step saved is 0. Upgrade Firefight" in error
    assert "space" not in error
