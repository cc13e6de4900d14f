"""Over HTTP as at the command line, nothing saved is lost or stranded."""

import shutil

import pytest

from knockback._store import fights_folder
from knockback._store.store import Store
from tests.seats.party import ok, refused
from tests.web.test_api import PNG, PUNCH


def keep(client, *names, **terms):
    characters = [{"game": "mm3", "name": name} for name in names]
    return client.post("/roster", json={"characters": characters, **terms})


def roster_names(client):
    return [each["name"] for each in ok(client.get("/roster"))["characters"]]


def test_nothing_is_deleted_by_the_beginning_of_its_name(client, diner):
    ok(keep(client, "Thug Boss"))
    refused(client.delete("/roster?name=Thug"), 404)
    refused(client.delete("/fights/din"), 404)
    assert (roster_names(client), ok(client.get(diner))["name"]) == (["Thug Boss"], "diner")


def test_mending_the_spacing_of_a_name_keeps_the_character(client):
    ok(keep(client, "Doctor  Doom"))
    ok(keep(client, "Doctor Doom", replaces="Doctor  Doom"))
    assert roster_names(client) == ["Doctor Doom"]


def test_a_combatant_is_kept_in_the_roster_unhurt(client, diner):
    hurt = {"do": "edit", "who": "baron", "changes": {"bruises": 2, "conditions": ["prone"]}}
    sheet = ok(client.post(f"{diner}/actions", json={"action": hurt}))["view"]["combatants"][2]
    (kept,) = ok(client.post("/roster", json={"characters": [sheet]}))["characters"]
    assert (sheet["bruises"], kept["bruises"], kept["conditions"]) == (2, 0, [])


def test_whatever_is_listed_can_be_opened_or_deleted(client, diner):
    path = fights_folder.path_of(Store.usual(), "diner")
    shutil.copy(path, path.with_name("diner (conflicted copy).knockback"))
    path.with_name("half.knockback").write_bytes(path.read_bytes()[:9000])
    listed = [each["name"] for each in ok(client.get("/fights"))]
    opened = {name: client.get(f"/fights/{name}").status_code for name in listed}
    assert opened == {"diner": 200, "diner (copy)": 200, "half": 409}
    for name in listed:
        ok(client.delete(f"/fights/{name}"))
    assert ok(client.get("/fights")) == []


@pytest.mark.parametrize("first", [{"seed": 1}, {"wait": True}], ids=["done", "waiting"])
def test_a_request_id_is_not_reused_for_another_action(client, diner, first):
    def send(action):
        return client.post(f"{diner}/actions", json={"action": action, "request_id": "a"})

    view = ok(send(PUNCH | first))["view"]
    assert "another action" in refused(send({"do": "remove", "who": "Slipstream"}), 422)
    assert ok(send(PUNCH | first))["view"] == view


def test_a_hit_waits_through_a_restart_and_a_moved_figure(party):
    hit = {"attacker": 1, "targets": [{"who": 3}], "choices": {"trade": 4}}
    party.do("attack", wait=True, **hit)
    party.do("answer", rolls={"attack": 15})
    party.restart()
    party.do("move", who=3, to=[2.5, -2.5], free=True)
    party.do("answer", rolls={"toughness": 20})
    assert party.do("answer", roll_rest=True, seed=1)["status"] == "done"
    assert (party.dice[1, "attack"]["face"], party.sheet(3)["at"]) == (15, [2.5, -47.5])


@pytest.mark.parametrize("data", [PNG, b"Name,Notes\nMoth,shy\n", b"SQLite format 3\0" + bytes(99)])
def test_a_refused_file_gets_no_advice_about_flags_or_other_formats(client, data):
    message = refused(client.post("/import", content=data), 422)
    assert "--" not in message
    assert "Universal VTT" not in message
