"""Behind a tunnel or a proxy. Every request here stays inside this process."""

import pytest
from starlette.testclient import TestClient

from knockback._server import pace
from knockback._server.app import create_app
from knockback._server.fronts import read_public_url
from knockback._server.settings import ServerSettings
from knockback._store.store import Store
from tests.seats.party import ANN, BO, KEYS, ROOT, ok, refused
from tests.web.following import following

URL = "https://example.org/table"
PUBLIC = ServerSettings(8123, KEYS, guarded=True, public=read_public_url(URL))
THROUGH_A_FRONT = {
    "host": "example.org",
    "origin": "https://example.org",
    "x-forwarded-for": "203.0.113.7",
}
BROWSER = {"accept": "text/html"}


@pytest.fixture
def apart(gather):
    return gather(site=PUBLIC)


@pytest.fixture
def stopped_clock(monkeypatch):
    monkeypatch.setattr(pace, "monotonic", lambda: 0)


@pytest.mark.parametrize(
    "headers",
    [
        {"x-forwarded-for": "203.0.113.7"},
        {"x-forwarded-host": "example.org"},
        {"x-forwarded-proto": "https"},
        {"forwarded": "for=203.0.113.7"},
        {"via": "1.1 front"},
        {"x-real-ip": "203.0.113.7"},
        {"cf-connecting-ip": "203.0.113.7"},
        THROUGH_A_FRONT,
    ],
    ids=str,
)
def test_a_forwarded_request_is_nobodys_and_is_told_what_to_do(client, headers):
    assert "--public-url" in refused(client.get("/fights", headers=headers), 403)
    assert "--public-url" in client.get(ROOT, headers=headers | BROWSER).text


def test_nginx_which_names_nobody_is_noticed_too(client):
    with following(client, "/table/changes", version="1.0") as old:
        assert old.status == 403
    request = client.build_request("GET", "/fights", headers={"accept-language": "en"})
    ok(client.send(request))
    del request.headers["connection"]
    assert "--public-url" in refused(client.send(request), 403)


def test_a_public_address_named_while_it_runs_asks_everyone_for_a_token(client, diner):
    with following(client, f"{diner}/changes") as earlier:
        earlier.next("whole")
        token = ok(client.post("/sharing", json={"public_url": URL}))["token"]
        assert earlier.event() is None
    refused(client.get(diner), 403)
    gm = {"authorization": f"Bearer {token}"}
    links = ok(client.get(f"{diner}/sharing", headers=gm | THROUGH_A_FRONT))
    assert (links["gm"]["url"], links["gm"]["short"]) == (f"{URL}/#token={token}", None)
    assert links["players"]["url"].startswith(f"{URL}/players#token=")
    assert links["players"]["short"].startswith(f"{URL}/")

    ok(client.post("/sharing", json={"public_url": None}, headers=gm))
    refused(client.get(diner, headers=gm | THROUGH_A_FRONT), 403)
    refused(client.get(diner), 403)


def test_a_wrong_public_address_changes_nothing(client):
    refused(client.post("/sharing", json={"public_url": "table"}), 422)
    ok(client.get("/fights"))


@pytest.mark.parametrize("base", ["", "/table"], ids=["path taken off", "path left on"])
def test_links_and_cookies_stay_under_the_public_path(apart, base):
    def visit(path):
        headers = THROUGH_A_FRONT | BROWSER
        return apart.client.get(ROOT + base + path, headers=headers, follow_redirects=False)

    for response in (visit(f"/{KEYS.players_code}"), visit(f"/players?token={KEYS.players}")):
        assert response.headers["location"] == "players"
        assert {"Path=/table/", "Secure"} <= {*response.headers["set-cookie"].split("; ")}
    assert visit("/static/icon.svg").status_code == 200
    gms_code = visit(f"/{KEYS.gm_code}")
    assert gms_code.status_code == 404
    assert 'href="/table/static/' in gms_code.text


def test_the_public_path_gains_its_last_slash(apart):
    response = apart.client.get(f"{ROOT}/table", follow_redirects=False)
    assert response.headers["location"] == "/table/"


def answered(client, caller, hops, tries=160):
    headers = caller.headers | ({"x-forwarded-for": hops} if hops else {})
    return [client.get("/latest", headers=headers).status_code for _ in range(tries)].count(200)


def test_each_player_behind_the_front_has_a_pace_of_their_own(apart, stopped_clock):
    assert answered(apart.client, apart.tv, "203.0.113.7") == 150
    assert answered(apart.client, apart.tv, "203.0.113.8", 1) == 1
    assert answered(apart.client, apart.tv, "203.0.113.9, 203.0.113.7", 1) == 0


def test_so_has_each_seat_behind_a_front_that_names_nobody(apart, stopped_clock):
    ann, bo = apart.sit(ANN), apart.sit(BO)
    assert [answered(apart.client, each, None) for each in (ann, bo)] == [150, 150]


@pytest.mark.parametrize("public", [None, PUBLIC.public])
def test_a_phone_on_the_network_cannot_say_where_it_is_from(party, stopped_clock, public):
    site = ServerSettings(8123, KEYS, ("192.168.1.20",), lan=True, guarded=True, public=public)
    phone = TestClient(create_app(Store.usual(), site), base_url="http://192.168.1.20:8123/api/v1")
    assert answered(phone, party.tv, "203.0.113.7") == 150
    assert answered(phone, party.tv, "203.0.113.8", 1) == 0


def in_pieces(client, path, data, size, **query):
    for start in range(0, len(data), size):
        headers = {"knockback-piece": f"mine {start}/{len(data)}"}
        yield client.post(path, content=data[start : start + size], headers=headers, params=query)


def test_a_file_or_any_other_body_may_come_in_pieces(client, diner):
    *firsts, last = in_pieces(
        client, "/restore", client.get(f"{diner}/export").content, 9000, name="again"
    )
    assert {each.status_code for each in firsts} == {202}
    assert ok(last)["combatants"] == ok(client.get(diner))["combatants"]
    *_, last = in_pieces(client, "/fights", b'{"name": "new", "game": "mm3"}', 7)
    assert ok(last)["name"] == "new"


@pytest.mark.parametrize(
    ("piece", "status", "words"),
    [
        ("mine 3/9", 422, "went missing"),
        ("mine 0/2", 422, "went missing"),
        ("mine", 422, "START/TOTAL"),
        ("mine 0/99000000", 413, "limit of 16 MB"),
    ],
)
def test_a_piece_that_does_not_fit_is_refused(client, piece, status, words):
    response = client.post("/fights", content=b"abc", headers={"knockback-piece": piece})
    assert words in refused(response, status)
