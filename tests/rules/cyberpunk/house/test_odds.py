"""The odds, against every way that the real rules can play out, and against icepool."""

from collections import Counter
from itertools import product
from math import prod

import pytest
from attrs import evolve
from icepool import d6

from firefight.app.session.commands import parse
from firefight.rules import Refusal, Unanswered, resolve

EXACT = 1e-4


def played_out(table, line, *kinds):
    """Each outcome with its chance, found by answering every roll of these kinds in every way."""
    settings = evolve(table.encounter.settings, dice="table", real_rolls=kinds)
    encounter = evolve(table.encounter, settings=settings)
    action = parse(encounter, line)
    branches, outcomes = [((), 1.0)], []
    while branches:
        answers, share = branches.pop()
        try:
            outcomes.append((resolve(encounter, evolve(action, answers=answers), ask=True), share))
        except Unanswered as unanswered:
            question = unanswered.questions[0]
            throws = Counter(tuple(sorted(faces)) for faces in product(*(range(1, n + 1) for n in question.sides)))
            each = share / prod(question.sides)
            if share > 2e-7:  # sixes can run for ever
                branches += [((*answers, question.answer(faces)), each * ways) for faces, ways in throws.items()]
    assert sum(share for _, share in outcomes) > 1 - EXACT / 2
    return outcomes


def succeeded(outcome):
    return outcome.report.lines[0].outcome.removeprefix("Thug ").startswith(("SUCCESS", "HIT"))


def wounded(outcome):
    thug = outcome.encounter.combatants[1]
    return thug.wounds or thug.dead


def share_of(outcomes, happened):
    return pytest.approx(sum(share for outcome, share in outcomes if happened(outcome)), abs=EXACT)


def second_opinion(short, dice=2):
    """Whether these dice make up what is short, written afresh as an icepool die."""

    def after(*faces):
        if faces == (1, 1):
            return False
        if sum(faces) >= short or 6 not in faces:
            return sum(faces) >= short
        return second_opinion(short - sum(faces), faces.count(6))

    return d6.map(lambda a: d6.map(lambda b: after(a, b))) if dice == 2 else d6.map(after)


@pytest.mark.parametrize("number", [5, 15, 20, 21, 28])
def test_a_check(duel, number):
    table, line = duel(), f"check rook ref vs {number}"
    assert table.odds(line) == {"success": share_of(played_out(table, line, "check"), succeeded)}


def test_an_attack_on_an_active_defender(duel):
    table, line = duel(gun={"damage": "Special"}), "attack rook thug defense=active mod=2"
    assert table.odds(line) == {"success": share_of(played_out(table, line, "attack", "defense"), succeeded)}


def test_a_spray_gives_the_chance_to_hit_its_first_target(duel):
    table, line = duel({"name": "Punk", "skills": {"dodge": 9}}), "attack rook thug punk bullets=2 mod=-9"
    assert table.odds(line)["success"] == share_of(played_out(table, line, "attack"), succeeded)


@pytest.mark.parametrize(
    ("options", "thug", "settings"),
    [
        ("mod=-12", {}, {}),
        ("cover=2", {"side": "crew", "cyberlimbs": {"left leg": 0}}, {"graze_cap": 0}),
        ("called=body", {}, {"boxcars": "plain"}),
        ("range=pb", {}, {}),
        ("weapon=punch", {}, {"boxcars": "max-damage"}),
    ],
)
def test_a_single_shots_chance_to_wound(duel, options, thug, settings):
    armor = [{"sp": 3, "covers": ["body", "left arm"]}, {"sp": 9, "covers": ["legs"]}]
    table = duel(thug={"armor": armor, **thug}, gun={"damage": "1d4+1"}, **settings)
    line = f"attack rook thug {options}"
    outcomes = played_out(table, line, "attack", "side", "damage")
    assert table.odds(line) == {"success": share_of(outcomes, succeeded), "wound": share_of(outcomes, wounded)}


@pytest.mark.parametrize(
    ("options", "setting"), [("mod=-20", "per-roll"), ("mod=-20", "per-die"), ("stance=active", "per-die")]
)
def test_a_hack_and_its_chance_to_raise_the_tally(run, options, setting):
    table, line = run(tally=setting), f"hack vex annex {options}"
    outcomes = played_out(table, line, "hack", "system")
    raised = share_of(outcomes, lambda outcome: outcome.encounter.systems[0].tally)
    assert table.odds(line) == {"success": share_of(outcomes, succeeded), "tally": raised}


@pytest.mark.parametrize("short", [0, 3, 7, 8, 12, 13, 19, 25])
def test_icepool_agrees_on_a_check(duel, short):
    expected = float(second_opinion(short).probability(True))
    assert duel().odds(f"check rook ref vs {8 + short}")["success"] == pytest.approx(expected, abs=1e-7)


def test_what_rolls_nothing_to_succeed_has_no_odds(duel):
    with pytest.raises(Refusal, match="no odds"):
        duel().odds("damage thug 3d6")


def test_odds_against_too_many_active_defenders_are_refused(duel):
    with pytest.raises(Refusal, match="fewer targets"):
        duel({"name": "Punk", "count": 3}).odds("attack rook punk bullets=3 defense=active")
