"""The limit on how fast anyone but the GM may ask. The clock here stands still."""

from types import SimpleNamespace

import pytest
from starlette.testclient import TestClient

from knockback._server import pace
from tests.seats.party import ANN, KEYS, ROOT, ok, refused


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(seconds=0)
    monkeypatch.setattr(pace, "monotonic", lambda: clock.seconds)
    return clock


def answered(caller, tries):
    return [caller.get("/latest").status_code for _ in range(tries)].count(200)


def test_a_player_has_a_burst_and_then_a_steady_rate(party, clock):
    assert answered(party.tv, 160) == 150
    assert "Wait a moment" in refused(party.tv.get("/latest"), 429)
    clock.seconds += 1
    assert answered(party.tv, 30) == 25


def test_a_hasty_seat_slows_neither_the_gm_nor_another_phone(party):
    ann = party.sit(ANN)
    answered(ann, 150)
    refused(ann.preview(), 429)
    assert answered(party.gm, 160) == 160
    other = TestClient(party.client.app, base_url=ROOT, client=("another phone", 1))
    ok(other.get("/api/v1/latest", headers=party.tv.headers))


def test_a_short_code_cannot_be_found_by_trying(party, clock):
    def typed(code):
        return party.client.get(f"{ROOT}/{code}", follow_redirects=False).status_code

    assert {typed("favicon.ico") for _ in range(30)} == {404}
    assert [typed(f"{number:06}") for number in range(21)] == [404] * 20 + [429]
    assert typed(KEYS.players_code) == 429
    clock.seconds += 10
    assert typed(KEYS.players_code) == 303


def test_a_seats_request_is_small(party):
    response = party.sit(ANN).preview(choices={"trade": " " * 2**20})
    assert "1 MB" in refused(response, 413)
