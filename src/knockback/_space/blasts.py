"""The shape of an area attack on a map, and whom it touches."""

from math import atan2, cos, dist, hypot, sin
from typing import Literal

from msgspec import Struct

from knockback._space.line import EPSILON_FT, Line, Point, distance_to_segment
from knockback._space.polygons import edges, holds

Shape = Literal["burst", "cone", "line"]

_LINE_WIDTH_FT = 5


class Blast(Struct, frozen=True):
    """A burst is a circle of radius `size_ft`. A cone or a line is that long, along its `axis`.

    The axis is x, y and up, and of length 1. The `outline` is what it covers on the map, at
    the height that it is pointed at.
    """

    shape: Shape
    size_ft: float
    origin: Point
    outline: tuple[Point, ...] = ()
    axis: tuple[float, float, float] | None = None

    @classmethod
    def along(
        cls, shape: Shape, size_ft: float, line: Line, run_ft: float = 1, rise_ft: float = 0
    ) -> "Blast":
        """Pointed at what is `run_ft` along the line, and `rise_ft` higher."""
        pitch = atan2(rise_ft, run_ft)
        side = _side(shape, size_ft, pitch, rise_ft)
        corners = [*((ahead, -aside) for ahead, aside in side), *reversed(side)]
        outline = tuple(dict.fromkeys(line.point(*each) for each in corners))
        axis = line.dx * cos(pitch), line.dy * cos(pitch), sin(pitch)
        return cls(shape, size_ft, line.origin, outline, axis)

    def touches(self, at: Point, size_ft: float, feet_ft: float) -> bool:
        """`feet_ft` is how far the figure's feet are above the blast's origin."""
        radius = size_ft / 2
        if self.axis is None:
            across = max(0, dist(at, self.origin) - radius)
            return hypot(across, max(0, feet_ft, -feet_ft - size_ft)) <= self.size_ft + EPSILON_FT
        dx, dy, up = self.axis
        level = hypot(dx, dy)  # never quite 0, as no float is exactly a right angle
        ahead, aside = Line(self.origin, dx / level, dy / level).local(at)
        # The part of the body that is nearest to the axis, in the blast's own tilted plane.
        height = min(max(ahead * up / level, feet_ft), feet_ft + size_ft)
        point, gap_ft = (ahead * level + height * up, aside), abs(height * level - ahead * up)
        near, far = _half_widths(self.shape, self.size_ft)
        plane = (0, -near), (self.size_ft, -far), (self.size_ft, far), (0, near)
        thickness = hypot(*point) if self.shape == "cone" else _LINE_WIDTH_FT
        # A figure in the next square meets a line's edge exactly, and is beside it, not in it.
        return gap_ft < thickness / 2 and (
            holds(plane, point)
            or any(distance_to_segment(point, *edge) < radius - EPSILON_FT for edge in edges(plane))
        )


def _half_widths(shape: Shape, size_ft: float) -> tuple[float, float]:
    """At the origin, and at the far end."""
    return (0, size_ft / 2) if shape == "cone" else (_LINE_WIDTH_FT / 2,) * 2


def _side(shape: Shape, size_ft: float, pitch: float, rise_ft: float) -> list[Point]:
    """Half of an outline, ahead and aside: from the origin to what it covers at that rise."""
    (near, far), level, up = _half_widths(shape, size_ft), cos(pitch), sin(pitch)
    spread, head_start = (far - near) / size_ft, rise_ft * up
    width = near + spread * head_start
    # Its two ends, its top and its bottom each say: factor x ahead is at most this bound.
    limits = (
        (level, size_ft - head_start),
        (-level, head_start),
        (up - spread * level, width + rise_ft * level),
        (-up - spread * level, width - rise_ft * level),
    )
    first = max(bound / factor for factor, bound in limits if factor < 0)
    last = min(bound / factor for factor, bound in limits if factor > 0)
    if first > last:
        return [(0, near), (size_ft * level, far)]  # it does not reach that far
    covered = [(ahead, width + spread * level * ahead) for ahead in (first, last)]
    return [(0, near)] * (first > 0) + covered
