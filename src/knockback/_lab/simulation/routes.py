"""Getting within reach of a foe: round walls, through doors, and up or down."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import product
from math import ceil, dist, hypot, inf

from msgspec import Struct
from msgspec.structs import replace

from knockback._engine.request import Sheet
from knockback._fight.board.distances import vertical_gap
from knockback._fight.state import FightState
from knockback._memo import MOST_KEPT
from knockback._space.grid import Figure, share_a_square, snapped
from knockback._space.line import EPSILON_FT, Point, between, crosses
from knockback._space.paths import Floorplan, Ground, Step, Walker, blocker_of

_FLOORPLANS_KEPT = 256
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
        self._sides_of = lru_cache(MOST_KEPT)(
            lambda prop: [
                replace(blocker_of(side), centre=prop.at) for side in start.sides_of([prop])
            ]
        )
        self._first = self._last = start.walls, start.props, self._read(start)
        self.is_clear = lru_cache(MOST_KEPT)(Floorplan.is_clear)
        self.doors_on = lru_cache(MOST_KEPT)(Floorplan.doors_on)
        self._route = lru_cache(MOST_KEPT)(self._found)

    def floorplan(self, fight: FightState) -> Floorplan:
        if self._last[0] is not fight.walls or self._last[1] is not fight.props:
            is_first = self._first[0] is fight.walls and self._first[1] is fight.props
            self._last = self._first if is_first else (fight.walls, fight.props, self._read(fight))
        return self._last[-1]

    def _read(self, fight: FightState) -> Floorplan:
        blockers = [blocker_of(fight.with_top(wall)) for wall in fight.closed_walls()]
        for prop in fight.props.values():
            blockers += self._sides_of(prop)
        return self._floorplan_of(tuple(blockers))

    def feet_ft(self, sheet: Sheet) -> float:
        return self.ground.height_at(sheet.at) + sheet.altitude_ft

    def route(
        self, fight: FightState, who: int, walker: Walker, goal: Goal, move_ft: float
    ) -> list[Step] | None:
        """None if there is no way. From far off, only its first move is worked out."""
        floorplan, start = self.floorplan(fight), fight.combatants[who].at
        assert start
        if (
            not walker.flies
            and goal.feet_ft - self.ground.heights_ft[-1] >= walker.size_ft + goal.reach_ft
        ):
            return None
        if straight := self._straight(floorplan, start, walker, goal, move_ft):
            return straight
        # Most squares are free, so others count only once they have been found in the way.
        in_the_way: tuple[Figure, ...] = ()
        while route := self._route(floorplan, start, walker, goal, in_the_way):
            if not (there := occupants(route[-1][0], walker.size_ft, fight, who)):
                break
            in_the_way += tuple(there)
        return route

    def _straight(
        self, floorplan: Floorplan, start: Point, walker: Walker, goal: Goal, move_ft: float
    ) -> list[Step] | None:
        """A flight can be miles long, and no search is needed to start back over open ground."""
        pace_ft, height_at = self.ground.pace_ft, self.ground.height_at
        if (open_ft := (apart_ft := dist(start, goal.at)) - _FAR_FT) < pace_ft:
            return None
        feet, level_ft = min(open_ft, max(move_ft, pace_ft)), height_at(start)
        end = self._toward(start, goal.at, feet, walker.size_ft)
        is_open = (walker.flies or height_at(end) == level_ft) and all(
            floorplan.is_clear(start, level_ft, to, level_ft)
            for to in (end, between(start, goal.at, open_ft / apart_ft))
        )
        props = [each for each in floorplan.blockers if each.centre]
        is_open = is_open and not any(crosses(start, end, each.start, each.end) for each in props)
        return [(end, feet), (goal.at, inf)] if is_open else None

    def _toward(self, start: Point, end: Point, feet: float, size_ft: float) -> Point:
        # Rounded, so that a point on a grid line falls the same way anywhere on the map.
        x, y = between(start, end, feet / dist(start, end))
        return snapped((round(x, 6), round(y, 6)), size_ft, self.ground.pace_ft)

    def landing_by(self, fight: FightState, who: int, goal: Goal, leap_ft: float) -> Point | None:
        """The nearest square beside the goal that one leap gets to."""
        sheet, pace_ft = fight.combatants[who], self.ground.pace_ft
        start, side_ft = sheet.at or goal.at, (sheet.size_ft + goal.size_ft) / 2
        if dist(start, goal.at) > leap_ft + 2 * side_ft:
            return None
        shifts = (-(apart_ft := ceil(side_ft / pace_ft) * pace_ft), 0, apart_ft)
        squares = (
            snapped((goal.at[0] + x, goal.at[1] + y), sheet.size_ft, pace_ft)
            for x, y in product(shifts, shifts)
        )
        floorplan, walker = self.floorplan(fight), Walker(sheet.size_ft, flies=False)
        near = sorted(squares, key=lambda at: round(dist(start, at), 6))
        arriving = (at for at in near if self._arrives(floorplan, walker, goal, (), at))
        return self.first_landing(fight, who, arriving, leap_ft)

    def landing_toward(
        self, fight: FightState, who: int, goal: Goal, leap_ft: float
    ) -> Point | None:
        """As far along the straight line as one leap gets, if leaps can follow it all the way."""
        sheet, pace_ft = fight.combatants[who], self.ground.pace_ft
        start = sheet.at or goal.at
        if not self._can_clear(fight, start, goal.at):
            return None
        feet = min(leap_ft, dist(start, goal.at) - sheet.size_ft - goal.size_ft)
        lengths = (feet - pace_ft * back for back in range(int(feet // pace_ft)))
        squares = (self._toward(start, goal.at, each, sheet.size_ft) for each in lengths)
        return self.first_landing(fight, who, squares, leap_ft)

    def first_landing(
        self, fight: FightState, who: int, squares: Iterable[Point], leap_ft: float
    ) -> Point | None:
        sheet, height_at = fight.combatants[who], self.ground.height_at
        assert sheet.at
        props = [prop for prop in fight.props.values() if prop.is_in_the_way]
        for at in squares:
            if (
                0
                < hypot(dist(sheet.at, at), height_at(at) - height_at(sheet.at))
                <= leap_ft + EPSILON_FT
                and not occupants(at, sheet.size_ft, fight, who)
                and all(prop.gap_ft(at) for prop in props)
                and self._can_clear(fight, sheet.at, at)
            ):
                return at
        return None

    def _can_clear(self, fight: FightState, start: Point, end: Point) -> bool:
        """M63: a leap goes over a wall that has a top, but not through a ceiling."""
        walls = self.floorplan(fight).walls_across(start, end)
        is_indoors = walls and (self.ground.is_roofed(start) or self.ground.is_roofed(end))
        return not is_indoors and all(each.top_ft < inf for each in walls)

    def _found(
        self,
        floorplan: Floorplan,
        start: Point,
        walker: Walker,
        goal: Goal,
        taken: tuple[Figure, ...],
    ) -> list[Step] | None:
        # Only on the flat does a wall that shuts a walker out stop every attack too.
        is_flat = len(self.ground.heights_ft) == 1 and not goal.feet_ft
        is_close = goal.reach_ft <= self.ground.pace_ft and not walker.flies
        shut_out = walker if is_flat or is_close else Walker(walker.size_ft, True, vaults=True)
        if floorplan.are_parted(start, goal.at, shut_out):
            return None
        arrives = partial(self._arrives, floorplan, walker, goal, taken)
        return floorplan.path(start, goal.at, walker, arrives)

    def _arrives(
        self, floorplan: Floorplan, walker: Walker, goal: Goal, taken: tuple[Figure, ...], at: Point
    ) -> bool:
        size_ft = walker.size_ft
        if dist(at, goal.at) >= goal.reach_ft + (size_ft + goal.size_ft) / 2:
            return False
        figures = *taken, Figure(goal.at, goal.size_ft)
        if any(share_a_square(at, size_ft, each.at, each.size_ft) for each in figures):
            return False
        feet_ft = self.ground.height_at(at)
        feet_ft = max(feet_ft, goal.feet_ft) if walker.flies else feet_ft
        return reaches(at, size_ft, feet_ft, goal) and self.is_clear(
            floorplan, at, feet_ft, goal.at, goal.feet_ft
        )


def reaches(at: Point, size_ft: float, feet_ft: float, goal: Goal) -> bool:
    across = max(0, dist(at, goal.at) - (size_ft + goal.size_ft) / 2)
    return (
        hypot(across, vertical_gap(goal.feet_ft - feet_ft, size_ft, goal.size_ft))
        < goal.reach_ft - 0.001
    )


def occupants(at: Point, size_ft: float, fight: FightState, but: int) -> list[Figure]:
    return [
        Figure(sheet.at, sheet.size_ft)
        for who, sheet in fight.combatants.items()
        if sheet.at and dist(at, sheet.at) < size_ft + sheet.size_ft and who != but
        if share_a_square(at, size_ft, sheet.at, sheet.size_ft)
    ]
