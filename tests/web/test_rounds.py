"""A feed in rounds, and the limit on open streams."""

import json
import re
from contextlib import ExitStack

import pytest

from knockback._server import pace, streams
from tests.seats.party import ANN, BO, ok, refused
from tests.web.following import patched


@pytest.fixture(autouse=True)
def lasting_tickets(monkeypatch):
    monkeypatch.setattr(streams, "_TICKET_SECONDS", 600)


def a_round(caller, after="", wait=60, path="/table/changes"):
    """Its events, by kind. That it returns at all shows that the response ended."""
    response = caller.get(f"{path}?wait={wait}&after={after}")
    assert response.headers["content-type"].startswith("text/plain"), response.text
    events = re.findall("event: (.+)\ndata: (.+)\n\n", response.text)
    return {kind: json.loads(data) for kind, data in events if kind != "ping"}


def test_each_round_ends_at_a_change_and_nothing_between_two_is_missed(party):
    first = a_round(party.tv)
    party.do("move", who=ANN, to=[50, 50])
    second = a_round(party.tv, first["next"])
    assert patched(first["whole"], second["patch"]) == party.tv.screen
    assert a_round(party.tv, second["next"], wait=1).keys() == {"next"}


def test_a_ticket_that_is_spent_or_anothers_brings_the_whole_screen(party):
    ann, ticket = party.sit(ANN), a_round(party.gm, path="/fights/test/changes")["next"]
    assert a_round(ann, ticket)["whole"] == ann.screen
    assert "whole" in a_round(party.gm, ticket, path="/fights/test/changes")


def test_a_seat_is_connected_between_rounds_until_its_ticket_lapses(party, monkeypatch):
    ann = party.sit(ANN)
    ticket = a_round(ann)["next"]
    with party.gm.following("/fights/test/changes") as gm:
        assert gm.next("whole")["hosting"]["seats"][0]["connected"]
        monkeypatch.setattr(streams, "_TICKET_SECONDS", 0)
        a_round(ann, ticket, wait=1)
        gm.until(lambda screen: not screen["hosting"]["seats"][0]["connected"])


def test_following_a_busy_table_is_never_too_fast(party, monkeypatch):
    monkeypatch.setattr(pace, "monotonic", lambda: 0)
    party.restart()
    ticket = a_round(party.tv)["next"]
    while party.tv.get(f"/latest?after={ticket}").is_success:
        pass
    party.do("move", who=ANN, to=[50, 50])
    assert "patch" in a_round(party.tv, ticket)


@pytest.mark.parametrize("wait", ["0", "61", "soon", ""])
def test_a_round_has_a_length(party, wait):
    assert "from 1 to 60" in refused(party.tv.get(f"/table/changes?wait={wait}"), 422)


def test_open_streams_are_limited_and_nobody_can_use_up_anothers(party, monkeypatch):
    monkeypatch.setattr(streams, "STREAM_LIMIT", 3)
    monkeypatch.setattr(streams, "ONE_PLAYERS_STREAM_LIMIT", 2)
    ann, bo = party.sit(ANN), party.sit(BO)
    with ExitStack() as stack:

        def status(caller):
            stream = stack.enter_context(caller.following())
            assert stream.status != 200 or stream.next("whole")
            return stream.status

        statuses = [status(each) for each in (ann, ann, ann, bo, bo, party.gm)]
        assert statuses == [200, 200, 429, 200, 429, 200]
        assert "The limit is 3" in refused(party.tv.get("/table/changes"), 429)
    assert ok(party.gm.get("/hosting"))["seats"][0]["connected"] is False
    assert "whole" in a_round(ann)
