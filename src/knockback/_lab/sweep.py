"""One figure of a hit, over ranges of one or two of its fields."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

import msgspec
from msgspec import Struct

from knockback._contract import read_request
from knockback._engine.drivers.weigh import Budget
from knockback._engine.odds import exact_feet
from knockback._engine.request import BaseRequest
from knockback._errors import KnockbackError
from knockback._games.registry import Game, game_of
from knockback._games.rulings import declared, odds_of
from knockback._text.names import listed, quoted, suggestion
from knockback._text.units import Units

CELL_LIMIT = 10_000
SWEEP_BRANCH_LIMIT = 10_000_000

Cell = Fraction | None


class Axis(Struct, frozen=True):
    """A field, such as ("target", "mass") or ("obstacles", 0, "at_ft"), and its values."""

    path: tuple[str | int, ...]
    label: str
    values: Sequence[Any]

    def caption(self, value: object) -> str:
        if isinstance(value, bool):
            return f"{'with' if value else 'without'} {self.label}"
        words = " and ".join(value) if isinstance(value, list) else value
        return f"{self.label} {'none' if words in (None, '') else words}"


class Figure(Struct, frozen=True):
    name: str
    label: str

    @property
    def is_distance(self) -> bool:
        return self.name in ("distance", "travelled", "mean_travelled_ft")

    @property
    def is_chance(self) -> bool:
        return not (self.is_distance or self.name.startswith("mean_"))


class Series(Struct, frozen=True):
    """The figure along the first axis, for one value of each further axis."""

    captions: tuple[str, ...]
    cells: list[Cell]

    @property
    def label(self) -> str:
        return ", ".join(self.captions)


class Sweep(Struct, frozen=True):
    """`gaps` says why some cells are None: those hits are against the rules."""

    title: str
    figure: Figure
    units: Units
    axis: Axis
    series: list[Series]
    gaps: list[str]


def figure_named(game: Game, name: str) -> Figure:
    labels = {"distance": "Distance", "travelled": "Distance travelled", **game.summary}
    name = name.lower().replace("-", "_")
    if name not in labels:
        raise KnockbackError(f"Unknown figure {quoted(name)}. {suggestion(name, labels)}")
    return Figure(name, labels[name])


def cell_count(axes: Sequence[Axis]) -> int:
    count = prod(len(axis.values) for axis in axes)
    if count > CELL_LIMIT:
        raise KnockbackError(
            f"This sweep has {count:,} cells, and the limit is {CELL_LIMIT:,}. "
            "Use shorter ranges, or a step such as 0..100:5."
        )
    return count


def sweep(
    base: dict[str, Any],
    axes: Sequence[Axis],
    figure: Figure,
    trade_at_cap: bool,
    on_cell: Callable[[], None] = lambda: None,
) -> Sweep:
    count = cell_count(axes)
    refusals: list[KnockbackError] = []

    def cell(values: Sequence[Any], budget: Budget) -> Cell:
        try:
            return _measure(_request(base, axes, values), figure, trade_at_cap, budget)
        except KnockbackError as error:
            if not (error.field or "").startswith("choices."):
                raise
            refusals.append(error)
            return None

    # The corners show a value out of range, or a hit too heavy to repeat, before time is spent.
    rolled_damage = False
    for corner in product(*((axis.values[-1], axis.values[0]) for axis in axes)):
        request, sample = _request(base, axes, corner), Budget()
        if cell(corner, sample) is not None:
            rolled_damage = len(declared(request).throws()) > 1
        if sample.spent * count > SWEEP_BRANCH_LIMIT:
            raise Budget(SWEEP_BRANCH_LIMIT).refusal("fewer cells, obstacles or dice")
    refusals.clear()
    first, *further = axes

    def cells(others: tuple[Any, ...]) -> Iterator[Cell]:
        for value in first.values:
            yield cell((value, *others), Budget())
            on_cell()

    series = [
        Series(tuple(map(Axis.caption, further, others)) or (figure.label,), list(cells(others)))
        for others in product(*(axis.values for axis in further))
    ]
    if len(refusals) == count:
        raise refusals[0]
    title = f"{figure.label} by {listed(axis.label for axis in axes)}"
    title += ", trading all that is allowed" * trade_at_cap
    title += ", at the most damage" * (rolled_damage and figure.name in ("distance", "travelled"))
    gaps = [f"Empty cells are against the rules: {error}" for error in refusals[:1]]
    return Sweep(title, figure, request.units, first, series, gaps)


def _request(base: dict[str, Any], axes: Sequence[Axis], values: Sequence[Any]) -> BaseRequest:
    data = msgspec.to_builtins(base)  # a deep copy
    for axis, value in zip(axes, values, strict=True):
        part = data
        for key in axis.path[:-1]:
            part = part[key]
        part[axis.path[-1]] = value
    return read_request(data)


def _measure(request: BaseRequest, figure: Figure, trade_at_cap: bool, budget: Budget) -> Fraction:
    game = game_of(request)
    if trade_at_cap and getattr(request.choices, "knockback", None) is not False:
        request = game.trades(request)[-1].request
    if figure.name in game.summary:
        return odds_of(request, budget).summary[figure.name]
    longest = declared(request).throws()[-1]
    feet = longest.distance_ft if figure.name == "distance" else longest.travelled_ft
    return Fraction(exact_feet(feet))
