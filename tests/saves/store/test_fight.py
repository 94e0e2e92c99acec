"""What a fight refuses to write over, and refuses to take in."""

import pytest
from attrs import evolve

from firefight.app.session.session import Session
from firefight.rules import Refusal
from firefight.saves.store.fight import Fight
from firefight.saves.store.history import history_path
from firefight.saves.store.snapshot import FORMAT
from support.fights import INIT, OFFICE, cli, play, saved, start


def test_a_fight_cannot_be_saved_under_the_name_of_a_history(tmp_path):
    with start(tmp_path) as fight, pytest.raises(Refusal, match="name of a history"):
        fight.save_as(tmp_path / "other.history.toml")


def test_save_as_keeps_aside_the_history_of_a_deleted_fight(tmp_path):
    deleted = saved(tmp_path / "old", INIT)
    deleted.unlink()
    history = history_path(deleted).read_bytes()
    with start(tmp_path) as fight:
        fight.save_as(deleted)
    assert (tmp_path / "old" / "fight.history.toml.old").read_bytes() == history


def test_a_fight_of_another_game_copied_over_the_file_is_kept_aside(tmp_path):
    other = saved(tmp_path / "other", text=OFFICE).read_bytes()
    with start(tmp_path) as fight:
        before = fight.encounter
        fight.path.write_bytes(other)
        fight.look_again()
        assert fight.encounter is before
        assert "cannot change its game" in fight.notices[0]
        play(fight, "next")
    assert (tmp_path / "fight.toml.rejected").read_bytes() == other


def test_a_newer_format_is_refused_however_its_line_is_spaced(tmp_path):
    path = saved(tmp_path)
    path.write_text(path.read_text().replace(f"format = {FORMAT}", f"  format   =   {FORMAT + 1}"))
    before = path.read_bytes()
    assert "Upgrade Firefight" in cli("do", path, "next").err
    assert path.read_bytes() == before


def test_an_editor_opened_some_steps_ago_can_rename_the_fight(tmp_path):
    with start(tmp_path) as fight:
        stale = fight.path.read_text()
        play(fight, INIT)
        fight.path.write_text(stale.replace('name = "Alley"', 'name = "Docks"'))
        fight.look_again()
        assert (fight.encounter.name, fight.encounter.round) == ("Docks", 1)


def test_a_slip_in_the_settings_is_refused_before_it_is_saved(tmp_path):
    with start(tmp_path) as fight:
        broken = evolve(fight.encounter, settings=evolve(fight.encounter.settings, dice="nobody"))
        with pytest.raises(Refusal, match="cannot be opened again"):
            Session(fight).edit(broken, "A slip")
    with Fight.open(fight.path) as fight:
        assert (fight.place.step, fight.notices) == (0, [])
