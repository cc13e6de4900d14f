"""A portrait goes wherever its character does, and is as secret."""

import json

import pytest

from knockback._fight.state import picture_id
from tests.seats.party import ANN, VILLAIN, Party, ok, refused

FACE, MASK = (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes([n]) * 50_000 for n in (1, 2))
KEPT = "/roster/portraits?name=Cy"


@pytest.fixture
def party():
    with Party() as party:
        yield party


def upload(party, path, data):
    return party.client.post(path, content=data, headers=party.gm.headers)


def portray(party, who, data):
    return upload(party, f"/fights/test/portraits?who={who}", data)


def picture(caller, data, place="/fights/test"):
    return caller.get(f"{place}/pictures/{picture_id(data)}")


def act(party, do, name="test", **fields):
    return ok(party.gm.post(f"/fights/{name}/actions", action={"do": do, **fields}))["view"]


def test_it_is_one_undo_and_the_view_holds_only_its_id(party):
    for data in (FACE, MASK):
        view = ok(portray(party, ANN, data))["view"]
    assert len(json.dumps(view)) < len(MASK)
    assert view["map"]["picture"] is None
    assert act(party, "undo")["combatants"][0]["portrait"] == picture_id(FACE)
    assert picture(party.gm, FACE).content == FACE


def test_a_hidden_characters_portrait_is_neither_named_nor_served(party):
    phone = party.sit(ANN)
    ok(portray(party, VILLAIN, MASK))
    assert picture_id(MASK) in json.dumps(phone.screen)
    assert picture(phone, MASK).content == MASK
    act(party, "edit", who=VILLAIN, changes={"hidden": True})
    assert picture_id(MASK) not in json.dumps(phone.screen)
    assert refused(picture(phone, MASK), 404) == refused(picture(phone, FACE), 404)
    assert picture(party.gm, MASK).content == MASK


def test_it_goes_from_the_roster_to_a_fight_its_export_and_its_next_scene(party):
    ok(party.gm.post("/roster", characters=[{"game": "mm3", "name": "Cy", "side": "heroes"}]))
    kept = ok(upload(party, KEPT, FACE))["characters"]
    act(party, "add", characters=kept)
    ok(party.gm.delete("/roster?name=Cy"))
    refused(picture(party.gm, FACE, "/roster"), 404)
    ok(party.gm.post("/fights", name="next", party="test"))
    exported = party.gm.get("/fights/test/export").content
    ok(party.gm.delete("/fights/test"))
    assert picture(party.gm, FACE, "/fights/next").content == FACE
    ok(party.gm.delete("/fights/next"))
    ok(upload(party, "/restore", exported))
    assert picture(party.gm, FACE).content == FACE


def test_it_goes_from_a_fight_to_the_roster_and_outlives_a_new_import(party):
    ann = ok(portray(party, ANN, FACE))["view"]["combatants"][0]
    ok(party.gm.post("/roster", characters=[ann]))
    ok(party.gm.delete("/fights/test"))
    again = {"game": "mm3", "name": "Ann", "strength": 3}
    (kept,) = ok(party.gm.post("/roster", characters=[again], force=True))["characters"]
    assert (kept["strength"], kept["portrait"]) == (3, picture_id(FACE))
    assert picture(party.gm, FACE, "/roster").content == FACE
    (kept,) = ok(party.gm.post("/roster", characters=[again], replaces="Ann"))["characters"]
    assert kept["portrait"] is None


def test_what_is_no_picture_or_too_large_is_refused(party):
    before = party.view
    assert "Use PNG" in refused(portray(party, ANN, b"<svg><script/></svg>"), 422)
    assert "limit of 1 MB" in refused(portray(party, ANN, FACE * 30), 413)
    assert "no combatant 99" in refused(portray(party, 99, FACE), 404)
    assert party.view == before


def test_a_backup_of_everything_holds_the_rosters(party):
    ok(party.gm.post("/roster", characters=[{"game": "mm3", "name": "Cy"}]))
    ok(upload(party, KEPT, FACE))
    backup = party.gm.get("/backup").content
    ok(party.gm.delete("/roster?name=Cy"))
    ok(upload(party, "/backup", backup))
    assert picture(party.gm, FACE, "/roster").content == FACE
