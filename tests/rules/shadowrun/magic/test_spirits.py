"""Conjuring, spirits in a fight, banishing and astral space."""

import pytest

from firefight.rules.schema.errors import Refusal

CINDER = {"name": "Cinder", "spirit": {"template": "Fire", "force": 4}, "armor": [], "weapons": [], "skills": {}}


def test_conjuring_6_and_charisma_5_call_force_4(mage):
    play = mage()
    log = play.do("init sam=29 kid=1", "conjure sam fire force=4 @init=3")
    assert "Fire spirit owes 3 services; drain Light Stun" in log
    assert "Reaction 5 + manifest 10 + [3] = 18" in log
    assert "2 left" in play.do("attack fire kid")
    assert "services" not in play.do("heal kid 9", "attack fire kid")


@pytest.mark.parametrize(("force", "drain"), [(2, "No damage"), (5, "Moderate Stun"), (6, "Serious"), (11, "Deadly")])
def test_the_drain_by_charisma(mage, force, drain):
    assert mage().preview(f"conjure sam water force={force}").casefold().split("\n")[1].endswith(drain.casefold())


def test_with_dice_its_odds_are_exact(mage):
    assert mage(tests="dice").odds("conjure sam air force=5")["success"] == pytest.approx(1 - (2 / 3) ** 6)


def test_a_conjurer_who_drops_loses_the_spirit(mage):
    play = mage(sam={"wounds": 5, "skills": {"conjuring": 9}})
    assert "LOST" in play.do("conjure sam air force=6")
    assert len(play.encounter.combatants) == 2


def test_a_shaman_keeps_one(mage):
    with pytest.raises(Refusal, match="can hold no more"):
        mage(sam={"tradition": "shaman"}).do("conjure sam sky force=2", "conjure sam land force=2")


def test_willpower_5_fires_9m_at_a_manifest_force_4_fire_spirit(fight):
    log = fight(others=[CINDER]).do("attack sam cinder pool=3")
    assert "Willpower 5 vs short 4" in log
    assert "Body 5 vs Power 9 - twice Force 8 = 1: raised to the minimum of 2; 3 over, so 4 successes" in log
    assert "HIT, Light" in log


@pytest.mark.parametrize(("summoner", "force"), [("", 2), ("Sam", 0)])
def test_conjuring_7_and_magic_6_banish_force_4(mage, summoner, force):
    play = mage(
        sam={"skills": {"conjuring": 7}}, others=[CINDER | {"spirit": CINDER["spirit"] | {"summoner": summoner}}]
    )
    play.do("banish sam cinder")
    assert (play.shown("Cinder")["force"], play["cinder"].dead) == (force, not force)
    assert play.do("downtime 1h")
    assert play.shown("Cinder")["force"] == (3 if force else 0)


def test_only_the_astral_can_touch_an_astral_spirit(mage):
    play = mage("Mind spike", others=[CINDER])
    play.do("manifest cinder")
    for command, why in (
        ("attack sam cinder", "no mundane weapon"),
        ("cast sam cinder", "perceive first"),
        ("attack cinder kid", "is astral"),
    ):
        with pytest.raises(Refusal, match=why):
            play.do(command)
    play.do("perceive sam")
    assert "+ perceiving 2" in play.preview("attack sam kid")
    log = play.do("attack sam cinder pool=2 stun=yes")
    assert ("Sam lands 5L Stun" in log, "Willpower 4 vs Power 5" in log, "perceiving" in log) == (True, True, False)


def test_projecting_ends_sustaining_and_returning_costs_20_phases(mage):
    play = mage("Unseen")
    play.do("cast sam", "project sam")
    assert play["sam"].sustaining == ()
    assert "twice Intelligence 8 + astral 15 + [4] = 27" in play.do("rest sam", "init kid=3 @init=4")
    assert "Sam cannot parry: projecting" in play.preview("attack kid sam weapon=unarmed")
    play.do("project sam")
    assert [turn.phase for turn in play["sam"].turns] == [27, 7]


@pytest.mark.parametrize(("conjuring", "chance"), [(4, 0), (5, 1)])
def test_the_odds_of_banishing_are_those_of_taking_a_point(mage, conjuring, chance):
    assert mage(sam={"skills": {"conjuring": conjuring}}, others=[CINDER]).odds("banish sam cinder") == {
        "success": chance
    }


def test_lost_magic_returns_at_1_an_hour_however_the_hour_is_made_up(mage):
    play = mage(sam={"drained": 2})
    play.do("downtime 40m", "downtime 40m")
    assert play["sam"].drained == 1
    play.do("downtime 40m")
    assert (play["sam"].drained, play["sam"].recovering) == (0, 0)


@pytest.mark.parametrize(("drained", "out"), [(6, False), (7, True)])
def test_a_power_focus_counts_toward_the_magic_that_keeps_them_up(mage, drained, out):
    assert mage(sam={"drained": drained, "foci": ["Power ring"]})["sam"].out == out
