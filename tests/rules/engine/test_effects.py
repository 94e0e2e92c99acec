"""How effects begin, run down and end."""

import pytest

from firefight.rules.engine.rule_set import game_of
from firefight.rules.schema.errors import Refusal
from firefight.saves.campaigns.crews import Passage, with_crew
from firefight.saves.prep.prep_files import Prepared
from support.playtest import Playtest
from support.street import held, street

INIT = "init ace=19 thug=12"


def test_a_name_in_the_library_brings_its_numbers_for_the_bearer_and_against_them():
    play = street()
    play.do("condition ace Prone")
    assert "- prone 2" in play.preview("attack ace t1")
    assert "+ target prone 2" in play.preview("attack t1 ace weapon=punch")
    assert "prone" not in play.preview("attack t1 ace")


def test_a_modifier_replaces_them():
    play = street()
    play.do("condition ace prone mod=-1")
    assert "- prone 1" in play.preview("attack ace t1")
    assert "target prone" not in play.preview("attack t1 ace weapon=punch")


def test_a_condition_written_out_in_a_file_stays_a_label():
    play = street(ace={"conditions": [{"name": "prone"}]})
    assert "prone" not in play.preview("attack ace t1")


def test_turns_count_the_bearers_own_and_not_the_one_in_progress():
    play = street()
    play.do(INIT, "condition ace dazed turns=1", "condition t1 dazed turns=1", "next")
    assert (held(play["ace"]), held(play["t1"])) == (["dazed"], ["dazed"])
    assert "Thug 1 is no longer dazed" in play.do("next")
    play.do("next")
    assert held(play["ace"]) == ["dazed"]
    play.do("next")
    assert held(play["ace"]) == []


def test_a_booster_waits_a_round_and_then_lasts_five():
    play = street(ace={"items": ["Reflex booster"]})
    play.do(INIT, "use ace reflex")
    assert ["Reflex booster 3" in play.do("init") for _ in range(7)] == [True] * 5 + [False] * 2


def test_a_drug_is_counted_comes_before_pain_and_leaves_its_crash():
    play = street(ace={"items": [{"template": "Combat drug", "rounds": 1, "doses": 1}]})
    play.do(INIT, "wound ace 9", "use ace combat drug")
    assert "REF 8 + Combat drug 2 - pain 5" in play.preview("attack ace t1")
    assert "REF 8 - crashing 2 - pain 3" in play.do("init")
    with pytest.raises(Refusal, match="no Combat drug left"):
        play.do("use ace combat drug")
    play.do("recover ace supplies")
    assert play.shown("Ace")["items"] == [{"name": "Combat drug", "doses": 1}]


def test_a_dose_can_be_given_to_another_and_renews_without_stacking():
    play = street(ace={"items": ["Painkiller"]})
    play.do("use ace painkiller thug 2", "use ace pain t2")
    assert "BODY 6 + Painkiller 3 = 9" in play.do("save t2 stun")
    assert play["ace"].items[0].doses_left == 1


def test_a_rolled_duration():
    play = street(ace={"items": ["Adrenal booster"]})
    play.do("use ace adrenal @roll=4")
    assert play["ace"].conditions[0].rounds == 6


def test_a_switch_turns_off_again_and_what_is_always_on_needs_none():
    play = street(ace={"items": ["Pain editor", "Wired nerves"]})
    play.do("use ace pain editor", "use ace pain editor")
    assert held(play["ace"]) == []
    assert "Wired nerves 2" in play.do("init")


def test_fire_burns_on_the_first_phase_of_the_next_two_rounds_through_light_armor():
    play = street(ace={"armor": ["Jacket"]})
    play.do(INIT, "condition ace on fire")
    assert "Ace, on fire: 1d10: 5 wounds" in play.do(f"{INIT} @damage=7 @stun=1")
    assert "on fire" not in play.do("next", "next", "next")
    assert "Ace, on fire: 1d6: 1 wound" in play.do(f"{INIT} @damage=3 @stun=1")
    assert play.shown("Ace")["sp"]["body"] == 10
    play.do(INIT)
    assert (held(play["ace"]), play["ace"].wounds) == ([], 6)


def test_an_action_puts_it_out():
    play = street()
    play.do(INIT, "condition ace on fire", "shake-off ace")
    assert held(play["ace"]) == []
    assert "2nd action" in play.preview("attack ace t1")


def test_what_is_forbidden_is_refused_with_the_way_to_overrule_it():
    play = street(ace={"position": 0})
    play.do("condition ace pinned", "condition t1 asleep")
    with pytest.raises(Refusal, match=r'cannot move: pinned. .* clear "Ace" pinned'):
        play.do("move ace 3")
    assert "Thug 1 cannot attack: asleep" in play.do("attack thug ace")


def test_a_grapple_ends_when_the_grappler_goes_down():
    play = street()
    play.do("condition ace grappled by=t1")
    assert "Ace is no longer grappled" in play.do("set t1 stunned yes")


def test_only_lasting_conditions_follow_the_crew():
    play = street()
    play.do("condition ace prone", "condition ace dazed", "use ace combat drug", "condition ace wanted")
    play.do("place ace 4", "cover ace 10", "flee ace")
    (ace,) = with_crew(Prepared(Playtest("cyberpunk").encounter, []), play.encounter, Passage()).encounter.combatants
    assert (held(ace), ace.position, ace.cover, ace.left) == (["wanted"], None, None, None)


def test_an_effect_that_the_game_cannot_read_is_refused():
    with pytest.raises(Refusal, match="there is no stat"):
        street(ace={"items": [{"name": "Brew", "stats": {"quickness": 1}}]})


def test_settle_passes_over_opponents_who_can_do_nothing_and_never_a_player():
    play = street()
    play.do(INIT, "condition gang asleep", "condition ace asleep")
    assert "Thug 2 can do nothing: asleep" in play.do("settle")
    assert (play.json["acting"], play.json["phase"]) == ("Ace", 9)


def test_settle_stops_when_nobody_can_do_anything():
    play = street()
    play.do(INIT, "condition gang asleep", "remove ace", "settle")
    assert play.json["round"] == 2


def test_a_modifier_leaves_the_ending():
    play = street()
    play.do("condition ace on fire mod=-2")
    assert str(play["ace"].conditions[0]) == "on fire -2 (3 rounds)"


def test_half_a_name_is_a_label_and_says_so():
    assert "plain label, with no numbers. Did you mean blinded?" in street().do("condition ace blind")


def test_a_misspelled_kind_of_roll_is_refused():
    with pytest.raises(Refusal, match="Did you mean attack"):
        street(ace={"items": [{"name": "Brew", "rolls": {"atack": 1}}]})


@pytest.mark.parametrize(("time", "left"), [("23h", [2, 1]), ("1", [3, 1])])
def test_only_daily_doses_come_back_with_a_day(time, left):
    play = street(ace={"items": ["Adrenal booster", {"template": "Combat drug", "doses": 2}]})
    play.do("use ace adrenal", "use ace combat drug", f"downtime {time}")
    assert [item.doses_left for item in play["ace"].items] == left


def test_two_reflex_boosters_are_a_warning():
    play = street(ace={"items": ["Reflex booster", "Wired nerves"]}, thug={"items": ["Wired nerves"]})
    warnings = game_of(play.encounter).warnings
    assert "allows one reflex booster" in "".join(warnings(play["ace"]))
    assert not list(warnings(play["t1"]))


def test_a_bleeding_wound_is_logged_once():
    play = street(ace={"conditions": [{"name": "bleeding", "wounds": 1}]})
    assert play.do("init ace=30", "init ace=30").count("1 wound") == 1
