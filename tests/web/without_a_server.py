"""A fight through the API alone. test_api_alone.py runs this in a process of its own."""

import _thread
import json
import sys
import threading
from pathlib import Path


def no_thread(*_):
    raise RuntimeError("no thread may start")


for framework in ("starlette", "sse_starlette", "uvicorn", "asyncio", "multiprocessing"):
    sys.modules[framework] = None
_thread.start_new_thread = threading.Thread.start = no_thread


def play(folder):
    from knockback._api.api import Api
    from knockback._api.endpoint import Caller
    from knockback._services.seating import seat_with, table_now
    from knockback._store.store import Store

    runs = []
    api, gm = Api(store := Store(folder), runs.append), Caller(is_gm=True)

    def call(caller, method, url, body=None, status=200):
        response = api.request(caller, method, url, json.dumps(body).encode())
        assert response.status == status, response.content
        return json.loads(response.content)

    call(gm, "POST", "/fights", {"name": "The diner", "example": "diner"})
    call(gm, "POST", "/hosting", {"shown": "The diner", "seats_offered": True, "trust": True})
    token = call(Caller(watches=True), "POST", "/seats", {"who": 1})["token"]
    annie = Caller(seat=seat_with(token, table_now(store)))
    call(annie, "GET", "/fights/The%20diner", status=403)

    api.screens.feeds.add(api.request(annie, "GET", "/table/changes"))
    events = [event for _, event in api.screens.updates()]
    punch = {"do": "attack", "targets": [3], "choices": {"trade": 4}}
    call(annie, "POST", "/seat/actions", {"action": punch, "version": 0})
    events += [event for _, event in api.screens.updates()]
    answer = {"do": "answer", "rolls": {"attack": 19, "toughness": 20}, "roll_rest": True}
    call(gm, "POST", "/fights/The%20diner/actions?brief=true", {"action": answer})
    events += [event for _, event in api.screens.updates()]
    assert api.screens.updates() == []

    backup = b"".join(api.request(gm, "GET", "/fights/The%20diner/export").content)
    assert api.request(gm, "POST", "/restore?name=Again", backup).status == 200
    run = call(gm, "POST", "/fights/Again/simulations", {"fights": 2, "seed": 1})
    assert sum(runs[0].simulation.steps()) == 2
    return {
        "events": [[event.kind, json.loads(event.data)] for event in events],
        "screen": call(annie, "GET", "/table"),
        "simulation": call(gm, "GET", f"/simulations/{run['id']}"),
    }


if __name__ == "__main__":
    json.dump(play(Path(sys.argv[1])), sys.stdout)
