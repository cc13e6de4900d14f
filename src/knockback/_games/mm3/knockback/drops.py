"""M43 and M46: the fall that awaits at the end of a throw."""

from msgspec.structs import replace

from knockback._engine.course import Course, Spot
from knockback._games.mm3.combat.falls import Descent, descent_from, rank_of_height
from knockback._games.mm3.knockback.distance import Plan
from knockback._games.mm3.knockback.flight import Route
from knockback._games.mm3.request import Options
from knockback._space.ground import hardness_of


def end_of(course: Course, route: Route) -> Spot:
    """M43: whatever stops a throw downward counts as the ground."""
    spot = course.spot(route.travelled_ft)
    is_stopped = route.collisions and not route.collisions[-1].broke
    return replace(spot, altitude_ft=0) if course.direction == "down" and is_stopped else spot


def descent_after(plan: Plan, course: Course, route: Route, options: Options) -> Descent | None:
    """M43, M46: for a target that the hit has moved."""
    start, end = course.start, end_of(course, route)
    if plan.effect != "flight" or course.direction == "away":
        return descent_from(end)
    if course.direction == "up":
        cap = max(plan.difference or 0, rank_of_height(start.altitude_ft))
        descent = descent_from(end)
        return replace(descent, cap=cap) if descent and not options.full_uppercut_falls else descent
    if not start.over_a_drop or (route.collisions and not route.collisions[-1].broke):
        return None
    if end.altitude_ft:
        return descent_from(start)
    impact = max(0, min(route.difference, hardness_of(start.terrain)))  # M26
    return Descent(start.altitude_ft, start.terrain, least_rank=impact, may_hover=False)
