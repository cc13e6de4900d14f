import pytest
from playwright.sync_api import expect

from tests.browser.hands import (
    both_hosts,
    button,
    expect_actions,
    last_entry,
    line_up,
    press,
    token,
)

HTML = "<img src=x onerror=alert(1)><b>Bold</b>"


def test_the_players_follow_live_and_learn_no_secret(cli, diner, tv):
    cli("fight edit f 'goon 3' name=Lurker hidden=yes at=62.5,57.5")
    cli("fight edit f baron bruises=77 toughness=99")
    page = tv()
    expect(token(page, "Baron Blight")).to_be_visible()
    cli("fight attack f anvil baron --trade 6 --roll attack=15 --seed 1")
    expect(last_entry(page)).to_contain_text("through the diner window and into something")
    expect(token(page, "Baron Blight")).to_have_attribute("transform", "translate(57.5 57.5)")
    view = page.evaluate("fetch('/api/v1/fights/f/players').then((answer) => answer.json())")
    for prop in view["props"]:
        del prop["toughness"]  # it is that of any car
    sent = str(view)
    for secret in ("Lurker", "77 bruises", "Toughness", "toughness"):
        assert secret not in page.content() + sent
    keys = page.locator("button:not([aria-expanded])")
    assert keys.all_inner_texts() == ["+", "\N{MINUS SIGN}", "Fit"]


@both_hosts
def test_a_name_made_of_html_stays_text(cli, diner, tv):
    cli("fight edit f baron", f"name={HTML}")
    page, players = diner(), tv()
    line_up(page, "Anvil Annie", HTML)
    press(page, "Roll it!")
    for screen in (page, players):
        expect(last_entry(screen)).to_contain_text(HTML)
        assert screen.locator("img, b:text-is('Bold')").count() == 0


def test_a_double_click_passes_one_turn(cli, diner, saved):
    cli("fight initiative f anvil=40 baron=39")
    page = diner()
    page.get_by_role("button", name="Next turn").dblclick(delay=100)
    press(page, "Defend: Baron Blight")
    expect(last_entry(page)).to_contain_text("Defends")
    assert saved()["version"] == 3


def test_house_rules_and_the_players_link(diner, saved):
    page = diner()
    press(page, "Rules")
    expect(page.get_by_text("A hard enough throw breaks a wall")).to_be_visible()
    page.get_by_label("Breakthrough").uncheck()
    press(page, "Save")
    expect(last_entry(page)).to_contain_text("Breakthrough is off")
    assert saved()["options"]["breakthrough"] is False
    press(page, "Share")
    with page.expect_popup() as screen:
        page.get_by_role("link", name="Open the players' screen").click()
    expect(screen.value.locator(".audience h1")).to_have_text("f")


def test_a_port_in_use_is_explained(cli, server):
    assert "is in use" in cli("serve --no-browser --port", server.port, status=2).stderr


def test_a_new_turn_drops_the_old_attacker_and_comes_into_view(cli, diner):
    cli("fight add f examples/mm3/goon.toml --copies 20")
    cli("fight initiative f anvil=90 wrecking=-90 --seed 1")
    page = diner(viewport={"width": 1280, "height": 680})
    page.locator(".cast .group .nameplate").click()
    token(page, "Anvil Annie").press("Enter")
    expect(page.locator(".token.attacker")).to_have_count(1)
    for _ in range(7):
        with page.expect_response("**/actions?*"):
            page.keyboard.press("n")
        expect(page.locator(".slow")).to_have_count(0)
    expect(page.locator(".cast .up")).to_contain_text("Wrecking Belle")
    expect(page.locator(".cast .up")).to_be_in_viewport()
    expect(page.locator(".token.attacker")).to_have_count(0)


def test_the_keyboard_keeps_its_place_and_loses_no_step(diner, stored):
    page = diner()
    token(page, "Slipstream").focus()
    for _ in range(3):
        page.keyboard.press("ArrowUp")
    expect_actions(page, 3)
    assert stored("Slipstream")["at"] == [22.5, 22.5]
    page.keyboard.press("Enter")
    token(page, "Goon 1").press("Enter")
    expect(page.get_by_role("button", name="Roll it!")).to_be_focused()
    page.keyboard.press("Enter")
    expect(last_entry(page)).to_contain_text("Goon 1")
    expect(page.locator(".nameplate").first).to_be_focused()


def test_a_tv_shows_only_the_fight_that_is_put_on_the_table(cli, diner, visit):
    cli("fight new finale --example glasshouse")
    page, tv = diner(), visit("/players")
    expect(tv.get_by_text("Waiting for the GM")).to_be_visible()
    press(page, "Put on the table")
    expect(token(tv, "Anvil Annie")).to_be_visible()
    other = visit("/#finale")
    press(other, "Roll initiative")
    expect(other.get_by_role("heading", name="Round 1")).to_be_visible()
    cli("fight defend f baron")
    expect(last_entry(tv)).to_contain_text("Baron Blight")
    press(other, "Put on the table")
    expect(tv.get_by_role("heading", name="finale")).to_be_visible()
    expect(button(page, "Put on the table")).to_be_visible()
    press(other, "On the table", exact=True)
    expect(tv.get_by_text("Waiting for the GM")).to_be_visible()


def test_a_double_click_on_a_counter_counts_twice(diner, stored):
    page = diner()
    counter = page.get_by_role("group", name="Hero points: Anvil Annie")
    button(counter, "More").dblclick()
    expect(counter).to_contain_text("3")
    assert stored("Anvil Annie")["hero_points"] == 3


@pytest.mark.parametrize(
    ("path", "lacking", "is_told"),
    [
        ("/", "HTMLElement.prototype.togglePopover", True),
        ("/quick", "HTMLElement.prototype.togglePopover", True),
        ("/players", "HTMLElement.prototype.togglePopover", False),
        ("/players", "Object.hasOwn", True),
    ],
)
def test_a_browser_that_is_too_old_for_a_page_is_told(visit, path, lacking, is_told):
    page = visit(path)
    page.add_init_script(f"delete {lacking}")
    page.reload()
    expect(page.locator(".logo")).to_be_visible(visible=not is_told)
    expect(page.get_by_text("This browser is too old")).to_have_count(int(is_told))
