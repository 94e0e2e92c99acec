"""What the GM types at a prompt for dice, read as answers."""

import re

from firefight.app.screen.rows import Span
from firefight.rules.engine.questions import Answer, Question
from firefight.rules.schema.dice_codes import dice_name
from firefight.rules.schema.errors import Refusal
from firefight.rules.schema.words import counted


def read_answers(question: Question, text: str) -> list[Answer]:
    """`64` or `6 4` as faces, `=11` as a total or as successes, and nothing for the app's dice.

    Where more rolls of the same kind are to come, the line may go on to answer them too.
    """
    words = re.findall(r"\d{1,9}", text)
    if question.numbers:
        return [question.counting(int("".join(words) or question.usual))]
    if not words:
        return [question.answer()]
    if text.lstrip().startswith("="):
        _must_have_room(question, len(words))
        return [question.ahead(n).summed_up(int(word)) for n, word in enumerate(words)]
    size = len(question.sides)
    if size > 1 and max(question.sides) < 10:
        words = [*"".join(words)]
    if len(words) % size or (len(words) > size and not question.more):
        instead = "successes" if question.successes_will_do else "total" if question.total_will_do and size > 1 else ""
        faces = f"{dice_name(question.sides)} takes {counted(size, 'face')}"
        raise Refusal(f"{faces}, or = and the {instead}." if instead else f"{faces}.")
    _must_have_room(question, len(words) // size)
    return [_faces(question.ahead(n // size), words[n : n + size]) for n in range(0, len(words), size)]


def _must_have_room(question: Question, rolls: int) -> None:
    if rolls > question.more + 1:
        raise Refusal(
            f"That is {rolls} rolls, and there {'are' if question.more else 'is'} only {question.more + 1} to make."
        )


def _faces(question: Question, words: list[str]) -> Answer:
    """On a d10, 0 is 10."""
    faces = [10 if size == 10 and word == "0" else int(word) for word, size in zip(words, question.sides, strict=True)]
    return question.answer(question.checked_faces(faces))


def as_typed(question: Question, answers: list[Answer]) -> str:
    if any(answer.number is not None for answer in answers):
        return ("=" if not question.numbers else "") + str(answers[0].number)
    totals = any(0 < len(answer.faces) < len(question.sides) for answer in answers)
    return ("=" if totals else "") + " ".join(str(face) for answer in answers for face in answer.faces)


def echo(question: Question, text: str) -> Span:
    """How the line will be read, or why it cannot be."""
    try:
        answers = read_answers(question, text)
    except Refusal as refusal:
        return Span(refusal.cause, "warning")
    faces = answers[0].faces
    if question.numbers:
        return Span("" if text else f"Enter alone is {question.usual}", "dim")
    if answers[0].number is not None:
        return Span(f"read as {counted(answers[0].number, 'success', 'successes')}", "good")
    if not faces:
        others = (
            "; =4 gives successes"
            if question.successes_will_do
            else ("; =9 7 11 gives totals" if question.more else "")
        )
        return Span(f"Enter alone lets the app roll{others}", "dim")
    if len(answers) > 1:
        totals = ", ".join(str(sum(answer.faces)) for answer in answers)
        return Span(f"read as {len(answers)} of {question.more + 1} rolls: {totals}", "good")
    if len(faces) < len(question.sides):
        return Span(f"read as a total of {faces[0]}", "good")
    return Span(f"read as [{' '.join(map(str, faces))}]" + (f" = {sum(faces)}" if len(faces) > 1 else ""), "good")
