"""Initiative, phases and what they hold."""

import pytest


def order(table):
    return [(slot["phase"], slot["name"]) for slot in table.json["timeline"]]


def test_initiative_is_reaction_less_wounds_plus_dice(fight):
    table = fight({"initiative_dice": 2, "wounds": 3}, {"reaction": 9})
    table.do("init @init=6,5,2")
    assert (table["Sam"].initiative, table["Kid"].initiative) == (13, 11)


def test_with_no_dice_each_counts_three_and_a_half_rounded_down_once(fight):
    table = fight({"initiative_dice": 3}, tests="no-dice")
    table.do("init")
    assert (table["Sam"].initiative, table["Kid"].initiative, table.encounter.rolls) == (14, 7, 0)


def test_with_no_reaction_left_there_is_no_action(fight):
    table = fight({"wounds": 3, "stun": 3})
    table.do("init kid=5")
    assert order(table) == [(5, "Kid")]


def test_a_wound_leaves_this_rounds_initiative_alone(fight):
    table = fight()
    table.do("init sam=12 kid=11", "wound kid 6")
    assert order(table) == [(12, "Sam"), (11, "Kid"), (2, "Sam"), (1, "Kid")]


def test_totals_32_27_13_9_make_one_countdown(fight):
    table = fight(others=[{"name": "Lee"}, {"name": "Max"}])
    table.do("init sam=32 kid=27 lee=13 max=9")
    assert [phase for phase, _ in order(table)] == [32, 27, 22, 17, 13, 12, 9, 7, 3, 2]


def test_ties_go_to_the_higher_total_and_then_the_higher_reaction(fight):
    table = fight(kid={"reaction": 9}, others=[{"name": "Lee", "reaction": 1}])
    table.do("init sam=1 kid=1 lee=51")
    assert order(table)[0] == (51, "Lee")
    assert order(table)[-3:] == [(1, "Lee"), (1, "Kid"), (1, "Sam")]


@pytest.mark.parametrize(
    ("lines", "over"),
    [
        (["aim sam", "attack sam kid bullets=3"], False),
        (["attack sam kid mod=9", "reload sam"], False),
        (["aim sam", "aim sam", "aim sam"], True),
        (["aim sam", "attack sam kid bullets=3 mode=auto"], True),
        (["attack sam kid weapon=sword", "aim sam"], True),
        (["aim sam", "hack sam vault"], True),
        (["hack sam vault", "check sam body vs 4 free=yes"], False),
    ],
)
def test_going_over_two_simple_actions_or_one_complex_is_a_warning(fight, lines, over):
    assert ("past two simple actions" in fight().do("init sam=9 kid=1", *lines)) == over


@pytest.mark.parametrize("acting", ["step-in sam", "aim sam"])
def test_after_a_delay_the_next_action_is_ten_after_the_phase_used(fight, acting):
    table = fight()
    table.do("init sam=28 kid=23", "hold", acting)
    assert [phase for phase, name in order(table) if name == "Sam"] == [23, 13, 3]
