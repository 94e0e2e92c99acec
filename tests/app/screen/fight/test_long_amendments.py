"""An amendment far back shows how far it is, and can be given up."""

import pytest

from firefight.app.screen.textual_app import FirefightApp
from firefight.saves.store.history import history_path
from support.fights import play, start
from support.screen import playing


@pytest.fixture
def slices(monkeypatch):
    """The work that is waiting for its turn."""
    waiting = []
    monkeypatch.setattr(FirefightApp, "soon", lambda app, resolved: waiting.append(resolved))
    return waiting


@pytest.fixture
def fight(tmp_path):
    fight = start(tmp_path)
    play(fight, "wound rook 3", *["note later"] * 59)
    return fight


async def finish(screen, slices):
    while slices:
        screen.app.now(slices.pop())
    await screen.settle()


@pytest.mark.parametrize("confirmed", [False, True])
async def test_esc_leaves_the_files_as_they_were(fight, slices, confirmed):
    files = fight.path, history_path(fight.path)
    before = [path.read_bytes() for path in files]
    async with playing(fight) as screen:
        await screen.command("amend 1 wound rook 1")
        assert "Going back to step 1" in screen
        assert "40 of 60" in screen
        if confirmed:
            await finish(screen, slices)
            await screen.type("<enter>")
            assert "Writing the steps down" in screen
        await screen.type("<escape>")
        await finish(screen, slices)
        assert "Cancelled" in screen
        assert [path.read_bytes() for path in files] == before
        await screen.command("wound rook 1")
        assert (screen["Rook"].wounds, fight.history.newest) == (4, 61)


async def test_keys_typed_meanwhile_count_once_it_is_done(fight, slices):
    async with playing(fight) as screen:
        await screen.type(":amend 1 wound rook 1<enter><enter>:wound rook 1<enter>")
        assert screen["Rook"].wounds == 3
        await finish(screen, slices)
        assert screen["Rook"].wounds == 2
