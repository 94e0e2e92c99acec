import pytest

from firefight.rules import Refusal


@pytest.mark.parametrize(
    ("name", "number"),
    [("easy", 10), ("average", 15), ("difficult", 20), ("very-difficult", 25), ("nearly-impossible", 30)],
)
def test_a_difficulty_may_be_named(duel, name, number):
    assert duel().preview(f"check rook ref vs {name}").startswith(f"REF 8 vs TN {number}")


def test_a_skill_uses_its_own_stat_unless_another_is_named(duel):
    assert duel().preview("check rook intimidate vs 15").startswith("COOL 7 + Intimidate 0")
    assert duel().preview("check rook intimidate vs 15 stat=body").startswith("BODY 8 + Intimidate 0")


def test_a_missing_stat_is_refused_with_the_command_that_gives_it(duel):
    with pytest.raises(Refusal, match='set "Thug" cool 6'):
        duel().do("check thug intimidate vs 15")
