import pytest

from firefight.rules.engine.rule_set import panel_of
from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun.damage_codes import damage_code, parse_damage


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


def test_the_pool_refills_with_its_owners_phase_and_no_one_elses(fight):
    table = fight()
    table.do("init sam=15 kid=9", "attack sam kid pool=2 resist-pool=4", "next")
    assert (table.shown("Sam")["pool"], table.shown("Kid")["pool"]) == (5, 7)
    table.do("next")
    assert table.shown("Sam")["pool"] == 7


def test_every_pool_refills_as_the_fight_starts_but_not_with_a_later_round(fight):
    table = fight()
    table.do("damage kid 4L resist-pool=4", "init sam=9 kid=5")
    assert table.shown("Kid")["pool"] == 7
    table.do("damage kid 4L resist-pool=4", "init sam=9 kid=5")
    assert table.shown("Kid")["pool"] == 3


def test_a_turn_held_before_it_begins_still_refills_the_pool(fight):
    table = fight()
    table.do("init sam=19 kid=15", "damage kid 4L resist-pool=4", "hold kid")
    assert table.shown("Kid")["pool"] == 7


def test_holding_a_turn_that_has_begun_gives_no_second_refill(fight):
    table = fight()
    table.do("init sam=19 kid=15", "attack sam kid pool=3 mod=9", "hold")
    assert table.shown("Sam")["pool"] == 4


def test_a_standing_choice_spends_what_there_is(fight):
    table = fight(kid={"resist_pool": 5, "attack_pool": 9})
    assert "pool 5" in table.do("damage kid 4L")
    assert "pool 2" in table.do("damage kid 4L")
    assert "Firearms 3 + pool 3" in table.do("set kid pool 7", "attack kid sam")
    assert "pool" not in table.do("damage kid 4L resist-pool=0")


@pytest.mark.parametrize(
    ("wounds", "stun", "modifier"), [(0, 0, 0), (1, 0, 1), (2, 0, 1), (0, 3, 2), (5, 6, 5), (9, 9, 6)]
)
def test_the_two_tracks_add_their_modifiers(fight, wounds, stun, modifier):
    assert fight({"wounds": wounds, "stun": stun}).shown("Sam")["wound_modifier"] == modifier


def test_the_worked_example_of_stun_spilling_over(fight):
    table = fight(kid={"stun": 6})
    assert "UNCONSCIOUS" in table.do("damage kid 20S Stun")
    assert (table["Kid"].stun, table["Kid"].wounds) == (10, 2)


def test_physical_past_ten_and_body_is_death(fight):
    table = fight()
    table.do("wound kid 15")
    assert panel_of(table.encounter, table["Kid"]).states == ("unconscious", "overflow 5/5")
    table.do("wound kid 1")
    assert table["Kid"].dead


def test_the_panel_shows_both_monitors_the_modifier_pools_and_karma(fight):
    table = fight({"wounds": 3, "stun": 1})
    panel = panel_of(table.encounter, table["Sam"])
    assert [(track.size, track.wounds, track.stun) for track in panel.tracks] == [(10, 3, 0), (10, 0, 1)]
    assert (panel.level, panel.penalty) == ("Moderate", "TN +3")
    assert all(fact in "  ".join(panel.facts) for fact in ("Combat 7/7", "Hacking 3/3", "Karma 3", "Pistol 9M"))


@pytest.mark.parametrize("code", ["9M", "10S Stun", "(STR+2)M", "(STR)M Stun", "10S (-1/m)", "9S(f)", "9M/7M", "6D"])
def test_a_damage_code_reads_back_however_it_is_spaced_or_cased(code):
    assert damage_code(code.lower().replace(" ", "")) == code


def test_prose_is_kept_as_a_note_and_first_edition_is_named():
    assert parse_damage("Special") == ()
    with pytest.raises(Refusal, match="first-edition"):
        parse_damage("6M2")


@pytest.mark.parametrize("stats", [{"ref": 7}, {"body": -1}, {"body": 10**6}, {"body": 4.5}])
def test_an_impossible_attribute_is_refused(fight, stats):
    with pytest.raises(Refusal):
        fight({"stats": stats})
