"""The hole that a body leaves in a wall."""

from math import dist

from knockback._space.line import Line, Point, Segment, between

_SLIVER_FT = 0.05


def remains(
    wall: Segment, line: Line, width_ft: float, reach_ft: float
) -> list[tuple[Point, Point]]:
    """The pieces of a wall outside the strip that a body of this width sweeps along the line."""
    start, end = line.local(wall.start), line.local(wall.end)
    half = width_ft / 2
    first, last = 0.0, 1.0  # the shares of the wall between which it is inside the strip
    for axis, (low, high) in enumerate(((-half, reach_ft), (-half, half))):
        if run := end[axis] - start[axis]:
            enter, leave = sorted(((low - start[axis]) / run, (high - start[axis]) / run))
            first, last = max(first, enter), min(last, leave)
    cuts = (_tidy(between(wall.start, wall.end, min(1, max(0, share)))) for share in (first, last))
    pieces = ((wall.start, next(cuts)), (next(cuts), wall.end))
    return [piece for piece in pieces if dist(*piece) > _SLIVER_FT]


def _tidy(point: Point) -> Point:
    return round(point[0], 3), round(point[1], 3)
