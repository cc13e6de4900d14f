"""Distances and chances as people say them. The rules themselves work in feet."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from knockback._errors import KnockbackError
from knockback._text.names import quoted

Units = Literal["ft", "m"]

FEET_PER_MILE = 5280
METRES_PER_FOOT = 0.3048

_FEET_IN = {
    **dict.fromkeys(("ft", "foot", "feet", "'"), 1.0),
    **dict.fromkeys(("in", "inch", "inches", '"'), 1 / 12),
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters"), 1 / METRES_PER_FOOT),
    **dict.fromkeys(("mi", "mile", "miles"), float(FEET_PER_MILE)),
    "cm": 0.01 / METRES_PER_FOOT,
    "km": 1000 / METRES_PER_FOOT,
}
_LENGTH = re.compile(r"\+?(\d{1,15}(?:\.\d*)?|\.\d+)\s*([a-z'\"]*)")


@lru_cache(maxsize=1024)
def spoken_distance(feet: float, units: Units = "ft") -> str:
    """`45 ft`, `2 miles`, `13.7 m`."""
    if units == "m":
        metres = in_units(feet, units)
        return f"{_amount(metres)} m" if metres < 1000 else f"{_amount(metres / 1000)} km"
    if feet < FEET_PER_MILE / 2:
        return f"{_amount(feet)} ft"
    miles = _amount(feet / FEET_PER_MILE)
    return {"0.5": "half a mile", "1": "1 mile"}.get(miles, f"{miles} miles")


def in_units(feet: float, units: Units) -> float:
    return feet * METRES_PER_FOOT if units == "m" else feet


def _amount(number: float) -> str:
    if number >= 1e12:
        return f"{number:.1e}".replace("e+", " x 10^")
    if number >= 1e6:
        return f"{_amount(number / 1e6)} million"
    return f"{number:,.0f}" if number >= 100 else f"{number:.1f}".removesuffix(".0")


def read_length(text: str, unit: Literal["ft", "in"]) -> float:
    """A typed length such as `20`, `6m` or `12in`, in `unit`, which a bare number is in too."""
    match = _LENGTH.fullmatch(text.strip().lower())
    if not match or (match[2] or unit) not in _FEET_IN:
        raise KnockbackError(f"{quoted(text)} is not a length. Write one like 20, 12in or 6m.")
    return round(float(match[1]) * _FEET_IN[match[2] or unit] / _FEET_IN[unit], 3)


def percent(chance: Fraction) -> str:
    """A whole percentage that never shows the possible as 0% or the uncertain as 100%."""
    share, whole = 100 * chance.numerator, chance.denominator  # whole numbers are far quicker
    if 0 < share < whole:
        return "<1%"
    return ">99%" if 99 * whole < share < 100 * whole else f"{(2 * share + whole) // (2 * whole)}%"


def plain_number(number: float) -> float:
    """45 for 45.0, and 0 for -0.0, so that JSON reads the way people write it."""
    return int(number) if number == int(number) else number


def counted(count: int, noun: str) -> str:
    """`1 rank`, `4 ranks`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
