import pytest

from firefight.rules import Refusal


def test_stabilizing_ends_death_saves_until_a_new_wound(duel):
    table = duel(rook={"skills": {"first_aid": 2, "medical_tech": 3}}, thug={"wounds": 14})
    assert "FAILURE" in table.do("stabilize rook thug @check=2,2")
    assert "TECH 6 + Medical Tech 3 + [3 2] = 14 vs wounds 14" in table.do("stabilize rook thug @check=3,2")
    assert "death save" not in table.do("init rook=1 thug=9")
    assert "death save" in table.do("wound thug 1", "init rook=1 thug=9")


@pytest.mark.parametrize(
    ("line", "cause"), [("stabilize rook thug", "not dying"), ("stabilize rook rook", "one other")]
)
def test_only_another_who_is_dying_can_be_stabilized(duel, line, cause):
    with pytest.raises(Refusal, match=cause):
        duel(rook={"wounds": 14}).do(line)
