"""The Stun and Physical monitors."""

import pytest

from firefight.rules.engine.rule_set import panel_of


def order(table):
    return [(slot["phase"], slot["name"]) for slot in table.json["timeline"]]


@pytest.mark.parametrize(
    ("wounds", "stun", "modifier"), [(0, 0, 0), (1, 0, 1), (2, 0, 1), (0, 3, 2), (5, 6, 5), (9, 9, 6)]
)
def test_the_two_tracks_add_their_modifiers(fight, wounds, stun, modifier):
    assert fight({"wounds": wounds, "stun": stun}).shown("Sam")["wound_modifier"] == modifier


def test_the_worked_example_of_stun_spilling_over(fight):
    table = fight(kid={"stun": 6})
    assert "UNCONSCIOUS" in table.do("damage kid 20S Stun")
    assert (table["Kid"].stun, table["Kid"].wounds) == (10, 2)


def test_physical_past_ten_and_body_is_death(fight):
    table = fight()
    table.do("wound kid 15")
    assert panel_of(table.encounter, table["Kid"]).states == ("unconscious", "overflow 5/5")
    table.do("wound kid 1")
    assert table["Kid"].dead


def test_the_panel_shows_both_monitors_the_modifier_pools_and_karma(fight):
    table = fight({"wounds": 3, "stun": 1})
    panel = panel_of(table.encounter, table["Sam"])
    assert [(track.size, track.wounds, track.stun) for track in panel.tracks] == [(10, 3, 0), (10, 0, 1)]
    assert (panel.level, panel.penalty) == ("Moderate", "TN +3")
    assert all(fact in "  ".join(panel.facts) for fact in ("Combat 7/7", "Hacking 3/3", "Karma 3", "Pistol 9M"))
