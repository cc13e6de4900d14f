"""Real Chromium against a real server, or the built site. Any error in a console fails a test."""

import json
import os
from urllib.parse import urljoin

import pytest

from scripts.file_server import FileServer
from scripts.live import Server, chromium, chromium_path
from tests.browser.dice import seed_page, seed_python
from tests.browser.on_the_site import SiteTable, patiently


@pytest.fixture(scope="module")
def browser():
    if not chromium_path() and not os.environ.get("CI"):
        pytest.skip("Install Chromium or Chrome, or name it in KNOCKBACK_CHROMIUM.")
    with chromium() as launched:
        yield launched


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    seed_python(monkeypatch)


@pytest.fixture
def server(home):
    with Server(home) as running:
        yield running


@pytest.fixture
def host(request):
    """The server, unless the test is marked `both_hosts`."""
    return getattr(request, "param", "server")


@pytest.fixture
def files(built_site):
    with FileServer(built_site) as running, patiently():
        yield running


@pytest.fixture
def site(host, request, browser, home):
    """None on the server."""
    return SiteTable(browser, request.getfixturevalue("files"), home) if host == "site" else None


@pytest.fixture
def visit(browser, site, request):
    """Open a page. Chromium logs each refusal that a test asks for: name those in `expected`."""
    errors, pages = [], []
    server = None if site else request.getfixturevalue("server")

    def open_page(path="/", expected=(), **settings):
        def note(message):
            if message.type == "error" and not any(each in message.text for each in expected):
                errors.append(message.text)

        page = (site or browser).new_page(**{"viewport": {"width": 1440, "height": 900}} | settings)
        seed_page(page, len(pages))
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack))
        if site:
            site.open(page, path)
        else:
            page.goto(urljoin(server.url, path))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert errors == []


@pytest.fixture
def diner(cli, visit):
    cli("fight new f --example diner")
    return lambda **settings: visit("/#f", **settings)


@pytest.fixture
def glasshouse(cli, visit):
    cli("fight new f --example glasshouse")
    return lambda **settings: visit("/#f", **settings)


@pytest.fixture
def tv(cli, visit, site):
    """The players' screen, with the fight called f on the table."""

    def open_screen(**settings):
        if site:
            site.ask("POST", "/hosting", {"shown": "f"})
        else:
            cli("fight present f")
        return visit("/players", **settings)

    return open_screen


@pytest.fixture
def saved(cli, site):
    """A fight as it is on disk."""

    def read(name="f"):
        if site:
            site.copy_home(name)
        return json.loads(cli("fight show --json", name).stdout)

    return read


@pytest.fixture
def stored(saved):
    """A combatant of the fight called f, as it is on disk."""
    return lambda name: next(each for each in saved()["combatants"] if each["name"] == name)
