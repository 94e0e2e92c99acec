"""A campaign's crew, settings and seats go on from fight to fight, and so do the players' screens."""

import json
import os

import pytest

from firefight.app.screen.gm import start_view
from firefight.app.screen.players import Watch
from firefight.saves.store.fight import Fight
from support.fights import ALLEY, OFFICE, cli, named, saved, start, write
from support.playtest import Playtest
from support.screen import playing, showing
from support.sharing import CREW, shared

GANG = ALLEY[: ALLEY.index("[[combatant]]")] + ALLEY[ALLEY.index('[[combatant]]\nname = "Ganger"') :]


def made(path, *flags):
    ran = cli("new", path, *flags)
    assert ran.status == 0, ran.err
    return Fight.open(path, read_only=True).encounter


def test_the_next_fight_starts_as_the_one_played_last_left_things(tmp_path):
    gang = write(tmp_path / "gang.toml", GANG)
    assert (
        made(tmp_path / "1.toml", "--from", write(tmp_path / "alley.toml", ALLEY), "--campaign", "Night City").campaign
        == "Night City"
    )
    made(tmp_path / "spare.toml", "--campaign", "night city")
    os.utime(tmp_path / "spare.toml", (0, 0))
    cli(
        "do",
        tmp_path / "1.toml",
        "wound rook 3",
        "set rook shots 4",
        "set fight dice players",
        "set fight boxcars plain",
    )
    second = made(tmp_path / "2.toml", "--from", gang, "--campaign", " NIGHT  city", "--recover", "reload")
    rook = named(second, "Rook")
    assert (second.campaign, second.settings.dice, second.settings.boxcars) == ("Night City", "players", "plain")
    assert (rook.wounds, rook.weapons[0].shots_left, len(second.combatants)) == (3, 30, 4)


def test_prep_may_name_its_campaign_and_a_crew_alone_keeps_who_rolls(tmp_path):
    first = saved(tmp_path, "wound rook 3", "set fight dice players", "set fight boxcars plain")
    alone = made(tmp_path / "2.toml", "--from", write(tmp_path / "gang.toml", GANG), "--crew", first)
    assert (alone.campaign, alone.settings.dice, alone.settings.boxcars) == ("", "players", "kill-npcs")
    cli("do", first, "set fight campaign Docks")
    assert (
        named(
            made(tmp_path / "3.toml", "--from", write(tmp_path / "own.toml", f'campaign = "docks"\n{GANG}')), "Rook"
        ).wounds
        == 3
    )


def test_a_campaign_that_is_unknown_or_of_another_game_is_refused(tmp_path):
    made(tmp_path / "1.toml", "--rules", "cyberpunk", "--campaign", "Docks")
    assert made(tmp_path / "2.toml", "--campaign", "Docks").combatants == ()
    assert (
        'There is no campaign "Dokcs" yet. Did you mean Docks?'
        in cli("new", tmp_path / "x.toml", "--campaign", "Dokcs").err
    )
    assert (
        "That crew plays Cyberpunk"
        in cli("new", tmp_path / "x.toml", "--rules", "shadowrun", "--campaign", "Docks").err
    )


async def test_three_keys_start_the_next_fight_and_the_phones_and_the_players_screen_follow(tmp_path):
    async with shared(start(tmp_path, "set fight campaign Docks", "wound rook 3", text=CREW)) as (screen, table):
        rook = await table.take("Rook")
        watch = Watch(screen.app.stack, Fight.open(screen.fight.path, read_only=True))
        await screen.type("Qc<enter>")
        fight = screen.fight.encounter
        assert (fight.name, fight.campaign, fight.settings.dice, screen["Rook"].wounds) == (
            "Fight 2",
            "Docks",
            "players",
            3,
        )
        assert (await rook.view())["name"] == "Fight 2"
        assert any(watch.poll() for _ in range(5))
        assert watch.fight.path == screen.fight.path
        cli("new", tmp_path / "other.toml", "--from", tmp_path / "prep.toml", "--campaign", "Another table")
        assert not any(watch.poll() for _ in range(5))
    async with shared(Fight.open(tmp_path / "other.toml")) as (_, theirs):
        assert (await theirs.view())["seats"][0] == {"name": "Rook", "taken": False}


async def test_the_start_screen_groups_fights_by_campaign_and_folds_the_earlier_ones(tmp_path):
    for number in (1, 2, 3):
        made(tmp_path / f"dock{number}.toml", "--rules", "cyberpunk", "--campaign", "Docks")
        cli("do", tmp_path / f"dock{number}.toml", *["add guard side=crew"][number - 1 :], "init")
        os.utime(tmp_path / f"dock{number}.toml", (number, number))
    for folder in "ab":
        async with playing(start(tmp_path / folder, text=OFFICE)):
            pass
    async with showing(start_view, (80, 40)) as screen:
        assert (screen.text.count("Office"), "dock3" in screen, "dock2" in screen) == (1, True, False)
        assert (
            screen.words.index("▸ 1 earlier")
            < screen.words.index("Campaign: Docks")
            < screen.words.index("▸ 2 earlier")
        )
        await screen.type("<down><down><down><enter><enter>")
        assert screen.fight.encounter.name == "dock2"


async def test_time_may_pass_between_two_fights(tmp_path):
    async with playing(start(tmp_path, "wound rook 6")) as screen:
        await screen.type("QcnDocks<enter>d2 care=medical<enter>")
        assert "Everyone is fit in 4 more days" in screen
        await screen.type("<enter>")
        assert (screen["Rook"].wounds, screen.fight.encounter.campaign) == (4, "Docks")


def patients(*wounds):
    sheet = {
        "side": "crew",
        "stats": {"ref": 5, "body": 5, "luck": 4},
        "weapons": [{"name": "Gun", "damage": "1d6", "shots": 6}],
    }
    return Playtest(
        "cyberpunk", *({**sheet, "name": name, "wounds": n} for name, n in zip(("Ann", "Bo"), wounds, strict=False))
    )


@pytest.mark.parametrize(
    ("wounds", "command", "said"),
    [
        ((3, 6), "downtime 2 care=first-aid", "Everyone is fit in 10 more days: Ann 4, Bo 10"),  # half a box a day
        ((3, 0), "downtime 3 care=medical-tech", "Everyone is fit"),
        ((3, 0), "downtime 3", "Ann will not get fit without better care"),
    ],
)
def test_downtime_says_when_everyone_will_be_fit(wounds, command, said):
    assert patients(*wounds).do(command).splitlines()[-1] == said


def test_in_shadowrun_the_forecast_comes_true_and_uses_none_of_the_fights_dice():
    runner = {
        "name": "Ann",
        "side": "crew",
        "stats": {"body": 6, "quickness": 3, "intelligence": 3, "willpower": 3},
        "wounds": 6,
    }
    fight = Playtest("shadowrun", runner)
    days = int(fight.do("downtime 1 care=doctor").splitlines()[-1].removeprefix("Everyone is fit in ").split()[0])
    fight.do(f"downtime {days - 1} care=doctor")
    assert fight["Ann"].wounds
    fight.do("downtime 1 care=doctor")
    assert (fight["Ann"].wounds, fight.encounter.rolls) == (0, 0)


def test_luck_karma_ammunition_and_repairs_are_offered_with_downtime():
    fight = patients(0)
    fight.do("set ann shots 1", "set ann luck 1")
    assert "Still to see to: recover=reload,luck" in fight.do("downtime 1")
    assert "Still to see to: recover=reload" in fight.do("downtime 1 recover=luck")
    assert "Still" not in fight.do("downtime 1 recover=all")
    assert (fight["Ann"].luck, fight["Ann"].weapons[0].shots_left) == (4, 6)
    stats = {"body": 3, "quickness": 3, "intelligence": 3, "willpower": 3}
    run = Playtest("shadowrun", {"name": "Ann", "side": "crew", "stats": stats, "karma": 1, "karma_lent": 2})
    run.do("downtime 1 recover=karma")
    assert run["Ann"].karma == 3


def test_the_dead_stay_dead_though_later_prep_lists_them_and_prep_is_simulated_with_the_campaigns_crew(tmp_path):
    prep = write(tmp_path / "own.toml", f'campaign = "Docks"\n{CREW}')
    made(tmp_path / "1.toml", "--from", prep)
    cli("do", tmp_path / "1.toml", "set vex dead yes")
    os.utime(tmp_path / "1.toml", (0, 0))
    made(tmp_path / "2.toml", "--campaign", "Docks")
    assert 'The crew comes from "Crossfire".' in cli("show", prep).err
    played = json.loads(cli("simulate", prep, "--fights", 1, "--json").out)
    assert [one["name"] for one in played["combatants"] if one["side"] == "crew"] == ["Rook", "Mako", "Stitch"]


@pytest.mark.parametrize(("dead", "said"), [(["ann"], "Everyone left is fit"), (["ann", "bo"], "Time passes: 1 day")])
def test_the_dead_are_not_called_fit(dead, said):
    assert patients(0, 0).do(*(f"set {name} dead yes" for name in dead), "downtime 1").splitlines()[-1] == said
