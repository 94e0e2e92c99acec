"""The command line from PowerShell and cmd, which expand nothing and quote in their own ways."""

import errno
import io
import os
import subprocess
import sys

import pytest

from firefight.app.cli import console
from firefight.saves.files import command_lines
from firefight.saves.files.reading import read_lines
from support.fights import cli, saved, shown, write

windows = pytest.mark.skipif(os.name != "nt", reason="needs Windows")


def test_a_star_and_a_tilde_are_expanded_where_the_shell_has_not(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    for name in ("Ash", "Birch"):
        write(tmp_path / "crew [old]" / f"{name}.txt", f"{name} (REF 7, BODY 6)")
    cli("new", "~/pier.toml", "--rules", "cyberpunk")
    cli("import", "~/pier.toml", "~/crew [old]/*.txt")
    assert [who["name"] for who in shown(tmp_path / "pier.toml")["combatants"]] == ["Ash", "Birch"]


def test_but_never_in_a_command(tmp_path):
    assert "~ * %PATH%" in cli("do", saved(tmp_path), "note ~ * %PATH%").out


@pytest.mark.parametrize(
    ("folder", "prompt", "start"), [("My Games", None, '& "'), ("My Games", "$P$G", '"'), ("Games", None, "")]
)
def test_a_printed_command_runs_in_the_shell_that_it_was_printed_in(monkeypatch, folder, prompt, start):
    script = os.path.abspath(f"/{folder}/firefight.exe")  # noqa: PTH100
    monkeypatch.setattr(command_lines, "sys", type("Windows", (), {"platform": "win32", "argv": [script]}))
    monkeypatch.setenv("VIRTUAL_ENV", "here")
    monkeypatch.setenv("PROMPT", prompt) if prompt else monkeypatch.delenv("PROMPT", raising=False)
    assert command_lines.program() == start + script + '"' * bool(start)


@pytest.mark.parametrize("encoding", ["cp850", "utf-8", "utf-16"])
def test_a_pipe_is_unicode_or_in_the_consoles_code_page(encoding):
    piped = io.BytesIO("note Jürgen and Zoë".encode(encoding))
    assert list(read_lines(piped, "cp850")) == ["note Jürgen and Zoë"]


@windows
def test_a_pipe_from_cmd(tmp_path):
    command = [sys.executable, "-m", "firefight.app", "do", saved(tmp_path), "-"]
    done = subprocess.run(command, input="note Jürgen".encode("oem"), capture_output=True, check=True)
    assert "Jürgen" in done.stdout.decode()


def test_a_closed_pipe_is_no_error_on_windows_either(monkeypatch):
    class Closed(io.StringIO):
        def flush(self):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", Closed())
    with pytest.raises(BrokenPipeError):
        console.show(["the log"])


def test_a_reader_that_leaves_early_gets_no_complaint(tmp_path):
    command = [sys.executable, "-m", "firefight.app", "log", saved(tmp_path, *["note " + "long " * 900] * 40)]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as log:
        log.stdout.close()
        assert log.stderr.read() == b""


@windows
@pytest.mark.parametrize("name", ["con", "CON.toml", "nul.toml", "com1.toml", "pier:2.toml", "what?.toml"])
@pytest.mark.parametrize("command", [("new", "--rules", "cyberpunk"), ("show",)])
def test_a_name_that_windows_keeps_is_refused(tmp_path, monkeypatch, name, command):
    monkeypatch.chdir(tmp_path)
    assert "Windows does not allow" in cli(command[0], name, *command[1:]).err
