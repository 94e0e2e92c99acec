"""The program itself, in a pseudo-terminal."""

import re
import shutil
import signal
import sys
import time

import pytest

from support.fights import INIT, saved, shown
from support.terminal import Terminal

FIREFIGHT = (sys.executable, "-m", "firefight.app")
LEAVES_FULL_SCREEN = b"\x1b[?1049l"


def test_keys_typed_in_one_burst_all_count_and_quitting_says_how_to_resume(tmp_path):
    path = saved(tmp_path, INIT)
    with Terminal([*FIREFIGHT, path]) as terminal:
        terminal.wait_for("q quit")
        terminal.send("wa1\r:note 雷電\r?qnuN:x. y\r" * 5 + "?\x1bq")
        assert terminal.wait_for_exit() == 0
        assert b"Resume with" in terminal.raw
    assert (shown(path)["step"], shown(path)["combatants"][0]["wounds"]) == (16, 5)


@pytest.mark.parametrize("ending", ["closed", "SIGTERM", "SIGKILL"])
def test_however_it_ends_the_fight_is_saved_and_free(tmp_path, ending):
    path = saved(tmp_path, INIT)
    with Terminal([*FIREFIGHT, path]) as terminal:
        terminal.wait_for("q quit")
        terminal.send("wa6\r")
        terminal.wait_for("Serious")
        if ending == "closed":
            terminal.child.ptyproc.fileobj.close()
            terminal.child.ptyproc.wait()
        else:
            terminal.child.kill(getattr(signal, ending))
            terminal.wait_for_exit()
        assert (LEAVES_FULL_SCREEN in terminal.raw) == (ending == "SIGTERM")
    with Terminal([*FIREFIGHT, path]) as terminal:
        terminal.wait_for("Serious")
        assert "✓ saved" in terminal.text


def test_a_bug_in_drawing_leaves_the_keys_working(tmp_path):
    path = saved(tmp_path, INIT)
    sabotage = (
        "from firefight.app.screen.fight import frame; from firefight.app.main import run; heading = frame.heading;"
        "frame.heading = lambda fight, *rest: heading(fight, *rest) if fight.place.step < 2 else 1 / 0; run()"
    )
    with Terminal([sys.executable, "-c", sabotage, path]) as terminal:
        terminal.wait_for("q quit")
        terminal.send("n")
        terminal.wait_for("met a bug")
        terminal.send("nq")
        assert terminal.wait_for_exit() == 0
        assert b"Traceback" not in terminal.raw
        assert terminal.child.getecho()
    assert shown(path)["step"] == 3


def test_enter_however_soon_after_esc_does_not_run_the_cancelled_command(tmp_path):
    path = saved(tmp_path, INIT)
    with Terminal([*FIREFIGHT, path]) as terminal:
        terminal.wait_for("q quit")
        for delay in (0.01, 0.03, 0.06, 0.09, 0.15):
            terminal.send(f":note {delay}")
            terminal.wait_for(f":note {delay}")
            terminal.send("\x1b")
            time.sleep(delay)
            terminal.send("\r")
            terminal.wait_for("keep in the library")
            terminal.send("\x1b")  # leaves the sheet that Enter opened
            terminal.wait_for("q quit")
    assert shown(path)["step"] == 1


def test_alt_keys_edit_the_line_or_leave_it_alone(tmp_path):
    with Terminal([*FIREFIGHT, saved(tmp_path, INIT)]) as terminal:
        terminal.wait_for("q quit")
        terminal.send(":note one three four\x1b\x7f\x1bbtwo \x1bx\x1b1\x1b.\x1b\r\x1b[1;3D+")
        terminal.wait_for(":note one +two three ")


@pytest.mark.parametrize(
    ("variables", "colors"),
    [({"NO_COLOR": "1"}, set()), ({"TERM": "xterm", "COLORTERM": None}, set(range(31, 37)))],
    ids=["no color", "16 colors"],
)
def test_with_few_colors_only_those_are_sent_and_state_still_shows(tmp_path, variables, colors):
    with Terminal([*FIREFIGHT, saved(tmp_path, INIT, "wound rook 2", "stun rook 1")], **variables) as terminal:
        terminal.wait_for("q quit")
        codes = {int(code) for run in re.findall(rb"\x1b\[([\d;]+)m", terminal.raw) for code in run.split(b";")}
        used = {code for code in codes if code >= 30} - {39, 49}
        assert used <= colors
        assert bool(used) == bool(colors)
        assert "██▒·" in terminal.text
        assert "▶A Rook" in terminal.text


def test_painting_only_what_changed_leaves_the_same_screen_as_painting_it_all(tmp_path):
    path = saved(tmp_path, INIT, "set g1 name 雷電", "set fight boxcars plain")
    with Terminal([*FIREFIGHT, path], (120, 30)) as terminal:
        terminal.wait_for("q quit")
        for keys in ("a", "b", "\r", "n", "?", "q", "ac", "\r", "u", "wa3", "\r", "xall done\r"):
            terminal.send(keys)
            terminal.settle(0.05)
        terminal.wait_for("all done")
        terminal.wait_for("q quit")
        copy = shutil.copytree(tmp_path, tmp_path.with_name(f"{tmp_path.name}-copy")) / path.name
        with Terminal([*FIREFIGHT, copy], (120, 30)) as fresh:
            fresh.wait_for("q quit")
            fresh.wait_until(lambda: terminal.settle(0.01) or fresh.text == terminal.text)
