"""An inline form for any command, built from its parameters."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from attrs import evolve

from firefight.app.commands import parse
from firefight.app.screen.dialogs.picker import Item, Picker
from firefight.app.screen.fight import prefill
from firefight.app.screen.fight.fields import ChoicesField, Field, TypedField
from firefight.app.screen.fight.preview import Preview
from firefight.app.screen.fight.roster_field import RosterField
from firefight.app.screen.fight.view import FightView
from firefight.app.screen.modes import Hint, Mode
from firefight.app.screen.rows import Row, Span, flow, styled
from firefight.app.screen.widgets.text_field import TypedLine
from firefight.rules.engine.action import Action
from firefight.rules.engine.rule_set import game_of
from firefight.rules.engine.verbs import ANYWAY, ONLY, ROSTER_KINDS, Param, Verb, Words
from firefight.rules.fight.encounter import Combatant, Encounter
from firefight.rules.fight.roster import find_group
from firefight.rules.schema.errors import Refusal

_SIZING = ("weapon", "damage", "spell", "radius")
"""The fields that a blast's radius depends on."""


_LETTERS_OF_A_WORD = 3
"""From so many on, letters that spell an option are no longer taken for the keys of fields."""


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
        self._spelling: tuple[str, dict[str, Words], Field] | None = None
        """The letters of an option so far, with the fields and the focus as they were before the first."""
        self.fields = {param.name: _field_for(param, self) for param in verb.params}
        self.preview = Preview(view.stack, view.session.library)
        if "who" in self.fields:
            who = prefill.actor(self.encounter, verb, view.selected)
            self.fields["who"].set(given.get("who", who.tag if who else ""))
        self.focus: Field = self.fields[at or verb.opens_at or verb.params[0].name]
        self._start_over(given)

    @property
    def encounter(self) -> Encounter:
        return self.revisit.encounter if self.revisit else self.view.encounter

    @property
    def actor(self) -> Combatant | None:
        with suppress(Refusal):
            return find_group(self.encounter, self._words("who"))[0] if self._words("who") else None
        return None

    def _words(self, name: str) -> str:
        return str(self.fields[name].words) if name in self.fields else ""

    def _start_over(self, given: Mapping[str, Words]) -> None:
        """Most of what is filled in depends on who acts."""
        self._usual = prefill.usual(self.encounter, self.verb, self.actor)
        remembered = {} if self.revisit else prefill.remembered(self.encounter, self.verb, self.actor)
        if self.verb.name == "attack" and self.actor and not (self.revisit or "targets" in given):
            remembered = prefill.possible_attack(self.encounter, self.actor, remembered) or remembered
        for name, words in {**self._usual, **remembered, **given}.items():
            if name in self.fields and name != "who":
                self.fields[name].set(words)
        self._aimed: tuple[object, ...] = ()
        self._offered_range = None if "range" in given else self._words("range")
        self._take_aim(widen="targets" not in given)

    def widen(self) -> None:
        """A blast takes in whoever is around a target that was given."""
        self._take_aim(widen=True)

    def _take_aim(self, *, widen: bool) -> None:
        """The range follows the target until the GM gives one, and a blast takes in whoever is around them."""
        who, field = self.actor, self.fields.get("targets")
        targets = field.combatants() if isinstance(field, RosterField) else []
        aimed = (*(target.id for target in targets[:1]), *map(self._words, _SIZING))
        if not (who and field and targets):
            return
        if widen and self.verb.radius and (aimed != self._aimed or len(targets) == 1):
            args = {name: self._words(name) for name in _SIZING}
            field.set(tuple(one.tag for one in prefill.in_the_blast(self.encounter, self.verb, who, args, targets[0])))
        self._aimed = aimed
        if "range" in self._usual:
            usual = prefill.usual(self.encounter, self.verb, who)["range"]
            self._usual["range"], offered = prefill.range_to(self.encounter, who, targets[0], usual)
            if self._words("range") == self._offered_range and self.fields["range"].words != offered:
                self.fields["range"].set(offered)
                self._offered_range = offered

    def offered(self) -> list[Field]:
        """A blade has no bullets, and a fight with ICE has no weapon."""
        who, targets = self.actor, self.fields.get("targets")
        if who is None or self.verb.name != "attack" or not isinstance(targets, RosterField):
            return list(self.fields.values())
        bodies = not any(one.ice for one in (who, *targets.combatants()))
        has = {"": True, "body": bodies, "gun": bodies and game_of(self.encounter).is_gun(who, self._words("weapon"))}
        return [field for field in self.fields.values() if has[field.param.needs] or field is self.focus]

    def action(self) -> Action:
        """What the command assumes anyway is left out, so that the log reads as it would have been typed."""
        assumed = {} if self.first else self._usual  # the first of two actions may change the weapon in hand
        args: dict[str, Words] = {}
        for field in self.offered():
            name, words = field.param.name, field.words
            if name == "targets" and self._words("at") and self.verb.radius:
                continue  # the place decides who is caught
            if words and field.param.kind == "pairs":
                args |= parse(self.encounter, f"{self.verb.name} {words}").args
            elif words and (field.param.place != "named" or words != assumed.get(name)):
                args[name] = words
        if self._spares_someone():
            args[ONLY.name] = "yes"
        return Action(self.verb.name, args)

    def _spares_someone(self) -> bool:
        """The GM has taken someone out of a blast's targets."""
        who, field = self.actor, self.fields.get("targets")
        if not (self.verb.radius and who and isinstance(field, RosterField) and field.combatants()) or self._words(
            "at"
        ):
            return False
        targets, sizing = field.combatants(), {name: self._words(name) for name in _SIZING}
        return any(
            one not in targets for one in prefill.in_the_blast(self.encounter, self.verb, who, sizing, targets[0])
        )

    # Keys

    def key(self, key: str) -> None:
        who, task, order = self.actor, self._words("task"), self.offered()
        targets = self.fields.get("targets")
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
            self._elsewhere(key)
        self._follow(who, task, picked=not key.isupper() and key not in ("enter", "escape"))

    def _spell_out(self, key: str) -> bool:
        """Letters that spell one option of a choice pick it, though the first of them had another meaning."""
        typed, fields, focus = self._spelling or (
            "",
            {name: one.words for name, one in self.fields.items()},
            self.focus,
        )
        self._spelling = None
        if not (key.isalpha() and len(key) == 1) or type(focus) is not Field:
            return False
        choices = (one for one in (focus, *self.offered()) if one.param.kind == "choice")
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

    def _follow(self, who: Combatant | None, task: str, *, picked: bool) -> None:
        """Fill in again whatever depends on a field that has just changed. `picked` is false for one more target."""
        if self.actor is not who:
            self._start_over({})
        self._take_aim(widen=picked)
        if self.actor and self._words("task") != task:
            self.fields["program"].set(game_of(self.encounter).program_for(self.actor, self._words("task")))

    def _letters(self) -> list[Hint]:
        offered = [field.param for field in self.offered()]
        shortcuts = [one for one in self.verb.shortcuts if self.verb.param(one.param) in offered]
        return [*((one.key, one.label) for one in shortcuts), *((param.key, param.name) for param in offered)]

    def _back(self, order: list[Field]) -> None:
        usual = self._usual.get(self.focus.param.name, "")
        if self.focus.param.place == "named" and self.focus.words != usual:
            self.focus.set(usual)
        else:
            self.go_to(order[max(0, order.index(self.focus) - 1)])

    def _elsewhere(self, key: str) -> None:
        """A key that the field in focus has no use for."""
        shortcut = next((one for one in self.verb.shortcuts if one.key == key), None)
        jump = next((field for field in self.offered() if field.param.key == key), None)
        if shortcut and self.actor:
            self.fields[shortcut.param].set(shortcut.value(self.actor, self._words("weapon")))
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

    def _last_picked(self) -> Field | None:
        order = self.offered()
        return next((one for one in reversed(order[: order.index(self.focus)]) if isinstance(one, RosterField)), None)

    def _can_pair(self) -> bool:
        return self.verb.section == "Actions" and not self.first and not self.revisit

    def _pair(self) -> None:
        """Pick a second action, to go together with this one."""
        first = self.action()

        def second(verb: Verb) -> None:
            self.close()
            self.stack.push(Form(self.view, verb, {"who": first.args.get("who", "")}, first=first))

        verbs = [verb for verb in self.view.verbs.values() if verb.section == "Actions" and verb.name != "again"]
        items = [Item(verb.name, partial(second, verb), verb.help) for verb in verbs]
        self.stack.push(Picker(self.stack, f"At the same time as {first.verb}", items))

    def go_to(self, field: Field) -> None:
        self.focus = field
        field.focused()

    def advance(self) -> bool:
        """On to the next field, once this one is settled."""
        order = self.offered()
        if self.focus is order[-1]:
            return False
        self.go_to(order[order.index(self.focus) + 1])
        return True

    def missing(self) -> Field | None:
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

    def typed_line(self) -> TypedLine | None:
        return self.focus.typed_line()

    def holds_typing(self) -> bool:
        return self.focus.typing

    def paste(self, text: str) -> None:
        self.focus.paste(text)

    def click(self, kind: str, value: str | int) -> None:
        who, task = self.actor, self._words("task")
        rosters = [field for field in self.fields.values() if isinstance(field, RosterField)]
        if kind == "field":
            self.go_to(self.fields[str(value)])
        elif kind == "option":
            self.focus.choose(int(value))
        elif kind == "who" and rosters and (clicked := self.encounter.combatant(str(value))):
            self.go_to(self.focus if self.focus in rosters else rosters[-1])
            self.focus.set((clicked.tag,) if self.focus.param.kind == "targets" else clicked.tag)
            self.advance()
        self._follow(who, task, picked=True)

    # Drawing

    def marked(self) -> Sequence[str]:
        fields = (self.focus, self.fields.get("targets"), self.fields.get("who"))
        return next(([who.id for who in f.combatants()] for f in fields if isinstance(f, RosterField)), ())

    def hints(self) -> Sequence[Hint]:
        usual = [("enter", "roll" if self.preview.has_odds and not self.revisit else "done"), ("escape", "back")]
        if ANYWAY.name in self.preview.refusal:
            usual.append((ANYWAY.key, "overrule"))
        if not self.focus.leaves_letters:
            return [*usual, ("tab", "next"), *self.focus.hints()]
        return [
            *usual,
            ("tab", "next"),
            *(hint for hint in self._letters() if hint[0] != "!"),
            *[("&", "two at once")] * self._can_pair(),
        ]

    def dock(self, width: int) -> list[Row]:
        return [*self.field_rows(width, self.focus), *self.focus.guide(width), *self.preview_rows(width)]

    def field_rows(self, width: int, focus: Field | None) -> list[Row]:
        before = self.revisit.title if self.revisit else f"{self.first.verb} &" if self.first else ""
        parts = [[Span(f" {f'{before} {self.verb.name}'.strip().capitalize()} ", "accent solid")]]
        for field in self.offered():
            name, focused = field.param.name, field is focus
            if field.words or focused or field.param.place != "named":
                label = Span({"who": "", "targets": "› "}.get(name, f"{name} "), "dim")
                shown = [label, *field.row(width - 20, focused=focused)]
                parts.append(styled(shown, "on:selection" * focused, ("field", name)))
        return flow(parts, width)

    def preview_rows(self, width: int) -> list[Row]:
        if self.missing() or (self.stack.messages and self in self.stack.modes):
            return []
        try:
            # A preview shows the first of two actions, and here the one being filled in matters.
            return self.preview.rows(self.encounter, evolve(self.action(), also=self.first), width)
        except Refusal as refusal:
            return [[Span(refusal.cause, "warning")]]


def _field_for(param: Param, form: Form) -> Field:
    if param.kind in ROSTER_KINDS:
        return RosterField(param, form)
    kinds: dict[str, type[Field]] = {"choice": Field, "flag": Field, "choices": ChoicesField}
    return kinds.get(param.kind, TypedField)(param, form)
