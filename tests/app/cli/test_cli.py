import io
import json
import os
import subprocess
import sys

import pytest
from markdown_it import MarkdownIt

from firefight.saves.files.reading import PIPED
from support.fights import ALLEY, GUT_SHOT, INIT, OFFICE, cli, saved, shown, write


def test_show_json_has_the_promised_keys(tmp_path):
    state = shown(saved(tmp_path, INIT, GUT_SHOT, "set annex tally 1", "set g1 stunned yes"))
    assert [state[key] for key in ("step", "round", "phase", "acting")] == [4, 1, 19, "Rook"]
    assert [(turn["phase"], turn["name"]) for turn in state["timeline"]][3:5] == [(12, "Ganger 3"), (9, "Rook")]
    rook, ganger = state["combatants"][:2]
    assert rook["sp"] == {"head": 0, "body": 14, "left arm": 14, "right arm": 14, "left leg": 0, "right leg": 0}
    assert {"name": "SMG", "damage": "2d6+3", "loaded": 29}.items() <= rook["weapons"][0].items()
    assert [ganger[key] for key in ("wounds", "stun", "conditions", "dead")] == [5, 0, ["stunned"], False]
    assert {"name": "Annex", "tally": 1, "stance": "unaware", "fired": [1]}.items() <= state["systems"][0].items()


def test_the_house_example_from_the_command_line(tmp_path):
    path = saved(tmp_path, text=OFFICE)
    assert "9 successes against 7" in cli("do", path, "attack sam kid pool=4").out
    sam, kid = shown(path)["combatants"]
    assert (sam["pool"], sam["karma"], kid["wounds"]) == (3, 3, 6)


def test_do_stops_at_the_first_refusal_and_keeps_what_came_before(tmp_path):
    path = saved(tmp_path)
    ran = cli("do", path, "wound rook 1", "wound nobody 1", "wound rook 1")
    assert (ran.status, shown(path)["step"]) == (1, 1)
    assert "nobody" in ran.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", PIPED or "cp1252"])
def test_do_reads_standard_input(tmp_path, monkeypatch, encoding):
    path = saved(tmp_path)
    monkeypatch.setattr(
        sys,
        "stdin",
        io.TextIOWrapper(io.BytesIO("wound rook 1\r\n\n# why\nnote café\nwound rook 2\n".encode(encoding))),
    )
    assert "café" in cli("do", path, "-").out
    assert shown(path)["combatants"][0]["wounds"] == 3


def test_do_never_imports_textual(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "firefight.app", "do", saved(tmp_path), "next"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "firefight.rules" in imports
    assert "textual" not in imports
    assert "rich" not in imports


def test_the_same_seed_gives_the_same_fight(tmp_path):
    prep = write(tmp_path / "prep.toml", ALLEY)
    logs = []
    for name, seed in (("a", 7), ("b", 7), ("c", 8)):
        cli("new", tmp_path / name, "--from", prep, "--seed", seed)
        logs.append(cli("do", tmp_path / name, "init", "attack rook g1 bullets=10").out)
    assert logs[0] == logs[1] != logs[2]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["new", "fight.toml", "--rules", "cyberpunk"], "never overwritten"),
        (["new", "x.toml"], "--rules GAME or --from PREP"),
        (["new", "x.toml", "--rules", "chess"], "cyberpunk, cyberpunk-2020 or shadowrun"),
        (["new", "fight.toml/x.toml", "--rules", "cyberpunk"], "Cannot write"),
        (["missing.toml"], "no file missing.toml"),
        (["show", "."], "is a folder"),
        (["do", "prep.toml", "next"], "firefight new FIGHT.toml --from"),
        (["odds", "fight.toml", "next"], "has no odds"),
        (["demo", "nonesuch"], "heist"),
        (["demo"], "needs a terminal"),
        (["shwo", "fight.toml"], "No such command 'shwo'"),
    ],
)
def test_errors_go_to_standard_error_and_change_nothing(tmp_path, monkeypatch, arguments, says):
    saved(tmp_path)
    monkeypatch.chdir(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    ran = cli(*arguments)
    assert (ran.status != 0, ran.out) == (True, "")
    assert says in ran.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_odds_are_printed_and_change_nothing(tmp_path):
    path = saved(tmp_path)
    before = path.read_bytes()
    assert json.loads(cli("odds", path, "check rook ref vs 5", "--json").out)["success"] == pytest.approx(35 / 36)
    assert "success 97.22%" in cli("odds", path, "attack rook g1").out
    assert path.read_bytes() == before


def test_the_log_tells_the_steps_in_effect_with_their_terms(tmp_path):
    log = cli("log", saved(tmp_path, INIT, GUT_SHOT, "note undone", "undo")).out
    assert "REF 9 + SMG 5 + [6 4] = 24" in log
    assert "undone" not in log


@pytest.mark.parametrize("arguments", [["show"], ["show", "--json"], ["log"], ["log", "--markdown"]])
def test_players_are_told_no_secret(tmp_path, arguments):
    secrets = ("note the butler did it", "add Lurker ref=7 body=6 hidden=yes", "wound lurker 1", "set g2 sp 77")
    path = saved(tmp_path, INIT, GUT_SHOT, *secrets, "hack rook annex @hack=1,2", "check rook ref vs 83")
    gm, players = (cli(arguments[0], path, *arguments[1:], *flags).out for flags in ((), ("--players",)))
    assert "Lurker" in gm
    assert "Ganger 1" in players
    assert not [word for word in ("butler", "Lurker", "77", "83", "tally", "flicker") if word in players]


def test_the_write_up_has_rounds_and_a_summary(tmp_path):
    path = saved(tmp_path, INIT, GUT_SHOT, GUT_SHOT, "init")
    text = cli("log", path, "--markdown").out
    assert text.index("## Round 1") < text.index("Rook > Ganger 1") < text.index("## Round 2")
    assert "| Rook | unhurt | 0 | 0 | 2 |" in text
    assert "| Rook | Ganger 1 | 2 | 11 |" in text
    assert "| Rook | Ganger 1 | 2 |  |" in cli("log", path, "--markdown", "--players").out


@pytest.mark.parametrize(
    "name", ["*a* _b_ `c`", "<b>x</b> &amp;", "[x](y) ![z](w)", "a|b", "# x", "1. x", "- x", "> x", "~~x~~", "a\\"]
)
def test_names_stay_text_in_the_write_up(tmp_path, name):
    path = saved(tmp_path, "attack #A #B @attack=6,4", text=ALLEY.replace('"Rook"', json.dumps(name)))
    tokens = MarkdownIt("gfm-like", {"linkify": False}).parse(cli("log", path, "--markdown").out)
    inlines = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for children in inlines for child in children} == {"text"}
    texts = ["".join(child.content for child in children) for children in inlines]
    assert texts.count(name) == 2
    assert any(text.startswith(f"{name} > Ganger 1") for text in texts)


def test_removing_a_hidden_combatant_does_not_bring_them_into_the_players_log(tmp_path):
    path = saved(tmp_path, "add Spy ref=5 body=5", "hide spy", "remove spy")
    assert "Spy" not in cli("log", path, "--players").out


def test_during_a_hidden_combatants_turn_no_player_is_told_that_they_are_up(tmp_path):
    with_spy = saved(tmp_path, "add Spy ref=5 body=5 hidden=yes", f"{INIT} spy=15", "next")
    assert shown(with_spy)["acting"] == "Spy"
    seen = shown(with_spy, "--players")
    assert (seen["acting"], seen["phase"], seen["next"], "Spy" in str(seen)) == (None, None, "Ganger 1", False)


def test_prep_is_not_imported_as_a_stat_block(tmp_path):
    path = saved(tmp_path)
    assert "It is a prep file" in cli("import", path, tmp_path / "prep.toml").err
    assert shown(path)["step"] == 0


def test_pipes_are_utf8_whatever_the_locale(tmp_path):
    command = [sys.executable, "-m", "firefight.app", "do", saved(tmp_path), "-"]
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    ran = subprocess.run(command, input="note 雷電".encode(), env=environment, capture_output=True, check=True)
    assert "雷電" in ran.stdout.decode()


def test_removing_a_system_does_not_bring_its_hidden_ice_into_the_players_log(tmp_path):
    path = saved(tmp_path, "jack-in rook annex", "set annex tally 2", "attack watchdog rook")
    assert "Watchdog" in cli("log", path, "--players").out
    cli("do", path, "hide watchdog", "remove annex")
    assert "Watchdog" not in cli("log", path, "--players").out


@pytest.mark.parametrize(("spy", "nexts"), [(30, 0), (15, 1), (10, 4)])
def test_a_hidden_turn_leaves_no_gap_in_what_players_are_shown(tmp_path, spy, nexts):
    """They see what they would if there were no spy, and the GM had not yet passed the turn on."""
    order = "init rook=19 ganger=12"
    with_spy = saved(tmp_path / "a", "add Spy ref=5 body=5 hidden=yes", f"{order} spy={spy}", *["next"] * nexts)
    without = saved(tmp_path / "b", order, *["next"] * max(0, nexts - 1))
    assert shown(with_spy)["acting"] == "Spy"
    assert cli("show", with_spy, "--players").out == cli("show", without, "--players").out
