"""A real server with 20 screens: the GM's, a TV, and a phone at each other seat."""

import json
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from typing import Any

from benchmarks.fights import scattered_walls
from benchmarks.measuring import report
from scripts.live import Server

FIGHT = "/fights/busy"
SCREENS, PHONES, ROUNDS = 20, 18, 20
VILLAIN = PHONES + 1
_A_PLAYERS_PAUSE_SECONDS = 0.25
_PINGS_AT_MOST = 10


class Table:
    def __init__(self, port: int, walls: int) -> None:
        self.port = port
        sheet = {"strength": 14, "toughness": 10, "parry": 8, "attacks": [{"bonus": 10}]}
        hero, villain = sheet | {"name": "Hero", "side": "heroes"}, sheet | {"name": "Villain"}
        self.call("/fights", {"name": "busy", "game": "mm3"})
        self.do("add", characters=[hero], copies=PHONES, at=[2.5, 2.5])
        self.do("add", characters=[villain], copies=2, at=[-17.5, 2.5])
        self.do("add_walls", walls=scattered_walls(walls))
        self.call("/hosting", {"shown": "busy", "seats_offered": True})
        self.seats = {who: self.call("/seats", {"who": who})["token"] for who in range(1, VILLAIN)}

    def open(self, path: str, body: object = None) -> HTTPResponse:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        method, data = ("GET", None) if body is None else ("POST", json.dumps(body))
        connection.request(method, f"/api/v1{path}", data, {"connection": "close"})
        response = connection.getresponse()
        assert response.status == 200, response.read()
        return response

    def call(self, path: str, body: object = None) -> Any:
        with closing(self.open(path, body)) as response:
            return json.load(response)

    def do(self, do: str, **fields: object) -> None:
        self.call(f"{FIGHT}/actions?brief=true", {"action": {"do": do, **fields}})

    def screens(self) -> list[HTTPResponse]:
        """Each has had its whole screen. The GM's is last, so as not to hear the others connect."""
        phones = (f"/table/changes?token={token}" for token in self.seats.values())
        streams = []
        for path in (*phones, "/table/changes", f"{FIGHT}/changes"):
            streams.append(self.open(path))
            next_event(streams[-1])
        assert len(streams) == SCREENS
        return streams


@contextmanager
def table_among(walls: int) -> Iterator[Table]:
    with tempfile.TemporaryDirectory() as home, Server(Path(home)) as server:
        yield Table(server.port, walls)


def next_event(stream: HTTPResponse) -> bytes:
    """All of its bytes. Pings are passed over."""
    for _ in range(_PINGS_AT_MOST):
        event = b"".join(iter(stream.readline, b"\n"))
        if not event.startswith(b"event: ping"):
            return event + b"\n"
    raise TimeoutError("Only pings came.")


def arrival(stream: HTTPResponse) -> float:
    assert b'"/view/revision"' in next_event(stream), "that was no change of the fight"
    return time.perf_counter()


def ms_to_reach(screens: list[HTTPResponse], change: Callable[[], object]) -> float:
    with ThreadPoolExecutor(SCREENS) as pool:
        arrivals = pool.map(arrival, screens)
        time.sleep(_A_PLAYERS_PAUSE_SECONDS)
        start = time.perf_counter()
        change()
        return (max(arrivals) - start) * 1000


def answer_delays(table: Table, screens: list[HTTPResponse]) -> Iterator[float]:
    """Each is a player's Toughness die, sent from their seat, for a hit that throws them."""
    for number in range(ROUNDS):
        who = number % PHONES + 1
        hit = {"attacker": VILLAIN, "targets": [{"who": who}], "seed": number, "own_dice": [who]}
        choices = {"trade": 4, "to_hit": "hit"}
        ms_to_reach(screens, partial(table.do, "attack", wait=True, choices=choices, **hit))
        token = f"?token={table.seats[who]}"
        while questions := table.call(f"/table{token}")["seat"]["hero"]["questions"]:
            asked = questions[0]
            answer = {"do": "answer", "to": asked["to"], "key": asked["key"], "face": 20}
            send = partial(table.call, f"/seat/actions{token}", {"action": answer})
            yield ms_to_reach(screens, send)


def report_answers(table: Table, screens: list[HTTPResponse], walls: int) -> None:
    delays = list(answer_delays(table, screens))
    what = f"An answer reaches {SCREENS} screens, {walls:,} walls"
    report(f"{what}, median", statistics.median(delays), "ms", at_most=100)
    report(f"{what}, worst of {len(delays)}", max(delays), "ms", at_most=100)


def report_move(table: Table, screens: list[HTTPResponse], walls: int) -> None:
    with closing(table.open(f"{FIGHT}/events")) as whole:
        next_event(whole)
        table.do("move", who=1, to=[-2.5, 17.5])
        sent = [next_event(each) for each in screens]
        assert all(b"[-2.5,17.5]" in event for event in sent)
        what = f"A move among {walls:,} walls sends"
        report(f"{what} any one screen", max(map(len, sent)) / 1000, "kB", at_most=10)
        report(f"{what} a follower of /events", len(next_event(whole)) / 1000, "kB")


def main() -> None:
    for walls in (500, 5000):
        with table_among(walls) as table:
            screens = table.screens()
            report_answers(table, screens, walls)
            report_move(table, screens, walls)


if __name__ == "__main__":
    main()
