"""The history brings back the latest state that it can, and all of it."""

import os

import pytest

from firefight.rules.schema import limits
from firefight.saves.store.fight import Fight
from firefight.saves.store.history import history_path
from support.fights import INIT, cli, full_disk, named, play, saved, shown, start


@pytest.mark.skipif(os.name != "posix", reason="needs resource limits")
def test_an_unsaved_undo_does_not_outrank_the_step_that_followed_it(tmp_path):
    with start(tmp_path, "wound rook 1") as fight:
        with full_disk():
            play(fight, "undo")
        play(fight, "wound rook 5")
    fight.path.write_bytes(b"")
    assert shown(fight.path)["combatants"][0]["wounds"] == 5


def test_a_history_emptied_in_play_starts_again(tmp_path):
    with start(tmp_path, INIT) as fight:
        history_path(fight.path).write_bytes(b"")
        play(fight, "wound rook 1", "wound rook 1")
    fight.path.write_bytes(b"")
    assert shown(fight.path)["combatants"][0]["wounds"] == 2


def test_a_history_read_in_pieces_loses_no_step_at_the_seams(tmp_path, monkeypatch):
    path = saved(tmp_path, *["wound rook 1"] * 5)
    monkeypatch.setattr("firefight.saves.store.history._CHUNK", 100)
    with Fight.open(path) as fight:
        play(fight, *["undo"] * 5)
        assert named(fight.encounter, "Rook").wounds == 0


def test_with_the_last_step_damaged_too_the_one_before_is_rebuilt(tmp_path):
    path = saved(tmp_path, "wound rook 3", "note last words")
    history_path(path).write_text(history_path(path).read_text().replace("last words", "lost words"))
    path.write_bytes(b"")
    assert (shown(path)["step"], shown(path)["combatants"][0]["wounds"]) == (1, 3)


def test_a_restored_fight_remembers_its_prep_file(tmp_path):
    path = tmp_path / "other.toml"
    with start(tmp_path) as fight:
        Fight.create(path, fight.encounter, "prep.toml").close()
    path.unlink()
    cli("restore", path)
    assert Fight.open(path, read_only=True).origin.prep == "prep.toml"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_save_larger_than_any_prep_file_may_be_still_opens(tmp_path, newline):
    path = saved(tmp_path, INIT)
    path.write_text(path.read_text() + "#" * limits.FILE_BYTES + "\n", newline=newline)
    assert shown(path)["step"] == 1
