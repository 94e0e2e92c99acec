import pytest

from firefight.rules.schema.errors import Refusal

PUNCH = "attack sam kid weapon=unarmed"
BOLT = {"name": "Bolt", "force": 5, "damage": "M", "drain": "S", "drain_modifier": 2}
MAGE = {"stats": {"magic": 5}, "skills": {"sorcery": 6}, "spells": [BOLT]}


def test_the_worked_example_of_a_punch(fight):
    table = fight(kid={"armor": []}, tests="dice")
    log = table.do(f"{PUNCH} @attack=4,4,4,4,4 @defense=4,4,4,2,2 @resist=4,4,4,2,2")
    assert "Sam lands 4M Stun, net 2: Moderate staged to Serious" in log
    assert "3 successes to resist: Serious staged to Moderate" in log
    assert (table["Kid"].wounds, table["Kid"].stun) == (0, 3)


def test_a_blow_stops_at_deadly_before_it_is_resisted(fight):
    table = fight({"skills": {"unarmed_combat": 20}})
    table.do(PUNCH)
    assert table["Kid"].stun == 3


def test_a_tie_goes_to_the_attacker(fight):
    assert "Sam lands 4M Stun, net 0" in fight().do(PUNCH)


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
    assert "Sam, Sword: Armed Combat 6" in table.do("attack kid sam weapon=unarmed")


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


def test_10s_is_7s_at_three_metres_and_netted_against_the_throw(fight):
    table = fight(others=[{"name": "Lee"}, {"name": "Max"}])
    log = table.do("blast sam kid lee max distance=0,3,10")
    assert "Lee resists 7S at 3 m: Body 5 vs Power 7 - impact 3 = 4" in log
    assert log.startswith("Sam > Kid, Lee and Max, Grenade: Kid Deadly, UNCONSCIOUS; Lee Serious; Max out of reach")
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
