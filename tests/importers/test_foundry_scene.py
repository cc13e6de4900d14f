"""Foundry scenes of each generation."""

import json
from pathlib import Path

import pytest

from knockback._errors import KnockbackError
from knockback._importers.recognise import read_any

WAREHOUSE = json.loads((Path(__file__).parent / "files" / "warehouse.json").read_bytes())
OLD = {
    "width": 1000,
    "height": 500,
    "grid": 50,
    "gridDistance": 10,
    "gridUnits": "ft.",
    "walls": [{"c": [250, 150, 300, 150], "move": 1, "sense": 1}],
}


def read(scene, grid_ft=None, **changes):
    return read_any(json.dumps(scene | changes).encode(), grid_ft=grid_ft)


def test_padding_is_whole_squares_and_only_what_blocks_movement_is_kept():
    found = read(WAREHOUSE)
    assert (found.map.width_ft, found.map.height_ft, found.map.picture) == (165, 50, None)
    assert [(wall.kind, wall.open, wall.start, wall.end) for wall in found.map.walls] == [
        ("wall", False, (0, 0), (10, 0)),
        ("door", False, (10, 0), (15, 0)),
        ("door", True, (15, 0), (20, 0)),
        ("wall", False, (-5, -5), (-5, 0)),
    ]


@pytest.mark.parametrize(
    "words", ["not blocking movement: 1 wall", "1 one-way wall", "not fetched"]
)
def test_losses_are_noted(words):
    assert words in " ".join(read(WAREHOUSE).to_dict()["notes"])


@pytest.mark.parametrize(
    ("wall", "kind"),
    [
        ({"sight": 30}, "window"),
        ({"sight": 0}, "window"),
        ({"sense": 0}, "window"),
        ({"sight": 10}, "wall"),
        ({"sight": 0, "door": 1}, "door"),
    ],
)
def test_a_wall_that_lets_sight_through_is_a_window(wall, kind):
    found = read(OLD, walls=[{"c": [250, 150, 300, 150], "move": 20, **wall}])
    assert (found.map.walls[0].kind, found.map.walls[0].gives_way) == (kind, kind == "window")
    assert any("windows" in note for note in found.notes) == (kind == "window")


def test_an_old_scene_has_its_grid_at_the_top_and_a_fixed_padding():
    found = read(OLD)
    assert (found.map.width_ft, found.map.grid_ft) == (200, 10)
    assert (found.map.walls[0].start, found.map.walls[0].end) == ((0, 0), (10, 0))


@pytest.mark.parametrize("shift", [{"shiftX": 28}, {"background": {"offsetX": 28}}])
def test_a_shifted_picture_starts_further_left(shift):
    assert read(WAREHOUSE, **shift).map.walls[0].start == (1, 0)


@pytest.mark.parametrize(
    ("distance", "units", "grid_ft", "words"),
    [
        (1.5, "m", 4.921, "1.5 m"),
        (2, "Mètres", 6.562, "6.562 ft"),
        (1, "yd", 3, "3 ft"),
        (2, "\u043c.", 6.562, "6.562 ft"),
        (1, "Schritt", 3.281, "3.281 ft"),
        (1, "sq", 5, "taken as 5 ft"),
    ],
)
def test_other_units_become_feet(distance, units, grid_ft, words):
    found = read(WAREHOUSE, grid={"size": 140, "distance": distance, "units": units})
    assert found.map.grid_ft == grid_ft
    assert words in " ".join(found.to_dict()["notes"])


def test_a_given_scale_overrides_the_scenes():
    assert read(OLD, grid_ft=5).map.width_ft == 100


@pytest.mark.parametrize(("kind", "words"), [(0, "no grid"), (3, "hexes")])
def test_a_grid_that_is_not_square_is_noted(kind, words):
    assert words in " ".join(read(OLD, gridType=kind).notes)


def test_only_the_floor_where_the_scene_opens_is_read():
    levels = [{"_id": "a", "name": "Cellar"}, {"_id": "b", "name": "Street"}]
    walls = [
        {"c": [250, 150, x, 150], "levels": on} for x, on in ((300, ["a"]), (350, ["b"]), (400, []))
    ]
    found = read(OLD, levels=levels, initialLevel="b", walls=walls)
    assert [wall.end for wall in found.map.walls] == [(20, 0), (30, 0)]
    assert '"Street"' in found.notes[0]


def test_of_a_compendium_the_first_scene_is_read():
    found = read_any(f"{json.dumps(OLD)}\r\n{json.dumps(WAREHOUSE)}\r\n".encode())
    assert found.map == read(OLD).map
    assert "first of the file's 2 maps" in found.notes[0]


def test_padding_is_rounded_as_foundry_rounds_it():
    found = read(OLD, width=4200, height=4200, grid=150, walls=[{"c": [1200, 1200, 1350, 1200]}])
    assert (found.map.walls[0].start, found.map.walls[0].end) == ((0, 0), (10, 0))


def test_a_secret_door_stays_secret():
    walls = read(OLD, walls=[{"c": [0, 0, 50, 0], "door": door} for door in (0, 1, 2)]).map.walls
    assert [(wall.kind, wall.secret) for wall in walls] == [
        ("wall", False),
        ("door", False),
        ("door", True),
    ]


SPANS = {1: (-10, -1), 2: (0, 9), 3: (0, 4), 4: (10, 19), 5: (None, None), 6: (0, 19)}
FLOORS = [["10", "19", "Loft"], ["-10", "-1", "Cellar"], ["0", "9", "Hall"]]
LISTED = {"levels": {"sceneLevels": FLOORS}}


def wall(number, **more):
    return {"c": [250, 150, 250 + 5 * number, 150], **more}


def between(bottom, top):
    return {"wall-height": {"bottom": bottom, "top": top}}


HIGH_WALLS = [wall(number, flags=between(*span)) for number, span in SPANS.items()]
HOUSES = {
    "a module's floors": OLD | {"flags": LISTED, "walls": HIGH_WALLS},
    "heights alone": OLD | {"walls": HIGH_WALLS},
    "only the loft listed": OLD
    | {"flags": {"levels": {"sceneLevels": FLOORS[:1]}}, "walls": HIGH_WALLS},
    "no ground listed": OLD
    | {"flags": {"levels": {"sceneLevels": FLOORS[:2]}}, "walls": HIGH_WALLS},
    "the old flags": OLD
    | {
        "walls": [
            wall(number, flags={"wallHeight": {"wallHeightBottom": bottom, "wallHeightTop": top}})
            for number, (bottom, top) in SPANS.items()
        ]
    },
    "version 14": OLD
    | {
        "initialLevel": "Loft",
        "levels": [
            {"_id": name, "name": name, "elevation": {"bottom": int(bottom), "top": int(top)}}
            for bottom, top, name in FLOORS
        ],
        "walls": [
            wall(number, levels=on.split())
            for number, on in enumerate(["Cellar", "Hall", "Hall", "Loft", "", "Hall Loft"], 1)
        ],
    },
}


def read_floor(scene, floor=None):
    return read_any(json.dumps(scene).encode(), floor=floor)


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize(
    ("floor", "numbers"),
    [(None, [2, 3, 5, 6]), ("0", [2, 3, 5, 6]), ("1", [4, 5, 6]), ("-1", [1, 5])],
)
def test_one_floor_is_read(house, floor, numbers):
    found = read_floor(HOUSES[house], floor)
    assert [each.end[0] for each in found.map.walls] == numbers
    assert f'Only the floor "{found.map.floor}"' in found.notes[0]


def test_floors_are_listed_from_the_lowest_and_picked_by_name():
    layout = read_floor(HOUSES["a module's floors"], "LOF").to_dict()["map"]
    assert (layout["floors"], layout["floor"]) == (["Cellar", "Hall", "Loft"], "Loft")
    assert read_floor(HOUSES["heights alone"]).map.floors == (
        "10 ft down",
        "Ground floor",
        "10 ft up",
    )


@pytest.mark.parametrize("floor", ["Roof", "2", "-2"])
def test_an_unknown_floor_gets_the_choices(floor):
    with pytest.raises(KnockbackError, match=r'"Cellar" \(-1\), "Hall" \(0\) or "Loft"') as raised:
        read_floor(HOUSES["version 14"], floor)
    assert raised.value.field == "floor"


def test_a_lintel_or_an_odd_flag_makes_no_floor():
    flags = [between(7, 9), between("", "Infinity"), between("high", []), {"wall-height": 3}, 0]
    layout = read(OLD, walls=[wall(1, flags=each) for each in flags]).map
    assert (len(layout.walls), layout.floors, layout.floor) == (5, (), None)


@pytest.mark.parametrize(
    ("floor", "span", "heights"),
    [
        ("Hall", (0, 4), (None, 4)),
        ("Hall", (None, 3), (None, 3)),
        ("Hall", (7, 9), (7, None)),
        ("Hall", (0, 9), (None, None)),
        ("Loft", (10, 14), (None, 4)),
        ("Loft", (0, 13), (None, 3)),
        ("Cellar", (-8, -5), (2, 5)),
    ],
)
def test_a_low_wall_keeps_its_height_over_the_floor_that_is_read(floor, span, heights):
    scene = OLD | {"flags": LISTED, "walls": [wall(1, flags=between(*span))]}
    (found,) = read_floor(scene, floor).map.walls
    assert (found.bottom_ft, found.top_ft) == heights


def test_heights_are_in_the_scenes_own_unit():
    found = read(OLD, gridDistance=2, gridUnits="yd", walls=[wall(1, flags=between(0, 1.5))])
    assert found.map.walls[0].top_ft == 4.5
