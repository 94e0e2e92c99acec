"""The source of all dice and choices.

A question that only the table can answer raises `Unanswered`. The caller asks it, and starts the action
over with one more answer. Since no rule ever waits, the same code serves prompts, scripts and amendments.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple

from attrs import evolve, frozen

from firefight.rules.engine.dice import app_die
from firefight.rules.fight.report import Line
from firefight.rules.schema.dice_codes import dice_name
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import whole_number

DECLINE = "x"
OFFERS = ("defend", "pool")
"""The kinds of choice that a defender is offered."""
_THE_REST = 0
Face = int | str
"""What a die shows; or `=11` for a whole roll's total; or `x` to decline a reroll."""


@frozen
class Answer:
    """An answer is matched by `who`, `kind` and `nth`, not by position, since a rerun may ask other questions."""

    who: str
    kind: str
    nth: int = 1
    dice: str = ""
    faces: tuple[int, ...] = ()
    """One for each die, or the total alone. With none and no choice, the app rolls."""
    choice: str = ""
    """An option; `x` for a declined reroll; or `=4` for a number, such as of successes."""
    by: Literal["", "player", "GM", "app"] = ""
    """Who gave it, where a seated player could have."""
    always: bool = False
    """It becomes their standing choice."""

    @property
    def number(self) -> int | None:
        return whole_number(self.choice[1:]) if self.choice.startswith("=") else None


class Question(NamedTuple):
    who: str
    kind: str
    text: str
    sides: tuple[int, ...] = ()
    total_will_do: bool = False
    may_decline: bool = False
    options: Mapping[str, str] = {}
    """For a choice: each answer with its label. The first is the default."""
    nth: int = 1
    more: int = 0
    """How many rolls like it are expected to follow, so that the table may answer them at once."""
    successes_will_do: bool = False
    numbers: range = range(0)
    """For a number in place of dice: those that it may be."""
    usual: int = 0
    """The number that is taken when none is given."""
    asked: str = ""
    """The id of the combatant who is asked, if it is one."""
    aloud: str = ""
    """What their player may be told of it, since `text` holds secrets. A choice with none is the GM's."""
    happening: tuple[str, ...] = ()
    """What has led up to it, in sentences that their player may read."""
    advised: str = ""
    """The option that a phone puts forward, if not the first."""
    goes_on: bool = False
    """It continues the roll before it, as a six that is rolled again does. If the app made that one, it makes this."""
    standing: str = ""
    """The field of the sheet in which the answer can be kept, so that it is not asked again."""

    @property
    def is_for_the_player(self) -> bool:
        return bool(self.asked and (self.sides or self.aloud))

    def counting(self, number: int) -> Answer:
        """Answer with a number: the successes in place of the faces, or the number that was asked for."""
        allowed = self.numbers or range(len(self.sides) + 1)
        if number not in allowed:
            raise Refusal(f"It cannot be {number}. Give {allowed[0]} to {allowed[-1]}.")
        return self.answer(choice=f"={number}")

    def usual_answer(self) -> Answer:
        """What Enter gives for a choice or a number."""
        return self.answer(choice=next(iter(self.options))) if self.options else self.counting(self.usual)

    def ahead(self, rolls: int) -> "Question":
        """Return the question for the same roll, that many rolls later."""
        return self._replace(nth=self.nth + rolls, more=self.more - rolls)

    def leave_the_rest(self) -> Answer:
        """The app rolls this one, and all like it that are not answered."""
        return Answer(self.who, self.kind, _THE_REST)

    def answer(self, faces: Iterable[int] = (), choice: str = "") -> Answer:
        return Answer(self.who, self.kind, self.nth, dice_name(self.sides), tuple(faces), choice)

    def summed_up(self, number: int) -> Answer:
        """What `=4` means: successes where they will do, and else the total. One die that scores more is its face."""
        if self.numbers or (self.successes_will_do and (len(self.sides) > 1 or number <= 1)):
            return self.counting(number)
        return self.answer(self.checked_total(number))

    def checked_total(self, total: int) -> tuple[int, ...]:
        name, low, high = dice_name(self.sides), len(self.sides), sum(self.sides)
        if not self.total_will_do and low > 1:
            raise Refusal(f"The faces matter for the {self.kind} roll. Give each die of the {name}.")
        if not low <= total <= high:
            raise Refusal(f"{name} cannot total {total}. Give {low} to {high}.")
        return (total,)

    def checked_faces(self, faces: Sequence[int]) -> tuple[int, ...]:
        for face, size in zip(faces, self.sides, strict=False):
            if not 1 <= face <= size:
                raise Refusal(f"A d{size} cannot show {face} on the {self.kind} roll. Give 1 to {size}.")
        return tuple(faces)


class Unanswered(Exception):
    """The action needs these answers from the table."""

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__(questions[0].text)
        self.questions = tuple(questions)
        self.so_far: tuple[Line, ...] = ()
        """The action's report, up to the question."""


class DiceCup:
    """Answers one action's questions: from faces given, from earlier answers, or with the app's dice."""

    def __init__(
        self,
        seed: int,
        counter: int,
        faces: Mapping[str, Sequence[Face]],
        answers: Iterable[Answer],
    ) -> None:
        self.counter = counter
        self.used: list[Answer] = []
        self.fresh: list[Question] = []
        """What the app had to roll with no answer to go on."""
        self._seed = seed
        self._given = {kind: list(given) for kind, given in faces.items()}
        self._answers = {(answer.who, answer.kind, answer.nth): answer for answer in answers}
        self._asked: Counter[tuple[str, str]] = Counter()
        self._thrown: tuple[str, str] | None = None
        """Whose the last roll was, and its kind, if the app made it."""

    def numbered(self, question: Question) -> Question:
        self._asked[question.who, question.kind] += 1
        return question._replace(nth=self._asked[question.who, question.kind])

    def roll(self, question: Question, *, ask: bool, signed: bool = False) -> Answer:
        """The answer has no faces if it was declined or given as successes. `signed` records whose dice they were."""
        answer = self._from_given(question) or self._recorded(question)
        roll = question.who, question.kind
        is_left_to_the_app = (*roll, _THE_REST) in self._answers or (question.goes_on and self._thrown == roll)
        if answer is None and ask and not is_left_to_the_app:
            raise Unanswered([question])
        self._thrown = None
        if answer is None:
            self.fresh.append(question)
        if answer is None or not (answer.faces or answer.choice):
            answer, self._thrown = question.answer(self.throw(question.sides)), roll
            answer = evolve(answer, by="app") if signed else answer
        elif signed and not answer.by:
            answer = evolve(answer, by="GM")
        self.used.append(answer)
        return answer

    def number(self, question: Question, *, ask: bool) -> int:
        """The usual number is not recorded, since nobody chose it."""
        answer = self._answers.get((question.who, question.kind, question.nth))
        number = answer.number if answer else None
        if given := self._given.get(question.kind):
            number = question.counting(whole_number(str(given.pop(0)).lstrip("="))).number
        if number is not None and number in question.numbers:
            self.used.append(question.counting(number))
            return number
        if ask:
            raise Unanswered([question])
        return question.usual

    def choose(self, question: Question, *, ask: bool) -> str:
        answer = self._recorded(question)
        if answer is None and ask:
            raise Unanswered([question])
        self.used.append(answer or question.usual_answer())
        return self.used[-1].choice

    def offered(self, question: Question, *, ask: bool, usual: bool) -> Answer | None:
        """Answer a choice that a script leaves to the sheet. With `usual`, it is answered even when not asked."""
        answer = self._answers.get((question.who, question.kind, question.nth))
        if answer is None or not (answer.choice in question.options or answer.number in question.numbers):
            if ask:
                raise Unanswered([question])
            answer = question.usual_answer() if usual else None
        if answer:
            self.used.append(answer)
        return answer

    def left_over(self) -> dict[str, list[Face]]:
        return {kind: faces for kind, faces in self._given.items() if faces}

    def _recorded(self, question: Question) -> Answer | None:
        answer = self._answers.get((question.who, question.kind, question.nth))
        if answer is None or answer.dice not in ("", dice_name(question.sides)):
            return None
        if question.options:
            return answer if answer.choice in question.options else None
        if (number := answer.number) is not None:
            return evolve(question.counting(number), by=answer.by) if question.successes_will_do else None
        if answer.choice:
            return answer if question.may_decline else None
        if len(answer.faces) == 1:
            question.checked_total(answer.faces[0])
        elif answer.faces and len(question.checked_faces(answer.faces)) != len(question.sides):
            raise Refusal(f"The {question.kind} roll is {dice_name(question.sides)}. Give a face for each die.")
        return answer

    def _from_given(self, question: Question) -> Answer | None:
        given = self._given.get(question.kind)
        if not given:
            return None
        if given[0] == DECLINE:
            if not question.may_decline:
                raise Refusal(f"Only a reroll can be declined. Give the faces of the {question.kind} roll.")
            given.pop(0)
            return question.answer(choice=DECLINE)
        if isinstance(given[0], str):
            return question.summed_up(whole_number(str(given.pop(0)).lstrip("=")))
        faces: list[int] = []
        while given and isinstance(given[0], int) and len(faces) < len(question.sides):
            faces.append(int(given.pop(0)))
        return question.answer((*question.checked_faces(faces), *self.throw(question.sides[len(faces) :])))

    def throw(self, sides: Sequence[int]) -> tuple[int, ...]:
        first, self.counter = self.counter + 1, self.counter + len(sides)
        return tuple([app_die(self._seed, number, size) for number, size in enumerate(sides, first)])
