"""What is typed is kept, and what is on screen is what is sent."""

import pytest
from playwright.sync_api import expect

from tests.browser.hands import (
    TABLET,
    button,
    last_entry,
    line_up,
    press,
    token,
    type_dice,
)


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_debris_typed_just_before_the_roll_is_sent(glasshouse, saved, touch):
    page = glasshouse(**TABLET if touch else {})
    line_up(page, "Lady Piston", "Doctor Miasma")
    page.get_by_label("Damage that got through").fill("6")
    page.get_by_label("Debris damage to the ferns").press_sequentially("14")
    roll = button(page, "Roll it!")
    roll.tap() if touch else roll.click()
    expect(last_entry(page)).to_contain_text("Doctor Miasma")
    (mark,) = saved()["amendable"][0]["action"]["marks"]
    assert mark["debris"] == 14


def test_a_typo_stays_in_its_box_until_it_is_mended(glasshouse, stored):
    page = glasshouse(expected=["422"])
    line_up(page, "Lady Piston", "Doctor Miasma")
    page.get_by_label("Damage that got through").fill("6")
    expect(page.locator(".reach")).to_have_text("30 ft")
    page.get_by_label("The great window gives way").uncheck()
    debris = page.get_by_label("Debris damage to the ferns")
    debris.fill("1d6 fire")
    expect(page.locator(".crashes li", has=debris)).to_contain_text("is not a number or dice")
    expect(page.locator(".hit")).not_to_contain_text("[")
    expect(debris).to_be_focused()
    debris.fill("1d4")
    type_dice(page, ("Constitution save", 2), ("the ferns", 3), ("to land", 20))
    expect(last_entry(page)).to_contain_text("great window: hurt (6 hit points) and arcing back")
    assert stored("Doctor Miasma")["hp"] == 32


def test_a_redraw_takes_no_text_focus_or_fold(cli, diner):
    page = diner()
    line_up(page, "Anvil Annie", "Baron Blight")
    page.get_by_text("Modifiers").click()
    page.get_by_label("Aim at").select_option(label="Goon 3")
    expect(page.get_by_label("Aim at")).not_to_contain_text("Anvil Annie")
    modifier = page.get_by_label("Attack modifier")
    # A preview that was still on its way would ask about someone who has left, and be refused.
    with page.expect_response(lambda reply: "attack_modifier" in (reply.request.post_data or "")):
        modifier.fill("")
    page.keyboard.type("-")
    cli("fight remove f 'goon 3'")
    expect(token(page, "Goon 3")).to_have_count(0)
    page.keyboard.type("5")
    expect(modifier).to_have_value("-5")
    expect(page.locator(".chances dd").first).to_have_text("70%")


def test_a_button_is_not_taken_from_under_the_pointer(cli, diner, saved):
    cli("fight edit f wrecking --add prone")
    page = diner()
    button(page, "Stand up: Wrecking Belle").hover()
    page.mouse.down()
    cli("fight edit f anvil --add dazed --add prone --add staggered")
    page.wait_for_timeout(1000)
    page.mouse.up()
    expect(last_entry(page)).to_contain_text("Wrecking Belle stands")


def test_a_wall_typed_off_the_map_does_not_follow_onto_it(cli, diner, saved):
    cli("fight add f examples/mm3/goon.toml")
    cli("fight edit f goon name=Lurker")
    page = diner()
    for name in ("Anvil Annie", "Lurker"):
        page.locator(".nameplate", has_text=name).click()
    press(page, "A wall behind the target")
    page.get_by_label("The stone wall gives way").first.check()
    press(page, "A wall behind the target")
    expect(page.locator(".crashes li")).to_have_count(2)
    expect(page.get_by_label("The stone wall gives way").first).to_be_checked()
    page.get_by_text("Modifiers").click()
    page.get_by_label("Aimed").check()
    token(page, "Baron Blight").locator(".emblem").click()
    press(page, "Roll it!")
    expect(last_entry(page)).to_contain_text("Baron Blight")
    played = saved()["amendable"][0]["action"]
    assert not (played["targets"][0]["obstacles"] or played["marks"] or played["choices"]["aimed"])


def test_a_fault_in_a_closed_fold_is_shown(diner):
    page = diner(expected=["422"])
    press(page, "Edit: Baron Blight")
    for label, typed in (("Bruises", "-3"), ("Size (ft)", "0")):
        page.get_by_text("More traits").click()
        page.get_by_label(label).fill(typed)
        page.get_by_text("More traits").click()
        press(page, "Save", exact=True)
        expect(page.get_by_label(label)).to_be_visible()
        if label == "Bruises":
            page.get_by_label(label).fill("3")
            page.get_by_text("More traits").click()
    expect(page.locator(".blame")).to_contain_text("Size (ft) must be")
    expect(page.get_by_role("dialog")).not_to_contain_text("size_ft")


def test_a_metric_fight_asks_in_metres(diner, stored):
    page = diner()
    press(page, "Rules")
    page.get_by_label("Metres").check()
    press(page, "Save")
    press(page, "Edit: Baron Blight")
    page.get_by_text("More traits").click()
    page.get_by_label("Size (m)").fill("3.048")
    press(page, "Save", exact=True)
    expect(last_entry(page)).to_contain_text("Baron Blight")
    assert stored("Baron Blight")["size_ft"] == 10


def test_skills_and_other_traits_are_typed_on_a_sheet(diner, stored):
    page = diner()
    press(page, "Edit: Baron Blight")
    page.get_by_text("More traits and conditions").click()
    before = stored("Baron Blight")["skills"]
    press(page, "Add to Skills")
    page.get_by_label("Skills: name").last.press_sequentially("Sleight of hand")
    page.get_by_label("Skills: total").last.press_sequentially("-2")
    page.get_by_label("Other traits").fill("Monologue\n\nFlight 3, winged ")
    page.get_by_label("Combat options").select_option(index=1)
    page.get_by_label("Leaping").fill("4")
    press(page, "Save", exact=True)
    expect(page.locator("dialog")).to_have_count(0)
    baron = stored("Baron Blight")
    assert baron["skills"] == before | {"sleight of hand": -2}
    assert baron["other_traits"] == ["Monologue", "Flight 3, winged"]
    assert (len(baron["combat_options"]), baron["leaping"]) == (1, 4)
