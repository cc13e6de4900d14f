"""Drawing and changing walls."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import TABLET, button, drag, expect_actions, last_entry, on_screen, press

CORNERS = [(30, 40), (60, 40), (60, 60), (30, 60)]
SIDES = list(zip(CORNERS, CORNERS[1:] + CORNERS[:1], strict=True))


@pytest.fixture
def drawing(cli, visit):
    def start(**settings):
        cli("fight new f --game mm3")
        page = visit("/#f", **settings)
        press(page, "Walls")
        return page

    return start


def by_strokes(page):
    for start, end in SIDES:
        drag(page, start, end)


def by_taps(page):
    for corner in [*CORNERS, CORNERS[0]]:
        page.touchscreen.tap(*on_screen(page, *corner))


def as_a_room(page):
    press(page, "Room")
    drag(page, CORNERS[0], CORNERS[2])


@pytest.mark.parametrize("trace", [by_strokes, by_taps, as_a_room])
def test_a_room_is_traced(drawing, saved, trace):
    page = drawing(**TABLET if trace is by_taps else {})
    trace(page)
    expect(page.locator(".wall")).to_have_count(4)
    expect(button(page, "End the line")).to_have_count(0)
    assert [(tuple(each["from"]), tuple(each["to"])) for each in saved()["map"]["walls"]] == SIDES


def test_walls_are_changed_together_moved_opened_and_erased(drawing, saved):
    page = drawing()
    drag(page, (30, 30), (60.4, 30))
    expect(page.get_by_text("Toughness in force: 8")).to_be_visible()
    page.get_by_label("Material").select_option("stone")
    expect(page.get_by_text("Toughness in force: 5")).to_be_visible()
    press(page, "Door", exact=True)
    drag(page, (30, 50), (40, 50))
    expect(page.locator(".wall.door")).to_have_count(1)
    press(page, "Select", exact=True)
    drag(page, (20, 20), (70, 60))
    expect(page.get_by_text("2 selected")).to_be_visible()
    drag(page, (45, 30), (45, 40))
    expect_actions(page, 4)
    page.get_by_label("Material").select_option("steel")
    page.get_by_label("Thickness").fill("2")
    press(page, "Done")
    expect_actions(page, 6)
    page.mouse.click(*on_screen(page, 35, 60))
    expect(last_entry(page)).to_contain_text("Opened the door")
    traits = ("kind", "to", "material", "thickness_in", "open")
    assert [[wall[name] for name in traits] for wall in saved()["map"]["walls"]] == [
        ["wall", [60, 40], "steel", 2, False],
        ["door", [40, 60], "steel", 2, True],
    ]
    press(page, "Walls")
    press(page, "Select all")
    page.keyboard.press("Delete")
    expect(page.locator(".wall")).to_have_count(0)
