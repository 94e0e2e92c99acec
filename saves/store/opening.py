"""Making sense of a snapshot and its history, whatever has happened to them. Only `restore` writes."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from firefight.rules.fight.encounter import Encounter
from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import Refusal
from firefight.saves.files import command_lines, disk
from firefight.saves.files.reading import naming, parse_toml, read_bytes
from firefight.saves.library import shelves_for
from firefight.saves.store import changes, snapshot
from firefight.saves.store.history import History, history_path, is_history, snapshot_path
from firefight.saves.store.snapshot import Bookmark, NewerFormat, Snapshot

# A fight that the app could save must open again, whatever limit prep files have.
_LARGEST = 200_000_000


class IsPrep(Refusal):
    """The file is prep, to start a fight from."""


class Deleted(Refusal):
    """The snapshot is gone, and its history can bring it back."""


class Found(NamedTuple):
    snapshot: Snapshot
    data: bytes
    damage: Refusal | None = None
    """Why the file could not be read, if the snapshot had to be rebuilt from the history."""


def snapshot_bytes(path: Path) -> bytes:
    if is_history(path):
        raise Refusal(f"{path.name} is a history. Open {snapshot_path(path).name}, even if that has been deleted.")
    if not os.path.lexists(path) and (last := last_state(History(history_path(path)))):
        raise Deleted(
            f"There is no file {path}, but its history is whole to step {last.place.step}. "
            f"Bring the fight back with: firefight restore {command_lines.word(path)}"
        )
    return read_bytes(path, _LARGEST) if _looks_saved(path) else read_bytes(path)


def _looks_saved(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return path.is_file() and snapshot.OPENING.strip().encode() in file.readline(200)
    except OSError:
        return False


def find(path: Path, data: bytes, history: History) -> Found:
    try:
        return Found(understood(path, data, history), data)
    except (IsPrep, NewerFormat):
        raise
    except Refusal as refusal:
        if not _is_mistyped_prep(data) and (rebuilt := last_state(history)):
            return Found(rebuilt, data, refusal)
        with naming(path.name):
            raise


def _is_mistyped_prep(data: bytes) -> bool:
    """Broken prep may lie beside some old fight's history, and must not be rebuilt from it."""
    return bool(re.search(rb"(?im)^rules *=", data)) and not re.search(rb"(?m)^(format|last_step|checksum|id) = ", data)


def understood(path: Path, data: bytes, history: History) -> Snapshot:
    text = snapshot.text_of(data)
    try:
        snapshot.check_format(text)
        document = parse_toml(text, limited=not text.startswith(snapshot.OPENING))
        if _is_prep(document, text, history):
            raise IsPrep(
                f"{path.name} is a prep file, and is never written to. "
                f"Start a fight from it with: firefight new FIGHT.toml --from {command_lines.word(path)}"
            )
        found = snapshot.parse(text, path, shelves_for(document), document)
    except NewerFormat as newer:
        raise NewerFormat(f"{path.name}: {newer.cause}") from None
    may_be_cut = found.edited and not text.endswith(snapshot.CLOSING)
    if may_be_cut and (saved := state_at(history, found.place.last_step)) and _is_cut_from(saved, found, text):
        raise Refusal("It was cut short.")
    return found


def _is_cut_from(saved: Snapshot, found: Snapshot, text: str) -> bool:
    """An earlier format's text is not what would be written now, so it is written again before it is compared."""
    writer = snapshot.Writer()
    if found.format < snapshot.FORMAT:
        whole, text = writer.body(saved.encounter), writer.body(found.encounter)
    else:
        whole = writer.text(saved)
    return whole.startswith(text) and text.rstrip() != whole.rstrip()


def is_anothers_history(history: History, state: Snapshot) -> bool:
    """Whether the history is of a copy of the fight that went another way."""
    step = history.step(state.place.last_step)
    if step is None or state.mark:
        return step is not None and step.mark != state.mark
    try:
        step.applied_to(state.encounter, backward=True)
    except changes.Mismatch:
        return not state.edited
    return False


def _is_prep(document: Document, text: str, history: History) -> bool:
    """A file that is empty or cut off has no format line either, but it has a history."""
    return not snapshot.is_snapshot(document) and not (
        history.newest >= 0 and (len(document) < 2 or text.startswith(snapshot.OPENING))
    )


def last_state(history: History) -> Snapshot | None:
    """Where the fight last stood, or as near to that as the history is whole."""
    recent = (history.resting_at, *range(history.newest, max(-1, history.newest - 20), -1))
    return next(filter(None, (state_at(history, step_id) for step_id in recent)), None)


def restore(path: Path) -> Snapshot:
    """Write a deleted snapshot again, from its history."""
    disk.must_be_free(path)
    last = last_state(History(history_path(path)))
    if last is None:
        raise Refusal(f"There is no whole {history_path(path).name} to restore {path.name} from. Check the folder.")
    with disk.writing(path):
        disk.replace(path, snapshot.Writer().text(last).encode())
    return last


def state_at(history: History, step_id: int) -> Snapshot | None:
    """Rebuild a state from the last whole snapshot in the history and the changes since."""
    since = []
    while (step := history.step(step_id)) and not step.snapshot:
        since.append(step)
        step_id = step.parent
    if step is None:
        return None
    try:
        base = snapshot.parse(step.snapshot, snapshot_path(history.path))
        encounter: Encounter = base.encounter
        for later in reversed(since):
            encounter = later.applied_to(encounter)
    except Refusal:
        return None
    last = since[0] if since else step
    return Snapshot(encounter, Bookmark(last.id, last.number), base.origin, last.mark)


def free_path(path: Path) -> Path:
    if is_history(path):
        raise Refusal(f"{path.name} is the name of a history file. Choose another name.")
    disk.must_be_free(path)
    return path.resolve()


def clear_old_history(path: Path) -> None:
    """A history whose snapshot was deleted must not become part of a new fight."""
    old = history_path(path)
    if old.exists():
        disk.keep_aside(old, old.read_bytes(), "old")
        old.unlink()
