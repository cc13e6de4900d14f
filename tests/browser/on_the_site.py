"""Driving the built site, whose fights are in the browser and in no folder."""

import base64
from contextlib import contextmanager
from urllib.parse import quote

from playwright.sync_api import expect

from knockback._services.backups import exported, restore
from knockback._store.fights_folder import path_of
from knockback._store.store import Store
from tests.browser.hands import PATIENCE_MS

START_MS = 120_000  # Python starts in each page, on a machine that may be busy

TRANSPORT = (
    """import(new URL("transport.js", document.querySelector("[src$='site/start.js']").src))"""
)
_ASK = f"""async ([method, path, body, file]) => {{
    if (file) body = new Blob([Uint8Array.from(atob(file), (each) => each.charCodeAt())]);
    return (await {TRANSPORT}).request(method, path, {{ body: body ?? undefined }});
}}"""
_EXPORT = f"""async (url) => {{
    const {{ engine }} = await {TRANSPORT.replace("transport", "engine")};
    const {{ content }} = await new Promise((reply) => engine.ask({{ method: "GET", url }}, reply));
    return btoa(Array.from(await content.bytes(), (byte) => String.fromCharCode(byte)).join(""));
}}"""


@contextmanager
def patiently():
    expect.set_options(timeout=START_MS)
    yield
    expect.set_options(timeout=PATIENCE_MS)


def started(page):
    expect(page.locator("#starting")).to_have_attribute("hidden", "", timeout=START_MS)
    return page


def ask(page, method, path, body=None, status=200):
    """A request from this page, as its own modules make them."""
    file = base64.b64encode(body).decode() if isinstance(body, bytes) else None
    reply = page.evaluate(_ASK, [method, path, None if file else body, file])
    assert reply["status"] == status, reply
    return reply["answer"]


class SiteTable:
    """One browser's hold on the site. Its first page brings in whatever is in `home`."""

    def __init__(self, browser, files, home):
        self._browser, self._files, self._home = browser, files, home
        self._context = None

    def new_page(self, **settings):
        self._context = self._context or self._browser.new_context(
            service_workers="block", **settings
        )
        self._context.set_default_timeout(START_MS)
        page = self._context.new_page()
        page.set_viewport_size(settings["viewport"])
        return page

    def open(self, page, path):
        name, _, fight = path.removeprefix("/").partition("#")
        address = f"{self._files.url}{name.removesuffix('.html') or 'index'}.html"
        if len(self._context.pages) == 1 and self._home.exists():
            page.goto(f"{self._files.url}index.html")
            with exported(Store(self._home), None) as backup:
                assert not ask(page, "POST", "/backup", backup.read_bytes())["problems"]
        page.goto(f"{address}#{fight}")  # from the GM's page to a fight, this starts nothing anew
        if not fight and not name:
            page.evaluate("dispatchEvent(new Event('hashchange'))")
        started(page)

    def ask(self, method, path, body=None):
        return ask(self._context.pages[0], method, path, body)

    def copy_home(self, name):
        """Put a fight where the commands find it."""
        file = self._context.pages[0].evaluate(_EXPORT, f"/fights/{quote(name)}/export")
        path_of(store := Store(self._home), name).unlink(missing_ok=True)
        restore(store, [base64.b64decode(file)], None)
