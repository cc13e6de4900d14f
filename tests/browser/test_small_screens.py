"""Both screens on a phone and a tablet."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import PHONE, TABLET, button, last_entry, token
from tests.browser.phones import sit, slide, tap

SIDEWAYS = PHONE | {"viewport": {"width": 844, "height": 390}}
SCREENS = pytest.mark.parametrize(
    "screen", [PHONE, SIDEWAYS, TABLET], ids=["phone", "sideways", "tablet"]
)

_MISFITS = """() => [...document.querySelectorAll("button, a, select, summary, .trades label")]
    .filter((each) => each.checkVisibility())
    .filter((each) => {
        const { width, height } = each.getBoundingClientRect();
        return Math.min(width, height) < 43.5 || each.scrollWidth > each.clientWidth + 1;
    })
    .map((each) => each.ariaLabel ?? each.textContent)"""


def misfits(page):
    """The controls that are too small for a finger, or for their own words."""
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
    return page.evaluate(_MISFITS)


@SCREENS
def test_the_gm_has_the_roll_and_the_next_turn_in_reach(cli, diner, screen):
    page = diner(**screen)
    expect(button(page, "Roll initiative")).to_be_in_viewport()
    assert misfits(page) == []
    cli("fight initiative f anvil=40 --seed 1")
    expect(button(page, "Next turn")).to_be_visible()
    for name in ("Anvil Annie", "Baron Blight"):
        token(page, name).locator(".emblem").tap()
    expect(page.locator(".reach")).to_be_visible()
    assert misfits(page) == []
    for top in (0, 10_000):
        page.evaluate("top => scrollTo(0, top)", top)
        for name in ("Roll it!", "Next turn"):
            expect(button(page, name)).to_be_in_viewport(ratio=0.99)
    tap(page, "Share")
    expect(page.get_by_label("Offer seats")).to_be_visible()
    assert misfits(page) == []


@SCREENS
def test_a_seats_controls_fit_a_finger(diner, tv, visit, server, screen):
    watcher = tv(**screen)
    expect(watcher.locator(".cast > li").first).to_be_in_viewport()
    expect(button(watcher, "Goon")).to_have_attribute("aria-expanded", "false")
    watcher.request.post(
        f"{server.url}/api/v1/hosting", data={"seats_offered": True, "trust": True}
    )
    phone = sit(visit, "Anvil Annie", **screen)
    for name in ("Target Baron Blight", "Attack!", "Roll d20", "Keep it"):
        expect(button(phone, name)).to_be_in_viewport()
        assert misfits(phone) == []
        tap(phone, name)


def test_a_tap_that_slides_is_still_a_tap(cli, diner, saved):
    cli("fight attack f anvil baron --seed 1")
    page = diner(**PHONE)
    slide(page, "Slipstream", 10)
    expect(token(page, "Slipstream")).to_contain_class("attacker")
    assert saved()["version"] == 1
    slide(page, "Madame Migraine", 40)
    expect(last_entry(page)).to_contain_text("Madame Migraine")


def test_the_players_banner_hides_no_figure(cli, diner, tv):
    page = tv(**PHONE)
    expect(token(page, "Baron Blight")).to_be_visible()
    cli("fight attack f anvil baron --trade 6 --roll attack=15 --seed 1")
    banner = page.locator(".splash p")
    expect(banner).to_contain_text("Baron Blight")
    canvas = page.get_by_role("group", name="Map").bounding_box()
    assert banner.bounding_box()["y"] >= canvas["y"] + canvas["height"] - 1
