"""A real server and a real browser, for the tests, the benchmarks and the screenshot."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--no-proxy-server",
]
# This list replaces Playwright's own, so it repeats what matters of that.
_UNWANTED_FEATURES = (
    # They would use the network.
    "AimEnabled",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PreconnectToSearch",
    # They get in Playwright's way.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "PaintHolding",
    # They cost each new page a process, which is about as much as the page itself.
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
)
SWITCHES = [*_OFFLINE, f"--disable-features={','.join(_UNWANTED_FEATURES)}"]


class Server:
    """`knockback serve` in a process of its own: on loopback, unless `options` say otherwise."""

    def __init__(
        self, home: Path, port: int = 0, module: str = "knockback", options: Sequence[str] = ()
    ) -> None:
        self.module = module
        self.options = options
        self.home = home
        self.port = port

    def __enter__(self) -> "Server":
        command = [
            sys.executable,
            "-m",
            self.module,
            "serve",
            "--no-browser",
            f"--port={self.port}",
            *self.options,
        ]
        environment = os.environ | {"KNOCKBACK_HOME": str(self.home)}
        self.process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        link = re.search(r"(http://[\d.]+:(\d+))\S*", self.process.stdout.readline())
        assert link, "the server did not start"
        self.gm_link, self.url, self.port = link[0], link[1], int(link[2])
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.communicate(timeout=30)


def chromium_path() -> str | None:
    return os.environ.get("KNOCKBACK_CHROMIUM") or next(
        filter(None, map(shutil.which, BROWSERS)), None
    )


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=SWITCHES)
