import re
from pathlib import Path

import pytest

from firefight.rules import Refusal
from support.playtest import Playtest

SLIP = "hack vex annex @hack=4,1"
SYSOP = {
    "name": "Sysop",
    "stats": {"int": 8, "ref": 5, "body": 5},
    "skills": {"interface": 3, "hacking": 1},
    "deck": {"rating": 2},
    "wounds": 9,
}


def guarded(run, **ice):
    table = run(events=[{"at": 1, "ice": "Dog"}], annex={"ice": [{"name": "Dog", "rating": 4, **ice}]})
    table.do(SLIP)
    return table


def tally(table):
    return table.shown("Annex")["tally"]


def test_a_task_is_one_roll_and_jacks_the_decker_in(run):
    table = run(annex={"modifier": -2}, vex={"wounds": 9})
    log = table.do("hack vex annex open the doors program=sleaze @hack=3,2")
    assert log.startswith("Vex > Annex, open the doors: SUCCESS")
    assert "INT 9 - pain 4 + Interface 2 + Hacking 1 + deck 1 + sleaze 3 - line 2 + [3 2] = 15" in log
    assert table.shown("Vex")["jacked_in"] == "Annex"


@pytest.mark.parametrize(
    ("stance", "defense"),
    [("unaware", "INT 9"), ("aware", "INT 9 + skill 4 = 13"), ("active", "INT 9 + skill 4 + bonus 1 + [2 3] = 19")],
)
def test_a_system_defends_by_its_stance(run, stance, defense):
    assert f"vs {defense}: {stance}" in run(annex={"stance": stance}).do("hack vex annex @hack=3,2 @system=2,3")


@pytest.mark.parametrize(
    ("stance", "defense"),
    [
        ("unaware", "INT 8"),
        ("aware", "INT 8 + Interface 3 + Hacking 1 = 12"),
        ("active", "INT 8 - pain 4 + Interface 3 + Hacking 1 + deck 2 + [2 3] = 15"),
    ],
)
def test_a_rival_decker_has_bonuses_and_modifiers_only_when_active(run, stance, defense):
    assert f"vs {defense}: {stance}" in run(SYSOP).do(f"hack vex sysop stance={stance} @hack=3,2 @defense=2,3")


@pytest.mark.parametrize(
    ("faces", "per_roll", "per_die"),
    [("3,2", 0, 0), ("4,1", 1, 1), ("1,1", 1, 2), ("6,2,1", 0, 1), ("6,1,1", 1, 2), ("6,6,1,1", 1, 2)],
)
def test_ones_raise_the_tally(run, faces, per_roll, per_die):
    for setting, expected in (("per-roll", per_roll), ("per-die", per_die)):
        table = run(tally=setting)
        table.do(f"hack vex annex mod=-30 @hack={faces}")
        assert tally(table) == expected


def test_a_success_raises_it_too_and_deckers_share_it(run):
    table = run(SYSOP)
    assert "SUCCESS, mishap" in table.do(SLIP)
    table.do("hack sysop annex @hack=1,2")
    assert tally(table) == 2


def test_the_systems_own_ones_do_not_count(run):
    table = run(annex={"stance": "active"})
    table.do("hack vex annex @hack=3,2 @system=1,1")
    assert tally(table) == 0


def test_an_event_fires_after_the_roll_that_set_it_off(run):
    table = run(events=[{"at": 1, "stance": "active"}])
    assert "vs INT 9: unaware" in table.do(SLIP)
    assert table.shown("Annex")["stance"] == "active"


def test_a_deckers_initiative_is_ref_and_deck_speed_and_ices_is_the_systems_int(run):
    log = guarded(run).do("init @init=4,2")
    assert "Vex: REF 7 + deck 3 + [4] = 14" in log
    assert "Dog: INT 9 + [2] = 11" in log


def test_a_hit_on_ice_takes_a_d6_from_its_rating_until_it_is_gone(run):
    table = guarded(run)
    assert "[3] vs rating 4: rating 1 left" in table.do("hack vex dog @hack=3,2 @damage=3")
    log = table.do("attack vex dog @hack=3,2 @damage=5")
    assert "vs INT 9 + rating 1 = 10" in log
    assert "CRASHED" in log
    assert table["Dog"].dead


def test_other_tasks_against_ice_do_it_no_harm(run):
    table = guarded(run)
    table.do("hack vex dog hide @hack=5,5")
    assert table["Dog"].wounds == 0


def test_black_ice_marks_the_deckers_own_boxes_through_any_armor(run):
    table = guarded(run, damage="2d10")
    table.do("set vex sp 50")
    assert "INT 9 + rating 4 + [3 2] = 18 vs INT 9 + Interface 2" in table.do("attack dog vex @attack=3,2 @damage=4,5")
    assert table["Vex"].wounds == 7


def test_a_hit_by_ice_can_trace_report_and_dump(run):
    table = guarded(run, trace=3, tally=2)
    table.do("attack dog vex @attack=3,2")
    assert (table.shown("Annex")["trace"], tally(table), table["Vex"].wounds) == (3, 3, 0)
    table = guarded(run, dump=True)
    table.do("attack dog vex @attack=3,2")
    assert table["Vex"].jacked_in is None


def test_a_decker_may_defend_actively_with_luck_and_a_one_there_raises_the_tally(run):
    table = guarded(run)
    log = table.do("attack dog vex defense=active defense-luck=2 defense-mod=1 @attack=3,2 @defense=4,1")
    assert "+ deck 1 + GM 1 + Luck 2 + [4 1] = 21: active" in log
    assert tally(table) == 2


@pytest.mark.parametrize(
    "line", ["damage watchdog 5", "hack watchdog annex", "attack watchdog sysop", "attack thug watchdog"]
)
def test_ice_and_the_street_cannot_touch_each_other(run, line):
    table = run(SYSOP, {"name": "Thug", "stats": {"ref": 5, "body": 5}}, events=[{"at": 1, "ice": "Watchdog"}])
    with pytest.raises(Refusal, match="ICE"):
        table.do(SLIP, line)


def test_a_hack_that_would_wake_idle_ice_still_has_odds(run):
    table = guarded(run)
    table.do("jack-out vex", "init")
    assert table.odds("hack vex annex")["success"] == pytest.approx(35 / 36)


@pytest.mark.parametrize(
    ("words", "name", "rating"), [("clinic", "Clinic", 6), ("12", "System", 12), ("Lab int=4", "Lab", 4)]
)
def test_a_system_is_added_by_name_or_by_int(run, words, name, rating):
    table = run()
    table.do(f"system {words}", f"set {name} tally 9")
    added = table.encounter.systems[-1]
    assert (added.name, added.int, added.stance) == (name, rating, "active")


def test_the_manual_gives_the_rolls_that_each_shipped_system_takes_to_raise_the_alarm(run):
    manual = (Path(__file__).parents[3] / "docs" / "cyberpunk.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| ([\w ]+) \| (\d+) \| (\d+) \| (\d+\.\d) \|$", manual, re.MULTILINE)
    shipped = run().library("system").values()
    assert [row[0] for row in rows] == [system["name"] for system in shipped]
    for name, intelligence, alarm, rolls in rows:
        table = Playtest("cyberpunk", {"name": "Vex", "stats": {"int": 9, "ref": 7, "body": 5}}, systems=[name])
        assert table.encounter.systems[0].int == int(intelligence)
        slips, expected = 0, {50: 0, -50: 0}
        while table.shown(name)["stance"] != "active":
            for mod in expected:  # a decker who never needs a reroll, and one who takes them all
                expected[mod] += 1 / table.odds(f'hack vex "{name}" mod={mod}')["tally"]
            table.do(f'hack vex "{name}" @hack=4,1')
            slips += 1
        assert slips == int(alarm)
        assert {f"{average:.1f}" for average in expected.values()} == {rolls}
