"""Maps, rosters and SIEGE blocks that were once misread, from the folder KNOCKBACK_SAMPLES."""

import json
import os
from pathlib import Path

import msgspec
import pytest

from knockback._importers.recognise import read_any
from knockback._services.fights import view_for_players
from knockback._store.store import Store

SAMPLES = os.environ.get("KNOCKBACK_SAMPLES")

pytestmark = pytest.mark.skipif(not SAMPLES, reason="KNOCKBACK_SAMPLES is not set")


def reported(name):
    folder = Path(SAMPLES, "reported")
    return folder / name, json.loads((folder / "expected.json").read_bytes())[name]


def assert_holds(found, expected):
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(found[key], value)
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_holds(*pair)
    else:
        assert found == expected


@pytest.mark.parametrize(
    "name",
    [
        *("floors_mill.json", "padding.json", "units_yards.json", "twin_door_same.dd2vtt"),
        *("siege_named.txt", "roster.xlsx", "roster.ods", "toughness-forms.csv"),
        *("size-in-metres.csv", "weight-thousands-point.csv", "hp-forms.csv"),
    ],
)
def test_a_reported_file(name):
    path, expected = reported(name)
    report = read_any(path.read_bytes()).to_dict()
    by_name = {each["name"]: each for each in report["characters"]}
    for character in expected.get("characters", ()):
        assert_holds(by_name[character["name"]], character)
    assert_holds(report["map"], expected.get("map", {}))


def test_a_real_scene_of_several_floors():
    path, expected = reported("levels_windmill.json")
    layout = read_any(path.read_bytes()).map
    assert layout.width_ft == expected["map"]["width_ft"]
    assert (layout.floor, len(layout.walls)) == ("Ground Floor", 44)
    assert len(read_any(path.read_bytes(), floor="1").map.walls) == 37


def test_a_secret_door_is_a_wall_to_the_players(cli):
    path, expected = reported("secret_bookcase.json")
    cli("fight new f --game mm3")
    cli("import --fight f", path)
    assert_holds(msgspec.to_builtins(view_for_players(Store.usual(), "f")), expected["players"])
