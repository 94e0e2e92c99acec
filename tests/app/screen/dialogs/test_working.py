"""Long work gives the keyboard back, with all that came meanwhile."""

from firefight.app.screen.textual_app import FirefightApp
from support.fights import start
from support.screen import playing


async def test_text_pasted_meanwhile_counts_once_it_is_done(tmp_path, monkeypatch):
    slices = []
    monkeypatch.setattr(FirefightApp, "soon", lambda app, resolved: slices.append(resolved))
    async with playing(start(tmp_path, "wound rook 3", *["note later"] * 45)) as screen:
        await screen.type(":amend 1 wound rook 1<enter><enter>:note ")
        await screen.paste("the door is barred")
        assert "Going back to step 1" in screen
        while slices:
            screen.app.now(slices.pop())
        await screen.settle()
        assert ":note the door is barred" in screen


async def test_work_that_is_refused_gives_the_keys_back(tmp_path):
    async with playing(start(tmp_path, "wound rook 3")) as screen:
        await screen.command("amend 9 drop")
        assert "no step 9" in screen
        await screen.command("wound rook 1")
        assert screen["Rook"].wounds == 4
