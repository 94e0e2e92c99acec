import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firefight.rules import Refusal
from firefight.rules.cyberpunk.house.autofire import GROUPING_DICE, grouping_dice
from firefight.rules.fight.report import total

PLATED = {"armor": [{"sp": 99, "covers": ["all"]}]}
PASSES = "@stun=1 @death=1"


@pytest.mark.parametrize(
    ("recoil", "band", "terms"),
    [
        ("normal", "close", "+ burst 9 - recoil 4 = 18"),
        ("very-light", "close", "+ burst 9 = 22"),
        ("very-heavy", "close", "+ burst 9 - recoil 13 = 9"),
        ("very-heavy", "pb", "+ burst 9 = 27"),
    ],
)
def test_ten_bullets_with_compensation_two_and_btm_three(duel, recoil, band, terms):
    table = duel(gun={"compensation": 2, "recoil": recoil})
    assert terms in table.preview(f"attack rook thug bullets=10 range={band}")


def test_recoil_is_halved_and_rounded_down_before_anything_comes_off(duel):
    assert "recoil 1 " in duel(gun={"recoil": "very-light"}).preview("attack rook thug bullets=10")


@pytest.mark.parametrize(
    ("bullets", "dice"),
    [(32, (20, 12)), (30, (20, 10)), (21, (12, 6, 3)), (7, (5, 2)), (3, (3,)), (1, ()), (1000, (20,) * 50)],
)
def test_grouping_dice(bullets, dice):
    assert grouping_dice(bullets) == dice


def test_no_fewer_dice_add_up_to_the_bullets():
    sums, fewest = {0}, {}
    for count in range(1, 8):
        sums = {so_far + die for so_far in sums for die in GROUPING_DICE}
        fewest = dict.fromkeys(sums, count) | fewest
    for bullets in range(2, 101):
        assert (sum(grouping_dice(bullets)), len(grouping_dice(bullets))) == (bullets, fewest[bullets])


def test_later_groupings_roll_their_own_location_and_again_on_snake_eyes(duel):
    log = duel(thug=PLATED).do("attack rook thug bullets=7 @attack=6,5 @hits=3,2 @location=1,1,5,3 @side=2")
    assert "3 hits, body (chest): no wound" in log
    assert "2 hits, right arm (elbow): no wound" in log


def test_each_bullet_has_its_own_damage_wear_and_stun_and_there_is_one_save(duel):
    table = duel(thug={"armor": [{"sp": 6}]})
    log = table.do("attack rook thug bullets=3 @attack=6,5 @hits=3 @damage=5,5,3,3,2,2")
    assert "3 hits, body (chest): 3 wounds, SP 6 to 4" in log
    assert (table["Thug"].wounds, table["Thug"].stun, log.count("stun save")) == (3, 1, 1)


def test_the_graze_cap_is_for_the_whole_grouping(duel):
    table = duel()
    table.do("attack rook thug bullets=3 @attack=6,1 @hits=3 @damage=6,6,6,6,6,6")
    assert table["Thug"].wounds == 1


def test_the_graze_cap_is_for_the_whole_grouping_on_a_cyberlimb_too(duel):
    table = duel(thug={"cyberlimbs": {"left arm": 0}})
    table.do("attack rook thug bullets=3 @attack=5,1 @side=1 @hits=3")
    assert table["Thug"].cyberlimbs == {"left arm": 1}


def test_a_limb_survives_many_small_wounds(duel):
    table = duel()
    table.do("attack rook thug bullets=2 @attack=5,4 @hits=2 @damage=4,4,4,4")
    assert (table["Thug"].wounds, table["Thug"].lost_limbs) == (12, ())


def test_only_the_first_grouping_gains_from_boxcars(duel):
    table = duel(thug={"side": "crew"})
    table.do(f"attack rook thug bullets=7 @attack=6,6 @hits=1,1 @location=6,6 @damage=2,2 {PASSES}")
    assert (table["Thug"].wounds, table["Thug"].dead) == (10 + 2, False)


def test_only_the_first_grouping_is_called(duel):
    log = duel(thug=PLATED).do("attack rook thug bullets=7 called=head @attack=6,5 @hits=1,1 @location=6,4")
    assert "Head (called)" in log
    assert "Body (gut)" in log


def test_no_bullet_is_rolled_for_a_corpse(duel):
    table = duel()
    table.do("attack rook thug bullets=7 @attack=2,2 @hits=5,2 @damage=5,5")
    assert (table["Thug"].dead, table["Thug"].wounds, table.encounter.rolls) == (True, 16, 0)


def test_a_spray_is_one_roll_against_each_defenders_own_number(duel):
    table = duel({"name": "Punk", "skills": {"dodge": 20}}, {"name": "Goon", **PLATED}, thug=PLATED)
    log = table.do("attack rook thug punk goon bullets=7 @attack=5,4 @side=1 @hits=1,1 @location=6,4")
    assert log.count("+ burst 6 - recoil 3 - spray 6 + [5 4] = 19") == 3
    assert "Thug HIT, no wound; Punk MISS; Goon HIT, no wound" in log
    assert re.findall(r"\n(\d) rounds", log) == ["3", "2"]
    assert re.findall(r"\n(.*): \[.*stopped", log) == ["Left arm (forearm)", "Body (gut)"]


def test_a_sprayer_rolls_sixes_again_while_behind_anyone(duel):
    table = duel({"name": "Punk", "skills": {"dodge": 16}})
    assert "Punk HIT" in table.do("attack rook thug punk bullets=2 @attack=6,2,3")


def test_boxcars_finish_only_the_first_target_of_a_spray(duel):
    table = duel({"name": "Punk", **PLATED})
    table.do("attack rook thug punk bullets=2 @attack=6,6 @location=6,5")
    assert (table["Thug"].dead, table["Punk"].dead) == (True, False)


def test_fewer_bullets_than_targets_is_refused(duel):
    with pytest.raises(Refusal, match="1 bullet cannot hit 2 targets"):
        duel({"name": "Punk"}).do("attack rook thug punk")


def test_more_bullets_than_the_rate_of_fire_is_a_warning(duel):
    assert "rate of fire is 2" in duel(gun={"rof": 2}).do("attack rook thug bullets=3")


@given(
    seed=st.integers(0, 9999),
    damage=st.sampled_from(["1d6/2", "2d6+3", "1d6x3", "3d6-2"]),
    ammo=st.sampled_from(["standard", "ap", "hollow-point"]),
    doubling=st.sampled_from(["after-btm", "before-btm"]),
    sp=st.integers(0, 12),
)
def test_the_logs_terms_add_up_to_the_wounds_marked(duel, seed, damage, ammo, doubling, sp):
    armored = {"armor": [{"sp": sp, "covers": ["all"]}]}
    table = duel(thug=armored, gun={"damage": damage, "ammo": ammo}, head_doubling=doubling, seed=seed)
    table.do("attack rook thug bullets=7")
    wounding = [line for line in table.outcome.report.lines if line.terms and re.match(r"\d+ wound", line.outcome)]
    assert all(total(line.terms) == int(line.outcome.split()[0]) for line in wounding)
    assert min(40, sum(total(line.terms) for line in wounding)) == table["Thug"].wounds
