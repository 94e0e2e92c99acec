"""One writer at a time."""

from pathlib import Path

from filelock import FileLock, Timeout

from firefight.rules.errors import Refusal


class InUse(Refusal):
    """Another process is the fight's writer."""


class WriterLock:
    """On a file beside the snapshot, since each save replaces the snapshot itself. It dies with its process."""

    def __init__(self, snapshot: Path) -> None:
        self._name = snapshot.name
        self._lock = FileLock(snapshot.with_name(f".{snapshot.name}.lock"), thread_local=False)

    def acquire(self) -> None:
        try:
            if not self._lock.is_locked:
                self._lock.acquire(blocking=False)
        except Timeout:
            raise InUse(
                f"{self._name} is open in another Firefight. Close it there, or look at it read-only with show or watch."
            ) from None

    def release(self) -> None:
        self._lock.release(force=True)
