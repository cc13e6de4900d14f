"""Handing a simulation's batches to a second worker, one at a time, so that play goes on.

Both workers belong to one window and run one release, which is why pickles may pass between them.
"""

import pickle
from collections.abc import Iterator
from functools import lru_cache

from knockback._errors import KnockbackError
from knockback._lab.simulation.running import BatchPlayer
from knockback._services.simulations import SimulationRun


class Simulating:
    """The table's side."""

    def __init__(self) -> None:
        self._newest: tuple[SimulationRun, bytes, Iterator[range]] | None = None
        self._awaited: SimulationRun | None = None

    def begin(self, run: SimulationRun) -> None:
        self._newest = run, pickle.dumps(run.simulation.experiment), run.simulation.batches()

    def next_batch(self) -> bytes | None:
        """What `play` is to be given, unless it is busy or there is nothing left to play."""
        if self._awaited or not self._newest:
            return None
        run, experiment, batches = self._newest
        if not run.is_running or (numbers := next(batches, None)) is None:
            run.is_running, self._newest = False, None
            return None
        self._awaited = run
        return pickle.dumps((experiment, numbers))

    def count(self, played: bytes) -> None:
        """What `play` returned."""
        outcome = pickle.loads(played)
        if isinstance(outcome, str):
            self.give_up(outcome)
        elif self._awaited and self._awaited.is_running:
            self._awaited.simulation.count(outcome)
        self._awaited = None

    def give_up(self, problem: str) -> None:
        if self._awaited:
            self._awaited.problem, self._awaited.is_running = problem, False
        self._awaited = None


def play(batch: bytes) -> bytes:
    """The second worker's side: the tallies, or the words of a refusal."""
    experiment, numbers = pickle.loads(batch)
    try:
        return pickle.dumps(_player_of(experiment).play(numbers))
    except KnockbackError as error:
        return pickle.dumps(error.message)


@lru_cache(maxsize=1)
def _player_of(experiment: bytes) -> BatchPlayer:
    return BatchPlayer(pickle.loads(experiment))
