"""Melee."""

import pytest

from firefight.rules.schema.errors import Refusal

PUNCH = "attack sam kid weapon=unarmed"
BOLT = {"name": "Bolt", "force": 5, "damage": "M", "drain": "S", "drain_modifier": 2}
MAGE = {"stats": {"magic": 5}, "skills": {"sorcery": 6}, "spells": [BOLT]}


def test_the_worked_example_of_a_punch(fight):
    table = fight(kid={"armor": []}, tests="dice")
    log = table.do(f"{PUNCH} @attack=4,4,4,4,4 @defense=4,4,4,2,2 @resist=4,4,4,2,2")
    assert "Sam lands 4M Stun with 5 successes against 3: Moderate staged up to Serious" in log
    assert "Resisted with 3 successes: Serious staged down to Moderate" in log
    assert (table["Kid"].wounds, table["Kid"].stun) == (0, 3)


def test_a_blow_stops_at_deadly_before_it_is_resisted(fight):
    table = fight({"skills": {"unarmed_combat": 20}})
    table.do(PUNCH)
    assert table["Kid"].stun == 3


def test_a_tie_goes_to_the_attacker(fight):
    assert "Sam lands 4M Stun with 2 successes against 2: stays Moderate" in fight().do(PUNCH)


def test_no_successes_on_either_side_is_no_blow(fight):
    assert "no blow lands" in fight().do(f"{PUNCH} mod=5 defense-mod=5")


def test_the_defender_can_land_the_blow_and_keeps_the_pool_meant_for_resistance(fight):
    table = fight()
    assert "COUNTERED, Sam takes Moderate Stun" in table.do(f"{PUNCH} defense-pool=2 resist-pool=4")
    assert (table["Sam"].stun, table["Kid"].stun, table.shown("Kid")["pool"]) == (3, 0, 5)


def test_reach_helps_its_owner_and_hinders_the_other(fight):
    log = fight().do("attack sam kid weapon=sword")
    assert "Armed Combat 6 vs melee 4 - reach 1 = 3" in log
    assert "Unarmed Combat 5 vs melee 4 + reach 1 = 5" in log
    assert "Power 6 - impact 3" in log


def test_the_last_weapon_used_parries_unless_it_was_thrown(fight):
    table = fight()
    table.do("attack sam kid weapon=sword", "attack sam kid weapon=grenade distance=9")
    assert "Sam parries, Sword: Armed Combat 6" in table.do("attack kid sam weapon=unarmed")


def test_melee_has_no_clean_miss(fight):
    assert ": HIT" in fight().do(f"{PUNCH} resist-pool=7")


def test_the_unconscious_neither_parry_nor_buy_a_parry(fight):
    table = fight(kid={"stun": 10, "karma": 2, "fallback": "karma", "attack_pool": 3}, tests="no-dice")
    assert "no blow lands" in table.do(f"{PUNCH} mod=9")
    assert (table["Kid"].karma, table.shown("Kid")["pool"]) == (2, 7)


def test_a_standing_parry_yields_to_pool_asked_for_resistance(fight):
    log = fight(kid={"attack_pool": 3}).do(f"{PUNCH} pool=5 resist-pool=6")
    assert "Unarmed Combat 5 + pool 1" in log
    assert "Body 5 + pool 6" in log


def test_a_blow_has_one_target(fight):
    with pytest.raises(Refusal, match="strikes one target once"):
        fight(others=[{"name": "Lee"}]).do("attack sam kid lee weapon=sword")
