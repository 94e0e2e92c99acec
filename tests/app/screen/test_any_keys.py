"""Whatever is pressed or clicked, at any size, nothing breaks and the screen is filled."""

import random

import pytest
from attrs import evolve

from firefight.app.screen.canvas import Canvas
from firefight.app.screen.gm import GmScreen
from firefight.app.screen.modes import ModeStack
from firefight.app.screen.rows import cells
from firefight.saves import catalog, prep
from support.fights import play

KEYS = [
    *"abcdefghijklmnoprstuvwxyz" * 2,
    *"ABCDEFGHIJMNOPRSTUVWXY0123456789123.,:?+-*/&=![]\"'@#雷",
    *["enter"] * 22,
    *["escape", "tab", "down"] * 8,
    *["up", "left", "right", "backspace", "space"] * 3,
    *("shift+tab", "delete", "pageup", "pagedown", "home", "end", "ctrl+s", "ctrl+u", "Q"),
]
SIZES = [(80, 24), (80, 24), (110, 34), (160, 50), (30, 8)]


class NoTerminal:
    def leave(self): ...

    def bell(self): ...

    def in_background(self, work, then):
        then(work())


@pytest.mark.parametrize("game", ["cyberpunk", "shadowrun"])
@pytest.mark.parametrize("seed", range(3))
def test_random_keys_and_clicks(tmp_path, monkeypatch, game, seed):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("firefight.app.session.typed_path", lambda text: tmp_path / "typed.toml")
    chance = random.Random(seed)
    fight = catalog.start(evolve(prep.load(prep.example(game)).encounter, seed=seed))
    play(fight, f"set fight dice {('app', 'players', 'table')[seed % 3]}")
    stack = ModeStack(NoTerminal(), "full")
    stack.switch(GmScreen(stack, fight))
    canvas = Canvas()
    for _ in range(500):
        width, height = chance.choice(SIZES)
        rows = stack.rows(width, height)
        canvas.show(rows, stack.palette, width)
        assert [cells(canvas.render_line(y).text) for y in range(len(rows))] == [width] * height
        targets = [span.click for row in rows for span in row if span.click]
        if targets and chance.random() < 0.1:
            stack.click(chance.choice(targets))
        else:
            stack.key(chance.choice(KEYS))
    stack.view.ended()
    assert fight.history.newest > 1
