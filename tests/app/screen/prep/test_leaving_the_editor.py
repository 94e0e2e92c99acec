"""Esc never drops a change without asking."""

from support.fights import start
from support.screen import playing


async def test_a_change_inside_a_weapon_is_asked_about_too(tmp_path):
    async with playing(start(tmp_path), (100, 50)) as screen:
        await screen.type("erook<enter>")
        await screen.click(" weapons ")
        await screen.type("<enter>Buzzer<enter><escape><escape><escape>")
        assert "Keep these changes?" in screen
        await screen.type("<enter>")
        assert screen["Rook"].weapons[0].name == "Buzzer"
