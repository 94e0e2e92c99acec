"""Critters' and adepts' powers."""

import pytest

INIT = "init sam=9 kid=15"


@pytest.fixture
def critter(fight):
    def make(*powers, sam=(), **kid):
        return fight(sam, {"powers": [*powers], "armor": [], "stats": {"essence": 6, **kid.pop("stats", {})}, **kid})

    return make


def test_hardened_armor_goes_by_the_power_before_bursts(critter):
    play = critter({"template": "Plated hide", "rating": 7})
    assert "HIT, no damage" in play.do("attack sam kid weapon=rifle bullets=3 mod=-3")
    assert "Power 9 - hardened armor 7" in play.do("attack sam kid weapon=pistol")


def test_immunity_is_twice_essence_and_killing_hands_ignore_it(critter):
    play = critter("Weapon immunity", sam={"powers": ["Killing hands"]})
    assert "- immunity 12" in play.preview("attack sam kid")
    assert "Sam lands 4S with" in play.do("attack sam kid weapon=unarmed")
    assert play["kid"].wounds


def test_a_vulnerability_is_a_level_more(critter):
    gun = {"name": "Gun", "damage": "9M", "substance": "silver"}
    assert "resists 9S" in critter("Fear of silver", sam={"weapons": [gun]}).preview("attack sam kid")


@pytest.mark.parametrize(("code", "face", "dead"), [("20D", 1, True), ("20D", 2, False), ("20D(-1/m)", 2, True)])
def test_regeneration(critter, code, face, dead):
    play = critter("Regeneration")
    play.do(INIT, "wound kid 9", f"damage kid {code} @death={face}", "init")
    assert (play["kid"].dead, bool(play["kid"].wounds)) == (dead, dead)


def test_fear_lasts_a_turn_for_each_net_success(critter):
    assert "FLEES for 2 turns" in critter("Dread").do("power kid sam")


def test_engulf_hurts_on_each_of_its_phases_until_they_escape(critter):
    play = critter("Engulf", stats={"quickness": 7, "essence": 5}, sam={"stats": {"strength": 9, "body": 2}})
    assert "ENGULFED, Moderate Stun" in play.do(INIT, "power kid sam")
    assert "Sam, engulfed: 5M Stun" in play.do("next", "next")
    assert "FREE" in play.do("escape sam")


def test_confusion_accident_and_breath(critter):
    play = critter("Confusion", "Accident", "Foul breath", sam={"armor": ["Jacket"]})
    play.do("power kid sam power=confusion")
    assert "+ confused 6" in play.preview("attack sam kid")
    assert "LOSES AN ACTION" in play.do("power kid sam power=accident")
    assert "Body 5 vs Power 6: no successes" in play.do("power kid sam power=foul")


def test_an_aura_strikes_harder_and_burns_whoever_lands_a_blow(critter):
    play = critter("Burning aura")
    assert "Body 5 vs Power 6" in play.preview("attack kid sam weapon=unarmed")
    assert "Kid's Burning aura burns Sam: Moderate" in play.do("attack sam kid weapon=sword")


def test_venom_comes_a_turn_later(critter):
    play = critter("Venom", skills={"unarmed_combat": 9})
    assert "poisoned" in play.do(
        INIT,
        "attack kid sam weapon=unarmed",
    )
    assert "Sam, poisoned: 6S" in play.do("rest sam", "init sam=20 kid=1")


@pytest.mark.parametrize(("boxes", "modifier"), [(3, 0), (4, 2)])
def test_pain_resistance(critter, boxes, modifier):
    assert critter("Pain resistance", wounds=boxes).shown("Kid")["wound_modifier"] == modifier
