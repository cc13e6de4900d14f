"""Finding a way round walls, square by square."""

from collections.abc import Callable
from functools import lru_cache
from heapq import heappop, heappush
from math import ceil, dist, floor, inf

from msgspec import Struct

from knockback._space.grid import Box, snapped
from knockback._space.ground import CLEARANCE_FT, DROP_FT, height_at
from knockback._space.line import Point, around, crosses, distance_to_segment
from knockback._space.things import Area, Wall

CLIMB_COST = 4
"""The feet of a move that one foot of climbing takes, up or down."""

_PACE_FT = 5
_CELL_FT = 20
_ELBOW_ROOM_FT = 0.25
_MOST_SQUARES = 20_000
_MOST_KEPT = 8192


class Blocker(Struct, frozen=True, gc=False, cache_hash=True):
    start: Point
    end: Point
    bottom_ft: float
    top_ft: float
    door: int | None  # the id of a door, which stops sight but no walker

    def spans(self, low_ft: float, high_ft: float) -> bool:
        return self.bottom_ft < low_ft and high_ft < self.top_ft


def blocker_of(wall: Wall) -> Blocker:
    bottom_ft = -inf if wall.bottom_ft is None else wall.bottom_ft
    top_ft = inf if wall.top_ft is None else wall.top_ft
    return Blocker(
        wall.start, wall.end, bottom_ft, top_ft, wall.id if wall.kind == "door" else None
    )


class Walker(Struct, frozen=True, gc=False):
    size_ft: float
    flies: bool


Step = tuple[Point, float]
"""A place, and what it costs to get there from the one before."""


class Ground:
    """A map's heights and squares, which no fight changes. Squares are cut or joined to a pace."""

    def __init__(self, areas: tuple[Area, ...], grid_ft: float) -> None:
        self.pace_ft = grid_ft / ceil(grid_ft / _PACE_FT) * max(1, floor(_PACE_FT / grid_ft))
        self.heights_ft = {0, *(area.height_ft for area in areas)}
        self.corners = [point for area in areas for point in area.points]
        self.height_at = lru_cache(_MOST_KEPT)(lambda at: height_at(areas, at))
        self.steps = lru_cache(_MOST_KEPT)(self._steps)

    def _steps(self, at: Point, walker: Walker, near: tuple[Blocker, ...]) -> list[Step]:
        pace, here_ft = self.pace_ft, self.height_at(at)
        x, y = snapped(at, walker.size_ft, pace)
        steps, close = [], around(near, [at, (x, y)], pace + _ELBOW_ROOM_FT)
        for across, down in ((i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)):
            to = round(x + across * pace, 3), round(y + down * pace, 3)
            low_ft, high_ft = sorted((here_ft, self.height_at(to)))
            if to != at and not any(
                crosses(at, to, each.start, each.end)
                or distance_to_segment(to, each.start, each.end) < _ELBOW_ROOM_FT
                for each in close
                if each.spans(high_ft + walker.size_ft, high_ft + CLEARANCE_FT)
            ):
                rise_ft = (high_ft - low_ft) * (high_ft - low_ft > DROP_FT and not walker.flies)
                steps.append((to, dist(at, to) + CLIMB_COST * rise_ft))
        return steps


class Floorplan:
    """The ground, with the walls that stand on it now."""

    def __init__(self, ground: Ground, blockers: tuple[Blocker, ...]) -> None:
        self.ground, self.blockers = ground, blockers
        self.doors = [each for each in blockers if each.door]
        self._cells: dict[tuple[float, float], tuple[Blocker, ...]] = {}
        ends = [point for each in blockers for point in (each.start, each.end)]
        self._corners = (
            _bounds([*ends, *ground.corners], 0).corners if ends or ground.corners else ()
        )

    def is_clear(self, a: Point, a_feet_ft: float, b: Point, b_feet_ft: float) -> bool:
        """Whether no wall or closed door stands between two bodies."""
        return not any(
            crosses(a, b, each.start, each.end)
            and each.spans(
                min(a_feet_ft, b_feet_ft) + CLEARANCE_FT, max(a_feet_ft, b_feet_ft) + CLEARANCE_FT
            )
            for each in around(self.blockers, (a, b))
        )

    def path(
        self, start: Point, toward: Point, walker: Walker, arrives: Callable[[Point], bool]
    ) -> list[Step] | None:
        """The shortest way toward a point, up to the first square that `arrives` accepts."""
        box = _bounds([start, toward, *self._corners], 2 * walker.size_ft + 4 * _PACE_FT)
        came: dict[Point, Step] = {}
        costs, frontier = {start: 0.0}, [(0.0, 0.0, start)]
        while frontier and len(costs) < _MOST_SQUARES:
            _, negative_cost, at = heappop(frontier)  # of equals, the farthest along goes first
            if -negative_cost > costs[at]:
                continue
            if at != start and arrives(at):
                return _traced(came, at)
            for to, feet in self.ground.steps(at, walker, self._near(at)):
                if (cost := feet - negative_cost) < costs.get(to, inf) - 1e-9 and box.holds(to):
                    costs[to], came[to] = cost, (at, feet)
                    heappush(frontier, (round(cost + _paces(to, toward), 6), -cost, to))
        return None

    def _near(self, at: Point) -> tuple[Blocker, ...]:
        column, row = cell = at[0] // _CELL_FT, at[1] // _CELL_FT
        if cell not in self._cells:
            corners = [
                (column * _CELL_FT, row * _CELL_FT),
                ((column + 1) * _CELL_FT, (row + 1) * _CELL_FT),
            ]
            near = around(self.blockers, corners, 2 * _PACE_FT)
            if len(self._cells) == _MOST_KEPT:
                self._cells.clear()
            self._cells[cell] = tuple(each for each in near if not each.door)
        return self._cells[cell]


def _paces(a: Point, b: Point) -> float:
    """The length of a walk by straight and diagonal steps."""
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return across + 0.41421356 * down if across > down else down + 0.41421356 * across


def _traced(came: dict[Point, Step], at: Point) -> list[Step]:
    steps = []
    while at in came:
        before, feet = came[at]
        steps.append((at, feet))
        at = before
    return steps[::-1]


def _bounds(points: list[Point], margin: float) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)
