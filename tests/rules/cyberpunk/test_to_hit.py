import pytest

from firefight.rules import Refusal

CHEST = "@attack=6,5"


@pytest.mark.parametrize(
    ("option", "defense"),
    [
        ("", "REF 6 + Dodge 2 = 8: aware"),
        ("defense=unaware", "REF 6: unaware"),
        ("defense=active @defense=3,4", "REF 6 + Dodge 2 + [3 4] = 15: active"),
        ("defense-mod=2", "REF 6 + Dodge 2 + GM 2 = 10: aware"),
    ],
)
def test_the_three_defenses(duel, option, defense):
    assert f"REF 8 + Handgun 5 + [3 2] = 18 vs {defense}" in duel().do(f"attack rook thug @attack=3,2 {option}")


@pytest.mark.parametrize("command", ["set thug stunned yes", "condition thug surprised"])
def test_stun_and_surprise_take_away_the_dodge(duel, command):
    table = duel()
    table.do(command)
    assert "vs REF 6: unaware" in table.preview("attack rook thug")


def test_melee_is_met_by_the_best_skill_and_an_arts_bonus_only_when_active(duel):
    table = duel(thug={"skills": {"dodge": 2, "melee": 3, "judo": 4}, "martial_arts": {"judo": 2}})
    assert "vs REF 6 + Dodge 2 = 8" in table.preview("attack rook thug")
    assert "vs REF 6 + Judo 4 = 10" in table.preview("attack rook thug weapon=punch")
    assert "vs REF 6 + Judo 4 + art bonus 2 = 12" in table.preview("attack rook thug weapon=punch defense=active")


@pytest.mark.parametrize(
    ("words", "modifier"),
    [
        (("point-blank", "pb", "1", "0.5m"), 5),
        (("close", "2", "25"), 0),
        (("medium", "26", "50M"), -5),
        (("long", "51", "100m"), -10),
        (("extreme", "101", "200"), -15),
    ],
)
def test_range_is_a_band_or_metres(duel, words, modifier):
    for word in words:
        assert f"= {13 + modifier} vs" in duel().preview(f"attack rook thug range={word}")


def test_a_target_past_twice_the_range_is_refused(duel):
    with pytest.raises(Refusal, match="reaches 200 m"):
        duel().do("attack rook thug range=201")


def test_point_blank_does_maximum_damage(duel):
    table = duel(gun={"damage": "1d6+3"})
    assert "maximum [6] + 3 - BTM 2 = 7" in table.do(f"attack rook thug range=pb {CHEST}")
    assert table["Thug"].wounds == 7


def test_melee_gains_nothing_from_point_blank(duel):
    log = duel().do(f"attack rook thug weapon=kick range=pb {CHEST} @damage=4")
    assert "REF 8 + Brawling 0 + [6 5] = 19" in log
    assert "[4] + BODY bonus 1 - BTM 2 = 3" in log


@pytest.mark.parametrize(
    ("name", "value"),
    {
        **{"smartgun": 2, "scope": 1, "laser": 1, "ambush": 5, "immobile": 4, "large": 4, "small": -4, "tiny": -6},
        **{"running": -3, "blinded": -3, "two-weapons": -3, "hip": -2},
    }.items(),
)
def test_named_modifiers(duel, name, value):
    assert f"= {13 + value} vs" in duel().preview(f"attack rook thug with={name}")


def test_the_gm_can_add_and_change_modifiers(duel):
    table = duel(modifiers={"fog": -2, "laser": 3})
    assert "- fog 2 + laser 3 = 14" in table.preview("attack rook thug with=fog,laser")


def test_accuracy_and_a_weapons_own_modifiers_apply_once(duel):
    table = duel(gun={"accuracy": -1, "modifiers": ["smartgun"]})
    assert "- accuracy 1 + smartgun 2 = 14" in table.preview("attack rook thug with=smartgun")


def test_aiming_gives_up_to_three_on_the_next_attack_alone(duel):
    table = duel()
    table.do(*["aim rook"] * 4)
    assert "+ aim 3" in table.do("attack rook thug mod=-30")
    assert "aim" not in table.preview("attack rook thug")


def test_ref_is_lowered_by_armor_then_by_pain_and_never_below_one(duel):
    assert "REF 8 - armor 3 - pain 2 +" in duel(rook={"armor": [{"sp": 9, "ev": 3}], "wounds": 9}).preview(
        "attack rook thug"
    )
    assert "= 6 vs" in duel(rook={"armor": [{"sp": 9, "ev": 20}], "wounds": 5}).preview("attack rook thug")


def test_a_fumble_jams_a_gun_until_an_action_clears_it(duel):
    table = duel()
    assert "FUMBLE, the gun jams" in table.do("init rook=9 thug=1", "attack rook thug @attack=1,1")
    with pytest.raises(Refusal, match="unjam"):
        table.do("attack rook thug")
    table.do("unjam rook")
    assert "3rd action" in table.preview("attack rook thug")
    assert table["Rook"].weapon().left == 39


@pytest.mark.parametrize("skill", ["melee", "archery", "athletics"])
def test_only_guns_jam(duel, skill):
    table = duel(gun={"skill": skill})
    assert table.do("attack rook thug @attack=1,1").splitlines()[0] == "Rook > Thug, Gun: FUMBLE"
    assert not table["Rook"].weapon().jammed


def test_a_miss_spends_shots_and_reloading_is_an_action(duel):
    table = duel(gun={"shots": 3})
    table.do("init rook=9 thug=1", "attack rook thug bullets=2 mod=-30 @attack=3,2")
    with pytest.raises(Refusal, match="1 shot left"):
        table.do("attack rook thug bullets=2")
    table.do("attack rook thug mod=-30 @attack=3,2")
    with pytest.raises(Refusal, match="empty"):
        table.do("attack rook thug")
    table.do("reload rook ammo=ap")
    rook = table["Rook"]
    assert (rook.weapon().left, rook.weapon().ammo, rook.turns[0].actions) == (3, "ap", 3)


def test_the_weapon_last_used_stays_in_hand_and_a_punch_does_not_drop_it(duel):
    table = duel(rook={"weapons": ["Pistol", "Knife"]})
    table.do("attack rook thug weapon=knife mod=-50", "attack rook thug weapon=punch mod=-50")
    assert table["Rook"].weapon().name == "Knife"


@pytest.mark.parametrize(
    ("body", "bonus"),
    [(2, -2), (3, -1), (4, -1), (5, 0), (7, 0), (8, 1), (9, 1), (10, 2), (11, 4), (12, 4), (13, 6), (14, 6), (15, 8)],
)
def test_body_adds_to_melee_damage(duel, body, bonus):
    table = duel(rook={"stats": {"ref": 8, "body": body}})
    table.do(f"attack rook thug weapon=kick {CHEST} @damage=6")
    assert table["Thug"].wounds == 6 + bonus - 2


def test_a_martial_art_adds_its_bonus_to_hit_and_its_level_to_a_punch_that_rounds_up(duel):
    table = duel(rook={"skills": {"karate": 4, "brawling": 5}, "martial_arts": {"karate": 2}})
    log = table.do(f"attack rook thug weapon=punch {CHEST} @damage=5")
    assert "REF 8 + Karate 4 + art bonus 2" in log
    assert "[5] - halving 2 + BODY bonus 1 + Karate 4 - BTM 2 = 6: 6 wounds" in log


def test_a_blow_strikes_one_target_once(duel):
    with pytest.raises(Refusal, match="one target once"):
        duel().do("attack rook thug weapon=punch bullets=2")


@pytest.mark.parametrize(("band", "dice"), [("close", 4), ("medium", 3), ("long", 2), ("extreme", 2)])
def test_a_shotgun_loses_dice_with_range(duel, band, dice):
    table = duel(gun={"damage": "4d6/3d6/2d6"})
    table.do(f"attack rook thug range={band} {CHEST} @damage=3,3,3,3")
    assert table["Thug"].wounds == 3 * dice - 2


def test_everyone_in_a_blast_takes_separate_damage_on_the_body(duel):
    table = duel({"name": "Punk", "armor": [{"sp": 5}]}, gun={"area": True})
    table.do("attack rook thug punk @damage=3,3,5,5")
    assert (table["Thug"].wounds, table["Punk"].wounds, table["Rook"].weapon().left) == (4, 3, 39)


def test_a_blast_needs_an_area_weapon_or_dice(duel):
    table = duel()
    with pytest.raises(Refusal, match="damage=7d6"):
        table.do("blast rook thug")
    table.do("blast rook thug damage=1d6 @damage=5")
    assert (table["Thug"].wounds, table["Rook"].weapon().left) == (3, 40)


@pytest.mark.parametrize("area", [False, True])
def test_a_shock_weapon_forces_a_stun_save_and_does_no_damage(duel, area):
    table = duel(gun={"damage": "Stun-2", "area": area})
    assert "[5] vs BODY 6 - weapon 2 = 4: STUNNED" in table.do("attack rook thug @attack=6,6 @stun=5")
    assert (table["Thug"].wounds, table["Thug"].stun, table["Thug"].dead) == (0, 1, False)


def test_damage_in_prose_is_left_to_the_gm(duel):
    assert 'The damage is "Special"' in duel(gun={"damage": "Special"}).do(f"attack rook thug {CHEST}")


@pytest.mark.parametrize("line", ["attack rook thug", "damage thug 5", "blast rook thug damage=1d6"])
def test_the_dead_are_no_target_and_the_refusals_remedy_works(duel, line):
    table = duel(thug={"dead": True})
    with pytest.raises(Refusal) as refusal:
        table.do(line)
    table.do(refusal.value.cause.partition("use: ")[2], line)
