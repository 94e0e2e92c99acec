"""Range, cover, light, running and blasts on the field; surprise; opposed checks; lost limbs."""

import pytest

from firefight.rules.schema.errors import Refusal
from support.street import held, street

INIT = "init ace=19 thug=12"


def placed(metres, **changes):
    return street(
        ace={"position": 0, **changes.pop("ace", {})}, thug={"position": metres, **changes.pop("thug", {})}, **changes
    )


@pytest.mark.parametrize(
    ("metres", "band"),
    [(1, "point-blank"), (12, "close range"), (25, "medium range"), (26, "long range"), (100, "extreme range")],
)
def test_range_comes_from_the_distance(metres, band):
    assert f"Thug 1: {metres} m, {band}" in placed(metres).preview("attack ace t1")


def test_a_typed_range_overrules_the_field():
    play = placed(101)
    with pytest.raises(Refusal, match="reaches 100 m"):
        play.do("attack ace t1")
    assert "- medium range 5" in play.preview("attack ace t1 range=medium")


def test_a_spray_meets_each_target_at_their_own_range():
    play = placed(5)
    play.do("place t2 20")
    assert "Dodge 2 + range and state 5 = 13" in play.do("attack ace t1 t2 bullets=2 @attack=2,3")


@pytest.mark.parametrize(("options", "wounds"), [("called=body", 0), ("called=la", 7), ("called=body cover=0", 7)])
def test_cover_hides_only_some_locations(options, wounds):
    play = street(thug={"cover": {"sp": 10, "covers": ["legs", "body"]}})
    play.do(f"attack ace t1 {options} @attack=5,4 @damage=4,4")
    assert play["t1"].wounds == wounds


def test_a_hit_on_cover_can_be_rolled_again_and_the_odds_know():
    def wound_odds(cover, **settings):
        return street(thug={"cover": cover}, boxcars="plain", **settings).odds("attack ace t1")["wound"]

    wall = {"sp": 30, "covers": ["legs", "body"]}
    assert 0 < wound_odds(wall) < wound_odds(wall, partial_cover="reroll") == pytest.approx(wound_odds(0))
    assert wound_odds(30, partial_cover="reroll") == 0
    play = street(thug={"cover": wall}, partial_cover="reroll")
    assert "left leg is behind cover" in play.do("attack ace t1 @attack=3,2 @side=1,1 @location=5,4")
    assert play["t1"].wounds


@pytest.mark.parametrize(("items", "penalty"), [([], 5), (["Low-light optics"], 3)])
def test_light_and_smoke_hinder_by_the_eyes(items, penalty):
    play = street(ace={"items": items})
    play.do("light dim", "smoke heavy")
    assert f"= {13 - penalty} vs" in play.preview("attack ace t1")


def test_more_than_ma_in_a_round_is_running_and_three_times_is_the_most():
    play = placed(30)
    assert "walks" in play.do(INIT, "move ace 5")
    assert "runs" in play.do("move ace 6")
    assert play.preview("attack ace t1 with=running").count("running") == 1
    assert "- running 3 - 3rd action 6" in play.preview("attack ace t1")
    assert "Too far: 16 m this round" in play.do("move ace 16")
    play.do(INIT)
    assert held(play["ace"]) == []


def test_a_blast_at_a_place_catches_everyone_in_its_radius_friends_too():
    play = placed(8)
    play.do("place t2 10")
    assert play.do("blast ace at=4").startswith("Ace > Ace and Thug 1, Grenade")
    assert play["ace"].weapon("Grenade").shots_left == 1


def test_a_blast_at_someone_catches_all_in_its_radius_unless_told_otherwise():
    assert placed(20).do("blast ace t1 @attack=6,6").startswith("Ace > Thug 1 and Thug 2, Grenade")
    only = placed(20).do("blast ace t1 only=yes @attack=6,6")
    assert (only.startswith("Ace > Thug 1, Grenade"), "Also within 5 m, and left out: Thug 2" in only) == (True, True)


def test_the_surprised_take_one_attack_at_plus_5_and_cannot_shoot_back_until_then():
    play = street()
    play.do("ambush ace thug @check=3,4 @defense=4,3,5,3")  # 16 to hide, against 16 and 17
    assert (held(play["t1"]), held(play["t2"])) == (["surprised"], [])
    with pytest.raises(Refusal, match="cannot attack Ace: surprised"):
        play.do("attack t1 ace")
    assert "= 18 vs REF 6: unaware" in play.preview("attack ace t1 with=ambush")
    assert "+ target surprised 5" in play.do("attack ace t1 @attack=1,1")
    assert held(play["t1"]) == []


def test_a_blast_ends_surprise_too():
    play = street()
    play.do("surprise t1", "blast ace t1 damage=1")
    assert held(play["t1"]) == []


def test_an_opposed_check_with_combat_sense_added_to_awareness():
    log = street().do("check thug 1 stealth vs ace awareness @check=5,4 @defense=2,3")
    assert "FAILURE" in log
    assert "= 15 vs INT 6 + Awareness 2 + Combat Sense 3 + [2 3] = 16" in log


def test_in_a_group_each_checks():
    assert street().do("check gang awareness vs 15 @check=4,3,2,3").endswith("Thug: 1 of 2 succeed")


@pytest.mark.parametrize("remedy", ["clear ace right arm", "set ace lost_limbs none", 'set ace cyberlimbs "right arm"'])
def test_a_lost_arm_is_a_warning_until_it_is_cleared_or_replaced(remedy):
    play = street(ace={"lost_limbs": ["right arm"]})
    assert "has lost the use of the right arm" in play.preview("attack ace t1")
    play.do(remedy)
    assert "arm" not in play.preview("attack ace t1")
    assert play.shown("Ace")["conditions"] == []


@pytest.mark.parametrize("command", ["damage t1 2x6", "roll 2x6", "attack ace t1"])
def test_2x6_is_never_a_flat_12(command):
    with pytest.raises(Refusal, match=r"2x6 has no dice. Write 2d6, or 12"):
        street(ace={"weapons": [{"name": "Gun", "damage": "2x6"}]}).do(command)


@pytest.mark.parametrize("skill", ["handgun", "smg", "melee"])
def test_a_quick_mooks_weapon_is_the_librarys(skill):
    play = street()
    play.do(f"add Zed ref=6 body=6 {skill}=3 skinweave=12")
    weapon = play["zed"].weapons[0]
    play.do(f"add Yan ref=6 body=6 weapons={weapon.name} armor=skinweave")
    assert (play["yan"].weapons, play["yan"].armor) == (play["zed"].weapons, play["zed"].armor)


def test_players_are_told_where_they_were_hit():
    play = street()
    play.do("attack t1 ace called=ll @attack=5,4 mod=10")
    assert "Ace is hit in the left leg" in [news.text for news in play.outcome.report.news]


@pytest.mark.parametrize("rules", ["cyberpunk", "cyberpunk-2020"])
def test_a_tasers_miss_can_hit_the_hostage_too(rules):
    play = street({"template": "Guard", "side": "crew"}, ace={"weapons": ["Taser"]}, rules=rules)
    play.do("carry t1 guard", "attack ace t1 mod=-30 @roll=1 @stun=10")
    assert play["guard"].stunned
