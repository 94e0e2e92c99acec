import pytest

from firefight.rules.cyberpunk.sheet.wounds import level
from firefight.rules.fight.report import total

PLATED = {"armor": [{"sp": 99}]}


def boxes(table):
    return table["Thug"].wounds, table["Thug"].stun


def test_the_track_is_rows_of_four(duel):
    assert [level(duel(thug={"wounds": n})["Thug"]) for n in (0, 1, 4, 5, 8, 9, 12, 13, 16, 17, 37, 40)] == [
        *("", "Light", "Light", "Serious", "Serious", "Critical", "Critical"),
        *("Mortal 0", "Mortal 0", "Mortal 1", "Mortal 6", "Mortal 6"),
    ]


def test_past_forty_is_dead(duel):
    table = duel()
    table.do("wound thug 40")
    assert not table["Thug"].dead
    table.do("wound thug 1")
    assert table["Thug"].dead


@pytest.mark.parametrize(("dice", "stun"), [(1, 1), (3, 1), (6, 4)])
def test_a_stopped_hit_gives_its_dice_less_btm_in_stun(duel, dice, stun):
    for hit in (f"{dice}d6", f"10 dice={dice}"):
        table = duel(thug=PLATED)
        table.do(f"damage thug {hit}")
        assert boxes(table) == (0, stun)


def test_wounds_are_written_over_stun(duel):
    table = duel(thug={"stun": 3})
    table.do("damage thug 9 dice=3")
    assert boxes(table) == (7, 0)


def test_stun_follows_wounds(duel):
    table = duel(thug={"wounds": 7, **PLATED})
    table.do("damage thug 4d6")
    assert boxes(table) == (7, 2)


def test_stun_never_kills_and_goes_with_rest(duel):
    table = duel(thug={"wounds": 7, "stunned": True})
    table.do("stun thug 99")
    assert (*boxes(table), table["Thug"].dead) == (7, 33, False)
    table.do("rest thug")
    assert (*boxes(table), table["Thug"].stunned) == (7, 0, False)


@pytest.mark.parametrize(
    ("wounds", "stats"),
    [(4, [8, 7, 7, 6]), (5, [6, 7, 7, 6]), (9, [4, 4, 4, 6]), (13, [3, 3, 3, 6]), (30, [3, 3, 3, 6])],
)
def test_pain_comes_from_real_damage_alone_and_rounds_up(duel, wounds, stats):
    rook = duel(rook={"wounds": wounds, "stun": 8})["Rook"]
    assert [total(rook.stat_terms(stat)) for stat in ("ref", "int", "cool", "tech")] == stats
