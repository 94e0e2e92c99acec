"""Each test causes the fault for real."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from firefight.rules import Refusal
from firefight.saves.files.lock import InUse
from firefight.saves.store.fight import Fight
from firefight.saves.store.history import history_path
from firefight.saves.store.snapshot import FORMAT
from support.fights import GUT_SHOT, INIT, cli, full_disk, named, play, saved, shown, start

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and resource limits")
DISK_OPERATIONS = {"open", "write", "flush", "fsync", "replace", "rename", "truncate", "chmod", "close", "__exit__"}


def in_a_child(work):
    """Its exit code, or minus the signal that killed it."""
    if (child := os.fork()) == 0:
        code = 99
        try:
            code = work()
        finally:
            os._exit(code)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def die_at(count):
    def watch(frame, event, function):
        nonlocal count
        if event in ("c_call", "c_return") and function.__name__ in DISK_OPERATIONS:
            count -= 1
            if count < 0:
                os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(watch)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def undo_everything(fight):
    while fight.place.last_step:
        fight.undo()
    return fight.encounter


@posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("command", ["next", "undo", "amend 2 cover=20"])
def test_killed_between_any_two_disk_operations(tmp_path, command):
    with start(tmp_path / "clean") as fight:
        beginning = fight.encounter
        play(fight, INIT, GUT_SHOT)
        before = fight.encounter
        shutil.copytree(tmp_path / "clean", tmp_path / "before")
        play(fight, command)
        after = fight.encounter
    seen = []
    for count in range(200):
        path = shutil.copytree(tmp_path / "before", tmp_path / str(count)) / "fight.toml"

        def work(path=path, count=count):
            fight = Fight.open(path)
            die_at(count)
            play(fight, command)
            return 0

        code = in_a_child(work)
        with Fight.open(path) as fight:
            assert fight.encounter in (before, after)
            seen.append(fight.encounter == after)
            play(fight, "note carrying on")
            assert undo_everything(fight) == beginning
        if code != -signal.SIGKILL:
            break
    assert code == 0
    assert seen.count(False) > 10
    assert seen[-2:] == [True, True]


def test_a_step_torn_at_any_byte_is_set_aside(tmp_path):
    path = saved(tmp_path / "clean", INIT)
    snapshot, whole = path.read_bytes(), history_path(path).read_bytes()
    cli("do", path, "wound rook 3")
    tail = history_path(path).read_bytes()[len(whole) :]
    for cut in [*range(1, 40), *range(40, len(tail) - 40, 17), *range(len(tail) - 40, len(tail))]:
        torn = tmp_path / str(cut) / "fight.toml"
        torn.parent.mkdir()
        torn.write_bytes(snapshot)
        history_path(torn).write_bytes(whole + tail[:cut])
        with Fight.open(torn) as fight:
            play(fight, "stun rook 1")
        with Fight.open(torn) as fight:
            assert undo_everything(fight).round == 0
        assert (torn.parent / "fight.history.toml.torn").read_bytes() == tail[:cut]


@pytest.mark.parametrize("wreck", [None, b"", b"\xff\x00 garbage" * 50, b"[[step]]\nid = 2\n"])
def test_a_missing_or_ruined_history_costs_only_the_undo(tmp_path, wreck):
    path = saved(tmp_path, INIT, GUT_SHOT)
    history_path(path).unlink()
    if wreck is not None:
        history_path(path).write_bytes(wreck)
    with Fight.open(path) as fight:
        assert named(fight.encounter, "Ganger 1").wounds == 5
        assert "history is missing or damaged" in fight.notices[0]
        play(fight, "wound rook 1", "undo")
        assert fight.place.step == 2
        with pytest.raises(Refusal, match="cannot be undone"):
            fight.undo()


def test_a_step_with_one_changed_byte_is_not_trusted(tmp_path):
    path = saved(tmp_path, "wound rook 3", "stun rook 1")
    history_path(path).write_text(history_path(path).read_text().replace("new = 3", "new = 4"))
    with Fight.open(path) as fight:
        fight.undo()
        with pytest.raises(Refusal, match="damaged"):
            fight.undo()


def test_a_history_deleted_in_play_starts_again(tmp_path):
    with start(tmp_path, INIT) as fight:
        history_path(fight.path).unlink()
        play(fight, "wound rook 1", "wound rook 1")
    fight.path.write_bytes(b"")
    with Fight.open(fight.path) as fight:
        assert named(fight.encounter, "Rook").wounds == 2


WRECKS = {
    "empty": lambda data: b"",
    "zeroed": lambda data: bytes(len(data)),
    "binary": lambda data: bytes(range(256)),
    "first line only": lambda data: data[:50],
    "cut in half": lambda data: data[: len(data) // 2],
    "cut between combatants": lambda data: data[: data.rindex(b"\n[[combatant]]")],
    "a bad value": lambda data: data.replace(b"wounds = 5", b'wounds = "many"'),
}


@pytest.mark.parametrize("wreck", WRECKS.values(), ids=WRECKS)
def test_a_damaged_snapshot_is_kept_aside_and_rebuilt(tmp_path, wreck):
    path = saved(tmp_path, INIT, GUT_SHOT, "wound rook 9", "undo")
    good = path.read_bytes()
    path.write_bytes(wreck(good))
    with Fight.open(path) as fight:
        assert "rebuilt" in fight.notices[0]
        assert path.read_bytes() == good
        assert undo_everything(fight).round == 0
    if wreck(good):
        assert (tmp_path / "fight.toml.damaged").read_bytes() == wreck(good)


def test_rebuilding_survives_damage_early_in_a_long_history(tmp_path):
    path = saved(tmp_path, "wound rook 3", *["note on"] * 205)
    history_path(path).write_text(history_path(path).read_text().replace("new = 3", "new = 4"))
    path.write_bytes(b"")
    assert (shown(path)["step"], shown(path)["combatants"][0]["wounds"]) == (206, 3)


def test_with_both_files_ruined_nothing_is_touched(tmp_path):
    path = saved(tmp_path, INIT)
    path.write_text("format = 1\nname = [")
    history_path(path).write_text("gone")
    before = files(tmp_path)
    with pytest.raises(Refusal, match="line 2"):
        Fight.open(path)
    assert files(tmp_path) == before


def test_readers_never_lock_repair_or_write(tmp_path):
    with start(tmp_path, INIT) as fight:
        fight.path.write_bytes(fight.path.read_bytes()[:300])
        before = files(tmp_path)
        for arguments in (["show"], ["log"], ["odds", 'attack rook "ganger 1"']):
            assert cli(arguments[0], fight.path, *arguments[1:]).status == 0
        assert files(tmp_path) == before


@posix
@pytest.mark.parametrize("spare", [0, 100])
def test_on_a_full_disk_play_goes_on_and_a_retry_saves_it_all(tmp_path, spare):
    with start(tmp_path, INIT) as fight:
        with full_disk(history_path(fight.path).stat().st_size + spare):
            play(fight, GUT_SHOT, "wound rook 2", "undo", "stun rook 1")
            assert (fight.unsaved, fight.saved_step, fight.place.step) == ("File too large", 1, 3)
        assert shown(fight.path)["step"] == 1
        assert fight.save()
    with Fight.open(fight.path) as reopened:
        assert reopened.encounter == fight.encounter
        assert undo_everything(reopened).round == 0


@posix
def test_save_as_takes_the_unsaved_steps_and_the_history_along(tmp_path):
    with start(tmp_path, INIT) as fight:
        with full_disk():
            play(fight, GUT_SHOT)
        fight.save_as(tmp_path / "stick" / "rescued.toml")
    with Fight.open(tmp_path / "stick" / "rescued.toml") as rescued:
        assert named(rescued.encounter, "Ganger 1").wounds == 5
        assert undo_everything(rescued).round == 0
    assert shown(tmp_path / "fight.toml")["step"] == 1


@posix
def test_do_fails_on_a_full_disk_and_names_the_last_step_saved(tmp_path):
    path = saved(tmp_path, INIT)
    with full_disk(history_path(path).stat().st_size + 700):
        ran = cli("do", path, "note fits", GUT_SHOT, "note never tried")
    assert ran.status == 1
    assert "The last step saved is 2" in ran.err
    assert "Ganger" not in ran.out
    assert shown(path)["step"] == 2


@posix
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_in_a_read_only_folder_play_goes_on_unsaved():
    with tempfile.TemporaryDirectory() as name:
        path = saved(Path(name), INIT)
        for file in Path(name).iterdir():
            file.chmod(0o444)
        Path(name).chmod(0o555)

        def work():
            if os.geteuid() == 0:
                os.setuid(65534)  # permissions do not bind root
            fight = Fight.open(path)
            play(fight, "wound rook 1")
            return int((fight.unsaved, fight.place.step) != ("Permission denied", 2))

        assert in_a_child(work) == 0
        Path(name).chmod(0o755)
        assert shown(path)["step"] == 1


def test_a_second_writer_is_told_at_once(tmp_path):
    with start(tmp_path) as fight:
        command = [sys.executable, "-m", "firefight.app", "do", fight.path, "next"]
        ran = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        assert ran.returncode == 1
        assert "open in another Firefight" in ran.stderr
        with pytest.raises(InUse):
            Fight.open(fight.path)
    assert cli("do", fight.path, "next").status == 0


@pytest.mark.parametrize("rest", ["", "\n<<< whatever comes after TOML"])
def test_a_newer_format_is_refused_untouched(tmp_path, rest):
    path = saved(tmp_path, INIT)
    path.write_text(path.read_text().replace(f"format = {FORMAT}", f"format = {FORMAT + 1}") + rest)
    before = files(tmp_path)
    for arguments in (
        ["do", path, "next"],
        ["show", path],
        ["open", path],
        ["new", tmp_path / "x.toml", "--from", path],
    ):
        assert "Upgrade Firefight" in cli(*arguments).err
    assert files(tmp_path) == before


def test_a_new_fight_never_inherits_a_deleted_ones_history(tmp_path):
    saved(tmp_path, INIT).unlink()
    with start(tmp_path) as fight:
        assert not list(fight.story())
    assert b"Round 1" in (tmp_path / "fight.history.toml.old").read_bytes()


@posix
def test_a_fight_opened_by_a_link_is_saved_where_it_lives(tmp_path):
    path = saved(tmp_path / "real")
    (tmp_path / "link.toml").symlink_to(path)
    cli("do", tmp_path / "link.toml", "next")
    assert shown(path)["step"] == 1


def test_a_newer_format_that_appears_in_play_is_not_overwritten(tmp_path):
    with start(tmp_path) as fight:
        fight.path.write_text(fight.path.read_text().replace(f"format = {FORMAT}", f"format = {FORMAT + 1}"))
        play(fight, "next")
        assert "newer" in fight.unsaved
    assert f"format = {FORMAT + 1}" in fight.path.read_text()


def test_files_given_windows_line_ends_keep_their_history(tmp_path):
    path = saved(tmp_path, INIT, GUT_SHOT, "undo", "redo")
    for file in (path, history_path(path)):
        file.write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    with Fight.open(path) as fight:
        play(fight, "next")
        assert fight.notices == []
    with Fight.open(path) as fight:
        assert undo_everything(fight).round == 0


def test_a_snapshot_cut_short_with_no_history_is_named_as_such(tmp_path):
    path = saved(tmp_path, INIT)
    history_path(path).unlink()
    path.write_bytes(WRECKS["cut between combatants"](path.read_bytes()))
    assert "cut short" in cli("do", path, "next").err


def test_broken_prep_beside_an_old_history_is_still_never_written_to(tmp_path):
    path = saved(tmp_path, INIT)
    path.write_text('rules = "cyberpunk"\n[[combatant]]\nname = Vex\n')
    before = files(tmp_path)
    assert "line 3" in cli("do", path, "next").err
    assert files(tmp_path) == before


def test_fights_whose_names_differ_only_by_the_suffix_have_their_own_histories(tmp_path):
    path = saved(tmp_path, INIT)
    assert cli("new", tmp_path / "fight", "--rules", "cyberpunk").status == 0
    assert cli("do", path, "undo").status == 0
