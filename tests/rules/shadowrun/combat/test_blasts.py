"""Blasts, and damage from no one."""

import pytest

from firefight.rules.schema.errors import Refusal

PUNCH = "attack sam kid weapon=unarmed"
BOLT = {"name": "Bolt", "force": 5, "damage": "M", "drain": "S", "drain_modifier": 2}
MAGE = {"stats": {"magic": 5}, "skills": {"sorcery": 6}, "spells": [BOLT]}


def test_10s_is_7s_at_three_metres_and_netted_against_the_throw(fight):
    table = fight(others=[{"name": "Lee"}, {"name": "Max"}])
    log = table.do("blast sam kid lee max distance=0,3,10")
    assert "Lee resists 7S at 3 m: Body 5 vs Power 7 - impact 3 = 4" in log
    assert log.startswith(
        "Sam > Kid, Lee and Max, Grenade: Kid Deadly, UNCONSCIOUS, DYING; Lee Serious; Max out of reach"
    )
    assert table.shown("Sam")["weapons"][3]["loaded"] == 1


def test_a_failed_throw_still_explodes(fight):
    assert "Blast: Serious Stun" in fight().do('blast kid sam damage="10S Stun (-1/m)"')


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("blast kid sam", "has no grenade"),
        ("blast sam kid distance=far", "not a distance"),
        ("blast sam kid distance=1,2", "2 distances for 1"),
        ("blast sam kid weapon=grenade damage=9M", "not both"),
        ("cast sam kid", "knows no spell"),
        ("damage kid 9", "such as 9M"),
        ("damage kid (STR+2)M", "Power as a number"),
        ("damage kid 2d6", "is dice"),
    ],
)
def test_refusals_say_what_to_do_instead(fight, line, message):
    with pytest.raises(Refusal, match=message):
        fight().do(line)


@pytest.mark.parametrize(
    ("words", "wounds", "stun"),
    [("9M", 1, 0), ("9M armor=none", 3, 0), ("9M Stun resist-pool=2", 0, 0), ('"9S (-1/m)"', 6, 0), ("9S(f)", 1, 0)],
)
def test_damage_from_no_one_is_resisted_and_staged_down(fight, words, wounds, stun):
    table = fight()
    table.do(f"damage kid {words}")
    assert (table["Kid"].wounds, table["Kid"].stun) == (wounds, stun)
