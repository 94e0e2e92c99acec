"""Range numbers, locations, bursts, full auto and shotguns."""

import pytest

from firefight.rules.schema.errors import Refusal
from support.street import by_the_book

RIFLE = {"name": "Rifle", "damage": "4d6", "skill": "handgun", "rof": 35, "shots": 40, "range": 400}
TANK = {"armor": [{"sp": 99, "covers": ["all"]}]}


def test_a_second_action_with_a_smartgun_at_20_m():
    play = by_the_book(
        ace={"weapons": [{**RIFLE, "range": 50, "modifiers": ["smartgun"]}]},
        thug={"armor": [{"sp": 10, "covers": ["all"]}]},
    )
    log = play.do(
        "init ace=19 thug=12", "act ace ducks", "attack ace t1 range=20 @attack=8 @location=6 @damage==17 @stun=5"
    )
    assert "= 20 vs medium 20" in log
    assert "BODY 6 - rows past Light 1 = 5: stays up" in log
    assert (play["t1"].wounds, play["t1"].stun, play.shown("Thug 1")["sp"]["left arm"]) == (5, 0, 9)


def test_a_burst_at_medium_range():
    play = by_the_book(ace={"weapons": [RIFLE]}, thug={"stats": {"ref": 6, "body": 8}, "armor": [{"sp": 14}]})
    log = play.do("attack ace t1 bullets=3 range=medium mod=-2 @attack=6 @hits=3 @location=3,9 @damage==12,=9 @stun=2")
    assert ("= 20 vs medium 20" in log, log.count("stun save"), play["t1"].wounds) == (True, 1, 6)
    assert "= 7: stays up" in log


@pytest.mark.parametrize(("band", "bonus"), [("point-blank", False), ("close", True), ("long", False)])
def test_a_bursts_bonus_is_for_close_and_medium(band, bonus):
    assert (
        "burst 3" in by_the_book(ace={"weapons": [RIFLE]}).preview(f"attack ace t1 bullets=3 range={band}")
    ) == bonus


def test_full_auto_at_two_targets():
    play = by_the_book(ace={"weapons": [RIFLE]}, thug=TANK)
    log = play.do("attack ace t1 t2 bullets=31 @attack=5,2")
    assert "4 over, with 15 rounds: 4 hits" in log
    assert "1 over, with 15 rounds: 1 hit" in log
    assert play["ace"].weapon().shots_left == 10


@pytest.mark.parametrize(
    ("setting", "hits"), [("at-least-one", "1 hit"), ("margin", "0 hits"), ("margin-plus-one", "1 hit")]
)
def test_an_exact_roll_on_full_auto(setting, hits):
    play = by_the_book(ace={"weapons": [RIFLE]}, thug=TANK, auto_hits=setting)
    assert f"0 over, with 20 rounds: {hits}" in play.do("attack ace t1 bullets=20 range=medium @attack=9")


def test_a_fumble_ends_full_auto():
    play = by_the_book(ace={"weapons": [RIFLE]}, thug=TANK)
    play.do("attack ace t1 t2 bullets=20 @attack=1 @fumble=9")
    assert play["ace"].weapon().shots_left == 30


@pytest.mark.parametrize(("setting", "saves"), [("hit", 3), ("attack", 1)])
def test_saves_follow_each_bullet_or_the_last(setting, saves):
    play = by_the_book(saves_per=setting)
    assert (
        play.do("attack ace t1 bullets=3 @attack=9 @hits=6 @location=2,2,2 @damage==3,=3,=3 @stun=1,1,1").count(
            "stun save"
        )
        == saves
    )


def test_a_called_shot_places_only_the_first_hit():
    log = by_the_book(thug=TANK).do("attack ace t1 bullets=3 called=head @attack=9 @hits=4 @location=7")
    assert (log.count("Head"), log.count("Right leg")) == (1, 1)


def test_two_single_shots_are_one_action_with_a_roll_each():
    play = by_the_book(thug=TANK)
    log = play.do("init ace=19 thug=12", "act ace ducks", "attack ace t1 bullets=2 @attack=2,9")
    assert (log.count("2nd action 3"), log.count("vs close 15")) == (2, 2)
    assert "3rd action" in play.preview("attack ace t1")


def test_a_pattern_hits_all_in_it_with_one_roll_and_an_automatic_shotgun_pays_for_each_shot():
    play = by_the_book(ace={"weapons": [{"template": "Shotgun", "skill": "handgun", "rof": 4}]}, thug=TANK)
    log = play.do("attack ace t1 t2 range=medium @attack=9")
    assert ("2 m wide" in log, log.count("vs medium 20"), log.count("HIT"), play["ace"].weapon().shots_left) == (
        True,
        1,
        2,
        7,
    )
    assert play.do("attack ace t1 bullets=3 @attack=9,9,9").count("automatic shotgun 4") == 3


def test_past_extreme_range_is_refused():
    with pytest.raises(Refusal, match="reaches 100 m"):
        by_the_book().do("attack ace t1 range=101")


@pytest.mark.parametrize(
    ("options", "term"),
    [
        ("range=close", ""),
        ("range=long", "telescopic sight 1"),
        ("range=extreme", "telescopic sight 2"),
        ("range=extreme bullets=5", ""),
    ],
)
def test_a_telescopic_sight(options, term):
    preview = by_the_book().preview(f"attack ace t1 with=telescopic {options}")
    assert term in preview if term else "telescopic" not in preview


def test_aim_counts_rounds_in_a_row_spent_still():
    play = by_the_book(ace={"position": 0})
    play.do("init", "aim ace", "init", "aim ace")
    with pytest.raises(Refusal, match="in this round already"):
        play.do("aim ace")
    assert "aim 2" in play.preview("attack ace t1")
    play.do("init", "init")
    assert "aim" not in play.preview("attack ace t1")
    play.do("aim ace", "move ace 1")
    assert "aim" not in play.preview("attack ace t1")


def test_the_odds_of_a_wound():
    play = by_the_book(thug={"armor": [{"sp": 12, "covers": ["body"]}]})
    assert play.odds("attack ace t1") == pytest.approx({"success": 0.9, "wound": 0.9 * (0.7 + 0.3 / 36)})
