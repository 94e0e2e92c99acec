"""Keys that do what the GM meant, and a screen that puts first what matters."""

import pytest

from firefight.app.screen.keyboard import KeyParser
from firefight.app.session import starting
from firefight.saves.prep import prep_files
from support.fights import ALLEY, INIT, OFFICE, start
from support.screen import playing


async def test_a_star_after_a_target_takes_their_group_and_not_the_shooters_side(tmp_path):
    async with playing(start(tmp_path, "add Vex ref=5 body=5 side=crew", f"{INIT} vex=1")) as screen:
        await screen.type("ab*b<enter>")
        assert next(screen.fight.story()).command == 'attack Rook "Ganger 1" "Ganger 2" "Ganger 3" bullets=3'


@pytest.mark.parametrize(
    ("keys", "ammo"), [("gel", "gel"), ("apds", "apds"), ("a", "explosive"), ("<tab>exp", "explosive")]
)
async def test_an_option_can_be_spelled_out(tmp_path, keys, ammo):
    async with playing(start(tmp_path, text=OFFICE)) as screen:
        await screen.type(f"R{keys}{'a' * (keys == 'a')}<enter>")
        assert screen["Sam"].weapons[0].ammo == ammo


async def test_the_editor_takes_a_paste_on_a_row_and_a_new_weapons_damage_after_its_name(tmp_path):
    async with playing(start(tmp_path), (100, 40)) as screen:
        await screen.type("e<enter><down>")
        await screen.paste("REF 4 BODY 5")
        await screen.type("<enter><down><enter><up><enter>Zapper<enter>3d6<ctrl+s>")
        weapon = screen["Rook"].weapons[-1]
        assert (screen["Rook"].stats, weapon.name, weapon.damage) == ({"ref": 4, "body": 5}, "Zapper", "3d6")


async def test_the_attack_key_opens_on_something_that_can_be_done():
    async with playing(starting.demo("warehouse")) as screen:
        await screen.command("init null=30")
        await screen.type("a")
        assert "Null has nobody within reach, so this is the form for hack" in screen


async def test_an_impossible_attack_says_so_first_and_one_key_overrules_it(tmp_path):
    async with playing(start(tmp_path, "place rook 0", "place ganger 28", INIT)) as screen:
        await screen.type("abw3")
        assert ("out of reach" in screen, "! overrule" in screen) == (True, True)
        await screen.type("!<enter>")
        assert next(screen.fight.story()).command.endswith("weapon=Punch anyway=yes")


async def test_a_player_under_attack_is_asked_until_one_key_makes_it_a_standing_choice(tmp_path):
    async with playing(start(tmp_path, "init ganger=19 rook=12")) as screen:
        await screen.type("t<enter>")
        assert "Under attack: how do you defend?" in screen
        await screen.type("<enter>s")
        assert (screen["Rook"].defense, screen.fight.place.step) == ("aware", 2)


async def test_harm_shows_however_long_the_step_is(tmp_path):
    commands = "add van side=crew", "drive sam van", "set van speed 90", "set sam stun 10", "add guard count=9", "init"
    async with playing(start(tmp_path, *commands, text=OFFICE.replace("karma = 3", 'fallback = "none"'))) as screen:
        await screen.command("init @roll=1")
        assert "crashes at speed 90" in screen


@pytest.mark.parametrize(
    ("commands", "said"),
    [
        (["set ganger dead yes"], "Every opponent is down"),
        (["set ganger dead yes", "set g1 dead no", "set g1 stunned yes"], "Ganger 1 may get up"),
        (["set ganger dead yes", "add guard reserve=yes"], "Every opponent here is down, 1 still in reserve"),
        (["set ganger dead yes", "add guard reserve=yes", "timer go rounds=2 reserve=guard"], "1 still in reserve"),
        (["set ganger dead yes", "jack-in rook annex", "set annex tally 2"], ""),
    ],
)
async def test_the_fight_is_called_over_only_when_it_is(tmp_path, commands, said):
    async with playing(start(tmp_path, INIT, *commands, text=ALLEY), (120, 30)) as screen:
        assert (said in screen, "Every opponent" in screen) == (True, said.startswith("Every"))


@pytest.mark.parametrize("demo", prep_files.examples())
async def test_a_demo_is_drawn_at_any_size(demo):
    async with playing(starting.demo(demo), (70, 24)) as screen:
        for size in ((120, 24), (30, 10), (180, 50), (20, 5), (100, 24), (70, 36), (120, 36)):
            await screen.resize(*size)
            assert "bug" not in screen


def test_the_nuls_that_windows_puts_before_capitals_are_no_part_of_a_paste():
    block = "\0Thug\r\0R\0E\0F 7 \0B\0O\0D\0Y 6"
    (paste,) = KeyParser().feed(f"\x1b[200~{block}\x1b[201~")
    assert paste.text == "Thug\rREF 7 BODY 6"
    assert list(KeyParser().feed(block)) == []  # held back as a paste, and not played as keys
