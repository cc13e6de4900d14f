"""What a person gets from a link, in a browser."""

import re

import pytest

from knockback._server.settings import ServerSettings
from tests.seats.party import KEYS, ROOT, ok, refused

BROWSER = {"accept": "text/html,application/xhtml+xml,*/*;q=0.8"}


def visit(party, address, **headers):
    url = address if address.startswith("http") else ROOT + address
    return party.client.get(url, headers=BROWSER | headers, follow_redirects=False)


def arrival(party, link):
    """Where a link leads, and the cookie that it leaves."""
    response = visit(party, link)
    assert response.status_code == 303
    where, cookie = f"/{response.headers['location']}", response.headers["set-cookie"].split(";")[0]
    assert visit(party, where, cookie=cookie).status_code == 200
    return where, cookie


def test_a_players_link_leads_to_its_page_and_leaves_no_token_in_sight(party):
    links = ok(party.gm.get("/fights/test/sharing"))
    for link in (links["url"], links["players"]["url"], f"http://{links['players']['short']}"):
        assert arrival(party, link) == ("/players", f"knockback-players={KEYS.players}")


def test_no_cookie_holds_the_gms_token_or_makes_anyone_the_gm(party):
    """A browser would send it to every other server on the machine."""
    link = ok(party.gm.get("/fights/test/sharing"))["gm"]
    by_code = visit(party, f"http://{link['short']}")
    assert by_code.headers["location"] == f"./#token={KEYS.gm}"
    for response in (visit(party, link["url"]), by_code, party.gm.post("/link")):
        cookie = response.headers["set-cookie"].split(";")[0]
        assert KEYS.gm not in cookie
        assert visit(party, "/", cookie=cookie).status_code == 200
        for path in ("/fights", "/table"):
            refused(party.client.get(path, headers={"cookie": cookie}), 403)


def test_the_cookie_that_the_last_release_left_is_taken_back(party):
    response = visit(party, "/", cookie=f"knockback-gm={KEYS.gm}")
    assert response.status_code == 403
    assert re.match('knockback-gm="";.*Max-Age=0', response.headers["set-cookie"])


def test_a_short_code_may_be_typed_in_capitals_or_with_a_hyphen(party):
    code = KEYS.players_code.upper()
    assert arrival(party, f"/{code[:3]}-{code[3:]}")[0] == "/players"


def test_share_offers_each_of_the_machines_addresses_and_no_other(gather):
    addresses = "192.168.1.20", "172.17.0.1"
    party = gather(site=ServerSettings(8123, KEYS, addresses, lan=True, guarded=True))

    def host(query):
        links = ok(party.gm.get(f"/fights/test/sharing{query}"))
        assert links["addresses"] == ["192.168.1.20", "172.17.0.1"]
        return links["gm"]["short"].partition(":")[0]

    assert host("") == host("?address=other.example") == "192.168.1.20"
    assert host("?address=172.17.0.1") == "172.17.0.1"


def test_without_lan_there_is_no_token_to_share_and_no_short_code(client, diner):
    links = client.get(f"{diner}/sharing").json()
    assert (links["url"], links["gm"]) == (f"{ROOT}/players", None)
    assert client.get(f"{ROOT}/{KEYS.gm_code}").status_code == 404


@pytest.mark.parametrize("link", ["/?token=old", "/players?token=old", "/quick", "/abc234"])
def test_an_ended_link_says_so(party, link):
    assert "This link has ended" in visit(party, link, cookie="knockback-players=old").text


def test_a_stream_whose_link_has_ended_is_refused_in_a_way_that_a_page_can_tell(party):
    error = party.client.get("/table/changes?token=old").json()["error"]
    assert error["field"] == "token"
    assert "has ended" in error["message"]


@pytest.mark.parametrize(
    ("address", "headers"),
    [
        ("/", {}),
        ("/no/such/page", {}),
        ("/static/none.js", {}),
        ("/static/examples/none.svg", {}),
        ("/api/v1/fights", {}),
        (f"/api/v1/fights/<b>/export?token={KEYS.gm}", {}),
        (f"/api/v1/resolve?token={KEYS.gm}", {}),
        ("/players", {"host": "other.example"}),
    ],
)
def test_a_person_is_refused_with_a_page_and_never_with_json(party, address, headers):
    response = visit(party, address, **headers)
    assert response.is_client_error
    assert response.headers["content-type"].startswith("text/html")
    assert "<b>" not in response.text
    files = re.findall(r'href="(.+?)"', response.text)
    assert {visit(party, each).status_code for each in files} == {200}
