"""Melee by the book, and grappling, dodging and parrying in both rule sets."""

import pytest

from firefight.rules.schema.errors import Refusal
from support.street import by_the_book, held, street

INIT = "init ace=19 thug=12"
KARATEKA = {
    "stats": {"ref": 8, "body": 8},
    "skills": {"karate": 4},
    "martial_arts": {"karate": {"strike": 2, "kick": 2, "block": 2}},
}
WINS = {street: "@attack=6,5", by_the_book: "@attack=9 @defense=2"}


@pytest.mark.parametrize(("defense", "wounds"), [(6, 2), (7, 0)])
def test_a_kick_at_someone_who_dodges(defense, wounds):
    play = by_the_book(
        ace=KARATEKA, thug={"stats": {"ref": 7, "body": 6}, "skills": {"dodge": 4}, "armor": [{"sp": 4}]}
    )
    log = play.do(INIT, "dodge t1", f"attack ace t1 move=kick @attack=6 @defense={defense} @location=2 @damage=3")
    assert f"= 18 vs REF 7 + Dodge 4 + [{defense}] = {11 + defense}" in log
    assert play["t1"].wounds == wounds
    assert "2nd action 3" in play.preview("attack t1 ace")


def test_a_key_attack_is_for_its_move_alone_and_a_block_once_it_is_declared():
    play = by_the_book(ace=KARATEKA)
    assert "art bonus" not in play.preview("grapple ace t1") + play.preview("attack t1 ace weapon=punch")
    play.do("parry ace")
    assert "Karate 4 + art bonus 2" in play.preview("attack t1 ace weapon=punch")


@pytest.mark.parametrize(("setting", "second"), [("first", "HIT"), ("all", "PARRIED")])
def test_a_parry_stops_the_first_hit_or_all(setting, second):
    play = by_the_book(parry=setting)
    blow = "attack ace t1 weapon=knife @attack=9 @defense=2"
    assert "PARRIED" in play.do("parry t1", blow)
    assert second in play.do(blow)


def test_a_parrying_blade_breaks_on_10_and_bare_hands_stop_no_blade():
    play = by_the_book(thug={"weapons": ["Sword"]})
    blow = "attack ace t1 weapon=knife @attack=9 @defense=2"
    assert "the Sword breaks" in play.do("parry t1", f"{blow} @fumble=10")
    assert "HIT" in play.do("parry t1", blow)


def test_on_2d6_a_dodge_is_the_active_defense():
    play = street()
    play.do(INIT, "dodge t1")
    assert ": active" in play.preview("attack ace t1 weapon=knife")


@pytest.mark.parametrize("rules", WINS)
class TestMoves:
    def test_a_hold_needs_a_grip_and_leaves_only_escape(self, rules):
        play, wins = rules(), WINS[rules]
        with pytest.raises(Refusal, match="no grip"):
            play.do("attack ace t1 move=hold")
        play.do(f"grapple ace t1 {wins}", f"attack ace t1 move=hold {wins}")
        with pytest.raises(Refusal, match="cannot attack: held"):
            play.do("attack t1 ace")
        assert "still in the grip" in play.do("escape t1 mod=-30 @attack=2,3 @defense=5")
        assert held(play["t1"]) == ["grappled", "held"]
        assert "FREE" in play.do(f"escape t1 mod=20 {wins}")
        assert held(play["t1"]) == []

    def test_a_choke_hurts_now_and_on_the_chokers_turns_until_they_go_down(self, rules):
        play, wins = rules(thug={"armor": ["Combat plate"]}), WINS[rules]
        play.do(INIT, f"grapple ace t1 {wins}", f"attack ace t1 move=choke {wins} @damage=5 @stun=1")
        assert play["t1"].wounds == 3
        assert "Thug 1, choked: 1d6: 2 wounds" in play.do(f"{INIT} @damage=4 @stun=1")
        play.do("set ace stunned yes")
        assert held(play["t1"]) == []

    def test_a_throw_ends_the_grip_and_calls_for_one_save_at_minus_2_hurt_or_not(self, rules):
        play, wins = rules(thug={"armor": ["Jacket"]}), WINS[rules]
        log = play.do(f"grapple ace t1 {wins}", f"attack ace t1 move=throw {wins} @stun=5")
        assert (log.count("stun save"), play["t1"].stunned, play["t1"].wounds, held(play["t1"])) == (
            1,
            True,
            0,
            ["prone"],
        )

    def test_a_sweep_and_a_disarm(self, rules):
        play, wins = rules(), WINS[rules]
        play.do(f"attack ace t1 move=sweep {wins}", f"attack ace t1 move=disarm {wins}")
        assert play.shown("Thug 1")["conditions"] == ["Pistol dropped", "prone"]


@pytest.mark.parametrize("rules", WINS)
def test_a_grapple_and_the_condition_of_that_name_have_the_same_numbers(rules):
    play = rules()
    play.do("grapple ace t1 mod=30 @attack=4", "condition t2 grappled")
    assert [play[name].conditions[0].numbers() for name in ("t1", "t2")] == ["shot -3, cannot move"] * 2
