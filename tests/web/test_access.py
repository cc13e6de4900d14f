"""Every route, with every kind of credential, against a table of who is let in."""

import pytest

from knockback._server.app import create_app
from knockback._store import roster
from knockback._store.store import Store
from tests.seats.party import ANN, BO, KEYS, ROOT, SHARED, Party, ok
from tests.web.following import following
from tests.web.test_fronts import PUBLIC, THROUGH_A_FRONT

GM, SEAT = {"gm"}, {"seat"}
TABLE = {"gm", "players", "seat"}
ANYONE = TABLE | {"none", "wrong", "freed seat", "short code"}

ALLOWED = {
    "GET /": GM,
    "GET /players": TABLE,
    "GET /quick": TABLE,
    "GET /index.html": GM,
    "GET /players.html": TABLE,
    "GET /quick.html": TABLE,
    "GET /static": ANYONE,
    "GET /static/examples/{key}.svg": ANYONE,
    "GET /{code}": ANYONE,
    "GET /api/v1/openapi.json": TABLE,
    "POST /api/v1/resolve": TABLE,
    "POST /api/v1/odds": TABLE,
    "POST /api/v1/card": TABLE,
    "GET /api/v1/catalogue": TABLE,
    "GET /api/v1/toughness": GM,
    "POST /api/v1/import": GM,
    "POST /api/v1/restore": GM,
    "GET /api/v1/backup": GM,
    "POST /api/v1/backup": GM,
    "GET /api/v1/roster": GM,
    "POST /api/v1/roster": GM,
    "DELETE /api/v1/roster": GM,
    "POST /api/v1/roster/copies": GM,
    "GET /api/v1/roster.csv": GM,
    "POST /api/v1/roster/portraits": GM,
    "GET /api/v1/roster/pictures/{id}": GM,
    "GET /api/v1/fights": GM,
    "POST /api/v1/fights": GM,
    "GET /api/v1/fights/{name}": GM,
    "DELETE /api/v1/fights/{name}": GM,
    "POST /api/v1/fights/{name}/actions": GM,
    "POST /api/v1/fights/{name}/preview": GM,
    "POST /api/v1/fights/{name}/sketch": GM,
    "POST /api/v1/fights/{name}/import": GM,
    "POST /api/v1/fights/{name}/pictures": GM,
    "POST /api/v1/fights/{name}/portraits": GM,
    "POST /api/v1/fights/{name}/rename": GM,
    "POST /api/v1/fights/{name}/duplicate": GM,
    "GET /api/v1/fights/{name}/log": GM,
    "GET /api/v1/fights/{name}/status": GM,
    "GET /api/v1/fights/{name}/export": GM,
    "GET /api/v1/fights/{name}/sharing": GM,
    "GET /api/v1/fights/{name}/events": GM,
    "GET /api/v1/fights/{name}/changes": GM,
    "GET /api/v1/fights/{name}/players": TABLE,
    "GET /api/v1/fights/{name}/players/events": TABLE,
    "GET /api/v1/fights/{name}/pictures/{id}": TABLE,
    "GET /api/v1/fights/{name}/rules": GM,
    "GET /api/v1/fights/{name}/house-rules.toml": GM,
    "POST /api/v1/fights/{name}/house-rules/read": GM,
    "POST /api/v1/fights/{name}/simulations": GM,
    "GET /api/v1/simulations/{id}": GM,
    "DELETE /api/v1/simulations/{id}": GM,
    "GET /api/v1/simulations/{id}/chart.svg": GM,
    "GET /api/v1/simulations/{id}/figures.csv": GM,
    "GET /api/v1/simulations/{id}/report.md": GM,
    "POST /api/v1/simulations/{id}/fights": GM,
    "POST /api/v1/sharing": GM,
    "GET /api/v1/discord": GM,
    "POST /api/v1/discord": GM,
    "DELETE /api/v1/discord": GM,
    "POST /api/v1/link": TABLE,
    "GET /api/v1/latest": TABLE,
    "GET /api/v1/table": TABLE,
    "GET /api/v1/table/changes": TABLE,
    "GET /api/v1/hosting": GM,
    "POST /api/v1/hosting": GM,
    "POST /api/v1/proposals/{id}": GM,
    "DELETE /api/v1/proposals/{id}": GM,
    "DELETE /api/v1/seats/{id}": GM,
    "POST /api/v1/seats": TABLE,
    "DELETE /api/v1/seat": SEAT,
    "POST /api/v1/seat/preview": SEAT,
    "POST /api/v1/seat/actions": SEAT,
    "DELETE /api/v1/seat/proposal": SEAT,
}
PAGES = [route for route, who in ALLOWED.items() if "/api/" not in route and who != ANYONE]
WAYS = {
    "on the network": (SHARED, ROOT, {}),
    "through a front": (PUBLIC, f"{ROOT}/table", THROUGH_A_FRONT),
    "past the front": (PUBLIC, ROOT, {}),
}


def test_the_table_lists_every_route():
    served = {
        f"{method} {route.path}"
        for route in create_app(Store.usual(), SHARED).routes
        for method in getattr(route, "methods", {"GET"}) - {"HEAD"}
    }
    assert served - ALLOWED.keys() == set(), "say in ALLOWED who may use these new routes"
    assert ALLOWED.keys() - served == set(), "these routes in ALLOWED are gone"


def carriers(token, headers):
    """Each way to send a token. A cookie is tried under every name, and never carries the GM's."""
    cookies = "; ".join(f"knockback-{name}={token}" for name in (*TABLE, "pass"))
    yield {"params": {"token": token}, "headers": headers}
    yield {"headers": headers | {"authorization": f"Bearer {token}"}}
    if token != KEYS.gm:
        yield {"headers": headers | {"cookie": cookies}}


def status_of(client, root, route, carrier):
    method, path = route.split()
    url = root + path.format(name="test", id=1, key="diner", code="nothing")
    url += "/icon.svg" if path == "/static" else ""
    if path.endswith(("/events", "/changes")):
        with following(client, url, **carrier) as stream:
            return stream.status
    return client.request(method, url, follow_redirects=False, **carrier).status_code


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("route", ALLOWED)
def test_a_route_lets_in_just_those_whom_the_table_names(route, way):
    site, root, headers = WAYS[way]
    # At a public address, a page's files come before it can send the token that follows its #.
    allowed = ANYONE if site.public and route in PAGES else ALLOWED[route]
    with Party(site=site) as party:
        seat, freed = party.sit(ANN), party.sit(BO)
        ok(freed.delete("/seat"))
        tokens = {
            "none": "",
            "wrong": KEYS.gm[:-1],
            "short code": KEYS.gm_code,
            "freed seat": freed.token,
            "players": KEYS.players,
            "seat": seat.token,
            "gm": KEYS.gm,
        }
        before = party.view, party.seats, roster.characters(Store.usual())
        for kind in sorted(tokens.keys() - allowed):
            for carrier in carriers(tokens[kind], headers):
                assert status_of(party.client, root, route, carrier) == 403, (kind, carrier)
        assert (party.view, party.seats, roster.characters(Store.usual())) == before
        for kind in sorted(ALLOWED[route]):
            for carrier in carriers(tokens[kind], headers):
                assert status_of(party.client, root, route, carrier) in (200, 303, 404, 422), kind
                if route == "DELETE /api/v1/seat":  # which has now ended that token
                    break
