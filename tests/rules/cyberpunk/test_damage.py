import pytest

from firefight.rules import Refusal
from firefight.rules.cyberpunk.armor import encumbrance
from firefight.rules.cyberpunk.codes import damage_code

CHART = {
    **{"6,6": "Body (throat, unarmored)", "6,5": "Body (chest)", "6,4": "Body (gut)", "6,3": "Body (groin)"},
    **{"6,2": "Body (shoulder)", "6,1": "Body (graze)", "5,5": "Left arm (hand, unarmored)"},
    **{"5,4": "Left arm (forearm)", "5,3": "Left arm (elbow)", "5,2": "Left arm (upper)", "5,1": "Left arm (graze)"},
    **{"4,4": "Left leg (knee, unarmored)", "4,3": "Left leg (thigh)", "4,2": "Left leg (hip)"},
    **{"4,1": "Left leg (graze)", "3,3": "Left leg (foot, unarmored)", "3,2": "Left leg (shin)"},
    **{"3,1": "Left leg (graze)", "2,2": "Head (face, unarmored)", "2,1": "Head (graze)"},
}
PASSES = "@stun=1 @death=1"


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


def test_armor_stops_fourteen_and_lets_four_of_twenty_two_through(duel):
    table = duel(thug=wearing(18, body=2))
    assert "damage 14 vs SP 18: stopped, 1 stun" in table.do("damage thug 14")
    assert (table["Thug"].wounds, sp(table)) == (0, 18)
    table.do("damage thug 22")
    assert (table["Thug"].wounds, sp(table)) == (4, 17)


def test_btm_never_takes_the_last_point(duel):
    table = duel(thug=wearing(12))
    table.do("damage thug 13")
    assert (table["Thug"].wounds, sp(table), sp(table, "head")) == (1, 11, 12)


@pytest.mark.parametrize(("setting", "wounds", "dead"), [("after-btm", 6, False), ("before-btm", 9, True)])
def test_the_head_doubles_damage(duel, setting, wounds, dead):
    table = duel(thug=wearing(14, body=8), head_doubling=setting)
    table.do("damage thug 20 at=head")
    assert (table["Thug"].wounds, table["Thug"].dead) == (wounds, dead)


@pytest.mark.parametrize(
    ("body", "btm"), [(2, 0), (3, 1), (4, 1), (5, 2), (7, 2), (8, 3), (9, 3), (10, 4), (11, 5), (20, 5)]
)
def test_btm_by_body(duel, body, btm):
    table = duel(thug=wearing(body=body))
    table.do("damage thug 8")
    assert table["Thug"].wounds == 8 - btm


@pytest.mark.parametrize(
    ("hit", "armor", "hard", "wounds"),
    [
        ("30 ammo=ap", 10, False, 12),
        ("30AP", 10, True, 12),
        ("6 ammo=ap", 11, False, 1),
        ("25 ammo=hollow-point", 10, False, 7),
        ("20 ammo=hollow-point", 10, False, 0),
        ("12 ammo=better", 10, True, 7),
        ("12 ammo=acid", 10, False, 20),
        ("12 ammo=acid", 10, True, 4),
    ],
)
def test_ammunition_scales_armor_and_what_gets_through(duel, hit, armor, hard, wounds):
    table = duel(thug=wearing(armor, body=2, hard=hard), ammunition={"acid": {"soft": 0.2, "damage": 2}})
    table.do(f"damage thug {hit}")
    assert table["Thug"].wounds == wounds


@pytest.mark.parametrize(
    ("armor", "cover", "ammo", "stopping"),
    [
        ([{"sp": 12}], 0, "standard", "halved SP 6"),
        ([{"sp": 12}], 0, "edged", "halved SP 6"),
        ([{"sp": 12}, {"sp": 10, "hard": True}], 0, "standard", "vs SP 17"),
        ([{"sp": 12}], 10, "standard", "SP and cover 17"),
    ],
)
def test_an_edge_halves_armor_only_if_all_of_it_is_soft(duel, armor, cover, ammo, stopping):
    table = duel(thug={"armor": armor}, gun={"edged": True, "ammo": ammo})
    assert stopping in table.do(f"attack rook thug cover={cover} @attack=6,5 @damage=2,2")


@pytest.mark.parametrize(
    ("layers", "combined"),
    [
        *[((12, 10), 17), ((12, 10, 20), 25), ((12, 0), 12), ((30, 26), 35), ((30, 25), 34), ((30, 22), 34)],
        *[((30, 21), 33), ((30, 16), 33), ((30, 15), 32), ((30, 10), 32), ((30, 9), 31), ((30, 4), 31), ((30, 3), 30)],
    ],
)
def test_layers_combine_from_the_inside_out(duel, layers, combined):
    assert sp(duel(thug=wearing(*layers))) == combined


def test_a_hit_that_gets_through_wears_every_layer_there(duel):
    table = duel(thug=wearing(12, 10))
    assert "damage 30 - SP and cover 25 - BTM 2 = 3" in table.do("damage thug 30 cover=20")
    assert [piece.sp_at("body") for piece in table["Thug"].armor] == [11, 9]


def test_ablation_can_be_turned_off(duel):
    table = duel(thug=wearing(12), ablation=False)
    table.do("damage thug 20")
    assert sp(table) == 12


@pytest.mark.parametrize(
    ("armor", "expected"),
    [
        ([{"sp": 9, "ev": 1}, {"sp": 9, "ev": 2, "covers": ["legs"]}], 3),
        ([{"sp": 9}, {"sp": 9}], 1),
        ([{"sp": 9}, {"sp": 9}, {"sp": 9, "ev": 1}], 4),
        ([{"name": "Skinweave", "sp": 9}, {"sp": 9}], 0),
        ([{"sp": 0}, {"sp": 9}], 0),
    ],
)
def test_encumbrance(duel, armor, expected):
    assert encumbrance(duel(thug={"armor": armor})["Thug"]) == expected


@pytest.mark.parametrize(
    ("armor", "warning"), [("Vest,Jacket,Leathers,Long coat", "three layers"), ("Helmet,Combat plate", "two hard")]
)
def test_too_many_layers_is_a_warning(duel, armor, warning):
    assert warning in duel().do(f'add Ganger armor="{armor}"')


@pytest.mark.parametrize(("damage", "dead"), [(6, False), (7, True)])
def test_more_than_eight_to_the_head_kills(duel, damage, dead):
    table = duel()
    table.do(f"damage thug {damage} at=head")
    assert table["Thug"].dead == dead


def test_more_than_eight_destroys_a_limb_once_and_forces_a_death_save(duel):
    assert "death save" not in duel().do("damage thug 10 at=larm")
    table = duel()
    assert "death save: [1] vs BODY 6: lives" in table.do(f"damage thug 11 at=larm {PASSES}")
    assert "left arm destroyed" in table.shown("Thug")["conditions"]
    assert "death save" not in table.do("heal thug 9", "damage thug 11 at=larm")


def test_a_cyberlimb_takes_the_damage_with_no_btm_and_the_hit_still_stuns(duel):
    table = duel(thug={**wearing(5), "cyberlimbs": {"left arm": 0}})
    assert "cyberlimb at 19, 1 stun" in table.do("damage thug 24 at=larm")
    assert "cyberlimb at 20, useless" in table.do("damage thug 5 at=larm")
    assert "cyberlimb at 30, gone" in table.do("damage thug 50 at=larm")
    assert (table["Thug"].wounds, table["Thug"].stun) == (0, 3)


@pytest.mark.parametrize("amount", ["-3", "lots", "9M"])
def test_damage_that_is_no_amount_is_refused(duel, amount):
    with pytest.raises(Refusal):
        duel().do(f"damage thug {amount}")


@pytest.mark.parametrize(
    ("written", "read"),
    {
        **{"4D6": "4d6", "6D6-1": "6d6-1", "2D6+ 3": "2d6+3", "2D6+1D3+1": "2d6+1d3+1", "3D6 AP": "3d6 AP"},
        **{"6d6AP": "6d6 AP", "1d6/2": "1d6/2", "1/2d6": "1d6/2", "2d6x3": "2d6x3", "4d6/3d6/2d6": "4d6/3d6/2d6"},
        **{"4D6 (00)": "4d6 (00)", "3d6*": "3d6*", "Stun-2": "Stun-2", "Special": "Special"},
    }.items(),
)
def test_damage_is_read_as_catalogues_spell_it(written, read):
    assert damage_code(written) == damage_code(read) == read
