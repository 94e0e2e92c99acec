import pytest


def wearing(*sps, body=6, **piece):
    return {"stats": {"ref": 6, "body": body}, "armor": [{"sp": sp, "covers": ["all"], **piece} for sp in sps]}


def sp(table, location="body"):
    return table.shown("Thug")["sp"][location]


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
