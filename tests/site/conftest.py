"""What only the site does. Its flows that the server shares are in tests/browser."""

from itertools import count

import pytest

from tests.browser.conftest import browser, files, seeded_dice  # noqa: F401
from tests.browser.dice import seed_page
from tests.browser.on_the_site import START_MS, started

VIEWPORT = {"width": 1440, "height": 900}


@pytest.fixture
def context(browser):  # noqa: F811
    """One browser's storage. An error that a page does not catch fails the test."""
    errors = []
    with browser.new_context(viewport=VIEWPORT) as made:
        made.set_default_timeout(START_MS)
        made.on("weberror", lambda error: errors.append(error.error.stack))
        yield made
    assert errors == []


@pytest.fixture
def tab(context, files):  # noqa: F811
    numbers = count()

    def open_tab(path="index.html"):
        seed_page(page := context.new_page(), next(numbers))
        page.goto(files.url + path)
        return started(page)

    return open_tab
