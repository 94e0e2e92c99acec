"""Playing out a decker's plan, against odds that are worked out by hand."""

import pytest

from firefight.rules.tactics.playout import play_many
from firefight.rules.tactics.what_if import with_another
from support.playtest import Playtest

FIGHTS = 1500


def a_run(*events, others=()):
    """By the book, Vex succeeds on any die but a 1, and a die of 1 to 3 raises the tally."""
    vex = {"name": "Vex", "side": "crew", "stats": {"int": 20, "ref": 7, "body": 5}, "deck": {}, "jacked_in": "Annex"}
    annex = {"name": "Annex", "int": 3, "plan": ["find the files", "edit the payroll"], "events": [*events]}
    return Playtest("cyberpunk-2020", vex, *others, systems=[annex]).encounter


def test_a_run_that_the_first_slip_ends():
    """She finishes on a 4 to 10, and then any die but a 1. She is never dumped only on 4 to 10 twice."""
    run = play_many(a_run({"at": 1, "stance": "active", "dump": True}), 1, range(FIGHTS)).run
    shares = {name: count / FIGHTS for name, count in run.items()}
    exact = {"finished": 0.7 * 0.9, "dumped": 1 - 0.7**2, "alarm": 1 - 0.7**2, "tally": 1 - 0.7**2}
    assert shares == pytest.approx(exact, abs=0.035)


def test_a_wave_that_an_event_calls_counts():
    wave = {"template": "Trooper", "count": 3, "reserve": True}
    called, uncalled = (
        play_many(a_run(*events, others=[wave]), 1, range(200)).wins["crew"]
        for events in ([{"at": 1, "after": 2, "reserve": "Trooper"}], [])
    )
    assert (uncalled, called / 200) == (200, pytest.approx(0.49, abs=0.1))


def test_a_mook_keeps_their_pool_from_a_certain_miss():
    guard = {"template": "Guard", "attack_pool": 3, "position": 0}
    sam = {"template": "Guard", "name": "Sam", "side": "crew", "position": 5, "cover": "partial"}
    fight = Playtest("shadowrun", guard, sam)
    fight.do("light dark", "init guard=20 sam=1", "auto guard")
    assert not any(fight["Guard"].spent.values())


@pytest.mark.parametrize(("count", "sent"), [(1, "Trooper"), (2, "Trooper"), (2, "Trooper 2"), (1, "next")])
def test_one_more_of_a_reserve_waits_for_the_same_event(count, sent):
    wave = {"template": "Trooper", "count": count, "reserve": True}
    fight = Playtest("cyberpunk", wave, systems=[{"name": "Annex", "int": 3, "events": [{"at": 1, "reserve": sent}]}])
    fight.encounter = with_another(fight.encounter, fight.encounter.combatants[-1])
    assert fight.encounter.combatants[-1].reserve
    fight.do("set annex tally 1")
    assert [who.reserve for who in fight.encounter.combatants[-2:]] == [False, False]
