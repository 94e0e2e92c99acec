"""What lasts from one Shadowrun action to the next, and who is asked what."""

import pytest
from attrs import evolve

from firefight.app.session.commands import parse
from firefight.rules.engine.questions import Unanswered
from firefight.rules.engine.resolve import preview, resolve
from firefight.rules.fight.report import line_text
from firefight.rules.shadowrun.tactics import readied
from firefight.rules.tactics.playout import play_many

RIGGER = {"rig": 1, "skills": {"gunnery": 5, "rotorcraft": 5}, "position": 0}
DRONE = {"name": "Wasp", "vehicle": {"speed": 60, "body": 2, "autopilot": 3, "drone": True}, "position": 0}


def asked(play, line, *answers):
    with pytest.raises(Unanswered) as unanswered:
        resolve(play.encounter, evolve(parse(play.encounter, line), answers=answers), ask=True)
    return unanswered.value.questions[0]


@pytest.mark.parametrize("line", ["attack kid sam tn=2", "auto kid"])
def test_a_player_is_offered_half_of_their_pool_until_they_have_a_standing_choice(fight, line):
    play = fight({"fallback": "none"}, {"skills": {"firearms": 6}})
    question = asked(play, line)
    assert (question.kind, question.numbers, question.usual) == ("pool", range(8), 3)
    assert readied(play["sam"]).resist_pool == question.usual
    answer = evolve(question.counting(5), always=True)
    after = resolve(play.encounter, evolve(parse(play.encounter, line), answers=(answer,)), ask=True)
    assert (
        "Body 5 + pool 5" in str([*map(line_text, after.report.lines)]),
        after.encounter.combatants[0].resist_pool,
    ) == (True, 5)
    assert "pool" not in play.do(line).split("Sam resists")[1].splitlines()[0]


def test_letting_the_app_do_the_rest_takes_the_usual_pool_and_so_does_the_preview(fight):
    play = fight()
    action = parse(play.encounter, "attack kid sam tn=2")
    for lines in (
        resolve(play.encounter, action, at_the_table=True).report.lines,
        preview(play.encounter, action, at_the_table=True).lines,
    ):
        assert any("Body 5 + pool 3" in line_text(line) for line in lines)


def test_a_sign_adds_karma(fight):
    assert fight().do("set sam karma +3") == "Sam, karma: 3 to 6"


def test_the_stable_do_not_die_in_downtime(fight):
    play = fight({"wounds": 11})
    play.do("condition sam stable", "downtime 3h")
    assert (play["sam"].wounds, play["sam"].dead) == (11, False)


def test_stealth_is_opposed_by_intelligence(fight):
    assert "their Intelligence 4" in fight({"skills": {"stealth": 5}}).do("check sam stealth vs kid")


def test_a_mage_does_not_share_a_spirits_initiative(fight):
    play = fight(
        kid={"group": "Coven"}, others=[{"name": "Imp", "group": "Coven", "spirit": {"name": "fire", "force": 4}}]
    )
    play.do("init @init=1,1,1")
    assert (play["kid"].initiative, play["imp"].initiative) == (5, 15)


def test_a_drone_joins_its_rigger_stops_where_it_is_moved_and_flies_on_without_them(fight):
    play = fight(RIGGER, {"position": 30}, others=[DRONE])
    play.do("init sam=20 kid=1", "drive sam wasp", "move wasp 20")
    assert "crash" not in play.do("init") + play.do("init sam=20 kid=1")
    assert (play["wasp"].side, play.shown("Wasp")["speed"]) == ("crew", 0)
    for leaving in ("remove sam", "wound sam 10"):
        fight_then = play.encounter
        play.do(leaving, "init")
        assert (play["wasp"].driver, bool(play["wasp"].turns)) == ("", True)
        play.encounter = fight_then


def test_a_drone_that_is_far_out_of_range_closes_in(fight):
    armed = DRONE | {"weapons": [{"name": "Gun", "damage": "9M", "range": [60]}], "position": 160}
    play = fight({"position": 0}, {"dead": True}, others=[armed])
    assert "Wasp moves 60 m" in play.do("init wasp=9 sam=1", "auto")
    assert play_many(play.encounter, 1, range(3)).fights == 3


def test_jacking_out_brings_dump_shock_and_a_logoff_does_not(fight):
    play = fight({"jacked_in": "Vault"})
    assert "Sam, dump shock: Moderate Stun" in play.do("jack-out sam")
    graceful = fight({"jacked_in": "Vault"}, vault={"security": 1})
    graceful.do("logoff sam @system=1")
    assert (graceful["sam"].jacked_in, graceful["sam"].stun) == (None, 0)


def test_black_ic_hits_the_body_once_however_it_is_written(fight):
    def boxes(**ice):
        host = {"ice": [{"name": "Wolf", "rating": 6, **ice}], "events": [{"at": 1, "ice": "Wolf"}]}
        play = fight({"jacked_in": "Vault"}, vault=host)
        play.do("set vault tally 1", "attack wolf sam")
        return play["sam"].wounds

    assert boxes(black=True) == boxes(kind="black") == boxes(black=True, kind="black") == 6


def test_the_librarys_mage_can_conjure(fight):
    assert "owes" in fight().do("add mage", "conjure mage fire force=3")


def test_reaction_is_shown_with_an_items_bonus(fight):
    play = fight({"items": [{"name": "Wires", "always": True, "stats": {"reaction": 2}, "initiative_dice": 1}]})
    assert (play.shown("Sam")["reaction"], play.shown("Sam")["initiative_dice"]) == (6, 2)


def test_the_odds_of_a_grenade_count_its_scatter(fight):
    weak = {"name": "Flash", "damage": "3D (-1/m)", "skill": "throwing_weapons"}
    play = fight({"weapons": [weak], "skills": {"throwing_weapons": 4}})
    assert play.odds("blast sam kid")["success"] == pytest.approx(4 / 6)  # 1d6 - 2 m must be 2 m at most


def test_an_area_spell_catches_everyone_in_its_radius(mage):
    play = mage("Shockwave", sam={"position": 0}, kid={"position": 20}, others=[{"name": "Lee", "position": 22}])
    assert play.do("cast sam kid pool=4").startswith("Sam > Kid and Lee")
