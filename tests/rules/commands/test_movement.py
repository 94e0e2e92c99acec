"""Places, moving, sides, and leaving the fight."""

import pytest

from firefight.rules.players.view import players_view
from firefight.rules.schema.errors import Refusal
from firefight.saves.prep import prep_files
from firefight.saves.prep.exporting import export
from support.street import held, street


@pytest.fixture
def play():
    play = street()
    play.do("place crew 0", "place gang 20", "init ace=19 thug=12")
    return play


@pytest.mark.parametrize(
    ("command", "there"),
    [("move ace 4", 4), ("move ace toward=t1", 15), ("move ace 3 away=t1", -3), ("move ace 30 toward=t1", 19)],
)
def test_where_a_move_ends(play, command, there):
    play.do(command)
    assert play.shown("Ace")["position"] == there


def test_the_unplaced_cannot_move():
    with pytest.raises(Refusal, match="has no place on the field"):
        street().do("move ace 3")


def test_cover_stays_until_they_move(play):
    play.do("cover ace 10 covers=legs,body", "next", "place ace 0")
    assert play.shown("Ace")["cover"] == {"sp": 10, "covers": ["legs", "body"]}
    play.do("move ace 1")
    assert play.shown("Ace")["cover"] is None


def test_the_prone_stand_up_to_move_and_it_costs_an_action(play):
    play.do("condition ace prone", "move ace 2")
    assert held(play["ace"]) == []
    assert "3rd action" in play.preview("attack ace t1")


def test_a_side_can_be_marked_and_the_step_is_spelled_with_its_name():
    play = street({"name": "Boss", "side": "gang", "stats": {"ref": 5, "body": 5}})
    play.do("wound GANG 2")
    assert [who.wounds for who in play.encounter.combatants] == [0, 2, 2, 2]
    assert play.outcome.action.args["who"] == "gang"


def test_a_word_that_starts_one_name_still_means_that_combatant():
    play = street({"name": "Gangboss", "side": "gang", "stats": {"ref": 5, "body": 5}})
    play.do("wound gang 2")
    assert [who.wounds for who in play.encounter.combatants] == [0, 0, 0, 2]


def test_a_group_splits_its_fire():
    play = street({"name": "Bo", "side": "crew", "stats": {"ref": 5, "body": 5}})
    for command in ("attack thug ace bo", "attack thug ace bo bullets=2 split=yes"):
        log = play.do(command)
        assert ["Thug 1 > Ace," in log, "Thug 2 > Bo," in log] == [True, True]


def test_a_friend_in_the_sights_is_a_warning_before_the_roll(play):
    assert "Thug 2 is on Thug 1's own side" in play.preview("attack t1 t2")


def test_those_who_leave_are_off_the_timeline_and_can_come_back(play):
    play.do("next", "flee t1", "surrender t2")
    assert {turn["name"] for turn in play.json["timeline"]} == {"Ace"}
    assert play.json["acting"] == "Ace"
    assert [one.state for one in players_view(play.encounter).opponents] == ["fled", "surrendered"]
    with pytest.raises(Refusal, match="has fled"):
        play.do("attack ace t1")
    play.do("enter t1 init=5")
    assert "Thug 1" in {turn["name"] for turn in play.json["timeline"]}


def test_again_forgets_a_typed_range_once_someone_has_moved(play):
    play.do("attack ace t1 range=extreme @attack=1,2", "move ace 15")
    assert "5 m, close range" in play.do("again")


@pytest.mark.parametrize("command", ["move t1 19", "check t1 stealth vs ace awareness", "use t1 painkiller"])
def test_the_hidden_stay_hidden(play, command):
    play.do("hide t1", command)
    assert play["t1"].hidden


def test_a_group_in_which_nobody_can_move_is_refused(play):
    play.do("set t1 dead yes", "condition t2 pinned")
    with pytest.raises(Refusal, match="cannot move"):
        play.do("move thug 25")


def test_an_export_keeps_places_and_cover(play, tmp_path):
    play.do("cover ace car-door", "light dim")
    export(play.encounter, tmp_path / "prep.toml")
    again = prep_files.load(tmp_path / "prep.toml").encounter
    assert ([who.position for who in again.combatants], again.combatants[0].cover.sp, again.light) == (
        [0, 20, 20],
        10,
        "dim",
    )


def test_placing_a_side_brings_its_vehicles_that_have_no_place():
    van, car = ({"template": "Van", "name": name, "side": "crew"} for name in ("Van", "Parked"))
    play = street({"template": "Guard", "side": "crew"}, van, car | {"position": 90})
    play.do("place crew 5")
    assert (play["van"].position, play["parked"].position) == (5, 90)
