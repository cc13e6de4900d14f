"""Where a sliding disc touches walls and other discs: scene rules 1 and 2."""

from collections.abc import Callable, Iterable, Iterator
from math import hypot, sqrt

from msgspec import Struct

from knockback._space.line import EPSILON_FT, Line, Point, Segment, distance_to_segment

_BODY_SHARE = 0.8
_FARTHEST_FT = 1e8  # past any wall; a flight itself may be endless


class Contact(Struct, frozen=True, order=True):
    """The stretch of the slide during which the disc overlaps the thing at `index`."""

    enter_ft: float
    leave_ft: float
    index: int


def body_radius(size_ft: float) -> float:
    """A body is narrower than its space, so that a 5 ft figure fits a 5 ft door."""
    return size_ft * _BODY_SHARE / 2


def walls_near(
    line: Line, margin: float, reach_ft: float, walls: Iterable[tuple[int, Segment]]
) -> Iterator[tuple[int, Point, Point]]:
    """The walls whose box meets the strip around the flight, in the line's own coordinates."""
    (x, y), (far_x, far_y) = line.origin, line.point(min(reach_ft, _FARTHEST_FT))
    spare = 2 * margin  # enough for the strip's corners, at any angle
    left, right = min(x, far_x) - spare, max(x, far_x) + spare
    top, bottom = min(y, far_y) - spare, max(y, far_y) + spare
    # Comparisons only, because this test meets every wall of the map and rejects nearly all.
    boxed = [
        (index, wall)
        for index, wall in walls
        if (wall.start[1] >= top or wall.end[1] >= top)
        and (wall.start[1] <= bottom or wall.end[1] <= bottom)
        and (wall.start[0] >= left or wall.end[0] >= left)
        and (wall.start[0] <= right or wall.end[0] <= right)
    ]
    dx, dy = line.dx, line.dy
    for index, wall in boxed:
        (x1, y1), (x2, y2) = wall.start, wall.end
        aside1, aside2 = (y1 - y) * dx - (x1 - x) * dy, (y2 - y) * dx - (x2 - x) * dy
        if (aside1 <= margin or aside2 <= margin) and (aside1 >= -margin or aside2 >= -margin):
            ahead1, ahead2 = (x1 - x) * dx + (y1 - y) * dy, (x2 - x) * dx + (y2 - y) * dy
            is_behind = ahead1 < -margin and ahead2 < -margin
            if not is_behind and (ahead1 <= reach_ft + margin or ahead2 <= reach_ft + margin):
                yield index, (ahead1, aside1), (ahead2, aside2)


def wall_contacts(
    line: Line,
    radius: float,
    reach_ft: float,
    walls: Iterable[tuple[int, Segment]],
    is_open: Callable[[int], bool] = lambda index: False,
) -> list[Contact]:
    """The walls touched within reach, nearest first. A disc that starts too close is squeezed."""
    near = []
    for index, start, end in walls_near(line, radius, reach_ft, walls):
        clearance = distance_to_segment((0, 0), start, end)
        if clearance > EPSILON_FT and not is_open(index):
            near.append((index, start, end, clearance))
    squeezed = min([radius, *(clearance for *_, clearance in near)])
    contacts = (_contact(index, start, end, squeezed) for index, start, end, _ in near)
    return sorted(each for each in contacts if each and each.enter_ft <= reach_ft)


def disc_contact(line: Line, radii: float, centre: Point, index: int) -> Contact | None:
    """Where the disc touches another one. `radii` is the sum of the two."""
    point = line.local(centre)
    return _contact(index, point, point, min(radii, hypot(*point)))


def _contact(index: int, start: Point, end: Point, radius: float) -> Contact | None:
    # A slightly smaller disc tells a real hit from a graze, or from a wall that is left behind.
    if max(_touches(start, end, radius - EPSILON_FT), default=0) <= 0:
        return None
    touches = list(_touches(start, end, radius))
    return Contact(max(0.0, min(touches)), max(touches), index)


def _touches(start: Point, end: Point, radius: float) -> Iterator[float]:
    """Each place on the x axis where the rim of a disc meets an end or a face of the segment."""
    for ahead, aside in (start, end):
        if abs(aside) <= radius:
            half_chord = sqrt(radius * radius - aside * aside)
            yield ahead - half_chord
            yield ahead + half_chord
    run, rise = end[0] - start[0], end[1] - start[1]
    if rise and radius > 0:
        length = hypot(run, rise)
        for side in (radius / length, -radius / length):
            share = (side * run - start[1]) / rise
            if 0 <= share <= 1:
                yield start[0] + share * run + side * rise
