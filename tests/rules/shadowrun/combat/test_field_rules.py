"""Shot, knockdown, scatter, walking fire and carried delays."""

import pytest

from firefight.rules.schema.errors import Refusal

BARE = {"armor": []}


def test_shot_from_an_8s_gun_with_choke_3_at_7_m(fight):
    preview = fight({"position": 0, "weapons": ["Scattergun"]}, BARE | {"position": 7}).preview("attack sam kid")
    assert "- spread 2 = 2" in preview
    assert "resists 6D" in preview


def test_one_test_serves_the_whole_cone_and_sights_count_for_less(fight):
    gun = {"template": "Scattergun", "modifiers": ["smartlink"]}
    play = fight(
        {"position": 0, "weapons": [gun]}, {"position": 3}, others=[{"name": "Lee", "position": 4}], tests="dice"
    )
    log = play.do("attack sam kid lee @attack=3,2,2,1,1,1,1,1")
    assert ("- smartlink 1 = 3" in log, "1 success" in log, "The same dice" in log, "bodies in front 1" in log) == (
        True,
    ) * 4
    assert "3 successes against" in log
    assert play["sam"].weapon().shots_left == 5


@pytest.mark.parametrize(("body", "outcome"), [(3, "KNOCKED DOWN"), (6, "1 m back"), (7, "stands")])
def test_a_serious_wound_from_power_9(fight, body, outcome):
    play = fight(kid=BARE | {"stats": {"body": body}}, knockdown=True)
    assert f"Kid: {outcome}" in play.do("damage kid 9S")


def test_grenades_scatter_and_nobody_is_knocked_down_unless_the_table_says_otherwise(fight):
    log = fight().do("blast sam kid")
    assert "knockdown" not in log
    assert "Scatter" in log
    assert "Scatter" not in fight(scatter=False).do("blast sam kid")


def test_each_success_takes_2_m_off_the_scatter(fight):
    play = fight({"position": 0}, {"position": 10}, others=[{"name": "Lee", "position": 17}], scatter=True)
    log = play.do("blast sam kid @scatter=6,4")
    assert "less 4 m for 2 successes: 2 m short" in log
    assert ("Kid resists 8S at 2 m" in log, "Lee resists 1S at 9 m" in log) == (True, True)


def test_walking_fire_wastes_a_round_a_metre_except_from_a_smartgun(fight):
    play = fight({"position": 0}, {"position": 5}, others=[{"name": "Lee", "position": 7}])
    with pytest.raises(Refusal, match="over 10 rounds"):
        play.do("attack sam kid lee weapon=rifle bullets=9")
    log = play.do("attack sam kid lee weapon=rifle bullets=7 shares=4,3")
    assert ("recoil 4" in log, "recoil 9" in log, play["sam"].weapon().shots_left) == (True, True, 21)
    play.do("attack sam kid lee bullets=6 with=smartlink")
    assert play["sam"].weapon().shots_left == 15


@pytest.mark.parametrize(("total", "then"), [(8, [8]), (22, [15, 5])])
def test_a_delay_carries_into_the_next_turn(fight, total, then):
    play = fight(carry_delays=True)
    play.do("init sam=5 kid=9", "next", "hold", f"init sam={total} kid=25", "step-in sam")
    assert [turn.phase for turn in play["sam"].turns] == [25, *then]


def test_spending_from_a_pool_forfeits_it(fight):
    play = fight(carry_delays=True)
    assert "gives up the held turn" in play.do("init sam=9 kid=5", "hold", "attack kid sam mod=-2 resist-pool=1")
