"""The fields of a form: one class for each way of filling one in."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from firefight.app.screen.dock import Hint
from firefight.app.screen.rows import Row, Span, flow, styled
from firefight.app.screen.widgets.text_field import TypedLine
from firefight.rules.engine.action import Words
from firefight.rules.engine.verbs import NO_OPTIONS, Draft, Param
from firefight.rules.fight.encounter import Encounter
from firefight.rules.schema.words import spoken

ARROWS = {"up": -1, "left": -1, "down": 1, "right": 1}
_DIGITS = "1234567890"


class FieldOwner(Protocol):
    """What a field needs of its form."""

    @property
    def encounter(self) -> Encounter: ...

    @property
    def draft(self) -> Draft: ...

    @property
    def focus(self) -> "FormField": ...

    def advance(self) -> bool: ...


class FormField:
    """A choice among options, by digit, by arrows, or by pressing the field's own letter again."""

    leaves_letters = True
    """Whether letters jump to other fields."""
    spelled_out = False
    """Whether it takes words such as `Left leg`, so that even capitals are typed into it."""

    def __init__(self, param: Param, form: FieldOwner) -> None:
        self.param = param
        self.form = form
        self.words: Words = ""
        self.typing = False
        """Whether its text was typed since it got the focus, so that the next key adds to it."""

    def set(self, words: Words) -> None:
        self.words, self.typing = words, False

    def options(self) -> Sequence[str]:
        if self.param.kind == "flag":
            return ("yes", "no")
        return self.param.offered(self.form.draft)

    def focused(self) -> None:
        self.typing = False

    def jumped_to(self) -> None:
        self.step(1)

    def step(self, direction: int) -> None:
        """Move to the next or previous option. An optional field also steps to being empty."""
        draft = self.form.draft
        is_needed = self.param.place == "required" or (draft.who and self.param.assumption(draft))
        cycle = [*self.options()] if is_needed else [*self.options(), ""]
        if cycle:
            place = cycle.index(str(self.words)) if self.words in cycle else -1 if direction > 0 else 0
            self.set(cycle[(place + direction) % len(cycle)])

    def choose(self, index: int) -> None:
        if index < len(options := self.options()):
            self.set(options[index])
            if self.param.place != "named":
                self.form.advance()

    def key(self, key: str, is_hotkey: bool) -> bool:
        """Return whether the field used the key."""
        if key in ARROWS:
            self.step(ARROWS[key])
        elif len(key) == 1 and key in _DIGITS:
            self.choose(_DIGITS.index(key))
        else:
            return False
        return True

    def typed_line(self) -> TypedLine | None:
        return None

    def paste(self, text: str) -> None:
        """Only typed fields take a paste."""

    def hints(self) -> Sequence[Hint]:
        return ()

    def row(self, width: int, *, focused: bool) -> Row:
        return [Span(spoken(str(self.words)) or "…", "text bold")]

    def is_chosen(self, option: str) -> bool:
        return option == self.words

    def numbered(self) -> bool:
        return True

    def guide(self, width: int) -> list[Row]:
        """The options, or else what the field is for."""
        parts = [
            styled(
                [
                    Span(f"{_DIGITS[n]} " if n < len(_DIGITS) and self.numbered() else "", "accent bold"),
                    Span(spoken(option), "acting bold" if self.is_chosen(option) else "dim"),
                ],
                click=("option", n),
            )
            for n, option in enumerate(self.options())
        ]
        return flow(
            [*parts, [Span(f"({self.param.help})" if parts else self.param.help, "faint" if parts else "dim")]], width
        )[:2]


class ChoicesField(FormField):
    """Any number of the options. Digits and Space turn one on or off."""

    cursor = 0

    def jumped_to(self) -> None:
        """The field's key focuses it without changing its value."""

    def step(self, direction: int) -> None:
        self.cursor = (self.cursor + direction) % max(1, len(self.options()))

    def is_chosen(self, option: str) -> bool:
        return option in str(self.words).split(",")

    def choose(self, index: int) -> None:
        self.cursor = index
        self.set(",".join(o for n, o in enumerate(self.options()) if self.is_chosen(o) != (n == index)))

    def key(self, key: str, is_hotkey: bool) -> bool:
        if key == "space":
            self.choose(self.cursor)
        return key == "space" or super().key(key, is_hotkey)

    def guide(self, width: int) -> list[Row]:
        parts = [
            styled(
                [
                    Span(f"{_DIGITS[n : n + 1]}{'✓' if self.is_chosen(option) else ' '}", "accent bold"),
                    Span(spoken(option), "dim"),
                ],
                "on:selection" if n == self.cursor else "",
                ("option", n),
            )
            for n, option in enumerate(self.options())
        ]
        return flow([*parts, [Span("(digit or Space)", "faint")]], width)[:4]


class TypedField(FormField):
    """Text, a word or a number. The first key replaces what was filled in."""

    def __init__(self, param: Param, form: FieldOwner) -> None:
        super().__init__(param, form)
        self.line = TypedLine()
        self.focused()
        self._begun = ""
        """The field's own letter steps through its options, unless it turns out to begin a word."""

    def set(self, words: Words) -> None:
        super().set(words)
        self.line.set(str(words))
        self._begun = ""

    def focused(self) -> None:
        super().focused()
        self._choose_how_letters_count(has_digits=False)

    def _choose_how_letters_count(self, *, has_digits: bool) -> None:
        """A word may be spelled out until a digit is typed. From then on, letters jump to other fields."""
        suggested = self.param.kind == "word" and self.param.options is not NO_OPTIONS
        self.spelled_out = suggested and not has_digits
        self.leaves_letters = self.param.kind == "number" or (suggested and has_digits)

    def options(self) -> Sequence[str]:
        """What has been typed narrows the suggestions for a text, and the down arrow takes the first."""
        words = str(self.words).casefold().split() if self.typing and self.param.kind == "text" else ()
        return [option for option in super().options() if all(word in option.casefold() for word in words)]

    def hints(self) -> Sequence[Hint]:
        return [("↓", self.options()[0])] if self.typing and self.param.kind == "text" and self.options() else []

    def jumped_to(self) -> None:
        if self.param.kind == "word":
            self.step(1)

    def numbered(self) -> bool:
        return self.param.kind in ("text", "word") and not (self.typing or self.param.numeric)

    def step(self, direction: int) -> None:
        if self.param.kind != "number":
            if self.options():
                super().step(direction)
            return
        with suppress(ValueError):
            number = int(str(self.words) or max(0, self.param.low)) + direction
            self.set(str(max(self.param.low, min(number, self.param.high))))

    def key(self, key: str, is_hotkey: bool) -> bool:
        number = self.param.kind == "number"
        self.typing = self.typing or self.line.cursor < len(self.line.text) or bool(self.line.selected)
        if key in ("up", "down") or (key in ARROWS and not self.typing):
            self.step(-ARROWS[key] if number and key in ("up", "down") else ARROWS[key])
            return True
        if key.isdecimal() and not self.typing:
            self._choose_how_letters_count(has_digits=True)
        if len(key) == 1 and key in _DIGITS and self.numbered() and self.options():
            return super().key(key, is_hotkey)
        if self.spelled_out and key == self.param.key and not self.typing:
            self.step(1)
            self._begun = key
            return True
        if not self._takes(key, is_hotkey):
            return False
        if not self.typing and (len(key) == 1 or key == "space"):
            self.line.set(self._begun)
        if not self.line.key(key):
            return False
        self.words, self.typing = self.line.text.strip(), bool(self.line.text)
        if not self.typing:
            self._choose_how_letters_count(has_digits=False)
        return True

    def _takes(self, key: str, is_hotkey: bool) -> bool:
        if key == "!" and is_hotkey and not self.typing:
            return False
        if key in ("*", "=") and self.param.kind == "word" and not self.typing:
            return False  # they widen the last pick to a group or a side
        if len(key) > 1:
            return key != "space" or not self.leaves_letters
        if self.leaves_letters:
            return key in _DIGITS or (
                key in "+-" and self.param.kind == "number" and self.param.low < 0 and not self.typing
            )
        # After an amount, a letter that no damage code has can only mean another field.
        return not (
            is_hotkey and self.param.kind == "word" and not self.spelled_out and self.typing and key not in "dxlms"
        )

    def paste(self, text: str) -> None:
        self.line.set(self.line.text if self.typing else "")
        self.line.insert(text)
        self.words, self.typing = self.line.text.strip(), True

    def typed_line(self) -> TypedLine | None:
        return self.line

    def row(self, width: int, *, focused: bool) -> Row:
        return self.line.row(width, "text bold") if focused else [Span(str(self.words) or "…", "text bold")]
