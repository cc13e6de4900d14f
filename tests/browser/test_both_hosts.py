"""Flows that lean on what differs between the hosts: libraries, workers and windows."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.hands import both_hosts, drop_files, last_entry, line_up, press, token
from tests.browser.on_the_site import START_MS

pytestmark = both_hosts

IMPORTS = Path(__file__).parents[1] / "importers"


def downloaded(page, name):
    with page.expect_download(timeout=START_MS) as download:
        press(page, name)
    return download.value.path()


def test_every_kind_of_file_is_read_as_the_command_reads_it(cli, visit, tmp_path):
    (latin := tmp_path / "latin.csv").write_bytes("name,strength\nMégère,3\n".encode("cp1252"))
    page = visit()
    for file in (
        IMPORTS / "files/roster.xlsx",
        IMPORTS / "files/roster.ods",
        IMPORTS / "mm3/fixtures/herolab.xml",
        IMPORTS / "mm3/fixtures/foundry_actor.json",
        latin,
    ):
        report = json.loads(cli("import --dry-run --json", file).stdout)
        drop_files(page, {file.name: file.read_bytes()})
        expect(page.get_by_role("dialog")).to_contain_text(report["characters"][0]["name"])
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_simulation_gives_the_commands_answer_and_play_goes_on_meanwhile(cli, diner):
    page = diner()
    report = json.loads(cli("simulate f --fights 3 --seed 1 --json").stdout)
    press(page, "How will this go?")
    page.get_by_label("Seed").fill("1")
    page.get_by_label("Fights", exact=True).fill("3")
    press(page, "Run", exact=True)
    expect(page.locator(".headline")).to_have_text(report["headline"], timeout=START_MS)
    expect(page.get_by_role("progressbar")).to_have_count(0, timeout=START_MS)
    assert "<svg" in downloaded(page, "SVG").read_text(encoding="utf-8")
    assert "Rounds" in downloaded(page, "Markdown").read_text(encoding="utf-8")
    page.get_by_text("Tactics", exact=True).click()
    page.get_by_label("Fights", exact=True).fill("100000")
    press(page, "Run again")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.keyboard.press("Escape")
    line_up(page, "Anvil Annie", "Baron Blight")
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text("Baron Blight")


def test_the_players_window_follows_the_table_and_learns_no_secret(cli, diner, host):
    cli("fight edit f 'goon 3' name=Lurker hidden=yes")
    page = diner()
    press(page, "Share")
    if host == "site":
        expect(page.get_by_role("dialog")).to_contain_text("need a server: export this fight")
    with page.context.expect_page() as opened:
        page.get_by_text("Open the players' screen").click()
    expect(token(screen := opened.value, "Baron Blight")).to_be_visible()
    page.keyboard.press("Escape")
    line_up(page, "Anvil Annie", "Baron Blight")
    press(page, "Roll it!")
    expect(last_entry(screen)).to_contain_text("Baron Blight")
    assert "Lurker" in page.content()
    assert "Lurker" not in screen.content()


def test_everything_is_backed_up_and_a_deleted_fight_comes_back(cli, visit, saved):
    cli("fight new f --example diner")
    cli("fight new g --example glasshouse")
    cli("import examples/mm3/goon.toml")
    page = visit()
    before, backup = saved(), downloaded(page, "Back up everything")
    press(page, "Delete f")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.locator(".listing b")).to_have_text(["g"])
    with page.expect_file_chooser() as chooser:
        press(page, "Restore a fight or backup")
    chooser.value.set_files(backup)
    expect(page.get_by_role("dialog")).to_contain_text("Fights added: f")
    expect(page.get_by_role("dialog")).to_contain_text("Here already, and the same: 2")
    expect(page.locator(".listing b")).to_have_text(["f", "g"])
    assert saved() == before
