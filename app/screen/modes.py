"""The stack of modes. The one on top takes the keys."""

from collections.abc import Callable, Sequence
from threading import Event
from typing import TYPE_CHECKING, Protocol, TypeVar

from firefight.app.screen.bugs import BugLog
from firefight.app.screen.palette import Depth, Palette
from firefight.app.screen.rows import Row, Span, Target, fit, flow, padded, styled, wrap
from firefight.app.screen.widgets.board import Board
from firefight.app.screen.widgets.text_field import EDITING_KEYS, TypedLine
from firefight.app.venue import Venue
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import quoted, suggestion
from firefight.saves import config
from firefight.saves.folders import config_folder
from firefight.saves.reading import read_shipped, read_toml
from firefight.themes import loader

if TYPE_CHECKING:
    from firefight.app.web.sharing import Sharing

T = TypeVar("T")
Hint = tuple[str, str]
"""A key, and what it does."""
Drawing = Callable[[int, int], list[Row]]
"""From a width and a height to rows."""
PAGES = {"pageup": -10, "pagedown": 10}
"""How far these keys move in a list."""
_KEY_LABELS = {"escape": "Esc", "enter": "Enter", "tab": "Tab", "backspace": "Bksp", "delete": "Del", "space": "Space"}
_MOST_MESSAGE_ROWS = 4


class Host(Protocol):
    """What the stack needs of the terminal program around it."""

    def leave(self) -> None: ...

    def bell(self) -> None: ...

    @property
    def clipboard(self) -> str: ...

    def copy_to_clipboard(self, text: str) -> None: ...

    def soon(self, deed: Callable[[], object]) -> None:
        """Once the keys that are waiting have been read, and the screen painted."""

    def now(self, deed: Callable[[], object]) -> None:
        """For what does not come from the keyboard. The screen is painted afterwards."""

    def beside_the_screen(self, work: Callable[[Callable[[], object]], object], stop: Event) -> None:
        """Long work on a thread, given a way to ask for a paint. `stop` is set when the program ends."""

    def in_background(self, work: Callable[[], T], then: Callable[[T], None]) -> None: ...


class Mode:
    """One meaning for the keys. It may add rows above the key hints. If it has a `draw`, its page covers the stage."""

    hint_rows = 1
    shown_to_players = False
    """The GM turns the screen round for it, so nothing of the fight may show."""

    def __init__(self, stack: "ModeStack") -> None:
        self.stack = stack

    def key(self, key: str) -> None:
        """A printable character, or a name such as `enter`."""

    def typed_line(self) -> TypedLine | None:
        """The line that has the cursor."""
        return getattr(self, "line", None)

    def holds_typing(self) -> bool:
        """Esc would throw away something typed."""
        return bool((line := self.typed_line()) and line.text)

    def paste(self, text: str) -> None:
        """Text that arrived all at once."""

    def click(self, kind: str, value: str | int) -> None:
        """On a span that is no key hint."""

    def scroll(self, rows: int, over: Target | None) -> None:
        self.key("down" if rows > 0 else "up")

    def heard(self) -> None:
        """Something has come from a player's phone."""

    def hints(self) -> Sequence[Hint]:
        return ()

    def dock(self, width: int) -> list[Row]:
        return []

    def page(self) -> Drawing | None:
        return getattr(self, "draw", None)

    def marked(self) -> Sequence[str]:
        """The ids of the combatants to point out, the most important last."""
        return ()

    def close(self) -> None:
        self.stack.modes.remove(self)


class View(Mode):
    """The mode at the bottom of the stack, which fills the screen."""

    poll_seconds = 0.5

    def heading(self, width: int) -> list[Row]:
        return []

    def board(self) -> Board | None:
        """The fight, if this view shows one on the stage."""
        return None

    def poll(self) -> bool:
        """Look at the files. True if there is something new to draw."""
        return False

    def begin(self) -> None:
        """It is the first view, and nothing has been drawn yet."""

    def shown(self) -> None:
        """The first frame is on the screen."""

    def share(self) -> None:
        """Before each paint, while the players' page is wanted."""
        if self.stack.sharing:
            self.stack.sharing.show(None)

    def quit(self) -> None:
        self.stack.host.leave()

    def ended(self) -> str:
        """Let go of files, and return any parting words."""
        return ""


class ModeStack:
    def __init__(self, host: Host, depth: Depth, *, unicode: bool = True) -> None:
        self.host = host
        self.modes: list[Mode] = []
        self.messages: list[tuple[str, str]] = []
        self.bugs = BugLog()
        self.venue = Venue()
        self.sharing: Sharing | None = None
        """It outlasts the view, so that phones follow the crew into their next fight."""
        self._stuck: Mode | None = None
        """The mode that has just met a bug on Esc."""
        self._in_view = False
        """What is on the screen is how things stand, so a click means what it seems to."""
        self.config = config.Config()
        self.attempt(self._read_config)
        theme = loader.load(loader.SHIPPED / f"{loader.DEFAULT}.toml", read_shipped)
        self.palette = Palette(theme, depth, ascii_only=self.config.ascii or not unicode)
        if self.config.theme:
            self.attempt(self._read_theme)

    def _read_config(self) -> None:
        self.config = config.load()

    def _read_theme(self) -> None:
        files, name = loader.theme_files(config_folder() / "themes"), str(self.config.theme)
        if name not in files:
            raise Refusal(f"config.toml: there is no theme {quoted(name)}. {suggestion(name, files)}")
        self.palette.theme = loader.load(files[name], read_toml)

    @property
    def view(self) -> View:
        assert isinstance(self.modes[0], View)
        return self.modes[0]

    def switch(self, view: View) -> None:
        if self.modes and (words := self.view.ended()):
            self.say(words)
        self.modes = [view]

    def push(self, mode: Mode) -> None:
        self.modes.append(mode)

    def say(self, text: str, style: str = "warning") -> None:
        """Until the next key."""
        self.messages.append((text, style))

    def attempt(self, deed: Callable[[], object]) -> bool:
        """False if it was refused."""
        try:
            deed()
        except Refusal as refusal:
            self.say(refusal.cause, "warning bold")
            for detail in refusal.details:
                self.say(detail)
            return False
        return True

    def stop_sharing(self) -> None:
        sharing, self.sharing = self.sharing, None
        if sharing:
            sharing.stop()

    def met_bug(self) -> None:
        """While an exception is being handled. Every mode stays open."""
        if (message := (self.bugs.report(), "warning bold")) not in self.messages:
            self.messages.append(message)

    def apology(self, width: int) -> list[Row]:
        """In place of a drawing that met a bug."""
        return padded(wrap([Span(f"{self.bugs.report()} Keys still work.", "warning bold")], width - 2))

    def key(self, key: str) -> None:
        top, stuck = self.modes[-1], self._stuck
        self.messages, self._stuck, self._in_view = [], None, False
        line = top.typed_line()
        if line and line.selected and key in ("ctrl+c", "ctrl+x"):
            self.copy(line.selected)
            if key == "ctrl+x":
                self.attempt(lambda: top.key("delete"))
        elif line and key == "ctrl+v":
            self.paste(self.host.clipboard)
        elif key in ("ctrl+c", "ctrl+q"):
            self.attempt(self.view.quit)
        elif key == "escape":
            self._escape(top, by_force=top is stuck)
        elif not key.startswith("alt+") or (line and key in EDITING_KEYS):
            self.attempt(lambda: top.key(key))
        elif not top.holds_typing():  # tmux and slow links deliver Esc and the next key as one Alt key
            self.key("escape")
            self.key(key.removeprefix("alt+"))

    def _escape(self, mode: Mode, *, by_force: bool) -> None:
        """A mode too broken to close itself is closed for it, but only when the GM insists."""
        if by_force:
            self.modes.remove(mode)
            return
        try:
            self.attempt(lambda: mode.key("escape"))
        except Exception:
            if mode in self.modes[1:]:
                self._stuck = mode
                self.say("Esc again closes this, and drops what was typed in it.")
            raise

    def paste(self, text: str) -> None:
        self.messages, self._in_view = [], False
        self.attempt(lambda: self.modes[-1].paste(text))

    def copy(self, text: str) -> None:
        if text:
            self.host.copy_to_clipboard(text)
            self.messages = [("Copied.", "dim")]

    def click(self, target: Target) -> None:
        if target[0] == "key" and self._in_view:
            self.key(str(target[1]))
        elif self._in_view:
            self.messages, self._in_view = [], False
            self.attempt(lambda: self.modes[-1].click(*target))

    def scroll(self, rows: int, over: Target | None) -> None:
        self._in_view = False
        self.attempt(lambda: self.modes[-1].scroll(rows, over))

    def page(self) -> Drawing | None:
        return next(filter(None, (mode.page() for mode in reversed(self.modes))), None)

    def dock(self, width: int, height: int) -> list[Row]:
        """The foot of the screen: what the mode on top adds, any messages, and the key hints."""
        top, self._in_view = self.modes[-1], True
        said = [row for text, style in self.messages for row in wrap([Span(text, style)], width - 2, 2)]
        if len(said) > (most := max(_MOST_MESSAGE_ROWS, height // 4)):
            said[most - 1 :] = [[Span(f"… and {len(said) - most + 1} more lines", "warning")]]
        return [*(_on_bar(row, width) for row in padded([*top.dock(width - 2), *said])), *self._hint_rows(top, width)]

    @staticmethod
    def _hint_rows(mode: Mode, width: int) -> list[Row]:
        hints = [
            styled([Span(key_label(key), "accent bold"), Span(f" {label}", "dim")], click=("key", key))
            for key, label in mode.hints()
            if key
        ]
        return [_on_bar(row, width) for row in padded(flow(hints, width - 1)[: mode.hint_rows])]


def key_label(key: str) -> str:
    return _KEY_LABELS.get(key, key)


def _on_bar(row: Row, width: int) -> Row:
    return styled(fit(row, width), "on:bar")
