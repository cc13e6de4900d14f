"""Exact chances, from the weights of the ways in which a hit can end."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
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


class Ending(Struct, frozen=True, gc=False, cache_hash=True):
    """How a hit ends, as far as odds tell. `tally` is the game's own count of harm.

    `figures` names those of the summary that hold, such as "thrown".
    """

    hit: bool
    travelled_ft: float
    conditions: tuple[str, ...]
    tally: int
    figures: tuple[str, ...] = ()


class Odds:
    """The exact chances of one hit.

    Made from whole-number weights, and reduced to fractions only when they are read.
    """

    status: Literal["odds"] = "odds"

    def __init__(
        self, ends: list[tuple[dict[str, Any], int]], sums: Mapping[str, int | Fraction]
    ) -> None:
        self._ends = sorted(ends, key=itemgetter(1), reverse=True)
        self._sums = sums
        self._total = sum(map(itemgetter(1), ends))

    @property
    def summary(self) -> dict[str, Fraction]:
        """Chances and means after the whole hit, by the names of the contract."""
        return {name: Fraction(value, self._total) for name, value in self._sums.items()}

    @property
    def outcomes(self) -> list[dict[str, Any]]:
        """Each distinct end, likeliest first, with its chance `p`."""
        return [{"p": Fraction(weight, self._total), **end} for end, weight in self._ends]

    def to_dict(self) -> dict[str, Any]:
        """The answer as plain JSON data, with fractions as strings."""
        total = self._total
        return {
            "status": self.status,
            "summary": {name: _ratio(value, total) for name, value in self._sums.items()},
            "outcomes": [{"p": _ratio(weight, total), **end} for end, weight in self._ends],
        }


def _ratio(part: int | Fraction, whole: int) -> str:
    """`str(Fraction(part, whole))`, at a fifth of the cost."""
    if not part:
        return "0"
    top, bottom = part.numerator, part.denominator * whole
    common = gcd(top, bottom)
    return str(top // common) if bottom == common else f"{top // common}/{bottom // common}"


def exact_feet(feet: float) -> int | Fraction:
    """A distance as the decimal that it is written as: 11.878, not its binary neighbour."""
    feet = plain_number(feet)
    return feet if isinstance(feet, int) else Fraction(repr(feet))


def odds_over(endings: Mapping[Ending, int], figures: Iterable[str], tally: str) -> Odds:
    """A figure of the summary is a shared one, the name of a condition, or the tally's mean."""
    sums: dict[str, Any] = dict.fromkeys(figures, 0)
    outcomes: dict[tuple[bool, float, tuple[str, ...], int], int] = {}
    distances: dict[float, int] = {}
    for end, weight in endings.items():
        key = end.hit, end.travelled_ft, end.conditions, end.tally
        outcomes[key] = outcomes.get(key, 0) + weight
        for figure in end.figures:
            sums[figure] += weight
    listed, mean = [], f"mean_{tally}"
    for (hit, feet, conditions, count), weight in outcomes.items():
        outcome = {
            "hit": hit,
            "travelled_ft": feet,
            "posture": posture_of(conditions),
            "conditions": list(conditions),
            tally: count,
        }
        listed.append((outcome, weight))
        distances[feet] = distances.get(feet, 0) + weight
        sums["hit"] += weight * hit
        sums[mean] += weight * count
        for condition in conditions:
            if condition in sums:
                sums[condition] += weight
    for feet, weight in distances.items():
        sums["moved"] += weight * (feet > 0)
        sums["mean_travelled_ft"] += weight * exact_feet(feet)
    return Odds(listed, sums)
