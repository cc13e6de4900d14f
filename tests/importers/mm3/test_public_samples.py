"""Real exports, which are not ours to include. KNOCKBACK_SAMPLES names their folder."""

import json
import os
import tarfile
from pathlib import Path

import msgspec
import pytest

from knockback._importers.recognise import read_any

SAMPLES = Path(os.environ.get("KNOCKBACK_SAMPLES", ""))

pytestmark = pytest.mark.skipif(not SAMPLES.name, reason="KNOCKBACK_SAMPLES is not set")


def holds(found, wanted):
    """Each wanted entry of a list may be any of those found, and a name only in part."""
    if isinstance(wanted, list):
        return all(any(holds(each, part) for each in found) for part in wanted)
    if not isinstance(wanted, dict):
        return found == wanted
    if found and "name" in wanted:
        found = found | {"name": wanted["name"].lower() in found["name"].lower() and wanted["name"]}
    return found is not None and all(holds(found.get(key), part) for key, part in wanted.items())


def contents(folder, name):
    if folder != "public":
        return (SAMPLES / folder / name).read_bytes()
    with tarfile.open(SAMPLES / "public.tar.xz") as archive:
        return archive.extractfile(next(e for e in archive if e.name.endswith(name))).read()


@pytest.mark.parametrize(
    ("folder", "values"),
    [
        ("characters", "characters.expected.json"),
        ("public", "public.expected.json"),
        ("reported", "reported/expected.json"),
        ("unread", "unread/expected.json"),
    ],
)
def test_each_sample_gives_its_values(folder, values):
    entries = json.loads((SAMPLES / values).read_bytes())
    assert entries
    for name, entry in entries.items():
        expected = {"characters": entry} if isinstance(entry, list) else entry
        found = read_any(contents(folder, name))
        report = msgspec.json.decode(msgspec.json.encode(found.to_dict()))
        for character in expected.get("characters", ()):
            assert holds(report["characters"], [character]), (name, character)
        for word in expected.get("mentions", ()):
            assert word in str([report["characters"], report["notes"]]), name
        if doubted := expected.get("not_silently"):
            assert doubted.keys() - {"name"} <= {each["field"] for each in report["questions"]}
        layout = expected.get("map", {})
        assert holds(report["map"] or {}, {"walls": layout["walls"]} if "walls" in layout else {})
        for side in layout.keys() & {"width_ft", "height_ft"}:
            assert report["map"][side] == pytest.approx(layout[side], abs=0.05), name
