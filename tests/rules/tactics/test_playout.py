"""Fights played out, against answers that can be worked out exactly."""

from itertools import product
from math import sqrt

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from firefight.rules import Action, resolve
from firefight.rules.fight.timeline import up_next, upcoming
from firefight.rules.tactics.playout import dice_for, play_many, play_out, sides_standing
from firefight.rules.tactics.what_if import with_another, without
from firefight.saves.prep import prep_files
from support.playtest import Playtest

FIGHTS = 1_500


def within_chance(times, chance):
    return abs(times / FIGHTS - chance) < 3.5 * sqrt(chance * (1 - chance) / FIGHTS)


def must_match_a_duel(totals, ace_first, ace_hits, bo_hits):
    """One shot each in a round, and any hit ends it."""
    both_miss = (1 - ace_hits) * (1 - bo_hits)
    ace_wins = ace_hits * (ace_first + (1 - ace_first) * (1 - bo_hits)) / (1 - both_miss)
    assert within_chance(totals.wins["crew"], ace_wins), (totals.wins, ace_wins)
    assert totals.wins["opposition"] == totals.down["ace-1"] == FIGHTS - totals.wins["crew"]
    assert totals.rounds / FIGHTS == pytest.approx(
        1 / (1 - both_miss), abs=3.5 * sqrt(both_miss / FIGHTS) / (1 - both_miss)
    )


def test_a_shadowrun_duel():
    def duellist(name, side, reaction, skill):
        stats = {"body": 1, "quickness": 1, "intelligence": 1, "willpower": 1}
        gun = {"name": "Cannon", "damage": "20D", "modes": "SS"}
        sheet = {"stats": stats, "skills": {"firearms": skill}, "weapons": [gun], "combat_pool": 0}
        return {"name": name, "side": side, "reaction": reaction, **sheet}

    duel = Playtest("shadowrun", duellist("Ace", "crew", 4, 1), duellist("Bo", "opposition", 2, 2), tests="dice")
    ace_first = sum(4 + ours >= 2 + theirs for ours, theirs in product(range(1, 7), repeat=2)) / 36
    must_match_a_duel(play_many(duel.encounter, 1, range(FIGHTS)), ace_first, 1 / 2, 3 / 4)


def test_a_cyberpunk_duel():
    def duellist(name, side, skill):
        gun = {"name": "Cannon", "damage": "1d6+90"}
        return {
            "name": name,
            "side": side,
            "stats": {"ref": 1, "body": 6},
            "skills": {"handgun": skill, "dodge": 10},
            "weapons": [gun],
            "initiative_bonus": -1,
        }

    duel = Playtest("cyberpunk", duellist("Ace", "crew", 4), duellist("Bo", "opposition", 2), graze_cap=99)

    def hits(needed):
        """Short of the number, each six is thrown again, which always makes up these small gaps."""
        return sum(one + other >= needed or 6 in (one, other) for one, other in product(range(1, 7), repeat=2)) / 36

    totals = play_many(duel.encounter, 1, range(FIGHTS))
    must_match_a_duel(totals, 55 / 100, hits(6), hits(8))  # a tie of the d10 goes to the first in the roster
    assert totals.dead == totals.down
    assert totals.crew_deaths == totals.dead["ace-1"]


def test_a_fight_that_nobody_can_win_is_undecided():
    statue = {"stats": {"ref": 5, "body": 5}, "armor": [{"name": "Plate", "sp": 40, "covers": ["all"]}]}
    totals = play_many(
        Playtest("cyberpunk", {"name": "A", "side": "crew", **statue}, {"name": "B", **statue}).encounter, 1, range(3)
    )
    assert (totals.wins, totals.rounds) == ({}, 3)


@pytest.mark.parametrize("example", prep_files.examples())
@settings(max_examples=3)
@given(number=st.integers(0, 10**6))
def test_it_is_the_fight_that_auto_and_next_would_play_die_for_die(example, number):
    fight = dice_for(prep_files.load(prep_files.example(example)).encounter, 1, number)
    fight = evolve(fight, systems=tuple(evolve(system, plan=()) for system in fight.systems), timers=())
    end = play_out(fight).scene.encounter
    while (fight.round, fight.acting, fight.phase) != (end.round, end.acting, end.phase) or len(
        sides_standing(fight)
    ) > len(sides_standing(end)):
        assert fight.round <= end.round
        assert up_next(fight) == next(iter(upcoming(fight)), None)
        if (who := fight.combatant(fight.acting)) and who.in_the_fray:
            fight = resolve(fight, Action("auto")).encounter
        if len(sides_standing(fight)) > 1:
            fight = resolve(fight, Action("next")).encounter
    assert evolve(fight, rolls=0) == end


def test_fights_add_up_the_same_however_they_are_shared_out():
    heist = prep_files.load(prep_files.example("heist")).encounter
    assert play_many(heist, 5, range(4)).plus(play_many(heist, 5, range(4, 9))) == play_many(heist, 5, range(9))
    assert play_many(heist, 5, range(9)) != play_many(heist, 6, range(9))


def test_one_more_is_fresh_and_has_the_turns_that_are_left():
    sheet = {"stats": {"ref": 5, "body": 5}}
    fight = Playtest("cyberpunk", {"name": "Ann", "side": "crew", **sheet}, {"name": "Thug", "count": 2, **sheet})
    fight.do("init thug=14 ann=9", 'wound "thug 1" 6', "next")
    another = with_another(fight.encounter, fight["Thug 1"]).combatants[-1]
    assert (another.name, another.wounds, [turn.phase for turn in another.turns]) == ("Thug 3", 0, [4])
    assert [who.name for who in without(fight.encounter, fight["Thug 2"]).combatants] == ["Ann", "Thug 1"]
