import pytest

from firefight.rules import Refusal

CHART = {
    **{"6,6": "Body (throat, unarmored)", "6,5": "Body (chest)", "6,4": "Body (gut)", "6,3": "Body (groin)"},
    **{"6,2": "Body (shoulder)", "6,1": "Body (graze)", "5,5": "Left arm (hand, unarmored)"},
    **{"5,4": "Left arm (forearm)", "5,3": "Left arm (elbow)", "5,2": "Left arm (upper)", "5,1": "Left arm (graze)"},
    **{"4,4": "Left leg (knee, unarmored)", "4,3": "Left leg (thigh)", "4,2": "Left leg (hip)"},
    **{"4,1": "Left leg (graze)", "3,3": "Left leg (foot, unarmored)", "3,2": "Left leg (shin)"},
    **{"3,1": "Left leg (graze)", "2,2": "Head (face, unarmored)", "2,1": "Head (graze)"},
}


def wearing(*sps, body=6, **piece):
    return {"stats": {"ref": 6, "body": body}, "armor": [{"sp": sp, "covers": ["all"], **piece} for sp in sps]}


def sp(table, location="body"):
    return table.shown("Thug")["sp"][location]


@pytest.mark.parametrize(("dice", "spot"), CHART.items())
def test_the_attack_dice_in_either_order_are_the_location(duel, dice, spot):
    for faces in (dice, dice[::-1]):
        assert f"\n{spot}: " in duel(boxcars="plain").do(f"attack rook thug @attack={faces} @side=3")


def test_an_even_side_die_is_the_right_limb(duel):
    assert "Right arm (forearm)" in duel().do("attack rook thug @attack=5,4 @side=2")


def test_rerolled_sixes_do_not_move_the_hit(duel):
    assert "Body (shoulder)" in duel().do("attack rook thug mod=-16 @attack=6,2,5")


def test_doubles_ignore_armor_and_do_not_wear_it(duel):
    table = duel(thug=wearing(20, skinweave=True))
    table.do("attack rook thug @attack=4,4 @side=1 @damage=3,3")
    assert (table["Thug"].wounds, sp(table, "left leg")) == (4, 20)


def test_cover_still_counts_on_doubles(duel):
    assert "= 6 vs cover 10: stopped" in duel().do("attack rook thug cover=10 @attack=4,4 @damage=3,3")


@pytest.mark.parametrize("cap", [0, 1, 3])
def test_a_graze_is_capped_last_even_on_the_head(duel, cap):
    table = duel(graze_cap=cap)
    table.do("attack rook thug @attack=2,1 @damage=6,6")
    assert (table["Thug"].wounds, table["Thug"].dead) == (cap, False)


@pytest.mark.parametrize("dice", ["5,1", "4,4"])
def test_a_called_shot_costs_four_and_is_neither_graze_nor_unarmored(duel, dice):
    table = duel(thug=wearing(4))
    log = table.do(f'attack rook thug called="right leg" @attack={dice} @damage=5,5')
    assert "- called shot 4" in log
    assert (table["Thug"].wounds, sp(table, "right leg")) == (4, 3)


def test_a_called_limb_needs_its_side(duel):
    with pytest.raises(Refusal, match="left arm or right arm"):
        duel().do("attack rook thug called=arms")


@pytest.mark.parametrize(
    ("setting", "side", "dead", "wounds"),
    [
        ("kill-npcs", "gang", True, 0),
        ("kill-npcs", "crew", False, 10),
        ("kill", "crew", True, 0),
        ("max-damage", "gang", False, 10),
        ("plain", "gang", False, 3),
    ],
)
def test_a_hit_on_boxcars(duel, setting, side, dead, wounds):
    table = duel(thug={"side": side}, boxcars=setting)
    table.do("attack rook thug @attack=6,6 @damage=2,3")
    assert (table["Thug"].dead, table["Thug"].wounds) == (dead, wounds)


def test_boxcars_that_miss_kill_nobody(duel):
    assert "MISS" in duel().do("attack rook thug mod=-30 @attack=6,6,2,3")


@pytest.mark.parametrize(("setting", "wounds", "dead"), [("after-btm", 6, False), ("before-btm", 9, True)])
def test_the_head_doubles_damage(duel, setting, wounds, dead):
    table = duel(thug=wearing(14, body=8), head_doubling=setting)
    table.do("damage thug 20 at=head")
    assert (table["Thug"].wounds, table["Thug"].dead) == (wounds, dead)
