"""Lining a hit up and rolling it."""

from playwright.sync_api import expect

from tests.browser.hands import (
    both_hosts,
    die_box,
    drag,
    last_entry,
    line_up,
    press,
    token,
    trade,
    type_dice,
)

THROUGH_THE_DINER = [
    ("d20+12 against DC 14", 15),
    ("Toughness against the hit", 15),
    ("Toughness against the diner window", 15),
    ("the kitchen wall", 15),
    ("the back wall", 15),
]


@both_hosts
def test_a_first_visit_lands_a_hit_in_three_clicks(visit, saved):
    page = visit()
    press(page, "Dust-Up at the Diner")
    expect(page.get_by_text("Breakthrough and bystander damage are on")).to_be_visible()
    line_up(page, "Anvil Annie", "Baron Blight")
    expect(page.locator(".forecast")).to_contain_text("The diner window")
    page.get_by_role("button", name="Roll it!").dblclick()
    expect(last_entry(page)).to_contain_text("Baron Blight")
    assert saved("Dust-Up at the Diner")["version"] == 1


def test_a_trade_starts_at_0_shows_its_bargain_and_is_remembered(cli, diner):
    cli("fight edit f anvil impervious=12")
    page = diner()
    line_up(page, "Baron Blight", "Anvil Annie")
    expect(page.locator(".bargain")).to_contain_text("Trade 0: Damage 10, DC 25")
    trade(page, 4)
    expect(page.locator(".bargain")).to_contain_text("Trade 4: Damage 6, DC 21")
    expect(page.locator(".forecast .warning")).to_contain_text("Impervious")
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text("Anvil Annie")
    for name in ("Baron Blight", "Slipstream"):
        page.locator(".nameplate", has_text=name).click()
    expect(page.get_by_role("radio", name="Trade 4,")).to_be_checked()


@both_hosts
def test_typed_dice_throw_through_a_window_and_undo_mends_it(diner, stored):
    page = diner()
    windows = page.locator(".wall.window")
    expect(windows).to_have_count(5)
    line_up(page, "Anvil Annie", "Baron Blight")
    type_dice(page, *THROUGH_THE_DINER)
    expect(last_entry(page)).to_contain_text("through the diner window and the kitchen wall")
    expect(windows).to_have_count(4)
    assert stored("Baron Blight")["at"] == [97.5, 57.5]
    last_entry(page).locator("summary").first.click()
    expect(last_entry(page)).to_contain_text("15 rolled + 12 bonus = 27")
    last_entry(page).get_by_role("button", name="Undo").click()
    expect(windows).to_have_count(5)
    assert stored("Baron Blight")["at"] == [32.5, 57.5]


def test_the_trade_and_the_arrow_move_the_preview(diner):
    page = diner()
    line_up(page, "Anvil Annie", "Baron Blight")
    hit = page.locator(".chances dd").first
    expect(hit).to_have_text("95%")
    drag(page, (62, 57.5), (32.5, 20))
    expect(hit).to_have_text("85%")
    expect(page.locator(".trade")).to_contain_text("aimed")
    trade(page, 0)
    expect(page.locator(".reach")).to_contain_text("6 ft")
    expect(page.locator(".reach strong")).to_have_count(0)


def test_a_choice_is_offered_at_the_prompt_and_on_the_log(diner, stored):
    page = diner()
    line_up(page, "Anvil Annie", "Baron Blight")
    page.get_by_role("radio").first.check()
    type_dice(page, ("to hit", 15), ("Toughness", 9))
    page.locator(".question").get_by_role("button", name="Knock down").click()
    expect(token(page, "Baron Blight")).to_contain_text("prone")
    press(page, "Dazed instead")
    expect(token(page, "Baron Blight")).to_contain_text("dazed")
    assert stored("Baron Blight")["conditions"] == ["dazed"]


@both_hosts
def test_real_dice_are_all_asked_at_once_and_outlive_a_reload_and_a_move(diner, saved):
    page = diner()
    line_up(page, "Slipstream", "Baron Blight")
    token(page, "Wrecking Belle").press("Shift+Enter")
    press(page, "Real dice")
    boxes = die_box(page, "to hit")
    expect(boxes).to_have_count(2)
    boxes.first.fill("1")
    drag(page, (22.5, 37.5), (22.5, 47.5))
    expect(last_entry(page)).to_contain_text("Slipstream moves")
    expect(boxes.first).to_have_value("1")
    press(page, "OK", exact=True)
    expect(boxes).to_have_count(1)
    page.reload()
    expect(boxes).to_have_count(1)
    press(page, "1", exact=True)
    expect(last_entry(page).get_by_text("Slipstream misses")).to_have_count(2)
    assert saved()["pending"] is None


def test_cancelled_dice_leave_the_hit_lined_up(diner, saved):
    page = diner()
    line_up(page, "Anvil Annie", "Baron Blight")
    trade(page, 3)
    type_dice(page, ("to hit", 15))
    press(page, "Cancel", exact=True)
    expect(page.get_by_role("radio", name="Trade 3,")).to_be_checked()
    assert (saved()["pending"], saved()["log"]) == (None, [])


@both_hosts
def test_a_brace_shows_in_the_preview_and_a_refusal_can_be_overruled(cli, diner, stored):
    cli("fight edit f wrecking --add vulnerable")
    page = diner(expected=["422"])
    token(page, "Wrecking Belle").press("Enter")
    press(page, "Brace: Wrecking Belle")
    expect(page.locator(".toast")).to_contain_text("(M35)")
    press(page, "Do it anyway")
    expect(last_entry(page)).to_contain_text("The GM overruled this")
    press(page, "Cancel the hit")
    line_up(page, "Anvil Annie", "Wrecking Belle")
    expect(page.locator(".reach")).to_contain_text("Braced: will not move")
    assert stored("Wrecking Belle")["brace"] == "plain"


def test_a_whole_hit_on_several_targets_by_keyboard_and_with_no_motion(diner):
    page = diner(reduced_motion="reduce")
    token(page, "Slipstream").press("Enter")
    token(page, "Goon 1").press("Shift+Enter")
    token(page, "Goon 2").press("Shift+Enter")
    expect(page.locator(".forecast article")).to_have_count(2)
    page.keyboard.press("r")
    expect(last_entry(page).locator("details:not(.fold)")).to_have_count(2)
    assert page.locator(".burst").count() == 0
    page.keyboard.press("Control+z")
    expect(last_entry(page)).to_contain_text("All is quiet")


@both_hosts
def test_a_fight_with_no_map_from_nothing(visit, stored):
    page = visit()
    press(page, "New fight")
    page.get_by_label("Name").fill("f")
    press(page, "Start")
    press(page, "+ Add")
    page.get_by_label("On the map").uncheck()
    for name, strength in (("Ox", "10"), ("Mouse", "0")):
        press(page, "New character")
        page.get_by_label("Name", exact=True).first.fill(name)
        page.get_by_label("Strength", exact=True).fill(strength)
        press(page, "Add, and keep in roster")
        expect(page.get_by_role("button", name=f"Add {name}")).to_be_visible()
    page.keyboard.press("Escape")
    for name in ("Ox", "Mouse"):
        page.locator(".nameplate", has_text=name).click()
    trade(page, 5)
    press(page, "A wall behind the target")
    page.get_by_label("Feet behind").fill("25")
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text("25 ft into the stone wall")
    assert stored("Mouse")["at"] is None
