"""Requests made from openapi.json, right and wrong, get the replies that it promises: no 500.

They go to an application in this process, as the GM or as a seat in the middle of a round.
"""

from functools import partial

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from knockback._api.api import ENDPOINTS
from knockback._api.openapi import PREFIX
from knockback._server.pace import Pace
from tests.seats.party import ok

FINITE = [each for each in ENDPOINTS if each.reply != "text/event-stream"]
EXAMPLES = {"post_action": 60, "seat_action": 40, "preview": 12, "seat_preview": 20, "sketch": 12}
MUST_GET_IN = ("post_action", "seat_action", "seat_preview", "join", "approve", "set_hosting")


@pytest.fixture
def schema(party):
    return schemathesis.openapi.from_dict(ok(party.gm.get("/openapi.json")))


def with_real_values(data, real, choose):
    """Made-up names and versions would stop nearly every request at the door."""
    again = partial(with_real_values, real=real, choose=choose)
    if isinstance(data, list):
        return list(map(again, data))
    if isinstance(data, dict):
        return {
            key: choose(real[key])
            if key in real and isinstance(value, int | str | None)
            else again(value)
            for key, value in data.items()
        }
    return data


def set_table(party, name, is_rolling):
    """A fresh example is on the table. Its first hero has a seat, and has proposed an attack."""
    party.gm.delete(f"/fights/{name}")
    view = ok(party.gm.post("/fights", name=name, example=name))
    for seat in party.host(shown=name, seats_offered=True, trust=False)["seats"]:
        party.gm.delete(f"/seats/{seat['id']}")
    phone, foe = party.sit(1), view["combatants"][-1]["id"]
    phone.do("attack", targets=[foe])
    (seat,) = party.seats
    ids = {"seats": seat["id"], "proposals": seat["proposal"]["id"]}
    if is_rolling:
        party.approve(real_dice=True)
    real = {"who": [2, foe], "attacker": [1], "combatant": [foe], "target": [foe], "version": [0]}
    real |= {"shown": [name], "to": [1], "key": ["attack"], "face": [None, 1, 20]}
    return phone, ids | {"pictures": view["map"]["picture"]["id"]}, real


def test_the_document_is_valid_openapi(schema):
    schema.validate()
    described = {each.ok().label for each in schema.get_all_operations()}
    assert described >= {f"{each.method} {PREFIX}{each.path}" for each in ENDPOINTS}


@pytest.mark.parametrize("endpoint", FINITE, ids=lambda each: each.handle.__name__)
def test_every_reply_is_as_the_document_says(party, schema, endpoint, monkeypatch):
    monkeypatch.setattr(Pace, "spend", lambda *_, **__: None)
    operation, handler = schema[PREFIX + endpoint.path][endpoint.method], endpoint.handle.__name__
    cases = operation.as_strategy()
    if endpoint.body not in (None, bytes):
        cases |= operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)
    statuses = set()

    @settings(
        max_examples=EXAMPLES.get(handler, 6 if endpoint.body or endpoint.query else 3),
        phases=[Phase.generate],
    )
    @given(cases, st.sampled_from(["diner", "glasshouse"]), st.randoms(use_true_random=False))
    def send(case, name, random):
        action = case.body.get("action") if isinstance(case.body, dict) else None
        is_answer = isinstance(action, dict) and action.get("do") == "answer"
        phone, ids, real = set_table(party, name, is_rolling=is_answer)
        body = {}
        if isinstance(case.body, bytes) or endpoint.body is bytes:
            body["content"] = getattr(case.body, "data", case.body)
        elif endpoint.body:
            body["json"] = with_real_values(case.body, real, random.choice)
        if handler == "start_simulation" and isinstance(body.get("json"), dict):
            body["json"]["fights"] = 1
        kind = endpoint.path.partition("/{id}")[0].rpartition("/")[2]
        response = party.client.request(
            endpoint.method,
            endpoint.path.format(name=name, id=ids.get(kind, "none")),
            params=case.query,
            headers=(phone if endpoint.access == "seat" else party.gm).headers,
            **body,
        )
        statuses.add(response.status_code)
        assert str(response.status_code) in operation.definition.raw["responses"], response.text
        if response.headers["content-type"] == "application/json":
            operation.validate_response(response)
        if response.is_error:
            assert response.json()["error"]["message"]

    send()
    if handler in MUST_GET_IN:
        assert 200 in statuses
