"""Polygons: what lies inside one, where a line runs through it, and whether it crosses itself."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from knockback._errors import KnockbackError
from knockback._space.line import EPSILON_FT, Line, Point, distance_to_segment, separates

_MOST_COMPARISONS = 3_000_000


def edges(points: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    return pairwise([*points, points[0]])


def holds(points: Sequence[Point], point: Point) -> bool:
    """An edge belongs to its polygon."""
    x, y = point
    inside = False
    for start, end in edges(points):
        (x1, y1), (x2, y2) = start, end
        if (y1 < y - EPSILON_FT and y2 < y - EPSILON_FT) or (
            y1 > y + EPSILON_FT and y2 > y + EPSILON_FT
        ):
            continue
        if (
            min(x1, x2) - EPSILON_FT <= x <= max(x1, x2) + EPSILON_FT
            and distance_to_segment(point, start, end) < EPSILON_FT
        ):
            return True
        if (y1 > y) != (y2 > y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1):
            inside = not inside
    return inside


def spans(points: Sequence[Point], line: Line) -> list[tuple[float, float]]:
    """The stretches of the endless line that lie inside or along an edge. They may overlap."""
    local = [
        (ahead, aside if abs(aside) >= EPSILON_FT else 0)
        for ahead, aside in map(line.local, points)
    ]
    asides = [aside for _, aside in local]
    if min(asides) > 0 or max(asides) < 0:
        return []
    found: list[tuple[float, float]] = []
    # The line is nudged to either side in turn, which settles corners and edges that lie on it.
    for side in (1, -1) if 0 in asides else (1,):
        crossings = sorted(
            x1 + (x2 - x1) * y1 / (y1 - y2)
            for (x1, y1), (x2, y2) in edges(local)
            if (side * y1 > 0) != (side * y2 > 0)
        )
        found += zip(crossings[::2], crossings[1::2], strict=True)
    return found


def check_simple(points: Sequence[Point], field: str) -> None:
    """Refuse an outline that crosses itself or encloses nothing."""
    if (crossing := _crossing(points, field)) is not None:
        raise KnockbackError(
            f"This outline crosses itself near {crossing[0]:g}, {crossing[1]:g}. "
            "List its corners in order round the edge, or draw two areas.",
            field,
        )
    if abs(sum(x1 * y2 - x2 * y1 for (x1, y1), (x2, y2) in edges(points))) < EPSILON_FT:
        raise KnockbackError(
            "This outline encloses nothing. Give corners that are not in a line.", field
        )


def _crossing(points: Sequence[Point], field: str) -> Point | None:
    """Edges are swept along the axis on which they overlap less."""
    axis = min((0, 1), key=lambda each: sum(abs(a[each] - b[each]) for a, b in edges(points)))
    open_edges: list[tuple[Point, Point]] = []
    comparisons = 0
    for start, end in sorted(edges(points), key=lambda edge: min(edge[0][axis], edge[1][axis])):
        if start == end:
            continue
        low = min(start[axis], end[axis])
        open_edges = [(a, b) for a, b in open_edges if a[axis] > low or b[axis] > low]
        if (comparisons := comparisons + len(open_edges)) > _MOST_COMPARISONS:
            raise KnockbackError(
                "This outline is too intricate to check. Split it into areas.", field
            )
        if any(separates(a, b, start, end) and separates(start, end, a, b) for a, b in open_edges):
            return start
        open_edges.append((start, end))
    return None
