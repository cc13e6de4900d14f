"""Figures with their 95% intervals, from counts of how often each value came up."""

from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from math import ceil, floor, sqrt
from statistics import NormalDist

from msgspec import Struct

_Z = NormalDist().inv_cdf(0.975)


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float


def share(part: int, whole: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    centre = (part + _Z**2 / 2) / (whole + _Z**2)
    spread = _Z / (whole + _Z**2) * sqrt(part * (whole - part) / whole + _Z**2 / 4)
    return Estimate(
        part / whole,
        max(0, min(part / whole, centre - spread)),
        min(1, max(part / whole, centre + spread)),
    )


def mean(counts: Counter[int]) -> Estimate:
    size = counts.total()
    total = sum(value * times for value, times in counts.items())
    squares = sum(value * value * times for value, times in counts.items())
    spread = _Z * sqrt((size * squares - total * total) / max(1, size - 1)) / size
    return Estimate(total / size, total / size - spread, total / size + spread)


def quantile(counts: Counter[int], part: float) -> Estimate:
    """The least value that so large a part do not pass. Its interval is between two ranks."""
    size, values = counts.total(), sorted(counts)
    so_far = list(accumulate(counts[value] for value in values))
    rank, spread = size * part, _Z * sqrt(size * part * (1 - part))
    ranks = ceil(rank), floor(rank - spread), ceil(rank + spread) + 1
    return Estimate(*(values[bisect_left(so_far, min(size, each))] for each in ranks))
