"""Playing an experiment's fights in batches, here or on several cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import closing
from itertools import permutations

from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.state import FightState
from knockback._lab.simulation.choose_attack import OPEN_GROUND, Behind, Judge
from knockback._lab.simulation.experiment import LOOKING_ON, Design, Experiment, experiment_of
from knockback._lab.simulation.fight_loop import FightLoop
from knockback._lab.simulation.report import Notable, Report, number_of, report_of
from knockback._lab.simulation.routes import RouteFinder
from knockback._lab.simulation.tally import Tally, added
from knockback._space.materials import toughness_of
from knockback._space.things import Obstacle, Stretch

_WORK_A_BATCH = 2000  # variants times combatants squared: a fraction of a second
_BATCHES_A_PROCESS = 4  # for fewer, starting it would cost more than it saves
_LOW_PRIORITY = 10


class BatchPlayer:
    """All that one process keeps from fight to fight."""

    def __init__(self, experiment: Experiment) -> None:
        routes = RouteFinder(experiment.fight)
        self.loops = [FightLoop(experiment, start, routes) for start in experiment.starts.values()]

    def play(self, numbers: range) -> list[Tally]:
        tallies = [Tally() for _ in self.loops]
        for number in numbers:
            endings = [ring.fight(number) for ring in self.loops]
            for tally, ending in zip(tallies, endings, strict=True):
                tally.count(number, ending, endings[0])
        return tallies


class Simulation:
    """An experiment, and what is known of it so far."""

    def __init__(self, fight: FightState, design: Design) -> None:
        self.experiment = experiment_of(fight, design)
        _check_anyone_can_be_hurt(self.experiment)
        self._tallies = [Tally() for _ in self.experiment.starts]

    def run(self, cores: int = 1, aside: bool = False) -> Generator[int, None, None]:
        """Yields the number of fights in each batch. Close it to stop.

        `aside` keeps all the work out of this process, which has a table to serve.
        """
        experiment = self.experiment
        size = max(1, _WORK_A_BATCH // (len(experiment.starts) * len(experiment.side_of) ** 2))
        numbers = range(experiment.fights)
        batches = (numbers[at : at + size] for at in numbers[::size])
        processes = max(1, min(cores, len(numbers[::size]) // _BATCHES_A_PROCESS))
        results = (
            _elsewhere(experiment, batches, processes)
            if aside or processes > 1
            else _here(experiment, batches)
        )
        with closing(results):
            for tallies in results:
                # Replaced whole, so that Ctrl-C or another thread never finds half a batch.
                self._tallies = added(self._tallies, tallies)
                yield tallies[0].rounds.total()

    def report(self) -> Report | None:
        tallies = self._tallies
        return report_of(self.experiment, tallies) if tallies[0].rounds else None

    def script(self, variant: int, which: Notable) -> tuple[FightState, list[action_types.Action]]:
        """Where one of the fights starts, and every action of it."""
        experiment = self.experiment
        if not 0 <= variant < len(experiment.starts):
            raise KnockbackError(
                f"The variants go from 0 to {len(experiment.starts) - 1}.", "variant"
            )
        if not self._tallies[0].rounds:
            raise KnockbackError("No fight has been played yet. Wait for the first.")
        start, script = list(experiment.starts.values())[variant], list[action_types.Action]()
        FightLoop(experiment, start, RouteFinder(start)).fight(
            number_of(self._tallies[variant], which), script
        )
        return start, script


def _check_anyone_can_be_hurt(experiment: Experiment) -> None:
    fight, side_of = experiment.fight, experiment.side_of
    able = [who for who, sheet in fight.combatants.items() if not fight.rules.is_out(sheet)]
    if not any(
        judge.can_hurt(who, foe, _worst_behind(fight))
        for judge in (Judge(experiment, start) for start in experiment.starts.values())
        for who, foe in permutations(able, 2)
        if LOOKING_ON != side_of[who] != side_of[foe] != LOOKING_ON
    ):
        raise KnockbackError(
            "The sides cannot hurt each other, so every fight would be a draw. "
            "Check their attacks, and what they have to resist them or to lose."
        )


def _worst_behind(fight: FightState) -> list[Behind]:
    """Open ground, and any hardest wall and longest drop that the map has."""
    behinds = [OPEN_GROUND]
    if walls := fight.closed_walls():
        hardest = max(toughness_of(wall) or 0 for wall in walls)
        behinds.append(Behind((Obstacle(at_ft=0, toughness=hardest),)))
    heights = [0, *(area.height_ft for area in fight.ground())]
    if drop_ft := max(heights) - min(heights):
        behinds.append(Behind(ground=(Stretch(from_ft=1, height_ft=-drop_ft),)))
    return behinds


def _here(experiment: Experiment, batches: Iterable[range]) -> Generator[list[Tally], None, None]:
    yield from map(BatchPlayer(experiment).play, batches)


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


_arena: BatchPlayer


def _settle_in(experiment: Experiment) -> None:
    global _arena
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to answer
    if hasattr(os, "nice"):
        os.nice(_LOW_PRIORITY)
    gc.set_threshold(50_000)  # each collection walks all that has been remembered
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    _arena = BatchPlayer(experiment)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _play(numbers: range) -> list[Tally]:
    return _arena.play(numbers)
