"""Passing gear, looting, awards, the recap and tonight's fights, by keys."""

import pytest

from firefight.app.screen.gm import start_view
from firefight.app.screen.widgets.log import Tail
from firefight.app.session.session import Session
from firefight.rules.fight.report import Report
from firefight.saves.campaigns import catalog
from firefight.saves.library import Library
from firefight.saves.prep import prep_files
from firefight.saves.store.fight import Fight
from support.fights import GUT_SHOT, INIT, cli, named, play, saved, shown, start, write
from support.screen import playing, showing

WON = (INIT, "add Vex ref=7 body=5 side=crew", "set ganger dead yes")


async def test_a_pistol_is_passed_in_at_most_five_keys(tmp_path):
    async with playing(start(tmp_path, *WON, "set rook weapons.holdout.loaded 3")) as screen:
        await screen.type(">e2<enter>")
        assert [(weapon.name, weapon.loaded) for weapon in screen["Vex"].weapons] == [("Holdout", 3)]


async def test_looting_lists_what_the_fallen_have_until_it_is_all_taken(tmp_path):
    async with playing(start(tmp_path, *WON)) as screen:
        await screen.type("<")
        assert "Pistol 2d6+1  12/12" in screen
        await screen.type("<enter><enter>")
        assert (screen["Rook"].weapons[-1].name, "On the fallen" in screen) == ("Pistol", True)


@pytest.mark.parametrize(
    ("word", "verb"),
    [("give", "give"), ("loot", "loot"), ("drag", "carry"), ("karma", "award"), ("recap", "recap"), ("drone", "drive")],
)
async def test_the_menu_finds_the_command(tmp_path, word, verb):
    async with playing(start(tmp_path, INIT)) as screen:
        await screen.type(f"m{word}")
        assert screen.lines[2].split()[0] == verb


async def test_the_recap_is_copied_or_written_with_one_key(tmp_path, system_clipboard, monkeypatch):
    story = (
        INIT,
        "add sniper hidden=yes",
        GUT_SHOT,
        "set ganger dead yes",
        "hack rook annex find the payroll @hack=4,4",
    )
    async with playing(start(tmp_path, *story, "wound rook 14")) as screen:
        await screen.type("$200<tab>2<enter>:recap<enter>c")
        assert "Copied." in screen
        assert system_clipboard == [
            "Alley, 1 round\nFell: Ganger x3.\nThe decker: find the payroll.\n\n"
            "The crew: Rook Mortal 0, dying.\nAwards: Rook +200 cash."
        ]
        monkeypatch.setenv("SSH_CONNECTION", "elsewhere")
        await screen.type(":recap<enter>c")
        assert ("Copied" in screen, "Sent to the terminal's clipboard" in screen) == (False, True)
        await screen.type(":recap<enter>w")
        assert (tmp_path / "alley-recap.txt").read_text("utf-8") == f"{system_clipboard[0]}\n"


def test_a_recap_of_a_long_evening_fits_a_chat_message_and_awards_follow_the_crew(tmp_path):
    crowd = [f"add 'Gangster of the {n}th street' ref=5 body=5" for n in range(70)]
    first = saved(tmp_path, "set fight campaign Docks", INIT, *crowd, "set opposition dead yes", "award rook 5 ip")
    catalog.remember(first)
    cli("new", tmp_path / "next.toml", "--campaign", "Docks")
    cli("do", tmp_path / "next.toml", "init", "award rook 3 ip")
    assert shown(tmp_path / "next.toml")["combatants"][0]["awards"] == {"ip": 8}
    text = cli("log", tmp_path / "next.toml", "--evening").out
    assert ("Alley, 1 round" in text, "Rook +8 IP" in text, len(text) <= 2001) == (True, True, True)
    assert "Rook +5 IP" in cli("log", first, "--recap").out


def test_the_turning_points_are_read_back_from_the_history(tmp_path):
    assert "Rook was killed (round 1)" in cli("log", saved(tmp_path, INIT, "wound rook 45"), "--recap").out


def test_a_weapon_in_the_fight_can_be_picked_for_anyone_and_kept(tmp_path):
    with start(tmp_path, "set rook weapons.1.name Zipper", "set rook shots 2", "add ganger weapons=Zipper") as fight:
        assert (fight.encounter.combatants[-1].weapons[0].name, fight.encounter.combatants[-1].weapons[0].loaded) == (
            "Zipper",
            None,
        )
        play(fight, "keep rook zipper")
    assert Library("cyberpunk")("weapon")["zipper"]["damage"] == "2d6+3"


async def test_a_campaigns_prep_is_listed_with_its_played_fights(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with start(tmp_path / "old", "set fight campaign Docks", INIT) as fight:
        play(fight, "set fight name Exported", f"export {tmp_path / 'old' / 'again.toml'}", "set fight name Alley")
        catalog.remember(fight.path)
    write(tmp_path / "tonight.toml", 'name = "The warehouse"\nrules = "cyberpunk"\ncampaign = "Docks"\n')
    async with showing(start_view, (100, 30)) as screen:
        rows = screen.text.partition("Campaign: Docks")[2].partition("─ New")[0]
        assert ("Alley" in rows, "The warehouse" in rows, "Exported" in rows, rows.count("prepared")) == (
            True,
            True,
            True,
            2,
        )


async def test_another_taker_gets_the_thing_that_was_picked(tmp_path):
    async with playing(start(tmp_path, *WON, "award g3 5 cash")) as screen:
        await screen.type("<")
        await screen.type("cash<enter>e<enter>")
        assert (screen["Vex"].awards, screen["Vex"].weapons, screen["Ganger 3"].awards.get("cash", 0)) == (
            {"cash": 5},
            (),
            0,
        )


def test_those_who_were_down_when_they_were_outrun_still_fell(tmp_path):
    path = saved(tmp_path, INIT, "set g1 stunned yes", "set ganger left outrun")
    assert "Fell: Ganger 1." in cli("log", path, "--recap").out


def test_a_recap_tells_people_apart_and_keeps_what_time_does_not_mend(tmp_path):
    story = ("set g1 dead yes", "flee g2", "set g3 stunned yes", "surrender g3", "damage rook 40 at=right-leg @death=1")
    with start(tmp_path, INIT, *story, "set rook wounds 0", "set rook stun 0", "set rook stunned no", "init") as fight:
        assert Session(fight).recap().splitlines() == [
            "Alley, 1 round",
            "Turning points: Ganger 2 fled (round 1); Ganger 3 surrendered (round 1); "
            "Rook lost the right leg (round 1); Rook went down (round 1).",
            "Fell: Ganger 1.",
            "",
            "The crew: Rook right leg destroyed.",
        ]


async def test_a_search_that_ends_in_a_number_means_that_mook(tmp_path):
    async with playing(start(tmp_path, *WON)) as screen:
        await screen.type("<ganger 2")
        assert ("Ganger 2" in screen, "Ganger 1" in screen) == (True, False)


async def test_the_status_line_says_when_saves_are_due_and_who_is_dying_at_the_end(tmp_path):
    async with playing(start(tmp_path, INIT, "set g1 stunned yes"), (120, 36)) as screen:
        assert "next round: Ganger 1 stun" in screen
        await screen.command("init rook=40")
        assert "this round: Ganger 1 stun" in screen
        await screen.command("set ganger dead yes")
        await screen.command("add Vex ref=7 body=5 side=crew")
        await screen.command("set vex wounds 14")
        assert "Every opponent is down, Vex dying" in screen


def test_a_recap_tells_of_a_ram_of_the_crews_car_and_of_days_that_passed(tmp_path):
    cars = ("add sedan side=crew", "add van", "drive rook sedan anyway=yes")
    path = saved(
        tmp_path, INIT, *cars, "ram rook van speed=20 mod=20 @attack=5,4 @damage==2", "downtime 2", "downtime 5m"
    )
    text = cli("log", path, "--recap").out
    assert "Sedan rammed Van (round 1).\nDowntime: 2 days.\n" in text
    assert "Their vehicles: Sedan SDP 44/50." in text


def test_a_recap_tells_of_a_revival_a_dead_prisoner_and_downtime_before_the_fight(tmp_path):
    story = ("downtime 3", INIT, "surrender g1", "set g1 dead yes", "set rook dead yes", "revive rook @death=9")
    lines = cli("log", saved(tmp_path, *story), "--recap").out.splitlines()
    assert lines[:2] == ["Downtime: 3 days.", "Alley, 1 round"]
    assert lines[2].endswith("Rook was killed (round 1); Rook was revived (round 1).")
    assert lines[3] == "Fell: Ganger 1."


async def test_the_stunned_of_the_crew_are_pointed_to_rest(tmp_path):
    fight = start(tmp_path, INIT, "add Doc ref=5 body=5 side=crew", "set doc stunned yes", "set ganger dead yes")
    async with playing(fight) as screen:
        assert "Every opponent is down, Doc can get up with rest" in screen


async def test_a_vehicles_form_opens_on_its_driver_and_a_star_widens_a_pick(tmp_path):
    cars = ("add Wheels ref=8 body=5 side=crew", "add sedan side=crew", "drive wheels sedan anyway=yes")
    async with playing(start(tmp_path, *cars, INIT)) as screen:
        await screen.type("mspeed<enter><enter>")
        assert screen["Sedan"].speed > 0
        await screen.type("K<shift+tab>b*12<enter>")
        assert [screen[f"Ganger {n}"].cover.sp for n in (1, 2, 3)] == [12, 12, 12]


def test_a_timer_says_who_comes_and_who_is_left(tmp_path):
    path = saved(tmp_path, "add guard count=2 reserve=yes")
    said = cli("do", path, "timer Backup rounds=3 reserve='Guard 1'").out
    assert ("Guard 1 enters" in said, "This leaves Guard 2 in reserve" in said) == (True, True)


def test_cash_that_a_character_came_with_is_no_award(tmp_path):
    path = saved(tmp_path)
    cli("import", path, write(tmp_path / "lynx.txt", "Lynx (REF 8, BODY 6)\nSide: crew\nCash: 150"))
    cli("do", path, "init", "award crew 500 cash")
    assert "Awards: Rook and Lynx +500 cash." in cli("log", path, "--recap").out


async def test_a_death_in_the_crew_is_an_alarm_and_reserves_do_not_hide_the_end(tmp_path):
    fight = start(tmp_path, INIT, "add Doc ref=5 body=5 side=crew", "add guard reserve=yes", "set ganger dead yes")
    async with playing(fight, (120, 36)) as screen:
        assert "Every opponent here is down, 1 still in reserve" in screen
        await screen.type(":wound doc 14<enter>")
        assert "!! Doc is dying" in screen
        await screen.type(":wound doc 40<enter>")
        assert ("!! Doc is dead" in screen, "!! Doc is dying" in screen) == (True, False)


def test_a_rigger_who_went_down_has_their_drone_back_in_the_next_fight(tmp_path):
    story = ("drive gimbal wasp anyway=yes", "init", "stun gimbal 10")
    first = saved(tmp_path, *story, text=prep_files.example("warehouse").read_text("utf-8"))
    cli("new", tmp_path / "next.toml", "--rules", "shadowrun", "--crew", first, "--recover", "rest")
    before, after = (Fight.open(path, read_only=True).encounter for path in (first, tmp_path / "next.toml"))
    assert (named(before, "Wasp").driver, named(after, "Wasp").driver) == ("", named(after, "Gimbal").id)


def test_players_hear_nothing_of_an_opponent_who_was_cut_in_prep(tmp_path):
    assert "Trooper" not in cli("log", saved(tmp_path, "add trooper", "remove trooper", INIT), "--players").out


async def test_before_initiative_the_forms_for_cover_and_driving_start_on_who(tmp_path):
    async with playing(start(tmp_path, "add sedan")) as screen:
        await screen.type("Kb*12<enter>mdrive<enter>c<enter>")
        assert (screen["Ganger 3"].cover.sp, screen["Rook"].cover) == (12, None)
        assert screen["Sedan"].driver == screen["Ganger 2"].id


def test_a_long_step_keeps_its_last_line_in_a_short_log(tmp_path):
    fight = start(tmp_path, INIT, "damage ganger 9 @stun=1,1,10")
    step = next(fight.story())
    single = step._replace(report=Report((step.report.lines[0], *(one for one in step.report.lines if one.depth))))
    rows = ["".join(span.text for span in row) for row in Tail().rows([single], 100, 5)]
    assert (len(rows), "more lines" in rows[-2], "Ganger 3's stun save" in rows[-1]) == (5, True, True)


def test_a_takedown_before_initiative_stays_in_the_players_log(tmp_path):
    path = saved(tmp_path, "wound g1 50", "remove g1")
    assert "Ganger 1 is down" in cli("log", path, "--players").out
