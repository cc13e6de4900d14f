"""Playing a simulation on several cores. Only hosts start processes, and they do it here."""

import gc
import multiprocessing
import os
import signal
import threading
import traceback
from collections import deque
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle
from multiprocessing.connection import Connection

from knockback._errors import KnockbackError
from knockback._lab.simulation.report import ROUGH_BELOW
from knockback._lab.simulation.running import BatchPlayer, Simulation
from knockback._lab.simulation.tally import Tally

_BATCHES_A_PROCESS = 4  # for fewer, starting it would cost more than it saves
_BATCHES_AHEAD = 16
_LOW_PRIORITY = 10
_OBJECTS_A_COLLECTION, _COLLECTIONS_A_FULL_ONE = 50_000, 100
_HEARTBEAT_S = 0.1


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(simulation: Simulation, cores: int = 1, aside: bool = False) -> Generator[int, None, None]:
    """Yields the number of fights in each batch, and 0 while it waits. Closing it stops all work.

    `aside` keeps all the work out of this process, which has a table to serve.
    """
    processes = max(1, min(cores, simulation.full_batches // _BATCHES_A_PROCESS))
    if processes == 1 and not aside:
        with _seldom_collecting():
            yield from simulation.steps()
        return
    # No pool: one cannot be stopped in mid-batch, and Windows allows it only 61 processes.
    with ExitStack() as workers:
        pipes = [workers.enter_context(_worker()) for _ in range(processes)]
        try:
            yield from _dealt_out(simulation, pipes)
        except (EOFError, OSError):
            raise KnockbackError("The simulation was cut short. Start it again.") from None


def _dealt_out(simulation: Simulation, pipes: list[Connection]) -> Iterator[int]:
    """Batches are counted in their order, so that what is known is always the first so many."""
    awaited = deque[Connection]()
    for pipe in pipes:
        pipe.send(simulation.experiment)
    for pipe, batch in zip(cycle(pipes), simulation.batches()):
        pipe.send(batch)
        awaited.append(pipe)
        if len(awaited) == _BATCHES_AHEAD * len(pipes):
            yield from _counted(simulation, awaited.popleft())
    for pipe in awaited:
        yield from _counted(simulation, pipe)


def _counted(simulation: Simulation, pipe: Connection) -> Iterator[int]:
    while not pipe.poll(_HEARTBEAT_S):
        yield 0
    played: list[Tally] | Exception = pipe.recv()
    if isinstance(played, Exception):
        raise played
    yield simulation.count(played)


@contextmanager
def _worker() -> Iterator[Connection]:
    # Spawned, because a fork would copy the locks that a server's threads hold.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=[theirs], daemon=True)
    with theirs, _deaf_to_ctrl_c():
        process.start()
    try:
        yield ours
    finally:
        process.kill()
        process.join()
        ours.close()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A child inherits this, and so prints no traceback if Ctrl-C comes while it is starting."""
    with ExitStack() as restoring:
        if threading.current_thread() is threading.main_thread():
            before = signal.signal(signal.SIGINT, signal.SIG_IGN)
            restoring.callback(signal.signal, signal.SIGINT, before)
        yield


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Each full collection of garbage walks all that has been remembered."""
    before = gc.get_threshold()
    gc.set_threshold(_OBJECTS_A_COLLECTION, _COLLECTIONS_A_FULL_ONE)
    try:
        yield
    finally:
        gc.set_threshold(*before)


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    with _seldom_collecting(), suppress(EOFError, ConnectionError):
        player = BatchPlayer(pipe.recv())
        while (numbers := pipe.recv()).start < ROUGH_BELOW:
            pipe.send(_played(player, numbers))
        if hasattr(os, "nice"):  # with a rough answer given, the rest can wait for the table
            os.nice(_LOW_PRIORITY)
        while True:
            pipe.send(_played(player, numbers))
            numbers = pipe.recv()


def _played(player: BatchPlayer, numbers: range) -> list[Tally] | Exception:
    try:
        return player.play(numbers)
    except KnockbackError as error:
        return error
    except Exception:
        return RuntimeError(traceback.format_exc())


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
