"""An inline form for any command, built from its parameters."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from attrs import evolve

from firefight.app.screen.dialogs.picker import Pick, Picker
from firefight.app.screen.dock import Hint
from firefight.app.screen.fight.fields import ChoicesField, FormField, TypedField
from firefight.app.screen.fight.preview import Preview
from firefight.app.screen.fight.roster_field import RosterField
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.modes import Mode
from firefight.app.screen.rows import Row, Span, flow, styled
from firefight.app.screen.widgets.text_field import TypedLine
from firefight.app.session.commands import parse
from firefight.rules.engine.action import Action, Words
from firefight.rules.engine.prefill import applying, draft_of, drafted_action, in_the_blast, likely_actor, prefilled
from firefight.rules.engine.verbs import ACTIONS, ANYWAY, FIELD, ONLY, ROSTER_KINDS, VEHICLES, Draft, Param, Verb
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.schema.errors import Refusal

_LETTERS_OF_A_WORD = 3
"""From this many letters on, letters that spell an option no longer jump to other fields."""


class Revisit(NamedTuple):
    """A form for an earlier step: the fight as it was then, and what to do with the changed action."""

    title: str
    encounter: Encounter
    then: Callable[[Action], object]


class Form(Mode):
    hint_rows = 3

    def __init__(
        self,
        view: FightView,
        verb: Verb,
        given: Mapping[str, Words] = {},
        at: str = "",
        *,
        first: Action | None = None,
        revisit: Revisit | None = None,
    ) -> None:
        super().__init__(view.stack)
        self.view = view
        self.verb = verb
        self.first = first
        """The action that this one goes together with."""
        self.revisit = revisit
        self.afterwards: Callable[[], object] | None = None
        """What to open once the action is done."""
        self._spelling: tuple[str, dict[str, Words], FormField] | None = None
        """The letters of an option so far, with the fields and the focus as they were before the first."""
        self.fields = {param.name: _field_for(param, self) for param in verb.params}
        self.preview = Preview(view.stack, view.session.library)
        if "who" in self.fields and (who := likely_actor(self.encounter, verb, view.selected)):
            given = {"who": who.tag, **given}
        self._given = given.keys() & self.fields.keys()
        """The fields that the GM has filled in. The others follow them."""
        for name in self._given:
            self.fields[name].set(given[name])
        self.focus: FormField = self.fields[at or ("who" if self._is_setting_up() else verb.first_field)]
        self._blast: list[Combatant] = []
        self._fill_in(widen="targets" not in given)
        if self.focus.param not in applying(verb, self.draft):
            self.advance()

    def _is_setting_up(self) -> bool:
        """Before initiative nobody is up, so a form that seats or covers someone starts by asking whom."""
        is_placing = self.verb.section in (FIELD, VEHICLES) and "who" in self.fields
        return is_placing and not (self.encounter.round or self.view.picked or self.revisit)

    @property
    def encounter(self) -> Encounter:
        return self.revisit.encounter if self.revisit else self.view.encounter

    @property
    def draft(self) -> Draft:
        return draft_of(self.encounter, self._words())

    def _words(self) -> dict[str, Words]:
        return {name: field.words for name, field in self.fields.items()}

    def _fill_in(self, *, widen: bool) -> None:
        """Give each field that the GM has not touched its likely value. A step that is revisited keeps its own."""
        draft = draft_of(self.encounter, {name: self.fields[name].words for name in self._given})
        if self.revisit and draft.who:
            draft = draft._replace(args={p.name: p.assumption(draft) for p in self.verb.params} | dict(draft.args))
        likely = prefilled(self.verb, draft).args
        for name, field in self.fields.items():
            if name not in self._given and field.words != likely.get(name, ""):
                field.set(likely.get(name, ""))
        self.widen(wanted=widen or "targets" not in self._given)

    def widen(self, *, wanted: bool = True) -> None:
        """A blast takes in whoever is around its first target, until the GM takes someone out."""
        draft, before = self.draft, self._blast
        self._blast = in_the_blast(self.verb, draft) if self.verb.radius else []
        if wanted and self._blast and (self._blast != before or len(draft.combatants()) == 1):
            self.fields["targets"].set(tuple(one.tag for one in self._blast))

    def offered(self) -> list[FormField]:
        params = applying(self.verb, self.draft)
        return [field for field in self.fields.values() if field.param in params or field is self.focus]

    def action(self) -> Action:
        draft = self.draft
        args = dict(drafted_action(self.verb, draft).args)
        if self.first and draft.word("weapon"):  # the first of two actions may change the weapon in hand
            args["weapon"] = draft.word("weapon")
        for param in self.verb.params:
            if param.kind == "pairs" and param.name in args:
                args |= parse(self.encounter, f"{self.verb.name} {args.pop(param.name)}").args
        if self.verb.radius and draft.word("at"):
            args.pop("targets", None)  # the place decides who is caught
        elif self.verb.radius and any(one not in draft.combatants() for one in in_the_blast(self.verb, draft)):
            args[ONLY.name] = "yes"
        return Action(self.verb.name, args)

    # Keys

    def key(self, key: str) -> None:
        before, order = self.draft, self.offered()
        targets = self.fields.get("targets")
        if key.isdecimal() and type(self.focus) is FormField:  # picking what was filled in makes it the GM's choice too
            self._given.add(self.focus.param.name)
        if key == "escape":
            self.close()
        elif key == "enter":
            self._submit()
        elif key in ("tab", "shift+tab"):
            self.go_to(order[(order.index(self.focus) + (1 if key == "tab" else -1)) % len(order)])
        elif key == "backspace" and not self.focus.typing:
            self._back(order)
        elif len(key) == 1 and key.isupper() and isinstance(targets, RosterField) and self._is_between_fields():
            targets.toggle(key)
        elif not (self._spell_out(key) or self.focus.key(key, key in ("&", "!") or key in dict(self._letters()))):
            self._handle_unused_key(key)
        self._follow(before, picked=not key.isupper() and key not in ("enter", "escape"))

    def _spell_out(self, key: str) -> bool:
        """Letters that spell one option of a choice pick it, though the first of them had another meaning."""
        typed, fields, focus = self._spelling or ("", self._words(), self.focus)
        self._spelling = None
        if not (key.isalpha() and len(key) == 1) or type(focus) is not FormField:
            return False
        choices = (one for one in (focus, *self.offered()) if one.param.kind in ("choice", "name"))
        spelled = (
            (one, o) for one in choices for o in one.options() if o.casefold().startswith(typed + key.casefold())
        )
        if not (found := next(spelled, None)):
            return False
        self._spelling = typed + key.casefold(), fields, focus
        if len(typed) < _LETTERS_OF_A_WORD - 1 and key in dict(self._letters()):
            return False
        for name, words in fields.items():
            self.fields[name].set(words)
        self.go_to(found[0])
        found[0].set(found[1])
        return True

    def _is_between_fields(self) -> bool:
        if isinstance(self.focus, RosterField) or self.focus.spelled_out:
            return False
        return self.focus.leaves_letters or not self.focus.typing

    def _follow(self, before: Draft, *, picked: bool) -> None:
        """Fill in again whatever depends on a field that has just changed. `picked` is false for one more target."""
        now = self.draft
        if changed := {name for name, words in now.args.items() if words != before.args[name]}:
            if now.who is not before.who:  # what was chosen from one combatant's sheet is no choice for another
                theirs = (one for one in self.verb.params if not one.outlasts_who)
                self._given -= {one.name for one in theirs if one.likely or one.assumed or one.among}
            self._given |= changed
            self._fill_in(widen=picked)

    def _letters(self) -> list[Hint]:
        offered = [field.param for field in self.offered()]
        shortcuts = [one for one in self.verb.shortcuts if self.verb.param(one.param) in offered]
        return [*((one.key, one.label) for one in shortcuts), *((param.key, param.name) for param in offered)]

    def _back(self, order: list[FormField]) -> None:
        usual = self.focus.param.assumption(self.draft) if self.draft.who else ""
        if self.focus.param.place == "named" and self.focus.words != usual:
            self.focus.set(usual)
        else:
            self.go_to(order[max(0, order.index(self.focus) - 1)])

    def _handle_unused_key(self, key: str) -> None:
        """Handle a key that the focused field did not use."""
        shortcut = next((one for one in self.verb.shortcuts if one.key == key), None)
        jump = next((field for field in self.offered() if field.param.key == key), None)
        if shortcut and self.draft.who:
            self.fields[shortcut.param].set(str(shortcut.value(self.draft)))
        elif jump:
            self.go_to(jump)
            jump.jumped_to()
        elif key == "&" and self._can_pair():
            self._pair()
        elif key in ("+", "-") and "mod" in self.fields and self.focus is not self.fields["mod"]:
            self.go_to(self.fields["mod"])
            self.focus.key(key, False)
        elif key in ("*", "=") and (picked := self._last_picked()) and not self.focus.typing:
            self.go_to(picked)  # picking its first member has moved on from the field
            picked.key(key, False)
        elif key.isdecimal() and isinstance(self.focus, RosterField) and self.advance():
            self.focus.key(key, False)

    def _last_picked(self) -> FormField | None:
        order = self.offered()
        return next((one for one in reversed(order[: order.index(self.focus)]) if isinstance(one, RosterField)), None)

    def _can_pair(self) -> bool:
        return self.verb.section == ACTIONS and not self.first and not self.revisit

    def _pair(self) -> None:
        """Pick a second action, to go together with this one."""
        first = self.action()

        def second(verb: Verb) -> None:
            self.close()
            self.stack.push(Form(self.view, verb, {"who": first.args.get("who", "")}, first=first))

        verbs = [verb for verb in self.view.verbs.values() if verb.section == ACTIONS and verb.name != "again"]
        items = [Pick(verb.name, partial(second, verb), verb.help) for verb in verbs]
        self.stack.push(Picker(self.stack, f"At the same time as {first.verb}", items))

    def go_to(self, field: FormField) -> None:
        self.focus = field
        field.focused()

    def advance(self) -> bool:
        """Focus the next field. Return False if this is the last. Only its own key or Tab leads to `anyway`."""
        order = [field for field in self.offered() if field.param is not ANYWAY or field is self.focus]
        if self.focus is order[-1]:
            return False
        self.go_to(order[order.index(self.focus) + 1])
        return True

    def missing(self) -> FormField | None:
        return next((f for f in self.fields.values() if f.param.place == "required" and not f.words), None)

    def _submit(self) -> None:
        missing = self.missing()
        if missing is self.focus:
            raise Refusal(f"Fill in {missing.param.name} first: {missing.param.help}.")
        if missing:
            self.go_to(missing)
            return
        action = evolve(self.first, also=self.action()) if self.first else self.action()
        (self.revisit.then if self.revisit else self.view.perform)(action)
        self.close()
        if self.afterwards and self.stack.modes[-1] is self.view:
            self.afterwards()

    def typed_line(self) -> TypedLine | None:
        return self.focus.typed_line()

    def holds_typing(self) -> bool:
        return self.focus.typing

    def paste(self, text: str) -> None:
        before = self.draft
        self.focus.paste(text)
        self._follow(before, picked=True)

    def click(self, kind: str, value: str | int) -> None:
        before = self.draft
        rosters = [field for field in self.fields.values() if isinstance(field, RosterField)]
        if kind == "field":
            self.go_to(self.fields[str(value)])
        elif kind == "option":
            self.focus.choose(int(value))
        elif kind == "who" and rosters and (clicked := self.encounter.combatant(str(value))):
            self.go_to(self.focus if self.focus in rosters else rosters[-1])
            self.focus.set((clicked.tag,) if self.focus.param.kind == "targets" else clicked.tag)
            self.advance()
        self._follow(before, picked=True)

    # Drawing

    def marked(self) -> Sequence[str]:
        fields = (self.focus, self.fields.get("targets"), self.fields.get("who"))
        return next(([who.id for who in f.combatants()] for f in fields if isinstance(f, RosterField)), ())

    def hints(self) -> Sequence[Hint]:
        usual = [("enter", "roll" if self.preview.has_odds and not self.revisit else "done"), ("escape", "back")]
        if ANYWAY.name in self.preview.refusal:
            usual.append((ANYWAY.key, "overrule"))
        if not self.focus.leaves_letters:  # no letter leads to another field, so say where Tab does
            order = self.offered()
            place = order.index(self.focus)
            back = [("shift+tab", "who")] if place == 1 < len(order) - 1 and order[0].param.name == "who" else []
            return [*usual, ("tab", order[(place + 1) % len(order)].param.name), *back, *self.focus.hints()]
        return [
            *usual,
            ("tab", "next"),
            *(hint for hint in self._letters() if hint[0] != "!"),
            *([("&", "two at once")] if self._can_pair() else []),
        ]

    def dock(self, width: int) -> list[Row]:
        return [*self.field_rows(width, self.focus), *self.focus.guide(width), *self.preview_rows(width)]

    def field_rows(self, width: int, focus: FormField | None) -> list[Row]:
        before = self.revisit.title if self.revisit else f"{self.first.verb} &" if self.first else ""
        parts = [[Span(f" {f'{before} {self.verb.name}'.strip().capitalize()} ", "accent solid")]]
        for field in self.offered():
            name, focused = field.param.name, field is focus
            if field.words or focused or field.param.place != "named":
                label = Span({"who": "", "targets": "› "}.get(name, f"{name} "), "dim")
                shown = [label, *field.row(width - 20, focused=focused)]
                parts.append(styled(shown, "on:selection" if focused else "", ("field", name)))
        return flow(parts, width)

    def preview_rows(self, width: int) -> list[Row]:
        if self.missing() or (self.stack.messages and self in self.stack.modes):
            return []
        try:
            # A preview shows the first of two actions, and here the one being filled in matters.
            rows = self.preview.rows(self.encounter, evolve(self.action(), also=self.first), width)
        except Refusal as refusal:
            return [[Span(refusal.cause, "warning")]]
        is_blank = self.focus.param.place == "optional" and self.action().args.keys() <= {"who"}
        return [] if is_blank and self.preview.refusal else rows


def _field_for(param: Param, form: Form) -> FormField:
    if param.kind in ROSTER_KINDS:
        return RosterField(param, form)
    kinds: dict[str, type[FormField]] = dict.fromkeys(("choice", "name", "flag"), FormField) | {"choices": ChoicesField}
    return kinds.get(param.kind, TypedField)(param, form)


def by_letter(encounter: Encounter, action: Action) -> dict[str, Words]:
    """An action's arguments as a form holds them, so that capitals toggle its targets."""
    letters = {who.name: who.tag for who in encounter.combatants}
    args = dict(action.args)
    if "who" in args:
        args["who"] = letters.get(str(args["who"]), args["who"])
    if "targets" in args:
        args["targets"] = tuple(letters.get(name, name) for name in args["targets"])
    return args
