"""A line of flight, and distances to segments. Feet; x to the right and y downward."""

from collections.abc import Iterable
from math import dist, hypot, inf
from typing import Protocol, TypeVar

from msgspec import Struct

Point = tuple[float, float]

EPSILON_FT = 1e-6


class Segment(Protocol):
    @property
    def start(self) -> Point: ...
    @property
    def end(self) -> Point: ...


S = TypeVar("S", bound=Segment)


class Line(Struct, frozen=True):
    """A starting point and a direction of length 1."""

    origin: Point
    dx: float
    dy: float

    @classmethod
    def along(cls, origin: Point, tail: Point, head: Point) -> "Line | None":
        """From `origin`, in the direction of tail to head; None if those two coincide."""
        dx, dy = head[0] - tail[0], head[1] - tail[1]
        length = hypot(dx, dy)
        return cls(origin, dx / length, dy / length) if length >= EPSILON_FT else None

    def point(self, ahead: float, aside: float = 0) -> Point:
        x, y = self.origin
        return x + ahead * self.dx - aside * self.dy, y + ahead * self.dy + aside * self.dx

    def local(self, point: Point) -> Point:
        """How far a point lies ahead of the origin, and how far aside of the line."""
        x, y = point[0] - self.origin[0], point[1] - self.origin[1]
        return x * self.dx + y * self.dy, y * self.dx - x * self.dy


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def nearest_point(point: Point, start: Point, end: Point) -> Point:
    """The point of a segment that is nearest to `point`."""
    x, y = start
    dx, dy = end[0] - x, end[1] - y
    squared = dx * dx + dy * dy
    share = ((point[0] - x) * dx + (point[1] - y) * dy) / squared if squared else 0
    return start if share <= 0 else end if share >= 1 else (x + dx * share, y + dy * share)


def distance_to_segment(point: Point, start: Point, end: Point) -> float:
    return dist(point, nearest_point(point, start, end))


def around(segments: Iterable[S], points: Iterable[Point], margin: float = 0) -> list[S]:
    """Those whose box meets the box of the points: a cheap way to rule out the rest."""
    left = top = inf
    right = bottom = -inf
    for x, y in points:
        left, right = x if x < left else left, x if x > right else right
        top, bottom = y if y < top else top, y if y > bottom else bottom
    left, top, right, bottom = left - margin, top - margin, right + margin, bottom + margin
    return [
        each
        for each in segments
        if (each.start[0] >= left or each.end[0] >= left)
        and (each.start[0] <= right or each.end[0] <= right)
        and (each.start[1] >= top or each.end[1] >= top)
        and (each.start[1] <= bottom or each.end[1] <= bottom)
    ]


def crosses(a: Point, b: Point, start: Point, end: Point) -> bool:
    """Whether a step from a to b passes from one side of a segment to the other."""
    return (
        _turn(start, end, a) * _turn(start, end, b) < 0
        and _turn(a, b, start) * _turn(a, b, end) <= 0
    )


def separates(start: Point, end: Point, a: Point, b: Point) -> bool:
    """Whether a and b lie on opposite sides of the endless line through a segment."""
    return start == end or _turn(start, end, a) * _turn(start, end, b) < 0


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
