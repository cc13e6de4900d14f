"""Real Chromium against a real server. Any error in a page's console fails the test."""

import json
import os
from urllib.parse import urljoin

import pytest

from scripts.live import Server, chromium, chromium_path


@pytest.fixture(scope="module")
def browser():
    if not chromium_path() and not os.environ.get("CI"):
        pytest.skip("Install Chromium or Chrome, or name it in KNOCKBACK_CHROMIUM.")
    with chromium() as launched:
        yield launched


@pytest.fixture
def server(home):
    with Server(home) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Open a page. Chromium logs each refusal that a test asks for: name those in `expected`."""
    errors, pages = [], []

    def open_page(path="/", expected=(), **settings):
        def note(message):
            if message.type == "error" and not any(each in message.text for each in expected):
                errors.append(message.text)

        page = browser.new_page(**{"viewport": {"width": 1440, "height": 900}} | settings)
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(urljoin(server.url, path))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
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
def tv(cli, visit):
    """The players' screen, with the fight called f on the table."""

    def open_screen(**settings):
        cli("fight present f")
        return visit("/players", **settings)

    return open_screen


@pytest.fixture
def saved(cli):
    """A fight as it is on disk."""
    return lambda name="f": json.loads(cli("fight show --json", name).stdout)


@pytest.fixture
def stored(saved):
    """A combatant of the fight called f, as it is on disk."""
    return lambda name: next(each for each in saved()["combatants"] if each["name"] == name)
