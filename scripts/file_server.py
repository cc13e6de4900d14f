"""A plain file server for the built site, in the tests and the benchmark."""

import os
import tempfile
import threading
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO
from urllib.parse import quote

_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


class _Files(SimpleHTTPRequestHandler):
    server: "FileServer"

    def send_head(self) -> BinaryIO | None:
        self.server.asked.append(self.path)
        if self.server.refuses(self.path):
            self.close_connection = True
            return None
        return super().send_head()

    def guess_type(self, path: str | os.PathLike[str]) -> str:
        return self.server.types.get(Path(path).suffix, "application/octet-stream")

    def log_message(self, *_: Any, **__: Any) -> None:
        pass


class FileServer(ThreadingHTTPServer):
    """A built site, under a path. A request that it `refuses` gets no answer."""

    request_queue_size = 128
    PATH = "/games/knock back/"

    def __init__(self, site: Path, knows_wasm: bool = False) -> None:
        """Otherwise it knows only the types that every file server does."""
        self.types = _TYPES | ({".wasm": "application/wasm"} if knows_wasm else {})
        self._root = tempfile.TemporaryDirectory()
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=self._root.name))
        self.url = f"http://127.0.0.1:{self.server_port}{quote(self.PATH)}"
        self.asked: list[str] = []
        self.refuses: Callable[[str], bool] = lambda path: False
        self.publish(site)

    def publish(self, site: Path) -> None:
        (link := Path(self._root.name + self.PATH)).parent.mkdir(exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(site.absolute())

    def __enter__(self) -> "FileServer":
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()
        self._root.cleanup()

    def handle_error(self, *_: Any, **__: Any) -> None:
        """A closed tab breaks its downloads off."""
