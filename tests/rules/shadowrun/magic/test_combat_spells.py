"""Combat spells and drain."""

import pytest

from firefight.rules.schema.errors import Refusal

PUNCH = "attack sam kid weapon=unarmed"
BOLT = {"name": "Bolt", "force": 5, "damage": "M", "drain": "S", "drain_modifier": 2}
MAGE = {"stats": {"magic": 5}, "skills": {"sorcery": 6}, "spells": [BOLT]}


@pytest.mark.parametrize(
    ("options", "outcome", "boxes"),
    [
        ("", "HIT", 3),
        ("pool=2", "HIT", 6),
        ("pool=4", "HIT", 10),
        ("resist-mod=-1", "RESISTED", 0),
        ("mod=1", "FAILS", 0),
    ],
)
def test_a_spell_does_its_damage_on_a_tie_and_stages_up(fight, options, outcome, boxes):
    table = fight(MAGE, {"resist_pool": 5})
    assert f"Bolt at Force 5: {outcome}" in table.do(f"cast sam kid {options}")
    assert (table["Kid"].wounds, table.shown("Kid")["pool"]) == (boxes, 7)


def test_a_physical_spell_goes_against_body(fight):
    log = fight({**MAGE, "spells": [{**BOLT, "target": "body"}]}, {"stats": {"body": 3}}).do("cast sam kid")
    assert "Force 5 vs Body 3" in log
    assert "Kid resists: Body 3 vs Force 5" in log


@pytest.mark.parametrize(
    ("options", "wounds", "stun"), [("", 1, 3), ("drain-pool=2", 1, 1), ("drain-pool=4", 1, 0), ("force=6", 7, 0)]
)
def test_drain_ignores_wounds_and_is_physical_past_magic(fight, options, wounds, stun):
    table = fight({**MAGE, "wounds": 1})
    table.do(f"cast sam kid {options}")
    assert (table["Sam"].wounds, table["Sam"].stun) == (wounds, stun)


def test_magic_pool_equals_sorcery_and_one_test_takes_at_most_magic(fight):
    with pytest.raises(Refusal, match="Magic of 5"):
        fight(MAGE).do("cast sam kid pool=6")
    with pytest.raises(Refusal, match="has 2 Magic Pool left besides the 4"):
        fight(MAGE).do("cast sam kid pool=3 drain-pool=4")


def test_a_standing_casting_yields_to_pool_asked_for_drain(fight):
    assert "Force 5 + pool 1" in fight({**MAGE, "attack_pool": 4}).do("cast sam kid drain-pool=5")


def test_one_casting_at_several_targets_is_paid_for_once(fight):
    table = fight(MAGE, others=[{"name": "Lee"}])
    table.do("cast sam kid lee pool=2")
    assert (table["Kid"].wounds, table["Lee"].wounds) == (6, 6)
    assert (table.shown("Sam")["magic_pool"], table["Sam"].stun) == (4, 3)


def test_a_spell_at_the_dead_is_refused(fight):
    with pytest.raises(Refusal, match="Kid is dead"):
        fight(MAGE, {"dead": True}).do("cast sam kid")
