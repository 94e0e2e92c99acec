"""Choosing a theme. The whole screen is the preview."""

from collections.abc import Sequence

from firefight.app.screen.dock import Hint
from firefight.app.screen.modes import Mode, ModeStack
from firefight.app.screen.palette import Palette
from firefight.app.screen.rows import Row, Span, flow
from firefight.rules.schema.errors import Refusal
from firefight.saves import config
from firefight.saves.files.folders import config_folder
from firefight.saves.files.reading import read_toml
from firefight.themes import loader


class ThemePicker(Mode):
    def __init__(self, stack: ModeStack, themes: Sequence[loader.Theme]) -> None:
        super().__init__(stack)
        self.themes = themes
        self.before = stack.palette
        self.index = next((n for n, theme in enumerate(themes) if theme.name == stack.palette.theme.name), 0)

    def _try(self, index: int, *, ascii_only: bool) -> None:
        self.index = index % len(self.themes)
        self.stack.palette = Palette(self.themes[self.index], self.before.depth, ascii_only=ascii_only)

    def key(self, key: str) -> None:
        palette = self.stack.palette
        moves = {"left": -1, "up": -1, "right": 1, "down": 1, "tab": 1, "a": 0}
        if key in moves:
            self._try(self.index + moves[key], ascii_only=palette.ascii_only != (key == "a"))
        elif key == "escape":
            self.stack.palette = self.before
            self.close()
        elif key == "enter":
            self.close()
            config.remember(theme=palette.theme.name, ascii=palette.ascii_only)

    def click(self, kind: str, value: str | int) -> None:
        if kind == "theme":
            self._try(int(value), ascii_only=self.stack.palette.ascii_only)

    def hints(self) -> Sequence[Hint]:
        return (
            ("←→", "try"),
            ("a", f"ASCII {'off' if self.stack.palette.ascii_only else 'on'}"),
            ("enter", "keep"),
            ("escape", "back"),
        )

    def dock(self, width: int) -> list[Row]:
        names = (
            [Span(f" {t.title} ", "accent solid" if n == self.index else "text", ("theme", n))]
            for n, t in enumerate(self.themes)
        )
        limited = [[Span("This terminal shows few or no colors, so themes look alike here.", "dim")]]
        return [*flow(names, width, " "), *(limited if self.before.depth != "full" else [])]


def pick_theme(stack: ModeStack) -> None:
    themes = []
    for path in loader.theme_files(config_folder() / "themes").values():
        try:
            themes.append(loader.load(path, read_toml))
        except Refusal as refusal:
            stack.say(f"Skipped: {refusal.cause}")
    stack.push(ThemePicker(stack, themes or [stack.palette.theme]))
