"""The manual's examples are run, and its tables are held against the code."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from attrs import evolve

from firefight import rules
from firefight.app.screen.dock import key_label
from firefight.app.session.keymap import entries
from firefight.rules.schema import limits
from firefight.saves.prep import prep_files
from firefight.saves.store.fight import Fight
from support.fights import OFFICE, cli, play, saved, shown, start, write
from support.screen import playing

ROOT = Path(__file__).parent.parent
PAGES = {path.name: path.read_text("utf-8") for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}
KEYS = {"Enter": "<enter>", "↑": "<up>", "Ctrl+S": "<ctrl+s>"}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", PAGES[page], re.M | re.S)


def test_the_python_examples():
    results = doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 10) == (0, True)


def test_the_exported_names_are_those_in_the_manual():
    rows = re.findall(r"^\| (`.*?) \|", PAGES["python.md"], re.M)
    assert sorted(re.findall(r"`(\w+)`", " ".join(rows))) == sorted(rules.__all__)


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")])
def test_the_command_line_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for block in blocks(page, "toml") + blocks(page, "text"):
        if name := re.match(r"# ([\w-]+\.\w+)\n", block):
            write(tmp_path / name[1], block)
    sessions = re.findall(r"^\$ firefight (.*)\n((?:[^$].*\n)*)", "".join(blocks(page, "console")), re.M)
    assert sessions
    for command, expected in sessions:
        ran = cli(*shlex.split(command, comments=True))
        assert ran.status == 0, (command, ran.err)
        assert expected in ran.out, command


@pytest.mark.parametrize("text", [block for block in blocks("files.md", "toml") if not block.startswith("#")])
def test_the_prep_examples(tmp_path, text):
    assert prep_files.load(write(tmp_path / "prep.toml", text)).warnings == []


async def test_the_library_theme_and_config_examples(tmp_path, home):
    for block in blocks("files.md", "toml") + blocks("screens.md", "toml"):
        if block.startswith("# "):
            write(home / block.split()[1], block)
    async with playing(start(tmp_path, "add night guard")) as screen:
        assert screen["Night guard"].weapons[0].ammo == "needle"
        assert screen.app.stack.palette.theme.name == "amber"
        assert "config.toml" not in screen
        await screen.type(" T")
        assert "Round 1" in screen
        assert "Midnight" in screen


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("page", "demo"), [("first-fight.md", "heist"), ("decker-run.md", "tower"), ("prepping.md", "")]
)
async def test_a_guide_key_by_key(tmp_path, page, demo, seed):
    prepared = prep_files.load(prep_files.example(demo)) if demo else prep_files.blank("cyberpunk", "A job")
    fight = Fight.create(tmp_path / "demo.toml", evolve(prepared.encounter, seed=seed))
    if demo:
        play(fight, "init")
    steps = re.findall(r"^\| (`.*?) \| `(.*?)` \|", PAGES[page], re.M)
    assert len(steps) > 8
    async with playing(fight, (120, 40)) as screen:
        for keys, seen in steps:
            await screen.type("".join(KEYS.get(key, key) for key in re.findall("`(.*?)`", keys)))
            await screen.odds()
            assert seen in screen, keys


def test_the_table_of_commands_is_the_keymap():
    table = PAGES["commands.md"].partition("## Forms")[0]
    documented = set(re.findall(r"^\| (?:`(\S+)` )?\| `([\w-]+)", table, re.M))
    assert documented == {(key_label(e.key), e.name) for game in ("cyberpunk", "shadowrun") for e in entries(game)}


def test_every_json_key_is_in_the_manual(tmp_path):
    for state in (shown(saved(tmp_path / "a", "init")), shown(saved(tmp_path / "b", "init", text=OFFICE))):
        who = state["combatants"][0]
        keys = {*state, *who, *who["weapons"][0], *state["timeline"][0], *(key for s in state["systems"] for key in s)}
        assert not [key for key in keys if f"`{key}`" not in PAGES["commands.md"].partition("### JSON")[2]]


def test_the_limits_are_those_in_the_code():
    names = {"Combatants": "COMBATANTS", "Systems": "SYSTEMS", "Bullets": "BULLETS", "Dice": "DICE", "Sides": "SIDES"}
    names |= {
        **{name.title(): name for name in ("ZONES", "DEVICES", "TIMERS")},
        **{"formula": "FORMULA", "Rows": "ROWS", "Triggers": "TRIGGERS"},
        "modifier": "RATING",
        "award": "MONEY",
        "other": "NUMBER",
        "list": "ITEMS",
        "name": "NAME",
        "note": "TEXT",
        "Bytes": "FILE_BYTES",
    }
    rows = re.findall(r"^\| (.*) \| ([\d,]+) \|$", PAGES["files.md"], re.M)
    stated = {
        name: int(number.replace(",", "")) for text, number in rows for word, name in names.items() if word in text
    }
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}


def test_the_readmes_figures_are_those_of_the_performance_page():
    stated = [float(figure) for figure in re.findall(r"about (\d+) ms", PAGES["README.md"])]
    measured = re.findall(
        r"^\| (?:Launch to a painted fight of 12|Key: attack) \| ([\d.]+)", PAGES["performance.md"], re.M
    )
    assert len(stated) == 2
    assert stated == pytest.approx([*map(float, measured)], rel=0.05)


@pytest.mark.parametrize("page", PAGES)
def test_links_and_paths_lead_somewhere(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"
    links = [folder / link for link in re.findall(r"\]\((?!https:)([^)#]+)", PAGES[page])]
    paths = [ROOT / path for path in re.findall(r"`((?:rules|saves|app|tests)/[\w/]+\.py)`", PAGES[page])]
    assert [path for path in links + paths if not path.exists()] == []


def test_the_architectures_verb_is_the_one_that_the_tests_play():
    (verb,) = blocks("architecture.md", "python")
    assert verb in (ROOT / "tests/support/brawl.py").read_text("utf-8")
