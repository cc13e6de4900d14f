"""Counts over many fights. They are whole numbers, so the order of adding changes nothing."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import asdict

from knockback._lab.simulation.fight_loop import FightEnd


class Tally(Struct):
    """How often each value came up in one variant. The `gains` are on the first, fight by fight."""

    winners: Counter[int | None] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    dice: Counter[int] = field(default_factory=Counter)
    throws: Counter[int] = field(default_factory=Counter)
    actions_lost: Counter[int] = field(default_factory=Counter)
    round_gains: Counter[int] = field(default_factory=Counter)
    upsets: Counter[tuple[int | None, int | None]] = field(default_factory=Counter)
    first_of_length: dict[int, int] = {}  # a fight's number, by its rounds

    def count(self, number: int, ending: FightEnd, in_first_variant: FightEnd) -> None:
        self.winners[ending.winner] += 1
        self.rounds[ending.rounds] += 1
        self.dice[ending.dice] += 1
        self.throws[ending.throws] += 1
        self.actions_lost[ending.actions_lost] += 1
        self.round_gains[ending.rounds - in_first_variant.rounds] += 1
        self.upsets[in_first_variant.winner, ending.winner] += 1
        self.first_of_length.setdefault(ending.rounds, number)

    def plus(self, later: "Tally") -> "Tally":
        counts = {
            name: each + getattr(later, name)
            for name, each in asdict(self).items()
            if isinstance(each, Counter)
        }
        return Tally(**counts, first_of_length=later.first_of_length | self.first_of_length)


def added(so_far: Sequence[Tally], later: Sequence[Tally]) -> list[Tally]:
    return [tally.plus(more) for tally, more in zip(so_far, later, strict=True)]
