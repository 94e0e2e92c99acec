"""A power cut keeps only what was synced. These watch the real calls, since a killed process loses nothing."""

import os
import stat

import pytest

from firefight.saves.store.history import history_path
from support.fights import INIT, play, start

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows cannot sync a folder")


@pytest.fixture
def synced(tmp_path, monkeypatch):
    """At each sync: what the synced file held, or None for a folder, and what the snapshot's name led to."""
    seen, real = [], os.fsync

    def fsync(descriptor):
        real(descriptor)
        status, snapshot = os.fstat(descriptor), tmp_path / "fight.toml"
        [path] = [p for p in (tmp_path, *tmp_path.iterdir()) if p.stat().st_ino == status.st_ino]
        held = None if stat.S_ISDIR(status.st_mode) else path.read_bytes()
        seen.append((held, snapshot.read_bytes() if snapshot.exists() else b""))

    monkeypatch.setattr(os, "fsync", fsync)
    return seen


@pytest.mark.parametrize("command", ["next", "amend 1 init rook=3"])
def test_a_step_is_synced_then_its_snapshot_and_after_the_rename_their_folder(tmp_path, synced, command):
    with start(tmp_path, INIT) as fight:
        old = fight.path.read_bytes()
        synced.clear()
        play(fight, command)
        new = fight.path.read_bytes()
        assert synced == [(history_path(fight.path).read_bytes(), old), (new, old), (None, new)]


def test_an_undo_syncs_its_snapshot(tmp_path, synced):
    with start(tmp_path, INIT) as fight:
        old = fight.path.read_bytes()
        play(fight, "undo")
        new = fight.path.read_bytes()
        assert synced[-2:] == [(new, old), (None, new)]
