"""The page knows no game: one that it has never heard of plays in it."""

import pytest
from playwright.sync_api import expect

from scripts.live import Server
from tests.browser.hands import last_entry, line_up, press, token, type_dice
from tests.conftest import ROOT


@pytest.fixture
def server(home, monkeypatch):
    monkeypatch.chdir(ROOT)
    with Server(home, module="tests.games.bumpers") as running:
        yield running


def test_its_example_is_played_with_its_own_dice_and_choice(visit):
    page = visit()
    press(page, "All the Fun of the Fair")
    line_up(page, "Red Car", "Blue Car")
    expect(page.locator(".forecast")).to_contain_text("Spinning")
    type_dice(page, ("to bump", 12), ("the shove", 3))
    press(page, "Spin", exact=True)
    expect(last_entry(page)).to_contain_text("Red Car knocks Blue Car 25.5 ft into the rail")
    expect(token(page, "Blue Car, 1 dent, spinning")).to_be_visible()
    press(page, "Tip instead")
    expect(token(page, "Blue Car, 1 dent, prone")).to_be_visible()


def test_it_has_a_quick_ruling(visit):
    page = visit("/quick")
    press(page, "Bumpers")
    expect(page.get_by_role("status")).to_contain_text("A slide of up to 80 ft")
    page.get_by_label("Mass", exact=True).fill("3")
    expect(page.get_by_role("status")).to_contain_text("A slide of up to 50 ft")
