"""Amending, from the log or by command."""

from support.fights import GUT_SHOT, INIT, start
from support.screen import playing


async def test_a_step_is_picked_in_the_log_and_the_difference_shown_before_it_commits(tmp_path):
    async with playing(start(tmp_path, INIT, GUT_SHOT, "next", "next")) as screen:
        await screen.type("M<up><up>tcover=10<enter>")
        assert "Ganger 1 wounds: 5 to 0" in screen
        assert screen["Ganger 1"].wounds == 5
        await screen.type("<enter>")
        assert screen["Ganger 1"].wounds == 0
        await screen.type("u")
        assert screen["Ganger 1"].wounds == 5


async def test_an_amendment_asks_for_new_dice_and_about_what_is_no_longer_possible(tmp_path):
    fight = start(
        tmp_path, "set fight dice table", INIT, f"{GUT_SHOT} cover=10", "attack g1 rook @attack=2,1 @damage=1,1"
    )
    async with playing(fight) as screen:
        await screen.command("amend 3 cover=0")
        assert "Step 3 needs something new" in screen
        await screen.type("1<enter>r<enter>")
        assert screen["Ganger 1"].wounds
        await screen.command("amend 3 remove g1")
        assert "Step 4" in screen
        await screen.type("d<enter>")
        assert screen.fight.place.step == 3


async def test_a_step_is_amended_in_its_own_form_as_the_fight_then_stood(tmp_path):
    async with playing(start(tmp_path, INIT, GUT_SHOT, "set g1 dead yes")) as screen:
        await screen.type("M<up><enter>c10")
        assert "Step 2: attack A Rook › B Ganger 1" in screen
        assert "= 14 vs REF 7" in screen
        await screen.type("<enter><enter>")
        assert screen["Ganger 1"].wounds == 0


async def test_a_mistyped_die_is_corrected_among_the_dice_that_were_recorded(tmp_path):
    async with playing(start(tmp_path, INIT, "attack rook g1 @attack=6,4 @stun=1 @damage==9", "next")) as screen:
        before = screen["Ganger 1"].wounds
        await screen.type("M<up>d")
        assert "@attack=6,4 @damage==9 @stun=1" in screen
        await screen.type("<backspace>" * len("9 @stun=1") + "11<enter><enter>")
        assert screen["Ganger 1"].wounds == before + 2
