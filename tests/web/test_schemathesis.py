"""Requests made from openapi.json, right and wrong, never get a 500."""

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from knockback._services import fights
from knockback._store import fights_folder
from knockback._web.api import ENDPOINTS
from knockback._web.openapi import PREFIX

FINITE = [each for each in ENDPOINTS if each.reply != "text/event-stream"]
EXAMPLES = {"post_action": 60, "preview": 12}
COMBATANTS = {"who": [3, 2, 4], "attacker": [1], "combatant": [5]}


@pytest.fixture
def schema(client):
    return schemathesis.openapi.from_dict(client.get("/openapi.json").json())


def with_real_combatants(data, choose):
    """Made-up names would stop nearly every action at a 404."""
    if isinstance(data, list):
        return [with_real_combatants(each, choose) for each in data]
    if isinstance(data, dict):
        return {
            key: choose(COMBATANTS[key])
            if key in COMBATANTS and isinstance(value, int | str)
            else with_real_combatants(value, choose)
            for key, value in data.items()
        }
    return data


def test_the_document_is_valid_openapi(schema):
    schema.validate()
    assert len(list(schema.get_all_operations())) == len(ENDPOINTS)


@pytest.mark.parametrize("endpoint", FINITE, ids=lambda each: each.handle.__name__)
def test_no_request_gets_a_500(client, schema, endpoint):
    operation = schema[PREFIX + endpoint.path][endpoint.method]
    cases = operation.as_strategy()
    if endpoint.body not in (None, bytes):
        cases |= operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)
    statuses = set()

    @settings(max_examples=EXAMPLES.get(endpoint.handle.__name__, 6), phases=[Phase.generate])
    @given(cases, st.sampled_from(["diner", "glasshouse"]), st.randoms(use_true_random=False))
    def send(case, name, random):
        if not fights_folder.path_of(name).exists():
            fights.new_fight(name, None, name)
        body = {}
        if isinstance(case.body, bytes) or endpoint.body is bytes:
            body["content"] = getattr(case.body, "data", case.body)
        elif endpoint.body:
            body["json"] = with_real_combatants(case.body, random.choice)
        path = endpoint.path.format(name=name, id="none")
        response = client.request(endpoint.method, path, params=case.query, **body)
        statuses.add(response.status_code)
        assert response.status_code < 500
        if response.is_error:
            assert response.json()["error"]["message"]

    send()
    if endpoint.handle.__name__ == "post_action":
        assert {200, 422} <= statuses
