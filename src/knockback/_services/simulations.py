"""Simulating a saved fight while the table plays on, and saving one of its fights."""

import os
import threading
from contextlib import closing
from functools import partial
from itertools import count

from msgspec.structs import replace

from knockback._errors import KnockbackError, NotFoundError
from knockback._lab.simulation.experiment import Design
from knockback._lab.simulation.replay import lay_out
from knockback._lab.simulation.report import Notable
from knockback._lab.simulation.running import Simulation
from knockback._store import fights_folder
from knockback._store.fights_folder import open_fight

_RUNS_KEPT = 4


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def save(simulation: Simulation, variant: int, which: Notable, name: str) -> str:
    """It opens at its start, and each redo plays one step. Returns the name as it is kept."""
    start, script = simulation.script(variant, which)
    picture = None
    if start.board.picture:
        with open_fight(start.name) as file:
            picture = file.picture(start.board.picture.id)
    fights_folder.create(
        replace(start, name=name.strip()), picture, partial(lay_out, script=script)
    )
    return name.strip()


class SimulationRun:
    """A simulation that goes on in other processes."""

    def __init__(self, number: int, simulation: Simulation) -> None:
        self.number, self.simulation = number, simulation
        self.problem: str | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._follow, daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        """What is known by then stays."""
        self._stopping.set()

    def _follow(self) -> None:
        try:
            with closing(self.simulation.run(usable_cores(), aside=True)) as batches:
                for _ in batches:
                    if self._stopping.is_set():
                        break
        except KnockbackError as error:
            self.problem = error.message
        except RuntimeError:  # a worker was killed, or the server is closing
            self.problem = "The simulation was cut short. Start it again."


class Runs:
    """The last few. Only the newest runs on, so that they never pile up."""

    def __init__(self) -> None:
        self._runs: list[SimulationRun] = []
        self._numbers, self._starting = count(1), threading.Lock()

    def start(self, name: str, design: Design) -> SimulationRun:
        with open_fight(name) as file:
            fight = file.fight()
        simulation = Simulation(fight, design)
        with self._starting:
            for earlier in self._runs:
                earlier.stop()
            run = SimulationRun(next(self._numbers), simulation)
            self._runs = [*self._runs, run][-_RUNS_KEPT:]
        return run

    def numbered(self, number: str) -> SimulationRun:
        for run in self._runs:
            if str(run.number) == number:
                return run
        raise NotFoundError("That simulation is no longer kept. Start it again.")
