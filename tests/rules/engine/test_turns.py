import pytest

from firefight.rules import Refusal
from support.playtest import Playtest

PACK = {"name": "Punk", "count": 3, "weapons": [{"name": "Zip", "damage": "1d6", "shots": 2}]}


def order(table):
    return [(slot["phase"], slot["name"]) for slot in table.json["timeline"]]


def now(table):
    return table.json["round"], table.json["phase"], table.json["acting"]


def test_next_walks_the_phases_and_then_starts_a_round(duel):
    table = duel()
    table.do("init rook=19 thug=12")
    seen = [now(table)]
    for _ in range(4):
        table.do("next @init=1,1")
        seen.append(now(table))
    assert seen == [(1, 19, "Rook"), (1, 12, "Thug"), (1, 9, "Rook"), (1, 2, "Thug"), (2, 9, "Rook")]


def test_a_total_below_one_acts_on_one(duel):
    table = duel()
    table.do("init rook=-4 thug=0")
    assert order(table) == [(1, "Thug"), (1, "Rook")]


def test_how_a_shared_phase_is_ordered(duel):
    table = duel({"name": "Ace", "stats": {"ref": 9, "body": 5}}, {"name": "Punk"}, {"name": "Slow"})
    table.do("init rook=5 thug=5 ace=5 punk=5 slow=15")
    assert [name for _, name in order(table)] == ["Slow", "Slow", "Ace", "Rook", "Thug", "Punk"]


def test_the_quickest_survivor_rolls_for_a_group(duel):
    table = duel(PACK)
    table.do("set p1 ref 20", "set p1 dead yes", "set p3 ref 8", "init rook=1 thug=1 @init=2")
    assert order(table)[:2] == [(10, "Punk 2"), (10, "Punk 3")]
    assert table.encounter.rolls == 0


def test_the_stunned_keep_their_place_and_the_dead_lose_it(duel):
    table = duel({"name": "Punk"})
    table.do("init rook=9 thug=7 punk=5", "set thug dead yes", "set punk stunned yes", "next")
    assert order(table) == [(9, "Rook"), (5, "Punk")]
    assert now(table) == (1, 5, "Punk")


def test_a_late_arrival_misses_the_phases_gone_by(duel):
    table = duel()
    table.do("init rook=15 thug=1", "add ganger init=27")
    assert order(table) == [(15, "Rook"), (7, "Ganger"), (5, "Rook"), (1, "Thug")]


def test_a_round_needs_somebody(duel):
    with pytest.raises(Refusal, match="add or enter"):
        duel().do("remove rook", "remove thug", "init")


def test_a_holder_steps_in_and_the_interrupted_turn_resumes(duel):
    table = duel()
    table.do("init rook=9 thug=5", "hold")
    assert now(table) == (1, 5, "Thug")
    table.do("step-in rook")
    assert now(table) == (1, 5, "Rook")
    table.do("next")
    assert now(table) == (1, 5, "Thug")


@pytest.mark.parametrize("totals", ["rook=19 thug=12", "rook=9 thug=5"], ids=["next phase", "end of round"])
def test_a_held_turn_lapses(duel, totals):
    table = duel()
    table.do(f"init {totals}", "hold", "next")
    with pytest.raises(Refusal, match="not holding"):
        table.do("step-in rook")


@pytest.mark.parametrize(
    ("commands", "cause"),
    [
        (["hold"], "nobody's turn"),
        (["init rook=9 thug=5", "next", "hold"], "last turn"),
        (["init rook=19 thug=12", "hold", "hold rook"], "already"),
        (["init rook=9 thug=5", "set thug dead yes", "hold thug"], "not in the fight"),
        (["init rook=9 thug=5", "hold", "set rook dead yes", "step-in rook"], "not holding"),
    ],
)
def test_a_hold_that_makes_no_sense_is_refused(duel, commands, cause):
    with pytest.raises(Refusal, match=cause):
        duel().do(*commands)


def test_a_new_total_reorders_a_round_in_which_nobody_has_acted(duel):
    table = duel()
    table.do("init rook=9 thug=5", "set thug initiative 14")
    assert (now(table), order(table)) == ((1, 14, "Thug"), [(14, "Thug"), (9, "Rook"), (4, "Thug")])


def test_a_new_total_in_mid_round_keeps_borrowed_actions(duel):
    table = duel()
    table.do("init rook=9 thug=5", "act thug duck", "set thug initiative 7")
    assert [(turn.phase, turn.actions) for turn in table["Thug"].turns] == [(7, 1)]
    assert now(table) == (1, 9, "Rook")


def test_a_group_attacks_in_one_command_each_on_their_own_turn(duel):
    table = duel(PACK)
    log = table.do("init punk=9 rook=5 thug=1", "attack punk rook mod=-50")
    assert [who.turns[0].actions for who in table.encounter.combatants[2:]] == [1, 1, 1]
    assert "out of turn" not in log
    table.do("next")
    assert now(table) == (1, 5, "Rook")


def test_members_who_cannot_attack_are_passed_over_and_leave_no_trace(duel):
    table = duel(PACK)
    table.do("set p1 stunned yes", "set p2 luck 1")
    log = table.do("attack punk rook luck=1 mod=-50")
    assert "Punk 1 is down" in log
    assert "Punk 3 has 0 Luck" in log
    assert [who.weapon().shots_left for who in table.encounter.combatants[2:]] == [2, 1, 2]
    assert [score.by for score in table.outcome.report.scores] == [table["Punk 2"].id]


def test_again_repeats_the_attack_without_its_luck_until_the_target_is_down(duel):
    table = duel()
    log = table.do("attack rook thug range=long mod=-50 luck=1 @attack=3,2", "again @attack=3,2")
    assert "- long range 10 - GM 50 + [3 2]" in log
    with pytest.raises(Refusal, match="is down"):
        table.do("set thug stunned yes", "again")


def acting(table):
    return [slot["name"] for slot in table.json["timeline"] if slot["state"] == "acting"]


def test_one_turn_is_acting_however_many_step_in(duel):
    table = duel({"name": "Ace"}, {"name": "Slow"})
    table.do("init rook=9 ace=8 thug=5 slow=2", "hold", "hold")
    seen = []
    for command in ("step-in rook", "step-in ace", "next", "next", "next"):
        table.do(command)
        seen += acting(table)
    assert seen == ["Rook", "Ace", "Rook", "Thug", "Slow"]


def test_next_does_not_go_back_to_someone_who_acted_before_the_holder_stepped_in(duel):
    table = duel({"name": "Slow"})
    log = table.do("init rook=9 thug=5 slow=2", "hold", "act thug run", "step-in rook")
    assert "Thug has acted, and their turn ends" in log
    table.do("next")
    assert now(table) == (1, 2, "Slow")


def test_an_interrupted_turn_does_not_begin_twice():
    table = Playtest("shadowrun", {"template": "Guard", "name": "Sam"}, {"template": "Guard"})
    table.do("init sam=9 guard=5", "hold", "set guard pool 1", "step-in sam", "next")
    assert (acting(table), table.shown("Guard")["pool"]) == (["Guard"], 1)


def test_wounded_shadowrun_mooks_share_the_dice_and_keep_their_own_penalty():
    guards = {"name": "Guard", "count": 4, "stats": {"body": 4, "reaction": 3}}
    table = Playtest("shadowrun", guards)
    log = table.do("wound g2 1", "wound g3 3", "wound g4 6", "init @init=5")
    assert order(table) == [(8, "Guard 1"), (7, "Guard 2"), (6, "Guard 3")]
    assert "Guard 3: Reaction 3 - wounds 2 + [5] = 6" in log
    assert "Guard 4 is too hurt to act this round" in log
