"""Finding a way round walls, square by square."""

from collections.abc import Callable
from functools import lru_cache
from heapq import heappop, heappush
from itertools import accumulate, pairwise
from math import ceil, dist, floor, inf

from msgspec import Struct

from knockback._memo import MOST_KEPT, Memo
from knockback._space.grid import Box, snapped
from knockback._space.ground import CLEARANCE_FT, DROP_FT, along, under
from knockback._space.line import Line, Point, around, crosses, distance_to_segment, separates
from knockback._space.things import Area, Wall

CLIMB_COST = 4
"""The feet of a move that one foot of climbing takes, up or down."""

MOST_SQUARES = 20_000
"""A search that has seen so many takes it that there is no way."""

_PACE_FT = 5
_CELL_FT = 20
_ELBOW_ROOM_FT = 0.25
_LEAN_FT = 5
_TIE_BREAK = 1e6  # ways that differ by less than a millionth of a foot are as long
_ROOM_SQUARES = 2_000


class Blocker(Struct, frozen=True, gc=False, cache_hash=True):
    start: Point
    end: Point
    bottom_ft: float
    top_ft: float
    door: int | None  # the id of a door, which stops sight but no walker
    centre: Point | None = None  # of a prop, which stops no sight, and nobody who is leaving it

    def spans(self, low_ft: float, high_ft: float) -> bool:
        return self.bottom_ft < low_ft and high_ft < self.top_ft


def blocker_of(wall: Wall) -> Blocker:
    bottom_ft = -inf if wall.bottom_ft is None else wall.bottom_ft
    top_ft = inf if wall.top_ft is None else wall.top_ft
    return Blocker(
        wall.start, wall.end, bottom_ft, top_ft, wall.id if wall.kind == "door" else None
    )


class Walker(Struct, frozen=True, gc=False):
    """One that `vaults` goes over any wall with a top. `level_ft` is a flyer's, once aloft."""

    size_ft: float
    flies: bool
    vaults: bool = False
    level_ft: float = -inf


Step = tuple[Point, float]
"""A place, and what it costs to get there from the one before."""


class Ground:
    """A map's heights and squares, which no fight changes. Squares are cut or joined to a pace."""

    def __init__(self, areas: tuple[Area, ...], grid_ft: float) -> None:
        self.pace_ft = grid_ft / ceil(grid_ft / _PACE_FT) * max(1, floor(_PACE_FT / grid_ft))
        self.heights_ft = sorted({0, *(area.height_ft for area in areas)})
        self.corners = [point for area in areas for point in area.points]
        self._areas = areas
        self._under = lru_cache(MOST_KEPT)(lambda at: under(areas, at).terrain)
        self.height_at = lru_cache(MOST_KEPT)(lambda at: self._under(at).height_ft)
        self.steps = lru_cache(MOST_KEPT)(self._steps)
        gaps = (high - low for low, high in pairwise(self.heights_ft))
        climbs = accumulate((CLIMB_COST * gap * (gap > DROP_FT) for gap in gaps), initial=0.0)
        self._climb_to = dict(zip(self.heights_ft, climbs, strict=True))

    def is_roofed(self, at: Point) -> bool:
        return isinstance(there := self._under(at), Area) and there.ceiling_ft is not None

    def least_climb_ft(self, a: Point, b: Point) -> float:
        """What the cliffs between two points must cost, whatever stairs there are."""
        return abs(self._climb_to[self.height_at(a)] - self._climb_to[self.height_at(b)])

    def hides(self, a: Point, a_ft: float, b: Point, b_ft: float) -> bool:
        """Whether higher ground is between two points. Whoever is at an edge leans over it."""
        if a_ft < b_ft:
            a, a_ft, b, b_ft = b, b_ft, a, a_ft
        if b_ft >= self.heights_ft[-1] or not (line := Line.along(a, a, b)):
            return False
        stretches, length_ft = along(self._areas, line, dist(a, b)), dist(a, b)
        ends = [*(each.from_ft for each in stretches[1:]), length_ft]
        return any(
            each.terrain.height_ft > a_ft - (a_ft - b_ft) * end_ft / length_ft
            and (end_ft > _LEAN_FT or each.terrain.height_ft > a_ft)
            for each, end_ft in zip(stretches, ends, strict=True)
        )

    def _steps(self, at: Point, walker: Walker, near: tuple[Blocker, ...]) -> list[Step]:
        pace, (x, y) = self.pace_ft, snapped(at, walker.size_ft, self.pace_ft)
        close = around(near, [at, (x, y)], pace + _ELBOW_ROOM_FT)
        squares = (
            (round(x + i * pace, 3), round(y + j * pace, 3)) for i in (-1, 0, 1) for j in (-1, 0, 1)
        )
        steps = ((to, self._cost_ft(at, to, walker, close)) for to in squares if to != at)
        return [step for step in steps if step[1] < inf]

    def _cost_ft(self, at: Point, to: Point, walker: Walker, close: list[Blocker]) -> float:
        here_ft = max(self.height_at(at), walker.level_ft)
        there_ft = self.height_at(to)
        high_ft = top_ft = max(here_ft, there_ft)
        for each in close:
            if not each.spans(high_ft + walker.size_ft, high_ft + CLEARANCE_FT):
                continue
            if distance_to_segment(to, each.start, each.end) < _ELBOW_ROOM_FT:
                return inf
            if not crosses(at, to, each.start, each.end):
                continue
            if each.centre:
                if separates(each.start, each.end, at, each.centre):
                    return inf
            elif walker.vaults and not (self.is_roofed(at) or self.is_roofed(to)):
                top_ft = max(top_ft, each.top_ft)
            else:
                return inf
        if walker.flies:
            return dist(at, to) + top_ft - here_ft
        rise_ft = abs(there_ft - here_ft)
        return dist(at, to) + CLIMB_COST * rise_ft * (rise_ft > DROP_FT)


class Floorplan:
    """The ground, with the walls and props that stand on it now."""

    def __init__(self, ground: Ground, blockers: tuple[Blocker, ...]) -> None:
        self.ground, self.blockers = ground, blockers
        self.walls = [each for each in blockers if not each.centre]
        self.doors = [each for each in blockers if each.door]
        self._cells: Memo[tuple[Blocker, ...]] = Memo()
        self._rooms: dict[tuple[Point, Walker], Point | None] = {}
        ends = [point for each in blockers for point in (each.start, each.end)]
        self._built_up = _bounds(ends or [(0, 0)], 0)
        self._corners = (
            _bounds([*ends, *ground.corners], 0).corners if ends or ground.corners else ()
        )

    def is_clear(self, a: Point, a_feet_ft: float, b: Point, b_feet_ft: float) -> bool:
        """Whether no wall, closed door or higher ground stands between two bodies."""
        a_ft, b_ft = a_feet_ft + CLEARANCE_FT, b_feet_ft + CLEARANCE_FT
        low_ft, high_ft = sorted((a_ft, b_ft))
        return not (
            any(each.spans(low_ft, high_ft) for each in self.walls_across(a, b))
            or self.ground.hides(a, a_ft, b, b_ft)
        )

    def walls_across(self, a: Point, b: Point) -> list[Blocker]:
        return [each for each in around(self.walls, (a, b)) if crosses(a, b, each.start, each.end)]

    def doors_on(self, way: tuple[Point, ...]) -> tuple[int, ...]:
        return tuple(
            each.door
            for each in around(self.doors, way)
            if each.door and any(crosses(a, b, each.start, each.end) for a, b in pairwise(way))
        )

    def are_parted(self, a: Point, b: Point, walker: Walker) -> bool:
        """Whether walls shut one of two points into a room that the other is not in."""
        if all(each.door for each in self.walls_across(a, b)):
            return False
        if len(self._rooms) > MOST_SQUARES:
            self._rooms.clear()
        return self._room_at(a, walker) != self._room_at(b, walker)

    def _room_at(self, at: Point, walker: Walker) -> Point | None:
        """One square stands for each room. None for the open, or for too large a room."""
        start = min(self._steps_by_walls(at, walker), default=at)
        seen, frontier = {start}, [start]
        room: Point | None = start
        while frontier:  # westward first, which soon leaves any map that is open
            square = heappop(frontier)
            if (square, walker) in self._rooms:
                room = self._rooms[square, walker]
                break
            if len(seen) > _ROOM_SQUARES or not self._built_up.holds(square):
                room = None
                break
            for to in self._steps_by_walls(square, walker):
                if to not in seen:
                    seen.add(to)
                    heappush(frontier, to)
        self._rooms.update(((square, walker), room) for square in seen)
        return room

    def _steps_by_walls(self, at: Point, walker: Walker) -> list[Point]:
        walls = tuple(each for each in self._near(at) if not each.centre)
        return [to for to, _ in self.ground.steps(at, walker, walls)]

    def path(
        self, start: Point, toward: Point, walker: Walker, arrives: Callable[[Point], bool]
    ) -> list[Step] | None:
        """The shortest way toward a point, up to the first square that `arrives` accepts."""
        box = _bounds([start, toward, *self._corners], 2 * walker.size_ft + 4 * _PACE_FT)
        climbs = not walker.flies and len(self.ground.heights_ft) > 1
        came: dict[Point, Step] = {}
        costs, frontier = {start: 0.0}, [(0, 0.0, start)]
        while frontier and len(costs) < MOST_SQUARES:
            _, negative_cost, at = heappop(frontier)  # of equals, the farthest along goes first
            if -negative_cost > costs[at]:
                continue
            if at != start and arrives(at):
                return _traced(came, at)
            for to, feet in self.ground.steps(at, walker, self._near(at)):
                if (cost := feet - negative_cost) < costs.get(to, inf) - 1e-9 and box.holds(to):
                    costs[to], came[to] = cost, (at, feet)
                    ahead_ft = _paces(to, toward)
                    if climbs:
                        ahead_ft += self.ground.least_climb_ft(to, toward)
                    heappush(frontier, (round((cost + ahead_ft) * _TIE_BREAK), -cost, to))
        return None

    def _near(self, at: Point) -> tuple[Blocker, ...]:
        column, row = cell = at[0] // _CELL_FT, at[1] // _CELL_FT
        if cell not in self._cells:
            corners = [
                (column * _CELL_FT, row * _CELL_FT),
                ((column + 1) * _CELL_FT, (row + 1) * _CELL_FT),
            ]
            near = around(self.blockers, corners, 2 * _PACE_FT)
            self._cells.keep(cell, tuple(each for each in near if not each.door))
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
