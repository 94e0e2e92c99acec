"""Range, cover, sight, movement, crowds, surprise and opposed tests; successes in place of faces."""

import pytest
from attrs import evolve

from firefight.app.session.commands import parse
from firefight.rules import resolve
from firefight.rules.engine.questions import Unanswered
from firefight.rules.schema.errors import Refusal

GUN = {"name": "Pistol", "damage": "9M", "range": [5, 20, 40, 60]}
INIT = "init sam=19 kid=12"


@pytest.fixture
def placed(fight):
    def make(metres, sam=(), **more):
        return fight({"position": 0, "weapons": [GUN, "Grenade"], **dict(sam)}, {"position": metres}, **more)

    return make


@pytest.mark.parametrize(("metres", "term"), [(5, "short (5 m) 4"), (6, "medium (6 m) 5"), (60, "extreme (60 m) 9")])
def test_range_comes_from_the_distance(placed, metres, term):
    assert f"vs {term}" in placed(metres).preview("attack sam kid")


def test_past_extreme_range_is_refused(placed):
    with pytest.raises(Refusal, match="reaches 60 m, not 61"):
        placed(61).do("attack sam kid")


@pytest.mark.parametrize(
    ("light", "smoke", "eyes", "shot", "blow"),
    [
        ("dim", "none", [], 6, 3),
        ("dark", "none", ["low-light"], 8, 8),
        ("dim", "heavy", [], 8, 6),
        ("glare", "none", ["low-light"], 2, 1),
        ("dark", "heavy", ["low-light", "thermographic"], 5, 4),
        ("partial", "light", ["natural-low-light"], 2, 1),
    ],
)
def test_the_visibility_table(fight, light, smoke, eyes, shot, blow):
    play = fight({"eyes": eyes})
    play.do(f"light {light}", f"smoke {smoke}")
    assert f"= {4 + shot}" in play.do("attack sam kid").splitlines()[2]
    assert f"= {4 + blow}" in play.do("heal kid 9", "attack sam kid weapon=unarmed").splitlines()[2]


def test_cover_hinders_shots_and_spells_once_and_not_blows(fight):
    play = fight({"stats": {"magic": 6}, "spells": ["Mind spike"]}, {"cover": "partial"})
    for line in ("attack sam kid", "attack sam kid with=partial_cover", "cast sam kid"):
        assert play.preview(line).count("partial cover 4") == 1
    assert "cover" not in play.preview("attack sam kid weapon=sword") + play.preview("attack sam kid cover=none")


def test_the_unseen_are_safe_from_spells(fight):
    play = fight({"stats": {"magic": 6}, "spells": ["Mind spike"]})
    play.do("light dark")
    with pytest.raises(Refusal, match="cannot see Kid"):
        play.do("cast sam kid")


def test_a_walk_hinders_for_the_phase_and_a_run_for_the_round(placed):
    play = placed(30)
    play.do(INIT, "move sam 5")
    assert "+ walking 1" in play.preview("attack sam kid")
    play.do("next", "next")
    assert "walking" not in play.preview("attack sam kid")
    play.do("set fight ground rough", "move sam 20")
    assert "+ running 6" in play.preview("attack sam kid")
    assert "+ target running 2" in play.preview("attack kid sam range=short")


def test_friends_help_in_melee_and_foes_spoil_a_shot(placed):
    play = placed(1, others=[{"name": "Lee", "position": 2}])
    assert "- friends 1" in play.preview("attack kid sam weapon=unarmed")
    assert "+ outnumbered 1" in play.preview("attack sam kid weapon=unarmed")
    assert "+ foes in melee 4" in play.preview("attack sam kid")


def test_a_blast_takes_its_distances_from_the_field(placed):
    log = placed(12, others=[{"name": "Lee", "position": 15}, {"name": "Max", "position": 22}]).do("blast sam at=kid")
    assert log.startswith("Sam > Kid and Lee, Grenade")
    assert "Lee resists 7S at 3 m" in log


def test_only_the_best_sight_counts(fight):
    play = fight({"weapons": [GUN | {"modifiers": ["laser", "smartlink"]}]})
    assert "vs short 4 - smartlink 2 = 2" in play.preview("attack sam kid with=smart_goggles")


def test_in_an_ambush_the_outscored_lose_their_next_phase(fight):
    play = fight(others=[{"name": "Lee", "reaction": 6}])
    play.do("ambush sam kid lee")  # 3 successes, against 1 and 3
    with pytest.raises(Refusal, match="Sam cannot attack Lee: startled"):
        play.do("attack sam lee")
    play.do("init sam=19 kid=12 lee=1")
    assert "Kid can do nothing: surprised" in play.do("settle")
    assert "HIT" in play.do("attack sam lee")
    assert not play["kid"].conditions


def test_the_wounded_need_willpower_to_stand(fight):
    play = fight(kid={"stats": {"willpower": 3}})
    assert "FAILS" in play.do("condition kid prone", "wound kid 3", "stand kid")
    assert "- target prone 2" in play.preview("attack sam kid weapon=sword")
    play.do("heal kid 2", "stand kid")
    assert not play["kid"].conditions


def test_an_opposed_test_goes_to_more_successes(fight):
    play = fight()
    assert "SUCCESS, 4 successes against none" in play.do("check sam firearms vs kid willpower")
    assert "A TIE" in play.do("check sam body vs kid")
    assert play.odds("check sam body vs kid") == {"success": 0}


def test_a_group_tests_with_its_average_and_one_for_each(fight):
    play = fight(others=[{"name": "Lee", "stats": {"intelligence": 1}}])
    assert "(average 2, +2 members) 4 vs TN 4: 1 success" in play.do("check opposition intelligence vs 4")


def test_cyberware_changes_attributes_pools_and_initiative_by_name(fight):
    play = fight({"items": ["Reflex wiring", "Dermal plates"]})
    assert "Reaction (4 with Reflex wiring) 6 + [1 2] = 9" in play.do("use sam reflex", "init kid=3 @init=1,2")
    assert "Body (5 with Dermal plates) 6" in play.preview("attack kid sam")


@pytest.mark.parametrize(("resist", "outcome"), [("=4", "HIT, Light"), ("=4,=2", "CLEAN MISS"), ("=8", "CLEAN MISS")])
def test_successes_in_place_of_faces(fight, resist, outcome):
    assert outcome in fight(tests="dice").do(f"attack sam kid resist-pool=3 @attack==1 @resist={resist}")


def test_more_successes_than_dice_are_refused(fight):
    with pytest.raises(Refusal, match="Give 0 to 8"):
        fight(tests="dice").do("attack sam kid @attack==9")


def test_the_melee_preview_tells_the_parry_from_the_resistance(fight):
    preview = fight().preview("attack sam kid weapon=sword")
    assert ["Kid to parry:" in preview, "Kid to resist:" in preview, "Kid parries, Unarmed" in preview] == [True] * 3


def test_reflex_wiring_works_from_the_start(fight):
    assert "Reaction (4 with Reflex wiring) 6 + [1 2] = 9" in fight({"items": ["Reflex wiring"]}).do(
        "init kid=3 @init=1,2"
    )


def test_a_player_hears_the_first_throw_of_a_roll_that_they_chose_and_of_no_other(fight):
    play = fight({"side": "crew", "skills": {"firearms": 3}})
    action = parse(play.encounter, "check sam firearms vs 9 rerolls=0 @check=6,2,1,4")
    with pytest.raises(Unanswered) as asked:
        resolve(play.encounter, action, ask=True)
    chosen = evolve(action, answers=(asked.value.questions[0].answer(choice="roll"),))
    assert "Sam rolls 6 2 1" in [news.text for news in resolve(play.encounter, chosen).report.news]
    play.do("hide kid", "set sam fallback roll", "check kid quickness vs sam firearms")
    assert not play.outcome.report.news


def test_a_player_hears_of_a_hit_that_does_nothing(fight):
    play = fight({"side": "crew"}, kid={"side": "crew", "stats": {"body": 30}})
    play.do("attack sam kid")
    assert "Kid takes no damage" in [news.text for news in play.outcome.report.news]
