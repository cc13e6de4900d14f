"""Bursts, cones and lines, against Shapely."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from shapely import LineString, Point, Polygon

from knockback._space.blasts import Blast
from tests.geometry.test_contacts import lines, points

SIZE_FT = 12
CHEST_FT = 3

shapes = st.sampled_from(["cone", "line"])
sizes = st.sampled_from([2.5, 5, 10])


def seen_from_above(shape, line):
    ends = line.origin, line.point(SIZE_FT)
    if shape == "line":
        return LineString(ends).buffer(2.5, cap_style="flat")
    across = LineString(ends).buffer(SIZE_FT / 2, cap_style="flat").exterior.coords[:-1]
    return Polygon(
        [line.origin, *sorted(across, key=lambda at: Point(at).distance(Point(ends[1])))[:2]]
    )


@given(points, points, sizes)
def test_a_burst_touches_whom_shapely_says(origin, at, size_ft):
    gap_ft = Point(origin).distance(Point(at)) - size_ft / 2
    assert Blast("burst", SIZE_FT, origin).touches(at, size_ft, -1) == (gap_ft <= SIZE_FT)


@settings(max_examples=200)
@given(shapes, lines, points, sizes)
def test_a_level_cone_or_line_touches_whom_shapely_says(shape, line, at, size_ft):
    blast, region = Blast.along(shape, SIZE_FT, line), seen_from_above(shape, line)
    gap_ft = region.distance(Point(at)) - size_ft / 2
    assume(abs(gap_ft) > 1e-5 and at != line.origin)
    assert Polygon(blast.outline).symmetric_difference(region).area < 1e-6
    assert blast.touches(at, size_ft, -1) == (gap_ft < 0)


@settings(max_examples=200)
@given(shapes, lines, st.integers(0, 15), st.integers(-15, 15))
def test_a_tilted_one_reaches_what_it_points_at_if_it_is_long_enough(shape, line, run_ft, rise_ft):
    assume(abs(rise_ft) + run_ft > 5)
    blast = Blast.along(shape, SIZE_FT, line, run_ft, rise_ft)
    slant_ft = Point(0, 0).distance(Point(run_ft, rise_ft))
    assume(not SIZE_FT < slant_ft < SIZE_FT + 6)
    at = line.point(run_ft)
    assert blast.touches(at, 5, rise_ft - CHEST_FT) == (slant_ft <= SIZE_FT)
    if slant_ft <= SIZE_FT:
        assert Polygon(blast.outline).distance(Point(at)) < 1e-6
