"""The shape of an area attack on a map, and whom it touches."""

from math import dist, hypot
from typing import Literal

from msgspec import Struct

from knockback._space.line import EPSILON_FT, Line, Point, distance_to_segment
from knockback._space.polygons import edges, holds

Shape = Literal["burst", "cone", "line"]

_LINE_WIDTH_FT = 5


class Blast(Struct, frozen=True):
    """A burst is a circle of radius `size_ft`. A cone or a line has an `outline` that long."""

    shape: Shape
    size_ft: float
    origin: Point
    outline: tuple[Point, ...] = ()

    @classmethod
    def along(cls, shape: Shape, size_ft: float, line: Line) -> "Blast":
        near, far = (0, size_ft / 2) if shape == "cone" else (_LINE_WIDTH_FT / 2,) * 2
        corners = (0, -near), (size_ft, -far), (size_ft, far), (0, near)
        return cls(
            shape, size_ft, line.origin, tuple(dict.fromkeys(line.point(*each) for each in corners))
        )

    def touches(self, at: Point, size_ft: float, vertical_gap_ft: float) -> bool:
        """`vertical_gap_ft` is how far the figure is above or below the blast's own height."""
        radius = size_ft / 2
        if self.shape == "burst":
            across = max(0, dist(at, self.origin) - radius)
            return hypot(across, vertical_gap_ft) <= self.size_ft + EPSILON_FT
        thickness = dist(at, self.origin) if self.shape == "cone" else _LINE_WIDTH_FT
        # A figure in the next square meets a line's edge exactly, and is beside it, not in it.
        return vertical_gap_ft < thickness / 2 and (
            holds(self.outline, at)
            or any(
                distance_to_segment(at, *edge) < radius - EPSILON_FT for edge in edges(self.outline)
            )
        )
