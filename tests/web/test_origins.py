"""`serve --allow-origin`: a page from elsewhere may call the API, with a token."""

import pytest
from starlette.testclient import TestClient

from knockback._server.app import create_app
from knockback._server.settings import ServerSettings
from knockback._store.store import Store
from tests.seats.party import KEYS, ROOT, ok, refused
from tests.web.following import following

FOUNDRY = "http://localhost:30000"
FROM_THERE = {"origin": FOUNDRY}
WITH_TOKEN = FROM_THERE | {"authorization": f"Bearer {KEYS.gm}"}
PREFLIGHT = {
    "access-control-request-method": "POST",
    "access-control-request-headers": "authorization,content-type",
    "access-control-request-private-network": "true",
}
NEW = {"name": "new", "game": "mm3"}


def client_of(site):
    return TestClient(create_app(Store.usual(), site), base_url=f"{ROOT}/api/v1")


@pytest.fixture(params=[False, True], ids=["this machine", "lan"])
def allowing(request):
    with client_of(
        ServerSettings(8123, KEYS, origins=(FOUNDRY,), lan=request.param, guarded=request.param)
    ) as client:
        yield client


def test_the_preflight_needs_no_token(allowing):
    response = allowing.options("/fights", headers=FROM_THERE | PREFLIGHT)
    assert response.is_success
    assert response.headers["access-control-allow-origin"] == FOUNDRY
    assert response.headers["access-control-allow-private-network"] == "true"
    assert "authorization" in response.headers["access-control-allow-headers"]
    assert "access-control-allow-credentials" not in response.headers


def test_the_page_can_read_answers_refusals_and_streams(allowing):
    responses = [
        allowing.post("/fights", json=NEW, headers=each) for each in (FROM_THERE, WITH_TOKEN)
    ]
    assert [each.status_code for each in responses] == [403, 200]
    assert {each.headers["access-control-allow-origin"] for each in responses} == {FOUNDRY}
    with following(allowing, f"/fights/new/events?token={KEYS.gm}", headers=FROM_THERE) as stream:
        assert stream.next("view")["name"] == "new"


def test_the_gms_cookie_lends_that_page_no_authority(allowing):
    refused(
        allowing.get("/fights", headers=FROM_THERE | {"cookie": f"knockback-gm={KEYS.gm}"}), 403
    )


@pytest.mark.parametrize("origin", ["http://localhost:30001", "https://localhost:30000", "null"])
def test_any_other_origin_is_refused_even_with_the_token(allowing, origin):
    headers = WITH_TOKEN | PREFLIGHT | {"origin": origin}
    for response in (
        allowing.options("/fights", headers=headers),
        allowing.get("/fights", headers=headers),
    ):
        assert "another site" in refused(response, 403)
        assert "access-control-allow-origin" not in response.headers


@pytest.mark.parametrize(
    "site",
    [ServerSettings(8123), ServerSettings(8123, KEYS, lan=True, guarded=True)],
    ids=["this machine", "lan"],
)
@pytest.mark.parametrize("method", ["OPTIONS", "GET"])
def test_without_the_flag_no_origin_is_let_in(site, method):
    response = client_of(site).request(method, "/fights", headers=WITH_TOKEN | PREFLIGHT)
    assert "--allow-origin" in refused(response, 403)
    assert "access-control-allow-origin" not in response.headers


@pytest.mark.parametrize("origins", [(FOUNDRY,), (FOUNDRY, ROOT)])
def test_our_own_pages_still_need_no_token_on_this_machine(origins):
    client = client_of(ServerSettings(8123, KEYS, origins=origins, lan=False, guarded=False))
    ok(client.post("/fights", json=NEW, headers={"origin": ROOT}))
