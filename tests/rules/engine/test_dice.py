from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from firefight.rules import Refusal, Term
from firefight.rules.engine.dice import app_die, chances, dice_terms
from firefight.rules.fight.report import rolled, sum_text, total
from firefight.rules.schema.dice_codes import Dice, parse_dice


@pytest.mark.parametrize(
    ("text", "dice"),
    {
        "2D6 + 3": Dice((6, 6), 3),
        "d10": Dice((10,)),
        "1d6−1": Dice((6,), -1),
        "2d6+1d3+1": Dice((6, 6, 3), 1),
        "½d6": Dice((6,), over=2),
        "2d6×3": Dice((6, 6), times=3),
        "7": Dice((), 7),
    }.items(),
)
def test_dice_codes_are_read_and_spelled_back(text, dice):
    assert parse_dice(text) == parse_dice(str(dice)) == dice


@pytest.mark.parametrize(
    "text", ["", "d", "2d", "0d6", "1d1", "1d6/0", "1d6-1d4", "101d6", "1d1001", "2 3", "1d6+99999"]
)
def test_what_cannot_be_rolled_is_refused(text):
    with pytest.raises(Refusal):
        parse_dice(text)


@given(st.text("0123456789dD+-/x* ½", max_size=10))
def test_any_text_is_dice_or_a_refusal(text):
    try:
        dice = parse_dice(text)
    except Refusal:
        return
    assert parse_dice(str(dice)) == dice


@pytest.mark.parametrize(
    ("text", "die"), [("3d6+1d4-2", 3 @ d(6) + d(4) - 2), ("1d6/2", d(3)), ("2d10x3", (2 @ d(10)) * 3)]
)
def test_icepool_agrees_on_the_chance_of_each_total(text, die):
    assert chances(parse_dice(text)) == pytest.approx({n: float(die.probability(n)) for n in die.outcomes()})


@pytest.mark.parametrize(("text", "expected"), [("2d6+1", 8), ("2d6/2", 4), ("2d6-1x3", 18), ("2d6+1/3", 3)])
def test_a_rolls_terms_add_up_to_its_total(text, expected):
    assert total(dice_terms(parse_dice(text), (3, 4))) == expected


def test_a_sum_shows_each_term_and_each_die():
    assert sum_text([Term("REF", 7), Term("recoil", -4), rolled((6, 4))]) == "REF 7 - recoil 4 + [6 4] = 13"


def test_the_apps_dice_are_fair_and_so_are_their_pairs():
    pairs = Counter((app_die(1, n, 6), app_die(1, n + 1, 6)) for n in range(0, 36_000, 2))
    assert len(pairs) == 36
    assert all(420 < count < 580 for count in pairs.values())


def test_the_apps_dice_are_splitmix64():
    assert app_die(0, 0, 2**64) - 1 == 0xE220A8397B1DCDAF
