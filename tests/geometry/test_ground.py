"""Areas of ground, against Shapely; and what height may and may not change."""

from itertools import pairwise

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pytest import approx
from shapely import LineString, Point, Polygon

from knockback._errors import KnockbackError
from knockback._space.ground import along, under
from knockback._space.polygons import check_simple
from knockback._space.things import Area
from tests.geometry.test_contacts import lines, points
from tests.strategies import mm3_hits, ruling, scenes, seeds, victorious_hits

REACH_FT = 40

corners = st.lists(points, min_size=3, max_size=6, unique=True)
outlines = corners.filter(lambda each: Polygon(each).is_valid)
areas = st.lists(outlines.map(lambda each: Area(points=tuple(each))), min_size=1, max_size=3)


def topmost(outlines, point):
    """The index of the last outline that has the point in it or on its edge."""
    inside = [at for at, each in enumerate(outlines) if Polygon(each).distance(Point(point)) < 1e-7]
    return max(inside, default=None)


@given(areas, points)
def test_the_ground_under_a_point_agrees_with_shapely(areas, point):
    assert under(areas, point).index == topmost([each.points for each in areas], point)


@settings(max_examples=200)
@given(areas, lines)
def test_stretches_of_ground_agree_with_shapely(areas, line):
    outlines = [each.points for each in areas]
    path = LineString([line.origin, line.point(REACH_FT)])
    cuts = {0, REACH_FT} | {path.project(Point(each)) for outline in outlines for each in outline}
    for outline in outlines:
        for edge in pairwise([*outline, outline[0]]):
            cuts |= {path.project(Point(at)) for at in path.intersection(LineString(edge)).coords}
    stretches = along(areas, line, REACH_FT)
    for start, end in pairwise(sorted(cuts)):
        if end - start > 0.01:
            ours = [each for each in stretches if each.from_ft < (start + end) / 2][-1]
            assert ours.index == topmost(outlines, line.point((start + end) / 2))
    for each in stretches:
        assert min(abs(each.from_ft - cut) for cut in cuts) <= 0.001


@settings(max_examples=200)
@given(corners)
def test_an_outline_is_refused_if_its_edges_cross_and_never_if_it_is_valid(outline):
    edges = [LineString(edge) for edge in pairwise([*outline, outline[0]])]
    try:
        check_simple(outline, "points")
    except KnockbackError:
        assert not Polygon(outline).is_valid
    else:
        assert not any(one.crosses(other) for one in edges for other in edges)


_on_scenes = st.fixed_dictionaries({"scene": scenes})
hits = st.builds(
    lambda hit, seed: hit | {"seed": seed},
    mm3_hits(_on_scenes) | victorious_hits(_on_scenes),
    seeds,
)
terrain = st.lists(
    st.fixed_dictionaries(
        {
            "points": outlines.map(lambda each: [[4 * x + 20, 2 * y] for x, y in each]),
            "height_ft": st.sampled_from([-120, -7, -6, 2, 4, 30]),
            "kind": st.sampled_from(["ground", "water"]),
        }
    ),
    min_size=1,
    max_size=3,
)


def with_scene(hit, **parts):
    return hit | {"scene": hit["scene"] | parts}


@given(hits, terrain, st.sampled_from([0, 5, 40]))
def test_nobody_ends_below_the_ground_or_higher_than_a_step_above_the_start(hit, areas, altitude):
    hit = with_scene(hit, areas=areas) | {"target": hit["target"] | {"altitude_ft": altitude}}
    answer, outlines = ruling(hit), [each["points"] for each in areas]

    def ground_ft(point):
        index = topmost(outlines, point)
        return 0 if index is None else areas[index]["height_ft"]

    assume(
        all(Polygon(each).exterior.distance(Point(answer["end_at"])) > 0.01 for each in outlines)
    )
    start_ft, end_ft = altitude + ground_ft((0, 0)), ground_ft(answer["end_at"])
    assert answer["ground"]["height_ft"] == end_ft
    assert answer["target"]["altitude_ft"] >= 0
    assert end_ft + answer["target"]["altitude_ft"] <= start_ft + 3
    if answer["fall"]:
        assert answer["fall"]["height_ft"] == approx(start_ft - end_ft)


@settings(max_examples=50)
@given(hits, terrain, st.sampled_from([0, -50, 120]))
def test_level_ground_at_any_height_rules_as_no_ground_does(hit, areas, height_ft):
    everywhere = {"points": [[-1e6, -1e6], [1e6, -1e6], [1e6, 1e6], [-1e6, 1e6]]}
    level = [{"points": each["points"], "height_ft": height_ft} for each in (everywhere, *areas)]
    flat, raised = ruling(hit), ruling(with_scene(hit, areas=level))
    assert flat["fall"] is None
    assert raised | {"ground": None} == flat | {"ground": None}


@settings(max_examples=50)
@given(hits, terrain, st.data())
def test_the_order_of_walls_with_tops_changes_nothing(hit, areas, data):
    tops = st.sampled_from([None, 3, 8, 40])
    walls = [wall | {"top_ft": data.draw(tops)} for wall in hit["scene"]["walls"]]
    answers = [
        ruling(with_scene(hit, areas=areas, walls=each))
        for each in (walls, data.draw(st.permutations(walls)))
    ]
    for answer in answers:
        for impact in answer["impacts"]:
            impact["sources"] = len(impact["sources"])
    assert answers[0] == answers[1]
