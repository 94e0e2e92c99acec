"""One writer at a time, wherever the fight moves and however the two meet."""

import errno

import pytest
from filelock import FileLock

from firefight.saves.files.lock import InUse, WriterLock
from firefight.saves.store.fight import Fight
from support.fights import named, play, saved, shown, start


def locks_fail(monkeypatch, number):
    def acquire(*_, **__):
        raise OSError(number, "No lock")

    monkeypatch.setattr(FileLock, "acquire", acquire)


def test_save_as_locks_the_new_file_and_frees_the_old(tmp_path):
    with start(tmp_path) as fight:
        fight.save_as(tmp_path / "other.toml")
        with pytest.raises(InUse):
            Fight.open(tmp_path / "other.toml")
        Fight.open(tmp_path / "fight.toml").close()


def test_a_step_saved_just_before_the_lock_is_taken_is_not_lost(tmp_path, monkeypatch):
    last_writer = start(tmp_path)

    def acquire(lock):
        monkeypatch.setattr(WriterLock, "acquire", real)
        with last_writer:
            play(last_writer, "wound rook 3")
        real(lock)

    real = WriterLock.acquire
    monkeypatch.setattr(WriterLock, "acquire", acquire)
    with Fight.open(last_writer.path) as fight:
        assert (fight.place.step, named(fight.encounter, "Rook").wounds) == (1, 3)


def test_a_fight_that_could_not_lock_at_first_does_not_write_over_one_that_has(tmp_path, monkeypatch):
    path = saved(tmp_path)
    with monkeypatch.context() as patch:
        locks_fail(patch, errno.EACCES)
        unlocked = Fight.open(path)
    with unlocked, Fight.open(path):
        play(unlocked, "next")
        assert "another Firefight" in unlocked.unsaved
    assert shown(path)["step"] == 0


def test_a_drive_without_locks_is_still_saved_to(tmp_path, monkeypatch):
    locks_fail(monkeypatch, errno.ENOLCK)
    assert shown(saved(tmp_path, "next"))["step"] == 1
