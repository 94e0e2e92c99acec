"""Browsing to a file."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from firefight.app.screen.dialogs.picker import Pick, Picker
from firefight.app.screen.modes import ModeStack
from firefight.rules.schema.errors import Refusal, printable
from firefight.saves.files.disk import reason
from firefight.saves.files.folders import typed_path
from firefight.saves.store.history import is_history


def browse(
    stack: ModeStack, then: Callable[[Path], object], suffixes: tuple[str, ...], path: Path | None = None
) -> None:
    """A folder opens, and a file is handed on. A typed path works too."""
    path = (path or Path()).absolute()
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises for a name that is too long)
        then(path)
        return
    try:
        entries = sorted(path.iterdir(), key=lambda entry: (not entry.is_dir(), entry.name.casefold()))
    except OSError as error:
        raise Refusal(f"Cannot list {path}: {reason(error)}. Choose another folder.") from None
    go = partial(browse, stack, then, suffixes)
    items = [
        Pick(printable(entry.name) + (os.sep if entry.is_dir() else ""), partial(go, entry))
        for entry in entries
        if not entry.name.startswith(".") and not is_history(entry)
        if entry.is_dir() or entry.suffix.casefold() in suffixes
    ]

    def typed(query: str) -> Pick:
        return Pick(query, partial(go, path / typed_path(query)), "as a path")

    stack.push(Picker(stack, printable(str(path)), [*items, Pick(f"..{os.sep}", partial(go, path.parent))], typed))
