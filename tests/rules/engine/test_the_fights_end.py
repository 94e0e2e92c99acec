"""When a fight is over, and what the crew may do then."""

import pytest

from firefight.rules import Refusal
from firefight.rules.engine.bodies import hostage_of
from firefight.rules.engine.resolve import verbs_of
from firefight.rules.engine.rule_set import panel_of
from firefight.rules.engine.verbs import Draft
from firefight.rules.fight.report import HEADLINE
from firefight.rules.fight.roster import is_over
from firefight.rules.players.offers import offers
from support.street import street

DOC = {"name": "Doc", "side": "crew", "stats": {"ref": 5, "body": 5, "tech": 5}}
VAN = {"template": "Van", "side": "crew"}
WAVE = {"template": "Guard", "reserve": True}


def after(*commands):
    play = street(DOC, VAN, WAVE)
    play.do("place ace 0", "place doc 20", "place van 40", "init ace=30 doc=5 thug=1", *commands)
    return play


@pytest.mark.parametrize(
    "lull", [("set thug stunned yes",), ("set thug dead yes", "timer backup rounds=2 reserve=guard")]
)
def test_in_a_lull_distance_still_counts(lull):
    with pytest.raises(Refusal, match="out of reach"):
        after(*lull).do("give ace doc knife")


@pytest.mark.parametrize(
    "end",
    [
        ("set thug dead yes",),
        ("set thug stunned yes", "surrender thug"),
        ("set thug wounds 30", "set thug stunned yes"),
    ],
)
@pytest.mark.parametrize("command", ["give ace doc knife", "reload ace ammo=ap", "get-in doc van", "drive doc van"])
def test_once_it_is_over_there_is_no_hurry(end, command):
    play = after(*end)
    assert "out of turn" not in play.do(command)
    assert not any(turn.actions for who in play.encounter.combatants for turn in who.turns)


def test_each_try_to_stabilize_counts_even_then():
    play = after("set thug dead yes", "wound ace 14", "stabilize doc ace @check=1,2")
    assert "2nd action" in play.do("stabilize doc ace @check=1,2")


def test_first_aid_on_oneself_says_that_it_will_not_stabilize():
    assert "only someone else can stabilize Doc" in after("wound doc 14", "set doc stunned no").preview(
        "first-aid doc doc"
    )


@pytest.mark.parametrize(("end", "may_loot"), [("set thug dead yes", True), ("set thug stunned yes", False)])
def test_a_phone_need_not_wait_for_its_turn_then(end, may_loot):
    play = after(end)
    verbs = {offer.verb for offer in offers(play.encounter, play["doc"], "Ace")}
    assert ("take" in verbs, "attack" in verbs) == (may_loot, False)


def test_a_phone_does_not_put_a_prisoner_forward_as_a_target():
    play = after("place thug 5", "surrender thug")
    attacks = [offer for offer in offers(play.encounter, play["ace"], "Ace") if offer.verb == "attack"]
    assert {blank.usual for offer in attacks for blank in offer.blanks if blank.name == "targets"} == {""}


def test_downtime_parks_the_van():
    play = after("set thug dead yes", "drive doc van", "set van speed 60")
    assert "60 mph" in panel_of(play.encounter, play["van"]).clocks
    play.do("downtime 5m")
    assert (play["van"].speed, play["doc"].aboard) == (0, play["van"].id)
    play.do("downtime 1")
    assert (play["van"].driver, play["doc"].aboard) == ("", "")


def test_a_hostage_does_not_keep_the_fight_going_and_outlasts_downtime():
    play = after("set t1 dead yes", "place t2 0", "carry ace t2")
    assert is_over(play.encounter)
    play.do("downtime 7")
    assert hostage_of(play.encounter, play["ace"]) == play["t2"]


def test_having_run_hinders_nobody_once_it_is_over():
    play = after("move ace 14")
    assert "running" in play.preview("check ace stealth 10")
    play.do("set thug dead yes")
    assert "running" not in play.preview("check ace stealth 10")


def test_a_form_starts_with_a_patient_who_can_be_helped():
    play = after("wound ace 6", "wound doc 2", "add Kid side=crew ref=5 body=5", "place kid 21", "wound kid 1")
    draft, verbs = Draft(play.encounter, play["doc"]), verbs_of("cyberpunk")
    assert verbs["first-aid"].param("targets").among(draft)[0].name == "Kid"
    play.do("set ace wounds 14")
    assert verbs["stabilize"].param("targets").among(Draft(play.encounter, play["doc"]))[0].name == "Ace"


def test_nothing_is_looted_from_a_moving_car():
    play = after("set thug dead yes", "place thug 300", "drive ace van", "set van speed 60")
    with pytest.raises(Refusal, match="260 m away, out of reach"):
        play.do("take ace t1 pistol")
    assert "Pistol" in play.do("set van speed 0", "take ace t1 pistol")


def test_looted_armor_shows_its_worth_and_its_cost():
    vest = {"name": "Vest", "sp": 10, "ev": 1, "covers": ["body", "arms"], "wear": {"body": 3}}
    play = street(thug={"armor": [vest], "dead": True})
    assert "Vest  SP 10, worn to 7, body and arms, EV 1" in play.do("loot")
    assert "Ace's REF drops from 8 to 7" in play.preview("take ace t1 vest")


def test_the_dead_are_not_said_to_stop_running():
    assert "no longer" not in after("place t1 0", "move t1 15", "set t1 dead yes").do("init")


def test_downtime_warns_of_the_dying_first_and_puts_the_crew_before_the_others():
    play = after("wound ace 20", "wound doc 3", "wound t1 39")
    assert "Dying, and likely to die in this time: Ace" in play.preview("downtime 1")
    assert "Dying" not in play.preview("downtime 1 care=first-aid")
    log = play.do("downtime 1 care=medical-tech")
    headlines = [line.text for line in play.outcome.report.lines if line.depth == HEADLINE]
    assert (headlines, "Meanwhile: Thug 1, DEAD" in log) == (["Time passes", "Everyone is fit in 19 more days"], True)
    assert "Doc heals in 2 more days" in [news.text for news in play.outcome.report.news]


def test_a_dying_prisoner_is_warned_of_whatever_the_crews_care():
    play = after("wound t1 39", "set t1 left surrendered")
    assert "likely to die in this time: Thug 1" in play.preview("downtime 1 care=first-aid")
    assert "\nThug 1: DEAD" in play.do("downtime 1 care=first-aid")


def test_the_crews_dead_can_be_looted_and_nobodys_claws():
    play = street(ace={"dead": True}, thug={"weapons": ["Claws", "Knife"], "dead": True})
    assert play.do("loot").splitlines()[1:3] == ["Thug 1: Knife 1d6", "Thug 2: Knife 1d6"]
    assert play.do("loot").splitlines()[3].startswith("Ace: Pistol")
    with pytest.raises(Refusal, match="built in"):
        street(thug={"weapons": ["Claws"]}).do("drop t1")
