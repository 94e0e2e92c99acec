import pytest

from firefight.rules import Refusal, line_text
from firefight.saves.store.fight import Fight
from support.fights import GUT_SHOT, INIT, cli, named, play, saved, shown, start, write


def said(report):
    return "\n".join(map(line_text, report.lines))


def story(fight):
    return [step.command for step in fight.story() if step.follows is None][::-1]


def test_later_actions_run_again_with_their_recorded_dice(tmp_path):
    return_fire = 'attack "ganger 1" rook @attack=3,2 @side=1 @damage=3,3 @stun=1'
    with start(tmp_path, INIT, GUT_SHOT, "next", return_fire) as fight:
        assert named(fight.encounter, "Rook").wounds == 4  # REF 7 - pain 2 + 3 + 5 = 13 against 12
        [report] = play(fight, "amend 2 cover=10")
        assert (named(fight.encounter, "Ganger 1").wounds, named(fight.encounter, "Rook").wounds) == (0, 4)
        assert "Step 2 was: Rook > Ganger 1, SMG: HIT, 5 wounds" in said(report)
        assert "Ganger 1 wounds: 5 to 0" in said(report)
        assert story(fight)[1] == 'attack Rook "Ganger 1" cover=10'
        assert fight.place.step == 4


def test_an_amended_fight_equals_one_played_right_the_first_time(tmp_path):
    later = ("next", 'attack "ganger 1" rook @attack=6,5 @damage=6,6 @stun=1', "condition rook prone rounds=2")
    with (
        start(tmp_path / "a", INIT, GUT_SHOT, *later, "amend 2 cover=3") as amended,
        start(tmp_path / "b", INIT, f"{GUT_SHOT} cover=3", *later) as right,
    ):
        assert amended.encounter == right.encounter


def test_one_undo_takes_an_amendment_back_even_after_reopening(tmp_path):
    with start(tmp_path, INIT, GUT_SHOT, "next") as fight:
        before = fight.encounter
        play(fight, "amend 2 cover=10")
        after = fight.encounter
    with Fight.open(fight.path) as fight:
        fight.undo()
        assert fight.encounter == before
        play(fight, "undo", "undo", "redo", "redo")
        assert fight.encounter == before
        fight.redo()
        assert fight.encounter == after


def test_an_amendment_can_itself_be_amended(tmp_path):
    with start(
        tmp_path, "wound rook 1", "wound rook 2", "amend 2 wound rook 4", "stun rook 1", "amend 1 drop"
    ) as fight:
        assert story(fight) == ["wound Rook 4", "stun Rook 1"]
        assert named(fight.encounter, "Rook").wounds == 4


def test_the_dice_stay_with_the_action_when_the_wrong_one_was_named(tmp_path):
    with start(
        tmp_path, INIT, 'attack "ganger 1" rook @attack=4,2 @side=1 @damage=5,5 @stun=1', "amend 2 attack g2 rook"
    ) as fight:
        assert named(fight.encounter, "Rook").wounds == 8
        assert [named(fight.encounter, f"Ganger {n}").weapons[0].shots_left for n in (1, 2)] == [12, 11]


def test_what_is_no_longer_possible_is_refused_until_it_is_dropped(tmp_path):
    with start(tmp_path, INIT, GUT_SHOT, 'attack rook "ganger 2" @attack=2,1') as fight:
        before = fight.encounter
        with pytest.raises(Refusal, match=r"Step 3 .* no longer possible.*empty"):
            play(fight, "amend 2 bullets=30")
        assert fight.encounter == before
        play(fight, "amend 2 bullets=30 drop=3")
        assert (fight.place.step, named(fight.encounter, "Rook").weapons[0].shots_left) == (2, 0)


def test_arrivals_and_outside_edits_are_replayed_too(tmp_path):
    with start(tmp_path, "wound rook 1", "add guard count=2") as fight:
        fight.path.write_text(fight.path.read_text().replace("ref = 9", "ref = 4"))
        play(fight, "amend 1 wound rook 2")
        rook = named(fight.encounter, "Rook")
        assert (rook.wounds, rook.stats["ref"], len(fight.encounter.combatants)) == (2, 4, 6)


def test_reroll_gives_new_dice_and_is_logged(tmp_path):
    with start(tmp_path) as fight:
        rolls = [report.lines[1] for report in play(fight, "roll 20d20", "reroll", "reroll")]
        assert len(set(rolls)) == 3
        assert said(next(fight.story()).report).count("Rerolled step 1") == 2
        assert fight.place.step == 1


@pytest.mark.parametrize(
    ("line", "says"), [("amend 9 next", "no step 9"), ("amend 1", "needs a step"), ("reroll", "no dice")]
)
def test_refusals(tmp_path, line, says):
    with start(tmp_path, "wound rook 1") as fight, pytest.raises(Refusal, match=says):
        play(fight, line)


def test_a_replayed_edit_follows_the_name_when_letters_shift(tmp_path):
    with start(tmp_path, "add sniper", "add guard", "add bouncer") as fight:
        fight.path.write_text(fight.path.read_text().replace('letter = "F"', 'letter = "F"\nwounds = 7'))
        play(fight, "amend 1 drop")
        assert [(who.name, who.wounds) for who in fight.encounter.combatants[-2:]] == [("Guard", 7), ("Bouncer", 0)]
        with pytest.raises(Refusal, match="Guard, who is not in the fight"):
            play(fight, "amend 1 drop")


def test_an_import_can_be_amended(tmp_path):
    path = saved(tmp_path, INIT)
    cli("import", path, write(tmp_path / "roster.csv", "name,ref,body\nMoth,5,5\n"))
    assert cli("do", path, "amend 2 init=11").status == 0
    assert shown(path)["combatants"][-1]["initiative"] == 11


def test_dropping_a_step_that_does_not_run_again_is_refused(tmp_path):
    with start(tmp_path, "wound rook 1", "wound rook 2") as fight, pytest.raises(Refusal, match="Step 1 is not one"):
        play(fight, "amend 2 wound rook 3 drop=1")


def test_an_option_can_be_taken_off_an_arrival(tmp_path):
    with start(tmp_path, "add guard side=crew hidden=yes", "AMEND 1 add Guard") as fight:
        assert (named(fight.encounter, "Guard").crew, named(fight.encounter, "Guard").hidden) == (False, False)
        play(fight, "amend -1 DROP")
        assert fight.place.step == 0


def test_once_an_amendment_makes_no_difference_the_later_steps_stand_as_they_were(tmp_path):
    with start(tmp_path, INIT, "wound g1 2", "set g1 wounds 0", "attack rook g1", "next") as fight:
        before, steps = fight.encounter, [(step.command, step.report, step.answers) for step in fight.story()]
        play(fight, "amend 2 wound g1 3")
        assert fight.encounter == before
        assert [(step.command, step.report, step.answers) for step in fight.story()][1:3] == steps[:2]
        play(fight, "amend 3 drop")
        assert named(fight.encounter, "Ganger 1").wounds == named(before, "Ganger 1").wounds + 3


def test_an_earlier_step_can_be_amended_after_the_last_roll_was_left_out(tmp_path):
    with start(tmp_path, "wound g1 1", "init", "attack rook g2", "amend -1 drop", "amend 1 drop") as fight:
        assert (named(fight.encounter, "Ganger 1").wounds, fight.encounter.round, fight.place.step) == (0, 1, 1)
