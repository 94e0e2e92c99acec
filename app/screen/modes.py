"""The stack of modes. The one on top takes the keys."""

from collections.abc import Callable, Sequence

from firefight.app.screen.bugs import BugLog
from firefight.app.screen.dock import Hint, dock_rows, hint_rows
from firefight.app.screen.host import Host
from firefight.app.screen.phones import Phones
from firefight.app.screen.preferences import Preferences
from firefight.app.screen.rows import Row, Span, Target, padded, wrap
from firefight.app.screen.widgets.pane import Board
from firefight.app.screen.widgets.text_field import EDITING_KEYS, TypedLine
from firefight.rules.schema.errors import Refusal

Drawing = Callable[[int, int], list[Row]]
"""A function that draws rows for a given width and height."""
PAGES = {"pageup": -10, "pagedown": 10}
"""How far these keys move in a list."""


class Mode:
    """One meaning for the keys. It may add rows above the key hints. If it has a `draw`, its page covers the stage."""

    hint_rows = 1
    shown_to_players = False
    """Whether the GM shows this mode to the players, so that the fight must be hidden."""

    def __init__(self, stack: "ModeStack") -> None:
        self.stack = stack

    def key(self, key: str) -> None:
        """Handle a key: a printable character, or a name such as `enter`."""

    def typed_line(self) -> TypedLine | None:
        """The line that has the cursor."""
        return getattr(self, "line", None)

    def holds_typing(self) -> bool:
        """Whether Esc would throw away something typed."""
        return bool((line := self.typed_line()) and line.text)

    def paste(self, text: str) -> None:
        """Handle pasted text."""

    def click(self, kind: str, value: str | int) -> None:
        """Handle a click on anything but a key hint."""

    def scroll(self, rows: int, over: Target | None) -> None:
        self.key("down" if rows > 0 else "up")

    def heard(self) -> None:
        """React to something that has come from a player's phone."""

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
        """This is called on the program's first view, before anything is drawn."""

    def shown(self) -> None:
        """This is called once the view's first frame is on the screen."""

    def share(self) -> None:
        """This is called before each paint, while the players' page is wanted."""
        if self.stack.phones.sharing:
            self.stack.phones.sharing.show(None)

    def quit(self) -> None:
        self.stack.host.leave()

    def ended(self) -> str:
        """Let go of files, and return any parting words."""
        return ""


class ModeStack:
    def __init__(self, host: Host, preferences: Preferences, phones: Phones) -> None:
        self.host = host
        self.modes: list[Mode] = []
        self.messages: list[tuple[str, str]] = []
        self.bugs = BugLog()
        self.phones = phones
        self._stuck: Mode | None = None
        """The mode that has just met a bug on Esc."""
        self._in_view = False
        """Whether the screen is up to date. Clicks are ignored while it is not."""
        self.attempt(preferences.load)
        self.config, self.palette = preferences.config, preferences.palette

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
        """Show a message until the next key is pressed."""
        self.messages.append((text, style))

    def attempt(self, callback: Callable[[], object]) -> bool:
        """Run the callback. If it is refused, show why and return False."""
        try:
            callback()
        except Refusal as refusal:
            self.say(refusal.cause, "warning bold")
            for detail in refusal.details:
                self.say(detail)
            return False
        return True

    def met_bug(self) -> None:
        """Log and report the exception that is being handled. Every mode stays open."""
        if (message := (self.bugs.report(), "warning bold")) not in self.messages:
            self.messages.append(message)

    def apology(self, width: int) -> list[Row]:
        """Return the rows to show in place of a drawing that raised an exception."""
        return padded(wrap([Span(f"{self.bugs.report()} Keys still work.", "warning bold")], width - 2))

    def key(self, key: str) -> None:
        top, stuck = self.modes[-1], self._stuck
        self.messages, self._stuck, self._in_view = [], None, False
        if key in ("ctrl+c", "ctrl+q"):
            self.attempt(self.view.quit)
        elif key == "escape":
            self._escape(top, by_force=top is stuck)
        elif not key.startswith("alt+") or (top.typed_line() and key in EDITING_KEYS):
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
        top, self._in_view = self.modes[-1], True
        return dock_rows(top.dock(width - 2), self.messages, width, height) + hint_rows(
            top.hints(), width, top.hint_rows
        )
