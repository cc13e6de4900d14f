"""Counts over many fights. They are whole numbers, so the order of adding changes nothing."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import asdict

from knockback._lab.simulation.fight_loop import FightEnd
from knockback._lab.simulation.stalemates import DrawReason

Outcome = int | DrawReason


class Tally(Struct):
    """How often each value came up in one variant. A draw counts only among the outcomes.

    The `round_gains` and `upsets` are against the first variant, fight by fight.
    """

    outcomes: Counter[Outcome] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    dice: Counter[int] = field(default_factory=Counter)
    throws: Counter[int] = field(default_factory=Counter)
    actions_lost: Counter[int] = field(default_factory=Counter)
    round_gains: Counter[int] = field(default_factory=Counter)
    upsets: Counter[tuple[Outcome, Outcome]] = field(default_factory=Counter)
    first_of: dict[int | DrawReason, int] = {}  # a fight's number, by its rounds or why it is drawn

    def count(self, number: int, ending: FightEnd, in_first_variant: FightEnd) -> None:
        self.outcomes[ending.outcome] += 1
        self.upsets[in_first_variant.outcome, ending.outcome] += 1
        if isinstance(ending.outcome, str):
            self.first_of.setdefault(ending.outcome, number)
            return
        self.rounds[ending.rounds] += 1
        self.dice[ending.dice] += 1
        self.throws[ending.throws] += 1
        self.actions_lost[ending.actions_lost] += 1
        self.first_of.setdefault(ending.rounds, number)
        if isinstance(in_first_variant.outcome, int):
            self.round_gains[ending.rounds - in_first_variant.rounds] += 1

    def draws(self) -> dict[DrawReason, int]:
        """The commonest first."""
        draws = [(-times, why) for why, times in self.outcomes.items() if isinstance(why, str)]
        return {why: -times for times, why in sorted(draws)}

    def plus(self, later: "Tally") -> "Tally":
        counts = {
            name: each + getattr(later, name)
            for name, each in asdict(self).items()
            if isinstance(each, Counter)
        }
        return Tally(**counts, first_of=later.first_of | self.first_of)


def added(so_far: Sequence[Tally], later: Sequence[Tally]) -> list[Tally]:
    return [tally.plus(more) for tally, more in zip(so_far, later, strict=True)]
