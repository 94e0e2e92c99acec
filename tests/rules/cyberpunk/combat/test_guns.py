import pytest

from firefight.rules import Refusal


def test_a_fumble_jams_a_gun_until_an_action_clears_it(duel):
    table = duel()
    assert "FUMBLE, the gun jams" in table.do("init rook=9 thug=1", "attack rook thug @attack=1,1")
    with pytest.raises(Refusal, match="unjam"):
        table.do("attack rook thug")
    table.do("unjam rook")
    assert "3rd action" in table.preview("attack rook thug")
    assert table["Rook"].weapon().shots_left == 39


@pytest.mark.parametrize("skill", ["melee", "archery", "athletics"])
def test_only_guns_jam(duel, skill):
    table = duel(gun={"skill": skill})
    assert table.do("attack rook thug @attack=1,1").splitlines()[0] == "Rook > Thug, Gun: FUMBLE"
    assert not table["Rook"].weapon().jammed


def test_a_miss_spends_shots_and_reloading_is_an_action(duel):
    table = duel(gun={"shots": 3})
    table.do("init rook=9 thug=1", "attack rook thug bullets=2 mod=-30 @attack=3,2")
    with pytest.raises(Refusal, match="1 shot left"):
        table.do("attack rook thug bullets=2")
    table.do("attack rook thug mod=-30 @attack=3,2")
    with pytest.raises(Refusal, match="empty"):
        table.do("attack rook thug")
    table.do("reload rook ammo=ap")
    rook = table["Rook"]
    assert (rook.weapon().shots_left, rook.weapon().ammo, rook.turns[0].actions) == (3, "ap", 3)


def test_the_weapon_last_used_stays_in_hand_and_a_punch_does_not_drop_it(duel):
    table = duel(rook={"weapons": ["Pistol", "Knife"]})
    table.do("attack rook thug weapon=knife mod=-50", "attack rook thug weapon=punch mod=-50")
    assert table["Rook"].weapon().name == "Knife"
