"""Other processes, for work that would hold up the screen. None outlives the program."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, wait
from contextlib import contextmanager, redirect_stderr
from typing import TypeVar

from firefight.rules.schema.errors import Refusal
from firefight.saves.store.progress import Progress, Work

T = TypeVar("T")
_ONE_POOL = threading.Lock()


def elsewhere(doing: str, work: Callable[[], T]) -> Work[T]:
    """Run work in another process. In a thread, one regular expression would hold the interpreter until it ended."""
    with pool_of(1, gently=True) as pool:
        with ctrl_c_held_back():
            job = pool.submit(work)
        while not wait([job], 0.0005).done:
            yield Progress(doing, 0, 0)
        return job.result()


@contextmanager
def pool_of(jobs: int, *, gently: bool) -> Iterator[ProcessPoolExecutor]:
    """There is one pool at a time, so when it ends, every child process is its own to stop."""
    with _ONE_POOL:
        yield from _pool(jobs, gently=gently)


def _pool(jobs: int, *, gently: bool) -> Iterator[ProcessPoolExecutor]:
    # A fork starts at once, but is safe only on Linux, with no other thread and no screen, whose signals it shares.
    method = "fork" if sys.platform == "linux" and threading.active_count() == 1 and not gently else "spawn"
    with redirect_stderr(sys.__stderr__):  # Textual's stand-in for it is no file to hand on
        pool = ProcessPoolExecutor(jobs, multiprocessing.get_context(method), _start_work, (gently,))
    try:
        yield pool
    except (BrokenExecutor, OSError):
        raise Refusal(
            "A worker was lost, or could not start. Try again; a simulation can do with fewer --jobs."
        ) from None
    finally:
        for worker in multiprocessing.active_children():
            worker.terminate()
        pool.shutdown(cancel_futures=True)


@contextmanager
def ctrl_c_held_back() -> Iterator[None]:
    """Block Ctrl+C. Workers inherit the block, so that even one that is still starting prints no traceback."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_work(gently: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    if gently and hasattr(os, "nice"):
        os.nice(19)


def _end_with_the_parent() -> None:
    """A worker ends when its parent does, even if the parent was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
