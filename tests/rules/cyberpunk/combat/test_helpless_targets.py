"""The surprised, the held and the sleeping, against every way of attacking, in both rule sets."""

import pytest

from firefight.rules.schema.errors import Refusal
from support.street import by_the_book, held, street

INIT = "init ace=19 thug=12"
WINS = {street: "@attack=6,5", by_the_book: "@attack=9 @defense=2"}
MISSES = "range=extreme mod=-20 @attack=2 @scatter=5,10"
CAR = {"template": "Sedan", "side": "crew"}


@pytest.mark.parametrize("rules", WINS)
class TestBoth:
    def test_the_surprised_cannot_suppress_whoever_surprised_them(self, rules):
        with pytest.raises(Refusal, match="cannot attack Ace: surprised"):
            rules().do("surprise t1", "suppress t1 ace")

    @pytest.mark.parametrize("attack", ["suppress ace t1", "ram ace t1 speed=20 mod=-30", f"blast ace t1 {MISSES}"])
    def test_any_attack_ends_the_surprise_hit_or_miss(self, rules, attack):
        play = rules(CAR)
        play.do("drive ace sedan", "surprise t1", attack)
        assert held(play["t1"]) == []

    def test_a_grenade_takes_the_surprise_and_the_fast_draw(self, rules):
        play = rules()
        play.do(INIT, "fast-draw ace", "surprise t1")
        assert "target surprised 5 - fast draw 3" in play.preview("blast ace t1 range=close")
        assert "target surprised" not in play.preview("blast ace t1 range=close with=ambush")

    def test_players_hear_of_a_grenade_that_catches_nobody(self, rules):
        play = rules()
        play.do(f"blast ace t1 {MISSES}")
        assert "Ace's throw goes wide" in str(play.outcome)

    def test_the_held_and_the_sleeping_are_immobile_targets_once(self, rules):
        play, wins = rules(ace={"weapons": ["Pistol", "Sleep gas"]}), WINS[rules]
        play.do(f"grapple ace t1 {wins}", f"grapple ace t1 move=hold {wins}", f"blast ace t2 mod=20 {wins} @resist=10")
        assert "target held 4" in play.preview("attack ace t1")
        assert "target asleep 4" in play.preview("attack ace t2")
        assert "target held" not in play.preview("attack ace t1 with=immobile_target")

    def test_a_grappler_who_moves_is_reminded_of_the_grip(self, rules):
        log = rules().do("place ace 0", f"grapple ace t1 {WINS[rules]}", "move ace 5")
        assert "Ace still has a grip on Thug 1" in log


def test_a_parry_shows_in_the_odds_until_the_parrier_is_held():
    play, wins = by_the_book(), WINS[by_the_book]
    play.do("parry t1")
    assert play.odds("attack ace t1 weapon=punch") == {"success": 0}
    assert "HIT" in play.do(
        f"grapple ace t1 {wins}", f"grapple ace t1 move=hold {wins}", f"attack ace t1 weapon=punch {wins}"
    )


@pytest.mark.parametrize("rules", WINS)
class TestGettingAway:
    @pytest.mark.parametrize("leaves", ["flee", "surrender"])
    def test_leaving_the_fight_is_no_cure_for_dying(self, rules, leaves):
        play = rules()
        log = play.do(INIT, "wound t1 14", f"{leaves} t1", "init ace=19 @death=10")
        assert (log.count("death save"), play["t1"].dead) == (1, True)

    def test_a_car_that_drives_into_gas_takes_its_riders_into_it(self, rules):
        play = rules(CAR, thug={"weapons": ["Tear gas"]})
        play.do(
            "place sedan 0", "place t2 30", "drive ace sedan", f"blast t1 at=30 mod=20 {WINS[rules]}", "move sedan 30"
        )
        assert held(play["ace"]) == ["gassed"]

    def test_players_hear_of_a_grip_and_an_escape_which_is_no_hit(self, rules):
        play, wins = rules(), WINS[rules]
        play.do(f"grapple ace t1 {wins}")
        assert "Thug 1 is grappled" in str(play.outcome)
        play.do(f"escape t1 mod=20 {wins}")
        assert "Thug 1 breaks free of Ace" in str(play.outcome)
        assert "Thug 1 hits" not in str(play.outcome)
