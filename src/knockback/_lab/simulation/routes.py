"""Getting within reach of a foe: round walls, through doors, and up or down."""

from collections.abc import Iterable
from functools import lru_cache
from math import dist, hypot, inf

from msgspec import Struct

from knockback._fight.board.distances import vertical_gap
from knockback._fight.state import FightState
from knockback._space.grid import Figure, snapped
from knockback._space.line import EPSILON_FT, Point, between
from knockback._space.paths import Blocker, Floorplan, Ground, Step, Walker, blocker_of

_FLOORPLANS_KEPT = 256
_ROUTES_KEPT = 8192
_FAR_FT = 300


class Goal(Struct, frozen=True, gc=False):
    """To stand within `reach_ft` of a body, with nothing between."""

    at: Point
    size_ft: float
    feet_ft: float
    reach_ft: float


class RouteFinder:
    """The ways across one map, kept from fight to fight."""

    def __init__(self, start: FightState) -> None:
        self.ground = Ground(start.ground(), start.board.grid_ft)
        self._floorplan_of = lru_cache(_FLOORPLANS_KEPT)(
            lambda blockers: Floorplan(self.ground, blockers)
        )
        self._first = self._last = start.walls, self._read(start)
        self.is_clear = lru_cache(_ROUTES_KEPT)(Floorplan.is_clear)
        self._route = lru_cache(_ROUTES_KEPT)(self._found)

    def floorplan(self, fight: FightState) -> Floorplan:
        for walls, floorplan in (self._last, self._first):
            if walls is fight.walls:
                return floorplan
        self._last = fight.walls, self._read(fight)
        return self._last[1]

    def _read(self, fight: FightState) -> Floorplan:
        blockers: tuple[Blocker, ...] = tuple(
            blocker_of(fight.with_top(wall)) for wall in fight.closed_walls()
        )
        return self._floorplan_of(blockers)

    def feet_ft(self, fight: FightState, who: int) -> float:
        sheet = fight.combatants[who]
        return self.ground.height_at(sheet.at) + sheet.altitude_ft

    def route(
        self, fight: FightState, who: int, walker: Walker, goal: Goal, move_ft: float
    ) -> list[Step] | None:
        """None if there is no way. From far off, only its first move is worked out."""
        floorplan, start = self.floorplan(fight), fight.combatants[who].at
        assert start
        if (
            not walker.flies
            and goal.feet_ft - max(self.ground.heights_ft) >= walker.size_ft + goal.reach_ft
        ):
            return None
        if straight := self._straight(floorplan, start, walker, goal, move_ft):
            return straight
        # Most squares are free, so others count only once they have been found in the way.
        others, in_the_way = fight.figures(who), tuple[Figure, ...]()
        while route := self._route(floorplan, start, walker, goal, in_the_way):
            if not (there := occupants(route[-1][0], walker.size_ft, others)):
                break
            in_the_way += there
        return route

    def _straight(
        self, floorplan: Floorplan, start: Point, walker: Walker, goal: Goal, move_ft: float
    ) -> list[Step] | None:
        """A flight can be miles long, and no search is needed to start back over open ground."""
        pace_ft, height_at = self.ground.pace_ft, self.ground.height_at
        if (open_ft := (apart_ft := dist(start, goal.at)) - _FAR_FT) < pace_ft:
            return None
        feet, level_ft = min(open_ft, max(move_ft, pace_ft)), height_at(start)
        end = snapped(between(start, goal.at, feet / apart_ft), walker.size_ft, pace_ft)
        is_open = (walker.flies or height_at(end) == level_ft) and all(
            floorplan.is_clear(start, level_ft, to, level_ft)
            for to in (end, between(start, goal.at, open_ft / apart_ft))
        )
        return [(end, feet), (goal.at, inf)] if is_open else None

    def _found(
        self,
        floorplan: Floorplan,
        start: Point,
        walker: Walker,
        goal: Goal,
        taken: tuple[Figure, ...],
    ) -> list[Step] | None:
        figures = (*taken, Figure(goal.at, goal.size_ft))
        within_ft = goal.reach_ft + (walker.size_ft + goal.size_ft) / 2

        def arrives(at: Point) -> bool:
            if dist(at, goal.at) >= within_ft or occupants(at, walker.size_ft, figures):
                return False
            feet_ft = self.ground.height_at(at)
            feet_ft = max(feet_ft, goal.feet_ft) if walker.flies else feet_ft
            return reaches(at, walker.size_ft, feet_ft, goal) and self.is_clear(
                floorplan, at, feet_ft, goal.at, goal.feet_ft
            )

        return floorplan.path(start, goal.at, walker, arrives)


def reaches(at: Point, size_ft: float, feet_ft: float, goal: Goal) -> bool:
    across = max(0, dist(at, goal.at) - (size_ft + goal.size_ft) / 2)
    return (
        hypot(across, vertical_gap(goal.feet_ft - feet_ft, size_ft, goal.size_ft))
        < goal.reach_ft - 0.001
    )


def occupants(at: Point, size_ft: float, figures: Iterable[Figure]) -> tuple[Figure, ...]:
    x, y = at
    return tuple(
        each
        for each in figures
        if abs(x - each.at[0]) < (apart := (size_ft + each.size_ft) / 2 - EPSILON_FT)
        and abs(y - each.at[1]) < apart
    )
