"""What a write must leave alone."""

import errno
import os
import stat
from pathlib import Path
from types import SimpleNamespace

import pytest

from firefight.rules import Refusal
from firefight.saves.files import disk
from support.fights import cli, play, saved, shown, start
from support.screen import playing

posix = pytest.mark.skipif(os.name != "posix", reason="needs permissions and links")


@posix
@pytest.mark.parametrize("mode", [0o600, 0o660])
def test_a_save_keeps_the_permissions_of_the_file(tmp_path, mode):
    with start(tmp_path) as fight:
        fight.path.chmod(mode)
        play(fight, "next")
    assert stat.S_IMODE(fight.path.stat().st_mode) == mode


def test_a_second_broken_edit_does_not_overwrite_the_first_that_was_kept(tmp_path):
    with start(tmp_path) as fight:
        for slip in ("first = [", "second = ["):
            fight.path.write_text(slip)
            play(fight, "note on")
    assert {path.read_text() for path in tmp_path.glob("*rejected*")} == {"first = [", "second = ["}


@posix
def test_a_link_to_a_missing_file_is_not_a_free_name(tmp_path):
    (tmp_path / "link.toml").symlink_to(tmp_path / "unplugged" / "other.toml")
    with start(tmp_path) as fight, pytest.raises(Refusal, match="exists already"):
        fight.save_as(tmp_path / "link.toml")


def test_a_save_outlasts_a_reader_that_holds_the_file_for_a_moment(tmp_path, monkeypatch):
    refusals, real = [PermissionError(errno.EACCES, "In use")] * 2, Path.replace

    def replace(source, target):
        if refusals:
            raise refusals.pop()
        return real(source, target)

    with start(tmp_path) as fight:
        monkeypatch.setattr(Path, "replace", replace)
        play(fight, "next")
    assert (refusals, shown(fight.path)["step"]) == ([], 1)


def held_for(monkeypatch, tries):
    """A virus scanner has the fight open for so many tries at saving it."""
    refusals, replace = iter(range(tries)), Path.replace

    def scanned(source, target):
        if next(refusals, None) is not None:
            raise PermissionError(13, "The file is in use")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", scanned)


def test_a_command_waits_for_a_scanner(tmp_path, monkeypatch):
    path = saved(tmp_path)
    held_for(monkeypatch, 10)
    assert cli("do", path, "wound rook 2").status == 0
    assert "wounds = 2" in path.read_text()


async def test_the_screen_saves_by_itself_once_a_scanner_lets_go(tmp_path, monkeypatch):
    async with playing(start(tmp_path)) as screen:
        replace = Path.replace
        held_for(monkeypatch, 1_000)
        await screen.command("wound rook 2")
        assert "NOT SAVED" in screen
        monkeypatch.setattr(Path, "replace", replace)
        for _ in range(4):
            await screen.poll()
        assert ("NOT SAVED" in screen, "wounds = 2" in screen.fight.path.read_text()) == (False, True)


@pytest.mark.skipif(os.name != "nt", reason="only Windows lets a reader hold a file")
def test_a_real_reader_on_windows(tmp_path):
    with start(tmp_path) as fight:
        with fight.path.open():
            play(fight, "wound rook 2")
            assert fight.unsaved
        assert fight.save_again()


@posix
@pytest.mark.parametrize("supported", [True, False])
def test_on_macos_a_save_goes_past_the_drives_cache_where_it_can(tmp_path, monkeypatch, supported):
    import fcntl

    calls = []

    def control(descriptor, command):
        calls.append(command)
        if not supported:
            raise OSError(errno.ENOTSUP, "not on this drive")

    monkeypatch.setattr(disk, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda descriptor: calls.append("fsync"))
    disk.append(tmp_path / "history", b"step")
    assert calls == [51] + ["fsync"] * (not supported)
