"""Finding the line of a TOML file that a mistake in its settings is on."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from firefight.rules.schema.errors import Refusal
from firefight.saves.files.reading import without_comments

_PLACE = re.compile(r"""settings(?:, ((?:"[^"]*"|[^:"])*))?: (?:"([^"]*)" is not a (?:key|choice))?""")


@contextmanager
def with_lines(text: str, others: Mapping[str, str] = {}) -> Iterator[None]:
    """`others` are further files that settings have come from, by name."""

    def placed(problem: str) -> str:
        if not (place := _PLACE.match(problem)):
            return problem
        steps = [*re.findall(r'"[^"]*"|[^, ][^,]*', place[1] or ""), *filter(None, [place[2]])]
        found = {name: _line(source, steps) for name, source in {"": text, **others}.items()}
        name = max(found, key=lambda name: found[name][0])
        return f"{name} line {found[name][1]}: {problem}".lstrip() if found[name][0] else problem

    try:
        yield
    except Refusal as refusal:
        raise Refusal(placed(refusal.cause), map(placed, refusal.details)) from None


def _line(text: str, steps: list[str]) -> tuple[int, int]:
    """How many steps of a place such as `triggers, number 2, when` can be followed, and the line that they lead to."""
    text, followed, outer = without_comments(text), 0, ""
    heading = re.search(r"(?im)^[ \t\[]*settings\b", text)
    at = heading.start() if heading else 0
    for step in steps:
        entries = _entries(text, at, outer)
        if numbered := re.fullmatch(r"number (\d+)", step):
            found = entries[int(numbered[1]) - 1 :][:1]
        elif labelled := re.fullmatch(r'"(.*)"|(?:on|at) (.*)', step):
            value = _search(rf"""=\s*["']?{re.escape(labelled[1] or labelled[2] or "")}(?![\w+-])""", text, at)
            found = [entry for entry in entries if value and entry <= value[0]][-1:] or value
        else:
            name = "[ _-]?".join(map(re.escape, re.split("[ _-]", step)))
            found = _search(rf"""(?<![\w-]){name}["']?\s*[=.\]]|["']{name}["']""", text, at)
        if found:
            at, followed, outer = found[0], followed + 1, step
    return followed, text.count("\n", 0, at) + 1


def _search(pattern: str, text: str, start: int) -> list[int]:
    found = re.compile(pattern, re.I).search(text, start)
    return [found.start()] if found else []


def _entries(text: str, start: int, name: str) -> list[int]:
    """Where each entry of a list begins, whether it is written as `[[name]]` or as `{ ... }`."""
    headed = re.compile(rf"{re.escape(name)}\s*\]\]", re.I)
    pattern = headed if headed.match(text, start) else re.compile(r"(?<=[\[,])\s*\{")
    return [found.end() - 1 for found in pattern.finditer(text, start)]
