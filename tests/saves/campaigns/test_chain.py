"""A campaign's order comes from what each fight follows, whatever happens to the files."""

import os
import shutil
from pathlib import Path

import pytest

from firefight.app.screen.gm import start_view
from firefight.app.screen.players import Watch
from firefight.rules.engine.bodies import hostage_of
from firefight.saves.store.fight import Fight
from firefight.saves.store.history import history_path
from support.fights import cli, named, shown, write
from support.screen import showing
from support.sharing import CREW, shared

GUARDS = """\
name = "Secret lab"
rules = "cyberpunk"
campaign = "Docks"

[[combatant]]
template = "Guard"

[[combatant]]
template = "Van"
driver = "Guard"
"""
FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "campaign"


@pytest.fixture
def fights(home, tmp_path):
    """The folder of a campaign whose first fight has left Rook with 3 wounds."""
    (home / "fights").mkdir(parents=True)
    new(home / "fights" / "1.toml", "--from", write(tmp_path / "crew.toml", CREW), do=["init", "wound rook 3"])
    return home / "fights"


def new(path, *flags, do=()):
    ran = cli("new", path, "--campaign", "Docks", *flags)
    assert ran.status == 0, ran.err
    if do:
        done = cli("do", path, *do)
        assert done.status == 0, done.err
    return ran.err


def crew(path):
    return {one["name"]: one["wounds"] for one in shown(path)["combatants"] if one["side"] == "crew"}


def next_crew(folder):
    new(path := folder / f"next{len([*folder.iterdir()])}.toml")
    return crew(path)


def test_a_note_in_an_old_fight_heals_nobody(fights):
    new(fights / "2.toml", do=["wound rook 4", "set vex dead yes"])
    cli("do", fights / "1.toml", "note what a night")
    assert next_crew(fights) == {"Rook": 7, "Mako": 0, "Stitch": 0}


def test_the_order_survives_copying_and_the_loss_of_a_fight_in_the_middle(fights, tmp_path, monkeypatch):
    new(fights / "2.toml", do=["wound rook 1"])
    new(fights / "3.toml", do=["wound rook 1"])
    laptop = shutil.copytree(fights, tmp_path / "laptop" / "fights", ignore=shutil.ignore_patterns("2.*"))
    os.utime(laptop / "3.toml", (1, 1))
    monkeypatch.setenv("FIREFIGHT_HOME", str(laptop.parent))
    assert next_crew(laptop)["Rook"] == 5


def test_what_is_done_to_the_crew_in_an_old_fight_is_said_to_be_left(fights):
    new(fights / "2.toml", do=["wound rook 1"])
    cli("do", fights / "1.toml", "wound vex 2")
    assert 'changed in "Crossfire" after they had left it' in new(fights / "3.toml")


def test_a_fork_is_refused_until_one_end_is_chosen_and_is_then_settled(fights):
    new(fights / "2a.toml", do=["wound rook 1"])
    new(fights / "2b.toml", "--crew", fights / "1.toml", do=["wound rook 2"])
    refused = cli("new", fights / "3.toml", "--campaign", "Docks")
    assert (refused.status, "2a.toml" in refused.err, "2b.toml" in refused.err) == (1, True, True)
    new(fights / "3.toml", "--crew", fights / "2a.toml", do=["wound vex 1"])
    assert next_crew(fights) == {"Rook": 4, "Vex": 1, "Mako": 0, "Stitch": 0}


async def test_on_the_screen_a_fork_is_asked_about(fights):
    new(fights / "2a.toml", do=["wound rook 1"])
    new(fights / "2b.toml", "--crew", fights / "1.toml", do=["wound rook 2"])
    async with showing(start_view, (100, 30)) as screen:
        await screen.type("c")
        assert "Docks was played on in 2 ways. Which one counts?" in screen
        await screen.type("2a<enter><enter>")
        assert screen["Rook"].wounds == 4


def test_a_copy_that_was_played_on_takes_the_place_of_the_one_that_was_not(fights):
    cli("do", fights / "1.toml", f"save-as {fights / 'later.toml'}", "wound rook 2")
    assert next_crew(fights)["Rook"] == 5
    cli("do", fights / "1.toml", "wound rook 9")
    assert "played on in 2 ways" in cli("new", fights / "x.toml", "--campaign", "Docks").err


@pytest.mark.parametrize("added", ["van", "guard"])
def test_what_is_added_to_the_crew_in_prep_is_not_the_crew(fights, added):
    cli("new", fights / "prep.toml", "--rules", "cyberpunk")
    cli("do", fights / "prep.toml", "set fight campaign Docks", f"add {added} side=crew")
    assert next_crew(fights) == {"Rook": 3, "Vex": 0, "Mako": 0, "Stitch": 0}


async def test_prep_that_was_only_looked_at_resumes_with_the_crew_as_they_are_now(fights, tmp_path):
    prep = write(tmp_path / "lab.toml", GUARDS)
    async with showing(lambda stack: start_view(stack, prep)) as screen:
        await screen.command("place rook 5")
    new(fights / "2.toml", do=["init", "wound rook 4", "set vex dead yes"])
    async with showing(lambda stack: start_view(stack, prep)) as screen:
        await screen.type("<enter>")
        assert [who.name for who in screen.fight.encounter.combatants] == ["Rook", "Mako", "Stitch", "Guard", "Van"]
        assert (screen["Rook"].wounds, screen["Rook"].position, screen["Van"].driver) == (7, 5, screen["Guard"].id)
        await screen.command("wound rook 1")
    assert next_crew(fights) == {"Rook": 8, "Mako": 0, "Stitch": 0}


def test_a_rest_between_fights_and_a_changed_setting_count_before_the_next_is_played(fights):
    new(fights / "2.toml", "--recover", "heal")
    new(fights / "3.toml", do=["set fight boxcars plain"])
    new(fights / "4.toml")
    fight = Fight.open(fights / "4.toml", read_only=True).encounter
    assert (named(fight, "Rook").wounds, fight.settings.boxcars) == (0, "plain")


def test_someone_removed_for_an_evening_is_back_as_they_were_unless_they_retired(fights):
    uid = shown(fights / "1.toml")["combatants"][4]["uid"]
    new(fights / "2.toml", do=["init", "wound rook 1", "remove rook", "remove vex retire=yes"])
    assert "Rook was absent, and is back" in new(fights / "3.toml")
    assert crew(fights / "3.toml") == {"Mako": 0, "Stitch": 0, "Rook": 4}
    assert shown(fights / "3.toml")["combatants"][2]["uid"] == uid
    cli("do", fights / "2.toml", "add rook")
    assert (crew(fights / "2.toml")["Rook"], shown(fights / "2.toml")["absent"]) == (4, [])


def test_the_preps_own_settings_come_first_and_its_other_sheet_is_named_or_taken(fights, tmp_path):
    text = CREW.replace('"players"', '"app"').replace("ref = 9", "ref = 10", 1)
    prep = write(tmp_path / "later.toml", text)
    assert "Not taken from the prep, since Rook comes as last played. It would have changed Rook stats ref" in new(
        fights / "2.toml", "--from", prep
    )
    new(fights / "3.toml", "--from", prep, "--update")
    fight = Fight.open(fights / "3.toml", read_only=True).encounter
    assert (fight.settings.dice, named(fight, "Rook").stats["ref"], named(fight, "Rook").wounds) == ("app", 10, 3)


async def test_an_old_campaign_stays_on_the_start_screen(fights):
    os.utime(fights / "1.toml", (1, 1))
    for number in range(42):
        cli("new", fights / f"one-shot-{number}.toml", "--rules", "cyberpunk")
    async with showing(start_view, (100, 80)) as screen:
        assert ("Campaign: Docks" in screen, "▸ 2 more" in screen) == (True, True)


def test_none_takes_a_fight_out_of_its_campaign(fights):
    cli("do", fights / "1.toml", "set fight campaign none")
    assert Fight.open(fights / "1.toml", read_only=True).encounter.campaign == ""


def test_another_copys_history_is_noticed_and_kept_for_restoring(fights, tmp_path):
    copy = shutil.copytree(fights, tmp_path / "copy") / "1.toml"
    cli("do", copy, "wound vex 5", "note same")
    cli("do", fights / "1.toml", "wound mako 2", "note same")
    shutil.copy(history_path(copy), fights)
    assert "belongs to another copy" in cli("show", fights / "1.toml").err
    assert "firefight restore" in cli("do", fights / "1.toml", "wound mako 1", "undo").err
    cli("restore", fights / "1-other-copy.toml")
    assert (crew(fights / "1.toml")["Mako"], crew(fights / "1-other-copy.toml")["Vex"]) == (2, 5)


def test_a_snapshot_that_is_behind_its_history_says_so(fights):
    stale = (fights / "1.toml").read_bytes()
    cli("do", fights / "1.toml", "wound vex 1", "wound vex 1")
    (fights / "1.toml").write_bytes(stale)
    assert "its history goes on to step 4. Use redo" in cli("do", fights / "1.toml", "redo", "redo").err
    assert crew(fights / "1.toml")["Vex"] == 2


async def test_prep_with_no_crew_is_shown_to_no_player_until_they_are_brought_in(fights):
    cli("new", fights / "lab.toml", "--rules", "cyberpunk")
    cli("do", fights / "lab.toml", "set fight campaign Docks", 'set fight name "Secret lab"', "add sniper")
    async with shared(Fight.open(fights / "1.toml")) as (screen, table):
        rook, watch = await table.take("Rook"), Watch(screen.app.stack, Fight.open(fights / "1.toml", read_only=True))
        await screen.type("Q<down><enter>")
        assert screen.fight.encounter.name == "Secret lab"
        for _ in range(5):
            watch.poll()
        assert ((await rook.view())["name"], watch.fight.encounter.name) == (None, "Crossfire")
        await screen.type("Q<down>c<enter>")
        assert [one["name"] for one in (await rook.view())["combatants"]][::4] == ["Rook", "Sniper"]


def test_a_title_that_is_only_the_files_name_is_kept_from_the_players(tmp_path):
    path = tmp_path / "the-fixer-did-it.toml"
    cli("new", path, "--rules", "cyberpunk")
    assert "fixer" not in cli("show", path, "--players").out + cli("log", path, "--players", "--markdown").out
    cli("do", path, "set fight name Rooftop")
    assert shown(path, "--players")["name"] == "Rooftop"


def test_a_campaign_of_format_1_keeps_its_order_when_copied_and_edited_and_goes_on_with_todays_defaults(home):
    fights = shutil.copytree(FORMAT_1, home / "fights")
    os.utime(fights / "second.toml", (1, 1))
    cli("do", fights / "first.toml", "note an afterthought")
    assert next_crew(fights) == {"Sam": 4}
    new(fights / "third.toml", do=["wound sam 1"])
    old, today = (Fight.open(fights / name, read_only=True).encounter for name in ("second.toml", "third.toml"))
    assert (old.settings.scatter, today.settings.scatter, today.settings.knockdown) == (False, True, True)
    assert (next_crew(fights), shown(fights / "second.toml", "--players")["name"]) == ({"Sam": 5}, "Docks")


@pytest.mark.parametrize(("counts", "wounds"), [("1.toml", 1), ("trial.toml", 9)])
def test_playing_on_in_a_fight_that_has_a_sequel_is_a_fork(fights, counts, wounds):
    new(fights / "trial.toml", do=["init", "wound rook 6"])
    cli("do", fights / "1.toml", "next", "heal rook 2")
    assert "played on in 2 ways" in cli("new", fights / "2.toml", "--campaign", "Docks").err
    new(fights / "2.toml", "--crew", fights / counts)
    assert next_crew(fights)["Rook"] == wounds
    cli("do", fights / "2.toml", "init", "wound rook 1")
    assert next_crew(fights)["Rook"] == wounds + 1


GETAWAY = ("add van side=crew", "add guard", "wound guard 6", "surrender guard", "carry vex guard", "drive rook van")


def test_going_straight_on_the_crew_keeps_its_seats_and_its_captive(fights):
    assert cli("do", fights / "1.toml", *GETAWAY, "get-in vex van").status == 0
    new(fights / "2.toml")
    with Fight.open(fights / "2.toml") as fight:
        rook, van, guard = (named(fight.encounter, name) for name in ("Rook", "Van", "Guard"))
    assert (van.driver, rook.aboard, guard.aboard) == (rook.id, van.id, van.id)
    assert (guard.wounds, guard.left, guard.crew) == (6, "surrendered", False)


def test_a_hostage_is_still_held_in_the_next_fight(fights):
    assert cli("do", fights / "1.toml", "add guard", "carry rook guard").status == 0
    new(fights / "2.toml", do=["init"])
    with Fight.open(fights / "2.toml") as fight:
        assert hostage_of(fight.encounter, named(fight.encounter, "Rook")).name == "Guard"


def test_into_prep_the_crew_comes_on_foot_and_is_told_of_its_captive(fights, tmp_path):
    assert cli("do", fights / "1.toml", *GETAWAY).status == 0
    said = new(
        fights / "2.toml",
        "--from",
        write(tmp_path / "lab.toml", GUARDS.partition('\n[[combatant]]\ntemplate = "Van"')[0]),
    )
    assert "Guard, the crew's captive, stays behind" in said
    with Fight.open(fights / "2.toml") as fight:
        assert not any(who.aboard or who.carrying for who in fight.encounter.combatants)


@pytest.mark.parametrize("into_prep", [False, True])
def test_a_rigger_keeps_their_drone(tmp_path, into_prep):
    cli("new", first := tmp_path / "1.toml", "--rules", "shadowrun")
    assert (
        cli("do", first, "add Torque side=crew body=4 reaction=5", "add hover side=crew", "drive torque hover").status
        == 0
    )
    flags = (
        ["--from", write(tmp_path / "p.toml", 'rules = "shadowrun"\n[[combatant]]\ntemplate = "Guard"\n')]
        if into_prep
        else []
    )
    assert cli("new", tmp_path / "2.toml", "--crew", first, *flags).status == 0
    with Fight.open(tmp_path / "2.toml") as fight:
        assert named(fight.encounter, "Hover drone").driver == named(fight.encounter, "Torque").id


async def test_downtime_on_the_way_is_the_first_step_of_the_next_fight_and_tells_of_the_crew_alone(fights):
    cli("do", fights / "1.toml", "add guard", "wound guard 30")
    async with showing(start_view) as screen:
        await screen.type("cd2 care=first-aid<enter>")
        assert ("Rook heals 1" in screen, "Guard" in screen) == (True, False)
        await screen.type("<enter>")
    log = cli("log", fights / "fight-2.toml").out
    assert ("Time passes: 2 days" in log, "Rook heals 1" in log, "Guard" in log) == (True, True, False)


async def test_downtime_on_the_way_takes_the_rolls_that_failed_tests_allow(home):
    (home / "fights").mkdir(parents=True)
    new(home / "fights" / "1.toml", "--rules", "shadowrun", do=["add Ash side=crew body=4 reaction=4", "wound ash 6"])
    async with showing(start_view) as screen:
        await screen.type("cd7 care=doctor<enter><enter>")
    assert "rolls [" in cli("log", home / "fights" / "fight-2.toml").out
