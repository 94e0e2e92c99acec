"""Stabilizing, treatment, healing, the death state and the Trauma Team."""

import pytest

from firefight.rules.engine.resolve import verbs_of
from firefight.rules.engine.verbs import Draft
from firefight.rules.schema.errors import Refusal
from support.street import by_the_book, held, street

DOC = {"name": "Doc", "side": "crew", "stats": {"ref": 5, "body": 5, "tech": 6}, "skills": {"first_aid": 4}}


@pytest.mark.parametrize(("face", "outcome"), [(6, "FAILURE"), (7, "STABILIZED only"), (8, "TREATED, 0.5 a day")])
def test_17_stabilizes_but_does_not_treat(face, outcome):
    play = by_the_book(DOC, ace={"wounds": 17})
    assert outcome in play.do(f"first-aid doc ace @check={face}")
    assert play["ace"].stabilized == (face > 6)


def test_a_hospital_helps():
    assert "+ hospital 5" in street(DOC, ace={"wounds": 17}).preview("stabilize doc ace care=hospital")


def test_treatment_is_once_a_day_and_halves_carry_over():
    play = street(DOC, ace={"wounds": 6})
    play.do("first-aid doc ace @check=4,3")
    with pytest.raises(Refusal, match="seen to today"):
        play.do("first-aid doc ace")
    assert [play.do("downtime 1") and play["ace"].wounds for _ in range(4)] == [6, 5, 5, 4]
    play.do("use ace healing", "downtime 2 care=medical-tech")
    assert play["ace"].wounds == 0


def test_the_untreated_are_no_worse_unless_the_gm_says_so():
    play = street(ace={"wounds": 6})
    assert "untreated" in play.do("downtime 3")
    assert play["ace"].wounds == 6


def test_a_drug_and_its_crash_wear_off_with_time():
    play = street()
    play.do("use ace combat drug", "downtime 2m")
    assert [str(one) for one in play["ace"].conditions] == ["crashing (180 rounds)"]
    play.do("downtime 1h")
    assert held(play["ace"]) == []


@pytest.mark.parametrize(("face", "dead"), [(5, False), (4, True)])
def test_dead_for_45_rounds_is_death_state_4(face, dead):
    play = by_the_book(ace={"wounds": 20})
    play.do("init", "set ace dead yes", *["init"] * 45)
    assert "vs death state 4" in play.do(f"revive ace @death={face}")
    assert (play["ace"].dead, play["ace"].wounds, play["ace"].stabilized) == (dead, 20, not dead)


@pytest.mark.parametrize("death", ["wound ace 41", "damage ace 20 at=head"])
def test_some_are_past_help(death):
    play = street()
    with pytest.raises(Refusal, match="past help"):
        play.do(death, "revive ace")


def test_the_team_is_counted_down_and_tries_as_it_arrives():
    play = street(ace={"wounds": 20}, rounds_per_minute=6)
    assert "2 minutes, or 12 rounds" in play.do("init", "set ace dead yes", "trauma-team ace @roll=1")
    assert "arrives" not in play.do(*["init"] * 11)
    assert "vs death state 4" in play.do("init @death=9")
    assert "Ace" in {turn["name"] for turn in play.json["timeline"]}


def test_a_team_that_is_five_minutes_off_is_too_late():
    assert "past help" in street().do("set ace dead yes", "trauma-team ace @roll=4", "downtime 10m")


@pytest.mark.parametrize("verb", ["first-aid", "stabilize"])
def test_a_medic_with_no_tech_is_taken_to_have_5(verb):
    play = by_the_book(DOC | {"stats": {"ref": 5, "body": 5}}, ace={"wounds": 17})
    log = play.do(f"{verb} doc ace @check=8")
    assert ("TECH 5 + First Aid 4 + [8] = 17" in log, "Doc's sheet has no TECH" in log) == (True, True)
    assert (play["ace"].stabilized, "tech" in play["doc"].stats) == (True, False)


def test_first_aid_starts_with_someone_who_has_not_been_seen_to():
    play = street(DOC, DOC | {"name": "Mika", "wounds": 2}, ace={"wounds": 6, "treated": "first-aid"})
    patients = verbs_of("cyberpunk")["first-aid"].param("targets").among(Draft(play.encounter, play["doc"]))
    assert [who.name for who in patients] == ["Mika", "Ace"]


def test_reviving_has_odds_and_says_whose_roll_it_is():
    play = street(ace={"dead": True, "wounds": 14, "dead_for": 45})
    assert (play.odds("revive ace"), "takes a Trauma Team" in play.preview("revive ace")) == ({"success": 0.6}, True)
