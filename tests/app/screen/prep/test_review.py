"""The review of an import, by its keys."""

import asyncio
import multiprocessing

import pytest

from firefight.app.screen.prep.review import Review
from firefight.saves.library import Library
from support.fights import cli, saved, shown, start, write
from support.screen import playing

MOTH = "Moth (REF 7, BODY 6)\nSkills: Handgun 4\nWeapons: Boot knife\nGear: rope"
NEW_ROOK = "Rook (REF 10, BODY 9)\nSkills: Handgun 9\nWeapons: Wasp (3d6, 8 shots)\nArmor: Vest (SP 12)"


async def test_each_text_is_shown_beside_what_became_of_it(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.paste(MOTH)
        beside = {" ".join(line.split()) for line in screen.lines}
        assert {"Handgun 4 → Handgun 4", "rope · Noted"} <= beside
        assert "1 combatant, 2 lines to check" in screen


async def test_a_doubtful_line_is_corrected_before_it_is_added(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.paste(MOTH)
        await screen.type("<tab>e (1d6+1)<enter>")
        assert "Not understood" not in screen
        await screen.type("<enter>")
        assert [(weapon.name, weapon.damage) for weapon in screen["Moth"].weapons] == [("Boot knife", "1d6+1")]


async def test_one_key_takes_a_gun_for_the_librarys_for_everyone_and_for_next_time(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.paste(
            "".join(f"{name} (REF 7, BODY 6)\nGear: Zenith XK-9, 2 spare clips\n" for name in ("Al", "Bo"))
        )
        await screen.type("<tab>")
        assert "take it for Pistol" in screen
        await screen.type("y<enter>")
        await screen.paste("Cy (REF 7, BODY 6)\nGear: Zenith XK-9")
        await screen.type("<enter>")
        guns = [(gun.name, gun.damage, gun.clips) for name in ("Al", "Bo", "Cy") for gun in screen[name].weapons]
        assert guns == [("Zenith XK-9", "2d6+1", clips) for clips in ({"standard": 2}, {"standard": 2}, {})]
    assert Library("cyberpunk")("weapon")["zenith_xk_9"]["shots"] == 12


@pytest.mark.parametrize(
    ("keys", "damage"), [("osword<enter><enter>", "3d6"), ("e (1d6+1)<enter><enter>", "1d6+1"), ("y<escape>", None)]
)
async def test_another_answer_is_remembered_too_unless_the_import_is_given_up(tmp_path, keys, damage):
    async with playing(start(tmp_path)) as screen:
        await screen.paste(MOTH)
        await screen.type(f"<tab>{keys}")
    assert Library("cyberpunk")("weapon").get("boot_knife", {}).get("damage") == damage


async def test_one_key_takes_a_skill_for_the_nearest(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.paste("Moth (REF 7, BODY 6)\nSkills: Gun Lore 2, Gun 4")
        await screen.type("<tab>y<enter>")
        assert screen["Moth"].skills == {"gun_lore": 2, "handgun": 4}


async def test_a_line_or_a_whole_combatant_is_left_out(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.paste(f"Gnat (REF 5, BODY 5)\n{MOTH}")
        await screen.type("x<down><down>xc")
        assert (screen["Moth"].skills, screen["Moth"].side) == ({}, "crew")
        assert "Gnat" not in [who.name for who in screen.fight.encounter.combatants]


async def test_someone_who_is_here_is_offered_an_update_that_keeps_their_wounds(tmp_path):
    async with playing(start(tmp_path, "init rook=19 ganger=12", "wound rook 5")) as screen:
        before = screen["Rook"]
        await screen.paste(f"{NEW_ROOK}\n\n{MOTH}")
        assert "In the fight already" in screen
        await screen.type("u")
        rook = screen["Rook"]
        assert (rook.stats["ref"], rook.weapons[0].name, screen["Moth"].stats["ref"]) == (10, "Wasp", 7)
        assert (rook.wounds, rook.id, rook.side, rook.turns) == (5, before.id, "crew", before.turns)
        await screen.type("u")
        assert screen["Rook"] == before


def test_an_update_keeps_what_is_spent_and_what_the_sheet_does_not_mention(tmp_path):
    path, sheet = saved(tmp_path), write(tmp_path / "rook.txt", NEW_ROOK)
    assert "--update" in cli("import", path, sheet, "--dry-run").err
    cli("import", path, sheet, "--update")
    cli("do", path, "attack rook #B @attack=1,2", "set rook initiative_bonus 3", "set rook flees hurt", "wound rook 2")
    cli("import", path, write(sheet, NEW_ROOK.replace("8 shots", "10 shots")), "--update")
    (rook,) = (who for who in shown(path)["combatants"] if who["name"].startswith("Rook"))
    assert (rook["wounds"], rook["weapons"][0]["loaded"]) == (2, 7)
    assert ('flees = "hurt"' in path.read_text(), "initiative_bonus" in path.read_text()) == (True, False)


@pytest.mark.parametrize(("text", "outcome"), [(MOTH, "1 combatant"), ("", "It holds no stat block")])
async def test_a_long_paste_is_read_elsewhere(tmp_path, text, outcome):
    async with playing(start(tmp_path)) as screen:
        await screen.paste("It went on raining.\n" * 2_000 + text)
        assert "Reading the paste" in screen
        async with asyncio.timeout(120):
            while outcome not in screen:
                await asyncio.sleep(0.05)
        assert "Reading the paste" not in screen


async def test_and_can_be_given_up(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.paste("It went on raining.\n" * 2_000 + MOTH)
        await screen.type("<escape>")
        assert "Cancelled" in screen
        assert not any(isinstance(mode, Review) for mode in screen.app.stack.modes)
        assert not multiprocessing.active_children()
