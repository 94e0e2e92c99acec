import pytest

from firefight.rules import Refusal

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


@pytest.mark.parametrize("harm", ["wound dog 13", "set dog stunned yes"])
def test_ice_has_no_body_and_so_owes_no_saves(run, harm):
    table = guarded(run, rating=20)
    assert "save" not in table.do(harm, "init vex=1 dog=9")
    assert table.json["acting"] == "Dog"
