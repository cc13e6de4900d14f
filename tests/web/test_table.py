"""The players see the fight that the GM has put on the table, and no other."""

import pytest

from tests.seats.party import ANN, ok, refused

FINALE = "Finale: the Mayor is the traitor"
PATH = f"/fights/{FINALE}"


@pytest.fixture
def finale(party):
    """The address of its picture. It is prepared while "test" is on the table."""
    view = ok(party.gm.post("/fights", name=FINALE, example="diner"))
    return f"{PATH}/pictures/{view['map']['picture']['id']}"


def test_preparing_another_fight_changes_nothing_for_the_players(party):
    with party.tv.following() as tv:
        tv.next("whole")
        ok(party.gm.post("/fights", name=FINALE, example="diner"))
        ok(party.gm.post(f"{PATH}/actions", action={"do": "initiative"}))
        party.do("move", who=ANN, to=[50, 50])
        tv.until(lambda screen: screen["view"]["combatants"][0]["at"] == [50, 50])
    assert "Mayor" not in tv.heard
    assert ok(party.tv.get("/latest")) == {"name": "test"}


def test_a_fight_that_is_not_shown_looks_like_none_at_all(party, finale):
    for caller in (party.tv, party.sit(ANN)):
        paths = f"{PATH}/players", finale, "/fights/Finale/players", "/fights/none/players"
        assert len({refused(caller.get(path), 404) for path in paths}) == 1


def test_the_gm_may_use_the_players_routes_for_any_fight(party, finale):
    assert ok(party.gm.get(f"{PATH}/players"))["name"] == FINALE
    assert party.gm.get(finale).status_code == 200
    with party.gm.following(f"{PATH}/players/events") as stream:
        assert "strength" not in stream.next("view")["combatants"][0]


def test_a_pinned_link_works_just_while_its_fight_is_shown(party, finale):
    with party.tv.following(f"{PATH}/players/events") as pinned:
        assert "not on the table" in pinned.next("gone")["error"]["message"]
        party.host(shown=FINALE.upper())
        assert pinned.next("view")["name"] == ok(party.tv.get("/latest"))["name"] == FINALE
        assert party.tv.get(finale).status_code == 200
        party.host(shown="test")
        pinned.next("gone")


def test_the_table_can_be_cleared_and_stays_as_it_is_through_a_restart(party):
    party.restart()
    assert party.tv.screen["view"]["name"] == "test"
    party.host(shown=None)
    party.restart()
    assert (party.tv.screen["view"], ok(party.tv.get("/latest"))) == (None, {"name": None})
    refused(party.tv.post("/seats", who=ANN), 404)


def test_only_a_fight_that_exists_is_put_on_the_table(party):
    refused(party.gm.post("/hosting", shown="none", trust=True), 404)
    assert (party.host()["shown"], party.host()["trust"]) == ("test", False)


@pytest.mark.parametrize("door", ["page", "command"])
def test_a_new_fight_does_not_take_a_deleted_ones_place_on_the_table(party, cli, door):
    if door == "page":
        ok(party.gm.delete("/fights/test"))
    else:
        cli("fight delete test --yes")
    ok(party.gm.post("/fights", name="test", example="diner"))
    assert party.tv.screen["view"] is None


def test_a_damaged_file_is_explained_to_the_gm_and_its_path_kept_from_the_players(party, home):
    ann = party.sit(ANN)
    (home / "table.sqlite").write_bytes(b"no table" * 1000)
    assert "table.sqlite" in refused(party.gm.get("/hosting"), 409)
    for caller in (party.tv, ann):
        for path in ("/table", "/latest", "/fights/test/players"):
            assert home.name not in refused(caller.get(path), 409)


def test_a_damaged_table_stops_nothing_else(party, home):
    (home / "table.sqlite").write_bytes(b"no table" * 1000)
    for caller in (party.gm, party.tv):
        ok(caller.get("/catalogue"))
    ok(party.gm.delete("/fights/test"))
    assert ok(party.gm.get("/fights")) == []
