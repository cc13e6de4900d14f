"""An event stream of the application in this process. TestClient would wait for its end."""

import asyncio
import json
from contextlib import contextmanager
from copy import deepcopy
from queue import Queue

PATIENCE_SECONDS = 30


def patched(document, steps):
    """RFC 6902, as far as the server uses it."""
    document = deepcopy(document)
    for step in steps:
        *way, last = (
            part.replace("~1", "/").replace("~0", "~") for part in step["path"].split("/")[1:]
        )
        parent = document
        for part in way:
            parent = parent[int(part) if isinstance(parent, list) else part]
        key = int(last) if isinstance(parent, list) else last
        if step["op"] == "add" and isinstance(parent, list):
            assert key <= len(parent)
            parent.insert(key, step["value"])
        elif step["op"] == "add":
            parent[key] = step["value"]
        elif step["op"] == "remove":
            del parent[key]
        else:
            assert step["op"] == "replace"
            assert isinstance(parent, list) or key in parent
            parent[key] = step["value"]
    return document


class Stream:
    """`screen` is what its `whole` and `patch` events add up to, and `heard` is all their text."""

    def __init__(self):
        self.messages = Queue()
        self.screen, self.heard, self.status = None, "", None

    def event(self):
        """The next kind and data, pings apart; or None at the stream's end."""
        for _ in range(PATIENCE_SECONDS // 2):
            if not (text := self.messages.get(timeout=PATIENCE_SECONDS)["body"].decode()):
                return None
            fields = dict(line.split(": ", 1) for line in text.split("\n") if line)
            kind, data = fields["event"], json.loads(fields["data"])
            if kind != "ping":
                self.heard += text
                if kind in ("whole", "patch"):
                    self.screen = data if kind == "whole" else patched(self.screen, data)
                return kind, data
        raise AssertionError(f"Only pings came. The screen is {self.screen}")

    def next(self, kind):
        came, data = self.event()
        assert came == kind, data
        return data

    def until(self, is_reached):
        while self.screen is None or not is_reached(self.screen):
            assert self.event(), "the stream ended"
        return self.screen


@contextmanager
def following(client, path, version="1.1", **more):
    request, stream = client.build_request("GET", path, **more), Stream()
    scope = {
        "type": "http",
        "method": "GET",
        "scheme": "http",
        "path": request.url.path,
        "query_string": request.url.query,
        "headers": [(name.lower(), value) for name, value in request.headers.raw],
        "client": ("follower", 1),
        "server": (request.url.host, request.url.port),
        "http_version": version,
    }
    left = client.portal.call(asyncio.Event)

    async def receive():
        await left.wait()
        return {"type": "http.disconnect"}

    async def send(message):
        stream.messages.put(message)

    running = client.portal.start_task_soon(client.app, scope, receive, send)
    try:
        stream.status = stream.messages.get(timeout=PATIENCE_SECONDS)["status"]
        yield stream
    finally:
        client.portal.call(left.set)
        running.result(PATIENCE_SECONDS)
