from playwright.sync_api import expect

from knockback._services.fights import view
from tests.browser.hands import drag, last_entry, line_up, press, token, type_dice

THROUGH_THE_DINER = [
    ("Anvil Annie rolls to hit: d20+12 against DC 14", 15),
    ("Baron Blight rolls Toughness against the hit", 15),
    ("Baron Blight rolls Toughness against the diner window", 15),
    ("the kitchen wall", 15),
    ("the back wall", 15),
]


def test_a_first_visit_lands_a_hit_in_three_clicks(visit):
    page = visit()
    press(page, "Dust-Up at the Diner")
    expect(page.get_by_text("Breakthrough and bystander damage are on")).to_be_visible()
    line_up(page, "Anvil Annie", "Baron Blight")
    expect(page.locator(".forecast")).to_contain_text("The diner window")
    page.get_by_role("button", name="Roll it!").dblclick()
    expect(last_entry(page)).to_contain_text("Baron Blight")
    assert view("Dust-Up at the Diner").version == 1


def test_typed_dice_throw_through_a_window_and_undo_mends_it(diner, stored):
    page = diner()
    windows = page.locator(".wall.window")
    expect(windows).to_have_count(5)
    line_up(page, "Anvil Annie", "Baron Blight")
    type_dice(page, *THROUGH_THE_DINER)
    expect(last_entry(page)).to_contain_text("through the diner window and the kitchen wall")
    expect(windows).to_have_count(4)
    assert stored("Baron Blight").at == (97.5, 57.5)
    last_entry(page).locator("summary").first.click()
    expect(last_entry(page)).to_contain_text("15 rolled + 12 bonus = 27")
    last_entry(page).get_by_role("button", name="Undo").click()
    expect(windows).to_have_count(5)
    assert stored("Baron Blight").at == (32.5, 57.5)


def test_the_slider_and_the_arrow_move_the_preview(diner):
    page = diner()
    line_up(page, "Anvil Annie", "Baron Blight")
    hit = page.locator(".chances dd").first
    expect(hit).to_have_text("95%")
    drag(page, (62, 57.5), (32.5, 20))
    expect(hit).to_have_text("85%")
    expect(page.locator(".trade")).to_contain_text("aimed")
    page.get_by_role("slider").fill("1")
    expect(page.locator(".reach")).to_contain_text("6 ft")
    expect(page.locator(".reach")).to_contain_text("Too heavy")


def test_knockdown_is_offered_at_the_prompt_and_on_the_log(diner, stored):
    page = diner()
    line_up(page, "Anvil Annie", "Baron Blight")
    page.get_by_role("slider").fill("0")
    type_dice(page, ("to hit", 15), ("Toughness", 9))
    press(page, "Knock down", exact=True)
    expect(token(page, "Baron Blight")).to_contain_text("prone")
    press(page, "Dazed instead")
    expect(token(page, "Baron Blight")).to_contain_text("dazed")
    assert stored("Baron Blight").conditions == ("dazed",)


def test_the_last_hit_can_be_corrected_marked_and_copied(cli, diner, stored):
    page = diner(permissions=["clipboard-read", "clipboard-write"])
    cli("fight attack f anvil baron --trade 6 --roll attack=1")
    expect(last_entry(page)).to_contain_text("misses")
    press(page, "Hero point")
    page.get_by_label("The reroll shows").fill("4")
    press(page, "Reroll", exact=True)
    press(page, "Roll the rest for us")
    expect(last_entry(page)).to_contain_text("into the back wall")
    page.get_by_text("What was struck").click()
    page.get_by_label("The back wall gives way").click()
    expect(last_entry(page).locator("summary").first).not_to_contain_text("into the back wall")
    assert stored("Baron Blight").at[0] > 100
    press(page, "Change a die")
    page.get_by_label("It really shows").fill("20")
    press(page, "Rule again")
    expect(last_entry(page)).to_contain_text("Critical hit!")
    press(page, "Copy as Markdown")
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").startswith("**Critical hit!")


def test_a_brace_shows_in_the_preview_and_a_refusal_can_be_overruled(cli, diner, stored):
    page = diner(expected=["422"])
    cli("fight edit f wrecking --add vulnerable")
    expect(token(page, "Wrecking Belle")).to_contain_text("vulnerable")
    press(page, "Brace: Wrecking Belle")
    expect(page.locator(".toast")).to_contain_text("(M35)")
    press(page, "Do it anyway")
    expect(last_entry(page)).to_contain_text("The GM overruled this")
    line_up(page, "Anvil Annie", "Wrecking Belle")
    expect(page.locator(".reach")).to_contain_text("Braced: will not move")
    assert stored("Wrecking Belle").brace == "plain"


def test_a_victorious_throw_with_typed_damage_and_debris(cli, visit, stored):
    cli("fight new f --example glasshouse")
    page = visit("/#f")
    line_up(page, "Lady Piston", "Doctor Miasma")
    expect(page.locator(".reach")).to_contain_text("shortest")
    page.get_by_label("Damage that got through").fill("6")
    expect(page.locator(".reach")).to_have_text("30 ft")
    page.get_by_label("The great window gives way").uncheck()
    expect(page.locator(".reach")).to_have_text("20.5 ft")
    page.get_by_label("Debris damage to the ferns").fill("1d4")
    page.keyboard.press("Tab")
    expect(page.locator("[aria-label='Debris damage to the ferns'][value='1d4']")).to_be_visible()
    type_dice(page, ("Constitution save", 2), ("debris damage for the ferns", 3), ("to land", 20))
    expect(last_entry(page)).to_contain_text("into the great window: hurt and arcing back")
    assert (stored("Doctor Miasma").hp, stored("Doctor Miasma").at) == (32, (52.5, 57.5))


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


def test_a_fight_with_no_map_from_nothing(visit, stored):
    page = visit()
    press(page, "New fight")
    page.get_by_label("Name").fill("f")
    press(page, "Start")
    for name, strength in (("Ox", "10"), ("Mouse", "0")):
        press(page, "+ Add")
        page.get_by_label("On the map").uncheck()
        press(page, "New character")
        page.get_by_label("Name", exact=True).first.fill(name)
        page.get_by_label("Strength", exact=True).fill(strength)
        press(page, "Add, and keep in roster")
        page.locator(".nameplate", has_text=name).click()
    press(page, "A wall behind the target")
    page.get_by_label("Feet behind").fill("25")
    expect(page.locator(".reach")).to_have_text("25 ft")
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text("Ox knocks Mouse 25 ft into the stone wall")
    assert stored("Mouse").at is None


def test_the_quick_ruling_on_a_phone(visit):
    page = visit("/quick", viewport={"width": 390, "height": 844})
    verdict = page.get_by_role("status")
    expect(verdict).to_contain_text("Damage 6 (DC 21), Knockback 5, 45 ft, Acrobatics DC 15")
    page.get_by_label("Feet behind").fill("20")
    press(page, "Trade 3")
    expect(verdict).to_contain_text("Knockback 4, 20 ft into the stone wall")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    type_dice(page, ("against the hit", 19), ("the stone wall", 19))
    expect(page.get_by_role("dialog")).to_contain_text(
        "20 ft into the stone wall: unhurt and prone"
    )
    page.keyboard.press("Escape")
    press(page, "Victorious")
    expect(verdict).to_contain_text("save or fly 10 ft to 60 ft")
