"""Real dice and choices, asked of the table."""

from support.fights import INIT, OFFICE, start
from support.screen import playing


async def test_real_dice_for_the_hit_take_seven_keys(tmp_path):
    async with playing(start(tmp_path, INIT, "set fight dice players")) as screen:
        await screen.type("ab<enter>64")
        assert "Rook attack: 2d6" in screen
        assert "read as [6 4] = 10" in screen
        await screen.type("<enter>r")
        assert screen.pressed == 7
        assert "[6 4] = 24" in screen


async def test_a_prompt_takes_totals_goes_back_and_cancels_cleanly(tmp_path):
    async with playing(start(tmp_path, INIT, "set fight dice table")) as screen:
        before = screen.fight.encounter
        await screen.type("ab<enter>74<enter>")
        assert "A d6 cannot show 7" in screen
        await screen.type("<backspace><backspace>64<enter>=8")
        assert "read as a total of 8" in screen
        await screen.type("<enter>")
        assert "stun save" in screen
        await screen.type("<backspace>")
        assert "› =8" in screen
        await screen.type("<escape>")
        assert screen.fight.encounter is before
        await screen.type("ab<enter>6 4<enter>=8<enter>0<enter>")
        assert (screen["Ganger 1"].wounds, screen["Ganger 1"].stunned) == (5, True)


async def test_initiative_is_one_grid_filled_in_any_order(tmp_path):
    async with playing(start(tmp_path, "set fight dice table")) as screen:
        await screen.type("n<right>3<left>6<enter>")
        assert (screen["Rook"].initiative, screen["Ganger 2"].initiative) == (19, 10)


async def test_the_crew_is_offered_the_roll_after_a_failure(tmp_path):
    async with playing(start(tmp_path, "init sam=12 kid=8", text=OFFICE)) as screen:
        await screen.command("check sam firearms vs 9")
        assert "roll 8d6 instead" in screen
        await screen.type("r<enter>")
        assert any(answer.dice == "8d6" for answer in next(screen.fight.story()).answers)


async def test_a_total_replaces_faces_that_were_refused(tmp_path):
    async with playing(start(tmp_path, "set fight dice table")) as screen:
        await screen.command("roll 4d6")
        await screen.type("15<enter>=15<enter>")
        assert "Roll 4d6: 15" in screen
