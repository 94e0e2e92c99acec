import pytest

CHEST = "@attack=6,5"


def test_point_blank_does_maximum_damage(duel):
    table = duel(gun={"damage": "1d6+3"})
    assert "maximum [6] + 3 - BTM 2 = 7" in table.do(f"attack rook thug range=pb {CHEST}")
    assert table["Thug"].wounds == 7


@pytest.mark.parametrize(
    ("body", "bonus"),
    [(2, -2), (3, -1), (4, -1), (5, 0), (7, 0), (8, 1), (9, 1), (10, 2), (11, 4), (12, 4), (13, 6), (14, 6), (15, 8)],
)
def test_body_adds_to_melee_damage(duel, body, bonus):
    table = duel(rook={"stats": {"ref": 8, "body": body}})
    table.do(f"attack rook thug weapon=kick {CHEST} @damage=6")
    assert table["Thug"].wounds == 6 + bonus - 2


def test_a_martial_art_adds_its_bonus_to_hit_and_its_level_to_a_punch_that_rounds_up(duel):
    table = duel(rook={"skills": {"karate": 4, "brawling": 5}, "martial_arts": {"karate": 2}})
    log = table.do(f"attack rook thug weapon=punch {CHEST} @damage=5")
    assert "REF 8 + Karate 4 + art bonus 2" in log
    assert "[5] - halving 2 + BODY bonus 1 + Karate 4 - BTM 2 = 6: 6 wounds" in log


@pytest.mark.parametrize(("band", "dice"), [("close", 4), ("medium", 3), ("long", 2), ("extreme", 2)])
def test_a_shotgun_loses_dice_with_range(duel, band, dice):
    table = duel(gun={"damage": "4d6/3d6/2d6"})
    table.do(f"attack rook thug range={band} {CHEST} @damage=3,3,3,3")
    assert table["Thug"].wounds == 3 * dice - 2


def test_damage_in_prose_is_left_to_the_gm(duel):
    assert 'The damage is "Special"' in duel(gun={"damage": "Special"}).do(f"attack rook thug {CHEST}")
