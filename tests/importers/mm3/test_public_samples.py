"""Real exports, which are not ours to include. KNOCKBACK_SAMPLES names their folder."""

import json
import os
from pathlib import Path

import pytest

from knockback._importers.recognise import read_any

READ_HERE = (".txt", ".md", ".xml", ".json")


def assert_holds(character, wanted, file_name):
    for attack in wanted.pop("attacks", []):
        name = attack.pop("name")
        assert any(
            name in each["name"] and attack.items() <= each.items() for each in character["attacks"]
        ), (file_name, name)
    assert wanted.items() <= character.items(), file_name


@pytest.mark.skipif("KNOCKBACK_SAMPLES" not in os.environ, reason="KNOCKBACK_SAMPLES is not set")
@pytest.mark.parametrize(
    ("folder", "values"),
    [("characters", "characters.expected.json"), ("reported", "reported/expected.json")],
)
def test_each_sample_gives_its_values(folder, values):
    samples = Path(os.environ["KNOCKBACK_SAMPLES"])
    checked = 0
    for name, entry in json.loads((samples / values).read_bytes()).items():
        expected = entry if isinstance(entry, list) else entry.get("characters")
        if expected and name.endswith(READ_HERE) and expected[0].get("game", "mm3") == "mm3":
            characters = read_any((samples / folder / name).read_bytes()).to_dict()["characters"]
            for character, wanted in zip(characters, expected, strict=True):
                assert_holds(character, wanted, name)
            checked += 1
    assert checked
