"""Maps, pictures, characters and whole fights, coming in and going out."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.hands import (
    both_hosts,
    button,
    drag,
    drop_files,
    last_entry,
    line_up,
    paste,
    press,
    token,
    trade,
)

CHARACTERS = Path(__file__).parents[2] / "examples/mm3"
ROOM = {
    "resolution": {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": 12, "y": 8},
        "pixels_per_grid": 70,
    },
    "line_of_sight": [[{"x": 9, "y": 0}, {"x": 9, "y": 8}]],
    "portals": [],
    "image": "",
}
BLOCK = """HOD CARRIER PL3
STR 2, STA 2, AGL 1, DEX 0, FGT 2, INT 0, AWE 0, PRE 0
Offense: Init +1, Unarmed +2 (Damage 2). Defense: Dodge 2, Parry 2, Fort 4, Tou 2, Will 1.
"""


def drop_picture(page, width, height):
    png = page.screenshot(clip={"x": 0, "y": 0, "width": width, "height": height})
    drop_files(page, {"map.png": png}, "image/png")


@both_hosts
def test_a_dropped_map_and_a_pasted_stat_block_meet_at_a_wall(cli, visit, stored):
    cli("fight new f --game mm3")
    cli("fight add f examples/mm3/anvil-annie.toml --at 12.5,22.5")
    page = visit("/#f")
    drop_files(page, {"room.txt": json.dumps(ROOM).encode()})
    expect(page.get_by_role("dialog")).to_contain_text("12 by 8 squares")
    press(page, "Use this map")
    expect(page.locator(".wall")).to_have_count(1)
    paste(page, BLOCK)
    expect(page.get_by_role("dialog")).to_contain_text("Mass")
    page.get_by_label("Toughness", exact=True).fill("9")
    press(page, "Add to the fight")
    expect(token(page, "HOD CARRIER")).to_be_visible()
    drag(page, stored("HOD CARRIER")["at"], (18, 22))
    expect(last_entry(page)).to_contain_text("HOD CARRIER moves")
    line_up(page, "Anvil Annie", "HOD CARRIER")
    trade(page, 6)
    page.get_by_text("Modifiers").click()
    page.get_by_label("It hit").check()
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text("25.5 ft into the wall")
    assert (stored("HOD CARRIER")["toughness"], stored("HOD CARRIER")["at"]) == (9, [42.5, 22.5])


def test_a_picture_fits_the_map_that_is_there_and_scales_with_it(diner, saved, stored):
    page = diner()
    press(page, "Map", exact=True)
    drop_picture(page, 220, 240)
    expect(page.get_by_role("dialog", name="The map")).to_have_count(0)
    expect(page.get_by_label("Squares across")).to_have_value("22")
    expect(page.get_by_role("img", name="The picture with its grid")).to_be_visible()
    press(page, "Replace the picture")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Map", exact=True)
    page.get_by_label("Squares across").fill("66")
    press(page, "Save")
    expect(page.locator(".stage image")).to_have_attribute("height", "360")
    board = saved()["map"]
    assert (board["width_ft"], board["grid_ft"], board["walls"][0]["from"]) == (330, 5, [150, 105])
    assert stored("Anvil Annie")["at"] == [82.5, 172.5]


@both_hosts
def test_a_picture_dropped_at_home_starts_a_fight(visit, saved):
    page = visit()
    drop_picture(page, 200, 100)
    page.get_by_label("Squares across").fill("10")
    press(page, "Use this picture")
    expect(page.locator(".stage image")).to_have_attribute("height", "25")
    assert saved("map")["map"]["width_ft"] == 50


def test_a_refused_map_leaves_no_fight_in_the_way_of_the_next_try(visit):
    page = visit(expected=["422"])
    drop_files(page, {"room.uvtt": json.dumps(ROOM).encode()})
    page.get_by_label("Feet a square").fill("900000")
    press(page, "Use this map")
    expect(page.locator(".problem")).to_be_visible()
    page.get_by_label("Feet a square").fill("5")
    press(page, "Use this map")
    expect(page.get_by_role("heading", name="room")).to_be_visible()


def test_every_dropped_file_is_read_or_explained(cli, visit, saved):
    cli("fight new f --game mm3")
    page = visit("/#f", expected=["422"])
    sheets = {name: (CHARACTERS / name).read_bytes() for name in ("goon.toml", "anvil-annie.toml")}
    drop_files(page, {"rules.pdf": b"%PDF-1.7\n", **sheets})
    expect(page.locator(".toast")).to_contain_text("rules.pdf: ")
    press(page, "Add to the fight")
    expect(page.locator(".token")).to_have_count(2)


@both_hosts
def test_the_roster_is_searched_and_stays_open_while_adding(cli, visit, saved):
    cli("fight new f --game mm3")
    page = visit("/#f")
    drop_files(page, {path.name: path.read_bytes() for path in CHARACTERS.iterdir()})
    press(page, "Keep in the roster")
    press(page, "+ Add")
    press(page, "Add Anvil Annie")
    page.get_by_label("Search").fill("goo")
    page.get_by_label("Copies").fill("3")
    page.get_by_label("Hidden").check()
    press(page, "Add Goon")
    expect(page.locator(".token")).to_have_count(4)
    assert [each["hidden"] for each in saved()["combatants"]] == [False, True, True, True]
    press(page, "Edit Goon")
    page.get_by_label("Name", exact=True).first.fill("Goofy")
    press(page, "Save")
    expect(page.locator(".roster .listing b")).to_have_text(["Goofy"])


@both_hosts
def test_a_fight_is_exported_and_restored(diner, visit):
    page = diner()
    press(page, "Export")
    with page.expect_download() as export:
        press(page, "Export the fight")
    page = visit(viewport={"width": 1280, "height": 600})
    for name in ("New fight", "Roster", "Import"):
        expect(button(page, name)).to_be_in_viewport()
    with page.expect_file_chooser() as chooser:
        press(page, "Restore a fight")
    chooser.value.set_files(export.value.path())
    page.get_by_label("Name, if not its own").fill("again")
    press(page, "Bring it in")
    expect(token(page, "Anvil Annie")).to_be_visible()
