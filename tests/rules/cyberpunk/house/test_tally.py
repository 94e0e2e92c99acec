import pytest

SLIP = "hack vex annex @hack=4,1"
SYSOP = {
    "name": "Sysop",
    "stats": {"int": 8, "ref": 5, "body": 5},
    "skills": {"interface": 3, "hacking": 1},
    "deck": {"rating": 2},
    "wounds": 9,
}


def tally(table):
    return table.shown("Annex")["tally"]


@pytest.mark.parametrize(
    ("faces", "per_roll", "per_die"),
    [("3,2", 0, 0), ("4,1", 1, 1), ("1,1", 1, 2), ("6,2,1", 0, 1), ("6,1,1", 1, 2), ("6,6,1,1", 1, 2)],
)
def test_ones_raise_the_tally(run, faces, per_roll, per_die):
    for setting, expected in (("per-roll", per_roll), ("per-die", per_die)):
        table = run(tally=setting)
        table.do(f"hack vex annex mod=-30 @hack={faces}")
        assert tally(table) == expected


def test_a_success_raises_it_too_and_deckers_share_it(run):
    table = run(SYSOP)
    assert "SUCCESS, mishap" in table.do(SLIP)
    table.do("hack sysop annex @hack=1,2")
    assert tally(table) == 2


def test_the_systems_own_ones_do_not_count(run):
    table = run(annex={"stance": "active"})
    table.do("hack vex annex @hack=3,2 @system=1,1")
    assert tally(table) == 0
