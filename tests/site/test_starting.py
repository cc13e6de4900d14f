"""The first visit, no network, and a new release."""

import re
import shutil
import threading

import pytest
from playwright.sync_api import expect

from scripts.site_parts.build import publish
from tests.browser.hands import die_box, drop_files, line_up, press
from tests.browser.on_the_site import ask, started
from tests.conftest import ROOT
from tests.site.test_keeping import hit, start_diner

WORKBOOK = (ROOT / "tests/importers/files/roster.xlsx").read_bytes()
RELEASE = "document.querySelector('[src$=\"start.js\"]').src.match(/release-\\w+/)[0]"
LOOK_FOR_A_RELEASE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state))
        await new Promise((resolve) => worker.addEventListener("statechange", resolve));
    return worker.state;
}"""


@pytest.fixture
def next_release(built_site, tmp_path):
    shutil.copytree(built_site, site := tmp_path / "next")
    draft = next(site.glob("release-*")).rename(tmp_path / "draft")
    (draft / "release.json").unlink()
    (draft / "static/news.txt").write_text("Something is new.")
    publish(draft, site)
    return site


def kept(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    return page


def test_the_page_is_drawn_at_once_and_keeps_what_is_typed_meanwhile(context, files):
    arrival, fetched = threading.Event(), []
    files.refuses = lambda path: path.endswith(".wasm") and not arrival.wait(120)
    context.on("request", lambda request: fetched.append(request.url))
    (page := context.new_page()).goto(f"{files.url}quick.html")
    page.get_by_label("Feet behind").fill("5")
    expect(page.get_by_role("progressbar")).to_be_visible()
    (table := context.new_page()).goto(files.url)
    press(table, "New fight")
    table.get_by_label("Name").fill("Typed early")
    arrival.set()
    expect(page.get_by_role("status")).to_contain_text("5 ft into the stone wall")
    expect(page.get_by_role("progressbar")).to_be_hidden()
    press(started(table), "Start")
    expect(table.get_by_role("heading", name="Typed early")).to_be_visible()
    assert [url for url in fetched if not url.startswith((files.url, "blob:"))] == []


@pytest.mark.parametrize(
    "part", ["pyodide.asm.wasm", "python_stdlib.packed", "worker/store.js", "quick/form.js"]
)
def test_a_failed_download_gets_a_plain_message(browser, files, part):
    files.refuses = lambda path: path.endswith(part)
    with browser.new_context() as context:
        (page := context.new_page()).goto(f"{files.url}quick.html")
        expect(page.locator("#starting[role=alert]")).to_contain_text("Check the network")
        expect(page.get_by_role("button", name="Reload")).to_be_visible()


def test_a_browser_that_cannot_run_it_is_told_so(browser, files, built_site, tmp_path):
    with browser.new_context() as context:
        (page := context.new_page()).goto((built_site / "quick.html").absolute().as_uri())
        expect(page.locator("#starting")).to_contain_text("through a web server")
        context.route("**/*.wasm", lambda route: route.fulfill(body=b"\0asm of the future"))
        page.goto(files.url)
        expect(page.locator("#starting")).to_contain_text("This browser cannot run Knockback")
        context.unroute("**/*.wasm")
        context.add_init_script("delete window.WebAssembly")
        page.reload()
        expect(page.locator("#starting")).to_contain_text("This browser cannot run Knockback")


def test_after_one_visit_it_installs_and_needs_no_network(tab, context, files):
    page = kept(tab("quick.html"))
    troubles = context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert {each["errorId"] for each in troubles["installabilityErrors"]} <= {"in-incognito"}
    assert not [path for path in files.asked if "calamine" in path or "chardet" in path]
    ask(page, "POST", "/import", WORKBOOK)
    page.close()

    files.refuses = lambda path: True
    page = tab("")
    press(page, "Dust-Up at the Diner")
    hit(page)
    expect(page.locator(".stage image")).to_have_attribute("href", re.compile("blob:"))
    drop_files(page, {"latin.csv": "name\nMégère\n".encode("cp1252")})
    expect(page.locator(".toast")).to_contain_text("could not be downloaded")
    assert ask(page, "POST", "/import", WORKBOOK)["characters"]
    press(page, "How will this go?")
    press(page, "Run", exact=True)
    expect(page.locator(".headline")).to_contain_text("rounds")


def test_a_new_release_is_taken_whole_and_between_fights(tab, files, next_release):
    page = start_diner(kept(tab()))
    old, new = page.evaluate(RELEASE), next(next_release.glob("release-*")).name
    ask(page, "POST", "/import", WORKBOOK)
    line_up(page, "Anvil Annie", "Baron Blight")
    press(page, "Real dice")
    expect(die_box(page, "to hit")).to_be_visible()

    files.publish(next_release)
    files.refuses = lambda path: path.endswith("news.txt")
    assert page.evaluate(LOOK_FOR_A_RELEASE) == "redundant"
    files.refuses = lambda path: False
    assert page.evaluate(LOOK_FOR_A_RELEASE) == "activated"

    page.close()
    other = tab()
    expect(other.get_by_text("once the hit that waits in f is over")).to_be_visible()
    page = tab("index.html#f")
    die_box(page, "to hit").fill("1")
    page.keyboard.press("Enter")
    expect(other.get_by_text("once no window has a fight open")).to_be_visible()
    assert [each.evaluate(RELEASE) for each in (page, other)] == [old, old]

    files.refuses = lambda path: True
    page.locator(".bar .logo").click()
    for each in (page, other):
        expect(each.locator(f"[src^={new}][src$='start.js']")).to_be_attached()
    assert ask(started(page), "GET", "/fights/f")["version"] == 1
    assert ask(page, "POST", "/import", WORKBOOK)["characters"]
    assert not [name for name in page.evaluate("caches.keys()") if old in name]
