import pytest

BASE_10 = {"skills": {"athletics": 2}}


@pytest.mark.parametrize(
    ("mod", "against", "faces", "total", "verdict"),
    [
        (0, 15, "6,3", 19, "SUCCESS, flair"),
        (0, 22, "6,3,4", 23, "SUCCESS, flair"),
        (0, 25, "6,3,4", 23, "FAILURE"),
        (0, 30, "6,6,6,1,2", 31, "SUCCESS, critical"),
        (0, 25, "6,6,1,1", 24, "FAILURE, fumble"),
        (10, 15, "1,1", 22, "FAILURE, fumble"),
        (0, 15, "3,2", 15, "SUCCESS"),
        (0, 15, "2,2", 14, "FAILURE"),
        (0, 15, "4,1", 15, "SUCCESS, mishap"),
        (0, 15, "6,1", 17, "SUCCESS, flair, mishap"),
        (0, 20, "6,3,1", 20, "SUCCESS, flair"),
        (0, 22, "6,3,x", 19, "FAILURE"),
    ],
)
def test_a_check_comes_out_as_its_dice_say(duel, mod, against, faces, total, verdict):
    log = duel(rook=BASE_10).do(f"check rook athletics vs {against} mod={mod} @check={faces}")
    assert log.splitlines()[0] == f"Rook, Athletics: {verdict}"
    assert f"= {total} vs TN {against}" in log
    assert "Left over" not in log


def test_a_six_is_not_rolled_again_once_the_number_is_reached(duel):
    assert "Left over and ignored: @check=5" in duel(rook=BASE_10).do("check rook athletics vs 15 @check=6,3,5")


@pytest.mark.parametrize(
    ("attack", "defense", "result"),
    [
        ("3,2", "5,5", "HIT"),  # a tie at 18
        ("2,2", "5,5", "MISS"),
        ("3,2", "6,2,3", "MISS"),  # the defender is behind, and rolls the six again
        ("6,2,4", "6,6,2,3", "HIT"),  # 21 to 20, 21 to 25, then 25 to 25
        ("6,2", "6,6,1,1", "HIT"),
        ("1,1", "1,1", "FUMBLE"),
    ],
)
def test_in_an_opposed_roll_whoever_is_behind_rolls_sixes_again(duel, attack, defense, result):
    log = duel().do(f"attack rook thug defense=active @attack={attack} @defense={defense}")
    assert log.startswith(f"Rook > Thug, Gun: {result}")
    assert "Left over" not in log


def test_a_defender_who_fumbles_is_hit_whatever_the_totals(duel):
    assert ": HIT" in duel().do("attack rook thug defense=active mod=-20 @attack=3,2 @defense=1,1")
