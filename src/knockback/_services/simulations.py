"""Simulating a saved fight while the table plays on, and saving one of its fights."""

from collections import deque
from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.drivers.play import fresh_seed
from knockback._errors import NotFoundError
from knockback._lab.simulation.experiment import Design
from knockback._lab.simulation.replay import lay_out
from knockback._lab.simulation.report import Notable
from knockback._lab.simulation.running import Simulation
from knockback._services.fights import fight_named
from knockback._services.portraits import portraits_of
from knockback._store import fights_folder
from knockback._store.fights_folder import open_fight
from knockback._store.store import Store

_RUNS_KEPT = 4


def save(store: Store, simulation: Simulation, variant: int, which: Notable, name: str) -> str:
    """It opens at its start, and each redo plays one step. Returns the name as it is kept."""
    start, script = simulation.script(variant, which)
    pictures = portraits_of(store, start.combatants.values())
    if start.board.picture:
        with open_fight(store, start.name) as file:
            pictures += filter(None, [file.picture(start.board.picture.id)])
    fights_folder.create(
        store, replace(start, name=name.strip()), pictures, partial(lay_out, script=script)
    )
    return name.strip()


class SimulationRun(Struct):
    """Its host plays it for as long as it `is_running`, and then clears that."""

    number: int
    simulation: Simulation
    is_running: bool = True
    problem: str | None = None


class Runs:
    """The last few. Only the newest runs on, so that they never pile up."""

    def __init__(self, play: Callable[[SimulationRun], None]) -> None:
        """`play` is the host's. It must return at once."""
        self._play = play
        self._runs = deque[SimulationRun](maxlen=_RUNS_KEPT)

    def start(self, store: Store, name: str, design: Design) -> SimulationRun:
        simulation = Simulation(fight_named(store, name), design)
        # Drawn by lot, so that no number from before a restart can name another fight's run.
        self._runs.append(run := SimulationRun(fresh_seed(), simulation))
        for earlier in [*self._runs][:-1]:
            earlier.is_running = False
        self._play(run)
        return run

    def numbered(self, number: str) -> SimulationRun:
        for run in [*self._runs]:
            if str(run.number) == number:
                return run
        raise NotFoundError("That simulation is no longer kept. Start it again.")
