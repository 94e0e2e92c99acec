import pytest

from firefight.rules import Refusal


@pytest.mark.parametrize("amount", ["-3", "lots", "9M"])
def test_damage_that_is_no_amount_is_refused(duel, amount):
    with pytest.raises(Refusal):
        duel().do(f"damage thug {amount}")


def test_everyone_in_a_blast_takes_separate_damage_on_the_body(duel):
    table = duel({"name": "Punk", "armor": [{"sp": 5}]}, gun={"area": True})
    table.do("attack rook thug punk @damage=3,3,5,5")
    assert (table["Thug"].wounds, table["Punk"].wounds, table["Rook"].weapon().shots_left) == (4, 3, 39)


def test_a_blast_needs_an_area_weapon_or_dice(duel):
    table = duel()
    with pytest.raises(Refusal, match="damage=7d6"):
        table.do("blast rook thug")
    table.do("blast rook thug damage=1d6 @damage=5")
    assert (table["Thug"].wounds, table["Rook"].weapon().shots_left) == (3, 40)


@pytest.mark.parametrize("area", [False, True])
def test_a_shock_weapon_forces_a_stun_save_and_does_no_damage(duel, area):
    table = duel(gun={"damage": "Stun-2", "area": area})
    assert "[5] vs BODY 6 - weapon 2 = 4: STUNNED" in table.do("attack rook thug @attack=6,6 @stun=5")
    assert (table["Thug"].wounds, table["Thug"].stun, table["Thug"].dead) == (0, 1, False)
