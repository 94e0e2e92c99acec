"""The GM's screen, by keys and visible text."""

import pytest

from firefight.app import starting
from firefight.app.screen.rows import cells
from firefight.app.session import Session
from firefight.saves.fight import Fight
from support.fights import ALLEY, GUT_SHOT, INIT, OFFICE, full_disk, play, shown, start, write
from support.screen import playing

SIZES = [(80, 24), (110, 34), (160, 50)]


@pytest.mark.parametrize("size", SIZES)
async def test_the_first_screen_has_the_timeline_the_panels_and_the_meter(size):
    async with playing(starting.demo(""), size) as screen:
        assert "Round 1" in screen.lines[0]
        assert "▶" in screen.lines[1]
        for part in ("A Rook", "SP head", "····", "tally 0", "next at 1", "a attack", "q quit"):
            assert part in screen


async def test_an_attack_takes_three_keys_and_is_saved(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("ac")
        assert "REF 9 + SMG 5 = 14 vs REF 7" in screen
        await screen.type("<enter>")
        assert "Rook > Ganger 2, SMG" in screen
        assert shown(screen.fight.path)["combatants"][0]["weapons"][0]["loaded"] == 29


async def test_a_burst_takes_four_keys_and_reads_as_a_summary_that_opens(tmp_path):
    async with playing(start(tmp_path, INIT, "set g1 sp all 40", "set fight boxcars plain"), (160, 50)) as screen:
        await screen.type("abf<enter>")
        assert "30 rounds" in screen
        assert "more lines" in screen
        assert "Bullet 2" not in screen
        await screen.type("l")
        assert "Bullet 2" in screen


async def test_the_odds_follow_the_modifiers(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("ab")
        await screen.odds()
        assert "hit 97%" in screen
        await screen.type("-14")  # 2d6 must reach 7: 21 of 36, and no roll with a six is short
        await screen.odds()
        assert "hit 58%" in screen
        assert "wound " in screen


async def test_weapon_range_and_target_are_remembered(tmp_path):
    async with playing(start(tmp_path, INIT, "set g3 sp all 40")) as screen:
        await screen.type("adwr<enter>a")
        assert "› D Ganger 3 weapon Holdout range medium" in screen


async def test_again_repeats_the_attack_and_asks_when_the_target_is_down(tmp_path):
    async with playing(start(tmp_path, INIT, GUT_SHOT)) as screen:
        await screen.type(".")
        assert screen["Rook"].weapons[0].left == 28
        await screen.command("set g1 dead yes")
        await screen.type(".")
        assert "Ganger 1 is down" in screen
        assert "› C Ganger 2" in screen


async def test_capitals_add_targets_for_a_spray(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("abCD9<enter>")
        assert next(screen.fight.story()).command == 'attack Rook "Ganger 1" "Ganger 2" "Ganger 3" bullets=9'


async def test_a_whole_group_attacks(tmp_path):
    async with playing(start(tmp_path, INIT, "next", "set rook sp all 50", "set fight boxcars plain")) as screen:
        await screen.type("g<enter>")
        assert [screen[f"Ganger {n}"].weapons[0].left for n in (1, 2, 3)] == [11, 11, 11]


async def test_letters_past_z_pick_targets_too(tmp_path):
    async with playing(start(tmp_path, INIT, "add guard count=30")) as screen:
        await screen.type("aac")
        assert "› AC Guard 25" in screen
        await screen.type("<escape>da4<enter>")
        assert next(screen.fight.story()).command == "damage Rook 4"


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


async def test_the_timeline_shows_what_is_spent_held_and_borrowed(tmp_path):
    fight = start(tmp_path, "init rook=25 g1=14 g2=13 g3=12", "next", "hold", "attack g2 rook defense=active", "next")
    async with playing(fight, (160, 50)) as screen:
        assert screen.lines[1].split()[:2] == ["✓", "25"]
        assert "◆ 15 held def" in screen.lines[1]
        assert "▶ 13 used 1" in screen.lines[1]


async def test_a_long_round_scrolls_to_whoever_is_acting(tmp_path):
    arrivals = [f"add Thug{n} ref=5 body=5 init={18 - n % 9}" for n in range(20)]
    async with playing(start(tmp_path, INIT, *arrivals, *["next"] * 15)) as screen:
        assert screen.lines[1].startswith("‹")
        assert "▶" in screen.lines[1]
        assert screen.fight.encounter.combatant(screen.fight.encounter.acting).name in screen.lines[2]


async def test_a_panel_shows_boxes_pain_armor_shots_and_conditions(tmp_path):
    fight = start(tmp_path, INIT, "wound rook 7", "stun rook 2", "condition rook prone rounds=2")
    async with playing(fight, (160, 50)) as screen:
        for part in ("████ ███▒ ▒··· ····", "Serious, REF -2", "SP head 0 body 14", "SMG 2d6+3  30/30", "prone (2)"):
            assert part in screen


async def test_attack_damage_and_next_by_mouse(tmp_path):
    async with playing(start(tmp_path, INIT, "set g3 sp all 40", "set fight boxcars plain"), (160, 50)) as screen:
        for text in ("a attack", "D Ganger 3", "Enter roll", "n next", "d damage", "A Rook"):
            await screen.click(text)
        await screen.type("20<enter>")
        commands = [step.command for step in screen.fight.story()]
        assert commands[2::-1] == ['attack Rook "Ganger 3"', "next", "damage Rook 20"]


async def test_no_key_is_lost_in_a_burst(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("wa1<enter>:note x<enter>?<escape>nu" * 10)
        assert (screen["Rook"].wounds, screen.fight.place.step) == (10, 21)


async def test_a_refused_action_says_why_and_changes_nothing(tmp_path):
    async with playing(start(tmp_path, INIT, "set rook shots 0")) as screen:
        await screen.type("ab<enter>")
        assert "SMG is empty" in screen
        await screen.type("<escape>:atack<enter>")
        assert "Did you mean attack?" in screen
        assert screen.fight.place.step == 2


async def test_the_command_bar_completes_previews_and_recalls(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type(":wou<tab>r<tab>2")
        assert ":wound Rook 2" in screen
        assert "Rook is wounded for 2" in screen
        await screen.type("<enter>:<up><enter>")
        assert screen["Rook"].wounds == 4


async def test_two_actions_at_once_by_keys(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("ab&act<enter>dives<enter>")
        assert next(screen.fight.story()).command == 'attack Rook "Ganger 1" & act Rook dives'


async def test_a_hack_takes_four_keys_and_its_event_cannot_be_missed(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type("h11<enter>")
        assert next(screen.fight.story()).command == "hack Rook Annex find program=sleaze"
        await screen.type("u:set annex tally 2<enter>")
        assert "!! Annex at 1: The lights flicker" in screen
        await screen.type("?")
        assert "tally 2" in screen
        assert "trace 3" in screen


async def test_a_diceless_preview_gives_the_outcome_and_what_would_change_it(tmp_path):
    async with playing(start(tmp_path, "init sam=12 kid=8", text=OFFICE)) as screen:
        await screen.type("ab4")
        assert "Serious;" in screen
        assert "Kid: 1 more pool die makes it Moderate" in screen
        await screen.type("<enter>")
        assert (screen.pressed, screen["Kid"].wounds) == (4, 6)


async def test_the_crew_is_offered_the_roll_after_a_failure(tmp_path):
    async with playing(start(tmp_path, "init sam=12 kid=8", text=OFFICE)) as screen:
        await screen.command("check sam firearms vs 9")
        assert "roll 8d6 instead" in screen
        await screen.type("r<enter>")
        assert any(answer.dice == "8d6" for answer in next(screen.fight.story()).answers)


@pytest.mark.parametrize("name", ["Sam[/]", "雷電", "[b]x[/b] {y}", "N" * 110])
async def test_names_show_as_typed_at_every_size(tmp_path, name):
    async with playing(start(tmp_path, "init #A=30", text=ALLEY.replace("Rook", name))) as screen:
        await screen.type("ab<enter>a")
        for size in [*SIZES, (100, 24), (40, 10), (80, 24)]:
            await screen.resize(*size)
            assert {cells(line) for line in screen.lines} == {size[0]}
            assert name[:8] in screen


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


async def test_reopening_shows_where_the_fight_stood(tmp_path):
    start(tmp_path, INIT, "note the door is wired", "wound g1 13", "set annex tally 2", *["aim rook"] * 8).close()
    async with playing(Fight.open(tmp_path / "fight.toml")) as screen:
        for part in ("Rook aims", "the door is wired", "Ganger 1 death save 6", "trace 3"):
            assert part in screen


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
        await screen.type("9<enter>r<enter>")
        assert screen["Ganger 1"].stunned
        await screen.command("amend 3 remove g1")
        assert "Step 4" in screen
        await screen.type("d<enter>")
        assert screen.fight.place.step == 3


async def test_a_full_disk_shows_a_banner_and_guards_the_way_out(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        with full_disk():
            await screen.type("nq")
        assert "NOT SAVED since step 1" in screen
        assert "save elsewhere" in screen
        await screen.type("<escape>!")
        assert "NOT SAVED" not in screen
        assert shown(screen.fight.path)["step"] == 2


async def test_an_edit_in_a_text_editor_appears_by_itself(tmp_path):
    async with playing(start(tmp_path, INIT)) as screen:
        screen.fight.path.write_text(screen.fight.path.read_text().replace("Rook", "Raven"))
        await screen.poll()
        assert "A Raven" in screen
        assert "taken in as step 2" in screen


async def test_a_bug_costs_one_action_and_play_goes_on(tmp_path, monkeypatch, home):
    async with playing(start(tmp_path, INIT), bugs=True) as screen:
        with monkeypatch.context() as patch:
            patch.setattr(Session, "perform", lambda *_, **__: 1 / 0)
            await screen.type("n")
        assert "met a bug" in screen
        assert "ZeroDivisionError" in (home / "bugs.log").read_text()
        await screen.type("n")
        assert screen.fight.place.step == 2


async def test_keys_can_be_remapped(tmp_path, home):
    write(home / "config.toml", '[keys]\nnext = "space"\nattack = "n"\natack = "z"\ncast = "Z"')
    async with playing(start(tmp_path, INIT)) as screen:
        assert "Did you mean attack?" in screen
        assert "cast" not in screen
        await screen.type(" ")
        assert "n attack" in screen
        assert "Space next" in screen
        assert screen.fight.encounter.acting == "B"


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


async def test_a_read_only_screen_follows_the_writer_and_refuses_to_act(tmp_path):
    with start(tmp_path, INIT) as writer:
        async with playing(Fight.open(writer.path, read_only=True)) as screen:
            play(writer, "wound rook 5")
            await screen.type("n")
            assert "READ-ONLY" in screen
            assert "Serious" in screen
            assert shown(writer.path)["step"] == 2


@pytest.mark.parametrize(
    ("game", "commands", "shows"),
    [
        ("cyberpunk", ("set annex tally 2", "set watchdog stunned yes"), "STUNNED"),
        ("shadowrun", ("set freight tally 4", "wound probe 10", "set probe dead no"), "CRASHED"),
    ],
)
async def test_ice_that_the_gm_has_put_down_says_why(game, commands, shows):
    fight = starting.demo(game)
    play(fight, *commands)
    async with playing(fight, (160, 50)) as screen:
        assert shows in screen


async def test_a_deckers_panel_follows_the_systems_name(tmp_path):
    async with playing(start(tmp_path, "jack-in rook annex"), (160, 50)) as screen:
        await screen.command("set annex name Vault")
        assert "┗ in Vault" in screen
