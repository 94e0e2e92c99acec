"""Whatever is pressed, clicked or dragged, on any screen and at any size, nothing meets a bug."""

import random

import pytest
from attrs import evolve
from textual import events

from firefight.app.screen.gm import start_view
from firefight.app.screen.players import Watch
from firefight.app.screen.rows import cells
from firefight.app.screen.textual_app import FirefightApp
from firefight.saves.campaigns import catalog
from firefight.saves.prep import prep_files
from support.fights import play
from support.screen import playing, showing

KEYS = [
    *"abcdefghijklmnoprstuvwxyz" * 2,
    *"ABCDEFGHIJLMNOPRSTUVWXY0123456789123.,:?+-*/&=![]\"'@#雷",
    *["enter"] * 22,
    *["escape", "tab", "down"] * 8,
    *["up", "left", "right", "backspace", "space"] * 3,
    *("shift+tab", "delete", "pageup", "pagedown", "home", "end", "shift+left", "alt+b", "alt+backspace"),
    *("ctrl+s", "ctrl+u", "ctrl+x", "ctrl+v", "ctrl+w"),
]
EDITING = ["enter", "enter", "down", "down", "down", "up", "left", "space", "delete", "3", "x", "pagedown"]
SIZES = [(80, 24), (110, 34), (160, 50), (30, 8)]
SHEET = "Ash (REF 7, BODY 6)\nGear: Pip (2d6), rope\n\nElm: B4 Q4 I3\nGear: Tern (6L)\n\nOak: INT 3, COOL 3, MA 4"
WAYS_IN = {
    "anything": ("", KEYS),
    "a combatant": ("e<enter>", EDITING),
    "a new combatant": ("enew crew<enter>", EDITING),
    "a new system": ("esystem<enter>", EDITING),
    "the settings": (",", EDITING),
    "the log": ("l", KEYS),
    "the library": ("+", KEYS),
    "the command bar": (":", KEYS),
    "an import": (":import sheet.txt<enter>", [*EDITING[2:], "e", "e", "tab", "tab", "end", "backspace", "(", "enter"]),
    "the invitation": ("P", KEYS),
    "a turn by tactics": ("t", KEYS),
    "downtime": (":downtime<enter>", KEYS),
}


@pytest.fixture(autouse=True)
def _nowhere_else(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sheet.txt").write_text(SHEET)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("firefight.app.session.session.typed_path", lambda text: tmp_path / "typed.toml")
    monkeypatch.setattr(FirefightApp, "leave", lambda app: None)


def example(game, seed):
    fight = catalog.start(evolve(prep_files.load(prep_files.example(game)).encounter, seed=seed))
    play(fight, "init", f"set fight dice {('app', 'players', 'table')[seed % 3]}")
    return fight


async def mash(screen, seed, way_in="", keys=KEYS, bursts=25):
    """Several events come between two paints, so some clicks are aimed at a screen that has gone."""
    chance = random.Random(seed)
    for burst in range(bursts):
        if burst % 9 == 8:
            await screen.resize(*chance.choice(SIZES))
        if len(screen.app.stack.modes) == 1:
            await screen.type(way_in)
        width, height = screen.app.size
        for _ in range(chance.choice((1, 2, 6, 20))):
            here, there = ((chance.randrange(width), chance.randrange(height)) for _ in range(2))
            luck = chance.random()
            if luck < 0.2:
                screen.post_drag(here, there if luck < 0.03 else here)
            elif luck < 0.23:
                screen.app.post_message(events.MouseScrollDown(None, *here, 0, 0, 0, False, False, False))
            else:
                key = chance.choice(keys)
                screen.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await screen.settle()
        assert "met a bug" not in screen
        assert [cells(line) for line in screen.lines] == [width] * height


@pytest.mark.parametrize("game", prep_files.examples())
@pytest.mark.parametrize("place", WAYS_IN)
async def test_the_gms_screens(game, place):
    seed = [*WAYS_IN].index(place)
    async with playing(example(game, seed)) as screen:
        await mash(screen, f"{game} {place}", *WAYS_IN[place], bursts=60 if place == "anything" else 15)


@pytest.mark.parametrize("way_in", ["", "c", "b", "T"])
async def test_the_start_screen(way_in):
    example("cyberpunk", 0).close()
    async with showing(start_view) as screen:
        await screen.type(way_in)
        await mash(screen, way_in, bursts=12)


async def test_the_players_screen():
    fight = example("shadowrun", 0)
    async with showing(lambda stack: Watch(stack, fight)) as screen:
        await mash(screen, 1, bursts=10)


async def test_the_simulation():
    async with playing(example("alley", 0)) as screen:
        await mash(screen, 2, "%", ["+", "-", "up", "down", "tab", "enter", "pagedown", "x"], bursts=10)
