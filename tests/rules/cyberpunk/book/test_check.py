"""The d10 check, its odds, turns, fumbles and the tally."""

from fractions import Fraction

import pytest

from firefight.rules.schema.errors import Refusal
from support.street import by_the_book

INIT = "init ace=19 thug=12"


@pytest.mark.parametrize(("tens", "result"), [("chain", "= 33 vs TN 33"), ("once", "= 32 vs TN 33")])
def test_base_12_against_33(tens, result):
    log = by_the_book(tens=tens).do("check ace melee vs 33 @check=10,10,1")
    assert result in log
    assert ("SUCCESS" in log) == (tens == "chain")


def test_a_first_1_fails_whatever_the_luck():
    assert "FAILURE, fumble" in by_the_book(ace={"stats": {"ref": 8, "body": 6, "luck": 5}}).do(
        "check ace melee vs 5 luck=5 @check=1"
    )


@pytest.mark.parametrize(
    ("tens", "number", "chance"),
    [
        ("chain", 5, 0.9),
        ("chain", 22, 0.1),
        ("chain", 23, 0.1),
        ("chain", 24, 0.09),
        ("chain", 44, 0.0009),
        ("once", 33, 0),
    ],
)
def test_odds_follow_the_tens(tens, number, chance):
    assert by_the_book(tens=tens).odds(f"check ace melee vs {number}")["success"] == pytest.approx(chance)


@pytest.mark.parametrize("ties", ["defender", "attacker"])
def test_melee_odds_equal_playing_every_pair_of_rolls(ties):
    play = by_the_book(tens="once", melee_ties=ties)
    start, rolls = (
        play.encounter,
        {**{str(n): Fraction(1, 10) for n in range(1, 10)}, **{f"10,{n}": Fraction(1, 100) for n in range(1, 11)}},
    )
    hits = 0
    for ours, share in rolls.items():
        for theirs, other in rolls.items():
            play.encounter = start
            hits += (
                share
                * other
                * ("Knife: HIT" in play.do(f"attack ace t1 weapon=knife @attack={ours} @defense={theirs} @fumble=1"))
            )
    play.encounter = start
    assert play.odds("attack ace t1 weapon=knife")["success"] == pytest.approx(float(hits))


def test_one_turn_a_round_with_actions_at_0_3_and_6():
    play = by_the_book()
    assert "Initiative 29: Ace" in play.do("init ace=29 thug=12")
    assert [turn["name"] for turn in play.json["timeline"]] == ["Ace", "Thug 1", "Thug 2"]
    play.do("act ace ducks", "reload ace ammo=ap")
    assert "- 3rd action 6" in play.preview("attack ace t1")


def test_a_standard_pistol_jams_for_two_rounds_and_takes_an_action_in_each():
    play = by_the_book()
    assert "FUMBLE, jammed for 2 rounds" in play.do(INIT, "attack ace t1 mod=5 @attack=1 @fumble=7,4,2")
    assert "1 round to go" in play.do("unjam ace")
    with pytest.raises(Refusal, match="in this round already"):
        play.do("unjam ace")
    assert "clears the Pistol" in play.do(INIT, "unjam ace")


@pytest.mark.parametrize(("reliability", "jams"), [("very-reliable", False), ("standard", True), ("unreliable", True)])
def test_an_automatic_skips_the_table(reliability, jams):
    play = by_the_book(ace={"weapons": [{"template": "SMG", "reliability": reliability}]})
    play.do("attack ace t1 @attack=1 @fumble=5,1")
    assert play["ace"].weapon().jammed == jams


def test_a_dropped_weapon_must_be_picked_up():
    play = by_the_book()
    play.do("attack ace t1 @attack=1 @fumble=5")
    with pytest.raises(Refusal, match="on the ground"):
        play.do("attack ace t1")
    assert "Pistol" in play.do("pick-up ace", "attack ace t1")


@pytest.mark.parametrize(("face", "hurt"), [(8, "t1"), (9, "t2"), (10, "t2")])
def test_a_fumble_can_hit_the_shooter_or_a_friend(face, hurt):
    play = by_the_book()
    play.do(f"attack t1 ace @attack=1 @fumble={face} @location=2 @damage=2,2")
    assert play[hurt].wounds == 3


@pytest.mark.parametrize(("face", "word", "tally"), [(3, "SUCCESS", 1), (4, "SUCCESS", 0), (1, "FAILURE", 1)])
def test_a_decker_at_18_against_an_aware_21(face, word, tally):
    decker = {"name": "Vex", "stats": {"int": 10, "ref": 5, "body": 5}, "skills": {"interface": 8}, "deck": {}}
    play = by_the_book(decker, systems=[{"name": "Annex", "int": 12, "skill": 9, "stance": "aware"}])
    assert play.odds("hack vex annex") == {"success": 0.8, "tally": 0.3}
    assert word in play.do(f"hack vex annex @hack={face}")
    assert play.shown("Annex")["tally"] == tally


@pytest.mark.parametrize(("metres", "words"), [(2, "hits Thug 2"), (24, "no friend is in the way")])
def test_a_fumbled_blow_hits_only_a_friend_in_reach(metres, words):
    play = by_the_book(ace={"position": 1}, thug={"position": 0, "weapons": ["Knife"]})
    assert f"FUMBLE, {words}" in play.do(f"place t2 {metres}", "attack t1 ace @attack=1 @fumble=10")
