import pytest
from attrs import evolve

from firefight.app.session.commands import parse
from firefight.rules import resolve
from firefight.rules.engine.questions import Unanswered
from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun.game import GAME


def question(table, line):
    try:
        resolve(table.encounter, parse(table.encounter, line), ask=True)
    except Unanswered as unanswered:
        return unanswered.questions[0]
    return None


@pytest.mark.parametrize(("tn", "outcome"), [(9, "FAILURE"), (8, "SUCCESS, 1 success"), (5, "SUCCESS, 4 successes")])
def test_the_rating_is_compared_with_the_target_number(fight, tn, outcome):
    table = fight()
    assert table.do(f"check sam firearms vs {tn}").startswith(f"Sam, Firearms: {outcome}\n")
    assert table.encounter.rolls == 0


def test_no_target_number_is_below_2(fight):
    assert "raised to the minimum of 2; 6 over, so 7 successes" in fight().do("check sam firearms vs 4 mod=-9")


def test_wounds_and_conditions_raise_the_target_number(fight):
    log = fight({"wounds": 3}).do("condition sam dazed mod=1", "check sam firearms vs 4")
    assert "TN 4 + wounds 2 + dazed 1 = 7" in log


@pytest.mark.parametrize(
    ("word", "term"), [("will", "Willpower 5"), ("quick", "Quickness 5"), ("reaction", "Reaction 4"), ("car", "Car 0")]
)
def test_a_check_takes_an_attribute_or_an_unlearned_skill(fight, word, term):
    assert f"Sam: {term} vs" in fight().do(f"check sam {word} vs 4")


def test_karma_buys_extra_successes_for_good(fight):
    table = fight()
    assert "SUCCESS, 3 successes" in table.do("check sam firearms vs 8 karma=2")
    assert GAME.fight_begins(table["Sam"]).karma == 1


def test_karma_for_extras_is_not_spent_on_a_failure(fight):
    table = fight()
    assert "none is spent" in table.do("check sam firearms vs 9 karma=2")
    assert table["Sam"].karma == 3


def test_a_failure_may_be_rolled_instead(fight):
    assert "SUCCESS, 1 success" in fight().do("check sam body vs 6 fallback=roll @check=6,1,2,3,4")


@pytest.mark.parametrize(("mode", "offer"), [("diceless", "roll"), ("no-dice", "karma")])
def test_the_offer_is_made_to_the_crew_alone(fight, mode, offer):
    table = fight(kid={"karma": 3}, tests=mode)
    assert list(question(table, "check sam body vs 6").options) == ["none", offer]
    assert question(table, "check kid body vs 6") is None
    assert question(table, "check sam body vs 5") is None


def test_the_offer_is_made_for_resistance_too(fight):
    asked = question(fight({"resist_pool": 0}), "attack kid sam tn=2")
    assert (asked.who, asked.kind) == ("Sam", "fallback")


def test_an_accepted_offer_is_carried_out(fight):
    table = fight(tests="no-dice")
    answer = question(table, "check sam body vs 6").answer(choice="karma")
    action = evolve(parse(table.encounter, "check sam body vs 6"), answers=(answer,))
    assert resolve(table.encounter, action, ask=True).report.lines[0].outcome == "SUCCESS, 1 success"


def test_a_standing_choice_takes_the_offer_unasked(fight):
    assert "SUCCESS" in fight(kid={"fallback": "roll"}).do("check kid body vs 6 @check=6,1,1,1,1")
    assert "SUCCESS" in fight(kid={"fallback": "karma", "karma": 1}, tests="no-dice").do("check kid body vs 6")
    assert "FAILURE" in fight(kid={"fallback": "karma"}, tests="no-dice").do("check kid body vs 6")


@pytest.mark.parametrize("options", ["fallback=karma", "karma=3", "fallback=karma karma=2"])
def test_with_no_dice_one_karma_buys_one_success_and_no_more(fight, options):
    table = fight(tests="no-dice")
    assert "SUCCESS, 1 success" in table.do(f"check sam body vs 12 {options}")
    assert table["Sam"].karma == 2


@pytest.mark.parametrize(
    ("mode", "option", "remedy"),
    [
        ("no-dice", "fallback=roll", "Use fallback=karma"),
        ("no-dice", "rerolls=1", "Use fallback=karma"),
        ("diceless", "fallback=karma", "Use fallback=roll"),
        ("dice", "fallback=karma", "set fight tests no-dice"),
    ],
)
def test_a_fallback_that_the_table_does_not_offer_is_refused(fight, mode, option, remedy):
    with pytest.raises(Refusal, match=remedy):
        fight(tests=mode).do(f"check sam body vs 6 {option}")


def test_dice_2_3_4_6_at_4_are_two_successes(fight):
    assert "SUCCESS, 2 successes" in fight(tests="dice").do("check sam strength vs 4 @check=2,3,4,6")


def test_a_six_is_added_to_while_that_die_is_short(fight):
    log = fight(tests="dice").do("check sam strength vs 14 @check=6,6,6,1,6,6,5,2,1")
    assert "rolls [14 13 11 1], 1 success" in log
    assert "Left over" not in log


def test_a_six_that_reaches_the_target_is_not_rolled_again(fight):
    assert "Left over and ignored: @check=5" in fight(tests="dice").do("check sam strength vs 6 @check=6,1,1,1,5")


def test_all_ones_is_a_disaster_that_karma_cannot_reroll(fight):
    table = fight(tests="dice")
    assert "DISASTER" in table.do("check sam strength vs 4 rerolls=1 @check=1,1,1,1")
    assert table["Sam"].karma == 3


def test_rerolls_cost_1_2_3_and_come_back_with_the_next_fight(fight):
    table = fight({"karma": 6}, tests="dice")
    assert "SUCCESS, 3 successes" in table.do("check sam strength vs 4 rerolls=3 @check=4,1,2,3,5,1,1,2,2,6,3")
    assert table["Sam"].karma == 0
    assert GAME.fight_begins(table["Sam"]).karma == 6


def test_the_crew_is_offered_a_reroll_of_nothing_unless_the_command_says_none(fight):
    table = fight(tests="dice")
    assert question(table, "check sam strength vs 4 @check=2,2,2,2").kind == "reroll"
    assert question(table, "check sam strength vs 4 fallback=none @check=2,2,2,2") is None


def test_asking_for_rerolls_takes_up_the_offer_to_roll(fight):
    assert "SUCCESS" in fight().do("check sam strength vs 5 rerolls=1 @check=2,2,2,2,5,1,1,1")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("check sam body vs 9 karma=4", "Sam has 3 Karma, and this needs 4"),
        ("check sam body vs 9 rerolls=3", "Sam has 3 Karma, and this needs 6"),
        ("attack sam kid tn=30 resist-karma=1", "Kid has 0 Karma"),
        ("attack kid sam weapon=unarmed defense-karma=2 resist-karma=2", "Sam has 3 Karma, and this needs 4"),
        ("attack sam kid pool=8", "Sam has 7 Combat Pool left. Ask for 7 or fewer"),
        ("attack sam kid tn=30 resist-pool=8", "Kid has 7 Combat Pool left"),
        ("attack kid sam pool=4", "no more pool than their Firearms of 3"),
        ("hack sam vault pool=4", "Sam has 3 Hacking Pool left"),
        ("attack sam kid luck=5", "luck= belongs to Cyberpunk"),
    ],
)
def test_asking_for_what_is_not_there_is_refused_even_in_a_preview(fight, line, message):
    for attempt in (fight().do, fight().preview):
        with pytest.raises(Refusal, match=message):
            attempt(line)
