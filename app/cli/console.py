"""Plain output, and `firefight do`."""

import errno
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from firefight.app.session import starting
from firefight.app.session.session import Session
from firefight.rules.fight.report import Report, indented
from firefight.rules.schema.errors import Refusal, printable
from firefight.saves.campaigns import catalog
from firefight.saves.files.reading import PIPED, read_lines
from firefight.saves.store.fight import PATIENCE, Fight


def do(file: Path, commands: Iterable[str]) -> None:
    with starting.taken_up(file) as fight:
        session = Session(fight)
        for line in _lines(commands):
            try:
                report = session.run(line)
            finally:
                warn(session.notices())
            show_saved(fight, report)
        if fight.encounter.campaign:
            catalog.remember(fight.path)


def _lines(commands: Iterable[str]) -> Iterator[str]:
    for command in commands:
        if command != "-":
            yield command
            continue
        lines = (line.strip() for line in read_lines(sys.stdin.buffer, PIPED))
        yield from (line for line in lines if line and not line.startswith("#"))


def show_saved(fight: Fight, report: Report) -> None:
    """Print the report only once the fight is saved."""
    if not fight.save_again(PATIENCE):
        raise Refusal(fight.not_saved)
    show(indented(report.lines))


def show(lines: Iterable[str]) -> None:
    write(f"{printable(line)}\n" for line in lines)


def write(texts: Iterable[str]) -> None:
    try:
        sys.stdout.writelines(texts)
        sys.stdout.flush()
    except OSError as error:
        # That is Windows' word for a closed pipe, which click ends on quietly.
        raise BrokenPipeError(errno.EPIPE, error.strerror) if error.errno == errno.EINVAL else error from None


def warn(lines: Iterable[str]) -> None:
    sys.stderr.writelines(f"Note: {printable(line)}\n" for line in lines)
    sys.stderr.flush()
