"""What lasts from one Cyberpunk action to the next, and what cannot be done."""

import pytest

from firefight.rules.fight.report import line_text
from firefight.rules.schema.errors import Refusal
from firefight.rules.tactics.playout import play_many
from support.street import by_the_book, held, street

INIT = "init ace=19 thug=12"
either = pytest.mark.parametrize("make", [street, by_the_book])


@either
@pytest.mark.parametrize("command", ["surprise thug", "condition thug surprised", "ambush ace thug mod=50 @check=5"])
def test_surprise_ends_with_the_round_or_with_the_first(make, command):
    play = make()
    play.do(command, INIT)
    assert held(play["t1"]) == ["surprised"]
    play.do(INIT)
    assert held(play["t1"]) == []


def test_a_graze_of_many_bullets_wears_armor_by_no_more_than_its_cap():
    gun = {"name": "Gun", "damage": "20", "shots": 30, "rof": 30, "compensation": 30}
    play = street(ace={"weapons": [gun]}, thug={"armor": [{"sp": 12}]})
    play.do("attack ace t1 bullets=20 @attack=6,1 @hits=16 @stun=1")
    assert (play["t1"].wounds, play.shown("Thug 1")["sp"]["body"]) == (1, 11)


@either
def test_someone_with_a_destroyed_leg_crawls_and_is_not_called_fit(make):
    play = make(ace={"lost_limbs": ["left leg"], "position": 0}, thug={"position": 30})
    with pytest.raises(
        Refusal, match=r"lost the use of the left leg. Crawl 2 m in a round, or overrule it with anyway"
    ):
        play.do("move ace 18")
    assert "crawls to 2 m" in play.do("move ace toward=t1")
    assert "runs to 18 m" in play.do("move ace 18 anyway=yes")
    log = play.do("downtime 1")
    assert ("Time does not mend Ace: left leg destroyed" in log, " fit" in log) == (True, False)


@either
@pytest.mark.parametrize("command", ["attack ace t1 weapon=knife", "grapple ace t1", "first-aid ace t1"])
def test_what_is_out_of_reach_is_refused_unless_overruled(make, command):
    play = make(ace={"position": 0, "stats": {"ref": 8, "body": 6, "tech": 5}}, thug={"position": 28, "wounds": 1})
    play.do(INIT)
    with pytest.raises(Refusal, match=r"28 m away, out of reach. Close in with move, or overrule it with anyway=yes"):
        play.do(command)
    assert "Overruled: Thug 1 is 28 m away" in play.do(f"{command} anyway=yes")


@pytest.mark.parametrize("command", ["condition ace stable", "set ace stable yes", "condition ace Stabilized"])
def test_a_word_that_names_a_real_state_sets_it(command):
    play = street(ace={"wounds": 20})
    play.do(command, "downtime 2h")
    assert (play["ace"].dead, play["ace"].stabilized, held(play["ace"])) == (False, True, [])
    play.do("clear ace stable")
    assert play.shown("Ace")["dying"]


def test_a_state_with_a_time_is_an_effect_that_ends():
    play = street()
    play.do(INIT, "condition t1 stunned rounds=1")
    with pytest.raises(Refusal, match="cannot attack: stunned"):
        play.do("attack t1 ace")
    assert "Thug 1 > Ace" in play.do(INIT, "attack t1 ace")


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("set ace ref +2", "8 to 10"),
        ("set ace shots -3", "12 to 9"),
        ("set ace wounds -5", "0 to 0"),
        ("set ace sp +4", "0 to 4"),
        ("set ace rifle +2", "none to 2"),
        ("set fight graze_cap +1", "1 to 2"),
        ("set ace initiative_bonus +2", "0 to 2, since +2 sets it and does not add"),
        ("set ace notes +2", "none to +2"),
    ],
)
def test_a_sign_adds_where_the_number_cannot_be_negative(command, said):
    assert street(ace={"weapons": [{"name": "Gun", "damage": "1d6", "shots": 12}]}).preview(command).endswith(said)


def test_stealth_is_opposed_by_awareness_and_the_other_way_round():
    assert street().do("check ace stealth vs t1").startswith("Ace, Stealth vs Thug 1, Awareness")
    assert street().do("check t1 awareness vs ace").startswith("Thug 1, Awareness vs Ace, Stealth")


@either
def test_the_dying_make_a_death_save_for_each_round_of_downtime_unless_they_are_cared_for(make):
    play = make(ace={"wounds": 13})
    log = play.do("downtime 1m @death=6,6,7")
    assert (log.count("death save"), log.splitlines()[-1], play["ace"].dead_for) == (3, "Ace: DEAD", 17)
    cared_for = make(ace={"wounds": 13})
    cared_for.do("downtime 1h care=first-aid")
    assert not cared_for["ace"].dead


def test_first_aid_after_the_fight_takes_no_penalty_and_no_walking():
    medic = {"name": "Doc", "side": "crew", "stats": {"ref": 5, "body": 5, "tech": 6}, "position": 40}
    play = street(medic, ace={"wounds": 3, "position": 0})
    play.do("init doc=20", "aim doc")
    assert "2nd action" in play.preview("first-aid doc ace anyway=yes")
    play.do("set thug dead yes")
    assert "2nd action" not in play.preview("first-aid doc ace")


@either
@pytest.mark.parametrize("command", ["aim t1", "reload t1", "check t1 stealth vs 15", "dodge t1", "act t1 waits"])
def test_only_an_attack_gives_the_hidden_away(make, command):
    play = make(thug={"hidden": True})
    play.do(INIT, command)
    assert (play["t1"].hidden, play.outcome.report.news) == (True, ())
    assert "This shows Thug 1 to the players" in play.do("attack t1 ace")


def test_a_save_as_a_turn_begins_has_its_own_headline():
    play = street(thug={"wounds": 13})
    play.do(INIT, INIT, "next @death=10")
    assert [line_text(line) for line in play.outcome.report.lines if not line.depth][1] == "Thug 1: DEAD"


def test_those_who_bleed_to_death_after_a_simulated_fight_count_as_dead():
    play = street(ace={"wounds": 13, "stats": {"ref": 30, "body": 9}, "weapons": [{"name": "Gun", "damage": "99"}]})
    assert play_many(play.encounter, 1, range(20)).crew_deaths == 20
    medic = {"name": "Doc", "side": "crew", "stats": {"ref": 30, "body": 9, "tech": 30}}
    saved = street(
        medic, ace={"wounds": 13, "stats": {"ref": 30, "body": 9}, "weapons": [{"name": "Gun", "damage": "99"}]}
    )
    assert play_many(saved.encounter, 1, range(20)).crew_deaths < 10
