"""Patches add up to the whole view, and the released streams still send it whole."""

import json
from contextlib import ExitStack
from threading import Event

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knockback._api import snapshots
from knockback._api.patches import patch
from knockback._server import streams
from tests.fight.table import duel
from tests.seats.party import ANN, BO, VILLAIN, ok
from tests.web.following import following, patched

_NAMES = st.sampled_from(["id", "version", "a/b", "~1", ""])
_JSON = st.recursive(
    st.none() | st.integers(2, 5) | _NAMES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_NAMES, inner, max_size=2),
    max_leaves=8,
)
_ENTRIES = st.lists(st.fixed_dictionaries({"id": st.integers(0, 6), "x": st.integers(0, 1)}))
_IN_ORDER = _ENTRIES.map(lambda entries: [*{e["id"]: e for e in sorted(entries, key=str)}.values()])
_MIXED = st.lists(st.fixed_dictionaries({"id": _JSON}) | _JSON, max_size=3)


@pytest.mark.parametrize("values", [_JSON, _ENTRIES, _IN_ORDER, _MIXED], ids=range(4))
def test_a_patch_turns_any_document_into_any_other(values):
    @settings(max_examples=100)
    @given(values, values)
    def rebuilds(old, new):
        old, new = {"view": old}, {"view": new}
        assert patched(old, patch(old, new)) == new

    rebuilds()


def evening(party, ann):
    """Stops after each kind of change."""
    walls = [{"from": [x, -20], "to": [x, 20], "gives_way": x == 20} for x in (20, 40, 60)]
    yield party.do("add_walls", walls=walls)
    yield party.do("add", characters=[{"name": "Goon", "hidden": True}], copies=3, at=[0, 50])
    yield party.do("add_area", area={"points": [[0, 80], [9, 80], [9, 90]], "kind": "water"})
    yield party.order(ANN, BO, VILLAIN, 7, 8, 9)
    yield party.sit(BO)
    yield ann.preview(targets=[VILLAIN])
    yield ann.do("attack", targets=[VILLAIN], choices={"trade": 5})
    yield party.approve(real_dice=True)
    yield ok(ann.answer(face=19))
    yield party.do("answer", rolls={"toughness": 20}, roll_rest=True, seed=1)
    yield party.do("undo")
    yield party.do("redo")
    yield party.do("edit", who=8, changes={"hidden": False})
    yield party.do("edit", who=VILLAIN, changes={"hidden": True})
    yield party.do("remove", who=BO)
    yield party.do("map", scale=2, changes={"width_ft": 200, "height_ft": 200})
    yield party.do("settings", units="m")
    yield ann.do("next")
    for number in range(52):  # until the oldest entries drop out of the log
        party.do("remind", who=ANN, text=f"Note {number}", shown=True)
    yield None
    yield party.host(shown=None)
    yield party.host(shown="test")


def test_the_patches_add_up_to_just_what_asking_anew_gives(party):
    ann = party.sit(ANN)
    with ExitStack() as stack:
        tv, phone = (stack.enter_context(each.following()) for each in (party.tv, ann))
        gm = stack.enter_context(party.gm.following("/fights/test/changes"))
        for _ in evening(party, ann):
            tv.until(party.tv.screen.__eq__)
            phone.until(ann.screen.__eq__)
            gm.until({"view": party.view, "hosting": ok(party.gm.get("/hosting"))}.__eq__)
    assert [each.heard.count("event: whole") for each in (tv, phone, gm)] == [1, 1, 1]
    assert "Goon 1" not in tv.heard + phone.heard


def test_a_move_or_a_lost_wall_sends_no_other_wall(party):
    party.do("add_walls", walls=[{"from": [x, 50], "to": [x, 60]} for x in range(300)])
    with party.tv.following() as tv, party.gm.following("/fights/test/changes") as gm:
        assert min(len(json.dumps(each.next("whole"))) for each in (tv, gm)) > 20_000
        for do, fields in {
            "move": {"who": ANN, "to": [0, 0]},
            "remove_walls": {"ids": [9]},
        }.items():
            party.do(do, **fields)
            assert max(len(json.dumps(each.next("patch"))) for each in (tv, gm)) < 2000


@pytest.mark.parametrize(
    ("caller", "path"), [("gm", "/fights/test"), ("tv", "/fights/test/players")]
)
def test_the_released_streams_send_whole_views_and_only_when_the_fight_changes(party, caller, path):
    caller = getattr(party, caller)
    with caller.following(f"{path}/events") as stream:
        assert stream.next("view") == ok(caller.get(path))
        party.sit(ANN).preview(targets=[VILLAIN])
        party.do("move", who=ANN, to=[50, 50])
        assert stream.next("view") == ok(caller.get(path))


def test_a_deleted_fight_is_gone_and_one_of_that_name_then_comes_whole(client):
    duel()
    with following(client, "/fights/test/changes") as gm:
        first = gm.next("whole")["view"]["id"]
        client.delete("/fights/test")
        assert "No fight is called" in gm.next("gone")["error"]["message"]
        client.post("/fights", json={"name": "test", "game": "victorious"})
        assert gm.next("whole")["view"]["id"] != first


def test_an_idle_stream_pings_so_that_a_silent_drop_shows(client, monkeypatch):
    monkeypatch.setattr(streams, "_PING_SECONDS", 0.01)
    with following(client, "/table/changes") as tv:
        bodies = [tv.messages.get(timeout=30)["body"] for _ in range(2)]
    assert b"event: ping\ndata: null\n\n" in bodies


def test_the_screens_follow_on_after_a_fault_in_making_a_view(party, monkeypatch, caplog):
    failed = Event()

    def faulty(history):
        failed.set()
        raise KeyError("a fault")

    monkeypatch.setattr(streams, "_AFTER_A_FAULT_SECONDS", 0.01)
    with party.tv.following() as tv:
        tv.next("whole")
        with monkeypatch.context() as meanwhile:
            meanwhile.setattr(snapshots, "players_view", faulty)
            party.do("move", who=ANN, to=[50, 50])
            assert failed.wait(30)
        tv.until(lambda screen: screen["view"]["combatants"][0]["at"] == [50, 50])
    assert "a fault" in caplog.text
