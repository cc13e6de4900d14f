import json

from playwright.sync_api import expect

from knockback._services.fights import view
from tests.browser.hands import drag, drop_file, last_entry, line_up, on_screen, paste, press, token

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


def test_a_dropped_map_and_a_pasted_stat_block_meet_at_a_wall(cli, visit, stored):
    cli("fight new f --game mm3")
    cli("fight add f examples/mm3/anvil-annie.toml --at 12.5,22.5")
    page = visit("/#f")
    drop_file(page, "room.txt", json.dumps(ROOM).encode())
    expect(page.get_by_role("dialog")).to_contain_text("12 by 8 squares")
    press(page, "Use this map")
    expect(page.locator(".wall")).to_have_count(1)
    paste(page, BLOCK)
    expect(page.get_by_role("dialog")).to_contain_text("Mass")
    page.get_by_label("Toughness", exact=True).fill("9")
    press(page, "Add to the fight")
    expect(token(page, "HOD CARRIER")).to_be_visible()
    drag(page, stored("HOD CARRIER").at, (18, 22))
    expect(last_entry(page)).to_contain_text("HOD CARRIER moves")
    line_up(page, "Anvil Annie", "HOD CARRIER")
    page.get_by_text("Modifiers").click()
    page.get_by_label("To hit").first.select_option("hit")
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text("knocks HOD CARRIER 25.5 ft into the wall")
    assert (stored("HOD CARRIER").toughness, stored("HOD CARRIER").at) == (9, (42.5, 22.5))


def test_walls_are_drawn_changed_together_moved_opened_and_erased(cli, visit):
    cli("fight new f --game mm3")
    page = visit("/#f")
    press(page, "Walls")
    drag(page, (30, 30), (60.4, 30))
    expect(page.locator(".wall")).to_have_count(1)
    press(page, "Door", exact=True)
    drag(page, (30, 50), (40, 50))
    expect(page.locator(".wall.door")).to_have_count(1)
    press(page, "Select", exact=True)
    drag(page, (20, 20), (70, 60))
    expect(page.get_by_text("2 selected")).to_be_visible()
    page.get_by_label("Material").select_option("steel")
    page.get_by_label("Thickness").fill("2")
    press(page, "Apply")
    expect(last_entry(page)).to_contain_text("Changed 2 walls")
    drag(page, (45, 30), (45, 40))
    expect(page.locator(".log > li")).to_have_count(4)
    press(page, "Done")
    page.mouse.click(*on_screen(page, 35, 60))
    expect(last_entry(page)).to_contain_text("Opened the door")
    assert [(w.kind, w.end, w.material, w.thickness_in, w.open) for w in view("f").map.walls] == [
        ("wall", (60, 40), "steel", 2, False),
        ("door", (40, 60), "steel", 2, True),
    ]
    press(page, "Walls")
    press(page, "Select all")
    page.keyboard.press("Delete")
    expect(page.locator(".wall")).to_have_count(0)


def test_a_dropped_picture_is_fitted_to_the_grid(cli, visit):
    cli("fight new f --game mm3")
    page = visit("/#f")
    png = page.screenshot(clip={"x": 0, "y": 0, "width": 200, "height": 100})
    drop_file(page, "map.png", png, "image/png")
    page.get_by_label("Squares across").fill("10")
    press(page, "Use this picture")
    expect(page.locator(".stage image")).to_have_attribute("height", "25")
    press(page, "Map", exact=True)
    page.get_by_label("Squares across").fill("20")
    press(page, "Save")
    expect(page.locator(".stage image")).to_have_attribute("height", "50")
    assert view("f").map.width_ft == 100


def test_a_file_that_cannot_be_read_is_explained(diner):
    page = diner(expected=["422"])
    drop_file(page, "rules.pdf", b"%PDF-1.7\n")
    expect(page.locator(".toast")).to_contain_text("PDF")
    assert view("f").version == 0
