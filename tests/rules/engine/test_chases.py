"""Vehicles that move as the round ends, and chases."""

import pytest

from firefight.rules import Refusal
from firefight.rules.engine.chases import pursuits
from firefight.rules.tactics.playout import play_many
from support.playtest import Playtest

ALL = pytest.mark.parametrize("rules", ["cyberpunk", "cyberpunk-2020", "shadowrun"])


def a_chase(rules, ours=80, theirs=70, gap=50, **car):
    """The crew's Car is ahead of the gang's Wagon. Both are vans."""
    skills = {"skills": {"car" if rules == "shadowrun" else "driving": 6}, "template": "Guard"}
    van = {"template": "Van", "vehicle": {"speed": 90} if rules == "shadowrun" else {}}
    fight = Playtest(
        rules,
        {"name": "Ace", "side": "crew", "position": gap, **skills},
        {"name": "Thug", "position": 0, **skills},
        {"name": "Car", "position": gap, **van, **car},
        {"name": "Wagon", "position": 0, **van},
    )
    fight.do(
        "drive ace car", "drive thug wagon", f"set car speed {ours}", f"set wagon speed {theirs}", "init ace=9 thug=8"
    )
    return fight


def drive_on(fight):
    """Shadowrun's drivers must spend an action on it in every round."""
    steering = ("control ace", "control thug") if fight.encounter.rules == "shadowrun" else ()
    return fight.do(*steering, "init ace=9 thug=8")


@pytest.mark.parametrize(("rules", "ours", "theirs"), [("cyberpunk", 107, 94), ("shadowrun", 80, 70)])
def test_vehicles_go_their_speed_with_everyone_aboard(rules, ours, theirs):
    fight = a_chase(rules)
    assert f"Wagon is {50 + ours - theirs} m behind Car, losing {ours - theirs} m a round" in drive_on(fight)
    assert [fight[name].position for name in ("Car", "Ace", "Wagon", "Thug")] == [50 + ours] * 2 + [theirs] * 2


@ALL
def test_a_quarry_that_pulls_away_escapes(rules):
    fight = a_chase(rules, theirs=20, gap=150)
    assert "Car got away" in drive_on(fight)
    assert (fight["Thug"].left, fight["Ace"].left, fight.json["chases"]) == ("outrun", None, [])


@ALL
def test_a_quarry_that_stops_is_caught(rules):
    fight = a_chase(rules)
    fight.do("set car speed 0")
    assert "Car was brought to a stop" in drive_on(fight)
    assert (fight["Wagon"].position, fight["Wagon"].speed) == (50, 0)


@ALL
def test_speeding_up_and_braking(rules):
    fight = a_chase(rules, ours=30)
    step = 30 if rules == "shadowrun" else 27
    fight.do("speed-up ace")
    assert fight["Car"].speed == 30 + step
    fight.do("brake ace")
    assert fight["Car"].speed == max(0, 30 - step)


@ALL
@pytest.mark.parametrize(("face", "words"), [(3, "it slows to 40"), (2, "Car crashes")])
def test_a_dead_driver_does_not_keep_driving(rules, face, words):
    fight = a_chase(rules)
    fight.do("set ace dead yes", *(["control thug"] if rules == "shadowrun" else []))
    assert words in fight.do(f"init @{'roll' if rules == 'shadowrun' else 'fumble'}={face}")


@ALL
@pytest.mark.parametrize(("skill", "speed"), [(0, 35), (60, 70)])
def test_a_pursuer_must_match_a_stunt_or_fall_back(rules, skill, speed):
    fight, name = a_chase(rules), "car" if rules == "shadowrun" else "driving"
    fight.do(f"set ace {name} 60", f"set thug {name} {skill}", "stunt ace @check=3,4,3,4")
    assert (fight["Wagon"].speed, fight["Wagon"].position < 0) == (speed, not skill)


@ALL
def test_a_ram_needs_them_alongside_and_is_at_the_difference_in_speed(rules):
    with pytest.raises(Refusal, match="50 m away"):
        a_chase(rules).do("ram thug car")
    fight = a_chase(rules, gap=5)
    log = fight.do(f"set thug {'car' if rules == 'shadowrun' else 'driving'} 60", "ram thug car @attack=4,3")
    assert ("Car, 4M: HIT" if rules == "shadowrun" else "at 20 mph: HIT") in log


@pytest.mark.parametrize("rules", ["cyberpunk", "cyberpunk-2020"])
def test_the_difference_in_speed_counts_in_a_shot(rules):
    assert "- 30 mph 3" in a_chase(rules, theirs=50).preview("attack thug ace")


@ALL
def test_tactics_drive_and_a_faster_car_gets_away_more_often(rules):
    field = "speed" if rules == "shadowrun" else "top_speed"
    slow, fast = (
        play_many(a_chase(rules, 40, 40, vehicle={field: top}).encounter, 1, range(30)).run["got away"]
        for top in (40, 200)
    )
    assert slow < fast
    assert fast > 24


def a_flight_down_the_field(rules):
    """Car has set off down the field, and Wagon stands up the field of it."""
    fight = a_chase(rules, ours=0, theirs=0, gap=-20)
    fight.do("set car speed 24", "move car -30")
    return fight


@ALL
@pytest.mark.parametrize("commands", [["speed-up thug"], ["auto thug"], ["set wagon speed 30", "auto thug"]])
def test_a_driver_goes_after_an_enemy_who_leaves_down_the_field(rules, commands):
    fight = a_flight_down_the_field(rules)
    fight.do(*commands)
    assert (fight["Wagon"].heading, fight["Wagon"].chasing) == ("down", fight["Car"].id)


@ALL
def test_a_driver_who_has_moved_keeps_their_own_way(rules):
    fight = a_flight_down_the_field(rules)
    fight.do("move wagon 5", "speed-up thug")
    assert (fight["Wagon"].heading, fight["Wagon"].chasing) == ("up", "")


@ALL
def test_a_pursuer_draws_level_and_keeps_pace(rules):
    fight = a_chase(rules, ours=30, theirs=70, gap=10)
    assert "Wagon is level with Car, keeping pace" in drive_on(fight)
    assert (fight["Thug"].position, fight["Wagon"].speed) == (fight["Car"].position, 30)


def test_a_pursuer_that_is_put_ahead_is_not_said_to_gain():
    fight = a_chase("shadowrun", ours=30, theirs=70)
    fight.do("place wagon 60")
    assert "10 m ahead of Car, pulling away by 40 m a round" in str(pursuits(fight.encounter)[0])


def test_a_driver_with_nothing_in_reach_is_not_said_to_ride_along():
    fight = a_chase("cyberpunk", ours=80, theirs=20, gap=150)
    fight.do("take thug ace all anyway=yes")
    assert fight.preview("auto ace") == "Ace drives on: Thug is out of reach"


@pytest.mark.parametrize("rules", ["cyberpunk", "shadowrun"])
def test_the_library_has_a_car_and_guards_who_can_drive_it(rules):
    fight = Playtest(rules, {"template": "Car"}, {"template": "Guard"}, {"template": "Trooper"})
    assert fight["Car"].is_vehicle
    assert rules != "shadowrun" or (fight["Guard"].skills["car"], fight["Trooper"].skills["car"]) == (3, 4)


def test_a_pursuer_with_nothing_to_shoot_at_speeds_up_on_each_turn():
    fight = a_chase("cyberpunk", ours=30, theirs=10, gap=150)
    fight.do("init ace=1 thug=25", "auto")
    first = fight["wagon"].speed
    fight.do("next", "auto")
    assert 10 < first < fight["wagon"].speed


def test_a_faster_pursuer_that_is_level_is_not_said_to_keep_pace():
    fight = a_chase("cyberpunk", ours=40, theirs=70, gap=0)
    fight.do("chase thug car")
    assert [*map(str, pursuits(fight.encounter))] == ["Wagon is level with Car, and is the faster"]


def test_a_shot_between_cars_that_are_level_is_not_point_blank():
    fight = a_chase("cyberpunk", ours=40, theirs=40, gap=0)
    assert "0 m, close range" in fight.preview("attack thug ace")
    fight.do("set car speed 0", "set wagon speed 0")
    assert "Cover still counts at point-blank" in fight.preview("attack thug ace")


def test_a_pursuer_stops_too_when_its_quarry_crashes_beside_it():
    fight = a_chase("cyberpunk", ours=40, theirs=40, gap=0)
    assert "brought to a stop" in fight.do("chase thug car", "set ace stunned yes", "init @fumble=1")
    assert (fight["car"].speed, fight["wagon"].speed) == (0, 0)


@pytest.mark.parametrize(
    ("rules", "stakes"), [("cyberpunk", "1d6 x 3 to Car, 1d6 x 3 to Wagon"), ("shadowrun", "4M to both")]
)
def test_a_rams_preview_gives_the_harm_to_both(rules, stakes):
    assert f"A hit does {stakes}" in a_chase(rules, gap=5).preview("ram thug car")
