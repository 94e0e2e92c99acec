"""Suppressive fire, thrown grenades, gas and fire."""

import pytest

from firefight.rules.schema.errors import Refusal
from support.street import by_the_book, held, street

INIT = "init ace=19 thug=12"
GUNNER = {"weapons": [{"template": "Machine gun", "rof": 40}]}
RUNNER = {"skills": {"athletics": 2}, "armor": [{"sp": 99, "covers": ["all"]}]}
THROWER = {
    "stats": {"ref": 8, "body": 7},
    "skills": {"athletics": 3},
    "weapons": ["Grenade", "Tear gas", "Sleep gas", "Nerve gas", "Flamethrower"],
}


def test_40_bullets_over_3_m():
    command = "suppress ace t1 bullets=40 width=3"
    log = by_the_book(ace=GUNNER, thug=RUNNER).do(f"{command} @check=4 @hits=2")
    assert ("= 12 vs zone 13" in log, "2 hits, no wound" in log) == (True, True)
    assert "gets through" in street(ace=GUNNER, thug=RUNNER).do(f"{command} @check=3,2")


@pytest.mark.parametrize("rules", [street, by_the_book])
def test_a_zone_lasts_to_the_shooters_next_turn_and_is_rolled_once_a_round(rules):
    play = rules(ace=GUNNER, thug=RUNNER)
    play.do("init ace=9 thug=5", "suppress ace bullets=40 width=1", "next")
    assert "vs zone 20" in play.do("cross t1")
    assert "rolled in this round already" in play.do("cross t1")
    assert "action" not in play.preview("attack t1 ace")
    assert "vs zone 20" in play.do("init ace=5 thug=9", "cross t1")
    play.do("next", "next")
    with pytest.raises(Refusal, match="no such zone"):
        play.do("cross t1")


def test_overlapping_fire_adds_and_a_zone_has_only_so_many_hits():
    play = by_the_book()
    assert "4 bullets over 2 m: 2 to cross" in play.do("suppress t1 bullets=2", "suppress t2 bullets=2 overlap=t1")
    assert "Hits: [6]: 4 hits" in play.do("cross ace @check=1 @hits=6")


def test_a_grenade_that_lands_7_m_right_spares_the_target():
    play = by_the_book(ace=THROWER)
    log = play.do("blast ace t1 range=30 @attack=5 @scatter=6,7")
    assert ("= 16 vs medium 20" in log, "lands 7 m right" in log, play["t1"].wounds) == (True, True, 0)


def test_a_short_throw_catches_whoever_is_there():
    play = by_the_book(ace=THROWER | {"position": 40}, thug={"position": 10})
    play.do("place t2 21", "blast ace t1 @attack=1 @scatter=1,8")
    assert (play["t1"].wounds, bool(play["t2"].wounds)) == (0, True)


def test_on_2d6_a_throw_is_rolled_unless_the_table_turns_that_off():
    assert "Athletics" not in street(ace=THROWER, roll_throws=False).do("attack ace t1 range=close")
    assert "vs medium 20" in street(ace=THROWER, roll_throws=False).do("blast ace t1 range=medium")
    assert "vs close 15" in street(ace=THROWER).do("attack ace t1")


@pytest.mark.parametrize(
    ("weapon", "saved", "failed"),
    [("tear", "gassed, REF -1", "gassed, REF -2"), ("sleep", "drowsy", "asleep"), ("nerve", "5 wounds", "11 wounds")],
)
def test_a_save_halves_gas(weapon, saved, failed):
    play = street(ace=THROWER, thug={"armor": ["Combat plate"]}, roll_throws=False)
    log = play.do(f"blast ace thug weapon={weapon} @resist=6,7 @damage==11,=11 @stun=1,1")
    assert f"Thug 1 {saved}; Thug 2 {failed}" in log
    assert play["t1"].stun == 0


def test_a_mask_is_immunity():
    play = street(ace=THROWER, thug={"items": [{"template": "Gas mask", "always": True}]}, roll_throws=False)
    assert "masked" in play.do("blast ace t1 weapon=sleep")


def test_a_cloud_drifts_once_and_is_gone_in_the_third_round():
    play = street(ace=THROWER | {"position": 0}, thug={"position": 20}, roll_throws=False)
    play.do(INIT, "place t2 26", "blast ace t1 weapon=tear")
    assert held(play["t2"]) == []
    assert "Thug 2 in the gas" in play.do(f"{INIT} @scatter=8")
    assert "gas is gone" in play.do(INIT)


@pytest.mark.parametrize(("rules", "hits"), [(street, "6,5"), (by_the_book, "9")])
def test_a_flamethrower_hits_the_body_and_sets_it_alight(rules, hits):
    play = rules(ace=THROWER, thug={"armor": ["Jacket"]})
    play.do(f"attack ace t1 weapon=flame mod=5 @attack={hits} @damage=3,4")
    assert (play["t1"].wounds, held(play["t1"]), play.shown("Thug 1")["sp"]["body"]) == (5, ["on fire"], 12)


@pytest.mark.parametrize(("sp", "conditions"), [(7, []), (6, ["on fire"])])
@pytest.mark.parametrize("rules", [street, by_the_book])
def test_flames_that_cover_stops_light_nobody(rules, sp, conditions):
    play = rules(ace=THROWER)
    play.do(f"cover t1 {sp}")
    play.do("attack ace t1 weapon=flame mod=30 @attack=4 @damage=3,4")
    assert held(play["t1"]) == conditions
