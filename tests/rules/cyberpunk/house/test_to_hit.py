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


def test_ref_is_lowered_by_armor_then_by_pain_and_never_below_one(duel):
    assert "REF 8 - armor 3 - pain 2 +" in duel(rook={"armor": [{"sp": 9, "ev": 3}], "wounds": 9}).preview(
        "attack rook thug"
    )
    assert "= 6 vs" in duel(rook={"armor": [{"sp": 9, "ev": 20}], "wounds": 5}).preview("attack rook thug")


def test_a_blow_strikes_one_target_once(duel):
    with pytest.raises(Refusal, match="one target once"):
        duel().do("attack rook thug weapon=punch bullets=2")


@pytest.mark.parametrize("line", ["attack rook thug", "damage thug 5", "blast rook thug damage=1d6"])
def test_the_dead_are_no_target_and_the_refusals_remedy_works(duel, line):
    table = duel(thug={"dead": True})
    with pytest.raises(Refusal) as refusal:
        table.do(line)
    table.do(refusal.value.cause.partition("use: ")[2], line)
