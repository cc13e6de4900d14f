"""M40: the measurement tables, and the rounding that the rules share."""

from bisect import bisect_left

from knockback._errors import KnockbackError
from knockback._games.mm3.mass_text import has_unit, read_weight
from knockback._text.names import quoted
from knockback._text.units import FEET_PER_MILE

# fmt: off
_LOWEST_DISTANCE_RANK = -1
_FEET = (15, 30, 60, 120, 250, 500, 900, 1_800, FEET_PER_MILE // 2, *(
    FEET_PER_MILE * miles for miles in (
        1, 2, 4, 8, 16, 30, 60, 120, 250, 500, 1_000, 2_000, 4_000, 8_000, 16_000, 32_000,
        64_000, 125_000, 250_000, 500_000, 1_000_000, 2_000_000, 4_000_000,
    )
))

_LOWEST_MASS_RANK = -5
_TONS = (
    3, 6, 12, 25, 50, 100, 200, 400, 800, 1_600, 3_200, 6_000, 12_000, 25_000, 50_000, 100_000,
    200_000, 400_000, 800_000, 1_600_000, 3_200_000, 6_400_000, 12_500_000, 25_000_000,
)
_POUNDS = (1.5, 3, 6, 12, 25, 50, 100, 200, 400, 800, 1_600, 3_200, *(2_000 * n for n in _TONS))
_KILOGRAMS = (
    0.75, 1.5, 3, 6, 12, 24, 50, 100, 200, 400, 800, 1_600, 3_200, *(1_000 * n for n in _TONS[1:]),
)

# fmt: on

HIGHEST_MASS_RANK = _LOWEST_MASS_RANK + len(_POUNDS) - 1


def half(rank: int) -> int:
    """Half, rounded up, and never less than 1."""
    return max(1, (rank + 1) // 2)


def distance_of_rank(rank: int) -> int:
    """Feet for a distance rank of -1 or more. Past the table, each rank doubles."""
    index = rank - _LOWEST_DISTANCE_RANK
    return _FEET[index] if index < len(_FEET) else _FEET[-1] << (index + 1 - len(_FEET))


def rank_of_distance(feet: float) -> int:
    """Between two entries, the higher. It stops at the table's ends."""
    return _LOWEST_DISTANCE_RANK + bisect_left(_FEET, feet)


def mass_of_weight(weight: str) -> int:
    """The Mass rank of a weight such as `350lb` or `90 kg`. Between two ranks, the higher."""
    amount, is_metric = read_weight(weight)
    table = _KILOGRAMS if is_metric else _POUNDS
    if not 0 < amount <= table[-1]:
        raise KnockbackError(f"{quoted(weight)} is off the mass table. Give a Mass rank instead.")
    return _LOWEST_MASS_RANK + bisect_left(table, amount)


def mass_if_weight(text: str) -> int | None:
    """The Mass rank of a text that has a unit, and None for a bare number."""
    return mass_of_weight(text) if has_unit(text) else None
