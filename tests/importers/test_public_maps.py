"""Real exports. They are not ours to ship, so they are read from the folder KNOCKBACK_SAMPLES."""

import os
from collections import Counter
from pathlib import Path

import pytest

from knockback._importers.recognise import read_any

SAMPLES = os.environ.get("KNOCKBACK_SAMPLES")


@pytest.mark.skipif(not SAMPLES, reason="KNOCKBACK_SAMPLES is not set")
@pytest.mark.parametrize(
    ("name", "squares", "walls", "objects", "portals", "has_picture"),
    [
        ("dungeondraft_headmasters_quarters.dd2vtt", (10, 10), 14, 0, 6, True),
        ("dungeondraft_red_tower_cropped.dd2vtt", (10, 12), 90, 0, 4, True),
        ("dungeondraft_azheim_no_walls.dd2vtt", (8, 8), 0, 0, 0, True),
        ("dungeondraft_imagix_sample.noimage.dd2vtt", (10, 10), 7, 59, 2, False),
        ("dungeon_alchemist_rooms.dd2vtt", (21, 14), 37, 0, 19, False),
        ("arkenforge_pig_and_whistle.noimage.uvtt", (32, 22), 152, 177, 3, False),
        ("foundry_v14_basic_walls.json", (20.48, 15.36), 23, 0, 1, False),
        ("foundry_old_tavern.json", (31.89, 23.92), 153, 0, 42, False),
    ],
)
def test_a_real_map(name, squares, walls, objects, portals, has_picture):
    found = read_any(Path(SAMPLES, "maps", name).read_bytes()).map
    kinds = Counter(wall.kind for wall in found.walls)
    assert (found.width_ft / 5, found.height_ft / 5) == pytest.approx(squares, abs=0.01)
    assert (kinds["wall"], kinds["object"]) == (walls, objects)
    assert kinds["door"] + kinds["window"] == portals
    assert (found.picture is not None) == has_picture
