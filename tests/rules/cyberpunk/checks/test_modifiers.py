import pytest

from firefight.rules import Refusal

MISS = "mod=-30 @attack=3,2"
DEFENDED = f"attack rook thug defense=active {MISS} @defense=3,2"


def test_each_extra_action_costs_three_more_until_the_next_phase(duel):
    table = duel()
    table.do("init rook=15 thug=1")
    logs = [table.do("check rook ref vs 0 @check=3,2") for _ in range(3)]
    assert [log.splitlines()[1] for log in logs] == [
        "REF 8 + [3 2] = 13 vs TN 0",
        "REF 8 - 2nd action 3 + [3 2] = 10 vs TN 0",
        "REF 8 - 3rd action 6 + [3 2] = 7 vs TN 0",
    ]
    table.do("next")
    assert table.preview("check rook ref vs 0") == "REF 8 vs TN 0"


def test_per_round_the_count_runs_on_through_phases(duel):
    table = duel(extra_actions="per-round")
    table.do("init rook=15 thug=1", "act rook run", "act rook jump", "next")
    assert "3rd action 6" in table.preview("check rook ref vs 0")


def test_a_free_check_costs_no_action(duel):
    table = duel()
    table.do("init rook=15 thug=1", "check rook awareness vs 10 free=yes")
    assert table["Rook"].turns[0].actions == 0


def test_actions_and_active_defenses_are_free_until_a_round_starts(duel):
    log = duel().do(DEFENDED, DEFENDED)
    assert "REF 6 + Dodge 2 + [3 2] = 13: active" in log
    assert "2nd action" not in log


def test_an_active_defense_borrows_from_the_next_phase(duel):
    table = duel()
    assert "Dodge 2 + [3 2]" in table.do("init rook=9 thug=5", DEFENDED)
    assert "Dodge 2 - 2nd action 3 + [3 2]" in table.do(DEFENDED)
    table.do("next")
    assert "3rd action 6" in table.preview("attack thug rook")


def test_a_defense_on_ones_own_turn_is_charged_to_that_phase(duel):
    table = duel()
    table.do("init rook=5 thug=12", DEFENDED)
    assert [turn.actions for turn in table["Thug"].turns] == [1, 0]


def test_with_no_phase_left_the_defender_is_only_aware(duel):
    log = duel().do("init rook=5 thug=9", "next", DEFENDED)
    assert "no phase left this round" in log
    assert "vs REF 6 + Dodge 2 = 8: aware" in log


def test_actions_never_lower_the_aware_number(duel):
    table = duel()
    table.do("init rook=5 thug=9", "act thug run", "act thug jump")
    assert "vs REF 6 + Dodge 2 = 8: aware" in table.preview("attack rook thug")


def test_an_action_out_of_turn_counts_on_the_next_phase_or_else_the_last(duel):
    table = duel()
    assert "counts on phase 5" in table.do("init rook=9 thug=5", "act thug run")
    assert "counts on phase 9" in table.do("next", "act rook run")


def test_a_held_phase_keeps_its_count_and_pays_for_a_defense(duel):
    table = duel()
    table.do("init rook=5 thug=9", "act thug run", "hold")
    assert "Dodge 2 - 2nd action 3" in table.do(DEFENDED)
    table.do("step-in thug")
    assert "3rd action 6" in table.preview("attack thug rook")


def test_two_actions_at_once_count_as_one_and_each_takes_three(duel):
    table = duel()
    log = table.do("init rook=9 thug=5", "act rook run & attack rook thug @attack=3,2")
    assert "REF 8 + Handgun 5 - two at once 3 + [3 2] = 15" in log
    assert table["Rook"].turns[0].actions == 1


@pytest.mark.parametrize(
    ("first", "second", "totals"),
    [
        ("mod=-2", "mod=-1", (2, 2)),
        ("with=laser", "", (5, 5)),
        ("with=laser", "with=laser", (6, 6)),
        ("mod=3", "mod=1", (6, 6)),
        ("with=running", "with=running", (2, 2)),
    ],
)
def test_actions_together_share_penalties_and_keep_only_common_bonuses(duel, first, second, totals):
    log = duel().do(f"check rook ref vs 0 {first} @check=3,2 & check rook body vs 0 {second} @check=3,2")
    assert tuple(int(line.split(" = ")[1].split()[0]) - 5 for line in log.splitlines() if "TN" in line) == totals


def test_two_shots_at_once_each_take_both_ranges(duel):
    shot = "attack rook thug range=medium"
    assert "medium range 5 - two at once 3 - medium range 5 = 0" in duel().preview(f"{shot} & {shot}")


@pytest.mark.parametrize(
    "line", ["act rook run & act thug run", "act rook run & heal rook 1", "attack pack rook & attack pack rook"]
)
def test_only_two_actions_of_one_combatant_go_together(duel, line):
    with pytest.raises(Refusal, match="same combatant"):
        duel({"name": "Pack", "count": 2}).do(line)


def test_luck_adds_a_point_each_runs_out_and_comes_back_between_games(duel):
    table = duel()
    assert "REF 8 + Luck 2 + [3 2] = 15" in table.do("check rook ref vs 15 luck=2 @check=3,2")
    with pytest.raises(Refusal, match="1 Luck left"):
        table.do("check rook ref vs 15 luck=2")
    table.do("recover rook luck")
    assert table["Rook"].luck == 3


def test_the_count_of_actions_stops_at_the_most_that_can_be_saved(duel):
    table = duel()
    table.do("init rook=9 thug=5", *(f"set thug turns.1.{count} 9999" for count in ("actions", "defenses")), DEFENDED)
    [turn] = table["Thug"].turns
    assert (turn.actions, turn.defenses) == (9999, 9999)
