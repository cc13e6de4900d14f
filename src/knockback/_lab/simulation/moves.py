"""A simulated fighter's move actions: on foot, by a leap, or through the air."""

from bisect import bisect_right
from itertools import accumulate, pairwise
from math import ceil, inf
from operator import itemgetter

from msgspec import Struct

from knockback._engine.request import Sheet
from knockback._fight import action_types
from knockback._lab.simulation.routes import Goal, RouteFinder, occupants, reaches
from knockback._lab.simulation.turn import TurnTaker
from knockback._space.line import EPSILON_FT, Point, crosses
from knockback._space.paths import Step, Walker

_COST = itemgetter(1)  # of a step


class Way(Struct, frozen=True):
    """About how many `moves` it takes. The first is a `leap`, or else is along the `route`."""

    moves: float
    route: list[Step] = []
    leap: Point | None = None


class Mover:
    """`banked_ft` is what earlier moves paid toward a step too dear for one."""

    def __init__(self, actor: TurnTaker, routes: RouteFinder, banked_ft: float) -> None:
        self._actor, self._routes, self._rules = actor, routes, actor.fight.rules
        self.banked_ft = banked_ft

    @property
    def _sheet(self) -> Sheet:
        return self._actor.fight.combatants[self._actor.who]

    @property
    def _at(self) -> Point:
        at = self._sheet.at
        assert at
        return at

    def sees(self, goal: Goal, feet_ft: float | None = None) -> bool:
        routes, here = self._routes, self._at
        feet_ft = routes.feet_ft(self._sheet) if feet_ft is None else feet_ft
        return here != goal.at and routes.is_clear(
            routes.floorplan(self._actor.fight), here, feet_ft, goal.at, goal.feet_ft
        )

    def way_to(self, goal: Goal) -> Way | None:
        fight, who, sheet = self._actor.fight, self._actor.who, self._sheet
        move_ft, leap_ft = self._rules.move_ft(sheet), self._rules.leap_ft(sheet)
        if not move_ft:
            return None
        route = self._routes.route(fight, who, self._walker(), goal, move_ft)
        moves = (sum(map(_COST, route)) - self.banked_ft) / move_ft if route else inf
        walk = Way(ceil(moves - EPSILON_FT) if moves < inf else inf, route) if route else None
        if not leap_ft or sheet.altitude_ft or moves <= 1:
            return walk
        return self._leap(goal, route, leap_ft, move_ft) or walk

    def _leap(
        self, goal: Goal, route: list[Step] | None, leap_ft: float, move_ft: float
    ) -> Way | None:
        """M63: to the foe; or farther along the route than a walk; or with none, straight on."""
        fight, who, routes = self._actor.fight, self._actor.who, self._routes
        if landing := routes.landing_by(fight, who, goal, leap_ft):
            return Way(1, leap=landing)
        if route and route[-1][1] < inf:
            paid = accumulate(map(_COST, route))
            ahead = [at for (at, _), feet in zip(route, paid, strict=True) if feet > move_ft]
            landing = routes.first_landing(fight, who, reversed(ahead), leap_ft)
            return Way(1 if landing == route[-1][0] else 2, leap=landing) if landing else None
        if route and leap_ft <= move_ft:
            return None
        landing = routes.landing_toward(fight, who, goal, leap_ft)
        return Way(2, leap=landing) if landing else None

    def _walker(self) -> Walker:
        sheet = self._sheet
        can_fly = self._rules.flies(sheet)
        if sheet.altitude_ft:
            return Walker(sheet.size_ft, True, can_fly, self._routes.feet_ft(sheet))
        return Walker(sheet.size_ft, can_fly, can_fly)

    def go(self, way: Way, goal: Goal) -> None:
        if way.leap:
            self.banked_ft = 0
            self._actor.move([way.leap])
        else:
            self._walk(way.route, goal)

    def _walk(self, route: list[Step], goal: Goal) -> None:
        """One move, which ends in a free square. A flyer keeps its level until it is overhead."""
        actor, sheet, flies = self._actor, self._sheet, self._walker().flies
        budget_ft = (move_ft := self._rules.move_ft(sheet)) + self.banked_ft
        paid = list(accumulate(map(_COST, route)))
        count = bisect_right(paid, budget_ft + EPSILON_FT)
        while count and occupants(route[count - 1][0], sheet.size_ft, actor.fight, actor.who):
            count -= 1
        left_ft = budget_ft - (paid[count - 1] if count else 0)
        is_climbing = count < len(route) and move_ft < route[count][1] < inf
        self.banked_ft = left_ft if is_climbing or not count else 0
        if not count:
            return
        level_ft, points = self._routes.feet_ft(sheet), [self._at, *(at for at, _ in route[:count])]
        self._open_doors(points)
        actor.move(points[-1:] if actor.script is None else self._corners(points))
        if flies:
            self._level_off(level_ft, goal, left_ft * (count == len(route)))

    def _open_doors(self, points: list[Point]) -> None:
        if ids := self._routes.doors_on(self._routes.floorplan(self._actor.fight), tuple(points)):
            self._actor.change(action_types.EditWalls(ids=ids, changes={"open": True}))

    def _corners(self, points: list[Point]) -> list[Point]:
        """Only the turns that a wall or a prop forces."""
        blockers, corners = self._routes.floorplan(self._actor.fight).blockers, points[:1]
        for at, following in pairwise(points[1:]):
            if any(crosses(corners[-1], following, each.start, each.end) for each in blockers):
                corners.append(at)
        return [*corners[1:], points[-1]]

    def _level_off(self, level_ft: float, goal: Goal, spare_ft: float) -> None:
        sheet, ground_ft = self._sheet, self._routes.ground.height_at(self._at)
        level_ft = max(level_ft, ground_ft)
        if not (reaches(self._at, sheet.size_ft, level_ft, goal) and self.sees(goal, level_ft)):
            level_ft += max(-spare_ft, min(spare_ft, goal.feet_ft - level_ft))
        altitude_ft = round(max(0, level_ft - ground_ft), 3)
        if altitude_ft != sheet.altitude_ft:
            self._actor.change(
                action_types.Edit(who=self._actor.who, changes={"altitude_ft": altitude_ft})
            )
