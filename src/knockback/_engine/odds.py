"""Exact chances, from the weights of the ways in which a hit can end."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import gcd
from operator import itemgetter
from typing import Any, Literal

from msgspec import Struct

from knockback._engine.answers import posture_of
from knockback._text.units import plain_number

SHARED_SUMMARY = {
    "hit": "Hit",
    "moved": "Moved",
    "thrown": "Thrown",
    "struck": "Hits obstacle",
    "fell": "Falls",
    "prone": "Prone",
    "mean_travelled_ft": "Mean distance",
}
"""The figures of the odds' summary that every game has, with their labels."""


class _Outcome(Struct, frozen=True, gc=False, cache_hash=True):
    hit: bool
    travelled_ft: float
    posture: str
    conditions: tuple[str, ...]
    tally: int


class Ending(Struct, frozen=True, gc=False):
    """How a hit ends, as far as odds tell. `tally` is the game's own count of harm.

    `figures` names those of the summary that hold, such as "thrown".
    """

    hit: bool
    travelled_ft: float
    conditions: tuple[str, ...]
    tally: int
    figures: tuple[str, ...] = ()


def _summed_up(
    ending_of: Callable[[Any], Ending], state: Hashable
) -> tuple[_Outcome, tuple[str, ...], int | Fraction]:
    """Its outcome, the figures and conditions that hold in it, and its exact distance."""
    ending = ending_of(state)
    feet, conditions = plain_number(ending.travelled_ft), ending.conditions
    holding = {*ending.figures, *conditions, *["hit"] * ending.hit, *["moved"] * (feet > 0)}
    outcome = _Outcome(ending.hit, feet, posture_of(conditions), conditions, ending.tally)
    return outcome, tuple(holding), exact_feet(feet)


_recalled = lru_cache(maxsize=4096)(_summed_up)  # most hits end in the same few ways


class Odds:
    """The exact chances of one hit.

    Made from whole-number weights, and reduced to fractions only when they are read.
    """

    status: Literal["odds"] = "odds"

    def __init__(
        self, outcomes: Mapping[_Outcome, int], sums: Mapping[str, int | Fraction], tally: str
    ) -> None:
        self._outcomes, self._sums, self._tally = outcomes, sums, tally
        self._total = sum(outcomes.values())

    @property
    def summary(self) -> dict[str, Fraction]:
        """Chances and means after the whole hit, by the names of the contract."""
        return {name: Fraction(value, self._total) for name, value in self._sums.items()}

    @property
    def outcomes(self) -> list[dict[str, Any]]:
        """Each distinct end, likeliest first, with its chance `p`."""
        return self._listed(Fraction)

    def to_dict(self) -> dict[str, Any]:
        """The answer as plain JSON data, with fractions as strings."""
        total = self._total
        summary = {name: _ratio(part, total) if part else "0" for name, part in self._sums.items()}
        return {"status": self.status, "summary": summary, "outcomes": self._listed(_ratio)}

    def _listed(self, chance: Callable[[int, int], object]) -> list[dict[str, Any]]:
        total, tally = self._total, self._tally
        likeliest_first = sorted(self._outcomes.items(), key=itemgetter(1), reverse=True)
        return [
            {
                "p": chance(weight, total),
                "hit": end.hit,
                "travelled_ft": end.travelled_ft,
                "posture": end.posture,
                "conditions": [*end.conditions],
                tally: end.tally,
            }
            for end, weight in likeliest_first
        ]


@lru_cache(maxsize=4096)
def _ratio(part: int | Fraction, whole: int) -> str:
    """`str(Fraction(part, whole))`, at a fifth of the cost."""
    if not isinstance(part, int):
        return str(part / whole)
    common = gcd(part, whole)
    return f"{part // common}" if whole == common else f"{part // common}/{whole // common}"


def exact_feet(feet: float) -> int | Fraction:
    """A distance as the decimal that it is written as: 11.878, not its binary neighbour."""
    feet = plain_number(feet)
    return feet if isinstance(feet, int) else Fraction(repr(feet))


def odds_over(
    weights: Mapping[Any, int],
    ending_of: Callable[[Any], Ending],
    figures: Iterable[str],
    tally: str,
) -> Odds:
    """A figure of the summary is a shared one, the name of a condition, or the tally's mean."""
    sums: dict[str, Any] = dict.fromkeys(figures, 0)
    outcomes: dict[_Outcome, int] = {}
    all_feet: int | Fraction = 0
    all_counts = 0
    summed_up = _recalled if isinstance(ending_of, Struct) else _summed_up
    for state, weight in weights.items():
        outcome, holding, feet = summed_up(ending_of, state)
        outcomes[outcome] = outcomes.get(outcome, 0) + weight
        all_feet += weight * feet
        all_counts += weight * outcome.tally
        for figure in holding:
            if figure in sums:
                sums[figure] += weight
    sums["mean_travelled_ft"], sums[f"mean_{tally}"] = all_feet, all_counts
    return Odds(outcomes, sums, tally)
