"""One writer at a time."""

import errno
from pathlib import Path

from firefight.rules.schema.errors import Refusal

_NO_LOCKS_HERE = (errno.ENOLCK, errno.ENOSYS, errno.ENOTSUP)


class InUse(Refusal):
    """Another process is the fight's writer."""


class WriterLock:
    """On a file beside the snapshot, since each save replaces the snapshot itself. It dies with its process."""

    def __init__(self, snapshot: Path) -> None:
        from filelock import FileLock  # readers take no lock

        self._name = snapshot.name
        # A soft lock would outlive a crash, and shut the GM out of the fight.
        self._lock = FileLock(snapshot.with_name(f".{self._name}.lock"), thread_local=False, fallback_to_soft=False)

    def acquire(self) -> None:
        if self._lock.is_locked:
            return
        try:
            self._lock.acquire(blocking=False)
        except TimeoutError:
            raise InUse(
                f"{self._name} is open in another Firefight. "
                "Close it there, or look at it read-only with show or watch."
            ) from None
        except OSError as error:
            if error.errno not in _NO_LOCKS_HERE:  # a network drive without locks must not stop the saving
                raise

    def release(self) -> None:
        self._lock.release()
