"""Picking from the library."""

from support.fights import INIT, start
from support.screen import playing


async def test_the_picker_previews_and_adds_in_mid_round(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("+cyb")
        assert "Machine gun" in screen
        await screen.type("<enter>2<enter>+Thug ref=7 body=6 handgun=3<enter>")
        assert screen["Combat cyborg 2"].turns
        assert (screen["Thug"].stats["ref"], screen["Thug"].weapons[0].skill) == (7, "handgun")
