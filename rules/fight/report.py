"""What an action did, as data. The log, the preview, the players' screen and the write-up all draw it."""

from collections.abc import Iterable, Sequence
from typing import Literal

from attrs import frozen

Tone = Literal["plain", "good", "bad", "wound", "stun", "alarm", "warning", "note", "round"]
HEADLINE, DETAIL, FOLDED = range(3)


@frozen
class Term:
    """One named part of a sum. Dice keep their faces."""

    name: str
    value: int
    faces: tuple[int, ...] = ()


@frozen
class Line:
    text: str = ""
    terms: tuple[Term, ...] = ()
    against: tuple[Term, ...] = ()
    outcome: str = ""
    tone: Tone = "plain"
    depth: int = DETAIL


@frozen
class News:
    """A sentence that players may read, unless it is about someone hidden from them."""

    text: str
    about: tuple[str, ...] = ()
    gist: str = ""
    """For a turning point: its words in a recap."""


@frozen
class Score:
    """One entry for the closing summary, by combatants' ids."""

    kind: Literal["hits", "wounds", "shots"]
    amount: int
    by: str = ""
    to: str = ""
    secret: bool = False


@frozen
class Report:
    lines: tuple[Line, ...] = ()
    """For the GM alone."""
    news: tuple[News, ...] = ()
    scores: tuple[Score, ...] = ()


def rolled(faces: Sequence[int], name: str = "") -> Term:
    return Term(name, sum(faces), tuple(faces))


def total(terms: Iterable[Term]) -> int:
    so_far = 0
    for term in terms:  # the rules' hottest loop, and twice as quick as sum
        so_far += term.value
    return so_far


def nonzero(*terms: Term) -> tuple[Term, ...]:
    return tuple([term for term in terms if term.value])


def sum_text(terms: Sequence[Term]) -> str:
    """`REF 7 + SMG 5 - recoil 4 + [6 4] = 18`"""
    parts = []
    for term in terms:
        number = f"[{' '.join(map(str, term.faces))}]" if term.faces else str(abs(term.value))
        parts += ["-" if term.value < 0 else "+", f"{term.name} {number}".strip()]
    text = " ".join(parts).removeprefix("+ ")
    return f"{text} = {total(terms)}" if len(terms) > 1 or (terms and len(terms[0].faces) > 1) else text


def working(line: Line) -> str:
    return " vs ".join(sum_text(side) for side in (line.terms, line.against) if side)


def line_text(line: Line) -> str:
    return ": ".join(part for part in (line.text, working(line), line.outcome) if part)


def indented(lines: Iterable[Line]) -> list[str]:
    return ["  " * line.depth + line_text(line) for line in lines]
