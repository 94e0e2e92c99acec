"""Writes that survive a crash or a power cut."""

import errno
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import tomli_w

from firefight.rules.schema.documents import Document
from firefight.rules.schema.errors import Refusal
from firefight.saves.files.folders import must_be_a_file_name, unused

_REMEDIES = {
    errno.ENOSPC: "Free some space, or choose another disk.",
    errno.EDQUOT: "Free some of your quota, or choose another disk.",
    errno.EFBIG: "Raise the limit on a file's size, or choose another disk.",
    errno.EROFS: "Make the disk writable, or choose another.",
    errno.ENOENT: "Its folder is gone. Put the folder or the drive back, or choose another.",
    errno.EISDIR: "A folder has the file's name. Move it, or choose another name.",
    errno.ENAMETOOLONG: "Choose a shorter name.",
    **dict.fromkeys((errno.ENOTDIR, errno.EEXIST), "A file has the name of its folder. Choose another folder."),
    **dict.fromkeys(
        (errno.EACCES, errno.EPERM), "Check the permissions of the file and its folder, or choose another folder."
    ),
}


def append(path: Path, *records: bytes, sync: bool = True) -> None:
    with path.open("ab") as file:
        file.writelines(records)
        file.flush()
        if sync:
            _sync(file.fileno())


def replace(path: Path, data: bytes, *, mode: int = 0o666) -> None:
    """Readers see the old file or the new one, never a part. The rename is the commit."""
    temporary = path.with_name(f".{path.name}.tmp")
    try:
        with open(temporary, "wb", opener=partial(os.open, mode=mode)) as file:
            file.write(data)
            file.flush()
            _sync(file.fileno())
        with suppress(OSError):
            temporary.chmod(path.stat().st_mode | 0o200)
        _rename(temporary, path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(path.parent)


def _sync(descriptor: int) -> None:
    """On macOS an fsync stops at the drive's cache. Some network drives there can do no better."""
    if sys.platform == "darwin":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _rename(source: Path, target: Path) -> None:
    # Windows refuses while a reader, such as `watch` or a virus scanner, has the file open.
    for pause in (0.005, 0.02, 0.1):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def _sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def keep_aside(path: Path, data: bytes, why: str) -> Path:
    """Save bytes that are about to be overwritten, such as `alley.toml.damaged`."""
    aside = unused(path.parent, f"{path.name}.{why}", "")
    replace(aside, data)
    return aside


def must_be_free(path: Path) -> None:
    must_be_a_file_name(path)
    if os.path.lexists(path):
        raise Refusal(f"{path} exists already, and is never overwritten. Choose another name.")


def reason(error: OSError) -> str:
    return error.strerror or str(error)


def remedy(error: OSError) -> str:
    return _REMEDIES.get(error.errno or 0, "Check the drive, or choose another.")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Make the folder for a file, and turn any failure to write it into a refusal."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {reason(error)}. {remedy(error)}") from None


def entry_text(section: str, table: Document) -> str:
    """One `[[section]]`. Left to itself, tomli-w would write a short one inline."""
    return f"\n[[{section}]]" + tomli_w.dumps({section: table}).removeprefix(f"[{section}]")
