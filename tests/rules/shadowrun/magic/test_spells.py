"""Every kind of spell besides plain combat spells; sustaining, spell defense, totems and foci."""

import pytest

from firefight.rules.schema.errors import Refusal

WEAK = {"stats": {"body": 4}, "armor": [{"ballistic": 0, "impact": 4}]}
LEE = {"name": "Lee"}


def test_a_flame_spell_with_one_spell_sustained(mage):
    play = mage("Flame jet", "Sense foes", kid=WEAK)
    log = play.do("cast sam spell=sense", "cast sam kid spell=flame pool=4")
    assert ("spell 4 + sustaining 2 = 6" in log, "Power 5 - half impact 2 = 3" in log) == (True, True)
    assert "HIT, Serious" in log
    assert "sustaining" not in log.partition("resists drain")[2]


def test_an_area_spell_takes_everyone_within_magic_metres_and_dice_change_that(mage):
    play = mage("Shockwave", sam={"position": 0}, kid={"position": 10}, others=[LEE | {"position": 17}])
    assert "Lee" not in play.preview("cast sam at=10")
    assert "Force 5 - radius 7 m 1" in play.do("cast sam at=10 radius=7 pool=3")
    assert play["lee"].wounds
    with pytest.raises(Refusal, match="costs 6 dice"):
        play.do("cast sam kid radius=3")


def test_with_dice_one_casting_is_read_against_each_target_number(mage):
    play = mage("Shockwave", others=[LEE | {"stats": {"body": 3}}], tests="dice")
    log = play.do("cast sam kid lee @attack=5,4,3,2,2")
    assert ("rolls [5 4 3 2 2], 1 success" in log, "Body 3: 3 successes" in log) == (True, True)


def test_a_boost_is_against_twice_the_attribute_and_lasts_until_it_is_dropped(mage):
    play = mage("Ox strength")
    assert "vs twice Strength 8" in play.do("cast sam pool=4")
    assert play["sam"].boosted("strength") == 6
    play.do("drop sam ox")
    assert (play["sam"].boosted("strength"), play.shown("Sam")["sustaining"]) == (4, [])


def test_armor_is_a_point_of_body_for_each_2_successes_and_ends_when_the_caster_drops(mage):
    play = mage("Stoneskin")
    play.do("cast sam kid pool=4")
    assert play["kid"].boosted("body") == 7
    play.do("stun sam 10")
    assert (play["kid"].conditions, play["sam"].sustaining) == ((), ())


def test_a_distraction_adds_its_net_successes(mage):
    play = mage("Swarming lights")
    play.do("cast sam kid pool=1")
    assert "+ Swarming lights 3" in play.preview("attack kid sam")


@pytest.mark.parametrize(("spell", "word"), [("Puppet", "SUSTAINED"), ("Swarming lights", "RESISTED")])
def test_a_tie_works_for_control_alone(mage, spell, word):
    play = mage(spell, kid={"stats": {"intelligence": 5}})
    assert play.odds("cast sam kid")["success"] == (word == "SUSTAINED")
    assert word in play.do("cast sam kid")


def test_the_invisible_are_unseen_until_spotted(mage):
    play = mage("Unseen", kid={"stats": {"intelligence": 4}})
    assert "against 4" in play.do("cast sam pool=1")
    assert "+ invisible 8" in play.preview("attack kid sam")
    assert "SPOTTED" in play.do("spot kid sam")
    assert "invisible" not in play.preview("attack kid sam")


def test_detection_is_graded_and_harder_out_of_sight(mage):
    assert "complete knowledge" in mage("Sense foes").do("cast sam pool=3")
    assert "some detail" in mage("Sense foes").do("cast sam pool=3 unseen=yes")


def test_no_more_spells_than_sorcery_and_a_lock_costs_nothing(mage):
    play = mage("Sense foes", "Unseen", sam={"skills": {"sorcery": 1}})
    with pytest.raises(Refusal, match="sustain 1 spell and no more"):
        play.do("cast sam spell=sense", "cast sam spell=unseen")
    play = mage("Unseen", sam={"foci": ["Spell lock"]})
    play.do("cast sam")
    assert "sustaining" not in play.preview("attack sam kid")


@pytest.mark.parametrize(
    ("then", "wounds"), [(["drop sam"], 6), (["init"] * 16 + ["stun sam 10"], 2), (["downtime 1m"], 2)]
)
def test_a_healing_is_undone_unless_it_is_sustained(mage, then, wounds):
    play = mage("Knit", kid={"wounds": 6})
    log = play.do("cast sam kid pool=2")
    assert ("HEALS 4, if sustained for 15 turns" in log, "Serious staged" in log) == (True, True)
    play.do(*then)
    assert play["kid"].wounds == wounds
    with pytest.raises(Refusal, match="Magic has been"):
        play.do("rest sam", "first-aid sam kid")


def test_successes_can_hasten_a_healing(mage):
    assert "HEALS 2, if sustained for 8 turns" in mage("Knit", kid={"wounds": 6}).do("cast sam kid pool=2 hasten=2")


def test_spell_defense_goes_evenly_to_the_friends_hit_and_is_gone_until_the_refill(mage):
    play = mage("Shockwave", kid={"skills": {"sorcery": 5}}, others=[LEE])
    play.do("init sam=19 kid=12 lee=1", "spell-defense kid 3")
    log = play.do("cast sam kid lee")
    assert ("Kid resists: Body 5 + spell defense 2" in log, "Lee resists: Body 5 + spell defense 1" in log) == (
        True,
        True,
    )
    assert "spell defense" not in play.preview("cast sam lee")
    play.do("next")
    assert "spell defense 3" in play.preview("cast sam lee")


def test_a_totem_and_foci_add_dice(mage):
    play = mage("Mind spike", sam={"totem": {"combat": 2}, "foci": ["Battle charm", "Power ring"]})
    assert play.shown("Sam")["magic_pool"] == 7
    log = play.do("cast sam kid drain-focus=1")
    assert ("Force 5 + totem 2 + focus 1" in log, "Willpower 5 + focus 1" in log) == (True, True)
    assert "focus" not in play.preview("cast sam kid")


def test_again_casts_the_last_spell(mage):
    play = mage("Mind spike", "Lights out")
    assert "Lights out" in play.do("cast sam kid spell=lights", "again")


GHOST = {"name": "Ghost", "spirit": {"template": "Fire", "force": 4, "manifest": False}, "position": 11}
VAN = {"name": "Van", "stats": {}, "vehicle": {"speed": 30, "body": 3, "autopilot": 2}}


def test_an_area_spell_passes_over_the_unseen_and_the_astral(mage):
    play = mage("Shockwave", "Unseen", sam={"position": 0}, kid={"position": 10}, others=[LEE | {"position": 9}, GHOST])
    log = play.do("cast sam lee spell=unseen", "cast sam at=10 pool=4")
    assert "passed over: Lee and Ghost" in log
    assert [bool(play[name].wounds) for name in ("kid", "lee", "ghost")] == [True, False, False]
    with pytest.raises(Refusal, match="cannot see Lee"):
        play.do("cast sam lee")


def test_only_an_area_spell_is_cast_at_a_place(mage):
    with pytest.raises(Refusal, match="no area spell"):
        mage("Mind spike", kid={"position": 10}).do("cast sam at=10")


def test_one_karma_buys_off_a_casting_that_falls_short_of_several(mage):
    tough = [{"name": name, "stats": {"body": body}} for name, body in (("Lee", 7), ("Max", 8), ("Ned", 9))]
    play = mage("Shockwave", others=tough, tests="no-dice")
    log = play.do("cast sam kid lee max ned fallback=karma")
    assert (play["sam"].karma, log.count("The same test")) == (2, 2)


def test_a_casting_that_falls_short_of_several_is_rolled_once(mage):
    play = mage("Shockwave", kid={"stats": {"body": 6}}, others=[LEE | {"stats": {"body": 7}}])
    log = play.do("cast sam kid lee fallback=roll @attack=6,6,3,2,2,1,1")
    assert (log.count("rolls ["), "Body 6: 2 successes" in log) == (1, True)


@pytest.mark.parametrize("spell", ["Swarming lights", "Puppet", "Mind spike"])
def test_a_spell_that_cannot_touch_a_vehicle_has_no_chance_and_uses_no_spell_defense(mage, spell):
    play = mage(spell, kid={"skills": {"sorcery": 5}, "spell_defense": 3}, others=[VAN])
    odds = play.odds("cast sam van pool=6")
    assert odds.get("wound", odds["success"]) == 0
    assert "spell defense" not in play.do("cast sam van pool=6")


def test_a_combat_spell_of_an_element_does_a_level_more_to_the_vulnerable(mage):
    spell = {"name": "Scorch", "force": 5, "element": "fire"}
    play = mage(spell, kid={"powers": [{"name": "Dry", "kind": "vulnerability", "against": "fire"}]})
    assert "HIT, Serious" in play.do("cast sam kid")


def test_a_spell_that_needs_more_successes_says_so(mage):
    play = mage({"name": "Stoneskin", "kind": "armor", "force": 4, "drain": "M", "per": 2})
    assert "Stoneskin takes 2 successes" in play.preview("cast sam pool=0")
    assert "FAILS, it takes 2 successes" in play.do("cast sam pool=0")


def test_a_healings_preview_gives_the_boxes(mage):
    assert "Heals 4 of 6 boxes, if sustained for 15 turns" in mage("Knit", kid={"wounds": 6}).preview(
        "cast sam kid pool=2"
    )
    assert "Each success heals one of Kid's 6 boxes" in mage("Knit", kid={"wounds": 6}, tests="dice").preview(
        "cast sam kid"
    )


@pytest.mark.parametrize("refill", ["phase", "round"])
def test_once_the_fight_is_over_each_spell_has_the_whole_pool(mage, refill):
    play = mage("Knit", sam={"side": "crew"}, kid={"wounds": 6, "side": "crew"}, others=[LEE | {"side": "gang"}])
    play.do(
        f"set fight pools_refill {refill}",
        "init sam=19 kid=12 lee=1",
        "check sam sorcery vs 4 pool=6",
        "set lee dead yes",
    )
    assert "HEALS 6" in play.do("cast sam kid pool=6")
