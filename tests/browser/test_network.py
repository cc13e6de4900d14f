"""The table over the machine's own network address, where a page is in no secure context."""

import re

import pytest
from playwright.sync_api import expect

from knockback._server.settings import network_addresses
from scripts.live import Server
from tests.browser.hands import PHONE, TABLET, last_entry, press, token
from tests.browser.phones import finish_hit, show_die, sit, tap

ANVIL = 1


@pytest.fixture
def address():
    if not (addresses := network_addresses()):
        pytest.skip("This machine is on no network.")
    return addresses[0]


@pytest.fixture
def server(home, address):
    with Server(home, options=["--lan", "--address", address]) as running:
        yield running


@pytest.fixture
def links(cli, browser, server):
    """What Share offers the players and the GM: the code's link, and the one to type."""
    cli("fight new f --example diner")
    page = browser.new_page()
    page.goto(f"{server.gm_link}#f")
    press(page, "Put on the table")
    press(page, "Share")
    page.get_by_label("Offer seats").check()
    page.get_by_text("The GM's link").click()
    expect(page.get_by_role("img", name="QR code")).to_have_count(2)
    offered = [
        (link.get_attribute("href"), f"http://{link.inner_text()}")
        for link in page.locator(".link-card a").all()
    ]
    page.close()
    return offered


def test_a_tablet_runs_the_table_for_a_phone_and_a_tv(links, visit, address):
    (scanned, typed), (_, gms) = links
    gm, tv, phone = visit(gms, **TABLET), visit(typed), sit(visit, "Anvil Annie", scanned)
    for page in (gm, tv, phone):
        assert page.evaluate("[location.hostname, isSecureContext]") == [address, False]
        assert "token" not in page.url
    gm.goto(f"{gm.url}#f")
    tap(phone, "Target Baron Blight")
    tap(phone, "Send to the GM")
    tap(gm, "Approve")
    show_die(phone, 15)
    finish_hit(gm, {ANVIL: phone})
    expect(last_entry(tv)).to_contain_text("Anvil Annie knocks Baron Blight")
    tap(gm, "Copy as Markdown")
    expect(gm.get_by_label("Markdown")).to_have_value(re.compile("Baron Blight"))
    phone.get_by_role("link", name="Quick ruling").tap()
    expect(phone.get_by_label("Toughness", exact=True)).to_be_visible()


def test_a_link_that_has_ended_says_so(links, visit, server):
    (scanned, typed), (gms, _) = links
    outage = {"expected": ["net::ERR_", "403", "404"]}
    phone, gm = visit(scanned, **PHONE | outage), visit(f"{gms}#f", **outage)
    for page in (phone, gm):
        expect(token(page, "Anvil Annie")).to_be_visible()
    server.__exit__()
    server.options = [*server.options, "--new-tokens"]
    server.__enter__()
    for page in (phone, gm, visit(scanned, **outage), visit(typed, **outage)):
        expect(page.get_by_text("This link has ended")).to_be_visible()
        expect(page.locator("body")).not_to_contain_text("{")
    expect(token(phone, "Anvil Annie")).to_have_count(0)
