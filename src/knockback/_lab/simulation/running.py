"""Playing an experiment's fights in batches. Its host says when, and where."""

from collections.abc import Iterator
from itertools import permutations

from knockback._errors import KnockbackError
from knockback._fight import action_types
from knockback._fight.state import FightState
from knockback._lab.simulation.choose_attack import Judge
from knockback._lab.simulation.experiment import LOOKING_ON, Design, Experiment, experiment_of
from knockback._lab.simulation.fight_loop import FightLoop
from knockback._lab.simulation.report import Notable, Report, number_of, report_of
from knockback._lab.simulation.routes import RouteFinder
from knockback._lab.simulation.tally import Tally, added

_WORK_A_BATCH = 2000  # variants times combatants squared: a fraction of a second


class BatchPlayer:
    """All that one process keeps from fight to fight."""

    def __init__(self, experiment: Experiment) -> None:
        routes = RouteFinder(experiment.fight)
        self.loops = [FightLoop(experiment, start, routes) for start in experiment.starts.values()]

    def play(self, numbers: range) -> list[Tally]:
        tallies = [Tally() for _ in self.loops]
        played = [[*map(loop.fight, numbers)] for loop in self.loops]
        for tally, endings in zip(tallies, played, strict=True):
            for each in zip(numbers, endings, played[0], strict=True):
                tally.count(*each)
        return tallies


class Simulation:
    """An experiment, and what is known of it so far."""

    def __init__(self, fight: FightState, design: Design) -> None:
        self.experiment = experiment_of(fight, design)
        _check_anyone_can_be_hurt(self.experiment)
        self._tallies = [Tally() for _ in self.experiment.starts]
        work = len(self.experiment.starts) * len(self.experiment.side_of) ** 2
        self._batch_size = max(1, _WORK_A_BATCH // work)
        self.full_batches = self.experiment.fights // self._batch_size

    def batches(self) -> Iterator[range]:
        """The fights' numbers, for a `BatchPlayer` here or anywhere else.

        The first are small, so that a rough answer comes at once.
        """
        numbers, at = range(self.experiment.fights), 0
        while batch := numbers[at : at + min(self._batch_size, 1 + at // 2)]:
            yield batch
            at = batch.stop

    def count(self, tallies: list[Tally]) -> int:
        """Take in one batch. Returns its number of fights."""
        # Replaced whole, so that Ctrl-C or a host's thread never finds half a batch.
        self._tallies = added(self._tallies, tallies)
        return tallies[0].outcomes.total()

    def steps(self) -> Iterator[int]:
        """Each step plays one batch here."""
        return map(self.count, map(BatchPlayer(self.experiment).play, self.batches()))

    def report(self) -> Report | None:
        tallies = self._tallies
        return report_of(self.experiment, tallies) if tallies[0].outcomes else None

    def script(self, variant: int, which: Notable) -> tuple[FightState, list[action_types.Action]]:
        """Where one of the fights starts, and every action of it."""
        experiment = self.experiment
        if not 0 <= variant < len(experiment.starts):
            raise KnockbackError(
                f"The variants go from 0 to {len(experiment.starts) - 1}.", "variant"
            )
        if not self._tallies[0].outcomes:
            raise KnockbackError("No fight has been played yet. Wait for the first.")
        start, script = list(experiment.starts.values())[variant], list[action_types.Action]()
        FightLoop(experiment, start, RouteFinder(start)).fight(
            number_of(self._tallies[variant], which), script
        )
        return start, script


def _check_anyone_can_be_hurt(experiment: Experiment) -> None:
    fight, side_of = experiment.fight, experiment.side_of
    able = [who for who, sheet in fight.combatants.items() if not fight.rules.is_beaten(sheet)]
    if not any(
        judge.can_hurt(who, fight.combatants[foe])
        for judge in (Judge(experiment, start) for start in experiment.starts.values())
        for who, foe in permutations(able, 2)
        if LOOKING_ON != side_of[who] != side_of[foe] != LOOKING_ON
    ):
        raise KnockbackError(
            "The sides cannot hurt each other, so every fight would be a draw. "
            "Check their attacks and trades, and what they have to resist them or to lose."
        )
