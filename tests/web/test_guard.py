"""Who is let in. Every request here stays inside this process."""

import pytest
from starlette.testclient import TestClient

from knockback._services.seating import put_on_table
from knockback._store import fights_folder, roster
from knockback._store.keys import Keys, keys
from knockback._web.api import ENDPOINTS
from knockback._web.app import create_app
from knockback._web.site import Site
from tests.fight.table import duel

KEYS = Keys(gm="the-gms", players="the-players")
OPEN_TO_PLAYERS = {
    "POST /resolve",
    "POST /odds",
    "POST /card",
    "GET /catalogue",
    "GET /latest",
    "GET /table",
    "GET /table/changes",
    "POST /seats",
    "GET /fights/{name}/players",
    "GET /fights/{name}/players/events",
    "GET /fights/{name}/pictures/{id}",
}


@pytest.fixture
def shared():
    app = create_app(Site(8123, KEYS))
    with TestClient(app, base_url="http://127.0.0.1:8123/api/v1") as client:
        yield client


def call(client, endpoint, token):
    path = endpoint.path.format(name="test", id="none")
    return client.request(endpoint.method, path, params={"token": token})


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example"},
        {"host": "127.0.0.1.other.example:8123"},
        {"host": "other.example:8123", "origin": "http://other.example:8123"},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:9999"},
        {"origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused_before_the_body_is_read(client, headers):
    read = []

    def body():
        read.append(True)
        yield b'{"name": "new", "game": "mm3"}'

    response = client.post("/fights", content=body(), headers=headers)
    assert (response.status_code, response.json()["status"]) == (403, "error")
    assert (read, fights_folder.listings()) == ([], [])


@pytest.mark.parametrize("host", ["127.0.0.1:8123", "localhost:8123", "[::1]:8123"])
def test_its_own_names_are_let_in(client, host):
    response = client.get("/fights", headers={"host": host, "origin": f"http://{host}"})
    assert response.status_code == 200


@pytest.mark.parametrize("path", ["/fights", "/fights/none", "/nowhere"])
@pytest.mark.parametrize("headers", [{}, {"origin": "null"}])
def test_every_response_carries_a_strict_policy(client, path, headers):
    sent = client.get(path, headers=headers).headers
    assert "default-src 'none'" in sent["content-security-policy"]
    assert "unsafe" not in sent["content-security-policy"]
    assert sent["x-content-type-options"] == "nosniff"
    assert "access-control-allow-origin" not in sent


@pytest.mark.parametrize("token", ["", "the-gm", "thé"])
def test_nothing_answers_without_a_token(shared, token):
    assert {call(shared, each, token).status_code for each in ENDPOINTS} == {403}


@pytest.mark.parametrize(
    "carrying",
    [
        {"params": {"token": KEYS.gm}},
        {"headers": {"authorization": f"Bearer {KEYS.gm}"}},
        {"headers": {"cookie": f"knockback-gm={KEYS.gm}"}},
    ],
)
def test_the_gms_token_is_taken_from_the_query_a_header_or_a_cookie(shared, carrying):
    response = shared.post("/fights", json={"name": "new", "game": "mm3"}, **carrying)
    assert response.status_code == 200


def test_the_players_token_opens_only_their_routes_and_changes_nothing(shared):
    table = duel()
    before = table.view
    routes = {f"{each.method} {each.path}": each for each in ENDPOINTS}
    assert {name for name, each in routes.items() if each.access == "players"} == OPEN_TO_PLAYERS
    del routes["GET /fights/{name}/players/events"], routes["GET /table/changes"]  # they never end
    for name, each in routes.items():
        refused = call(shared, each, KEYS.players).status_code == 403
        assert refused == (name not in OPEN_TO_PLAYERS), name
    assert (table.view, roster.characters()) == (before, [])


def test_the_players_get_their_own_view_and_no_hint_of_other_fights(shared):
    duel(name="ambush").edit("Villain", hidden=True)
    token = {"token": KEYS.players}
    put_on_table("ambush")
    view = shared.get("/fights/ambush/players", params=token).json()
    assert [each["name"] for each in view["combatants"]] == ["Hero"]
    assert "ambush" not in shared.get("/fights/amb/players", params=token).text


def test_the_players_link_holds_only_their_token(shared):
    duel()
    links = shared.get("/fights/test/sharing", params={"token": KEYS.gm}).json()
    assert KEYS.gm in links.pop("gm")["url"]
    text = str(links)
    assert KEYS.players in text
    assert KEYS.gm not in text


def test_tokens_are_long_and_outlive_a_restart_until_renewed():
    first = keys()
    assert min(len(first.gm), len(first.players)) >= 22
    assert keys() == first != keys(renew=True)
