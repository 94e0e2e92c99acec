"""The field of a form that picks combatants."""

from collections.abc import Sequence

from firefight.app.screen.dock import Hint
from firefight.app.screen.fight.fields import ARROWS, FormField
from firefight.app.screen.rows import Row, Span, flow, joined, styled
from firefight.app.screen.widgets.cards import side_style
from firefight.app.screen.widgets.combatant_panels import in_order
from firefight.rules.fight.encounter import Combatant
from firefight.rules.fight.roster import names_besides_combatants
from firefight.rules.schema.errors import Refusal


class RosterField(FormField):
    """Combatants by their letters. A capital adds another target."""

    leaves_letters = False
    letters = ""

    def options(self) -> Sequence[str]:
        encounter, kind = self.form.encounter, self.param.kind
        if kind == "targets":
            spared = [self.form.draft.who] if self.param.place == "required" else []  # a blast may catch its thrower
            spared += self._out_of_reach()
            return [
                w.tag
                for w in encounter.combatants
                if not (w.dead or w.reserve or w.is_gone or any(w is one for one in spared))
            ]
        groups = dict.fromkeys(who.group for who in encounter.combatants if who.group and kind != "who")
        return [*(who.tag for who in in_order(encounter)), *groups, *self._systems()]

    def _out_of_reach(self) -> list[Combatant]:
        """ICE is a target only where the parameter offers it, and has no targets but those that it is offered."""
        draft = self.form.draft
        if not (self.param.among and draft.who):
            return []
        apart = [one for one in draft.encounter.combatants if (one.ice or draft.who.ice) and not one.reserve]
        offered = {draft.who.id, *(one.id for one in self.param.among(draft))} if apart else set()
        return [one for one in apart if one.id not in offered and not one.dead]

    def _systems(self) -> list[str]:
        return names_besides_combatants(self.form.encounter) if self.param.kind == "subject" else []

    def chosen(self) -> tuple[str, ...]:
        return tuple(filter(None, [self.words])) if isinstance(self.words, str) else self.words

    def combatants(self) -> list[Combatant]:
        return self.form.draft.combatants(self.param.name)

    def focused(self) -> None:
        self.letters = ""

    def jumped_to(self) -> None:
        """The field's key focuses it without changing its value."""

    def step(self, direction: int) -> None:
        self.words = "".join(self.chosen()[-1:])
        super().step(direction)
        if self.param.kind == "targets":
            self.words = self.chosen()

    def toggle(self, letter: str) -> None:
        word = f"#{letter}"
        if word in self.options():
            self.set(tuple(w for w in self.chosen() if w != word) if word in self.chosen() else (*self.chosen(), word))

    def key(self, key: str, is_hotkey: bool) -> bool:
        if key in ARROWS:
            self.step(ARROWS[key])
            return True
        if key in ("*", "=") and (mates := self.combatants()) and self.param.kind != "who":
            word = (key == "*" and mates[0].group) or mates[0].side
            self.set((word,) if self.param.kind == "targets" else word)
            self.form.advance()
            return True
        if key == "/" and (systems := self._systems()):
            self.set(
                systems[(systems.index(str(self.words)) + 1) % len(systems)] if self.words in systems else systems[0]
            )
            if len(systems) == 1:
                self.form.advance()
            return True
        if not (len(key) == 1 and key.isalpha()):
            return False
        letters = [who.letter for who in self.form.encounter.combatants]
        longer = [one for one in letters if one.startswith(self.letters + key.upper())]
        if not longer and self.letters:  # the letter was whole, and this key is for the next field
            self.form.advance()
            return self.form.focus is not self and self.form.focus.key(key, is_hotkey)
        if not longer and is_hotkey and self.words:  # what is filled in will do, and this key is for another field
            return False
        if not longer:
            raise Refusal(
                f"Nobody has the letter {key.upper()}. Pick a letter from the roster, or Tab to the next field."
            )
        if len(longer) == 1 and (apart := next((w for w in self._out_of_reach() if w.letter == longer[0]), None)):
            what = "is ICE, and no target for this" if apart.ice else "is not in this ICE's system"
            raise Refusal(f"{apart.name} {what}. Pick another letter.")
        self.letters += key.upper()
        if self.letters in letters:
            self.set((f"#{self.letters}",) if self.param.kind == "targets" else f"#{self.letters}")
        if longer == [self.letters]:
            self.letters = ""
            self.form.advance()
        return True

    def hints(self) -> Sequence[Hint]:
        picking = "pick, then capitals add more" if self.param.kind == "targets" else "pick"
        return [
            ("a-z", picking),
            *([("*", "group"), ("=", "side")] if self.param.kind != "who" else []),
            ("/" if self._systems() else "", "system or device" if self.form.encounter.devices else "system"),
        ]

    def row(self, width: int, *, focused: bool) -> Row:
        encounter = self.form.encounter
        named = [(word, encounter.tagged(word)) for word in self.chosen()]
        parts = (
            [Span(f"{who.letter} ", "accent bold"), Span(who.name, f"{side_style(who)} bold")]
            if who
            else [Span(word, "text bold")]
            for word, who in named
        )
        return joined(parts, ", ") or [Span("…")]

    def guide(self, width: int) -> list[Row]:
        """The roster may have scrolled, so the likely letters are repeated here."""
        draft = self.form.draft
        if not (self.param.among and draft.who):
            return [[Span(f"{self.param.help}: press a letter", "dim")]]
        named = (
            styled([Span(who.letter, "accent bold"), Span(f" {who.name}", side_style(who))], click=("who", who.id))
            for who in self.param.among(draft)[:40]
        )
        return flow(named, width)[:2]
