"""Nothing is lost: to a killed browser, a second tab, full storage or a move to the server."""

import json
import os
import random
import signal
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from scripts.firefox import firefox, firefox_path
from scripts.live import SWITCHES, Server, chromium_path
from tests.browser.hands import button, drop_files, last_entry, line_up, press, token
from tests.browser.on_the_site import START_MS, TRANSPORT, ask, started

PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
MOVE_ON = f"""async ([who, count]) => {{
    const {{ request }} = await {TRANSPORT};
    for (let step = 0; step < count; step++) {{
        const action = {{ do: "move", who, to: [2.5 + 5 * (step % 2), 2.5 + 10 * who] }};
        const {{ answer }} = await request("POST", "/fights/f/actions", {{ body: {{ action }} }});
        console.log(`reported ${{answer.logged.version}}`);
    }}
}}"""
# Chromium trusts what it last heard of the room that is left for half a minute.
UNTIL_FULL = f"""async () => {{
    const {{ request }} = await {TRANSPORT};
    for (let trust = true; ; trust = !trust) {{
        if ((await request("POST", "/hosting", {{ body: {{ trust }} }})).status !== 200) return;
        await new Promise((resolve) => setTimeout(resolve, 1000));
    }}
}}"""


def start_diner(page):
    ask(page, "POST", "/fights", {"name": "f", "example": "diner"})
    page.evaluate("location.hash = 'f'")
    return page


def hit(page, attacker="Anvil Annie", target="Baron Blight"):
    line_up(page, attacker, target)
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text(target)


def picture(megabytes):
    return PNG + random.Random(1).randbytes(megabytes * 2**20)


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name)
    return download.value.path()


def test_all_that_was_reported_outlives_a_browser_killed_in_mid_action(browser, files, tmp_path):
    def launch():
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile", executable_path=chromium_path(), args=SWITCHES
        )
        context.set_default_timeout(START_MS)
        context.pages[0].goto(files.url)
        return context, started(context.pages[0])

    context, page = launch()
    start_diner(page)
    reported = []
    page.on("console", lambda line: reported.extend(map(int, line.text.split("reported ")[1:])))
    processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    with page.expect_console_message(lambda line: line.text == "reported 12"):
        page.evaluate(f"void ({MOVE_ON})([1, 100000])")
    for process in processes["processInfo"]:
        with suppress(ProcessLookupError):
            os.kill(process["id"], signal.SIGKILL)
    with suppress(Error):
        context.close()

    context, page = launch()
    with context:
        assert ask(page, "GET", "/fights/f")["version"] >= max(reported) >= 12
        page.evaluate("location.hash = 'f'")
        hit(page, "Slipstream", "Goon 1")
        press(page, "Export", exact=True)
        assert downloaded(page, "Export the fight").stat().st_size  # which reads it all through


def test_two_tabs_share_one_table_also_when_the_first_is_killed_in_mid_action(tab):
    first = start_diner(tab())
    second = tab("index.html#f")
    hit(first)
    expect(last_entry(second)).to_contain_text("Baron Blight")

    first.evaluate(f"void (window.moving = ({MOVE_ON})([2, 15]))")
    second.evaluate(MOVE_ON, [4, 15])
    first.evaluate("moving")
    assert [ask(each, "GET", "/fights/f")["version"] for each in (first, second)] == [31, 31]

    with first.expect_console_message(lambda line: line.text == "reported 35"):
        first.evaluate(f"void ({MOVE_ON})([2, 100000])")
    first.close()
    hit(second, "Goon 1", "Goon 2")
    assert ask(second, "GET", "/fights/f")["version"] > 35


def test_full_storage_refuses_the_action_and_leaves_a_way_out(tab, context, files):
    page = start_diner(tab())
    ask(page, "POST", "/fights", {"name": "big", "game": "mm3"})
    ask(page, "POST", "/hosting", {"shown": "big"})
    before = ask(page, "GET", "/fights/f")
    origin = files.url.partition("/games")[0]
    limit = context.new_cdp_session(page)
    limit.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page.evaluate(UNTIL_FULL)
    line_up(page, "Slipstream", "Goon 1")
    press(page, "Roll it!")
    expect(page.locator(".toast")).to_contain_text("storage is full")
    assert ask(page, "GET", "/fights/f") == before

    press(page, "Not backed up")
    assert downloaded(page, "Back up everything").stat().st_size
    ask(page, "DELETE", "/fights/big")
    assert [each["name"] for each in ask(page, "GET", "/fights")] == ["f"]
    limit.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    page.keyboard.press("Escape")
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text("Goon 1")


def test_an_action_does_not_write_the_picture_again(tab):
    keys = """() => new Promise((resolve) => indexedDB.databases().then(([{ name }]) => {
        indexedDB.open(name).onsuccess = ({ target }) =>
            target.result.transaction("blocks").objectStore("blocks").getAllKeys().onsuccess =
                ({ target }) => resolve(target.result);
    }))"""
    page = tab()
    ask(page, "POST", "/fights", {"name": "f", "example": "diner"})
    ask(page, "POST", "/fights/f/pictures?width_ft=100&height_ft=100", picture(3))
    before = set(page.evaluate(keys))
    page.reload()
    started(page).evaluate(MOVE_ON, [1, 3])
    after = set(page.evaluate(keys))
    assert len(before) > 90
    assert 0 < len(after - before) < 10
    assert len(after) < len(before) + 3


def test_a_fight_is_carried_to_the_server_and_back(tab, context, home, cli):
    page = start_diner(tab())
    hit(page)
    press(page, "Share")
    file = downloaded(page, "Export the fight").read_bytes()
    with Server(home) as server:
        (there := context.new_page()).goto(server.gm_link)
        drop_files(there, {"f.knockback": file})
        press(there, "Bring it in")
        expect(last_entry(there)).to_contain_text("Baron Blight")
        hit(there, "Slipstream", "Goon 1")
        there.locator(".bar .logo").click()
        backup = downloaded(there, "Back up everything").read_bytes()
        there.close()
    drop_files(page, {"all": backup})
    expect(page.get_by_role("dialog", name="The backup")).to_contain_text("Fights added: f (copy)")
    on_the_server = json.loads(cli("fight show f --json").stdout)
    assert ask(page, "GET", "/fights/f (copy)") == on_the_server | {"name": "f (copy)"}
    assert ask(page, "GET", "/fights/f")["version"] == 1


def test_the_gm_is_led_to_a_backup_once_there_is_something_to_lose(tab, context, cli):
    context.add_init_script(
        "(navigator.storage ?? {}).persist = async () => (window.asked = true, false)"
    )
    page = tab()
    panel = page.get_by_role("region", name="Backups")
    expect(button(page, "New fight")).to_be_visible()
    assert (panel.count(), page.evaluate("window.asked")) == (0, None)
    press(page, "Dust-Up at the Diner")
    press(page, "Not backed up")
    assert page.evaluate("window.asked")
    expect(page.get_by_role("dialog")).to_contain_text("a private window keeps nothing")
    expect(page.get_by_role("dialog")).to_contain_text("No backup yet")
    backup = downloaded(page, "Back up everything")
    expect(page.get_by_role("dialog")).to_contain_text("Last backup:")
    expect(button(page, "Not backed up")).to_have_count(0)
    page.keyboard.press("Escape")
    hit(page)
    expect(button(page, "Not backed up")).to_be_visible()
    page.locator(".bar .logo").click()
    expect(panel).to_contain_text("There are changes since")
    assert "Restored Dust-Up at the Diner" in cli("backup restore", backup).stdout


def test_lasting_storage_ends_the_prompts(tab, context):
    context.add_init_script("if (navigator.storage) navigator.storage.persist = async () => true")
    page = start_diner(tab())
    expect(token(page, "Anvil Annie")).to_be_visible()
    expect(button(page, "Not backed up")).to_have_count(0)
    page.locator(".bar .logo").click()
    expect(page.get_by_role("region", name="Backups")).to_contain_text("agreed to keep them")


@pytest.mark.skipif(not (firefox_path() or os.environ.get("CI")), reason="Install Firefox.")
def test_a_private_window_says_that_it_keeps_nothing_and_still_plays(files, tmp_path):
    (tmp_path / "prefs.js").write_text('user_pref("browser.privatebrowsing.autostart", true);')
    with firefox(tmp_path) as page:
        page.visit(files.url)
        assert "This is a private window, so it keeps nothing" in page.text(".keeping")
        page.click(".cover:has([href*=diner])")
        assert page.text(".bar .at-risk") == "Private: nothing is kept"
