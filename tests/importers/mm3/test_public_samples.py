"""Real exports, which are not ours to include. KNOCKBACK_SAMPLES names their folder."""

import json
import os
from pathlib import Path

import pytest

from knockback._games.mm3.importers.foundry_actor import read_actor
from knockback._games.mm3.importers.herolab import read_herolab_xml
from knockback._games.mm3.importers.statblock import read_stat_blocks
from knockback._text.encoding import decode_text

READERS = {
    "text_": lambda data: read_stat_blocks(decode_text(data)),
    "herolab_": read_herolab_xml,
    "foundry_": lambda data: read_actor(json.loads(data)),
}


@pytest.mark.skipif("KNOCKBACK_SAMPLES" not in os.environ, reason="KNOCKBACK_SAMPLES is not set")
@pytest.mark.parametrize("prefix", READERS)
def test_each_sample_gives_its_values(prefix):
    folder = Path(os.environ["KNOCKBACK_SAMPLES"])
    expected = json.loads((folder / "characters.expected.json").read_bytes())
    paths = sorted((folder / "characters").glob(f"{prefix}*"))
    assert paths
    for path in paths:
        characters = READERS[prefix](path.read_bytes()).to_dict()["characters"]
        for character, wanted in zip(characters, expected[path.name], strict=True):
            for attack in wanted.pop("attacks", []):
                name = attack.pop("name")
                (found,) = (each for each in character["attacks"] if name in each["name"])
                assert attack.items() <= found.items(), path.name
            assert wanted.items() <= character.items(), path.name
