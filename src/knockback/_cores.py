"""Playing a simulation on several cores. Only hosts start processes, and they do it here."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing

from knockback._lab.simulation.experiment import Experiment
from knockback._lab.simulation.running import BatchPlayer, Simulation
from knockback._lab.simulation.tally import Tally

_BATCHES_A_PROCESS = 4  # for fewer, starting it would cost more than it saves
_LOW_PRIORITY = 10

_player: BatchPlayer


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(simulation: Simulation, cores: int = 1, aside: bool = False) -> Generator[int, None, None]:
    """Yields the number of fights in each batch. Close it to stop.

    `aside` keeps all the work out of this process, which has a table to serve.
    """
    processes = max(1, min(cores, simulation.batch_count // _BATCHES_A_PROCESS))
    if processes == 1 and not aside:
        yield from simulation.steps()
        return
    with closing(_elsewhere(simulation.experiment, simulation.batches(), processes)) as results:
        yield from map(simulation.count, results)


def _elsewhere(
    experiment: Experiment, batches: Iterable[range], processes: int
) -> Generator[list[Tally], None, None]:
    # Spawned, because a fork would copy the locks that a server's threads hold.
    pool = ProcessPoolExecutor(
        processes, multiprocessing.get_context("spawn"), _settle_in, (experiment,)
    )
    # Only a few are handed out ahead: the pool would hold the rest, and finish them at exit.
    ahead: deque[Future[list[Tally]]] = deque()
    try:
        for batch in batches:
            ahead.append(pool.submit(_play, batch))
            if len(ahead) > 2 * processes:
                yield ahead.popleft().result()
        yield from (each.result() for each in ahead)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _settle_in(experiment: Experiment) -> None:
    global _player
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    if hasattr(os, "nice"):
        os.nice(_LOW_PRIORITY)
    gc.set_threshold(50_000)  # each collection walks all that has been remembered
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _player = BatchPlayer(experiment)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(numbers: range) -> list[Tally]:
    return _player.play(numbers)
