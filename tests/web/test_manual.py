"""The manual's HTTP exchanges are sent, in order, and answered as it says."""

import json
import re
from typing import get_args

import pytest
from starlette.testclient import TestClient

from knockback._fight.action_types import Action
from knockback._server.app import create_app
from knockback._store.store import Store
from tests.seats.party import KEYS, ROOT, SHARED
from tests.test_cases import part_of
from tests.test_docs import PAGES, blocks, pages_with

_EXCHANGE = re.compile(
    r"(?P<method>[A-Z]+) (?P<path>\S+)\n(?:Authorization: Bearer (?P<holder>\w+)\n)?"
    r"(?P<body>.*?)\n*HTTP/1.1 (?P<status>\d+)\n(?P<reply>.*)",
    re.DOTALL,
)
MANUAL = {page.name: page.read_text(encoding="utf-8") for page in PAGES if "http" in page.name}


@pytest.mark.parametrize("page", pages_with("http"))
def test_the_server_answers_as_the_page_says(page):
    """A token that the page shows in a reply stands for the real one from then on."""
    tokens = {"GM": KEYS.gm, "PLAYERS": KEYS.players}
    client = TestClient(create_app(Store.usual(), SHARED), base_url=ROOT)
    for block in blocks(page, "http"):
        said = _EXCHANGE.fullmatch(block)
        headers = {"authorization": f"Bearer {tokens[said['holder'] or 'GM']}"}
        response = client.request(
            said["method"], said["path"], content=said["body"], headers=headers
        )
        client.cookies.clear()
        assert response.status_code == int(said["status"]), response.text
        shown, reply = json.loads(said["reply"]), response.json()
        if "token" in shown:
            tokens[shown.pop("token")] = reply["token"]
        assert part_of(reply, shown) == shown, block


def test_every_action_is_in_the_manual():
    tags = (kind.__struct_config__.tag for kind in get_args(Action))
    assert [tag for tag in tags if f"`{tag}`" not in MANUAL["http-fights.md"]] == []


def test_every_route_that_the_manual_names_is_served():
    served = {
        f"{method} {route.path.removeprefix('/api/v1')}"
        for route in create_app(Store.usual(), SHARED).routes
        for method in getattr(route, "methods", ())
    }
    named = re.findall(r"`((?:GET|POST|DELETE) /[^`?]*)", "".join(MANUAL.values()))
    assert named
    assert {each.replace("NAME", "{name}").replace("ID", "{id}") for each in named} <= served
