"""Claiming a name for a new fight, with nothing overwritten."""

from pathlib import Path

from firefight.rules.schema.errors import Refusal
from firefight.saves import disk
from firefight.saves.history import history_path, is_history


def free(path: Path) -> Path:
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
