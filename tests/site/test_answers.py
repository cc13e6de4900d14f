"""Python in a browser rules as CPython does."""

import json

import msgspec
import pytest

from knockback._api.api import Api
from knockback._api.endpoint import Caller
from knockback._store.store import Store
from tests.browser.on_the_site import TRANSPORT
from tests.conftest import ROOT
from tests.test_cases import CASES, part_of

ASK_ALL = f"""async (requests) => {{
    const {{ request }} = await {TRANSPORT};
    const send = ([method, path, body]) => request(method, path, {{ body }});
    const replies = JSON.parse(requests).map(send);
    return JSON.stringify((await Promise.all(replies)).map(({{ answer }}) => answer));
}}"""


@pytest.fixture
def both(tab, home):
    """The answers of the site, and of CPython."""

    def answers(requests):
        api, gm = Api(Store(home), print), Caller(is_gm=True)
        here = [
            json.loads(api.request(gm, method, path, msgspec.json.encode(body)).content)
            for method, path, body in requests
        ]
        return json.loads(tab("quick.html").evaluate(ASK_ALL, json.dumps(requests))), here

    return answers


def test_the_known_answers_and_the_seeded_dice(both):
    cases = [each.values for each in CASES]
    lines = (ROOT / "tests/dice/seeded.jsonl").read_text(encoding="utf-8").splitlines()
    seeded = [json.loads(line)["request"] for line in lines]
    there, here = both(
        [("POST", "/odds" if is_odds else "/resolve", case["request"]) for case, is_odds in cases]
        + [("POST", route, request) for request in seeded for route in ("/resolve", "/odds")]
    )
    for (case, _), answer in zip(cases, there, strict=False):
        assert part_of(answer, case["expect"]) == case["expect"], case["case"]
    for answer, wanted in zip(there, here, strict=True):
        assert answer == wanted


def test_a_seeded_fight_on_a_map(both):
    blows = [
        {"do": "attack", "attacker": 1, "targets": [{"who": 3 + seed}], "seed": seed}
        for seed in range(4)
    ]
    there, here = both(
        [("POST", "/fights", {"name": "f", "example": "diner", "request_id": "one id"})]
        + [("POST", "/fights/f/actions", {"action": blow}) for blow in blows]
    )
    assert here[-1]["view"]["version"] == len(blows)
    assert there == here
