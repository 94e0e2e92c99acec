import tomllib

import pytest

from firefight.rules import Refusal
from firefight.saves.store.fight import Fight
from firefight.saves.store.history import history_path
from support.fights import GUT_SHOT, INIT, named, play, saved, start


def test_undo_and_redo_reach_across_restarts(tmp_path):
    path = saved(tmp_path, INIT, GUT_SHOT, "next")
    with Fight.open(path) as fight:
        end = fight.encounter
        play(fight, "undo", "undo")
        assert named(fight.encounter, "Ganger 1").wounds == 0
    with Fight.open(path) as fight:
        assert fight.place.step == 1
        play(fight, "redo", "redo")
        assert fight.encounter == end


def test_both_ends_of_the_history_refuse(tmp_path):
    with start(tmp_path) as fight:
        with pytest.raises(Refusal, match="nothing to undo"):
            fight.undo()
        with pytest.raises(Refusal, match="nothing to redo"):
            fight.redo()


def test_redo_takes_the_newest_branch_and_no_step_is_dropped(tmp_path):
    with start(tmp_path, "wound rook 1", "undo", "wound rook 2", "undo", "redo") as fight:
        assert named(fight.encounter, "Rook").wounds == 2
    steps = tomllib.loads(history_path(fight.path).read_text())["step"]
    assert [(step["parent"], step.get("command")) for step in steps] == [
        (-1, None),
        (0, "wound Rook 1"),
        (0, "wound Rook 2"),
    ]


def test_the_history_is_only_appended_to(tmp_path):
    with start(tmp_path, INIT) as fight:
        for command in (GUT_SHOT, "undo", "redo", "amend 2 cover=20", "undo"):
            before = history_path(fight.path).read_bytes()
            play(fight, command)
            assert history_path(fight.path).read_bytes().startswith(before)


def test_a_step_records_its_dice_its_terms_and_its_changes(tmp_path):
    step = tomllib.loads(history_path(saved(tmp_path, INIT, GUT_SHOT)).read_text())["step"][-1]
    assert {"who": "Rook", "kind": "attack", "dice": "2d6", "faces": [6, 4]} in step["answers"]
    assert {"name": "SMG", "value": 5} in step["report"]["lines"][1]["terms"]
    assert {"at": "combatant.ganger-2.wounds", "new": 5} in step["changes"]


def test_repeating_an_undone_action_rolls_the_same(tmp_path):
    with start(tmp_path) as fight:
        first, _, second, third = play(fight, "roll 20d20", "undo", "roll 20d20", "roll 20d20")
    assert first == second != third


def test_undoing_a_removal_restores_the_place_and_letters_are_not_reused(tmp_path):
    with start(tmp_path, 'remove "ganger 2"', "undo") as fight:
        assert [who.letter for who in fight.encounter.combatants] == ["A", "B", "C", "D"]
        play(fight, 'remove "ganger 3"', "add Thug ref=5 body=5")
        assert named(fight.encounter, "Thug").letter == "E"


def test_one_undo_takes_back_a_roll_and_all_that_it_set_off(tmp_path):
    with start(tmp_path, INIT, "hack rook annex @hack=1,4") as fight:
        before = fight.encounter
        play(fight, "hack rook annex @hack=1,4")
        assert named(fight.encounter, "Watchdog").turns
        fight.undo()
        assert fight.encounter == before


def test_a_long_history_undoes_to_its_start_after_reopening(tmp_path):
    path = saved(tmp_path, *["next"] * 320)
    with Fight.open(path) as fight:
        play(fight, *["undo"] * 320)
        assert (fight.encounter.round, fight.place.step) == (0, 0)


@pytest.mark.parametrize("text", ['"""', "\n[[step]]\nid = 9\n", "a\\b", "[step.seal]", "雷電 Sam[/]", "'''"])
def test_any_text_survives_the_files(tmp_path, text):
    with start(tmp_path, f"note x{text}x") as fight:
        report = next(fight.story()).report
    with Fight.open(fight.path) as reopened:
        assert next(reopened.story()).report == report


def test_the_history_of_another_fight_is_never_applied(tmp_path):
    mine, other = saved(tmp_path / "a", "wound rook 1"), saved(tmp_path / "b", "wound rook 7")
    history_path(mine).write_bytes(history_path(other).read_bytes())
    with Fight.open(mine) as fight:
        with pytest.raises(Refusal, match="missing or damaged"):
            fight.undo()
        assert named(fight.encounter, "Rook").wounds == 1
