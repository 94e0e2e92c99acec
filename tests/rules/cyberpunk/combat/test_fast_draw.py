import pytest

from firefight.rules import Refusal


def test_fast_draw_is_three_up_on_initiative_and_three_down_to_hit_for_one_round(duel):
    table = duel()
    table.do("fast-draw rook", "init thug=1 @init=1")
    assert table["Rook"].initiative == 12
    assert "- fast draw 3 = 10" in table.preview("attack rook thug")
    table.do("init thug=1 @init=1")
    assert table["Rook"].initiative == 9
    assert "fast draw" not in table.preview("attack rook thug")


def test_a_fast_draw_before_anyone_acts_changes_the_order(duel):
    table = duel()
    table.do("init rook=8 thug=9", "fast-draw rook")
    assert (table.json["acting"], table.json["phase"]) == ("Rook", 11)


def test_declaring_again_does_not_shed_the_fast_draw_penalty(duel):
    with pytest.raises(Refusal, match="already"):
        duel().do("init rook=8 thug=9", "fast-draw rook", "act rook run", "fast-draw rook")
