"""An inline form for any command, built from its parameters."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from attrs import evolve

from firefight.app.commands import parse
from firefight.app.screen.desk import Hint, Mode
from firefight.app.screen.modes import prefill
from firefight.app.screen.modes.fields import ChoicesField, Field, TypedField
from firefight.app.screen.modes.foresight import Foresight
from firefight.app.screen.modes.roster_field import RosterField
from firefight.app.screen.rows import Row, Span, flow, styled
from firefight.rules.actions import Action
from firefight.rules.encounter import Combatant
from firefight.rules.errors import Refusal
from firefight.rules.verbs import ROSTER_KINDS, Param, Verb, Words, find_group
from firefight.rules.words import key as spelled_as_key

if TYPE_CHECKING:
    from firefight.app.screen.modes.table import Table


class Form(Mode):
    hint_rows = 3

    def __init__(
        self, table: "Table", verb: Verb, given: Mapping[str, Words] = {}, at: str = "", first: Action | None = None
    ) -> None:
        super().__init__(table.desk)
        self.table = table
        self.verb = verb
        self.first = first
        """The action that this one goes together with."""
        self.fields = {param.name: field_for(param, self) for param in verb.params}
        self.foresight = Foresight(table.desk, table.session)
        if "who" in self.fields:
            who = prefill.actor(table.encounter, verb, table.selected)
            self.fields["who"].set(given.get("who", f"#{who.id}" if who else ""))
        self._start_over(given)
        self.focus = self.fields[at or verb.opens_at or verb.params[0].name]

    @property
    def actor(self) -> Combatant | None:
        with suppress(Refusal, KeyError):
            return (
                find_group(self.table.encounter, str(self.fields["who"].words))[0] if self.fields["who"].words else None
            )
        return None

    def _start_over(self, given: Mapping[str, Words]) -> None:
        """Most of what is filled in depends on who acts."""
        encounter = self.table.encounter
        self._usual = prefill.usual(encounter, self.verb, self.actor)
        for name, words in {**self._usual, **prefill.remembered(encounter, self.verb, self.actor), **given}.items():
            if name in self.fields and name != "who":
                self.fields[name].set(words)

    def action(self) -> Action:
        """What the command assumes anyway is left out, so that the log reads as it would have been typed."""
        args = {
            name: field.words
            for name, field in self.fields.items()
            if field.words and (field.param.place != "named" or field.words != self._usual.get(name))
        }
        for name, field in self.fields.items():
            if field.param.kind == "pairs" and name in args:
                typed = parse(self.table.encounter, f"{self.verb.name} {args.pop(name)}").args
                args |= typed
        action = Action(self.verb.name, args)
        return evolve(self.first, also=action) if self.first else action

    # Keys

    def key(self, key: str) -> None:
        who, order = self.actor, list(self.fields.values())
        if key == "escape":
            self.close()
        elif key == "enter":
            self._submit()
        elif key in ("tab", "shift+tab"):
            self.go_to(order[(order.index(self.focus) + (1 if key == "tab" else -1)) % len(order)])
        elif key == "backspace" and not self.focus.typing:
            self._back(order)
        elif not self.focus.key(key, self._is_hotkey(key)):
            self._elsewhere(key)
        if self.actor is not who:
            self._start_over({})

    def _is_hotkey(self, key: str) -> bool:
        return key in ("&", *(param.key for param in self.verb.params), *(one.key for one in self.verb.shortcuts))

    def _back(self, order: list[Field]) -> None:
        if (
            self.focus.words
            and self.focus.param.place == "named"
            and self.focus.words != self._usual.get(self.focus.param.name)
        ):
            self.focus.set(self._usual.get(self.focus.param.name, ""))
        else:
            self.go_to(order[max(0, order.index(self.focus) - 1)])

    def _elsewhere(self, key: str) -> None:
        """A key that the field in focus has no use for."""
        shortcut = next((one for one in self.verb.shortcuts if one.key == key), None)
        jump = next((field for field in self.fields.values() if field.param.key == key), None)
        targets = self.fields.get("targets")
        if shortcut and self.actor:
            weapon = self.fields.get("weapon")
            self.fields[shortcut.param].set(shortcut.value(self.actor, str(weapon.words) if weapon else ""))
        elif jump:
            self.go_to(jump)
            jump.jumped_to()
        elif key == "&" and self.verb.section == "Actions" and not self.first:
            self.table.together(self.action(), self)
        elif key in ("+", "-") and "mod" in self.fields and self.focus is not self.fields["mod"]:
            self.go_to(self.fields["mod"])
            self.focus.key(key, False)
        elif len(key) == 1 and key.isupper() and isinstance(targets, RosterField):
            targets.toggle(key)
        elif key.isdecimal() and isinstance(self.focus, RosterField) and self.advance():
            self.focus.key(key, False)

    def go_to(self, field: Field) -> None:
        self.focus = field
        field.focused()

    def advance(self) -> bool:
        """On to the next field, once this one is settled."""
        order = list(self.fields.values())
        task, program = self.fields.get("task"), self.fields.get("program")
        if self.focus is task and program and spelled_as_key(str(self.focus.words)) in program.options():
            program.set(spelled_as_key(str(self.focus.words)))
        if self.focus is order[-1]:
            return False
        self.go_to(order[order.index(self.focus) + 1])
        return True

    def _submit(self) -> None:
        missing = [f for f in self.fields.values() if f.param.place == "required" and not f.words]
        if missing:
            if self.focus is missing[0]:
                raise Refusal(f"Fill in {missing[0].param.name} first: {missing[0].param.help}.")
            self.go_to(missing[0])
            return
        self.table.perform(self.action(), closing=self)

    def paste(self, text: str) -> None:
        self.focus.paste(text)

    def click(self, kind: str, value: str | int) -> None:
        who = self.actor
        rosters = [field for field in self.fields.values() if isinstance(field, RosterField)]
        if kind == "field":
            self.go_to(self.fields[str(value)])
        elif kind == "option":
            self.focus.choose(int(value))
        elif kind == "who" and rosters:
            self.go_to(self.focus if self.focus in rosters else rosters[-1])
            self.focus.set((f"#{value}",) if self.focus.param.kind == "targets" else f"#{value}")
            self.advance()
        if self.actor is not who:
            self._start_over({})

    # Drawing

    def marked(self) -> Sequence[str]:
        field = (
            self.focus if isinstance(self.focus, RosterField) else self.fields.get("targets") or self.fields.get("who")
        )
        return [who.id for who in field.combatants()] if isinstance(field, RosterField) else ()

    def hints(self) -> Sequence[Hint]:
        usual = [
            ("enter", "roll" if self.verb.section == "Actions" else "done"),
            ("escape", "back"),
            ("tab", "next"),
        ]
        if not self.focus.leaves_letters:
            return [*usual, *self.focus.hints()]
        jumps = [(param.key, param.name) for param in self.verb.params]
        together = [("&", "two at once")] * (self.verb.section == "Actions" and not self.first)
        return [*usual, *((one.key, one.label) for one in self.verb.shortcuts), *jumps, *together]

    def dock(self, width: int) -> list[Row]:
        title = f"{self.first.verb} & {self.verb.name}" if self.first else self.verb.name
        parts = [[Span(f" {title.capitalize()} ", "accent solid")]]
        for name, field in self.fields.items():
            if field.words or field is self.focus or field.param.place != "named":
                label = {"who": "", "targets": "› "}.get(name, f"{name} ")
                shown = styled(
                    [Span(label, "dim"), *field.row(width - 20, focused=field is self.focus)], click=("field", name)
                )
                parts.append(styled(shown, "on:selection") if field is self.focus else shown)
        rows = [*flow(parts, width), *self.focus.guide(width)]
        if any(field.param.place == "required" and not field.words for field in self.fields.values()):
            return rows
        try:
            return rows + self.foresight.rows(self.action(), width)
        except Refusal as refusal:
            return [*rows, [Span(refusal.cause, "warning")]]


def field_for(param: Param, form: Form) -> Field:
    if param.kind in ROSTER_KINDS:
        return RosterField(param, form)
    kinds: dict[str, type[Field]] = {"choice": Field, "flag": Field, "choices": ChoicesField}
    return kinds.get(param.kind, TypedField)(param, form)
