"""Vehicles: cover, being shot, control rolls, crashes and ramming."""

import pytest

from firefight.rules.schema.errors import Refusal
from support.street import by_the_book, street

DRIVER = {"skills": {"driving": 5, "dodge": 3}, "armor": [{"sp": 10}], "position": 0}


@pytest.fixture(params=[street, by_the_book])
def play(request):
    play = request.param(
        {"template": "Sedan", "side": "crew", "position": 1}, {"template": "Van", "side": "gang"}, ace=DRIVER
    )
    play.do("drive ace sedan")
    return play


def test_sdp_50_hits_a_car_at_70(play):
    play.do("crash sedan car speed=70 @damage==11")
    assert (play.shown("Sedan")["sdp"], play.shown("Sedan")["speed"], play["ace"].wounds) == (17, 0, 4)


def test_a_vehicle_has_no_turn_and_carries_and_covers_its_occupants(play):
    play.do("init ace=9 thug=5", "move ace 61")
    assert {turn["name"] for turn in play.json["timeline"]} == {"Ace", "Thug 1", "Thug 2"}
    assert (play["sedan"].position, play["ace"].position, play["ace"].cover.sp) == (61, 61, 10)
    play.do("get-out ace")
    assert (play["ace"].cover, play["sedan"].driver) == (None, "")


def test_damage_past_its_sp_comes_off_its_sdp_until_it_is_wrecked(play):
    assert "save" not in play.do("damage sedan 25", "damage sedan 25")
    assert play.shown("Sedan")["sdp"] == 20
    assert "WRECKED" in play.do("damage sedan 30")
    with pytest.raises(Refusal, match="wrecked"):
        play.do("move ace 5")


def test_on_2d6_a_shot_must_reach_the_drivers_defense_or_10():
    play = street({"template": "Sedan"}, ace=DRIVER)
    assert "+ large target 4 = 12 vs standing 10" in play.preview("attack t1 sedan")
    play.do("drive ace sedan", "set sedan speed 30")
    assert "vs REF 8 + Dodge 3" in play.preview("attack t1 sedan")
    play.do("attack t1 sedan @attack=6,6 @damage=6,6")
    assert play.shown("Sedan")["sdp"] == 47


@pytest.mark.parametrize(("speed", "term"), [(99, "Driving 5 = 13"), (100, "- 100 mph 2"), (250, "- 250 mph 6")])
def test_a_control_roll_is_harder_past_the_safe_speed(play, speed, term):
    preview = play.preview(f"control ace tight speed={speed}")
    assert (term in preview, "tight turn 20" in preview) == (True, True)


@pytest.mark.parametrize(
    ("faces", "words", "sdp"), [("2", "harmless skid", 50), ("3,4", "slides 12 m", 50), ("5,1", "rolls over", 30)]
)
def test_losing_control(play, faces, words, sdp):
    assert words in play.do(f"control ace bootlegger @check=2,3 @fumble={faces} @damage==20")
    assert play.shown("Sedan")["sdp"] == sdp


def test_a_ram_gives_each_the_roll_times_the_others_weight(play):
    play.do("ram ace t1 speed=45 mod=10 @attack=5,4 @defense=2 @damage==4 @stun=1")
    assert (play["t1"].wounds, play.shown("Sedan")["sdp"]) == (10, 46)
    play.do("get-in t2 van", "ram sedan van @attack=5,4 @damage==4 @stun=1")
    assert (play.shown("Van")["sdp"], play["t2"].wounds, play.shown("Sedan")["sdp"]) == (58, 4, 34)


def test_removing_a_vehicle_puts_everyone_out(play):
    play.do("remove sedan")
    assert (play["ace"].aboard, play["ace"].cover) == ("", None)


def test_players_hear_of_their_cars_damage_and_not_of_its_wounds(play):
    play.do("crash sedan ground speed=300")
    assert "Sedan: SDP 0/50, destroyed" in [news.text for news in play.outcome.report.news]


def test_a_rammed_driver_defends_with_driving_and_handling(play):
    play.do("drive t1 van", "set sedan vehicle.speed 40", "set sedan vehicle.handling 2")
    assert "vs REF 8 + Driving 5 + handling 2" in play.preview("ram t1 sedan speed=60")
