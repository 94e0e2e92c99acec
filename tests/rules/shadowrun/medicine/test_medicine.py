"""First aid, patches, dying, rest and healing."""

import pytest

from firefight.rules.engine.resolve import verbs_of
from firefight.rules.engine.verbs import Draft
from firefight.rules.schema.errors import Refusal

MEDIC = {"skills": {"biotech": 8}, "items": ["Trauma patch", "Stim patch", "Tranq patch"]}


def test_biotech_8_and_a_medkit_on_physical_7(fight):
    play = fight(MEDIC, {"wounds": 7})
    assert play.odds("first-aid sam kid medkit=no") == {"success": 0}
    log = play.do("first-aid sam kid")
    assert ("Physical 3, in 15 minutes" in log, "Serious 8 - sturdy (Body 5) 1 = 7" in log) == (True, True)
    with pytest.raises(Refusal, match="has had first aid"):
        play.do("first-aid sam kid")


def test_it_is_only_within_the_hour(fight):
    with pytest.raises(Refusal, match="over an hour old"):
        fight(MEDIC, {"wounds": 7}).do("downtime 1h", "first-aid sam kid")


def test_the_dying_take_a_box_every_10_minutes_until_they_are_stable(fight):
    play = fight(MEDIC, {"wounds": 10})
    assert "still dying" in play.do("downtime 15m", "downtime 5m", "first-aid sam kid")
    assert (play["kid"].wounds, play.shown("Kid")["dying"]) == (12, True)
    assert "STABLE" in play.do("use sam trauma kid")
    play.do("downtime 2h")
    assert (play["kid"].wounds, play.shown("Kid")["dying"]) == (12, False)


def test_left_alone_they_die(fight):
    assert "DEAD" in fight(kid={"wounds": 10}).do("downtime 1h")


def test_a_stimulant_lifts_stun_which_returns_with_one_more(fight):
    play = fight(MEDIC, {"stun": 10})
    assert "lifts 5 Stun for 7 minutes" in play.do("use sam stim kid @roll=3,4")
    play.do("downtime 6m")
    assert play["kid"].stun == 5
    play.do("downtime 1m")
    assert (play["kid"].stun, play["kid"].wounds) == (10, 1)


def test_a_tranquilizer_is_a_contest_with_body(fight):
    assert "4 Stun" in fight(MEDIC).do("use sam tranq kid")


def test_rest_clears_a_box_in_an_hour_over_the_successes(fight):
    play = fight({"stun": 4})
    assert "Sam gets a box back every 30 minutes" in play.do("downtime 45m")
    play.do("downtime 15m")
    assert play["sam"].stun == 2


def test_wounds_heal_level_by_level_and_the_time_carries_over(fight):
    play = fight({"wounds": 4, "stats": {"body": 7}})
    assert "1 day to go" in play.do("downtime 4")
    play.do("downtime 1")
    assert play["sam"].wounds == 1
    play.do("downtime 6h")
    assert play["sam"].wounds == 0


def test_a_serious_wound_may_need_a_doctor_and_no_successes_take_twice_the_time(fight):
    play = fight({"wounds": 7})
    assert "needs a doctor" in play.do("downtime 50")
    assert "after 40 days" in play.do("downtime 40 care=doctor")


def test_the_patient_who_is_offered_is_one_whom_it_can_still_help(fight):
    play = fight(MEDIC, {"wounds": 7}, others=[{"name": "Lee", "wounds": 1}])
    play.do("first-aid sam kid")
    assert verbs_of("shadowrun")["first-aid"].param("targets").likeliest(Draft(play.encounter, play["sam"])) == (
        play["lee"].tag,
    )
