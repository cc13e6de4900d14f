"""A stock Firefox, driven through Marionette, its own protocol.

Playwright needs its own build of Firefox, and Selenium a driver that Debian does not package.
"""

import json
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

_PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True}
_PATIENCE_SECONDS = 60


class Firefox:
    def __init__(self, connection: socket.socket) -> None:
        self._stream = connection.makefile("rwb")
        self._read()
        self._send("NewSession", timeouts={"implicit": _PATIENCE_SECONDS * 1000})
        self._send("SetWindowRect", width=1280, height=900)

    def visit(self, url: str) -> None:
        self._send("Navigate", url=url)

    def click(self, selector: str) -> None:
        move = {"type": "pointerMove", "origin": self._find(selector), "x": 0, "y": 0}
        clicks = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": [move, *clicks]}
        self._send("PerformActions", actions=[mouse])

    def type(self, selector: str, keys: str) -> None:
        self._send("ElementSendKeys", id=self._id(selector), text=keys)

    def text(self, selector: str) -> str:
        return str(self._send("GetElementText", id=self._id(selector))["value"])

    def _find(self, selector: str) -> Any:
        return self._send("FindElement", using="css selector", value=selector)["value"]

    def _id(self, selector: str) -> str:
        (reference,) = self._find(selector).values()
        return str(reference)

    def _send(self, command: str, **parameters: Any) -> Any:
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._read()
        if error:
            raise RuntimeError(error["message"])
        return result

    def _read(self) -> Any:
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))


def firefox_path() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


@contextmanager
def firefox(profile: Path) -> Iterator[Firefox]:
    lines = (f'user_pref("{name}", {json.dumps(value)});' for name, value in _PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(lines), encoding="utf-8")
    command = [str(firefox_path()), "--headless", "--marionette", "--profile", str(profile)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            with socket.create_connection(("127.0.0.1", _port(profile))) as connection:
                yield Firefox(connection)
        finally:
            process.terminate()


def _port(profile: Path) -> int:
    """Firefox chooses a free one, and writes it down once it listens."""
    note, deadline = profile / "MarionetteActivePort", time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if note.exists() and (port := note.read_text(encoding="utf-8")):
            return int(port)
        time.sleep(0.1)
    raise TimeoutError("Firefox did not start.")
