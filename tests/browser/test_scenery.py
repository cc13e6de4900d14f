"""Props, backdrops and portraits, as a GM and a player meet them."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.hands import button, drag, drop_files, last_entry, on_screen, press, token
from tests.browser.phones import finish_hit, offer_seats, sit, tap, task

HEROES = ("Bulwark", "Comet", "Domino", "Echo")
# Every press of a pointer, on anything, from the page's first moment.
COUNT_CLICKS = 'window.clicks = 0; addEventListener("pointerdown", () => window.clicks++, true)'
PICTURE = """async ([width, height]) => {
    const canvas = new OffscreenCanvas(width, height), pen = canvas.getContext("2d");
    pen.fillStyle = "green";
    pen.fillRect(0, 0, width, height);
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
}"""


@pytest.fixture
def roster(cli, tmp_path):
    rows = [f"mm3,{name},heroes,12,10" for name in HEROES] + ["mm3,Vandal,villains,4,8"]
    (file := tmp_path / "cast.csv").write_text(
        "\n".join(["game,name,side,strength,toughness", *rows])
    )
    cli("import", str(file))


@pytest.fixture
def prop(saved):
    return lambda name: [each for each in saved()["props"] if each["name"] == name][-1]


def click_at(page, x_ft, y_ft):
    page.wait_for_timeout(350)  # or it may be half of a double click
    page.mouse.click(*on_screen(page, x_ft, y_ft))


def click_figure(page, name):
    token(page, name).locator(".emblem").click()


def test_from_new_fight_to_a_thrown_car_in_at_most_25_clicks(roster, visit, saved, stored):
    page = visit(viewport={"width": 1280, "height": 800})
    page.evaluate(COUNT_CLICKS)
    press(page, "New fight")
    page.keyboard.type("f")
    page.get_by_role("radio", name="Street").check()
    page.get_by_label("Walls break").check()
    press(page, "Start")
    press(page, "+ Add")
    for name in (*HEROES, "Vandal"):
        press(page, f"Add {name}")
        expect(token(page, name)).to_be_visible()
    page.get_by_role("dialog").get_by_label("Close").click()
    car = next(each for each in saved()["props"] if each["at"] == [37, 70.5])
    drag(page, stored("Bulwark")["at"], (37.5, 62.5))
    expect(page.locator(".ruler")).to_have_count(0)
    click_figure(page, "Bulwark")
    click_at(page, *car["at"])
    press(page, "Lift the car")
    expect(page.locator(".throw-reach")).to_contain_text("reach")
    click_figure(page, "Vandal")
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text("Vandal")

    fight = saved()
    thrown = next(each for each in fight["props"] if each["id"] == car["id"])
    assert fight["amendable"][0]["action"]["throw"] == car["id"]
    assert thrown["held_by"] is None
    assert thrown["at"][0] > 60
    assert fight["options"]["breakthrough"]
    assert 0 < page.evaluate("window.clicks") <= 25


def test_a_prop_is_placed_dragged_turned_copied_changed_and_removed(diner, tv, saved, prop):
    page, screen = diner(), tv()
    press(page, "Props")
    press(page, "Barrel")
    click_at(page, 25, 100)
    barrels = screen.get_by_role("img", name="barrel")
    expect(barrels).to_have_count(1)
    for change in (lambda: drag(page, (25, 100), (30, 100)), lambda: drag_knob(page, 30, 110)):
        with page.expect_response("**/actions*"):
            change()
    assert (prop("barrel")["at"], prop("barrel")["turn_deg"]) == ([30, 100], 90)
    press(page, "Copy", exact=True)
    expect(barrels).to_have_count(2)
    page.get_by_label("State").select_option("broken")
    expect(screen.get_by_role("img", name="barrel, broken")).to_be_visible()
    press(page, "Remove", exact=True)
    expect(barrels).to_have_count(1)
    assert prop("barrel")["state"] == "whole"
    assert len(saved()["combatants"]) == page.locator(".token").count()


def drag_knob(page, x_ft, y_ft):
    page.locator(".knob").hover()
    page.mouse.down()
    page.mouse.move(*on_screen(page, x_ft, y_ft), steps=4)
    page.mouse.up()


def test_attacker_target_and_taxi_line_up_a_throw_into_it(diner):
    page = diner()
    click_figure(page, "Anvil Annie")
    click_figure(page, "Baron Blight")
    click_at(page, 19, 85)
    expect(page.locator(".forecast")).to_contain_text("the taxi", ignore_case=True)
    page.get_by_text("Modifiers").click()
    expect(page.get_by_label("Aim at").locator(":checked")).to_contain_text("The taxi")


@pytest.mark.parametrize(
    ("point", "name"),
    [((19, 85), "the taxi"), ((50, 72.5), "the diner door"), ((50, 80), "the diner wall")],
)
def test_a_prop_a_door_or_a_wall_is_clicked_as_the_target(diner, saved, point, name):
    page = diner()
    click_figure(page, "Wrecking Belle")
    click_at(page, *point)
    expect(page.locator(".hit h2")).to_contain_text(name)
    expect(page.locator(".chances")).to_contain_text("Broken")
    expect(page.locator(".chances")).not_to_contain_text("Dazed")
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text(name, ignore_case=True)
    assert not any(wall["open"] for wall in saved()["map"]["walls"])


def test_too_heavy_is_said_and_nothing_is_done(cli, visit, saved):
    cli("fight new f --example diner")
    cli("fight move f Slipstream --free --to 22.5,72.5")
    page, before = visit("/#f", expected=["422"]), saved()
    click_figure(page, "Slipstream")
    click_at(page, 19, 85)
    press(page, "Lift the taxi")
    expect(page.locator(".toast")).to_contain_text("Strength")
    assert saved() == before


def test_a_phone_lifts_the_taxi_and_throws_it(cli, visit, prop, stored):
    cli("fight new f --example diner")
    cli("fight move f Nelson --free --to 27.5,82.5")
    gm = offer_seats(visit("/#f"), trust=True)
    phone = sit(visit, "Half Nelson", viewport={"width": 390, "height": 720})
    tap(phone, "Target the taxi")
    tap(phone, "Lift the taxi")
    expect(button(task(phone), "Throw the taxi")).to_have_attribute("aria-pressed", "true")
    expect(phone.locator(".throw-reach")).to_contain_text("reach")
    nelson = stored("Half Nelson")["id"]
    assert prop("taxi")["held_by"] == nelson
    tap(phone, "Target Goon 1")
    tap(phone, "Attack!")
    phone.locator(".question").wait_for()
    finish_hit(gm, {nelson: phone}, face=19)
    expect(last_entry(gm)).to_contain_text("Goon 1")
    assert prop("taxi")["held_by"] is None
    assert prop("taxi")["at"][1] < 55


def test_where_props_are_not_hit_a_click_offers_to_lift(glasshouse, prop, stored):
    page = glasshouse()
    click_figure(page, "Lady Piston")
    click_at(page, *prop("piano")["at"])
    page.locator(".toast").get_by_role("button", name="Lift").click()
    expect(token(page, "piano, held")).to_be_visible()
    assert prop("piano")["held_by"] == stored("Lady Piston")["id"]


def test_a_picture_dropped_on_a_figure_or_a_roster_row_is_a_small_token(roster, diner, tv, saved):
    page, screen = diner(), tv()
    board = saved()["map"]
    large, other = ({"face.png": page.evaluate(PICTURE, size)} for size in ([1200, 900], [40, 40]))
    drop_files(page, large, "image/png", token(page, "Baron Blight"))
    expect(token(screen, "Baron Blight").locator("image")).to_be_visible()
    assert saved()["map"] == board
    key = next(each["portrait"] for each in saved()["combatants"] if each["portrait"])
    kept = page.request.get(f"{page.url.partition('#')[0]}api/v1/fights/f/pictures/{key}")
    measure = "async (bytes) => (await createImageBitmap(new Blob([new Uint8Array(bytes)]))).width"
    assert page.evaluate(measure, list(kept.body())) == 256

    press(page, "+ Add")
    row = page.get_by_role("dialog").locator("li", has_text="Comet")
    drop_files(page, other, "image/png", row)
    expect(row.locator("image")).to_be_visible()
    press(page, "Add Comet")
    expect(token(screen, "Comet").locator("image")).to_be_visible()


def test_a_fight_is_renamed_on_the_table_and_duplicated(cli, diner, tv):
    page, screen = diner(expected=["404"]), tv()
    for old, new, deed in (("f", "Lunch", "Rename"), ("Lunch", "Supper", "Duplicate")):
        page.locator("h1").get_by_role("button", name=old).click()
        page.get_by_role("dialog").get_by_label("Name", exact=True).fill(new)
        page.get_by_role("dialog").get_by_role("button", name=deed).click()
        expect(page.locator("h1")).to_contain_text(new)
        expect(screen.locator("h1")).to_have_text("Lunch")
    listed = json.loads(cli("fight list --json").stdout)
    assert {each["name"] for each in listed} == {"Lunch", "Supper"}


def test_a_portrait_is_chosen_in_the_form_and_removed_there(diner):
    page = diner()
    pencil = page.locator(".cast li", has_text="Baron Blight").get_by_text("✎")
    file = {
        "name": "a.png",
        "mimeType": "image/png",
        "buffer": bytes(page.evaluate(PICTURE, [9, 9])),
    }
    pencil.click()
    with page.expect_file_chooser() as chooser:
        press(page, "Portrait…")
    chooser.value.set_files(file)
    expect(token(page, "Baron Blight").locator("image")).to_be_visible()
    pencil.click()
    press(page, "Remove portrait")
    expect(token(page, "Baron Blight").locator(".emblem")).to_have_text("BB")


def test_what_is_swung_stays_in_hand_until_it_is_put_down(cli, diner, prop, saved):
    cli("fight move f Nelson --free --to 27.5,82.5")
    page = diner()
    click_figure(page, "Half Nelson")
    click_at(page, 19, 85)
    press(page, "Lift the taxi")
    page.get_by_label("Attack", exact=True).select_option("Swing the taxi")
    click_figure(page, "Wrecking Belle")
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text("Wrecking Belle")
    assert saved()["amendable"][0]["action"]["swing"] == prop("taxi")["id"]
    expect(token(page, "taxi, held")).to_be_visible()
    click_figure(page, "Half Nelson")
    press(page, "Put it down")
    expect(token(page, "taxi, held")).to_have_count(0)
