"""Universal VTT maps, and the habits of each program that writes them."""

import json
from pathlib import Path

import msgspec
import pytest

from knockback._errors import KnockbackError
from knockback._importers.recognise import read_any
from knockback._schema.checking import checked
from knockback._space.things import WALL_LIMIT, Scene

CELLAR = (Path(__file__).parent / "files" / "cellar.dd2vtt").read_bytes()


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def doors(*points):
    return [{"bounds": line(*points[at : at + 2]), "closed": True} for at in range(len(points) - 1)]


def read(**parts):
    document = {"resolution": {"map_size": {"x": 10, "y": 10}}, "line_of_sight": []} | parts
    return read_any(json.dumps(document).encode())


def layout(found):
    return [(wall.kind, wall.start, wall.end) for wall in found.map.walls]


def test_walls_are_in_feet_from_the_pictures_corner():
    found = read_any(CELLAR)
    assert (found.map.width_ft, found.map.height_ft, found.map.grid_ft) == (30, 22.5, 5)
    assert layout(found) == [
        ("wall", (10, 5), (5, 5)),
        ("wall", (5, 5), (5, 15)),
        ("object", (20, 10), (25, 10)),
        ("door", (10, 5), (15, 5)),
        ("window", (15, 5), (20, 5)),
    ]
    assert found.map.picture == b"\x89PNG\r\n\x1a\n"


def test_only_windows_give_way_and_nothing_is_open():
    walls = read_any(CELLAR).map.walls
    assert [wall.kind for wall in walls if wall.gives_way] == ["window"]
    assert not any(wall.open or wall.material for wall in walls)


def test_the_walls_can_be_sent_as_they_are():
    walls = read_any(CELLAR).map.walls
    scene = {"attacker_at": [0, 0], "target_at": [5, 0], "walls": msgspec.to_builtins(walls)}
    assert checked(scene, Scene).walls == walls


@pytest.mark.parametrize("words", ["taken as 5 ft", "outside the picture: 1 wall piece", "glass"])
def test_guesses_and_losses_are_noted(words):
    assert words in " ".join(read_any(CELLAR).to_dict()["notes"])


def test_a_given_scale_is_no_guess():
    found = read_any(CELLAR, grid_ft=10)
    assert (found.map.width_ft, found.map.walls[0].start) == (60, (20, 10))
    assert "taken as" not in " ".join(found.notes)


@pytest.mark.parametrize("grid_ft", [0, -5, float("nan"), float("inf"), 1_000_000])
def test_an_impossible_scale_is_refused(grid_ft):
    with pytest.raises(KnockbackError, match="1,000,000 ft"):
        read_any(CELLAR, grid_ft=grid_ft)


def test_a_wall_is_kept_if_any_of_it_touches_the_picture():
    across, on_the_edge, past_a_corner = (
        ((-5, 5), (15, 5)),
        ((-0.1, 0), (-0.1, 9)),
        ((-5, 1), (1, -5)),
    )
    found = read(line_of_sight=[line(*across), line(*on_the_edge), line(*past_a_corner)])
    assert [wall.start for wall in found.map.walls] == [(-25, 25), (-0.5, 0)]


def test_a_wall_of_no_length_is_a_post():
    assert layout(read(line_of_sight=[line((1, 1), (1, 1))])) == [("wall", (5, 5), (5, 5))]


def test_a_map_may_have_no_walls():
    found = read()
    assert found.map.walls == ()
    assert "no walls" in " ".join(found.notes)


@pytest.mark.parametrize(
    ("software", "kinds"),
    [("Arkenforge", ["wall"] + ["object"] * 3 + ["wall"] * 3), (None, ["object"] * 7)],
)
def test_arkenforge_lists_its_walls_among_the_objects(software, kinds):
    fence, stool = line((0, 0), (5, 0)), line((1, 1), (2, 1), (1, 2), (1, 1))
    room = line((4, 4), (9, 4), (4, 9), (4, 4))
    found = read(software=software, objects_line_of_sight=[fence, stool, room])
    assert [wall.kind for wall in found.map.walls] == kinds


def test_four_portals_round_a_door_are_one_door():
    found = read(portals=doors((2, 5.1), (3, 5.1), (3, 4.9), (2.4, 4.8), (2, 4.9)))
    assert layout(found) == [("door", (10, 25.5), (15, 25.5))]


@pytest.mark.parametrize(
    "points", [[(x, 1) for x in range(5)], [(1, 1), (2, 1), (2, 2), (1, 2), (1, 1)]]
)
def test_a_row_or_a_ring_of_doors_is_not(points):
    assert len(read(portals=doors(*points)).map.walls) == 4


@pytest.mark.parametrize(
    ("image", "words"),
    [
        ("", "no picture"),
        ("PHN2Zy8+", "not PNG"),
        ("iVBORw0KG", "damaged"),
        (__file__, "not fetched"),
    ],
)
def test_a_missing_picture_is_noted_and_a_path_is_not_followed(image, words):
    found = read(image=image)
    assert found.map.picture is None
    assert words in " ".join(found.notes)


def test_a_picture_may_be_a_data_address():
    assert read(image="data:image/png;base64,iVBORw0KGgo=").map.picture.startswith(b"\x89PNG")


@pytest.mark.parametrize("x", ["left", "nan", None, 1e300])
def test_a_damaged_point_is_named(x):
    with pytest.raises(KnockbackError, match=r"damaged.*line_of_sight\[0\]\[1\]\.x"):
        read(line_of_sight=[line((0, 0), (x, 0))])


def test_too_many_walls_are_refused():
    with pytest.raises(KnockbackError, match="limit is 50,000"):
        read(line_of_sight=[line((0, 0)) * (WALL_LIMIT + 2)])


@pytest.mark.parametrize(
    "frame", [[(4, 0), (4, 1)], [(4, 1), (4, 0)], [(4.1, 0), (4.1, 1)], [(4, -0.1), (4, 1.1)]]
)
@pytest.mark.parametrize("closed", [True, False])
def test_a_door_and_its_frame_are_one_door(frame, closed):
    elsewhere = doors((8, 8), (9, 8))
    portals = [{"bounds": line(*frame), "closed": closed}, *elsewhere, *doors((4, 0), (4, 1))]
    assert [wall.kind for wall in read(portals=portals).map.walls] == ["door", "door"]


@pytest.mark.parametrize("other", [[(4, 2), (4, 0.95)], [(5, 0), (5, 1)], [(4, 0), (5, 0)]])
def test_doors_that_are_only_near_each_other_stay_two(other):
    assert len(read(portals=[*doors((4, 0), (4, 1)), *doors(*other)]).map.walls) == 2
