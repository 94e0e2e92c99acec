"""What the GM's keys, menu and commands open."""

import pytest

from firefight.app.session import starting
from support.fights import GUT_SHOT, INIT, full_disk, shown, start, write
from support.screen import playing


async def test_again_repeats_the_attack_and_asks_when_the_target_is_down(tmp_path):
    async with playing(start(tmp_path, INIT, GUT_SHOT)) as screen:
        await screen.type(".")
        assert screen["Rook"].weapons[0].shots_left == 28
        await screen.command("set g1 dead yes")
        await screen.type(".")
        assert "Ganger 1 is down" in screen
        assert "› C Ganger 2" in screen


async def test_a_whole_group_attacks(tmp_path):
    async with playing(start(tmp_path, INIT, "next", "set rook sp all 50", "set fight boxcars plain")) as screen:
        await screen.type("g<enter>s")
        assert [screen[f"Ganger {n}"].weapons[0].shots_left for n in (1, 2, 3)] == [11, 11, 11]


async def test_the_command_bar_completes_previews_and_recalls(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type(":wou<tab>r<tab>2")
        assert ":wound Rook 2" in screen
        assert "Rook is wounded for 2" in screen
        await screen.type("<enter>:<up><enter>")
        assert screen["Rook"].wounds == 4


@pytest.mark.parametrize("game", ["cyberpunk", "shadowrun"])
async def test_everything_in_the_menu_opens_and_closes(game):
    async with playing(starting.demo(game)) as screen:
        for name in sorted(screen.app.stack.view.keymap.entries.keys() - {"quit", "fights", "menu"}):
            await screen.type(f"m{name}<enter><tab><down>")
            await screen.type("<escape><escape><escape>")
            assert "q quit" in screen, name


async def test_help_lists_the_keys_and_the_games_tables(tmp_path):
    async with playing(start(tmp_path, "set fight modifiers.smoke -5"), (160, 50)) as screen:
        await screen.type("?")
        assert "R reload Fill a gun" in screen
        await screen.type("3")
        assert "6 body throat chest gut" in screen
        assert "smoke -5" in screen


async def test_a_full_disk_shows_a_banner_and_guards_the_way_out(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        with full_disk():
            await screen.type("nq")
        assert "NOT SAVED since step 1" in screen
        assert "save elsewhere" in screen
        await screen.type("<escape>!")
        assert "NOT SAVED" not in screen
        assert shown(screen.fight.path)["step"] == 2


async def test_keys_can_be_remapped(tmp_path, home):
    write(home / "config.toml", '[keys]\nnext = "space"\nattack = "n"\natack = "z"\ncast = "Z"')
    async with playing(start(tmp_path, INIT)) as screen:
        assert "Did you mean attack?" in screen
        assert "cast" not in screen
        await screen.type(" ")
        assert "n attack" in screen
        assert "Space next" in screen
        assert screen.fight.encounter.acting == screen["Ganger 1"].id


async def test_pasted_stat_blocks_are_shown_before_they_are_added(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.paste("Moth (INT 5, REF 8, BODY 7)\rSkills: Handgun 4\rGear: Armored jacket(SP14)")
        assert "Guessed:" in screen
        assert len(screen.fight.encounter.combatants) == 4
        await screen.type("<enter>")
        assert screen["Moth"].skills["handgun"] == 4
        await screen.paste("It was a dark and stormy night.")
        assert len(screen.fight.encounter.combatants) == 5
        assert "stat block" in screen
