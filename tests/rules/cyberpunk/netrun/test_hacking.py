import pytest

SLIP = "hack vex annex @hack=4,1"
SYSOP = {
    "name": "Sysop",
    "stats": {"int": 8, "ref": 5, "body": 5},
    "skills": {"interface": 3, "hacking": 1},
    "deck": {"rating": 2},
    "wounds": 9,
}


def test_a_task_is_one_roll_and_jacks_the_decker_in(run):
    table = run(annex={"modifier": -2}, vex={"wounds": 9})
    log = table.do("hack vex annex open the doors program=sleaze @hack=3,2")
    assert log.startswith("Vex > Annex, open the doors: SUCCESS")
    assert "INT 9 - pain 4 + Interface 2 + Hacking 1 + deck 1 + sleaze 3 - line 2 + [3 2] = 15" in log
    assert table.shown("Vex")["jacked_in"] == "Annex"


@pytest.mark.parametrize(
    ("stance", "defense"),
    [("unaware", "INT 9"), ("aware", "INT 9 + skill 4 = 13"), ("active", "INT 9 + skill 4 + bonus 1 + [2 3] = 19")],
)
def test_a_system_defends_by_its_stance(run, stance, defense):
    assert f"vs {defense}: {stance}" in run(annex={"stance": stance}).do("hack vex annex @hack=3,2 @system=2,3")


@pytest.mark.parametrize(
    ("stance", "defense"),
    [
        ("unaware", "INT 8"),
        ("aware", "INT 8 + Interface 3 + Hacking 1 = 12"),
        ("active", "INT 8 - pain 4 + Interface 3 + Hacking 1 + deck 2 + [2 3] = 15"),
    ],
)
def test_a_rival_decker_has_bonuses_and_modifiers_only_when_active(run, stance, defense):
    assert f"vs {defense}: {stance}" in run(SYSOP).do(f"hack vex sysop stance={stance} @hack=3,2 @defense=2,3")


def test_an_event_fires_after_the_roll_that_set_it_off(run):
    table = run(events=[{"at": 1, "stance": "active"}])
    assert "vs INT 9: unaware" in table.do(SLIP)
    assert table.shown("Annex")["stance"] == "active"
