"""Gray and black IC, traces, suppressing, and a host that calms down."""

import pytest

from firefight.rules.schema.errors import Refusal

DECK = {"mpcp": 6, "masking": 6, "evasion": 5, "programs": {"camo": 5, "browse": 3, "attack": 9}}


@pytest.fixture
def facing(fight):
    """Sam in a Red-7 host, with one piece of IC called Wolf."""

    def make(kind, rating, sam=(), settings=(), **more):
        ice = {"name": "Wolf", "kind": kind, "rating": rating, **more}
        host = {"color": "red", "security": 7, "ice": [ice], "events": [{"at": 1, "ice": "Wolf"}]}
        play = fight({"deck": DECK, "jacked_in": "Vault", **dict(sam)}, vault=host, **dict(settings))
        play.do("set vault tally 1", "init sam=20 kid=1")
        return play

    return make


def test_a_crippler_6_on_masking_6_until_logoff(facing):
    play = facing("crippler", 6, attacks="masking")
    assert "HIT, Masking 4" in play.do("attack wolf sam")
    assert "Detection Factor 2" in play.preview("hack sam vault")
    play.do("jack-out sam", "rest sam", "jack-in sam vault")
    assert "Detection Factor 3" in play.preview("hack sam vault")


def test_a_ripper_burns_more_off_for_good(facing):
    play = facing("ripper", 7, attacks="masking")
    assert "HIT, Masking 2" in play.do("attack wolf sam")
    assert play["sam"].deck.masking == 4


def test_a_trace_5_on_evasion_5_and_camo_5_takes_3_turns_from_the_next(facing):
    play = facing("trace", 5)
    assert "trace in 3 rounds" in play.do("attack wolf sam")
    assert ["complete" in play.do("init") for _ in range(4)] == [False, False, False, True]
    assert "- located 1" in play.preview("attack wolf sam")
    assert "tally 1 to 7" in play.do("hack sam vault")


def test_a_control_test_stalls_it_and_a_graceful_logoff_ends_it(facing):
    play = facing("trace", 5, sam={"skills": {"computer": 16}})
    play.do("attack wolf sam", "stall sam", "init", "init")
    assert play.shown("Vault")["trace"] == 3
    assert "access 6 + trace 5" in play.do("logoff sam")
    assert (play.shown("Vault")["trace"], play["sam"].jacked_in) == (None, None)


@pytest.mark.parametrize(("kind", "loads"), [("tar-baby", True), ("tar-pit", False)])
def test_tar_crashes_with_the_utility_and_adds_no_tally(facing, kind, loads):
    play = facing(kind, 6)
    assert "Wolf" not in {turn["name"] for turn in play.json["timeline"]}
    assert "takes browse down with it" in play.do("hack sam vault find program=browse")
    assert (play["wolf"].dead, play.shown("Vault")["tally"]) == (True, 6)
    assert "browse" not in play.preview("hack sam vault find program=browse")
    if loads:
        assert "- browse 3" in play.do("load sam", "hack sam vault find program=browse")
    else:
        with pytest.raises(Refusal, match="can be loaded"):
            play.do("load sam")


@pytest.mark.parametrize(("kind", "mpcp", "wounds"), [("blaster", 4, 0), ("sparky", 5, 6)])
def test_a_blaster_and_a_sparky_burn_as_the_icon_crashes(facing, kind, mpcp, wounds):
    play = facing(kind, 9)
    play.do("attack wolf sam")
    assert (play["sam"].deck.mpcp, play["sam"].wounds, play["sam"].jacked_in) == (mpcp, wounds, None)


def test_black_ic_keeps_a_crashed_icon_on_and_grows_and_burns_when_the_decker_is_down(facing):
    play = facing("black-stun", 6, sam={"stats": {"willpower": 9}})
    play.do("attack wolf sam")
    assert (play["sam"].icon, play["sam"].jacked_in, play["wolf"].ice.rating, play["sam"].stun) == (10, "vault", 8, 3)
    play.do("stun sam 6", "attack wolf sam")
    assert (play["sam"].out, play["sam"].jacked_in, play["sam"].deck.mpcp) == (True, None, 1)


@pytest.mark.parametrize(("willpower", "out"), [(3, False), (9, True)])
def test_once_it_has_hit_jacking_out_is_a_struggle_with_a_last_attack(facing, willpower, out):
    play = facing("black", 4, sam={"stats": {"willpower": willpower, "body": 12}})
    log = play.do("attack wolf sam", "jack-out sam")
    assert ("a last attack" in log, play["sam"].jacked_in is None) == (out, out)


def test_crashed_ic_can_be_suppressed_until_it_is_released(facing):
    play = facing("blaster", 5)
    assert "suppressed" in play.do("wound wolf 9", "attack sam wolf suppress=yes")
    assert (play.shown("Vault")["tally"], "Detection Factor 2" in play.preview("hack sam vault")) == (1, True)
    assert "tally 1 to 6" in play.do("release sam")


def test_with_strict_decks_response_is_capped_and_the_body_is_no_help(fight):
    decker = {
        "deck": DECK | {"response": 3, "reality_filter": True},
        "jacked_in": "Vault",
        "reaction": 9,
        "initiative_dice": 3,
    }
    assert "Reaction 8 + [1 1 1] = 11" in fight(decker, strict_decks=True).do("init kid=1 @init=1,1,1")


def test_after_an_alert_a_host_loses_tally_and_its_steps_can_fire_again(fight):
    events = [{"at": 3, "alert": "passive"}, {"at": 8, "alert": "active", "ice": "Killer"}]
    play = fight(vault={"events": events})
    assert "tally 4, passive alert" in play.do("set vault tally 9", "downtime 14m @roll=2,3")
    assert len(play.encounter.combatants) == 2
    assert "tally 0, no alert" in play.do("downtime 1m @roll=6")
    assert "Killer" in play.do("set vault tally 8")


def test_with_no_alert_it_resets_in_3d6_minutes(fight):
    play = fight(vault={"tally": 2})
    assert "resets in 4 minutes" in play.do("downtime 5m @roll=3,3,3")
    assert "tally 0" in play.do("downtime 4m")
