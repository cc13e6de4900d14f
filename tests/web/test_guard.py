"""Who is let in. Every request here stays inside this process."""

import pytest

from knockback._store import fights_folder
from knockback._store.keys import keys
from knockback._store.store import Store
from tests.seats.party import KEYS, ok, refused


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
    assert (read, fights_folder.listings(Store.usual())) == ([], [])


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


def test_a_token_in_any_alphabet_is_only_wrong(party):
    refused(party.client.get("/table", params={"token": "thé"}), 403)


def test_the_players_link_holds_only_their_token(party):
    links = ok(party.gm.get("/fights/test/sharing"))
    assert KEYS.gm in links.pop("gm")["url"]
    assert KEYS.players in str(links)
    assert KEYS.gm not in str(links)
    assert KEYS.gm_code not in str(links)


def test_tokens_are_long_and_outlive_a_restart_until_renewed():
    first = keys(Store.usual())
    assert min(len(first.gm), len(first.players)) >= 22
    assert keys(Store.usual()) == first != keys(Store.usual(), renew=True)
