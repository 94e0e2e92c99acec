"""A fight on disk: the state, its history, and the one writer's lock."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Self

from firefight.rules.fight.encounter import Encounter
from firefight.rules.players.news import players_log
from firefight.rules.schema.errors import Refusal
from firefight.saves.files import command_lines, disk
from firefight.saves.files.folders import unused
from firefight.saves.files.lock import InUse, WriterLock
from firefight.saves.files.reading import comments
from firefight.saves.store import changes, opening
from firefight.saves.store.changes import transplanted
from firefight.saves.store.differences import ResolvedAction, resolved_edit
from firefight.saves.store.history import NO_STEP, History, Step, encoded, history_path, snapshot_path
from firefight.saves.store.progress import Progress, Work
from firefight.saves.store.readback import must_read_back
from firefight.saves.store.snapshot import (
    CLOSING,
    FORMAT,
    OPENING,
    Bookmark,
    NewerFormat,
    Origin,
    Snapshot,
    Writer,
    check_format,
    new_token,
    text_of,
)

PATIENCE = 3
"""Seconds that a program which is about to end waits for a file that another one holds."""
_STEPS_BETWEEN_SNAPSHOTS = 200
_STEPS_SEARCHED_FOR_NEWS = 150


class Fight:
    """Every change is saved before it returns. If the disk refuses, play goes on and `unsaved` says why."""

    def __init__(self, path: Path, state: Snapshot, history: History, lock: WriterLock | None) -> None:
        self.path = path
        self.encounter, self.place, self.origin = state.encounter, state.place, state.origin
        self.history = history
        self.unsaved = ""
        self._remedy, self._held = "", False
        self.saved_step = state.place.step
        self.notices: list[str] = []
        """What the GM should hear about the files, for the caller to show and clear."""
        self._lock = lock
        self._writer = Writer()
        self._on_disk = b""
        self._last_edit: Snapshot | None = None
        self._worth_keeping = ""
        """Set when the file on disk holds what a save would lose, such as a broken edit or comments."""

    @classmethod
    def create(cls, path: Path, encounter: Encounter, prep: str = "") -> Self:
        path = opening.free_path(path)
        lock = WriterLock(path)
        with disk.writing(path):
            lock.acquire()
            try:
                opening.clear_old_history(opening.free_path(path))
                fight = cls(path, Snapshot(encounter, Bookmark(), Origin.new(prep)), History(history_path(path)), lock)
                fight.history.add(Step(0, NO_STEP, format=FORMAT, mark=new_token(), snapshot=fight._text()))
                fight._write()
            except BaseException:
                lock.release()
                raise
        return fight

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False) -> Self:
        """Raises `IsPrep`, `InUse` or another refusal. Read-only, it never locks, repairs or writes."""
        data = opening.snapshot_bytes(path)
        path = path.resolve()  # a save must replace the file, not a link to it
        history = History(history_path(path))
        found = opening.find(path, data, history)
        lock = None if read_only else WriterLock(path)
        if lock:
            with suppress(OSError):  # a read-only folder: the first save will say so
                lock.acquire()
            if (latest := opening.snapshot_bytes(path)) != data:  # the last writer got one more step in
                history.catch_up()
                found = opening.find(path, latest, history)
        fight = cls(path, found.snapshot, history, lock)
        fight._take_up(found)
        return fight

    @classmethod
    def unstarted(cls, path: Path, encounter: Encounter) -> Self:
        """A read-only fight that is on no disk, for looking at prep."""
        return cls(path, Snapshot(encounter, Bookmark()), History(history_path(path)), None)

    def _take_up(self, found: opening.Found) -> None:
        self._on_disk = found.data
        if not found.damage and opening.is_anothers_history(self.history, found.snapshot):
            self._set_history_aside()
            return
        if found.damage:
            self._worth_keeping = "damaged"
            why = " ".join((found.damage.cause, *found.damage.details[:5]))
            self.notices.append(
                f"{self.path.name} is damaged, so step {self.place.step} was rebuilt from its history. {why}"
            )
            if not self.read_only:
                self.save()
        elif found.snapshot.remarks:
            self.notices += found.snapshot.remarks
        elif not found.snapshot.edited:
            if found.snapshot.format == FORMAT:
                self._writer.adopt(self.encounter, text_of(found.data))
            self._mention_later_steps()
        elif not self.read_only:
            self._take_up_edit(found.snapshot, text_of(found.data))
        if self.place.step and not found.damage and self.place.last_step not in self.history:
            self.notices.append("The history is missing or damaged. Earlier steps cannot be undone.")

    def _mention_later_steps(self) -> None:
        """A reader may be one step behind a writer who is at work."""
        last = self.history.step(self.history.resting_at)
        if last and last.number > self.place.step + self.read_only:
            self.notices.append(
                f"{self.path.name} is at step {self.place.step}, and its history goes on to step {last.number}. "
                "Use redo to catch up."
            )

    def _set_history_aside(self) -> None:
        """Rename a history that belongs to another copy of the fight, so that the copy can be restored from it."""
        theirs, other = self.history.path, unused(self.path.parent, f"{self.path.stem}-other-copy", ".history.toml")
        notice = f"{theirs.name} belongs to another copy of this fight, so earlier steps cannot be undone."
        if self.read_only:
            self.history = History(other)
        else:
            with disk.writing(other):
                theirs.rename(other)
            self.history = History(theirs)
            notice += f" Bring that copy back with: firefight restore {command_lines.word(snapshot_path(other))}"
        self.notices.append(notice)

    def _take_up_edit(self, edited: Snapshot, text: str) -> None:
        """The editor may have held the file while the fight went on, so the history says where the fight stands."""
        history = self.history
        saved = opening.state_at(history, history.resting_at) if edited.place.last_step in history else None
        saved = saved or opening.state_at(history, edited.place.last_step)
        if saved and saved.encounter.rules == edited.encounter.rules:
            self.encounter, self.place, self._on_disk = saved.encounter, saved.place, b""
            self.look_again()
        elif text.startswith(OPENING) and CLOSING.strip() not in text:
            self.notices.append(f"{self.path.name} lacks its last line, so it may be cut short. Check who is in it.")

    def close(self) -> None:
        if self._lock:
            self._lock.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def read_only(self) -> bool:
        return self._lock is None

    @property
    def mark(self) -> str:
        step = self.history.step(self.place.last_step)
        return step.mark if step else ""

    @property
    def not_saved(self) -> str:
        return f"NOT SAVED: {self.unsaved}. The last step saved is {self.saved_step}. {self._remedy}"

    def story(self) -> Iterator[Step]:
        """The steps in effect, newest first, and a stand-in for any that are lost."""
        return (step for step in self.history.story_across_gaps(*self.place) if step.parent != NO_STEP)

    def players_log(self, lines: int) -> list[str]:
        """Return at most this many of the latest lines, oldest first."""
        news: list[str] = []
        for step in islice(self.story(), _STEPS_SEARCHED_FOR_NEWS):
            news[:0] = players_log(self.encounter, [step.report])
            if len(news) >= lines:
                break
        return news[-lines:]

    # Moving

    def record(self, resolved: ResolvedAction) -> Step:
        self.must_be_writer()
        step = self._step(self._next_id(), self.encounter, self.place, resolved, self.place.step + 1)
        return self._arrive(step, resolved.encounter)

    def rewrite(
        self, start: Encounter, place: Bookmark, redone: Sequence[ResolvedAction], summary: ResolvedAction
    ) -> Work[Step]:
        """Tell the story differently from `place` on, as one step that one undo takes back."""
        self.must_be_writer()
        first_id, was = self._next_id(), self.encounter
        replayed: dict[int, bytes] = {}
        for resolved in redone:
            step = self._step(first_id + len(replayed), start, place, resolved, place.step + 1, known=bool(replayed))
            replayed[step.id] = encoded(step._replace(replayed=True))
            start, place = resolved.encounter, Bookmark(step.id, step.number)
            yield Progress("Writing the steps down", len(replayed), len(redone))
        self.must_still_be(was)
        last = self._step(first_id + len(replayed), was, self.place, summary, place.step)
        return self._arrive(last._replace(follows=place.last_step), summary.encounter, replayed)

    def must_still_be(self, encounter: Encounter) -> None:
        self.look_again()
        if self.encounter is not encounter:
            raise Refusal("The fight has changed meanwhile, so nothing was amended. Try again.")

    def _next_id(self) -> int:
        self.history.catch_up()  # it may have been deleted
        return max(self.history.newest, self.place.last_step) + 1

    def _step(
        self,
        step_id: int,
        old: Encounter,
        place: Bookmark,
        resolved: ResolvedAction,
        number: int,
        *,
        known: bool = False,
    ) -> Step:
        """`known` says that the step before it will be in the history by the time that this one is."""
        must_read_back(old, resolved.encounter)
        whole = step_id % _STEPS_BETWEEN_SNAPSHOTS == 0 or not (known or place.last_step in self.history)
        return Step(
            id=step_id,
            parent=place.last_step,
            format=FORMAT,
            mark=new_token(),
            number=number,
            before=place.step,
            command=resolved.command,
            moves=resolved.moves,
            answers=resolved.answers,
            entries=resolved.entries,
            report=resolved.report,
            changes=tuple(changes.between(old, resolved.encounter)),
            snapshot=self._writer.text(Snapshot(resolved.encounter, Bookmark(step_id, number), self.origin))
            if whole
            else "",
        )

    def _arrive(self, step: Step, encounter: Encounter, replayed: Mapping[int, bytes] = {}) -> Step:
        self.history.add(step, replayed)
        self.encounter, self.place = encounter, Bookmark(step.id, step.number)
        self.save()
        return step

    def undo(self) -> Step:
        self.must_be_writer()
        step = self.history.step(self.place.last_step)
        if step is None and self.place.step:
            raise Refusal(
                "The history is missing or damaged from here back, so this cannot be undone. Use set instead."
            )
        if step is None or step.parent == NO_STEP:
            raise Refusal("There is nothing to undo: this is the start of the fight.")
        self._move(step, Bookmark(step.parent, step.before), backward=True)
        return step

    def redo(self) -> Step:
        self.must_be_writer()
        step = self.history.newest_child(self.place.last_step)
        if step is None:
            raise Refusal("There is nothing to redo: this is the latest step.")
        self._move(step, Bookmark(step.id, step.number), backward=False)
        return step

    def _move(self, step: Step, place: Bookmark, *, backward: bool) -> None:
        try:
            self.encounter = step.applied_to(self.encounter, backward=backward)
        except changes.Mismatch as mismatch:
            raise Refusal(f"The history does not fit this fight: {mismatch.cause} Use set instead.") from None
        self.place = place
        self.history.move(place.last_step)
        self.save()

    def must_be_writer(self) -> None:
        if self.read_only:
            raise Refusal("This fight is open read-only. Close it in the other window, and open it again here.")

    # Saving

    def save(self) -> bool:
        try:
            self._write()
        except OSError as error:
            self.unsaved, self._remedy = disk.reason(error), disk.remedy(error)
            self._held = isinstance(error, PermissionError)
        except NewerFormat:
            self.unsaved = "a newer Firefight has written to this file"
            self._remedy = "Upgrade Firefight to go on with that file, or use save-as to carry on in another."
        except InUse:
            self.unsaved = "another Firefight is writing to this file"
            self._remedy = "Close it there, or use save-as to carry on in another."
        return not self.unsaved

    def save_again(self, patience: float = 0) -> bool:
        """True once it is saved. A virus scanner or a sync tool lets go by itself, so it is waited for a little."""
        deadline = time.monotonic() + patience
        while self.unsaved and not self.save() and self._held and time.monotonic() < deadline:
            time.sleep(0.1)
        return not self.unsaved

    def _write(self) -> None:
        assert self._lock
        self._lock.acquire()
        self.history.flush()
        on_disk = self._read()
        check_format(on_disk[:2000].decode(errors="replace"))
        if on_disk and (self._worth_keeping or on_disk != self._on_disk):
            aside = disk.keep_aside(self.path, on_disk, self._worth_keeping or "edited")
            self.notices.append(f"What was in {self.path.name} is kept as {aside.name}.")
            self._on_disk = on_disk
        self._worth_keeping = ""
        data = self._text().encode()
        disk.replace(self.path, data)
        self._on_disk, self.unsaved, self.saved_step = data, "", self.place.step

    def _text(self) -> str:
        return self._writer.text(Snapshot(self.encounter, self.place, self.origin, self.mark))

    def _read(self) -> bytes:
        try:
            return self.path.read_bytes()
        except OSError:
            return b""

    def save_as(self, path: Path) -> None:
        """Carry on in another file, history and all."""
        path = opening.free_path(path)
        lock = WriterLock(path)
        with disk.writing(path):
            lock.acquire()
            try:
                opening.clear_old_history(path)
                self.history.copy_to(history_path(path))
            except OSError:
                lock.release()
                raise
        self.close()
        self.path, self._lock, self._on_disk, self._worth_keeping = path, lock, b"", ""
        self.save()

    # Other hands on the file

    def look_again(self) -> bool:
        """Take in whatever has happened to the file. True if there is anything new to show."""
        data = self._read()
        if not data or data == self._on_disk:
            return False
        self._on_disk, self._worth_keeping = data, ""
        self.history.catch_up()
        try:
            found = opening.understood(self.path, data, self.history)
            if self.read_only:
                self.encounter, self.place = found.encounter, found.place
            else:
                self._worth_keeping = (
                    "edited" if {*comments(text_of(data))} - {OPENING.strip(), CLOSING.strip()} else ""
                )
                self._take_in(self._merged(found))
        except Refusal as refusal:
            self._worth_keeping = "rejected"
            why = "Its format line is gone." if isinstance(refusal, opening.IsPrep) else refusal.cause
            self.notices.append(
                " ".join((f"The edit to {self.path.name} was not taken in. {why}", *refusal.details[:3]))
            )
        return True

    def _merged(self, found: Snapshot) -> Encounter:
        """An editor that was opened some steps ago brings its own edit, not the old state with it."""
        if found.encounter.rules != self.encounter.rules:
            raise Refusal("A fight cannot change its game. Start a new one.")
        earlier, self._last_edit = self._last_edit, found
        if not found.edited or found.place.last_step == self.place.last_step:
            return found.encounter
        if earlier is None or earlier.place != found.place:  # else it is the same buffer, saved once more
            earlier = opening.state_at(self.history, found.place.last_step)
        return transplanted(earlier.encounter, found.encounter, self.encounter) if earlier else found.encounter

    def _take_in(self, edited: Encounter) -> None:
        if edited != self.encounter:
            self.record(resolved_edit(self.encounter, edited, "Edited outside the app"))
            self.notices.append(
                f"An edit to {self.path.name} was taken in as step {self.place.step}. Undo takes it back."
            )
