"""`NAME.history.toml`: every step ever taken. It is only appended to.

Opening scans for the steps' first lines and parses nothing, so a long fight opens as fast as a new one.
A step is parsed, and its checksum tested, when it is needed.
"""

import os
import re
from collections import OrderedDict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import tomli

from firefight.rules.engine.questions import Answer
from firefight.rules.fight.encounter import Encounter
from firefight.rules.fight.report import HEADLINE, Line, News, Report, Score, Term
from firefight.rules.schema.documents import Document, plain
from firefight.saves.files import disk
from firefight.saves.files.disk import entry_text
from firefight.saves.migrations.format_1 import (
    migrated_change,
    migrated_command,
    with_one_acting_turn,
    with_two_acting_turns,
)
from firefight.saves.store.changes import Change, Mismatch, applied
from firefight.saves.store.snapshot import checksum

NO_STEP = -1
LOST = -2
"""The parent of a stand-in for steps that cannot be read."""
_REMEMBERED = 300
_CHUNK = 1 << 20
_OPENING = b"# The history of a Firefight save, for undo and the log. Do not edit it.\n"
_SEAL = b"\n[step.seal]\nchecksum = "
# A copy may have been given Windows line ends, by git for one.
_WHOLE_SEAL = re.compile(rb'\n\[step\.seal\]\r?\nchecksum = ".{8}"\r?\n')
_RECORD = re.compile(
    rb"\n\[\[(?:step\]\]\r?\nid = (\d{1,18})\r?\nparent = (-?\d{1,18})\r?\n(replayed)?"
    rb"|move\]\]\r?\nto = (\d{1,18})\r?\n)"
)


class Step(NamedTuple):
    id: int
    parent: int
    replayed: bool = False
    """Made by an amendment. It belongs to the story, and is never undone or redone by itself."""
    format: int = 1
    mark: str = ""
    """A random word, by which a snapshot knows its own history from another copy's."""
    number: int = 0
    """How many actions are in effect after it."""
    before: int = 0
    """How many actions were in effect before it."""
    command: str = ""
    """The command is empty for an edit."""
    moves: tuple[str, ...] = ()
    """For turns that were played by their tactics: the commands that those came to."""
    follows: int | None = None
    """For an amendment: the step that ends the story as it now reads."""
    answers: tuple[Answer, ...] = ()
    entries: tuple[Document, ...] = ()
    report: Report = Report()
    changes: tuple[Change, ...] = ()
    snapshot: str = ""
    """Now and then, the whole state after it, to rebuild a damaged snapshot from."""

    def applied_to(self, encounter: Encounter, *, backward: bool = False) -> Encounter:
        if self.format > 1:
            return applied(encounter, self.changes, backward=backward)
        try:
            return with_one_acting_turn(applied(with_two_acting_turns(encounter), self.changes, backward=backward))
        except Mismatch:
            return with_one_acting_turn(applied(encounter, self.changes, backward=backward))


def is_history(path: Path) -> bool:
    return path.name.endswith((".history.toml", ".history"))


def history_path(snapshot: Path) -> Path:
    """No two fights may share one, not even `alley` and `alley.toml`."""
    return snapshot.with_name(
        f"{snapshot.stem}.history.toml" if snapshot.suffix == ".toml" else f"{snapshot.name}.history"
    )


def snapshot_path(history: Path) -> Path:
    return history.with_name("".join(history.name.rsplit(".history", 1)))


def encoded(step: Step) -> bytes:
    table = {name: value for name, value in step._asdict().items() if value != Step._field_defaults.get(name)}
    text = entry_text("step", {name: plain(value) for name, value in table.items()}).encode()
    return b'%b%b"%b"\n' % (text, _SEAL, checksum(text).encode())


def _decoded(data: bytes) -> Step | None:
    text, _, seal = data.replace(b"\r\n", b"\n").partition(_SEAL)
    if seal[1:9] != checksum(text).encode():
        return None

    def terms(line: Document) -> Document:
        sides = (side for side in ("terms", "against") if side in line)
        return {
            side: tuple(Term(t["name"], t["value"], tuple(t.get("faces", ()))) for t in line[side]) for side in sides
        }

    try:
        table = tomli.loads(text.decode())["step"][0]
        report = table.get("report", {})
        table["report"] = Report(
            tuple(Line(**line | terms(line)) for line in report.get("lines", ())),
            tuple(News(**news | {"about": tuple(news.get("about", ()))}) for news in report.get("news", ())),
            tuple(Score(**score) for score in report.get("scores", ())),
        )
        table["answers"] = tuple(Answer(**a | {"faces": tuple(a.get("faces", ()))}) for a in table.get("answers", ()))
        step = Step(**table | {name: tuple(table.get(name, ())) for name in ("entries", "moves", "changes")})
        if step.format == 1:
            changes = tuple(map(migrated_change, step.changes))
            return step._replace(changes=changes, command=migrated_command(step.command, step.report))
        return step
    except (ValueError, TypeError, LookupError):
        return None


def _stand_in(step_id: int, first: int, last: int) -> Step:
    steps = f"Step {last} is" if first == last else f"Steps {first} to {last} are"
    line = Line(f"{steps} damaged or missing in the history, and cannot be shown", tone="warning", depth=HEADLINE)
    return Step(step_id, LOST, number=last, report=Report((line,)))


class History:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.newest = NO_STEP
        self.resting_at = NO_STEP
        """Where the fight stood when the history was last written."""
        self._offsets: dict[int, tuple[int, int]] = {}
        self._newest_child: dict[int, int] = {}
        self._end = 0
        """Where the last whole record ends. Anything after it is a torn tail."""
        self._remembered: OrderedDict[int, Step] = OrderedDict()
        self._unwritten: dict[int, bytes] = {}
        self._move: int | None = None
        self.catch_up()

    def catch_up(self) -> None:
        """Scan what has been appended since the last look. A file that cannot be read is an empty history."""
        try:
            with self.path.open("rb") as file:
                if file.seek(0, os.SEEK_END) < self._end:
                    self._offsets, self._end = {}, 0
                file.seek(self._end)
                data = b""
                while chunk := file.read(max(_CHUNK, len(data))):
                    data += chunk
                    data = data[self._scan(data) :]
        except OSError:
            self._offsets, self._end = {}, 0

    def _scan(self, data: bytes) -> int:
        """Index the whole records in `data`, and return how far they reach."""
        base, reach = self._end, 0
        records = list(_RECORD.finditer(data))
        limits = [record.start() for record in records[1:]] + [len(data)]
        for record, limit in zip(records, limits, strict=False):
            if record[4]:
                self.resting_at, reach = int(record[4]), record.end()
                continue
            if seal := _WHOLE_SEAL.match(data, max(0, data.rfind(b"\n[step.seal]", record.start(), limit)), limit):
                reach = seal.end()
                self._offsets[int(record[1])] = (base + record.start(), reach - record.start())
                self._note(int(record[1]), int(record[2]), replayed=bool(record[3]))
        self._end = base + reach
        return reach

    def _note(self, step_id: int, parent: int, *, replayed: bool) -> None:
        self.newest = max(self.newest, step_id)
        if not replayed:
            self._newest_child[parent] = self.resting_at = step_id

    def __contains__(self, step_id: int) -> bool:
        return step_id in self._offsets or step_id in self._unwritten

    def step(self, step_id: int) -> Step | None:
        """Return None if the step is missing or damaged."""
        if step := self._remembered.get(step_id):
            return step
        if step_id in self._unwritten:
            return _decoded(self._unwritten[step_id])
        if step_id not in self._offsets:
            return None
        offset, length = self._offsets[step_id]
        try:
            with self.path.open("rb") as file:
                file.seek(offset)
                step = _decoded(file.read(length))
        except OSError:
            return None
        if step is None or step.id != step_id or step.parent >= step_id:
            return None
        self._remember(step)
        return step

    def _remember(self, step: Step) -> None:
        self._remembered[step.id] = step
        if len(self._remembered) > _REMEMBERED:
            self._remembered.popitem(last=False)

    def newest_child(self, step_id: int) -> Step | None:
        return self.step(self._newest_child.get(step_id, NO_STEP))

    def story(self, step_id: int) -> Iterator[Step]:
        """The steps in effect at a step, newest first, for as far back as the history is whole."""
        while step := self.step(step_id):
            yield step
            step_id = step.parent if step.follows is None else min(step.follows, step.id - 1)

    def story_across_gaps(self, step_id: int, number: int) -> Iterator[Step]:
        """Yield the steps as `story` does, with a stand-in for each run of damaged or missing ones."""
        while True:
            for step in self.story(step_id):
                yield step
                if step.parent == NO_STEP:
                    return
                step_id = step.parent if step.follows is None else min(step.follows, step.id - 1)
                number = step.before if step.follows is None else step.number
            if not number:
                return
            earlier = (self.step(n) for n in sorted(self._offsets, reverse=True) if n < step_id)
            whole = next((step for step in earlier if step and step.number < number), None)
            yield _stand_in(step_id, whole.number + 1 if whole else 1, number)
            if whole is None:
                return
            step_id = whole.id

    def add(self, step: Step, replayed: Mapping[int, bytes] = {}) -> None:
        """An amendment's step comes after those that it has `replayed`, which are encoded already."""
        self._unwritten |= {**replayed, step.id: encoded(step)}
        self._move = None
        self._note(step.id, step.parent, replayed=False)
        self._remember(step)

    def move(self, step_id: int) -> None:
        self._move = self.resting_at = step_id

    def flush(self) -> None:
        """Append what is new. On an OSError it is kept for the next try."""
        if self._unwritten or self._move is not None:
            self._set_torn_tail_aside()
        move = [] if self._move is None else [b"\n[[move]]\nto = %d\n" % self._move]
        if not (records := [*self._unwritten.values(), *move]):
            return
        records[0] = records[0] if self._end else _OPENING + records[0]
        # A move only helps to rebuild a snapshot, so it is not worth waiting for the disk.
        disk.append(self.path, *records, sync=bool(self._unwritten))
        for record in records:
            self._scan(record)
        self._unwritten, self._move = {}, None

    def _set_torn_tail_aside(self) -> None:
        size = self.path.stat().st_size if self.path.exists() else 0
        if size != self._end:
            self.catch_up()
            self._unwritten = {n: record for n, record in self._unwritten.items() if n not in self._offsets}
        if size > self._end:
            with self.path.open("r+b") as file:
                file.seek(self._end)
                disk.keep_aside(self.path, file.read(), "torn")
                file.truncate(self._end)

    def copy_to(self, path: Path) -> None:
        try:
            data = self.path.read_bytes()[: self._end]
        except OSError:
            data, self._offsets, self._end = b"", {}, 0
        disk.replace(path, data)
        self.path = path
