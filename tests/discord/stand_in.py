"""Discord's webhook routes, on loopback, with the limits that its documentation gives."""

import json
import re
import time
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Event, Thread
from urllib.parse import parse_qsl, urlsplit

TOKEN = "the-webhooks_secret"
ADDRESS = f"https://discord.com/api/webhooks/1234/{TOKEN}"
BUCKET, BUCKET_SECONDS = 5, 2

_ROUTE = re.compile(r"/api/v10/webhooks/1234/([\w-]+)(?:/messages/(\d+))?")


class StandIn(ThreadingHTTPServer):
    """`messages` is the channel, and `offences` what a good client never does.

    Each of the `mishaps` spoils one request: a status with its body, "stall" (it is done, and
    never answered) or "cut" (it is not done, and never answered).
    """

    def __init__(self, clock=time.monotonic):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.api = f"http://127.0.0.1:{self.server_port}/api/v10"
        self.clock, self.tokens = clock, {TOKEN}
        self.messages, self.requests, self.offences, self.mishaps = {}, [], [], deque()
        self.stalling, self.closing = Event(), Event()
        self._ids, self._dead, self._left, self._resets = count(time.time_ns()), set(), 0, 0

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def lines(self):
        return [line for text in list(self.messages.values()) for line in text.splitlines()]

    def answer(self, method, url, body):
        """A status, a body and headers, or None for silence."""
        token, message = _ROUTE.fullmatch(url.path).groups()
        query = dict(parse_qsl(url.query))
        self.requests.append((method, query, body))
        if token not in self.tokens:
            self._offend(token in self._dead, "asked a webhook that is gone")
            self._dead.add(token)
            return 404, {"message": "Unknown Webhook", "code": 10015}, {}
        if (now := self.clock()) >= self._resets:
            self._left, self._resets = BUCKET, now + BUCKET_SECONDS
        if self._offend(not self._left, "did not wait"):
            return 429, {"retry_after": self._resets - now}, {}
        self._left -= 1
        pace = {"x-ratelimit-remaining": self._left, "x-ratelimit-reset-after": self._resets - now}
        match self.mishaps.popleft() if self.mishaps else None:
            case "cut":
                return None
            case "stall":
                self._do(method, message, query, body)
                self.stalling.set()
                self.closing.wait()
                return None
            case (429, refusal):
                self._left, self._resets = 0, now + refusal["retry_after"]
                return 429, refusal, {}
            case (status, refusal):
                return status, refusal, pace
        return *self._do(method, message, query, body), pace

    def _do(self, method, message, query, body):
        if message and message not in self.messages:
            return 404, {"message": "Unknown Message", "code": 10008}
        if method == "DELETE":
            del self.messages[message]
            return 204, None
        text = body["content"]
        if self._offend(not 0 < len(text.strip().encode("utf-16-le")) // 2 <= 2000, "length"):
            return 400, {"message": "Invalid Form Body", "code": 50035}
        self._offend(body.get("allowed_mentions") != {"parse": []}, "allowed mentions")
        self.messages[message := message or str(next(self._ids))] = text
        return (200, {"id": message}) if method == "PATCH" or "wait" in query else (204, None)

    def _offend(self, is_so, offence):
        self.offences += [offence] * is_so
        return is_so


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        sent = self.rfile.read(int(self.headers.get("content-length", 0)))
        if reply := self.server.answer(self.command, urlsplit(self.path), json.loads(sent or "0")):
            status, body, headers = reply
            data = body if isinstance(body, bytes) else json.dumps(body).encode() if body else b""
            with suppress(ConnectionError):
                self.send_response(status)
                for name, value in (headers | {"content-length": len(data)}).items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(data)

    do_POST = do_PATCH = do_DELETE = answer  # noqa: N815

    def log_message(self, *_):
        pass
