"""The map is what it looks like, in the table's own units."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.hands import last_entry, on_screen, pick, press, token, trade


def test_a_drop_with_no_distance_is_right_behind_a_target_off_the_map(cli, diner):
    cli("fight add f examples/mm3/goon.toml")
    cli("fight edit f goon name=Lurker")
    page = diner()
    pick(page, "Anvil Annie", "Lurker")
    page.get_by_text("A ledge, water or altitude").click()
    page.get_by_label("Its drop").fill("40")
    trade(page, 4)
    expect(page.locator(".side-view figcaption")).to_contain_text("Falls 40 ft")


def test_with_no_picture_the_walls_go_with_a_new_square(diner, saved):
    page, before = diner(), saved()["map"]
    press(page, "Map", exact=True)
    press(page, "Remove the picture")
    expect(page.locator("dialog")).to_have_count(0)
    press(page, "Map", exact=True)
    page.get_by_label("Square (ft)").fill("10")
    expect(page.get_by_label("Scale walls and figures")).to_be_checked()
    press(page, "Save")
    expect(page.locator("dialog")).to_have_count(0)
    after = saved()["map"]
    assert after["walls"][0]["to"] == [2 * feet for feet in before["walls"][0]["to"]]
    assert (after["grid_ft"], after["width_ft"]) == (10, 2 * before["width_ft"])


def test_the_edge_goes_with_a_picture_that_is_scaled_alone(diner, saved):
    page, before = diner(), saved()["map"]
    press(page, "Map", exact=True)
    page.get_by_label("Square (ft)").fill("10")
    page.get_by_label("Scale walls and figures").uncheck()
    press(page, "Save")
    expect(page.locator("dialog")).to_have_count(0)
    after = saved()["map"]
    assert after["walls"] == before["walls"]
    assert after["width_ft"] == after["picture"]["width_ft"] == 2 * before["width_ft"]


def test_with_metres_on_the_rules_and_the_roster_ask_in_metres(diner, saved):
    page = diner()
    press(page, "Rules")
    page.get_by_role("checkbox", name="Metres").check()
    page.get_by_label("Metres per point").fill("3")
    expect(page.get_by_text("In the source: 4.6 m")).to_be_visible()
    expect(page.get_by_label("Stumble (m)")).to_have_value("1.829")
    press(page, "Save")
    expect(last_entry(page)).to_be_visible()
    assert saved()["options"]["feet_per_point"] == 10
    press(page, "Add")
    press(page, "New character")
    page.get_by_text("More traits and conditions").click()
    expect(page.get_by_label("Altitude (m)")).to_be_visible()
    expect(page.locator("dialog").last).not_to_contain_text("(ft)")


def test_a_refusal_names_a_field_by_its_label(cli, diner):
    page = diner(expected=["422"])
    press(page, "Map", exact=True)
    page.get_by_label("Wall height").fill("0")
    press(page, "Save")
    expect(page.locator(".problem")).to_contain_text("Wall height (ft) must be")


@pytest.mark.parametrize("width", [1280, 390])
def test_the_labels_of_many_flights_do_not_overprint(cli, visit, width):
    cli("fight new f --example rooftop")
    page = visit("/#f", viewport={"width": width, "height": 800})
    token(page, "Cloudburst").locator(".emblem").click()
    page.mouse.click(*on_screen(page, 57.5, 67.5))
    expect(page.locator(".token.target")).to_have_count(8)
    boxes = page.locator(".arrow .label").evaluate_all(
        "all => all.map((each) => each.getBoundingClientRect().toJSON())"
    )
    assert len(boxes) >= 4
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) < 3  # a box is a little taller than its letters
