"""Vehicles, drones and riggers."""

import pytest

BARE = {"stats": {}, "skills": {}, "armor": [], "weapons": []}
CAR = BARE | {"name": "Car", "vehicle": {"handling": 4, "speed": 60, "body": 3, "armor": 2}}
WASP = BARE | {
    "name": "Wasp",
    "side": "crew",
    "vehicle": {"speed": 30, "body": 2, "autopilot": 3, "drone": True},
    "weapons": ["SMG"],
}
RIGGER = {
    "rig": 2,
    "remote_deck": 3,
    "skills": {"car": 5, "gunnery": 6, "firearms": 8},
    "reaction": 9,
    "initiative_dice": 4,
}


@pytest.fixture
def driven(fight):
    play = fight(
        {"weapons": [{"name": "SMG", "damage": "7M"}, {"name": "Holdout", "damage": "6L"}, "Taser", "Rocket"]},
        RIGGER,
        others=[CAR],
    )
    play.do("drive kid car")
    return play


def test_a_burst_of_7m_with_4_successes_is_serious_and_so_a_crash_test(driven):
    log = driven.do("control kid speed=5", "attack sam car bullets=3 tn=5 resist-pool=2")
    assert "Car resists 10M: Body 3 + half armor 1 + pool 2 = 6 vs Power 10 - Body 3 - armor 2 = 5" in log
    assert ("HIT, Serious" in log, "crash test for a Serious hit" in log, "Kid feels it, 6M" in log) == (True,) * 3
    assert driven["kid"].spent["control"] == 2


@pytest.mark.parametrize("weapon", ["holdout", "taser"])
def test_light_weapons_and_stun_do_nothing(driven, weapon):
    assert "HIT, no damage" in driven.do(f"attack sam car weapon={weapon}")


def test_an_anti_vehicle_weapon_keeps_its_level_and_its_power(driven):
    assert "resists 14D at 0 m: Body 3 + half armor 1 = 4 vs Power 14 - armor 2" in driven.preview(
        "attack sam car weapon=rocket"
    )


@pytest.mark.parametrize(
    ("spell", "words"),
    [("Mind spike", "no damage"), ("Force lance", "vs vehicle 8"), ("Flame jet", "Power 5 - armor 2")],
)
def test_spells(mage, spell, words):
    assert words in mage(spell, others=[CAR]).do("cast sam car pool=4")


def test_a_rig_replaces_every_other_boost_and_damage_slows_the_driver(driven):
    assert "rigged Reaction 8 - vehicle damage 2 + [1 2 3] = 12" in driven.do("wound car 3", "init sam=1 @init=1,2,3")
    assert "Handling 4 + tight 2 - rig 4 + vehicle damage 2 = 4" in driven.preview("control kid stunt terrain=tight")


@pytest.mark.parametrize(("speed", "modifier"), [(6, 2), (11, 4), (16, 6)])
def test_a_faster_target(driven, speed, modifier):
    assert f"faster target {modifier}" in driven.do(f"set car speed {speed}", "attack sam car")


def test_a_turn_with_no_driving_calls_for_a_crash_test(driven):
    assert "crash test" not in driven.do("init", "control kid speed=40", "init")
    assert "crash test for a turn with no driving" in driven.do("init")


def test_riders_resist_the_level_that_the_vehicle_leaves(driven):
    log = driven.do("crash car speed=80")
    assert "crashes at speed 80, 8S" in log
    assert "Kid resists 8S: Body 5 vs Power 8 - impact 3" in log
    assert (driven["car"].wounds, driven.shown("Car")["speed"]) == (6, 0)


def test_a_drone_is_fired_by_its_rigger_or_left_to_its_autopilot(fight):
    play = fight(RIGGER, others=[WASP])
    assert "Wasp: Autopilot 3" in play.preview("attack wasp kid")
    play.do("drive sam wasp", "init sam=20 kid=2")
    assert "Sam: Gunnery 6 + pool 2" in play.do("attack wasp kid pool=2")
    assert play["sam"].turns[0].actions == 2
    assert "Wasp" not in {turn["name"] for turn in play.json["timeline"]}
    play.do("order sam wasp")
    assert "Wasp" in {turn["name"] for turn in play.json["timeline"]}


def test_losing_a_drone_hurts_its_rigger_and_dumps_them(fight):
    play = fight(RIGGER, others=[WASP])
    log = play.do("drive sam wasp", "wound wasp 9", "damage wasp 12D")
    assert ("feels it, 6S" in log, "being dumped, 7S Stun" in log) == (True, True)
    assert str(play["sam"].conditions[0]) == "dumped +2 (10 rounds)"


@pytest.mark.parametrize("tests", ["diceless", "dice"])
@pytest.mark.parametrize(
    ("damage", "why"),
    [
        ("6L", "a vehicle ignores Light damage"),
        ("9S Stun", "a vehicle ignores Stun damage"),
        ("2M", "hardened armor 2 stops Power 2"),
    ],
)
def test_what_cannot_harm_a_vehicle_is_told_in_words_and_is_no_test(fight, tests, damage, why):
    play = fight({"weapons": [{"name": "Gun", "damage": damage}]}, others=[CAR], tests=tests)
    log = play.do("attack sam car" + " @attack=5,5,5,5,5,5,5,5 pool=0" * (tests == "dice"))
    assert log.splitlines()[-1] == f"Car is unharmed: {why}"
