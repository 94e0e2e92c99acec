"""The command bar, with completion, history and a preview."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from firefight.app.screen.dock import Hint
from firefight.app.screen.fight.preview import Preview
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.modes import Mode
from firefight.app.screen.rows import Row, Span, flow, wrap
from firefight.app.screen.widgets.text_field import TypedLine
from firefight.app.session import commands
from firefight.app.session.completion import completions
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import matching


class CommandBar(Mode):
    def __init__(self, view: FightView, run: Callable[[str], object]) -> None:
        super().__init__(view.stack)
        self.view = view
        self.run = run
        self.line = TypedLine()
        self.preview = Preview(view.stack, view.session.library)
        self._recalled = len(view.typed_commands)
        self._cycle: list[str] = []

    def key(self, key: str) -> None:
        cycle, self._cycle = self._cycle, []
        text, history = self.line.text, self.view.typed_commands
        if key in ("enter", "escape") or (key == "backspace" and not text):
            self.close()
            if key == "enter" and text.strip():
                history[:] = [*(line for line in history if line != text), text][-200:]
                self.run(text)
        elif key in ("tab", "shift+tab"):
            self._complete(cycle, 1 if key == "tab" else -1)
        elif key in ("up", "down"):
            self._recalled = max(0, min(self._recalled + (1 if key == "down" else -1), len(history)))
            self.line.set([*history, ""][self._recalled])
        else:
            self.line.key(key)

    def _complete(self, cycle: list[str], direction: int) -> None:
        """Tab again moves on to the next completion."""
        if cycle:
            line = cycle[(cycle.index(self.line.text) + direction) % len(cycle)]
        elif cycle := self._completions():
            line = cycle[0]
        else:
            return
        self.line.set(line)
        self._cycle = cycle if len(cycle) > 1 else []

    def _completions(self) -> list[str]:
        return completions(self.view.encounter, self.line.text, self.view.keymap.entries, self.view.session.library)

    def paste(self, text: str) -> None:
        self.line.insert(text.strip())

    def click(self, kind: str, value: str | int) -> None:
        who = self.view.encounter.combatant(str(value)) if kind == "who" else None
        if who:
            self.line.insert(f"{commands.quote(who.name)} ")
        elif kind == "completion":
            self.line.set(str(value))

    def hints(self) -> Sequence[Hint]:
        return (("enter", "run"), ("tab", "complete"), ("↑↓", "history"), ("escape", "back"))

    def dock(self, width: int) -> list[Row]:
        offered = [
            [
                Span(
                    commands.tokens(line)[-1].raw,
                    "acting bold" if line == self.line.text else "dim",
                    ("completion", line),
                )
            ]
            for line in (self._cycle or self._completions())[:40]
        ]
        return [
            *self._guide(width),
            (flow(offered, width) or [[]])[0],
            [Span(":", "accent bold"), *self.line.row(width - 1)],
        ]

    def _guide(self, width: int) -> list[Row]:
        """Preview a complete command, or show the usage of an incomplete one."""
        entries = self.view.keymap.entries
        named = matching(self.line.text.split()[0], [*entries]) if self.line.text.strip() else []
        if len(named) != 1:
            return []
        with suppress(Refusal):
            action = commands.parse(self.view.encounter, self.line.text)
            params = self.view.verbs[action.verb].params
            if (
                not any(param.shelf for param in params)
                and all(p.name in action.args for p in params if p.place == "required")
                and action.args
            ):
                return self.preview.rows(self.view.encounter, action, width)
        entry = entries[named[0]]
        return wrap([Span(entry.usage or entry.name, "accent"), Span(f"  {entry.help}", "dim")], width, 2)[:3]
