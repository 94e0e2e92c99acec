"""`firefight simulate`, and the keys for tactics and simulation."""

import asyncio
import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import time

import pytest

from firefight.app.simulation.figures import Chance
from support.fights import ALLEY, INIT, cli, saved, start, write
from support.screen import playing
from support.sharing import CREW
from support.terminal import Terminal


def simulated(path, *flags):
    ran = cli("simulate", path, "--json", *flags)
    assert (ran.status, ran.err) == (0, "")
    return json.loads(ran.out)


def test_the_same_seed_gives_the_same_for_any_jobs_and_nothing_changes(tmp_path):
    path = saved(tmp_path, INIT, 'set "ganger 3" dead yes')
    files = {file: file.read_bytes() for file in tmp_path.glob("*.toml")}
    one, three, other = (
        simulated(path, "--fights", 90, "--seed", seed, "--jobs", jobs) for seed, jobs in ((7, 1), (7, 3), (8, 3))
    )
    assert one == three
    assert one["combatants"] != other["combatants"]
    assert (one["fights"], sum(one["wins"].values()) + one["undecided"]) == (90, pytest.approx(1))
    assert one["combatants"][0]["down"] == one["wins"]["opposition"]
    assert one["combatants"][3] == {
        "name": "Ganger 3",
        "side": "opposition",
        "harm": 0,
        "down": 1,
        "dead": 1,
        "fled": 0,
    }
    assert files == {file: file.read_bytes() for file in tmp_path.glob("*.toml")}
    assert multiprocessing.active_children() == []


def test_prep_is_played_out_as_text_that_says_what_is_left_out(tmp_path):
    prep = write(tmp_path / "prep.toml", ALLEY.replace("count = 3", 'count = 3\nflees = "hurt"'))
    text = cli("simulate", prep, "--fights", 40, "--seed", 1).out
    assert text.startswith("The crew wins ")
    assert "Left out: a decker's run with no plan, talk, cleverness" in " ".join(text.split())
    assert max(map(len, text.splitlines())) < 80
    assert simulated(prep, "--fights", 40, "--seed", 1)["combatants"][1]["fled"] > 0


def test_one_side_alone_is_refused(tmp_path):
    assert "Only crew has anyone standing" in cli("simulate", saved(tmp_path, "remove ganger")).err


@pytest.mark.parametrize(
    ("times", "out_of", "low", "high", "shown"),
    [(50, 100, 0.4038, 0.5962, "50% ±10"), (0, 100, 0, 0.037, "0% ±4"), (1, 1000, 0.0002, 0.0056, "<1% ±1")],
)
def test_margins_are_wilsons(times, out_of, low, high, shown):
    chance = Chance.of(times, out_of)
    assert (chance.low, chance.high) == pytest.approx((low, high), abs=1e-4)
    assert str(chance).strip() == shown


def children_of(pid):
    listed = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,stat="], capture_output=True, text=True, check=True).stdout
    return {
        int(row[0]) for row in map(str.split, listed.splitlines()) if (pid in (None, int(row[1]))) and row[2][0] != "Z"
    }


@pytest.mark.parametrize("ending", ["ctrl+c", "ctrl+c at once", "kill"])
def test_it_shows_progress_and_leaves_no_workers_behind(tmp_path, ending):
    command = [sys.executable, "-m", "firefight.app", "simulate", saved(tmp_path), "--fights", 10**6, "--jobs", 2]
    with Terminal(command) as terminal:
        terminal.wait_for("/1000000")
        while len(workers := children_of(terminal.child.pid)) < 2 or (
            ending != "ctrl+c at once" and " 0/" in terminal.text
        ):
            terminal.settle(0.01)
        if ending == "kill":
            os.kill(terminal.child.pid, signal.SIGKILL)
        else:
            terminal.send("\x03")
            assert terminal.wait_for_exit() == 1
            assert "Stopped. Nothing has changed." in terminal.text
            assert b"Traceback" not in terminal.raw
        deadline = time.monotonic() + 30
        while workers & children_of(None):
            assert time.monotonic() < deadline
            time.sleep(0.05)


async def until(screen, holds):
    async with asyncio.timeout(60):
        while not holds():
            await screen.pilot.pause(0.05)


async def test_on_screen_the_figures_sharpen_and_one_more_mook_shows_before_and_after(tmp_path, monkeypatch):
    monkeypatch.setattr("firefight.app.screen.fight.simulation.FIGHTS", 240)
    async with playing(start(tmp_path, INIT)) as screen:
        before = screen.fight.encounter
        await screen.type("%")
        await until(screen, lambda: " 240 fights ─" in screen.text)
        wins = next(line for line in screen.lines if "crew wins  " in line).split()[-2]
        assert "Left out: a decker's run" in screen
        await screen.type("+++<down>-")
        await until(screen, lambda: " 240 fights ─" in screen.text)
        assert "if + Ganger + Ganger + Ganger - Ganger 1" in screen
        was, now = re.findall(r"(\d+%) ±", next(line for line in screen.lines if "crew wins  " in line))
        assert (was, int(now[:-1]) < int(wins[:-1])) == (wins, True)
        await screen.type("<backspace>")
        assert "→" not in screen
        await screen.type("+<escape>")
        assert "a attack" in screen
        await screen.app.workers.wait_for_complete()
        assert (screen.fight.encounter is before, multiprocessing.active_children()) == (True, [])


async def test_eight_mooks_take_their_turns_in_two_keys_as_one_step(tmp_path):
    text = CREW.replace("count = 4", "count = 8").replace('settings = { dice = "players" }', "")
    async with playing(start(tmp_path, "init ganger=10 rook=9 vex=8 mako=7 stitch=6", text=text), (100, 40)) as screen:
        before = screen.fight.encounter
        await screen.type("t")
        assert "Ganger 1 and Ganger 5: attacks" in screen
        assert "spreading the fire: Pistol" in screen
        await screen.type("<enter>r")
        assert [screen[f"Ganger {n}"].weapons[0].shots_left for n in range(1, 9)] == [11] * 8
        assert all(f"Ganger {n} > " in screen for n in range(1, 9))
        assert screen.fight.encounter.acting == screen["Rook"].id
        await screen.command("amend 2 who='ganger 1' onward=no")
        await screen.type("<enter>")
        assert screen["Ganger 2"].weapons[0].shots_left == 12
        await screen.type("uu")
        assert screen.fight.encounter == before


async def test_a_turn_by_tactics_asks_for_real_dice(tmp_path):
    async with playing(
        start(tmp_path, "init ganger=10 rook=1", "set fight dice table", "set rook defense aware")
    ) as screen:
        await screen.type("t<enter>")
        assert "Ganger 1 attack: 2d6" in screen
        await screen.type("11<enter>11<enter>")
        assert "Ganger 3 attack: 2d6" in screen
        await screen.type("<escape>")
        assert screen["Ganger 1"].weapons[0].shots_left == 12
