"""Roofs, rivers and flyers."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import (
    TABLET,
    button,
    drag,
    expect_actions,
    last_entry,
    line_up,
    on_screen,
    press,
    token,
    trade,
)

ROOF = [[15, 45], [45, 45], [45, 70], [15, 70]]


def draw_areas(page):
    press(page, "Walls")
    press(page, "Areas")


def type_in(page, label, text):
    page.get_by_label(label).fill(text)
    page.keyboard.press("Tab")


def say_it_hit(page):
    page.get_by_text("Modifiers").click()
    page.get_by_label("It hit").check()


def test_a_roof_is_drawn_and_someone_is_thrown_off_it_caught_and_put_back(diner, tv, saved, stored):
    page, players = diner(), tv()
    draw_areas(page)
    drag(page, ROOF[0], ROOF[2])
    type_in(page, "Name", "the roof")
    type_in(page, "Height (ft)", "120")
    expect(players.locator(".place")).to_have_text("the roof▲ 120 ft")
    expect(players.locator(".area.raised")).to_have_count(1)
    assert saved()["map"]["areas"][0]["points"] == ROOF
    press(page, "Done")

    line_up(page, "Anvil Annie", "Baron Blight")
    trade(page, 2)
    expect(page.locator(".arrow")).to_contain_text("falls 120 ft")
    expect(page.locator(".side-view")).to_contain_text("Falls 120 ft")
    say_it_hit(page)
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text("off the roof and 120 ft down")
    expect(players.locator(".crater")).to_have_count(1)

    press(page, "Catch!")
    page.get_by_label("Who catches?").select_option(label="Wrecking Belle")
    press(page, "Rule again")
    expect(last_entry(page)).to_contain_text("Wrecking Belle")
    press(page, "Undo")
    expect(last_entry(page)).not_to_contain_text("Wrecking Belle")
    expect(last_entry(page)).to_contain_text("120 ft down")
    press(page, "Undo")
    expect(page.locator(".log")).not_to_contain_text("120 ft down")
    baron = stored("Baron Blight")
    assert (baron["at"], baron["conditions"]) == ([32.5, 57.5], [])


def test_an_uppercut_cannot_be_dragged_and_comes_down_where_it_began(diner, stored):
    page = diner()
    line_up(page, "Anvil Annie", "Baron Blight")
    expect(page.locator(".aimable")).to_have_count(1)
    say_it_hit(page)
    press(page, "Up", exact=True)
    expect(page.get_by_role("img", name="Side view: 75 ft up. Falls 75 ft")).to_be_visible()
    expect(page.locator(".aimable")).to_have_count(0)
    press(page, "Roll it!")
    expect(page.locator(".crater")).to_have_count(1)
    assert stored("Baron Blight")["at"] == [32.5, 57.5]


@pytest.mark.parametrize(
    ("hero", "villain", "told", "rings"),
    [
        ("Lady Piston", "Mister Crowbar", "through the bank's brick wall", 0),
        ("Sergeant Sledge", "Madame Fuse", "20 ft down into the river", 2),
    ],
)
def test_the_embankments_scenes_are_certain_and_take_three_clicks(
    cli, visit, hero, villain, told, rings
):
    cli("fight new f --example riverbank")
    page = visit("/#f")
    line_up(page, hero, villain)
    expect(page.locator(".chances")).to_contain_text("Thrown100%")
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text(told)
    expect(page.locator(".trail circle")).to_have_count(rings)


def test_a_polygon_that_crosses_itself_is_refused_and_can_be_mended(diner, saved):
    page = diner(expected=["422"], **TABLET)
    draw_areas(page)
    press(page, "Polygon")
    corners = [[15, 40], [45, 40], [15, 65], [45, 65]]
    for corner in [*corners, corners[0]]:
        page.touchscreen.tap(*on_screen(page, *corner))
    expect(page.locator(".toast")).to_contain_text("crosses itself")
    assert saved()["map"]["areas"] == []
    press(page, "Take back a corner")
    press(page, "Close the shape")
    expect(page.locator(".area")).to_have_count(1)
    assert saved()["map"]["areas"][0]["points"] == corners[:3]


def test_an_area_is_moved_stretched_flooded_and_erased(diner, saved):
    page = diner()
    draw_areas(page)
    drag(page, ROOF[0], ROOF[2])
    page.get_by_label("Kind").select_option("water")
    expect(page.locator(".area.water")).to_have_count(1)
    press(page, "Select", exact=True)
    page.mouse.click(*on_screen(page, 20, 50))
    drag(page, (20, 50), (25, 50))
    expect_actions(page, 3)
    drag(page, (20, 45), (10, 35))
    expect_actions(page, 4)
    assert saved()["map"]["areas"][0]["points"] == [[10, 35], [50, 45], [50, 70], [20, 70]]
    press(page, "Erase")
    expect(page.locator(".area")).to_have_count(0)


def test_the_edge_becomes_a_drop_and_the_walls_get_a_height_in_one_step(diner, saved):
    page = diner()
    press(page, "Map", exact=True)
    page.get_by_label("A drop of").fill("120")
    page.get_by_label("Wall height").fill("12")
    press(page, "Save")
    expect(page.locator(".place")).to_have_text("▼ 120 ft")
    board = saved()["map"]
    assert (board["outside"]["height_ft"], board["wall_height_ft"]) == (-120, 12)
    press(page, "Map", exact=True)
    page.get_by_label("A drop of").fill("")
    press(page, "Save")
    expect(page.locator(".outside")).to_have_count(0)


def test_altitude_is_changed_on_the_token_and_a_drag_is_measured(cli, visit, stored, tv):
    cli("fight new f --example rooftop")
    page, players = visit("/#f"), tv()
    expect(page.locator(".wall.low")).to_have_count(4)
    token(page, "Cloudburst").locator(".altitude").click()
    page.get_by_label("Altitude").fill("60")
    button(page, "Save").click()
    expect(players.locator(".altitude")).to_have_text("▲ 60 ft")
    assert stored("Cloudburst")["altitude_ft"] == 60

    page.mouse.move(*on_screen(page, 52.5, 22.5))
    page.mouse.down()
    for feet, words in [(30, "30 ft"), (35, "35 ft: past one move of 30 ft")]:
        page.mouse.move(*on_screen(page, 52.5, 22.5 + feet), steps=3)
        expect(page.locator(".ruler")).to_have_text(words)


def test_a_wall_with_a_low_top_looks_low(diner):
    page = diner()
    press(page, "Walls")
    drag(page, (20, 45), (35, 45))
    for top, low in [("3", 1), ("20", 0)]:
        type_in(page, "Top (ft)", top)
        expect(page.locator(".wall.low")).to_have_count(low)


def test_a_charge_is_drawn_to_where_it_strikes_from(cli, visit):
    cli("fight new f --example rooftop")
    page = visit("/#f")
    line_up(page, "Anvil Annie", "Trooper 8")
    expect(page.locator(".charge")).to_have_count(0)
    page.get_by_text("Modifiers").click()
    page.get_by_label("Charge").check()
    expect(page.locator(".charge circle")).to_have_attribute("cy", "52.5")
