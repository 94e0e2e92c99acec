"""What a write must leave alone."""

import errno
import os
import stat
from pathlib import Path

import pytest

from firefight.rules import Refusal
from support.fights import play, shown, start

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
