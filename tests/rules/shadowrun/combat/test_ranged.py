import pytest

from firefight.rules import line_text
from firefight.rules.engine.verbs import Draft
from firefight.rules.schema.errors import Refusal
from firefight.rules.shadowrun.attack import ATTACK


def gun(**fields):
    return {"weapons": [{"name": "Gun", "damage": "9M", **fields}]}


def test_the_house_example_comes_out_exactly(fight):
    table = fight()
    log = table.do("init sam=12 kid=5", "attack sam kid pool=4 resist-pool=5")
    assert log.splitlines() == [
        "Sam > Kid, Pistol: HIT, Serious",
        "Sam: Firearms 8 + pool 4 = 12 vs short 4: 8 over, so 9 successes",
        "Kid resists 9M: Body 5 + pool 5 = 10 vs Power 9 - ballistic 5 = 4: 6 over, so 7 successes",
        "9 successes against 7: Moderate staged up to Serious",
        "Kid takes 6 boxes: Physical 6, Stun 0, +3 to target numbers",
    ]
    assert (table["Kid"].wounds, table.shown("Kid")["pool"], table.shown("Sam")["pool"]) == (6, 2, 3)
    assert table.shown("Sam")["weapons"][0]["loaded"] == 14
    assert table.encounter.rolls == 0


def test_players_hear_no_target_number_and_no_successes(fight):
    table = fight()
    table.do("attack sam kid pool=4 resist-pool=5")
    assert [news.text for news in table.outcome.report.news] == ["Sam hits Kid", "Kid is hurt"]


@pytest.mark.parametrize(
    ("attack", "resist", "boxes"), [(5, 3, 6), (1, 3, 1), (1, 5, 0), (4, 3, 3), (2, 3, 3), (8, 0, 10), (0, 0, 0)]
)
def test_9m_moves_one_level_for_each_full_two_net_successes(fight, attack, resist, boxes):
    def faces(hits, dice):
        return ",".join("4" * hits + "2" * (dice - hits))

    table = fight(tests="dice")
    table.do(f"attack sam kid @attack={faces(attack, 8)} @resist={faces(resist, 5)}")
    assert table["Kid"].wounds == boxes


@pytest.mark.parametrize(("band", "tn"), [("short", 4), ("medium", 5), ("long", 6), ("extreme", 9)])
def test_range_sets_the_target_number(fight, band, tn):
    assert f"vs {band} {tn}:" in fight().do(f"attack sam kid range={band}")


@pytest.mark.parametrize(
    ("name", "value"),
    {
        **{"blind": 8, "partial_cover": 4, "target_running": 2, "target_still": -1, "walking": 1, "running": 4},
        **{"further_target": 2, "second_gun": 2, "smartlink": -2, "smart_goggles": -1, "laser": -1},
    }.items(),
)
def test_named_modifiers_add_to_the_target_number(fight, name, value):
    assert f" = {4 + value}:" in fight().do(f"attack sam kid with={name}").splitlines()[2]


def test_a_weapons_own_modifier_counts_once(fight):
    assert "short 4 - smartlink 2 = 2" in fight(gun(modifiers=["smartlink"])).do("attack sam kid with=smartlink")


@pytest.mark.parametrize("weapon", ["pistol", "sword"])
def test_tn_replaces_what_is_worked_out_but_mod_and_with_still_add(fight, weapon):
    log = fight({"wounds": 3}).do(f"attack sam kid weapon={weapon} called=yes tn=3 with=walking mod=1")
    assert "vs TN 3 + walking 1 + GM 1 = 5" in log


def test_aim_counts_to_half_the_skill_and_for_one_shot(fight):
    table = fight()
    assert "short 4 - aim 1 = 3" in table.do("aim kid", "aim kid", "attack kid sam")
    assert "aim" not in table.do("attack kid sam")


def test_a_called_shot_is_four_harder_for_one_level(fight):
    log = fight().do("attack sam kid called=yes")
    assert "called 4 = 8" in log
    assert "resists 9S" in log


@pytest.mark.parametrize(
    ("options", "code"),
    [("bullets=3 mode=auto", "10D"), ("bullets=4", "11D"), ("bullets=2", "9S"), ("mode=auto", "17D")],
)
def test_each_round_adds_power_and_each_three_a_level(fight, options, code):
    assert f"resists {code}:" in fight().do(f"attack sam kid weapon=rifle tn=4 {options}")


@pytest.mark.parametrize(
    ("weapon", "bullets", "recoils"),
    [
        ({}, 1, [0, 1]),
        ({}, 2, [2, 4]),
        ({}, 3, [3, 6]),
        ({"compensation": 4}, 3, [0, 2]),
        ({"compensation": 2, "heavy": True}, 3, [2, 8]),
    ],
)
def test_recoil_builds_through_a_phase_and_is_gone_by_the_next(fight, weapon, bullets, recoils):
    table = fight(gun(**weapon))
    table.do("init sam=15 kid=1")

    def recoil():
        table.do(f"attack sam kid bullets={bullets} mod=20")
        return sum(t.value for line in table.outcome.report.lines for t in line.against if t.name == "recoil")

    assert [recoil(), recoil()] == recoils
    table.do("next")
    assert recoil() == recoils[0]


def test_a_spray_shares_rounds_and_pool_and_each_further_target_is_harder(fight):
    table = fight(gun(compensation=3), others=[{"name": "Lee"}])
    log = table.do("attack sam kid lee bullets=6 pool=7")
    assert "Firearms 8 + pool 4 = 12 vs short 4:" in log
    assert "Firearms 8 + pool 3 = 11 vs short 4 + recoil 3 + further target 2 = 9" in log
    assert "Lee resists 12S" in log
    assert table.shown("Sam")["pool"] == 0


def test_resistance_takes_no_wound_modifier(fight):
    assert "Body 5 vs Power 9 - ballistic 5 = 4:" in fight(kid={"stun": 6}).do("attack sam kid")


def test_a_miss_costs_the_target_no_pool(fight):
    table = fight()
    assert "MISS" in table.do("attack sam kid range=extreme resist-pool=5")
    assert table.shown("Kid")["pool"] == 7


@pytest.mark.parametrize(("pool", "outcome"), [(5, ": CLEAN MISS"), (4, ": HIT")])
def test_a_clean_miss_takes_a_pool_that_beats_the_attacker_by_itself(fight, pool, outcome):
    assert outcome in fight().do(f"attack sam kid tn=8 resist-pool={pool}")


@pytest.mark.parametrize(("resist", "outcome"), [("2,2,2,2,2,4,4", ": CLEAN MISS"), ("4,2,2,2,2,2,4", ": HIT")])
def test_with_dice_the_pool_dice_are_the_last_ones(fight, resist, outcome):
    assert outcome in fight(tests="dice").do(f"attack sam kid resist-pool=2 @attack=4,2,2,2,2,2,2,2 @resist={resist}")


@pytest.mark.parametrize(
    ("weapon", "kid", "resisted"),
    [
        ({"ammo": "explosive"}, {}, "10M: Body 5 vs Power 10 - ballistic 5"),
        ({"ammo": "gel"}, {}, "7M Stun: Body 5 vs Power 7 - impact 3"),
        ({"ammo": "apds"}, {}, "9M: Body 5 vs Power 9 - half ballistic 2"),
        ({"ammo": "flechette"}, {}, "9M: Body 5 vs Power 9 - armor 6"),
        ({"ammo": "flechette"}, {"armor": []}, "9S: Body 5 vs Power 9:"),
        ({"damage": "9S(f)"}, {"armor": []}, "9S: Body 5 vs Power 9:"),
        ({"damage": "9S(f)"}, {}, "9M: Body 5 vs Power 9 - armor 6"),
        ({}, {"armor": ["Vest", "Jacket"]}, "9M: Body 5 vs Power 9 - ballistic 5"),
    ],
)
def test_ammunition_decides_the_damage_and_the_armor(fight, weapon, kid, resisted):
    assert f"Kid resists {resisted}" in fight(gun(**weapon), kid).do("attack sam kid")


def test_a_gun_runs_dry_and_is_reloaded(fight):
    table = fight(gun(shots=2))
    with pytest.raises(Refusal, match="has 2 shots left"):
        table.do("attack sam kid bullets=3")
    assert [shortcut.value(Draft(table.encounter, table["Sam"])) for shortcut in ATTACK.shortcuts] == [1, 2, 2]
    table.do("attack sam kid bullets=2", "reload sam ammo=gel")
    assert (table["Sam"].weapon().shots_left, table["Sam"].weapon().ammo) == (2, "gel")


@pytest.mark.parametrize("options", ["mode=single bullets=2", "mode=burst bullets=4", "mode=auto bullets=2"])
def test_a_mode_refuses_rounds_that_do_not_fit_it(fight, options):
    with pytest.raises(Refusal, match="2 or 3 as a burst"):
        fight().do(f"attack sam kid {options}")


def test_a_mode_that_the_gun_lacks_is_a_warning(fight):
    assert "The Gun fires only SA" in fight(gun(modes="SA")).do("attack sam kid bullets=3")


def test_a_group_is_not_passed_over_because_its_target_runs_out_of_pool(fight):
    with pytest.raises(Refusal, match="Sam has 2 Combat Pool left"):
        fight(others=[{"name": "Guard", "count": 2}]).do("attack guard sam tn=2 resist-pool=5")


@pytest.mark.parametrize(
    ("options", "ignored"),
    [
        ("distance=3 defense-pool=2", "a shot: distance= and defense-pool="),
        ("weapon=sword range=long mode=burst", "melee: range= and mode="),
        ("weapon=grenade bullets=3 called=yes", "a blast: bullets= and called="),
    ],
)
def test_options_that_play_no_part_are_named(fight, options, ignored):
    table = fight()
    assert f"Ignored, as no part of {ignored}" in table.preview(f"attack sam kid {options}")
    assert f"Ignored, as no part of {ignored}" in table.do(f"attack sam kid {options}")


def test_what_a_form_fills_in_by_itself_draws_no_warning(fight):
    table = fight()
    table.do("init sam=9 kid=1", "attack sam kid weapon=sword range=short bullets=1 called=no")
    assert [line_text(line) for line in table.outcome.report.lines if line.tone == "warning"] == []


@pytest.mark.parametrize(("modes", "left"), [("BF/FA", 27), ("FA", 27), ("SA/BF", 29)])
def test_a_gun_with_no_single_shot_fires_a_burst_by_default(fight, modes, left):
    play = fight({"weapons": [{"name": "Gun", "damage": "7M", "shots": 30, "modes": modes}]})
    assert "fires only" not in play.do("attack sam kid")
    assert play["Sam"].weapons[0].loaded == left
