"""A program written against a release keeps working: names may only be added."""

import json
from pathlib import Path

import pytest

from tests.released import surface
from tests.test_cases import part_of

RELEASES = sorted(Path(__file__).parent.glob("release-*.jsonl"))
each_release = pytest.mark.parametrize("path", RELEASES, ids=lambda path: path.stem)


def recorded(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@each_release
def test_every_flag_route_and_schema_name_is_still_there(path):
    now = surface.names()
    lost = [
        (kind, owner, name)
        for kind, owners in recorded(path)[0].items()
        for owner, names in owners.items()
        for name in [None, *names]
        if owner not in now[kind] or name not in [None, *now[kind][owner]]
    ]
    assert lost == []


@each_release
def test_seeds_give_the_same_rulings_and_odds(path):
    for then in recorded(path)[1:]:
        request = then.pop("request")
        assert part_of(surface.answers_to(request), then) == then, request
