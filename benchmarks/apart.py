"""How soon a move is on a phone's map, through a real front. It needs Chromium, Caddy and nginx."""

import json
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.request import Request, urlopen

from playwright.sync_api import Page

from benchmarks.measuring import report
from knockback._store.keys import keys
from knockback._store.store import Store
from scripts import fronts
from scripts.live import Server, chromium

MOVES = 30
_FRONTS = (
    ("Caddy over https", fronts.caddy, "https://table.localhost:{}/knockback"),
    ("nginx, buffering", fronts.nginx, "http://table.localhost:{}"),
)
_NOTE_MOVES = """new MutationObserver(() => { window.movedAt = Date.now() })
    .observe(document.querySelector('[data-token="1"]'), { attributeFilter: ["transform"] })"""


def post(server: Server, path: str, **body: object) -> None:
    headers = {"authorization": f"Bearer {keys(Store(server.home)).gm}"}
    urlopen(Request(f"{server.url}/api/v1{path}", json.dumps(body).encode(), headers)).close()


def delays_ms(server: Server, phone: Page) -> Iterator[float]:
    phone.wait_for_selector('[data-token="1"]')
    phone.evaluate(_NOTE_MOVES)
    for number in range(MOVES):
        time.sleep(number % 10 * 0.4)  # so that moves come at every moment of a round
        move = {"do": "move", "who": 1, "to": [17.5, 2.5 + 5 * (number % 2)], "free": True}
        sent = time.time() * 1000
        post(server, "/fights/f/actions?brief=true", action=move)
        while (moved := phone.evaluate("window.movedAt ?? 0")) < sent:
            time.sleep(0.05)
        yield moved - sent


def main() -> None:
    for name, front, address in _FRONTS:
        public = address.format(port := fronts.free_port())
        with (
            tempfile.TemporaryDirectory() as folder,
            Server(Path(folder), options=["--public-url", public]) as server,
            front(Path(folder), port, server.port),
            chromium() as browser,
        ):
            post(server, "/fights", name="f", example="diner")
            post(server, "/hosting", shown="f")
            phone = browser.new_page(ignore_https_errors=True)
            phone.goto(f"{public}/players#token={keys(Store(server.home)).players}")
            delays = list(delays_ms(server, phone))
        what = f"A move reaches a phone through {name}"
        report(f"{what}, median", statistics.median(delays), "ms")
        report(f"{what}, worst", max(delays), "ms", at_most=1000)


if __name__ == "__main__":
    main()
