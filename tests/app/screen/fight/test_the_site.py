"""The site on the screen: strips, timers, the run console, the editor and what-ifs."""

import json

import pytest

from firefight.saves.prep import prep_files
from support.fights import cli, play, start
from support.screen import playing

TOWER = prep_files.example("tower").read_text("utf-8")
LABORATORY = prep_files.example("laboratory").read_text("utf-8")


@pytest.mark.parametrize("keys", ["h2<enter>", "hfr<down><enter>"])
async def test_a_door_is_hacked_open_in_at_most_five_keys(tmp_path, keys):
    async with playing(start(tmp_path, "set vex int 40", "init vex=40", text=TOWER)) as screen:
        assert "Front door locked" in screen
        await screen.type(keys)
        assert "Front door open" in screen
        assert screen.pressed <= 5


async def test_timers_are_on_the_timeline_and_the_unplaced_are_pointed_out(tmp_path):
    async with playing(start(tmp_path, "init", "timer the van leaves rounds=3", "add ganger", text=TOWER)) as screen:
        assert "in 3 rounds the van leaves" in screen
        assert "Not placed: Ganger" in screen


async def test_the_console_is_one_key_away_and_has_its_own_room_in_a_wide_terminal(tmp_path):
    ladder = ("The lab seals", "Heavy backup arrives", "spoof 4", "Trial data stored", "a task fires it")
    async with playing(start(tmp_path, "init", "set biolab tally 5", text=LABORATORY)) as screen:
        assert "Heavy backup" not in screen
        await screen.type("=")
        assert [text for text in (*ladder, "Probe") if text not in screen] == []
        await screen.type("<escape>")
        await screen.resize(180, 50)
        assert [text for text in ladder if text not in screen] == []


async def test_a_site_is_edited_in_any_order(tmp_path):
    async with playing(start(tmp_path)) as screen:
        await screen.type("enew dev<enter>Hatch<enter><enter><down>lobby, roof<enter><ctrl+s>")
        assert 'There is no zone "roof"' in screen
        for zone in ("Lobby", "Roof"):
            await screen.type(f"enew zone<enter>{zone}<enter><ctrl+s>")
        assert screen.fight.encounter.device("Hatch").between == ("Lobby", "Roof")
        await screen.type("ewhere<enter><enter>")
        assert screen["Rook"].zone == "Lobby"
        assert "Hatch closed" in screen


async def test_an_event_is_tried_later_and_kept(tmp_path):
    async with playing(start(tmp_path, text=TOWER), (100, 40)) as screen:
        await screen.type("%<up>+k")
        assert [event.at for event in screen.fight.encounter.systems[0].events] == [1, 2, 3, 4, 6, 9]
        assert "Kept the what-if: event 8 at 9" in screen


def test_simulate_reports_the_run_and_names_reserves_that_nothing_calls(tmp_path):
    with start(tmp_path, "add sniper reserve=yes", text=TOWER) as fight:
        play(fight, "init")
    found = json.loads(cli("simulate", fight.path, "--fights", 12, "--jobs", 1, "--json").out)
    assert [*found["run"]] == ["finished", "alarm", "dumped", "tally"]
    assert "Nothing calls in Sniper," in found["left_out"]
