"""A throw seen from the side: distances along its line, and heights."""

from collections.abc import Iterator

from msgspec import Struct

from knockback._engine.course import Course, Direction
from knockback._engine.hits import Throw
from knockback._space.things import Area, Wall
from knockback._text.units import Units, spoken_distance

_BEYOND_FT = 10


class SideGround(Struct, frozen=True):
    from_ft: float
    height_ft: float
    kind: str
    name: str | None


class SideWall(Struct, frozen=True):
    """A null top or bottom has no end."""

    at_ft: float
    bottom_ft: float | None
    top_ft: float | None


class SideImpact(Struct, frozen=True):
    at: tuple[float, float]
    label: str
    broke: bool
    rank: int | None


class SideFall(Struct, frozen=True):
    height_ft: float
    distance: str
    harm: str


class SideView(Struct, frozen=True):
    """A point is [feet along the line, height of the feet]. Any `fall` comes after the `end`."""

    direction: Direction
    size_ft: float
    start: tuple[float, float]
    end: tuple[float, float]
    ground: list[SideGround]
    walls: list[SideWall]
    ceiling_ft: float | None
    impacts: list[SideImpact]
    fall: SideFall | None


def side_view(course: Course, throw: Throw, size_ft: float, units: Units) -> SideView | None:
    """None where height plays no part."""
    is_level = course.direction == "away"
    reach_ft = throw.travelled_ft * is_level + size_ft
    ground = [
        SideGround(each.from_ft, each.terrain.height_ft, each.terrain.kind, each.terrain.name)
        for each in course.stretches
        if each.from_ft <= reach_ft + _BEYOND_FT
    ]
    has_tops = course.scene and any(wall.top_ft is not None for wall in course.scene.walls)
    if is_level and len(ground) == 1 and not (course.start.altitude_ft or has_tops):
        return None
    walls = list(_walls(course, reach_ft))
    levels = {(each.height_ft, each.kind) for each in ground if each.from_ft <= reach_ft}
    cleared = any(
        wall.top_ft is not None and wall.top_ft < course.feet_ft + size_ft for wall in walls
    )
    if is_level and len(levels) == 1 and not (course.start.altitude_ft or cleared):
        return None

    def point(feet: float) -> tuple[float, float]:
        rise = {"away": 0, "up": feet, "down": -feet}[course.direction]
        return feet * is_level, course.feet_ft + rise

    here, fall = course.start.terrain, throw.fall
    return SideView(
        course.direction,
        size_ft,
        point(0),
        point(throw.travelled_ft),
        ground,
        walls,
        here.ceiling_ft if isinstance(here, Area) else None,
        [
            SideImpact(point(each.obstacle.at_ft), str(each.obstacle.label), each.broke, each.rank)
            for each in throw.struck
        ],
        SideFall(fall.height_ft, spoken_distance(fall.height_ft, units), fall.harm)
        if fall
        else None,
    )


def _walls(course: Course, reach_ft: float) -> Iterator[SideWall]:
    """Those that the line passes through, over or under."""
    line = course.line
    walls: tuple[Wall, ...] = course.scene.walls if course.scene else ()
    for wall in walls:
        if line and not wall.open:
            (x1, y1), (x2, y2) = line.local(wall.start), line.local(wall.end)
            if (y1 > 0) != (y2 > 0) and 0 <= (at_ft := x1 + (x2 - x1) * y1 / (y1 - y2)) <= reach_ft:
                yield SideWall(round(at_ft, 3), wall.bottom_ft, wall.top_ft)
