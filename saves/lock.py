"""One writer at a time."""

import sys
from collections.abc import Callable
from pathlib import Path

from firefight.rules.schema.errors import Refusal

Release = Callable[[], None]


class InUse(Refusal):
    """Another process is the fight's writer."""


class WriterLock:
    """On a file beside the snapshot, since each save replaces the snapshot itself. It dies with its process."""

    def __init__(self, snapshot: Path) -> None:
        self._snapshot = snapshot
        self._release: Release | None = None

    def acquire(self) -> None:
        name = self._snapshot.name
        try:
            self._release = self._release or _lock(self._snapshot.with_name(f".{name}.lock"))
        except (BlockingIOError, TimeoutError):
            raise InUse(
                f"{name} is open in another Firefight. Close it there, or look at it read-only with show or watch."
            ) from None

    def release(self) -> None:
        if self._release:
            self._release()
        self._release = None


if sys.platform == "win32":

    def _lock(path: Path) -> Release:
        from filelock import FileLock

        lock = FileLock(path, thread_local=False)
        lock.acquire(blocking=False)
        return lock.release

else:
    import errno
    import fcntl

    def _lock(path: Path) -> Release:
        """The call that filelock would make, without an import that costs a sixth of `firefight do`."""
        file = path.open("ab")
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # A network drive that has no locks must not stop the saving.
            if error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP):
                file.close()
                raise
        return file.close
