"""Sharing the fights out over the cores. Batches are added up in order, so the number of workers changes nothing."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from itertools import islice

from firefight.app.session.workers import ctrl_c_held_back, pool_of
from firefight.rules.fight.encounter import Encounter
from firefight.rules.tactics.playout import Totals, play_many

MOST_JOBS = 60
_COMBATANTS_IN_A_BATCH = 96
"""Combatants summed over a batch's fights: enough to be worth sending, and few enough for quick first figures."""
_BATCHES_AHEAD = 3
"""Batches queued for each worker. No more are ever held, so memory stays flat."""


def cores() -> int:
    return min(MOST_JOBS, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)


def played_out(
    encounter: Encounter, seed: int, numbers: range, jobs: int, *, stopped: Callable[[], bool] | None = None
) -> Iterator[Totals]:
    """The totals as they grow. What can be `stopped` runs beside a screen, and gives way to it."""
    size = max(1, _COMBATANTS_IN_A_BATCH // len(encounter.combatants))
    batches = (numbers[start : start + size] for start in range(0, len(numbers), size))
    totals, running = Totals.none(), deque[Future[Totals]]()
    with pool_of(jobs, gently=bool(stopped)) as pool:
        while True:
            with ctrl_c_held_back():
                for batch in islice(batches, jobs * _BATCHES_AHEAD - len(running)):
                    running.append(pool.submit(play_many, encounter, seed, batch))
            if not running or (stopped and stopped()):
                return
            if wait([running[0]], 0.05).done:
                totals = totals.plus(running.popleft().result())
                yield totals
