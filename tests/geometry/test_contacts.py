"""The sliding disc, against Shapely's distances."""

from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from shapely import LineString, Point

from knockback import Wall
from knockback._space.line import Line
from knockback._space.sweep import disc_contact, wall_contacts

REACH_FT = 60
GRAZE_FT = 1e-6

points = st.tuples(*[st.integers(-24, 24).map(lambda halves: halves / 2)] * 2)
lines = st.builds(Line.along, points, st.just((0, 0)), points.filter(any))
radii = st.sampled_from([1, 2, 4])


def assert_agrees(contact, line, shape, radius):
    def gap(from_ft, to_ft):
        return LineString([line.point(from_ft), line.point(to_ft)]).distance(shape)

    assert (contact is not None) == (gap(0, REACH_FT) < radius - GRAZE_FT)
    if contact:
        for feet in (contact.enter_ft, contact.leave_ft):
            assert Point(line.point(feet)).distance(shape) == approx(radius)
        assert gap(-1e-9, contact.enter_ft) == approx(radius)
        assert gap(contact.leave_ft, REACH_FT) == approx(radius)


@settings(max_examples=150)
@given(lines, radii, st.lists(st.tuples(points, points), min_size=1, max_size=4))
def test_wall_contacts_agree_with_shapely(line, radius, ends):
    walls = [Wall(start=start, end=end) for start, end in ends]
    contacts = {
        each.index: each for each in wall_contacts(line, radius, REACH_FT, enumerate(walls))
    }
    shapes = [LineString(pair) if pair[0] != pair[1] else Point(pair[0]) for pair in ends]
    gaps = [shape.distance(Point(line.origin)) for shape in shapes]
    squeezed = min([radius, *(gap for gap in gaps if gap > GRAZE_FT)])
    for index, (shape, gap) in enumerate(zip(shapes, gaps, strict=True)):
        if gap > GRAZE_FT:
            assert_agrees(contacts.get(index), line, shape, squeezed)
        else:
            assert index not in contacts


@given(lines, radii, points)
def test_creature_contacts_agree_with_shapely(line, radius, centre):
    squeezed = min(2 * radius, Point(centre).distance(Point(line.origin)))
    assert_agrees(disc_contact(line, 2 * radius, centre, 0), line, Point(centre), squeezed)
