"""A group that plays apart, through a real Caddy and a real nginx on loopback."""

import os
import re
import sqlite3
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect

from knockback._store.keys import keys
from knockback._store.store import Store
from scripts import fronts
from scripts.live import Server
from tests.browser.hands import last_entry, press
from tests.browser.phones import finish_hit, own_hero, show_die, sit, tap, task

ANVIL, SLIPSTREAM = 1, 2
# A front may drop a connection just as the browser uses it again.
AFAR = {"ignore_https_errors": True, "expected": ["net::ERR_"]}

pytestmark = pytest.mark.skipif(
    not (os.environ.get("CI") or (fronts.program("caddy") and fronts.program("nginx"))),
    reason="Install Caddy and nginx.",
)


@pytest.fixture
def server(cli, home):
    cli("fight new f --example diner")
    for extra in ("penny", "nelson", "migraine", "belle", "'goon 1'", "'goon 2'", "'goon 3'"):
        cli(f"fight remove f {extra}")
    cli("fight initiative f anvil=50 slipstream=30 baron=10")
    cli("fight present f")
    with Server(home) as running:
        yield running


@pytest.fixture
def front(server, tmp_path):
    """Start one, and give its port."""
    with ExitStack() as stack:

        def start(kind):
            stack.enter_context(kind(tmp_path, port := fronts.free_port(), server.port))
            return port

        yield start


def players_link(gm):
    gm.get_by_label("Offer seats").check()
    link = gm.locator(".link-card a").first.get_attribute("href")
    press(gm, "Close", exact=True)
    return link


def play_a_round(gm, visit, link):
    anvil, slipstream = (sit(visit, name, link, **AFAR) for name in ("Anvil Annie", "Slipstream"))
    expect(gm.locator(".cast .connected")).to_have_count(2)
    tap(anvil, "Target Baron Blight")
    tap(anvil, "Send to the GM")
    press(gm, "Approve")
    show_die(anvil, 15)
    finish_hit(gm, {ANVIL: anvil, SLIPSTREAM: slipstream})
    expect(last_entry(slipstream)).to_contain_text("Anvil Annie")
    tap(anvil, "End my turn")
    expect(task(slipstream)).to_be_visible()
    for page in (gm, slipstream):
        assert "token" not in page.url
        page.reload()
    expect(own_hero(slipstream)).to_contain_text("Slipstream")
    tap(slipstream, "End my turn")
    expect(gm.locator(".cast .up")).to_contain_text("Baron Blight")
    press(gm, "Next turn")
    expect(anvil.get_by_role("heading", name="Round 2")).to_be_visible()
    expect(anvil.locator(".stage image")).to_have_attribute("href", re.compile("^blob:"))
    return anvil


def test_a_round_over_https_under_a_path_through_caddy(server, front, visit):
    public = f"https://table.localhost:{front(fronts.caddy)}/knockback"
    server.__exit__()
    server.options = ["--public-url", public]
    server.__enter__()
    refused = AFAR | {"expected": ["403"]}
    for address in (public, server.url):
        expect(visit(address, **refused).get_by_role("alert").first).to_contain_text("not the GM's")

    gm = visit(f"{public}/#token={keys(Store.usual()).gm}", **AFAR)
    gm.locator("a[href='#f']").click()
    press(gm, "Share")
    link = players_link(gm)
    assert link.startswith(f"{public}/players#token=")
    phone = play_a_round(gm, visit, link)
    assert {(each["path"], each["secure"]) for each in phone.context.cookies()} == {
        ("/knockback/", True)
    }
    press(gm, "Export")
    with gm.expect_download() as download:
        press(gm, "Export the fight")
    assert download.value.path().read_bytes().startswith(b"SQLite")


def test_a_round_through_nginx_as_it_buffers_and_limits_uploads(cli, front, visit, tmp_path):
    public = f"http://table.localhost:{front(fronts.nginx)}"
    expect(visit(public, expected=["403"]).locator("body")).to_contain_text("--public-url")

    here = visit("/#f")
    press(here, "Share")
    here.get_by_text("Play over the internet").click()
    here.get_by_label("Public address").fill(public)
    press(here, "Use it")
    expect(here.locator(".link-card a")).to_contain_text(public.removeprefix("http://"))
    link, made = players_link(here), keys(Store.usual())
    gm = visit(f"{public}/#token={made.gm}#f", **AFAR)
    phone = play_a_round(gm, visit, link)
    expect(here.locator(".cast .up")).to_contain_text("Anvil Annie")
    phone.close()

    backup = tmp_path / "large.knockback"
    cli("fight new large --example diner")
    cli("fight export large", backup)
    cli("fight delete large --yes")
    with closing(sqlite3.connect(backup)) as db:  # empty pages, to make it large
        db.executescript("CREATE TABLE t AS SELECT zeroblob(2500000); DROP TABLE t")
    assert backup.stat().st_size > 2_000_000
    press(gm, "Export")
    with gm.expect_file_chooser() as chooser:
        press(gm, "Restore")
    chooser.value.set_files(backup)
    press(gm, "Bring it in")
    expect(gm.get_by_role("heading", level=1)).to_contain_text("large")

    log = (tmp_path / "access.log").read_text()
    assert "/table/changes" in log
    assert made.gm not in log
    assert made.players not in log


@pytest.mark.parametrize(("status", "advice"), [(413, "limits uploads"), (200, "Reload")])
def test_a_fronts_own_page_is_reported_and_never_shown(server, visit, status, advice):
    gm = visit("/#f", expected=[str(status)])
    page = {"status": status, "content_type": "text/html", "body": "<h1>Raw words</h1>"}
    gm.route("**/actions*", lambda route: route.fulfill(**page))
    press(gm, "Next turn")
    expect(gm.locator(".toast")).to_contain_text(re.compile(f"tunnel or proxy.*{advice}"))
    expect(gm.locator("body")).not_to_contain_text("Raw words")


def test_an_action_whose_reply_the_front_lost_is_done_once(server, visit):
    gm = visit("/#f", expected=["502"])

    def lose(route):
        route.fetch()
        route.fulfill(status=502, body="Bad gateway")

    gm.route("**/actions*", lose, times=1)
    with gm.expect_response(lambda response: "/actions" in response.url and response.ok):
        press(gm, "Next turn")
    expect(gm.locator(".cast .up")).to_contain_text("Slipstream")
    expect(gm.locator(".toast")).to_have_count(0)
