import tomllib

import tomli_w

from firefight.saves.store.fight import Fight
from support.fights import GUT_SHOT, INIT, cli, named, play, saved, shown, start


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def test_an_edit_while_closed_is_a_step_that_can_be_undone(tmp_path):
    path = saved(tmp_path, INIT, GUT_SHOT)
    edit(path, "wounds = 5", "wounds = 2")
    assert shown(path)["combatants"][1]["wounds"] == 2
    with Fight.open(path) as fight:
        assert fight.place.step == 3
        assert "Ganger 1 wounds: 5 to 2" in [line.text for line in next(fight.story()).report.lines]
        fight.undo()
        assert named(fight.encounter, "Ganger 1").wounds == 5


def test_an_edit_while_open_is_taken_in_before_the_next_action(tmp_path):
    with start(tmp_path, INIT) as fight:
        edit(fight.path, "ref = 9", "ref = 4")
        play(fight, "wound rook 1", "undo")
        assert named(fight.encounter, "Rook").stats["ref"] == 4
        fight.undo()
        assert named(fight.encounter, "Rook").stats["ref"] == 9


def test_an_editor_opened_some_steps_ago_brings_only_its_edit(tmp_path):
    with start(tmp_path, INIT) as fight:
        stale = fight.path.read_text()
        play(fight, GUT_SHOT)
        fight.path.write_text(stale.replace("ref = 9", "ref = 4"))
        assert fight.look_again()
        assert named(fight.encounter, "Rook").stats["ref"] == 4
        assert named(fight.encounter, "Ganger 1").wounds == 5


def test_a_combatant_typed_in_gets_a_letter_and_may_come_from_the_library(tmp_path):
    path = saved(tmp_path, INIT)
    path.write_text(path.read_text() + '\n[[combatant]]\ntemplate = "guard"\ncount = 2\n')
    with Fight.open(path) as fight:
        assert [(who.letter, who.name) for who in fight.encounter.combatants[-2:]] == [
            ("E", "Guard 1"),
            ("F", "Guard 2"),
        ]
        fight.undo()
        assert len(fight.encounter.combatants) == 4


def test_saving_again_in_another_style_is_no_step(tmp_path):
    path = saved(tmp_path, INIT)
    path.write_bytes(tomli_w.dumps(tomllib.loads(path.read_text())).replace("\n", "\r\n").encode("utf-16"))
    with Fight.open(path) as fight:
        assert (fight.place.step, fight.notices) == (1, [])


def test_a_broken_edit_while_open_is_named_and_kept(tmp_path):
    with start(tmp_path, INIT) as fight:
        edit(fight.path, "ref = 9", "reff = 9")
        broken = fight.path.read_bytes()
        fight.look_again()
        assert "Did you mean ref?" in fight.notices[0]
        play(fight, "next")
    assert (tmp_path / "fight.toml.rejected").read_bytes() == broken
    assert shown(fight.path)["step"] == 2


def test_an_edit_made_during_a_prompt_is_never_overwritten(tmp_path):
    with start(tmp_path, INIT) as fight:
        edit(fight.path, "ref = 9", "ref = 4")
        fight.undo()
    assert "ref = 4" in (tmp_path / "fight.toml.edited").read_text()


def test_an_editor_left_open_across_a_quit_loses_no_step(tmp_path):
    path = saved(tmp_path, INIT)
    stale = path.read_text()
    cli("do", path, "wound rook 3", "wound rook 2")
    path.write_text(stale.replace("ref = 9", "ref = 4"))
    with Fight.open(path) as fight:
        rook = named(fight.encounter, "Rook")
        assert (fight.place.step, rook.wounds, rook.stats["ref"]) == (4, 5, 4)


def test_a_newcomer_in_an_old_buffer_does_not_replace_one_added_in_play(tmp_path):
    with start(tmp_path) as fight:
        stale = fight.path.read_text()
        play(fight, "add sniper")
        fight.path.write_text(stale + '[[combatant]]\ntemplate = "guard"\n')
        fight.look_again()
        assert [(who.letter, who.name) for who in fight.encounter.combatants[-2:]] == [("E", "Sniper"), ("F", "Guard")]


def test_saving_one_buffer_twice_does_not_repeat_its_first_edit(tmp_path):
    with start(tmp_path) as fight:
        buffer = fight.path.read_text().replace('letter = "A"', 'letter = "A"\nwounds = 2')
        fight.path.write_text(buffer)
        play(fight, "wound rook 5")
        fight.path.write_text(buffer.replace("ref = 9", "ref = 4"))
        fight.look_again()
        rook = named(fight.encounter, "Rook")
        assert (rook.wounds, rook.stats["ref"]) == (7, 4)


def test_comments_that_a_save_would_drop_are_kept_aside(tmp_path):
    path = saved(tmp_path)
    edit(path, "[settings]", "[settings]  # check this later")
    assert "fight.toml.edited" in cli("do", path, "next").err
    assert "check this later" in (tmp_path / "fight.toml.edited").read_text()
