"""From the start screen to a fight."""

import os

from firefight.app.screen.gm import start_view
from firefight.saves.campaigns import catalog
from support.fights import ALLEY, INIT, OFFICE, saved, start, write
from support.screen import showing


async def test_from_the_start_screen_to_the_first_shot_with_a_saved_crew(home):
    earlier = saved(home / "fights", INIT, "wound rook 3", "stun rook 2")
    (home / "fights/prep.toml").unlink()
    before = earlier.read_bytes()
    async with showing(start_view) as screen:
        assert "Alley Cyberpunk 2d6 round 1" in screen
        await screen.type("c1<enter>gan<enter>5<enter>na<enter>")
        assert screen.pressed == 12
        assert next(screen.fight.story()).command.startswith("attack")
        assert len(screen.fight.encounter.combatants) == 6
        await screen.type("u")
        assert (screen["Rook"].wounds, screen["Rook"].stun) == (3, 0)
    assert earlier.read_bytes() == before


async def test_fights_are_listed_newest_first_wherever_they_are(tmp_path):
    for age, text in enumerate((OFFICE, ALLEY)):
        path = saved(tmp_path / str(age), text=text)
        os.utime(path, (1e9 - age, 1e9 - age))
        catalog.remember(path)
    async with showing(start_view, (120, 40)) as screen:
        assert screen.text.index("Office") < screen.text.index("Alley")
        assert "Diceless Shadowrun round 0 2001-09-0" in screen
        await screen.type("<enter>")
        assert screen.fight.encounter.name == "Office"


async def test_prep_is_browsed_to_never_written_and_offered_for_resuming(tmp_path, monkeypatch):
    prep = write(tmp_path / "adventure" / "alley.toml", ALLEY)
    monkeypatch.chdir(tmp_path)
    async with showing(start_view) as screen:
        await screen.type("badv<enter><enter>n")
        assert "Round 1" in screen
    async with showing(lambda stack: start_view(stack, prep)) as screen:
        assert "started from alley.toml already" in screen
        await screen.type("<enter>")
        assert "Round 1" in screen
    assert prep.read_text() == ALLEY
    assert list(prep.parent.iterdir()) == [prep]


async def test_a_second_writer_is_offered_read_only(tmp_path):
    with start(tmp_path) as first:
        async with showing(lambda stack: start_view(stack, first.path)) as screen:
            assert "open in another Firefight" in screen
            await screen.type("<enter>")
            assert "READ-ONLY" in screen


async def test_a_fight_opened_through_the_start_screen_recalls_each_note_once(tmp_path):
    path = saved(tmp_path, "note the door is wired", *["aim rook"] * 8)
    async with showing(lambda stack: start_view(stack, path)) as screen:
        assert screen.text.count("the door is wired") == 1
