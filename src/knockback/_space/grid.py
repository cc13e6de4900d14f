"""Finding a square for a figure."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import groupby
from math import dist, floor, hypot

from msgspec import Struct

from knockback._space.line import (
    EPSILON_FT,
    Line,
    Point,
    Segment,
    around,
    crosses,
    distance_to_segment,
)
from knockback._space.sweep import body_radius

_STEPS_A_SQUARE = 8
_MOST_STEPS = 4000
_MOST_RINGS = 40


class Figure(Struct, frozen=True, gc=False):
    at: Point
    size_ft: float

    def overlaps(self, other: "Figure") -> bool:
        return dist(self.at, other.at) < body_radius(self.size_ft + other.size_ft) - EPSILON_FT


class Box(Struct, frozen=True):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def corners(self) -> tuple[Point, ...]:
        return (
            (self.left, self.top),
            (self.right, self.top),
            (self.right, self.bottom),
            (self.left, self.bottom),
        )

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom

    def nearest(self, point: Point) -> Point:
        return min(self.right, max(self.left, point[0])), min(self.bottom, max(self.top, point[1]))

    def room_ahead(self, line: Line) -> float:
        """How far a line that starts inside can go before it leaves."""
        (x, y), dx, dy = line.origin, line.dx, line.dy
        across = [((self.right if dx > 0 else self.left) - x) / dx] if dx else []
        down = [((self.bottom if dy > 0 else self.top) - y) / dy] if dy else []
        return max(0, min(across + down))


def snapped(point: Point, size_ft: float, grid_ft: float) -> Point:
    """The centre of a figure in the square that holds `point`; an even width sits on a corner."""
    shift = 0.5 * (max(1, round(size_ft / grid_ft)) % 2)
    column, row = floor(point[0] / grid_ft + 0.5 - shift), floor(point[1] / grid_ft + 0.5 - shift)
    return round((column + shift) * grid_ft, 3), round((row + shift) * grid_ft, 3)


def share_a_square(at: Point, size_ft: float, other: Point, other_ft: float) -> bool:
    apart = (size_ft + other_ft) / 2 - EPSILON_FT
    return abs(at[0] - other[0]) < apart and abs(at[1] - other[1]) < apart


def last_free_square(
    line: Line,
    travelled_ft: float,
    size_ft: float,
    grid_ft: float,
    walls: Sequence[Segment],
    figures: Sequence[Figure],
    suits: Callable[[Point], bool] = lambda centre: True,
) -> Point | None:
    """Back up along a flight to a square that is clear of figures and on this side of all walls.

    None if no square `suits`, not even the one where the flight began.
    """
    radius = body_radius(size_ft)
    near = around(walls, (line.origin, line.point(travelled_ft)), size_ft + grid_ft)
    # A body that was squeezed where it stood needs no more room than that to land.
    for wall in near and around(near, [line.origin], radius):
        if EPSILON_FT < (gap := distance_to_segment(line.origin, wall.start, wall.end)) < radius:
            radius = gap
    points = map(line.point, _backwards(travelled_ft, grid_ft / _STEPS_A_SQUARE))
    for centre, inside in groupby(points, lambda point: snapped(point, size_ft, grid_ft)):
        point = next(inside)
        close = near and around(near, (point, centre), radius)
        if (
            suits(centre)
            and _is_free(Figure(centre, size_ft), radius, close, figures)
            and not any(crosses(point, centre, wall.start, wall.end) for wall in close)
        ):
            return centre
    return line.origin if suits(line.origin) else None


def free_squares(
    figure: Figure, grid_ft: float, walls: Sequence[Segment], figures: Sequence[Figure], box: Box
) -> Iterator[Point]:
    """Free squares inside the box, spreading from where a figure is put down.

    Those on its own side of the walls come first. `figures` may grow between squares.
    """
    x, y = home = snapped(figure.at, figure.size_ft, grid_ft)
    reach_ft = _MOST_RINGS * grid_ft + figure.size_ft
    near = [wall for wall in walls if distance_to_segment(home, wall.start, wall.end) <= reach_ft]
    frontier: list[tuple[int, float, int, int]] = [(0, 0, 0, 0)]
    seen = set()
    while frontier:
        crossings, _, column, row = heappop(frontier)
        if (column, row) in seen:
            continue
        seen.add((column, row))
        centre = x + column * grid_ft, y + row * grid_ft
        close = [
            w
            for w in near
            if distance_to_segment(centre, w.start, w.end) <= grid_ft + figure.size_ft
        ]
        radius = body_radius(figure.size_ft)
        if box.holds(centre) and _is_free(Figure(centre, figure.size_ft), radius, close, figures):
            yield centre
        for i, j in ((column + 1, row), (column, row + 1), (column - 1, row), (column, row - 1)):
            if hypot(i, j) <= _MOST_RINGS and (i, j) not in seen:
                step = x + i * grid_ft, y + j * grid_ft
                blocked = any(crosses(centre, step, wall.start, wall.end) for wall in close)
                heappush(frontier, (crossings + blocked, hypot(i, j), i, j))


def _backwards(travelled_ft: float, step_ft: float) -> Iterator[float]:
    # Starting a hair short makes a flight that ends on a grid line end in the square before it.
    for step in range(_MOST_STEPS):
        if (ahead := travelled_ft - 0.001 - step * step_ft) <= 0:
            return
        yield ahead


def _is_free(
    figure: Figure, radius: float, walls: Iterable[Segment], others: Iterable[Figure]
) -> bool:
    for other in others:
        if share_a_square(figure.at, figure.size_ft, other.at, other.size_ft):
            return False
    least = radius - EPSILON_FT
    return all(distance_to_segment(figure.at, wall.start, wall.end) > least for wall in walls)
